"""A task's place on the calendar: putting it there, what it waits for, and who has hours for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.cogs.tasks.actions import find
from bot.core.play import Play
from rules.calendar import projects
from rules.calendar.agenda import Agenda
from rules.calendar.bookings import Timetable
from rules.calendar.events import CalendarEvent
from rules.calendar.reports import HeldUp
from rules.calendar.snapshot import CalendarSnapshot
from rules.characters import Character
from rules.errors import Refusal
from rules.tasks.task import OVER_SHELF, PROJECT_HOURS, Status, Task
from rules.text.lists import split_outside_brackets
from rules.text.names import choose, fold, matches

NOTHING = "nothing"  # as what a project waits for


@dataclass(frozen=True)
class Scheduling:
    """As typed. None leaves a setting as it is."""

    calendar: bool | None = None
    after: str | None = None
    order: int | None = None

    def changes(self) -> list[str]:
        named = {"calendar": self.calendar, "waits": self.after, "order": self.order}
        return [name for name, typed in named.items() if typed is not None]


def unfinished(play: Play, only: Callable[[Task], object] | None = None) -> list[Task]:
    return play.records.all(Task, except_shelf=OVER_SHELF, only=only)


def scheduled(play: Play, task: Task, typed: Scheduling) -> Task:
    """Only projects wait or have an order, so giving either puts a task on the calendar."""
    if typed.calendar is False:
        if typed.after or typed.order:
            raise Refusal("Only a project waits or has an order. Leave out calendar:False.")
        return task.but(schedule=None)
    if not typed.changes():
        return task
    tasks = {other.key: other for other in unfinished(play)}
    others = [other for other in projects.in_order(tasks.values()) if other.key != task.key]
    task = task if task.schedule else projects.on_calendar(task, others)
    if typed.after is not None:
        task = projects.waiting_for(task, _tasks_named(play, typed.after), tasks)
    return task if typed.order is None else projects.ranked(task, typed.order, others)


def _tasks_named(play: Play, typed: str) -> list[Task]:
    """A whole name may have commas in it. Otherwise they part several names."""
    tasks = find.reachable(play)
    if fold(typed) in (NOTHING, "none") and fold(typed) not in map(fold, tasks):
        return []
    names = [typed] if matches(typed, tasks) else split_outside_brackets(typed, ",;")
    advice = f"Name unfinished tasks, with commas between them, or say {NOTHING}."
    return [choose(name, tasks, "task", advice) for name in names]


def with_waits_noted(play: Play, task: Task) -> Task:
    """Keep on a project the names of what it still waits for, so that showing it needs no more."""
    if not task.schedule:
        return task
    awaited = {other.key: other for other in play.records.many(Task, task.schedule.after)}
    names = tuple(other.name for other in projects.still_awaited(task, awaited))
    return task.but(schedule=task.schedule.but(waits_for=names))


def with_todays_events(play: Play, task: Task) -> Task:
    """Keep on a project the modifiers of today's events, so that play by hand has them too."""
    events = play.records.shelf(CalendarEvent, CalendarEvent.stored_as) if task.schedule else []
    return Agenda(play.almanac, events, play.now).as_on(0, task)


def tell_those_waiting(play: Play, ended: Task, *, by_hand: bool = True) -> None:
    """They may start now or, if it failed, the GM must say what becomes of them."""
    for project in unfinished(play):
        if ended.key not in projects.schedule_of(project).after:
            continue
        if ended.status is Status.DONE:
            started = projects.following_on(project, ended) if by_hand else project
            play.records.save(with_waits_noted(play, started))
            play.card(project)
        else:
            play.tell_gms(
                HeldUp(
                    task_key=project.key,
                    task_name=project.name,
                    awaited=ended.name,
                    status=ended.status,
                )
            )


def hours_today(play: Play, project: Task, people: Mapping[str, Character]) -> dict[str, float]:
    """The hours that each of its people has for a project, once earlier ones have had theirs."""
    earlier = [
        other.but(workers=tuple(w for w in other.workers if w.character in people))
        for other in unfinished(play)
        if other.key != project.key and not other.is_waiting
    ]
    snapshot = CalendarSnapshot(play.now, tuple(projects.in_order([*earlier, project])), people)
    crew = Timetable(snapshot).bookings.crews.get(project.key, ())
    return dict.fromkeys(people, 0.0) | {worker.character: worker.hours for worker in crew}


def checked_hours(hours: float) -> float:
    if not 0.25 <= hours <= PROJECT_HOURS:
        raise Refusal(
            f"A day on a project has from 0.25 to {PROJECT_HOURS} hours. Give one of those."
        )
    return hours
