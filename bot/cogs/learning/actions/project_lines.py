"""The lines of a plan that give hours to a project, as in "East Gate, 6 h"."""

import re
from collections.abc import Mapping, Sequence

from bot.cogs.characters.actions.levels import skill_book
from bot.cogs.tasks.actions.abilities import ability_of, recruit
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.play import Play
from bot.core.questions import ask_if_meant, ask_whether
from readers.plans import Activity, PlanReading
from rules.calendar.project_turns import days_needed, running_now
from rules.calendar.projects import in_order
from rules.characters import Character
from rules.checks import require_attemptable
from rules.errors import Refusal
from rules.learning.downtime import Downtime, DowntimePlan, ProjectLine
from rules.learning.plans import MAX_HOURS_A_DAY, Line, Way, busiest_day
from rules.learning.subjects import split_type
from rules.skills import skill_named
from rules.spans import hours_text
from rules.tasks.task import MAX_WORKERS, PROJECT_HOURS, Status, Task
from rules.text.names import counted, fold, listed, matches, near_matches


def open_to(
    play: Play, downtime: Downtime, members: Sequence[Character], earlier: DowntimePlan | None
) -> dict[str, Task]:
    """The projects that a plan may name, in the GM's order.

    A player knows of those in this channel and the downtime's, and of those that they are on.
    """
    planned = {line.project for line in earlier.work} if earlier else set()
    channels = (play.caller.channel_id, downtime.channel_id)
    has_player = any(member.owner_id for member in members)

    def is_known(project: Task) -> bool:
        if project.status is Status.HIDDEN and has_player:
            return False
        is_on_it = project.key in planned or project.worker(members[0].key) is not None
        return play.is_gm or is_on_it or project.channel_id in channels

    known = filter(is_known, in_order(unfinished(play, only=lambda task: task.schedule)))
    by_name: dict[str, Task] = {}
    for project in known:
        if project.name not in by_name or project.channel_id == play.caller.channel_id:
            by_name[project.name] = project
    return by_name if members else {}


def taken_from(
    play: Play,
    reading: PlanReading,
    projects: Mapping[str, Task],
    members: Sequence[Character],
    days: int,
) -> tuple[tuple[ProjectLine, ...], PlanReading]:
    """The lines for projects, and the rest of the plan, which is study."""
    work, study = [], []
    for typed in reading.activities:
        activity = _with_project_offered(play, typed, projects, members)
        if project := _project_meant(play, activity, projects, members):
            _require_able(play, activity, project, members)
            hours, lasts = activity.line.way.hours, activity.line.days
            work.append(
                ProjectLine(project=project.key, name=project.name, hours=hours, days=lasts)
            )
        else:
            study.append(activity)
    if (hours := busiest_day([(line.hours, line.days) for line in work])) > PROJECT_HOURS:
        raise Refusal(
            f"That plan gives {hours_text(hours)} a day to projects, and a day holds "
            f"{PROJECT_HOURS} h of them. Cut {hours_text(hours - PROJECT_HOURS)}, or give "
            "lines their own days, as in “for 30 days”."
        )
    if (needed := days_needed(work)) > days:
        raise Refusal(
            f"Those projects take turns, since a day holds {PROJECT_HOURS} h of them. That needs "
            f"{counted(needed, 'day')}, and the downtime has {days:,}. Shorten them."
        )
    return tuple(work), reading._replace(activities=study)


def crowded_day(
    projects: Mapping[str, Task],
    who: Character,
    work: Sequence[ProjectLine],
    study: Sequence[Line],
) -> list[str]:
    """Warn of hours that a place on a roster will take from a plan."""
    planned = {line.project for line in work}
    booked = {
        project.name: worker.hours
        for project in projects.values()
        if (worker := project.worker(who.key))
        and project.key not in planned
        and not project.is_waiting
    }
    on_projects = sum(booked.values()) + sum(work[at].hours for at in running_now(work))
    daily = sum(line.way.hours for line in study if not line.days)
    fits = not work or on_projects <= PROJECT_HOURS
    if not booked or (fits and min(on_projects, PROJECT_HOURS) + daily <= MAX_HOURS_A_DAY):
        return []
    return [
        f"{who.name} is booked on {listed(booked)} too, and a day holds {PROJECT_HOURS} h on "
        f"projects and {MAX_HOURS_A_DAY} h in all. Give that a line with fewer hours, or leave it "
        "with /task leave."
    ]


def _skill_names(play: Play, members: Sequence[Character]) -> set[str]:
    return {*skill_book(play).names(), *(skill.title for each in members for skill in each.skills)}


def _with_project_offered(
    play: Play, activity: Activity, projects: Mapping[str, Task], members: Sequence[Character]
) -> Activity:
    """A line that names no skill may hold a project's name, or a slip for it. Then it asks."""
    line = activity.line
    if not projects or matches(line.skill, projects):
        return activity
    if matches(skill_named(split_type(line.skill)[0]).name, _skill_names(play, members)):
        return activity
    way = line.way.teacher or line.way.source or ""  # "Help with East Gate"
    in_way = [name for name in projects if _holds(way, name)]
    near = [name for name in projects if _holds(line.skill, name)] + in_way
    near = near or near_matches(line.skill, projects)
    prompt = f"Line {activity.typed.number}: is “{activity.typed.text}” work on a project?"
    if not (near and (name := ask_if_meant(play, prompt, near, f"A new skill: {line.skill}"))):
        return activity
    hours_alone = Way(hours=line.way.hours) if name in in_way else line.way
    return activity._replace(line=line.but(skill=name, way=hours_alone))


def _holds(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(text)))


def _project_meant(
    play: Play, activity: Activity, projects: Mapping[str, Task], members: Sequence[Character]
) -> Task | None:
    """A whole name comes before the start of one. Where that settles nothing, it asks."""
    typed = activity.line.skill
    if not (named := matches(typed, projects)):
        return None
    studied = matches(typed, _skill_names(play, members))
    names_project, names_skill = (fold(typed) in map(fold, each) for each in (named, studied))
    if names_skill and not names_project:
        return None
    if studied and names_skill == names_project:
        prompt = f"Line {activity.typed.number}: is “{typed}” {named[0]} or {studied[0]}?"
        if not ask_whether(play, prompt, "Work on the project", "Study the skill"):
            return None
    if len(named) > 1:
        raise activity.typed.refused(f"That could be {listed(named, 'or')}. Type the one you mean.")
    return projects[named[0]]


def _require_able(
    play: Play, activity: Activity, project: Task, members: Sequence[Character]
) -> None:
    line = activity.line
    if line.upkeep or line.way.teacher or line.way.source:
        raise activity.typed.refused(
            f"A project takes only hours, as in “{project.name}, 6 h”. Give study its own line."
        )
    joining = [member for member in members if not project.worker(member.key)]
    if len(project.workers) + len(joining) > MAX_WORKERS:
        raise activity.typed.refused(f"A project can have {MAX_WORKERS} workers. Send fewer.")
    for member in joining:
        if level := ability_of(play, project, recruit(play, project, member), member).level:
            require_attemptable(level.but(name=f"{member.name}'s {level.name}"))
