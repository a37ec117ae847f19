"""A task card's controls: up to three buttons for what comes next, and a menu of the rest."""

from dataclasses import replace

from bot.cogs.tasks.player_views.tasks import offered, shift_buttons
from bot.core.messages.parts import Button, Menu, Option
from rules.spans import HOUR
from rules.tasks.shifts import needs_handover
from rules.tasks.task import Pace, Phase, Status, Task
from rules.text.names import counted

BESIDE_UNDO = 2


def controls(task: Task) -> list[Button | Menu]:
    key, undo = task.key, Button("Undo", "undo", [task.last_entry])
    if task.status.is_over:
        reveal = Button("Reveal to the table", "task.reveal", [key])
        return [reveal, undo] if task.rounds else [undo]
    steps, changes = _next_steps(task), _changes(task)
    shown = _needed_now(task, steps, changes)
    more = [
        Option("Odds", "odds", "How long it will take"),
        *([Option("Swap the last setback", "setback")] if _can_swap(task) else []),
        *(_as_option(button) for button in (*steps, *changes) if button not in shown),
        Option("Modifiers", "modifier", "Such as dark −3"),
        Option("Milestones", "milestones", "Lines that the table hears along the way"),
        Option("Goals", "goals", "Several things to find, in your order"),
        Option("Save as a preset", "save"),
        Option("Abandon", "abandon"),
    ]
    return [*shown, undo, Menu("More", "task.do", more, [key])]


def _needed_now(task: Task, steps: list[Button], changes: list[Button]) -> list[Button]:
    """The total is tuned before anyone starts. After that, the GM keeps the work moving."""
    if task.status is not Status.LIVE or task.awaits_setback:
        return steps
    is_untouched = not (task.rounds or task.workers or task.regeneration) and task.pace is Pace.FREE
    return changes[:BESIDE_UNDO] if is_untouched else [*steps, *changes[BESIDE_UNDO:]][:BESIDE_UNDO]


def _changes(task: Task) -> list[Button]:
    key, step = task.key, max(round(task.points / 10), 1)
    return [
        Button(f"+{counted(step, 'point')}", "task.points", [key, step]),
        Button(f"−{counted(step, 'point')}", "task.points", [key, -step]),
        *([Button("Pause", "task.do", [key, "pause"])] if task.status is Status.LIVE else []),
        Button("Finish", "task.do", [key, "finish"]),
    ]


def _next_steps(task: Task) -> list[Button]:
    key, entry = task.key, task.last_entry
    if task.status is not Status.LIVE:
        label = "Open to players" if task.status is Status.HIDDEN else "Resume"
        return [Button(label, "task.do", [key, "resume"], "primary")]
    if task.awaits_setback:
        return [Button("Choose the setback", "task.do", [key, "setback"], "danger")]
    if needs_handover(task):
        return offered("handover", key)
    is_long_work = task.interval >= HOUR and task.workers
    has_crew = task.leader or is_long_work or len(task.workers) > 1 or _works_unasked(task)
    shift = [replace(b, style="secondary") for b in shift_buttons(key, entry) if has_crew]
    return [Button(_round_label(task), "task.round", [key, entry], "primary"), *shift]


def _round_label(task: Task) -> str:
    if task.pace is Pace.GM:
        return "Next round"
    if task.phase is Phase.OPEN:
        return "End round"
    return "Crew works a round" if _works_unasked(task) else "Let a round pass"


def _as_option(button: Button) -> Option:
    """The menu gives the task's key, and `task.do` passes another's button on to its handler."""
    _key, argument = button.args
    is_own = button.action == "task.do"
    return Option(button.label, str(argument) if is_own else f"{button.action} {argument}")


def _works_unasked(task: Task) -> bool:
    return any(worker.standing for worker in task.workers)


def _can_swap(task: Task) -> bool:
    return bool(task.mishaps) and not task.awaits_setback
