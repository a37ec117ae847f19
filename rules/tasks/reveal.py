"""The story of a task that is over, for a GM who chooses to tell the table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.model import Event, Told
from rules.tasks.goals import goal_marks
from rules.tasks.reports import Changed, Round, Worked
from rules.tasks.task import Status, Task
from rules.text.asides import tellable

MAX_STEPS = 400
MAX_SETBACKS_MARKED = 40


class TaskMoment(NamedTuple):
    """How a task stood after a round, or after the GM changed it."""

    elapsed: int
    progress: int
    points: int
    setbacks: int = 0  # −1 where Luck took one back


class Mark(NamedTuple):
    at: int
    text: str


class Revealed(Told, stored_as="task.revealed"):
    """It has no word of a wrong result, or of a goal or milestone that was never reached."""

    name: str
    status: Status
    interval: int
    elapsed: int
    progress: int
    points: int
    best: int  # the most progress that there ever was
    lost_at: int | None
    setbacks: int | None  # None if the GM keeps them back
    steps: tuple[TaskMoment, ...]
    struck: tuple[TaskMoment, ...]  # where setbacks came
    marks: tuple[Mark, ...]


def steps_of(events: Iterable[Event]) -> Iterator[TaskMoment]:
    """`events` are oldest first. A round with regeneration is two moments: before it, and after."""
    progress = 0
    for event in events:
        if isinstance(event, Worked):
            for played in event.rounds:
                if (peak := _before_regeneration(played, progress)) > played.progress:
                    yield TaskMoment(played.elapsed, peak, played.points)
                progress = played.progress
                setbacks = len(played.mishaps) - event.setback_averted
                yield TaskMoment(played.elapsed, progress, played.points, setbacks)
        elif isinstance(event, Changed):
            progress = event.progress
            yield TaskMoment(event.elapsed, progress, event.points)


def _before_regeneration(played: Round, began_at: int) -> int:
    if played.progress > 0 or not played.regeneration:
        return played.progress + played.regeneration
    # Progress may have stopped at its floor, and then not all that was rolled was won back.
    return began_at + sum(roll.progress for roll in played.effort.rolls)


def revealed(task: Task, history: Sequence[TaskMoment], *, with_setbacks: bool) -> Revealed:
    """`history` is oldest first."""
    played = [step for step in history if step.elapsed]
    before = [step for step in history if not step.elapsed]
    start = before[-1] if before else TaskMoment(0, 0, played[0].points if played else task.points)
    steps = [start, *played, TaskMoment(task.elapsed, task.progress, task.points)]
    struck = _setbacks_that_stood(steps) if with_setbacks else []
    goals = zip(goal_marks(task), task.goals, strict=True)
    marks = [
        *(Mark(each.at, tellable(each.text)) for each in task.milestones if each.reached),
        *(Mark(at, tellable(goal.name)) for at, goal in goals if goal.found),
    ]
    return Revealed(
        name=task.name,
        status=task.status,
        interval=task.interval,
        elapsed=task.elapsed,
        progress=task.progress,
        points=task.points,
        best=max(step.progress for step in steps),
        lost_at=task.lost_at,
        setbacks=sum(step.setbacks for step in struck) if with_setbacks else None,
        steps=tuple(step._replace(setbacks=0) for step in _outline(steps)),
        struck=tuple(struck[:: -(-len(struck) // MAX_SETBACKS_MARKED) or 1]),
        marks=tuple(sorted(marks)),
    )


def _setbacks_that_stood(steps: Sequence[TaskMoment]) -> list[TaskMoment]:
    struck: list[TaskMoment] = []
    for step in steps:
        if step.setbacks > 0:
            struck.append(step)
        elif step.setbacks and struck and (last := struck.pop()).setbacks > 1:
            struck.append(last._replace(setbacks=last.setbacks - 1))
    return struck


def _outline(steps: Sequence[TaskMoment]) -> list[TaskMoment]:
    """Few enough steps to store and draw. Each stretch keeps its ends, its peak and its trough."""
    stretch = 1 if len(steps) <= MAX_STEPS else -(-4 * len(steps) // MAX_STEPS)
    kept = set()
    for first in range(0, len(steps), stretch):
        places = range(first, min(first + stretch, len(steps)))
        by_progress = sorted(places, key=lambda place: steps[place].progress)
        kept |= {places[0], places[-1], by_progress[0], by_progress[-1]}
    return [steps[place] for place in sorted(kept)]
