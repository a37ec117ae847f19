"""Making a task or project from its piece, or bringing one up to date with it."""

from bot.cogs.adventures.actions.task_previews import options_of, sketch, typed, with_parts
from bot.cogs.calendar.actions import projects
from bot.cogs.characters.actions import cast
from bot.cogs.tasks.actions import create, saving
from bot.cogs.tasks.actions.options import Sizing, attribute_meant, skill_meant
from bot.core.play import Play
from rules.adventures.pieces import TaskPiece
from rules.adventures.revisions import edits, merged
from rules.calendar.projects import require_long_rounds, with_hand_play_counted
from rules.errors import Refusal
from rules.tasks import goals, rounds
from rules.tasks.task import MAX_MARKS, MAX_MODIFIERS, MAX_POINTS, Pace, Phase, Task
from rules.text.names import counted, fold

_SETTINGS = (
    "interval", "visibility", "setbacks", "pace", "useful_crew", "regeneration", "lost_at",
    "ending",
)  # fmt: skip
# Read only when a task is opened. From then on they belong to the table.
SET_AT_OPENING = (
    "kind", "crew", "hours", "leader", "character", "makes", "after", "races", "hidden",
)  # fmt: skip


def start(play: Play, piece: TaskPiece) -> Task:
    """Make it in this channel. The names in the piece are those of things that are in play."""
    options, sizing = options_of(piece), typed(Sizing, piece)
    if piece.duration and not (piece.crew or piece.character or cast.party(play)):
        raise Refusal(
            f"{piece.name} is sized for the party, and nobody has a character yet. Open it once "
            "they do, or give it an item such as - points: 120 in place of its duration."
        )
    if piece.kind == "project":
        after = ", ".join(piece.after) or None
        placing = projects.Placing(after, piece.leader, piece.hidden, makes=piece.makes)
        task = projects.new(play, piece.name, piece.preset, options, sizing, placing).project
    else:
        task, _ = create.new(play, piece.name, piece.preset, options, sizing, hidden=piece.hidden)
    task = saving.save(play, task.but(notes=piece.notes_in_brief))
    if piece.goals or piece.milestones:
        task = with_parts(task, piece)
        parts = counted(len(task.goals), "goal"), counted(len(task.milestones), "milestone")
        task = saving.change(play, task, f"Set {' and '.join(parts)}.")
    return task


def revise(play: Play, new: TaskPiece, old: TaskPiece, task: Task) -> Task:
    """Progress, rolls and who is on it stay. The table hears nothing until the next roll."""
    was, now = sketch(old), sketch(new)
    task = with_hand_play_counted(task).but(notes=new.notes_in_brief, **edits(was, now, _SETTINGS))
    if was.skill != now.skill:
        skill = skill_meant(play, now.skill) if now.skill else None
        task = task.but(skill=skill, workers=tuple(w.but(skill=None) for w in task.workers))
    if was.attribute != now.attribute:
        task = task.but(attribute=attribute_meant(play, now.attribute, task.skill))
    modifiers = merged(task.modifiers, was.modifiers, now.modifiers, lambda m: (fold(m.name), m.on))
    task = task.but(modifiers=tuple(m for m in modifiers if task.skill or m.on != "skill"))
    task = _with_marks(task.but(modifiers=task.modifiers[:MAX_MODIFIERS]), was, now)
    points = task.points
    if was.points != now.points:
        is_exact = new.points and not new.goals
        points = now.points if is_exact else round(task.points * now.points / was.points)
    task = goals.with_total(task, min(max(points, task.progress + 1, 1), MAX_POINTS))
    if task.schedule:
        require_long_rounds(task)
    if task.pace is Pace.FREE and task.phase is Phase.CLOSED:
        task = rounds.open_round(task)
    return saving.save(play, task.but(progress=max(task.progress, task.floor + bool(task.lost_at))))


def _with_marks(task: Task, was: Task, now: Task) -> Task:
    """What the table has heard stays as it was told, and is not told again in new words."""
    found = [goal for goal in task.goals if goal.found]
    sought = merged(task.goals, was.goals, now.goals, lambda goal: fold(goal.name))
    sought = tuple(g for g in sought if fold(g.name) not in {fold(f.name) for f in found})
    heard = [milestone for milestone in task.milestones if milestone.reached]
    written = merged(task.milestones, was.milestones, now.milestones, lambda m: m.share or m.at)
    ahead = [
        each
        for each in written
        if not any(
            m.text == each.text or (m.share or m.at) == (each.share or each.at) for m in heard
        )
    ]
    return task.but(goals=(*found, *sought)[:MAX_MARKS], milestones=(*heard, *ahead)[:MAX_MARKS])
