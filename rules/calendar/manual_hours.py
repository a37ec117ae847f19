"""Hours that people have worked by hand ahead of the clock, and so cannot give to anything else.

They are kept apart from their project, since they still count once it has ended or been left.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, NamedTuple

from rules.calendar.projects import round_length, time_ahead
from rules.marks import Ceiling, CharacterKey, Writing
from rules.model import Frozen, Record
from rules.spans import HOUR
from rules.tasks.task import PROJECT_HOURS, Task

_SLACK = 1e-6


class HoursSpent(Frozen):
    people: tuple[CharacterKey, ...]
    daily: Annotated[float, Ceiling(PROJECT_HOURS)]  # how many of them each day of the clock takes
    left: Annotated[float, Ceiling(10**12)]


class ManualHours(Record, stored_as="handwork"):
    """Kept under the key of its project, until the clock has caught up."""

    project_name: Writing
    spent: tuple[HoursSpent, ...]


class HandShift(NamedTuple):
    """One person's part in one `ManualHours`."""

    character: str
    project: str
    project_name: str
    daily: float
    left: float


def shifts_in(records: Iterable[ManualHours]) -> tuple[HandShift, ...]:
    return tuple(
        HandShift(key, record.key, record.project_name, each.daily, each.left)
        for record in records
        for each in record.spent
        for key in each.people
    )


def as_records(shifts: Iterable[HandShift]) -> list[ManualHours]:
    """A crew that has worked the same hours is stored once."""
    alike: dict[tuple[str, str], dict[tuple[float, float], list[str]]] = defaultdict(dict)
    for each in shifts:
        if each.left > _SLACK:
            by_hours = alike[each.project, each.project_name]
            by_hours.setdefault((each.daily, each.left), []).append(each.character)
    return [
        ManualHours(
            key=key,
            project_name=name,
            spent=tuple(
                HoursSpent(people=tuple(people), daily=daily, left=left)
                for (daily, left), people in by_hours.items()
            ),
        )
        for (key, name), by_hours in alike.items()
    ]


def with_rounds_played(
    earlier: Iterable[HandShift],
    before: Task,
    after: Task,
    booked: Mapping[str, float],
    own_rounds: Mapping[str, int],
) -> list[HandShift]:
    """A crew has spent its `booked` share of the time gained. Those who rolled for themselves have
    spent the whole of each of their `own_rounds`, whatever they were booked for."""
    ahead = time_ahead(after) / HOUR
    gained = ahead - time_ahead(before) / HOUR
    added = {key: (daily, gained * daily / PROJECT_HOURS) for key, daily in booked.items()}
    for key, count in own_rounds.items():
        added[key] = PROJECT_HOURS, min(count * round_length(after) / HOUR, ahead)
    shifts = {each.character: each._replace(project_name=after.name) for each in earlier}
    for key, (daily, hours) in added.items():
        if hours > 0:
            hours += shifts[key].left if key in shifts else 0
            shifts[key] = HandShift(key, after.key, after.name, daily, round(hours, 6))
    return list(shifts.values())


def todays_hours(shifts: Iterable[HandShift]) -> Iterator[tuple[HandShift, float]]:
    """What today takes of each. Whatever does not fit in the day waits its turn."""
    taken: dict[str, float] = defaultdict(float)
    for each in shifts:
        hours = min(each.daily, each.left, PROJECT_HOURS - taken[each.character])
        if hours > _SLACK:
            taken[each.character] += hours
            yield each, hours
