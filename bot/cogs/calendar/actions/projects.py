"""Making projects, and putting tasks on the calendar. Every /task command works on them too."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.cogs.calendar.actions import authors
from bot.cogs.calendar.actions.snapshot import projects, snapshot_of
from bot.cogs.characters.actions import cast, levels
from bot.cogs.research.actions import manuscripts
from bot.cogs.tasks.actions import create, find, goods, roster, saving
from bot.cogs.tasks.actions.rebooking import leader_without_hours
from bot.cogs.tasks.actions.scheduling import Scheduling, scheduled, unfinished
from bot.core.play import Play
from rules.calendar.bookings import Timetable
from rules.calendar.circles import circle_of_goods
from rules.calendar.concerns import Overbooked, overbooked
from rules.calendar.projects import could_be_project, schedule_of
from rules.calendar.reports import Shorthanded
from rules.characters import Character
from rules.checks import require_attemptable
from rules.errors import Refusal
from rules.research.books import Manuscript
from rules.tasks import team
from rules.tasks.options import TaskOptions
from rules.tasks.task import PROJECT_HOURS, Status, Task, Worker
from rules.text.names import counted


@dataclass(frozen=True)
class Placing:
    """Where a new project goes, and with whom."""

    after: str | None = None
    channel_id: int | None = None
    joining: Sequence[Character] = ()  # besides any crew
    book: Manuscript | None = None  # as a player has proposed it


@dataclass(frozen=True)
class NewProject:
    project: Task
    sized_for: Character | None
    overbooked: list[Overbooked]  # those of its people who lack the hours
    leader_warning: str
    circle: list[tuple[Task, str]]  # of goods


def new(play: Play, name: str, options: TaskOptions, placing: Placing) -> NewProject:
    play.require_gm()
    if options.races and (placing.after or options.hours is not None):
        raise Refusal(
            "A rival works whenever the task that it races does. Leave out after and hours."
        )
    book = placing.book
    if options.makes:
        manuscripts.shape_in(options.makes)  # a slip is refused before anything is asked
        author, by_author = authors.author_of(play, options)
        book, options = manuscripts.planned(play, options.makes, author), by_author
        placing = replace(placing, joining=[*placing.joining, author])
    if book:
        options = authors.as_usual(options)
    task, sized_for = create.drafted(
        play, name, options, placing.channel_id, is_project=True, joining=placing.joining
    )
    task = task.but(makes=book)
    if book:
        goods.require_sound(play, task)
    if not task.race:
        task = scheduled(play, task, Scheduling(calendar=True, after=placing.after))
    if options.leader:
        task = _led_by(play, task, cast.character_named(play, options.leader), options.hours)
    task = roster.with_room_made(play, task, [worker.character for worker in task.workers])
    made = f"Made it a {'rival' if task.race else 'project'}, with {counted(task.points, 'point')}."
    task = saving.change(play, task, made, said=create.opening(task))
    snapshot = snapshot_of(play)
    shortfalls = Timetable(snapshot).bookings.shortfalls
    own = [each for each in shortfalls if task.worker(each.character)]
    circle = circle_of_goods(snapshot.projects, snapshot.stores) if task.uses else []
    return NewProject(
        task, sized_for, overbooked(snapshot, own), leader_without_hours(play, task), circle
    )


def _led_by(play: Play, task: Task, leader: Character, hours: float | None) -> Task:
    level = levels.level_of(play, leader, "Leadership")
    require_attemptable(level.but(name=f"{leader.name}'s Leadership"))
    only_leads = Worker(
        character=leader.key, name=leader.name, works=False, hours=hours or PROJECT_HOURS
    )
    return team.join(task, task.worker(leader.key) or only_leads).but(leader=leader.key)


def adopt(play: Play, key: str | None) -> list[Task]:
    """Put a task on the calendar or, given none, every crewed one that could be there."""
    play.require_gm()
    meant = [find.by_key(play, key)] if key else filter(could_be_project, unfinished(play))
    tasks = [task for task in meant if not task.schedule]
    if not tasks:
        raise Refusal("That is on the calendar already. Move the clock with /campaign time.")
    return [
        saving.change(
            play,
            scheduled(play, task, Scheduling(calendar=True)),
            "Put it on the calendar.",
            said=create.ON_THE_CALENDAR,
            offers="nothing",
        )
        for task in tasks
    ]


def stop_waiting(play: Play, key: str) -> Task:
    """Let a project start without whatever it waits for in vain."""
    project = find.by_key_for_gm(play, key)
    schedule = schedule_of(project)
    awaited = play.records.many(Task, schedule.after)
    failed = {task.key for task in awaited if task.status.is_over and task.status != Status.DONE}
    if not failed:
        raise Refusal(f"{project.name} no longer waits for anything that failed. See /task show.")
    after = tuple(each for each in schedule.after if each not in failed)
    project = project.but(schedule=schedule.but(after=after))
    return saving.change(play, project, "No longer waits for what failed.")


def warn_of_losses(play: Play, keys: Collection[str]) -> None:
    """Tell the GM of each project that loses its leader, or its last workers, by a deletion."""
    for project in projects(play):
        staying = [w for w in project.workers if w.works and w.character not in keys]
        has_lost_all = not staying and any(w.works for w in project.workers)
        if project.leader in keys or has_lost_all:
            play.tell_gms(
                Shorthanded(
                    task_key=project.key,
                    task_name=project.name,
                    lost_leader=project.leader in keys,
                    workers=len(staying),
                )
            )
