"""The GM's choice of setback."""

from bot.cogs.tasks.actions import find, saving
from bot.core.play import Play
from rules.errors import Refusal
from rules.tasks import setbacks, team
from rules.tasks.goals import next_goal
from rules.tasks.presets import has_own_ending, is_bare_clue
from rules.tasks.reports import SetbackDue
from rules.tasks.setbacks import Setback
from rules.tasks.task import MAX_TEXT, Mishap, Task, Visibility
from rules.text.names import clean_name, number_text

# The same for every secret setback, so that it tells nothing of which one it was.
RULED = "The GM has ruled on the setback."
_SAID = {
    Setback.TOOL: "Setback: a tool is broken or lost.",
    Setback.IMPOSSIBLE: "Setback: it has become impossible.",
    Setback.DISTRACTION: "Setback: something distracts.",
}


def due(task: Task) -> SetbackDue:
    """The oldest setback that holds up the work, or else the newest that may be swapped."""
    blocking = [mishap for mishap in task.mishaps if mishap.blocks]
    return SetbackDue(
        task_key=task.key,
        task_name=task.name,
        mishap=blocking[0] if blocking else task.mishaps[-1],
        others=max(len(blocking) - 1, 0),
        breakpoint=setbacks.breakpoint_of(task),
    )


def pending(play: Play, key: str) -> SetbackDue:
    task = find.by_key_for_gm(play, key)
    if not task.mishaps:
        raise Refusal("No setback is waiting. See the task's card in /gm.")
    return due(task)


def needs_false_text(play: Play, key: str) -> bool:
    """Whether the next result has words of its own, which a wrong one must replace."""
    task = find.by_key_for_gm(play, key)
    goal = next_goal(task)
    return not is_bare_clue(goal) if goal else has_own_ending(task)


def choose(play: Play, key: str, number: int, setback: Setback, text: str = "") -> tuple[Task, str]:
    """Gives the task, and what happened to it."""
    before = find.by_key_for_gm(play, key)
    mishap = next((mishap for mishap in before.mishaps if mishap.number == number), None)
    if mishap is None:
        raise Refusal("That setback has been settled. See the task's card in /gm.")
    text = clean_name(text, "text", MAX_TEXT) if text or setback is Setback.OTHER else ""
    task = setbacks.apply(before, mishap, setback, text)
    said = f"Setback: {text}" if setback is Setback.OTHER else _SAID.get(setback, "")
    effect = said or _effect(setback, before, task, mishap)
    if task.visibility is Visibility.BLIND:
        said = ""
    if mishap.blocks and not said:
        said = RULED + ("" if team.next_step(task) == "nothing" else " Work goes on.")
    return saving.change(play, task, effect, said=said, kind="setback"), effect


def _effect(setback: Setback, before: Task, after: Task, mishap: Mishap) -> str:
    if setback is Setback.GROWS:
        without = max(before.points - mishap.still_added, 1)
        return f"Setback: the total grows from {without:,} to {after.points:,}."
    if setback is Setback.WRONG:
        return "Setback: the next result will be wrong."
    was, now = number_text(before.progress), number_text(after.progress)
    return f"Setback: progress falls from {was} to {now}."
