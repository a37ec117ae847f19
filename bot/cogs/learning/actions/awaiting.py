"""A downtime waits for the party's plans. At its deadline, the GM is told that it is ready."""

from bot.cogs.learning.actions.downtime import without_a_plan
from bot.core import deadlines, waits
from rules.learning.downtime import OPEN_SHELF, Downtime
from rules.waits import Control, Turn


def _turn(downtime: Downtime) -> Turn | None:
    if not downtime.is_open:
        return None
    plan = Control(label="Make my plan", action="downtime.plan", args=(downtime.key,))
    return Turn("Downtime", plan, "Deadline for plans", downtime.due)


waits.register(
    waits.Waitable(
        Downtime,
        live=lambda play: play.records.shelf(Downtime, OPEN_SHELF),
        turn=_turn,
        awaited=lambda play, _: without_a_plan(play),
        at_deadline=lambda play, downtime: deadlines.leave_to_gm(play, downtime, "ready"),
    )
)
