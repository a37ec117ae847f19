"""What the GM should know before the clock moves: who is overbooked or idle, and what waits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.calendar.bookings import Shortfall
from rules.calendar.circles import circle_of_goods
from rules.calendar.expectations import Expectation
from rules.calendar.projects import still_awaited
from rules.calendar.snapshot import CalendarSnapshot
from rules.characters import Crew
from rules.tasks.task import Task


class Overbooked(NamedTuple):
    names: list[str]  # of all who are short of the same hours
    shortfall: Shortfall


class Idle(NamedTuple):
    name: str  # a crew's, or a player's character's
    people: int | None  # if it is only some of a crew
    from_day: int


class Unworked(NamedTuple):
    """A project that is not expected to be worked in this span."""

    project: Task
    awaited: list[Task]


@dataclass(frozen=True)
class Concerns:
    overbooked: list[Overbooked]
    idle: list[Idle]
    unworked: list[Unworked]
    circle: list[tuple[Task, str]]  # of goods


def concerns_of(
    snapshot: CalendarSnapshot, expected: Expectation, crews: Sequence[Crew]
) -> Concerns:
    worked = {each.project.key for each in expected.work}
    return Concerns(
        overbooked(snapshot, expected.shortfalls),
        list(_idle(snapshot, expected, crews)) if snapshot.projects else [],
        [
            Unworked(project, still_awaited(project, snapshot.tasks))
            for project in snapshot.projects
            if project.key not in worked
        ],
        circle_of_goods(snapshot.projects, snapshot.stores),
    )


def overbooked(snapshot: CalendarSnapshot, shortfalls: Sequence[Shortfall]) -> list[Overbooked]:
    alike: dict[Shortfall, list[str]] = defaultdict(list)
    for each in shortfalls:
        alike[each._replace(character="")].append(snapshot.people[each.character].name)
    return [Overbooked(names, shortfall) for shortfall, names in alike.items()]


def _idle(
    snapshot: CalendarSnapshot, expected: Expectation, crews: Sequence[Crew]
) -> Iterator[Idle]:
    """NPCs who are in no crew are left out: most are not there to work."""
    off = {key for key, each in snapshot.people.items() if each.condition.is_absent(snapshot.now)}
    party = [(each.name, (key,)) for key, each in snapshot.people.items() if each.owner_id]
    for name, members in [*((crew.name, crew.members) for crew in crews), *party]:
        last_days = [
            expected.busy_until.get(key, 0)
            for key in members
            if key in expected.busy_until or key not in off
        ]
        for last in sorted({day for day in last_days if day < expected.days}):
            count = last_days.count(last)
            yield Idle(name, count if count < len(members) else None, last + 1)
