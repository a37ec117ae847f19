"""Making a task or project from its piece, or bringing one up to date with it."""

from fractions import Fraction

from bot.cogs.adventures.actions import renames
from bot.cogs.adventures.actions.task_previews import (
    is_sized_by_its_race,
    options_of,
    preset_of,
    sketch,
    with_parts,
)
from bot.cogs.calendar.actions import projects
from bot.cogs.characters.actions import cast
from bot.cogs.stores.actions.goods import KnownGoods
from bot.cogs.tasks.actions import create, goods, roster, saving
from bot.cogs.tasks.actions.options import attribute_meant, skills_meant, with_skills_meant
from bot.core.play import Play
from rules.adventures.pieces import TaskPiece
from rules.adventures.revisions import edits, merged, under_new_names
from rules.calendar.projects import require_long_rounds, with_hand_play_counted
from rules.errors import Refusal
from rules.tasks import goals, rounds
from rules.tasks.goals import total_of
from rules.tasks.options import OPTIONS
from rules.tasks.skill_choices import skills_typed
from rules.tasks.task import MAX_MARKS, MAX_MODIFIERS, MAX_POINTS, Milestone, Pace, Phase, Task
from rules.text.names import counted, fold, listed

_SETTINGS = [each.sets for each in OPTIONS.values() if each.sets and each.sets != "points"]
# Read only when a task is opened. From then on they belong to the table.
SET_AT_OPENING = (
    "kind", "crew", "also", "hours", "leader", "character", "makes", "after", "races", "hidden",
)  # fmt: skip


def start(play: Play, piece: TaskPiece) -> Task:
    """Make it in this channel. The names in the piece are those of things that are in play."""
    options = options_of(piece)
    if piece.kind == "project":
        if piece.duration and not (piece.crew or piece.character or cast.party(play)):
            raise Refusal(
                f"{piece.name} is sized for the party, and nobody has a character yet. Open it "
                "once they do, or give it a crew, or points in place of its duration."
            )
        placing = projects.Placing(after=", ".join(piece.after) or None)
        task = projects.new(play, piece.name, options, placing).project
    else:
        task, _ = create.new(play, piece.name, options)
    task = saving.save(
        play, task.but(notes=piece.notes_in_brief, ending=piece.ending or task.ending)
    )
    for further in piece.also:
        task = roster.put_on(play, task, further.name, further.hours)
    if piece.goals or piece.milestones:
        task = with_parts(task, piece)
        parts = counted(len(task.goals), "goal"), counted(len(task.milestones), "milestone")
        task = saving.change(play, task, f"Set {' and '.join(parts)}.")
    return task


def revise(play: Play, new: TaskPiece, old: TaskPiece, task: Task, left: list[str]) -> Task:
    """Progress, rolls and who is on it stay. The table hears nothing until the next roll.

    `left` is given whatever could not be done.
    """
    if task.status.is_over:
        left.append("is over, and is left as it ended")
        return task
    if fixed := edits(old, new, SET_AT_OPENING):
        names = listed((f"“{name}”" for name in fixed), limit=len(fixed))
        left.append(f"will not take the new {names}. Set that by commands, or open it afresh")
    found = {fold(goal.name) for goal in task.goals if goal.found}
    about = f"a goal of {task.name} that has been found"
    new_names = renames.asked(play, about, old.goals, new.goals, lambda g: fold(g.name) in found)
    task = task.but(goals=under_new_names(task.goals, new_names))
    was, now = sketch(old.but(goals=under_new_names(old.goals, new_names))), sketch(new)
    task = _with_settings(play, task, was, now, left).but(notes=new.notes_in_brief)
    if preset_of(old) != (preset := preset_of(new)):
        task = task.but(preset=preset and preset.name)
    if (was.skill, was.skills) != (now.skill, now.skills):
        typed, attribute = skills_typed(now)
        attribute = attribute if now.skills or was.attribute != now.attribute else task.attribute
        task = with_skills_meant(play, task, skills_meant(play, typed), attribute)
        task = task.but(workers=tuple(w.but(skill=None, choice=None) for w in task.workers))
    elif was.attribute != now.attribute:
        task = task.but(attribute=attribute_meant(play, now.attribute, task.skill))
    modifiers = merged(task.modifiers, was.modifiers, now.modifiers, lambda m: (fold(m.name), m.on))
    kept = tuple(m for m in modifiers if task.skill or m.on != "skill")[:MAX_MODIFIERS]
    left += [f"cannot have the modifier “{each.name}”" for each in modifiers if each not in kept]
    revised = _with_milestones(_with_goals(task, was, now, new, left), was, now, left)
    is_exact = bool(new.points and not new.goals)
    points = _new_total(task, revised, was, now, is_exact=is_exact)
    if is_sized_by_its_race(old) or is_sized_by_its_race(new):  # so there is no size to scale by
        points = task.points if is_sized_by_its_race(new) else now.points
    if is_exact and was.points != now.points:
        revised = goals.with_typed_total(revised, revised.points)
    task = goals.with_total(
        revised.but(modifiers=kept), min(max(points, task.progress + 1, 1), MAX_POINTS)
    )
    if task.points != points:
        left.append(f"has made too much progress for that size, so it needs {task.points:,} points")
    if task.schedule:
        require_long_rounds(task)
    if edits(was, now, ("uses", "yields", "repeat")):
        goods.require_sound(play, task)
    if task.pace is Pace.FREE and task.phase is Phase.CLOSED:
        task = rounds.open_round(task)
    return saving.save(play, task.but(progress=max(task.progress, task.floor + bool(task.lost_at))))


def _with_settings(play: Play, task: Task, was: Task, now: Task, left: list[str]) -> Task:
    changes = edits(was, now, _SETTINGS)
    for name in (each for each in ("uses", "yields") if each in changes):
        changes[name] = KnownGoods(play).settled(changes[name])
    if changes.get("repeat") and changes["repeat"] <= task.batches:
        del changes["repeat"]
        left.append(f"has made {counted(task.batches, 'batch', 'batches')}, so it keeps its repeat")
    task = with_hand_play_counted(task).but(**changes)
    return task.but(lacks=()) if "uses" in changes else task


def _new_total(task: Task, revised: Task, was: Task, now: Task, *, is_exact: bool) -> int:
    """A total that was sized for the party, or that setbacks have raised, changes in proportion."""
    if task.goals and revised.goals and was.goals and now.goals:
        stretch = Fraction(now.points * total_of(was.goals), was.points * total_of(now.goals))
        return round(task.points * stretch * total_of(revised.goals) / total_of(task.goals))
    if was.points == now.points:
        return task.points
    return now.points if is_exact else round(task.points * now.points / was.points)


def _with_goals(task: Task, was: Task, now: Task, piece: TaskPiece, left: list[str]) -> Task:
    """Those that are found stay as they were told. The rest follow in the file's order."""
    before, after = ({fold(goal.name): goal for goal in plan.goals} for plan in (was, now))
    found = {fold(goal.name): goal for goal in task.goals if goal.found}
    left += [
        f"keeps the goal “{goal.name}” as it was found"
        for name, goal in found.items()
        if before.get(name) != after.get(name)
    ]
    unsized = {fold(goal.name) for goal in piece.goals if piece.duration and not goal.points}
    scales = (
        goal.points / before[name].points
        for goal in task.goals
        if (name := fold(goal.name)) in unsized and name in before
    )
    scale = next(scales, 1)  # from the typical worker's size to the party's
    sought = [
        goal.but(points=max(round(goal.points * scale), 1))
        if name in unsized and before.get(name) != after[name]
        else goal
        for goal in merged(task.goals, was.goals, now.goals, lambda goal: fold(goal.name))
        if (name := fold(goal.name)) not in found
    ]
    every = (*found.values(), *sought)
    left += [f"has no room for the goal “{goal.name}”" for goal in every[MAX_MARKS:]]
    return task.but(goals=every[:MAX_MARKS])


def _with_milestones(task: Task, was: Task, now: Task, left: list[str]) -> Task:
    """What the table has heard stays as it was told, and is not told again in new words."""

    def place(milestone: Milestone) -> str | int:
        return milestone.share or milestone.at

    heard = [milestone for milestone in task.milestones if milestone.reached]
    written, rewritten = ({(place(m), m.text) for m in plan.milestones} for plan in (was, now))
    left += [
        f"keeps the milestone at {place(each)}, which the table has heard"
        for each in heard
        if (place(each), each.text) in written - rewritten
    ]
    ahead = [
        each
        for each in merged(task.milestones, was.milestones, now.milestones, place)
        if not any(m.text == each.text or place(m) == place(each) for m in heard)
    ]
    every = (*heard, *ahead)
    left += [f"has no room for the milestone at {place(each)}" for each in every[MAX_MARKS:]]
    return task.but(milestones=every[:MAX_MARKS])
