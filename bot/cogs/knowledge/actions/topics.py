"""Writing and finding topics."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from bot.cogs.characters.actions import cast, skills
from bot.core.confirming import confirmed
from bot.core.lookups import existing
from bot.core.play import Play
from readers.facts.ladder import propose_ladder, read_confirmed
from rules.characters import Character
from rules.errors import Refusal
from rules.knowledge.commonness import read_commonness
from rules.knowledge.inquiries import WAITING, Inquiry, Recollection
from rules.knowledge.ladder import Fact
from rules.knowledge.recall import Recall, recall_shelf
from rules.knowledge.topics import (
    MAX_TOPIC_NAME,
    LoreTopic,
    TopicName,
    TopicSkill,
    keys_with_articles,
    name_key,
    read_aliases,
    read_topic_skills,
)
from rules.model import Noted
from rules.text.names import clean_name, fold
from storage.names import Names

MAX_NAMES = 5000


class TopicDraft(NamedTuple):
    """A topic as the GM typed it."""

    name: str = ""
    skills: str = ""
    facts: str = ""
    commonness: str = ""
    aliases: str = ""


@dataclass(frozen=True)
class Overview:
    topic: LoreTopic
    recollections: list[Recollection]
    unheard_of: list[str]  # skills that are on nobody's sheet


class TopicBatch:
    """Many topics in one action. Each skill is looked up once, and `require_room` comes last."""

    def __init__(self, play: Play) -> None:
        self.spelling = cache(partial(skills.campaign_skill, play))


def find(play: Play, words: str) -> LoreTopic | None:
    """The topic with exactly this name. A prefix would let a player fish for topics."""
    name = play.records.get(TopicName, name_key(words))
    return play.records.get(LoreTopic, name.topic) if name else None


def meant(play: Play, words: str) -> LoreTopic | None:
    """The only topic whose name is these words, give or take an article before them."""
    keys = {name.topic for name in play.records.many(TopicName, keys_with_articles(words))}
    return play.records.get(LoreTopic, keys.pop()) if len(keys) == 1 else None


def names(play: Play, search: cast.Search = Names.all) -> dict[str, str]:
    """The names of topics that the search finds, each with the topic's key."""
    play.require_gm()
    found = play.records.many(
        TopicName, [each.key for each in search(play.records.names(TopicName))]
    )
    return {name.name: name.topic for name in found}


def named(play: Play, typed: str) -> LoreTopic:
    play.require_gm()
    advice = "Write it with /topic new."
    return find(play, typed) or by_key(
        play, cast.chosen(typed, partial(names, play), "topic", advice)
    )


def by_key(play: Play, key: str) -> LoreTopic:
    play.require_gm()
    return existing(play, LoreTopic, key, "That topic was deleted or undone. See /topic list.")


def every_topic(play: Play) -> list[LoreTopic]:
    play.require_gm()
    return sorted(play.records.all(LoreTopic), key=lambda topic: fold(topic.name))


def overview(play: Play, topic: LoreTopic) -> Overview:
    recalls = {r.character: r for r in play.records.shelf(Recall, recall_shelf(topic.key))}
    recollections = [
        Recollection(
            character=who.key,
            name=who.name,
            roll=recalls[who.key],
            facts=topic.known_at(recalls[who.key].check.margin),
        )
        for who in play.records.many(Character, recalls)
    ]
    titles = [skill.title for skill in topic.skills]
    return Overview(topic, recollections, [t for t in titles if skills.is_unheard_of(play, t)])


def require_unused(play: Play, name: str, topic_key: str | None = None) -> None:
    play.require_gm()
    other = find(play, name)
    if other and other.key != topic_key:
        raise Refusal(
            f"“{name}” already names the topic {other.name}. Pick another name, "
            "or change that topic with /topic edit."
        )


def write(
    play: Play, draft: TopicDraft, key: str | None = None, *, in_option: bool = False
) -> LoreTopic:
    """Make a topic from what a GM typed, or rewrite one."""
    play.require_gm()
    old = by_key(play, key) if key else None
    name = clean_name(draft.name, "topic", MAX_TOPIC_NAME)
    aliases, listed = read_aliases(draft.aliases, name), read_topic_skills(draft.skills)
    commonness = read_commonness(draft.commonness) if draft.commonness.strip() else 0
    for each in (name, *aliases):  # before the facts, since their form cannot mend a name
        require_unused(play, each, key)
    reading = propose_ladder(
        draft.facts, title=name, earlier=old.facts if old else (), in_option=in_option
    )
    facts = reading.ladder
    if guess := reading.guess:
        facts = read_confirmed(confirmed(play, "Facts, one on each line", guess), facts)
    topic = make(play, name, listed, facts, commonness=commonness, aliases=aliases, old=old)
    play.log(Noted(text=f"{'Changed' if old else 'Wrote'} the topic {name}."))
    return topic


def make(
    play: Play,
    name: str,
    listed: Iterable[TopicSkill],
    facts: Iterable[Fact],
    *,
    commonness: int = 0,
    aliases: tuple[str, ...] = (),
    old: LoreTopic | None = None,
    notes: str | None = None,
    batch: TopicBatch | None = None,
) -> LoreTopic:
    """Save a topic, for the caller to log. The rolls made on an `old` one stay."""
    play.require_gm()
    earlier = {fold(each.title): each for each in old.skills} if old else {}
    spelling = (batch or TopicBatch(play)).spelling
    spelt = [each.but(title=spelling(each.title)) for each in listed]
    topic = LoreTopic(
        key=old.key if old else play.new_key(LoreTopic),
        name=name,
        aliases=aliases,
        skills=tuple(_with_rulings(each, earlier.get(fold(each.title))) for each in spelt),
        commonness=commonness,
        facts=tuple(sorted(facts, key=lambda fact: fact.margin)),
        notes=(old.notes if old else "") if notes is None else notes,
    )
    (_save if batch else store)(play, topic, old)
    return topic


def _with_rulings(skill: TopicSkill, earlier: TopicSkill | None) -> TopicSkill:
    """A form does not show what the GM said of a skill's specialisations, so that is kept."""
    if earlier is None or skill.any_specialisation or skill.ruled_out:
        return skill
    return earlier.but(mismatch=skill.mismatch)


def store(play: Play, topic: LoreTopic, old: LoreTopic | None) -> None:
    _save(play, topic, old)
    require_room(play)


def _save(play: Play, topic: LoreTopic, old: LoreTopic | None) -> None:
    play.records.delete(*_names_of(old) if old else ())
    for name in topic.names:
        require_unused(play, name, topic.key)
    play.records.save(topic, *_names_of(topic))


def require_room(play: Play) -> None:
    if play.records.count(TopicName, TopicName.stored_as) > MAX_NAMES:
        raise Refusal(f"A campaign's topics can have {MAX_NAMES:,} names. Use /topic delete.")


def delete(play: Play, typed: str) -> LoreTopic:
    topic = named(play, typed)
    rolls = play.records.shelf(Recall, recall_shelf(topic.key))
    play.records.delete(topic, *_names_of(topic), *rolls)
    for inquiry in play.records.shelf(Inquiry, WAITING):
        if topic.key == inquiry.topic or name_key(inquiry.words) in map(name_key, topic.names):
            play.card(inquiry)
    play.log(Noted(text=f"Deleted the topic {topic.name}."))
    return topic


def _names_of(topic: LoreTopic) -> list[TopicName]:
    return [TopicName(key=name_key(name), name=name, topic=topic.key) for name in topic.names]
