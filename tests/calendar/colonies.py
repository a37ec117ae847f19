"""Projects, crews and plans for the tests of the calendar."""

from rules.calendar.engine import play_span
from rules.calendar.snapshot import CalendarSnapshot, Routine
from rules.learning.plans import Line, way_of
from rules.learning.settings import LearningSettings
from rules.spans import DAY, HOUR
from rules.tasks.task import Schedule, Task, Worker
from tests.dice import ScriptedDice
from tests.learning.learners import person, skill


def masons(count, level=12, name="Mason", **attributes):
    """Masonry is IQ/Easy, and their IQ is 11."""
    points = {11: 1, 12: 2, 13: 4}.get(level, 4 * (level - 12) if level > 13 else 1)
    masonry = skill("Masonry", level, points, "IQ/E")
    return [person(masonry, name=f"{name} {n + 1}", **attributes) for n in range(count)]


def project(name, people, hours=8, after=(), **settings):
    workers = tuple(
        Worker(character=p.key, name=p.name, standing=True, hours=hours) for p in people
    )
    usual = {"skill": "Masonry", "attribute": "ST", "points": 1_000_000, "interval": HOUR}
    usual |= {"channel_id": 1, "workers": workers, "schedule": Schedule(after=tuple(after))}
    return Task(key=name, name=name, **usual | settings)


def study(name, hours, teacher=None, days=None):
    return Line(skill=name, way=way_of(hours, None, teacher, None), days=days)


def colony(people, *projects, plans=None, carries_on=False, **settings):
    """`plans` has lines by character. Every teacher that they name has a sheet."""
    plans = plans or {}
    teachers = {line.way.teacher for lines in plans.values() for line in lines} - {None}
    return CalendarSnapshot(
        now=0,
        projects=projects,
        people={each.key: each for each in people},
        settings=LearningSettings(**settings),
        routines={k: Routine(k, k, tuple(lines), (), carries_on) for k, lines in plans.items()},
        teachers={name: name for name in teachers},
    )


def run(snapshot, days, dice=None, **options):
    return play_span(snapshot, round(days * DAY), dice or ScriptedDice(), **options)


def after(snapshot, played):
    """The picture from which the next span starts."""
    tasks = {task.key: task for task in snapshot.projects} | {t.key: t for t, _ in played.projects}
    return snapshot.but(
        now=snapshot.now + played.span,
        projects=tuple(task for task in tasks.values() if not task.status.is_over),
        awaited=(*snapshot.awaited, *(task for task in tasks.values() if task.status.is_over)),
        people={**snapshot.people, **played.people},
        routines=played.routines,
        handwork=played.handwork,
    )
