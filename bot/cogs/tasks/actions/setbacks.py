"""The GM's choice of setback."""

from collections.abc import Sequence

from bot.cogs.tasks.actions import find, saving
from bot.core.play import Play
from rules.errors import Refusal
from rules.tasks import setbacks, team
from rules.tasks.goals import next_goal
from rules.tasks.presets import has_own_ending, is_bare_clue
from rules.tasks.reports import SetbackDue
from rules.tasks.setbacks import Setback
from rules.tasks.task import MAX_TEXT, Mishap, SetbackPolicy, Task, Visibility
from rules.text.names import clean_name, number_text

# The same for every secret setback, so that it tells nothing of which one it was.
RULED = "The GM has ruled on the setback."
_SAID = {
    Setback.TOOL: "Setback: a tool is broken or lost.",
    Setback.IMPOSSIBLE: "Setback: it has become impossible.",
    Setback.DISTRACTION: "Setback: something distracts.",
}


def due(task: Task, number: int | None = None) -> SetbackDue:
    """That setback; or the oldest that holds up the work; or the newest that may be swapped."""
    blocking = [mishap for mishap in task.mishaps if mishap.blocks]
    mishap = _numbered(task, number) if number else blocking[0] if blocking else task.mishaps[-1]
    return SetbackDue(
        task_key=task.key,
        task_name=task.name,
        mishap=mishap,
        others=max(len(blocking) - 1, 0),
        breakpoint=setbacks.breakpoint_of(task),
        also=() if blocking else tuple(each for each in task.mishaps if each != mishap),
    )


def tell_of(play: Play, task: Task, struck: Sequence[Mishap]) -> None:
    """The GM hears of all the setbacks of one roll or shift, in one message."""
    if not (struck and task.mishaps):
        return
    notice = due(task)
    earlier = [each for each in struck if each not in task.mishaps]
    play.tell_gms(
        notice.but(
            also=tuple(each for each in notice.also if each in struck),
            earlier=len(earlier),
            earlier_grew=sum(each.grew for each in earlier),
        )
    )


def pending(play: Play, key: str, number: int | None = None) -> SetbackDue:
    task = find.by_key_for_gm(play, key)
    if not task.mishaps:
        raise Refusal("No setback is waiting. See the task's card in /gm.")
    return due(task, number)


def _numbered(task: Task, number: int) -> Mishap:
    for mishap in task.mishaps:
        if mishap.number == number:
            return mishap
    raise Refusal("That setback has been settled. See the task's card in /gm.")


def needs_false_text(play: Play, key: str) -> bool:
    """Whether the next result has words of its own, which a wrong one must replace."""
    task = find.by_key_for_gm(play, key)
    goal = next_goal(task)
    return not is_bare_clue(goal) if goal else has_own_ending(task)


def choose(play: Play, key: str, number: int, setback: Setback, text: str = "") -> tuple[Task, str]:
    """Gives the task, and what happened to it."""
    before = find.by_key_for_gm(play, key)
    mishap = _numbered(before, number)
    text = clean_name(text, "text", MAX_TEXT) if text or setback is Setback.OTHER else ""
    if setback is Setback.MILD:
        task = setbacks.made_mild(before.but(setbacks=SetbackPolicy.MILD), play.dice)
    else:
        task = setbacks.apply(before, mishap, setback, text)
    said = f"Setback: {text}" if setback is Setback.OTHER else _SAID.get(setback, "")
    effect = said or _effect(setback, before, task, mishap)
    if task.visibility is Visibility.BLIND:
        said = ""
    if mishap.blocks and not said:
        said = RULED + ("" if team.next_step(task) == "nothing" else " Work goes on.")
    return saving.change(play, task, effect, said=said, kind="setback"), effect


def _effect(setback: Setback, before: Task, after: Task, mishap: Mishap) -> str:
    if setback is Setback.MILD:
        grew = after.points - before.points
        picked = f"the total grows by {grew:,}" if grew else "something distracts"
        return f"Setback: {picked}. From now on I pick mild ones, and work goes on."
    if setback is Setback.GROWS:
        without = max(before.points - mishap.still_added, 1)
        return f"Setback: the total grows from {without:,} to {after.points:,}."
    if setback is Setback.WRONG:
        return "Setback: the next result will be wrong."
    was, now = number_text(before.progress), number_text(after.progress)
    return f"Setback: progress falls from {was} to {now}."
