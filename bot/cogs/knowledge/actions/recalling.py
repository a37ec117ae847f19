"""One character's roll on one topic, whoever asks for it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.characters.actions import levels, skills
from bot.cogs.knowledge.actions import specialisations, topics
from bot.core.play import Play
from rules.characters import Character
from rules.checks import Level
from rules.knowledge.inquiries import (
    Inquiry,
    KnowledgeRolled,
    Knows,
    NoRoll,
    Recollection,
    inquiry_key,
)
from rules.knowledge.recall import Recall, knowledge_level, recall_key, roll_recall
from rules.knowledge.subjects import serving_skill
from rules.knowledge.topics import LoreTopic, TopicSkill


class Approach(NamedTuple):
    """What the GM or player has said about a roll. With nothing said, the best skill is used."""

    skill: str | None = None
    mismatch: int | None = None
    linked: int = 0
    entered: int | None = None


def inquiry_for(play: Play, who: Character, words: str) -> Inquiry:
    """The character's earlier question in these words, or a new one."""
    key = inquiry_key(who.key, words)
    new = Inquiry(key=key, character=who.key, words=words, channel_id=play.caller.channel_id)
    return play.records.get(Inquiry, key) or new


def topic_of(play: Play, inquiry: Inquiry) -> LoreTopic | None:
    asked_before = play.records.get(LoreTopic, inquiry.topic) if inquiry.topic else None
    return topics.find(play, inquiry.words) or asked_before or topics.meant(play, inquiry.words)


def stored(play: Play, who: Character, topic: LoreTopic | None) -> Recollection | None:
    """What the stored roll gives, judged against the facts as they are now."""
    recall = play.records.get(Recall, recall_key(topic.key, who.key)) if topic else None
    if topic is None or recall is None:
        return None
    facts = topic.known_at(recall.check.margin)
    return Recollection(character=who.key, name=who.name, roll=recall, facts=facts)


def recollect(
    play: Play, who: Character, topic: LoreTopic | None, approach: Approach
) -> Recollection:
    """The stored roll if there is one, and otherwise a new one. It never asks for a number."""
    if earlier := stored(play, who, topic):
        return earlier
    if topic and play.is_gm:
        topic = specialisations.decided(play, who, topic, approach.skill)
    level = level_for(play, who, topic, approach)
    if topic is None or isinstance(level, NoRoll):
        return unrolled(who, level if isinstance(level, NoRoll) else NoRoll.NO_TOPIC)
    recall = roll_recall(topic, who.key, level, play.dice, approach.entered)
    if recall is None:
        return unrolled(who, NoRoll.TOO_LOW)
    play.records.save(recall)
    play.rely_on(topic)
    facts = topic.known_at(recall.check.margin)
    if facts:  # rust that cleared with nothing recalled would show that a roll was made
        levels.note_use(play, who, level)
    return Recollection(character=who.key, name=who.name, roll=recall, is_new=True, facts=facts)


def unrolled(who: Character, reason: NoRoll) -> Recollection:
    return Recollection(character=who.key, name=who.name, roll=reason)


def level_for(
    play: Play, who: Character, topic: LoreTopic | None, approach: Approach
) -> Level | NoRoll:
    if topic is None:
        return NoRoll.NO_TOPIC
    if specialisations.undecided(who, topic, approach.skill):
        return NoRoll.SPECIALISATION_UNDECIDED
    entries = topic.skills
    if approach.skill:
        listed = topic.entry_for(approach.skill)
        if listed is None and approach.mismatch is None:
            return NoRoll.SKILL_NOT_LISTED
        entries = (TopicSkill(title=approach.skill, mismatch=listed.mismatch if listed else 0),)
    titles = [serving_skill(who, entry.title) for entry in entries]
    # There is only one roll, and the skill that was never asked for may be their best.
    if any(skills.was_never_asked(who, title) for title in titles):
        return NoRoll.LEVEL_UNKNOWN
    found = []
    for entry, title in zip(entries, titles, strict=True):
        sheet = specialisations.without_ruled_out(who, topic, title)
        if skill := skills.best_level(play, sheet, title):
            fits = topic.entry_for(skill.name) or entry
            mismatch = fits.mismatch if approach.mismatch is None else approach.mismatch
            found.append(knowledge_level(topic, skill, mismatch, approach.linked))
    return max(found, key=lambda level: level.value) if found else NoRoll.NO_SKILL


def knows(inquiry: Inquiry, found: Recollection) -> Knows:
    """The player's share of a recollection."""
    skill = None
    if found.facts and isinstance(found.roll, Recall):
        skill = found.roll.level.but(modifiers=())
    return Knows(
        inquiry=inquiry.key,
        character=found.name,
        words=inquiry.words,
        facts=found.facts,
        skill=skill,
        waiting=inquiry.waiting,
    )


def refer(play: Play, inquiry: Inquiry) -> Inquiry:
    """Put a question on the GMs' desk, with a card for each."""
    referred = inquiry.but(waiting=True)
    play.records.save(referred)
    play.card(referred)
    return referred


def close(play: Play, inquiry: Inquiry, topic: LoreTopic | None) -> Inquiry:
    """Mark a question as answered, on any card that the GMs have for it too."""
    answered = inquiry.but(waiting=False, topic=topic.key if topic else None)
    play.records.save(answered)
    if inquiry.waiting:
        play.card(answered)
    return answered


def rolled_event(
    topic: LoreTopic | None, words: str, found: Sequence[Recollection]
) -> KnowledgeRolled:
    return KnowledgeRolled(
        words=words,
        topic=topic.name if topic else None,
        facts_written=len(topic.facts) if topic else 0,
        recollections=tuple(found),
    )
