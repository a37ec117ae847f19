"""A round at the GM's pace waits for those who roll for themselves. At its deadline, it ends."""

from functools import partial

from bot.cogs.tasks.actions import work
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core import waits
from bot.core.messages.parts import ENTRY
from bot.core.play import Play
from rules.characters import Character
from rules.tasks import team
from rules.tasks.task import Pace, Phase, Task
from rules.waits import Control, Turn


def _turn(task: Task) -> Turn | None:
    if task.pace is not Pace.GM or task.is_waiting or task.lacks:
        return None
    if team.next_step(task) in ("nothing", "handover"):  # which a hidden task always is
        return None
    number = task.rounds + (task.phase is Phase.READY)
    return Turn(
        f"{task.name}, round {number:,}",
        Control(label="Work", action="work", args=(task.key, ENTRY, "", "1")),
        "End of the round",
        allowed=task.due,
        number=number,
        has_player_acted=any(worker.rolled for worker in task.workers),
        roster=tuple(worker.character for worker in team.rolling_for_themselves(task)),
    )


def _awaited(play: Play, task: Task) -> list[Character]:
    late = [worker.character for worker in team.rolling_for_themselves(task) if not worker.rolled]
    return play.records.many(Character, late)


_live = partial(unfinished, only=_turn)
waits.register(waits.Waitable(Task, _live, _turn, _awaited, work.end_round, has_own_post=True))
