"""Moving people whom a plan books. Where a move changes their hours, the roster takes over."""

from collections.abc import Sequence

from bot.cogs.calendar.actions.roster import RosterGroup
from bot.cogs.calendar.actions.snapshot import running_plans
from bot.cogs.learning.actions.active_plans import following
from bot.core.play import Play
from rules.calendar.bookings import planned_hours
from rules.characters import Character
from rules.tasks.task import Task, Worker


def workers_of(play: Play, who: RosterGroup) -> dict[str, list[Worker]]:
    """By project: those of them to whom a plan that is being followed gives hours on it."""
    plans = running_plans(play)
    if not any(plan.work for plan in plans):
        return {}
    people = play.records.many(Character, who.members)
    return {
        project: [
            Worker(
                character=each.key,
                name=each.name,
                crew=who.name if who.is_crew else None,
                standing=each.owner_id is None,
                hours=hours[each.key],
            )
            for each in people
            if each.key in hours
        ]
        for project, hours in planned_hours(following(play, plans).routines).items()
    }


def as_if_on_roster(project: Task, planned: Sequence[Worker]) -> Task:
    roster = {worker.character: worker for worker in project.workers}
    for worker in planned:
        roster[worker.character] = roster.get(worker.character, worker).but(hours=worker.hours)
    return project.but(workers=tuple(roster.values())) if planned else project
