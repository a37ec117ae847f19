"""A call waits for those who have yet to roll. At its deadline, their rolls are made."""

from bot.cogs.rolls.actions import calling
from bot.core import waits
from bot.core.play import Play
from rules.characters import Character
from rules.rolling.calls import OPEN_CALLS, Call
from rules.waits import Control, Turn


def _turn(call: Call) -> Turn | None:
    if not call.is_waiting:
        return None
    roll = Control(label="Roll", action="ask.roll", args=(call.key,))
    return Turn(f"Roll {call.skill}", roll, "Missing rolls are made")


def _awaited(play: Play, call: Call) -> list[Character]:
    return play.records.many(Character, [each.character for each in call.awaited])


def _roll_the_rest(play: Play, call: Call) -> None:
    calling.roll_for_absent(play, call.key)


waits.register(
    waits.Waitable(
        Call, lambda play: play.records.shelf(Call, OPEN_CALLS), _turn, _awaited, _roll_the_rest
    )
)
