"""A call waits for those who have yet to roll. At its deadline, their rolls are made."""

from bot.cogs.rolls.actions import calling, checks
from bot.core import deadlines, waits
from bot.core.play import Play
from rules.characters import Character
from rules.rolling.calls import OPEN_CALLS, Call
from rules.waits import Control, Turn


def _turn(call: Call) -> Turn | None:
    if not call.is_waiting:
        return None
    roll = Control(label="Roll", action="ask.roll", args=(call.key,))
    return Turn(f"Roll {call.skill}", roll, "Deadline, when missing rolls are made", call.due)


def _awaited(play: Play, call: Call) -> list[Character]:
    return play.records.many(Character, [each.character for each in call.awaited])


def _roll_the_rest(play: Play, call: Call) -> None:
    """A level that a sheet does not give is never guessed, so that roll is left to the GM."""
    known = [who for who in _awaited(play, call) if not checks.was_never_asked(who, call.skill)]
    if known:
        call = calling.roll_for(play, call, known)
        play.post(call.seen())  # by now, its card is far up the channel
    if call.awaited:
        deadlines.leave_to_gm(play, call, "question")


waits.register(
    waits.Waitable(
        Call, lambda play: play.records.shelf(Call, OPEN_CALLS), _turn, _awaited, _roll_the_rest
    )
)
