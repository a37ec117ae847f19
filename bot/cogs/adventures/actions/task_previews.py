"""A prepared task as it would be with no campaign: for checking a file, and for its forecast."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.cogs.calendar.actions import authors
from bot.cogs.tasks.actions.options import is_plain_labour
from bot.cogs.tasks.actions.scheduling import checked_hours
from rules.adventures.pieces import TaskPiece
from rules.calendar.projects import MAX_AWAITED, require_long_rounds
from rules.errors import Refusal
from rules.skills import known_skill
from rules.spans import HOUR, SECOND
from rules.tasks import goals, presets
from rules.tasks.modifiers import with_modifiers
from rules.tasks.options import OPTIONS, TaskOptions, checked_points
from rules.tasks.skill_choices import on_one_attribute, read_skills, with_skills
from rules.tasks.task import Task, TaskPlan, TaskSkill, planned
from rules.text.names import fold

# A long file has the same few durations again and again.
_rounds_in, _interval_for = lru_cache(presets.rounds_in), lru_cache(presets.interval_for)


def options_of(piece: TaskPiece) -> TaskPiece:
    """Goals that all have points need no total."""
    if _is_sized_by_goals(piece) and not (piece.points or piece.duration):
        return piece.but(points=goals.total_of(_outline(piece, 1).goals))
    return piece


def _is_sized_by_goals(piece: TaskPiece) -> bool:
    return bool(piece.goals) and all(goal.points for goal in piece.goals)


def is_sized_by_its_race(piece: TaskPiece) -> bool:
    """A rival with workers and no size is made to last as long as the task that it races."""
    has_size = piece.points is not None or piece.duration or preset_of(piece) or piece.makes
    has_parts = piece.goals or piece.milestones
    return bool(piece.races and (piece.crew or piece.character) and not (has_size or has_parts))


def _outline(piece: TaskPiece, points: int) -> Task:
    blank = Task(key="", name=piece.name, skill=None, attribute="ST", points=points, channel_id=0)
    return goals.with_goal_entries(blank, piece.goals)


def with_parts(task: Task, piece: TaskPiece) -> Task:
    """Add the goals and milestones. A goal with no points is as big as the task was."""
    if piece.goals:
        sized = task.points
        task = goals.with_goal_entries(task, piece.goals)
        if _is_sized_by_goals(piece) and (piece.points or piece.duration):
            task = goals.with_total(task, sized)
        if not piece.ending:  # the goals say what came of it
            task = task.but(ending="")
    return goals.with_milestone_entries(task, dict(enumerate(piece.milestones, 1)))


def preset_of(piece: TaskPiece) -> TaskPlan | None:
    """As with /task new, a task that is named after a preset is that preset."""
    is_bare = not (piece.skill or piece.attribute)
    return presets.PRESETS.get(piece.preset or (fold(piece.name) if is_bare else ""))


def sketch(piece: TaskPiece, workers: Sequence[tuple[int | None, int]] = ()) -> Task:
    """A duration is sized for these workers' levels and scores, or else for a typical one."""
    task = _without_parts(piece, workers)
    return with_parts(task.but(ending=piece.ending or task.ending), piece)  # with its line breaks


def _without_parts(piece: TaskPiece, workers: Sequence[tuple[int | None, int]] = ()) -> Task:
    if piece.makes:
        piece = authors.as_usual(piece)
    preset, options = preset_of(piece), options_of(piece)
    plan = preset or TaskPlan(name=piece.name, skill=None, attribute="ST", points=1)
    plan = on_one_attribute(plan, piece.attribute) if piece.attribute else plan
    if piece.skill and is_plain_labour(piece.skill):
        plan = plan.but(skill=None, skills=())
    elif piece.skill:
        given = plan.attribute if preset or piece.attribute else None
        skills = [
            TaskSkill(
                skill=name, modifier=modifier, attribute=own or given or _usual_attribute(name)
            )
            for name, modifier, own in read_skills(piece.skill)
        ]
        plan = with_skills(plan, skills)
    if preset:
        plan = plan.but(points=presets.preset_points(preset, piece.size or 1))
    else:
        shortest = HOUR if piece.kind == "project" else SECOND
        fitting = _interval_for(piece.duration) if piece.duration else SECOND
        plan = plan.but(interval=max(fitting, shortest))
    if preset and preset.name in presets.GATHERED and (piece.size or 1) > 1:
        clues = presets.clues(preset, piece.size or 1, plan.points)
        plan = plan.but(goals=clues, points=goals.total_of(clues))
    plan = plan.but(name=piece.name)
    task = Task.model_validate(
        planned(plan.but(**options.changes())) | {"key": "", "channel_id": 0}
    )
    if piece.modifier:
        task = with_modifiers(task, piece.modifier, None, hidden=None)
    if piece.duration:
        rounds = _rounds_in(piece.duration, task.interval)
        typical = presets.TYPICAL if task.skill else None, presets.TYPICAL
        task = task.but(points=checked_points(presets.sized(rounds, workers or [typical])))
    return task


def _usual_attribute(skill: str) -> str:
    in_presets = (each.attribute for each in presets.PRESETS.values() if each.skill == skill)
    known = known_skill(skill)
    return next(in_presets, known.attribute if known else "IQ")


def mistakes_in(piece: TaskPiece) -> list[tuple[str, str]]:
    """Each field that the makers would refuse, with the cause."""
    found = [*_wrong_alone(piece), *_wrong_together(piece)]
    if found:
        return found
    field = "duration" if piece.duration else "goals"
    try:
        task = _without_parts(piece.but(modifier=None))
        if piece.duration and _rounds_in(piece.duration, task.interval) < 1:
            raise Refusal("That duration is less than one round. Give a shorter interval too.")
        field = "interval"
        if piece.kind == "project" and not piece.races:
            require_long_rounds(task)
        field = "modifier"
        task = _without_parts(piece)
        field = "goals"
        total = with_parts(task, piece.but(milestones=())).points
    except Refusal as refusal:
        return [(field, str(refusal))]
    return list(_misplaced_milestones(piece, total))


def _wrong_alone(piece: TaskPiece) -> Iterator[tuple[str, str]]:
    checks = {name: TaskOptions().but(**{name: getattr(piece, name)}).changes for name in OPTIONS}
    if piece.skill and not is_plain_labour(piece.skill):
        checks["skill"] = lambda: {"skills": read_skills(piece.skill or "")}
    if piece.duration:
        checks["duration"] = lambda: {"rounds": _rounds_in(piece.duration or "", SECOND)}
    if piece.hours is not None:
        checks["hours"] = lambda: {"hours": checked_hours(piece.hours or 0)}
    for name, check in checks.items():
        try:
            check()
        except Refusal as refusal:
            yield name, str(refusal)


def _wrong_together(piece: TaskPiece) -> Iterator[tuple[str, str]]:
    preset = getattr(preset_of(piece), "name", None)
    has_size = piece.points is not None or piece.duration or _is_sized_by_goals(piece)
    if piece.points is not None and piece.duration:
        yield "duration", "Give points or a duration, not both: a duration works the points out."
    if not (has_size or preset or piece.makes or is_sized_by_its_race(piece)):
        yield "name", "Say how big it is, with an item such as - points: 120 or - duration: 20 min."
    if piece.size and preset not in (*presets.SIZES, *presets.GATHERED):
        yield "size", "A size is only for conceal, train-animal and the gather presets."
    if preset == presets.NEEDS_A_WEAPON and not piece.skill:
        yield "preset", "Give the weapon's skill too, as in - skill: Broadsword."
    if piece.hours is not None and not (piece.crew or piece.makes):
        yield "hours", "Hours are those of a crew. Name one, or leave hours out."
    if len(piece.after) > MAX_AWAITED:
        yield "after", f"A project can wait for {MAX_AWAITED} others. Name the last of each chain."
    if piece.races and (piece.after or piece.hours):
        yield "races", "A rival works whenever the task that it races does. Drop after and hours."


def _misplaced_milestones(piece: TaskPiece, total: int) -> Iterator[tuple[str, str]]:
    for number, entry in enumerate(piece.milestones):
        if piece.duration and not entry.share:
            cause = "A duration's total is not known yet. Give a share, such as 50% or 1/3."
        elif not 0 < entry.out_of(total).at < total:
            cause = f"Put a milestone between 0 and the total, {total:,}."
        else:
            continue
        yield f"milestones {number}", cause
