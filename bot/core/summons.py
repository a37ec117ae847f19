"""Mentioning people. Every mention that the bot makes is decided here."""

from collections.abc import Iterable
from typing import Literal

from bot.core.play import Play
from rules.spans import MINUTE
from rules.waits import Mention, MentionsOff, MentionsSet, Pending, RequestAnswered, Summons
from storage import real_time

STILL_HERE = 5 * MINUTE  # someone who has acted in a channel is taken to be reading it for so long
MOST_MENTIONS = 40  # in one post, which has room for 2,000 characters


def are_mentions_on(play: Play) -> bool:
    play.require_campaign()
    return play.records.get(MentionsOff, str(play.caller.user_id)) is None


def set_mentions(play: Play, *, on: bool) -> bool:
    """The caller's own choice, for this campaign."""
    user_id = play.caller.user_id
    if on != are_mentions_on(play):
        off = MentionsOff(key=str(user_id), user_id=user_id)
        (play.records.delete if on else play.records.save)(off)
        play.log(MentionsSet(are_on=on), only_for=user_id)
    return on


def with_mentions_off(play: Play, user_ids: Iterable[int]) -> set[int]:
    return {each.user_id for each in play.records.many(MentionsOff, map(str, user_ids))}


def to_mention(play: Play, user_ids: Iterable[int | None], channel_id: int) -> tuple[Mention, ...]:
    """Each once, less those who are there already and those who want no mentions.

    Leaving out someone who has only acted in private would tell the table that they had. So their
    mention is shown, and does not notify them.
    """
    caller = None if play.is_unattended else play.caller.user_id
    wanted = [each for each in dict.fromkeys(user_ids) if each and each != caller]
    if not wanted:
        return ()
    here = real_time.active_in(play.unit, channel_id, since=play.real_time - STILL_HERE)
    left_out = {each for each, in_private in here.items() if not in_private}
    left_out |= with_mentions_off(play, wanted)
    named = [each for each in wanted if each not in left_out][:MOST_MENTIONS]
    return tuple(Mention(user_id=each, notifies=each not in here) for each in named)


def summon(
    play: Play, pending: Pending, occasion: Literal["begun", "nudge", "reminder"]
) -> list[int]:
    """Say whom a thing waits for, and give those who were notified.

    At its start that is said only to mention someone or to show a countdown, so that a fast game
    has no extra posts.
    """
    mentions = to_mention(play, (each.user_id for each in pending.awaited), pending.channel_id)
    if mentions or pending.due or occasion != "begun":
        summons = Summons(
            occasion=occasion,
            title=pending.turn.title,
            control=pending.turn.control,
            awaited=pending.awaited,
            mentions=mentions,
            due=pending.due,
            at_deadline=pending.turn.at_deadline,
        )
        play.post_last(summons, pending.channel_id)
    return [each.user_id for each in mentions if each.notifies]


def note_answer(play: Play, askers: Iterable[int | None], channel_id: int) -> None:
    """For an action that posts the GM's answer to a request."""
    if mentions := to_mention(play, askers, channel_id):
        play.post_last(RequestAnswered(mentions=mentions), channel_id)
