"""Personal modifiers on a task, where their span runs with the task's own time.

Each covers the rounds that begin within it. On a project, a day of it is a working day's rounds.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.characters import Character
from rules.spans import DAY, WORKING_DAY, working_time
from rules.tasks.task import Phase, Task


class Lapse(NamedTuple):
    """A personal modifier that will run out."""

    rounds: int  # that it still covers, from its person's next
    character: str
    value: int


def lapses_on(task: Task, people: Mapping[str, Character], now: int) -> Iterator[Lapse]:
    for worker in task.workers:
        for modifier in people[worker.character].condition.modifiers:
            if left := modifier.time_left(now):
                rounds = -(-_own_time(task, left) // _own_time(task, task.interval))
                yield Lapse(rounds, worker.character, modifier.value)


def brief(lapses: Iterable[Lapse], rounds: float) -> list[Lapse]:
    """Those that a forecast of so many rounds leaves out, since they cover under half of them."""
    return [each for each in lapses if each.rounds * 2 < rounds]


def lost_by_each(lapses: Iterable[Lapse]) -> Counter[str]:
    lost: Counter[str] = Counter()
    for each in lapses:
        lost[each.character] += each.value
    return lost


def next_round(rounds: int, phase: Phase, *, has_rolled: bool) -> int:
    """The number of the first round that someone has yet to play."""
    return rounds + (phase is Phase.READY or has_rolled)


def after_work(character: Character, before: Task, after: Task, now: int) -> Character:
    """With their modifiers shorter by the time that the task has taken them."""
    whole, odd = divmod(_time_of(character, after) - _time_of(character, before), after.interval)
    spent, modifiers = whole * _own_time(after, after.interval) + odd, []
    for each in character.condition.modifiers:
        left = max(_own_time(after, each.time_left(now) or 0) - spent, 0)
        if after.schedule:
            left = left // WORKING_DAY * DAY + left % WORKING_DAY
        modifiers.append(each.with_time_left(left) if spent > 0 else each)
    return character.but(condition=character.condition.but(modifiers=tuple(modifiers)).at(now))


def _own_time(task: Task, span: int) -> int:
    return working_time(span - max(span % DAY - WORKING_DAY, 0)) if task.schedule else span


def _time_of(character: Character, task: Task) -> int:
    """The task's time, less any round that they have yet to play."""
    worker = task.worker(character.key)
    coming = next_round(task.rounds, task.phase, has_rolled=bool(worker and worker.rolled))
    return task.elapsed - (coming == task.rounds) * task.interval
