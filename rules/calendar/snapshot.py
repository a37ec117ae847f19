"""All that the calendar needs to know of a campaign, as plain data that can be pickled."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules.calendar.agenda import Agenda
from rules.calendar.events import CalendarEvent
from rules.calendar.manual_hours import HandShift
from rules.calendar.projects import days_in, round_length, time_in_hand
from rules.characters import Character
from rules.dates.almanac import Almanac
from rules.dates.span_dates import SpanDates
from rules.errors import Refusal
from rules.learning.downtime import LONGEST_DOWNTIME, ProjectLine, longest_span
from rules.learning.lessons import Faculty
from rules.learning.plans import Line
from rules.learning.settings import LearningSettings
from rules.learning.subjects import split_type
from rules.people.healing import mean_days_to_heal
from rules.research.sources import Source, Subject
from rules.skill_book import SkillBook
from rules.skills import skill_named
from rules.spans import DAY, WORKING_DAY, calendar_text
from rules.stores.records import Storehouse
from rules.stores.upkeep import Kept
from rules.tasks.task import Task

LONGEST_SPAN = LONGEST_DOWNTIME  # while there are projects or plans
MAX_WORK_ROLLS = 20_000_000
MAX_HEALING_ROLLS = 500_000
ROLLS_A_ROUND_COSTS = 20  # in computing time, even with nobody working


class Routine(NamedTuple):
    """The plan that one person follows. A line's `days` are those that it still has to run."""

    plan_key: str
    name: str
    lines: tuple[Line, ...] = ()
    work: tuple[ProjectLine, ...] = ()
    carries_on: bool = False


@dataclass(frozen=True)
class CalendarSnapshot:
    """To ask "what if", change its projects with `but` and play that."""

    now: int
    projects: tuple[Task, ...]  # the unfinished ones, in the GM's order
    people: Mapping[str, Character]  # by key: at least those on projects, with plans, or teaching
    settings: LearningSettings = field(default_factory=LearningSettings)
    awaited: tuple[Task, ...] = ()  # what projects wait for, apart from each other
    routines: Mapping[str, Routine] = field(default_factory=dict)  # by character key
    teachers: Mapping[str, str] = field(default_factory=dict)  # keys, by the names in plans
    sources: Mapping[str, Source] = field(default_factory=dict)  # likewise
    # The spells and skills that people have found in those, by source key and character key.
    finds: Mapping[tuple[str, str], tuple[Subject, ...]] = field(default_factory=dict)
    handwork: tuple[HandShift, ...] = ()
    almanac: Almanac = field(default_factory=Almanac)
    events: tuple[CalendarEvent, ...] = ()
    stores: tuple[Storehouse, ...] = ()  # at least those that projects, upkeep and events use
    kept: tuple[Kept, ...] = ()  # the upkeeps, in the order in which they take

    def but(self, **changes: Any) -> "CalendarSnapshot":
        return replace(self, **changes)

    @property
    def tasks(self) -> dict[str, Task]:
        return {task.key: task for task in (*self.awaited, *self.projects)}

    @property
    def dates(self) -> SpanDates:
        return SpanDates(almanac=self.almanac, start=self.now)

    def agenda(self) -> Agenda:
        return Agenda(self.almanac, self.events, self.now)

    def faculty(self, sheets: Mapping[str, Character]) -> Faculty:
        """The teachers as `sheets` has them, and the sources."""
        return Faculty(
            lambda name: sheets.get(self.teachers.get(name, "")),
            lambda name: self.sources[name],
            lambda source, key: self.finds.get((source.key, key), ()),
        )


def self_contained(snapshot: CalendarSnapshot, book: SkillBook) -> CalendarSnapshot:
    """With the campaign's own skills that it needs, for a process that cannot read them."""
    titles = {"Leadership", "Teaching", *(s for p in snapshot.projects for s in p.skill_names)}
    titles |= {
        split_type(line.skill)[0] for each in snapshot.routines.values() for line in each.lines
    }
    names = {skill_named(title).name for title in titles if title}
    names |= {skill.name for each in snapshot.people.values() for skill in each.skills}
    book = book.copy_of(names)
    return snapshot.but(people={key: each.using(book) for key, each in snapshot.people.items()})


def require_playable(snapshot: CalendarSnapshot, span: int) -> None:
    """Refuse a span that would take too long to play."""
    is_too_long = span > longest_span(snapshot.almanac, snapshot.now)
    if is_too_long and (snapshot.projects or snapshot.routines or snapshot.kept):
        raise Refusal(
            f"With projects, plans or upkeep, the clock moves {calendar_text(LONGEST_SPAN)} at a "
            "time at the most. Nothing has changed. Give a shorter span."
        )
    planned = Counter(line.project for each in snapshot.routines.values() for line in each.work)
    rolls_a_day = owed = 0.0
    patients = [each for each in snapshot.people.values() if each.condition.is_resting]
    days_of_rest = (mean_days_to_heal(each, snapshot.now) for each in patients)
    if sum(min(each, span / DAY) for each in days_of_rest) > MAX_HEALING_ROLLS:
        raise Refusal(
            f"That is too much healing to roll at once. Move the clock "
            f"{MAX_HEALING_ROLLS // len(patients):,} days at a time. Nothing has changed."
        )
    for project in snapshot.projects:
        a_round = len(project.workers) + planned[project.key] + ROLLS_A_ROUND_COSTS
        rolls_a_day += a_round * WORKING_DAY / round_length(project)
        owed += a_round * max(time_in_hand(project), 0) / round_length(project)
    if owed + rolls_a_day * days_in(snapshot.now, span) > MAX_WORK_ROLLS:
        raise Refusal(
            f"That is too much work to roll at once. With these projects, move the clock "
            f"{int(MAX_WORK_ROLLS // rolls_a_day):,} days at a time at the most. "
            "Nothing has changed."
        )
