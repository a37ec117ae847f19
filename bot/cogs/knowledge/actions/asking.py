"""What a player does: ask what their character knows, fetch it again, and share it.

Until a fact is reached, nothing here may depend on whether the GM has prepared the topic.
"""

from bot.cogs.characters.actions import cast, levels
from bot.cogs.characters.actions.skill_questions import current
from bot.cogs.characters.actions.skills import skill_typed
from bot.cogs.knowledge.actions import recalling, topics
from bot.cogs.knowledge.actions.recalling import Approach
from bot.cogs.rolls.actions.rolls import require_may_enter_dice
from bot.core.lookups import existing
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.knowledge.inquiries import (
    WAITING,
    AskedAgain,
    Inquiry,
    Knows,
    NoRoll,
    Shared,
    inquiry_shelf,
)
from rules.knowledge.topics import MAX_TOPIC_NAME, LoreTopic
from rules.text.names import clean_name, key_for

MAX_WAITING = 10


def know(
    play: Play,
    words: str,
    skill: str | None = None,
    character: str | None = None,
    dice: int | None = None,
) -> Knows:
    words = clean_name(words, "topic", MAX_TOPIC_NAME)
    if dice is not None:
        require_may_enter_dice(play, level_is_visible=False)
    is_newcomer = not (character or play.is_gm or cast.own_keys(play))
    first_skills = [skill_typed(levels.blank_sheet(play), skill)] if skill and is_newcomer else []
    who = cast.acting_character(play, character, first_skills, ["IQ"])
    if skill:
        skill = levels.level_of(play, who, skill_typed(who, skill)).name
        who = current(play, who)
    inquiry = recalling.inquiry_for(play, who, words).but(channel_id=play.caller.channel_id)
    topic = recalling.topic_of(play, inquiry)
    found = recalling.recollect(play, who, topic, Approach(skill))
    if found.facts:
        inquiry = recalling.close(play, inquiry, topic)
    elif _is_news(play, inquiry, skill, topic):
        standing = topic.key if topic and inquiry.topic else None  # never a deleted one
        inquiry = _refer(play, who, inquiry.but(skill=skill or inquiry.skill, topic=standing))
    elif inquiry.waiting and found.is_new:
        play.card(inquiry)
    shown = recalling.knows(inquiry, found)
    rolled = recalling.rolled_event(topic, inquiry.words, [found]).but(shown=shown)
    play.undoable = bool(play.records.earlier())  # a repeat must not pass for the roll in /undo
    play.log(rolled, only_for=play.caller.user_id)
    if found.is_new and not inquiry.waiting:
        play.tell_gms(rolled)
    return shown


def _is_news(play: Play, inquiry: Inquiry, skill: str | None, topic: LoreTopic | None) -> bool:
    """Whether the GM has yet to hear this question, with this skill, since deleting its topic."""
    if play.records.get(Inquiry, inquiry.key) is None or skill not in (None, inquiry.skill):
        return True
    return inquiry.topic not in (None, topic and topic.key)


def _refer(play: Play, who: Character, inquiry: Inquiry) -> Inquiry:
    if not inquiry.waiting:
        if len(_waiting(play, who)) >= MAX_WAITING:
            raise Refusal(
                f"{who.name} has {MAX_WAITING} questions with the GM. Ask again once some are "
                "answered."
            )
        if play.records.get(Inquiry, inquiry.key):  # its card is old, and an edit makes no sound
            play.tell_gms(
                AskedAgain(
                    inquiry_key=inquiry.key, name=who.name, words=inquiry.words, skill=inquiry.skill
                )
            )
    return recalling.refer(play, inquiry)


def _waiting(play: Play, who: Character) -> list[Inquiry]:
    return [each for each in play.records.shelf(Inquiry, WAITING) if each.character == who.key]


def askable(play: Play, character: str | None) -> list[str]:
    """Every topic for a GM, and for a player only what they have asked or been told."""
    if play.is_gm:
        return list(topics.names(play))
    who = cast.character_meant(play, character)
    if who is None:
        return []
    asked = [*play.records.shelf(Inquiry, inquiry_shelf(who.key)), *_waiting(play, who)]
    return sorted(inquiry.words for inquiry in asked)


def fetch(play: Play, words_key: str) -> list[Knows]:
    """What the caller's characters were sent after a roll for the party. It rolls nothing."""
    keys = [key_for(key, words_key) for key in cast.own_keys(play)]
    inquiries = play.records.many(Inquiry, keys)
    if not inquiries:
        raise Refusal("No character of yours was in that roll. Ask for yourself with /know.")
    return [_as_it_stands(play, inquiry) for inquiry in inquiries]


def share(play: Play, key: str, seen: str) -> Knows | int:
    """Post a character's facts and give the channel. If they have changed, show them first."""
    inquiry = existing(play, Inquiry, key, "That roll was undone. Ask again with /know.")
    knows = _as_it_stands(play, inquiry)
    if not knows.facts or key_for(*knows.facts) != seen:
        return knows
    channel_id = play.caller.channel_id if play.caller.guild_id else inquiry.channel_id
    play.once(f"share {key} {seen} {channel_id}", "You have shared that already. It is in /log.")
    shared = Shared(character=knows.character, words=knows.words, facts=knows.facts)
    play.announce(shared, channel_id=channel_id)
    return channel_id


def _as_it_stands(play: Play, inquiry: Inquiry) -> Knows:
    who = cast.by_key(play, inquiry.character, "Ask for your own with /know.")
    found = recalling.stored(play, who, recalling.topic_of(play, inquiry))
    return recalling.knows(inquiry, found or recalling.unrolled(who, NoRoll.NO_TOPIC))
