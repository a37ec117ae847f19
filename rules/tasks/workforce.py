"""Who is at work on a task, in which of its rounds, and what each of them really rolls against."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.checks import Level
from rules.learning.forgetting import rust_in
from rules.tasks import team
from rules.tasks.lapses import Lapse, brief, lost_by_each
from rules.tasks.odds import NO_LEADER
from rules.tasks.tables import RoundTable, round_table
from rules.tasks.task import PROJECT_HOURS, Task, Worker
from rules.tasks.team import Ability

CYCLE = PROJECT_HOURS * 60  # rounds, after which the pattern of who takes part begins again


class Labourer(NamedTuple):
    worker: Worker  # with today's hours
    level: int | None  # with every modifier, once any rust is off; None for plain labour
    score: int
    rust: int
    in_team: bool
    lapsed: int = 0  # the personal modifiers that have run out, and so are no longer in the level

    @classmethod
    def of(cls, task: Task, worker: Worker, ability: Ability, *, in_team: bool) -> "Labourer":
        return cls(worker, *team.true_numbers(task, ability), ability.rust, in_team)

    @property
    def rusty_level(self) -> int | None:
        return None if self.level is None else self.level + self.rust

    @property
    def table(self) -> RoundTable:
        """Once any rust is off."""
        return round_table(self.level, self.score, self.in_team)


class Workforce(NamedTuple):
    labourers: tuple[Labourer, ...] = ()  # the useful workers
    people: int = 0
    needs_leader: bool = False
    leader: Worker | None = None
    leadership: int = NO_LEADER  # once any rust is off
    leader_rust: int = 0
    lapses: tuple[Lapse, ...] = ()  # of personal modifiers that are in those levels

    @classmethod
    def of(cls, task: Task, labourers: Iterable[Labourer], leadership: Level | None) -> "Workforce":
        """The task's roster is those who are at work, as `at_work` gives it."""
        force = cls(tuple(labourers), len(task.workers), team.needs_leader(task))
        force = force._replace(leader=task.worker(task.leader))
        if not (leadership and force.leader):
            return force
        rust = rust_in(leadership)
        return force._replace(leadership=leadership.value - rust, leader_rust=rust)

    def without(self, lapses: Collection[Lapse]) -> "Workforce":
        """Once these modifiers have run out."""
        lost = lost_by_each(lapses)
        labourers = (
            each._replace(level=each.level - value, lapsed=each.lapsed + value)
            if each.level is not None and (value := lost[each.worker.character])
            else each
            for each in self.labourers
        )
        return self._replace(
            labourers=tuple(labourers),
            leadership=self.leadership - (lost[self.leader.character] if self.leader else 0),
            lapses=tuple(each for each in self.lapses if each not in lapses),
        )

    def for_most_of(self, rounds: float) -> "Workforce":
        return self.without(brief(self.lapses, rounds)) if self.lapses else self

    def is_leader(self, labourer: Labourer) -> bool:
        return self.leader is not None and labourer.worker.character == self.leader.character

    def can_be_halved(self, labourer: Labourer) -> bool:
        return self.needs_leader and not self.is_leader(labourer)

    def share_with_leader(self, labourer: Labourer) -> float:
        """The share of someone's rounds in which the leader takes part too."""
        return _share_together(labourer.worker.hours, self.leader.hours) if self.leader else 0


def workforce_of(
    task: Task,
    abilities: Mapping[str, Ability],
    leadership: Level | None,
    lapses: Iterable[Lapse] = (),
) -> Workforce:
    """`abilities` has every useful worker's, by character key."""
    useful = team.useful_workers(task)
    labourers = (
        Labourer.of(task, worker, abilities[worker.character], in_team=len(useful) > 1)
        for worker in useful
    )
    return Workforce.of(task, labourers, leadership)._replace(lapses=tuple(lapses))


def at_work(task: Task, hours: Mapping[str, float] | None = None) -> Task:
    """A task as the team rules see it. On a project they count only those who have hours for it,
    which are those of the roster unless `hours` has today's. Elsewhere people are there or not."""
    if not task.schedule:
        absent = {key: 0 for key, given in (hours or {}).items() if not given}
        hours = {
            w.character: PROJECT_HOURS for w in task.workers if w.hours != PROJECT_HOURS
        } | absent
    if not hours:
        return task
    booked = (w.but(hours=hours.get(w.character, w.hours)) for w in task.workers)
    return task.but(workers=tuple(worker for worker in booked if worker.hours))


def takes_part(hours: float, round_number: int) -> bool:
    """Someone who is booked for fewer hours takes part in that share of a project's rounds."""
    if hours >= PROJECT_HOURS:
        return True
    minutes = round(hours * 60)
    return round_number * minutes // CYCLE > (round_number - 1) * minutes // CYCLE


@lru_cache(maxsize=256)
def _share_together(hours: float, others: float) -> float:
    own = [number for number in range(CYCLE) if takes_part(hours, number)]
    return sum(takes_part(others, number) for number in own) / max(len(own), 1)
