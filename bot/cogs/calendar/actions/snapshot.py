"""Loading the calendar's snapshot of a campaign."""

from collections.abc import Iterable, Sequence

from bot.cogs.characters.actions import conditions
from bot.cogs.learning.actions.active_plans import Following, following
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.stores.actions.upkeep import all_kept
from bot.cogs.tasks.actions import manual_hours
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.play import Play
from rules.calendar.events import CalendarEvent
from rules.calendar.projects import in_order, schedule_of
from rules.calendar.snapshot import CalendarSnapshot
from rules.characters import Character
from rules.learning.downtime import DowntimePlan
from rules.stores.records import COMMON, Storehouse
from rules.tasks.task import Task
from rules.text.names import fold


def projects(play: Play) -> list[Task]:
    """The unfinished projects of every channel, hidden ones too, in the GM's order."""
    return in_order(unfinished(play, only=lambda task: task.schedule))


def running_plans(play: Play) -> list[DowntimePlan]:
    """Those that have carried on from a downtime, and are followed whenever time passes."""
    return [plan for each in play.records.all(DowntimePlan) if (plan := each.in_force)]


def snapshot_of(play: Play) -> CalendarSnapshot:
    """The calendar as it stands, with only the people who have something to do. For a GM."""
    plans, on_calendar = following(play, running_plans(play)), projects(play)
    busy = play.records.many(Character, busy_people(play, plans, on_calendar))
    return snapshot_with(play, plans, on_calendar, busy)


def busy_people(play: Play, plans: Following, on_calendar: Sequence[Task]) -> list[str]:
    booked = [worker.character for project in on_calendar for worker in project.workers]
    booked += [each.character for each in manual_hours.outstanding(play)]
    for patient in (each for each in conditions.affected(play) if each.condition.is_resting):
        booked += filter(None, [patient.key, patient.condition.carer])
    return list(dict.fromkeys([*booked, *plans.routines, *plans.teachers.values()]))


def snapshot_with(
    play: Play, plans: Following, on_calendar: Sequence[Task], people: Iterable[Character]
) -> CalendarSnapshot:
    teachers = set(plans.teachers.values())  # a dead one is kept, as a teacher who has no hours
    living = (each for each in people if each.key in teachers or not each.condition.is_dead)
    by_key = {each.key: each for each in sorted(living, key=_players_first)}
    kept = all_kept(play)
    stores = {COMMON, *(p.store_in_use for p in on_calendar), *(each.upkeep.store for each in kept)}
    return CalendarSnapshot(
        stores=tuple(play.records.many(Storehouse, sorted(stores))),
        kept=kept,
        now=play.now,
        almanac=play.almanac,
        events=tuple(play.records.all(CalendarEvent)),
        projects=tuple(on_calendar),
        people=by_key,
        settings=settings_of(play),
        awaited=tuple(_awaited(play, on_calendar)),
        routines={key: plans.routines[key] for key in by_key if key in plans.routines},
        teachers=plans.teachers,
        sources=plans.sources,
        finds=plans.finds,
        handwork=tuple(each for each in manual_hours.outstanding(play) if each.character in by_key),
    )


def _awaited(play: Play, on_calendar: Sequence[Task]) -> list[Task]:
    keys = {key for project in on_calendar for key in schedule_of(project).after}
    return play.records.many(Task, sorted(keys - {project.key for project in on_calendar}))


def _players_first(character: Character) -> tuple[bool, str, int]:
    """Then by name, with "Recruits 2" before "Recruits 10"."""
    stem = character.name.rstrip("0123456789")
    return character.owner_id is None, fold(stem), int(character.name[len(stem) :] or 0)
