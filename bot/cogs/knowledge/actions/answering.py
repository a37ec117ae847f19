"""What a GM does: roll for a character or the party, and answer the questions that wait."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.cogs.characters.actions import cast, levels, skills
from bot.cogs.knowledge.actions import recalling, specialisations, topics
from bot.cogs.knowledge.actions.recalling import Approach
from bot.cogs.knowledge.actions.topics import TopicDraft
from bot.core.desk import DeskItem, on_desk
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.questions import ask, ask_if_several, ask_whether
from rules.characters import Character
from rules.checks import LOWEST_LEVEL, Level, read_modifier
from rules.errors import Refusal
from rules.knowledge.inquiries import (
    WAITING,
    Inquiry,
    KnowledgeRolled,
    NoRoll,
    PartyRecalled,
    Recollection,
)
from rules.knowledge.subjects import serving_skill
from rules.knowledge.topics import (
    MAX_ALIASES,
    MAX_TOPIC_NAME,
    LoreTopic,
    as_alias,
    keys_with_articles,
    name_key,
)
from rules.text.names import clean_name, fold, matches, near_matches
from storage.records import address_of

NEW_QUESTION = "A new question"
WHICH_NAME = "Which name should players see?"
MAX_NAMES_OFFERED = 25
_NEED_A_RULING = (NoRoll.LEVEL_UNKNOWN, NoRoll.SKILL_NOT_LISTED, NoRoll.SPECIALISATION_UNDECIDED)


@dataclass(frozen=True)
class Unwritten:
    """A GM asked about something that has no topic yet."""

    words: str
    skill: str | None
    character: str | None  # a key; None for the party
    entered: int | None
    similar: list[str]


@dataclass(frozen=True)
class Case:
    """A player's question as the GM sees it."""

    inquiry: Inquiry
    name: str
    topic: LoreTopic | None
    standing: Recollection | None  # None if they are ready to roll
    similar: dict[str, str]  # topics' keys, by name


def know(
    play: Play, words: str, approach: Approach, character: str | None
) -> KnowledgeRolled | Unwritten:
    """A GM's /know resolves at once, or asks for the question's terms."""
    play.require_gm()
    words = clean_name(words, "topic", MAX_TOPIC_NAME)
    who = cast.character_named(play, character) if character else _ask_who(play, approach)
    known = topics.names(play)
    if topics.find(play, words):
        return roll(play, words, who, approach)
    if topic := topics.meant(play, words):
        return roll_on(play, topic, words, who, approach)
    if starting := matches(words, known)[:10]:
        prompt = f"Which topic is “{words}”? Players will see the name that you pick."
        if (picked := ask(play, prompt, [*starting, NEW_QUESTION])) != NEW_QUESTION:
            return roll(play, picked, who, approach)
    similar = near_matches(words, known)
    return Unwritten(words, approach.skill, who.key if who else None, approach.entered, similar)


def _ask_who(play: Play, approach: Approach) -> Character | None:
    named: dict[str, Character | None] = (
        {cast.WHOLE_PARTY: None} if approach.entered is None else {}
    )
    named |= {who.name: who for who in sorted(cast.party(play), key=lambda who: fold(who.name))}
    if not named:
        raise Refusal("Say whose dice those are, with the character option.")
    return named[ask(play, "Who tries to recall it?", list(named))]


def roll(
    play: Play, typed: str, who: Character | None, approach: Approach, *, quietly: bool = False
) -> KnowledgeRolled:
    """Players see the name that the GM typed, so another name can hide the real one."""
    topic = topics.named(play, typed)
    exact = [name for name in topic.names if name_key(name) == name_key(typed)]
    (words, *_) = exact or matches(typed, topic.names)
    if not exact and (who is None or who.owner_id):  # the rest of the name may be the secret
        words = ask(play, WHICH_NAME, [words, clean_name(typed, "topic", MAX_TOPIC_NAME)])
    return roll_on(play, topic, words, who, approach, quietly=quietly)


def roll_for_the_party(play: Play, topic: LoreTopic) -> KnowledgeRolled:
    words = ask_if_several(play, WHICH_NAME, topic.names[:MAX_NAMES_OFFERED])
    return roll_on(play, topic, words, None, Approach())


def roll_on(
    play: Play,
    topic: LoreTopic,
    words: str,
    who: Character | None,
    approach: Approach,
    *,
    quietly: bool = False,
) -> KnowledgeRolled:
    """Roll for one character or the party. Quietly, only those who know something hear of it."""
    play.require_gm()
    if approach.skill:
        skill = skills.campaign_skill(play, approach.skill)
        approach = approach._replace(skill=skill)
        if approach.mismatch is None and not topic.entry_for(skill):
            approach = approach._replace(mismatch=0)
    if who is not None:
        return _roll_one(play, recalling.inquiry_for(play, who, words), topic, approach, quietly)
    party = cast.party(play)
    if not party:
        raise Refusal("No player has a character yet. They can make one with /character set.")
    for each in party:  # before any dice, which a question would throw away
        if not recalling.stored(play, each, topic):
            topic = specialisations.decided(play, each, topic, approach.skill)
    found = [recalling.recollect(play, each, topic, approach) for each in party]
    for each, recollection in zip(party, found, strict=True):
        if quietly and not recollection.facts:
            continue
        inquiry = recalling.inquiry_for(play, each, words)
        if play.caller.guild_id and not quietly:  # the table is here now, so facts are shared here
            inquiry = inquiry.but(channel_id=play.caller.channel_id)
        if recollection.roll is NoRoll.LEVEL_UNKNOWN:
            inquiry = recalling.refer(play, inquiry.but(skill=approach.skill or inquiry.skill))
        else:
            inquiry = recalling.close(play, inquiry, topic)
        _tell(play, each, inquiry, recollection)
    event = recalling.rolled_event(topic, words, found).but(
        shown=None if quietly else PartyRecalled(words=words)
    )
    play.announce(event)
    return event


def _roll_one(
    play: Play, inquiry: Inquiry, topic: LoreTopic, approach: Approach, quietly: bool = False
) -> KnowledgeRolled:
    who = character_by_key(play, inquiry.character)
    if recalling.stored(play, who, topic):
        if approach.entered is not None:
            raise Refusal(f"{who.name} has rolled for that. There are no rerolls, except by /undo.")
    elif recalling.level_for(play, who, topic, approach) is NoRoll.LEVEL_UNKNOWN:
        titles = [approach.skill] if approach.skill else [each.title for each in topic.skills]
        levels.require_stats(who, [serving_skill(who, title) for title in titles])
    found = recalling.recollect(play, who, topic, approach)
    return _conclude(play, who, inquiry, topic, found, tell=bool(found.facts) or not quietly)


def _conclude(
    play: Play,
    who: Character,
    inquiry: Inquiry,
    topic: LoreTopic | None,
    found: Recollection,
    *,
    tell: bool = True,
) -> KnowledgeRolled:
    event = recalling.rolled_event(topic, inquiry.words, [found])
    if tell:
        inquiry = recalling.close(play, inquiry, topic)
        _tell(play, who, inquiry, found)
        event = event.but(shown=recalling.knows(inquiry, found) if who.owner_id else None)
    play.log(event, channel_id=inquiry.channel_id, only_for=who.owner_id)
    return event


def _tell(play: Play, who: Character, inquiry: Inquiry, found: Recollection) -> None:
    if who.owner_id:
        play.tell(who.owner_id, recalling.knows(inquiry, found))


def character_by_key(play: Play, key: str) -> Character:
    play.require_gm()
    return existing(play, Character, key, "That character has been deleted. See /character list.")


def read_approach(skill: str = "", mismatch: str = "", linked: str = "") -> Approach:
    """The GM's terms for a roll, from the boxes of a form."""
    return Approach(
        skill=skill.strip() or None,
        mismatch=-abs(read_modifier(mismatch).value) if mismatch.strip() else None,
        linked=read_modifier(linked).value if linked.strip() else 0,
    )


def write_and_roll(
    play: Play, draft: TopicDraft, character: str | None, approach: Approach
) -> KnowledgeRolled:
    topic = topics.write(play, draft)
    who = character_by_key(play, character) if character else None
    return roll_on(play, topic, topic.name, who, approach)


def case(play: Play, inquiry: Inquiry) -> Case:
    play.require_gm()
    who = play.records.get(Character, inquiry.character)
    topic = recalling.topic_of(play, inquiry)
    if who is None:
        return Case(inquiry.but(waiting=False), "A deleted character", topic, None, {})
    standing = recalling.stored(play, who, topic)
    if standing is None:
        level = recalling.level_for(play, who, topic, Approach(inquiry.skill))
        if not isinstance(level, Level):
            standing = recalling.unrolled(who, level)
        elif level.value < LOWEST_LEVEL:
            standing = recalling.unrolled(who, NoRoll.TOO_LOW)
    known = topics.names(play) if topic is None and inquiry.waiting else {}
    similar = {name: known[name] for name in near_matches(inquiry.words, known, limit=5)}
    return Case(inquiry, who.name, topic, standing, similar)


def waiting(play: Play, key: str) -> Inquiry:
    play.require_gm()
    inquiry = play.records.get(Inquiry, key)
    if inquiry is None or not inquiry.waiting:
        raise Refusal("That question has been answered or undone. See /gm for what waits.")
    return inquiry


def answer_new(play: Play, key: str, draft: TopicDraft, approach: Approach) -> KnowledgeRolled:
    """Make a topic of a player's question, and roll it."""
    inquiry = waiting(play, key)
    draft = draft._replace(name=inquiry.words, skills=draft.skills or inquiry.skill or "")
    topic = topics.write(play, draft)
    rolled = _roll_one(play, inquiry, topic, approach)
    return _with_others_who_asked(play, inquiry, topic, rolled)


def _with_others_who_asked(
    play: Play, asked: Inquiry, topic: LoreTopic, first: KnowledgeRolled
) -> KnowledgeRolled:
    """One decision answers everyone who waits with the same question.

    A question that needs a ruling of its own, such as on another skill, goes on waiting.
    """
    wordings = keys_with_articles(asked.words)
    found = {each.character: each for each in first.recollections}
    for inquiry in play.records.shelf(Inquiry, WAITING):
        if name_key(inquiry.words) not in wordings:
            continue
        who = play.records.get(Character, inquiry.character)
        meant = recalling.topic_of(play, inquiry)
        if who is None or meant is None or meant.key != topic.key:
            continue
        approach = Approach(inquiry.skill)
        if recalling.level_for(play, who, meant, approach) in _NEED_A_RULING:
            play.card(inquiry)
        else:
            (own,) = _roll_one(play, inquiry, meant, approach).recollections
            found.setdefault(who.key, own)
    return first.but(recollections=tuple(found.values()))


def answer(play: Play, key: str, approach: Approach) -> KnowledgeRolled:
    """Roll a waiting question on its topic."""
    inquiry = waiting(play, key)
    topic = recalling.topic_of(play, inquiry)
    if topic is None:
        raise Refusal("That topic was deleted or undone. Open the question again from /gm.")
    who = character_by_key(play, inquiry.character)
    return roll_on(play, topic, inquiry.words, who, approach)


def same_as(play: Play, key: str, topic_key: str) -> KnowledgeRolled:
    """Treat a question as a topic that exists, so that new wording is no reroll."""
    inquiry, topic = waiting(play, key), topics.by_key(play, topic_key)
    alias = as_alias(inquiry.words)
    if alias and len(topic.aliases) < MAX_ALIASES and not topics.find(play, alias):
        topics.store(play, topic.but(aliases=(*topic.aliases, alias)), topic)
    rolled = _roll_one(play, inquiry, topic, _as_asked(play, inquiry, topic))
    return _with_others_who_asked(play, inquiry, topic, rolled)


def _as_asked(play: Play, inquiry: Inquiry, topic: LoreTopic) -> Approach:
    """The skill that the player named, if the topic lists it or the GM allows it."""
    who, skill = character_by_key(play, inquiry.character), inquiry.skill
    if skill is None or topic.entry_for(skill) or recalling.stored(play, who, topic):
        return Approach(skill)
    prompt = f"{topic.name} does not list {skill}."
    allowed = ask_whether(play, prompt, f"Roll {skill}", "Roll the topic's own skills")
    return Approach(skill, mismatch=0) if allowed else Approach()


def release(play: Play, key: str) -> KnowledgeRolled:
    """Tell the player what their stored roll gives, which may be nothing. It rolls no dice."""
    inquiry = waiting(play, key)
    who = character_by_key(play, inquiry.character)
    found = case(play, inquiry)
    standing = found.standing or recalling.unrolled(who, NoRoll.NO_TOPIC)
    return _conclude(play, who, inquiry, found.topic, standing)


@on_desk
def _questions(play: Play) -> Iterator[DeskItem]:
    inquiries = play.records.shelf(Inquiry, WAITING)
    askers = play.records.many(Character, [inquiry.character for inquiry in inquiries])
    names = {who.key: who.name for who in askers}
    for inquiry in inquiries:
        if name := names.get(inquiry.character):
            status = f"{name} asks what they know"
            yield DeskItem(address_of(inquiry), inquiry.words, status, inquiry.channel_id, True)
