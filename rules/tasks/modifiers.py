"""The named modifiers that a GM keeps in force on a task."""

import re
from collections.abc import Sequence

from rules.checks import read_modifiers, run_together, split_modifiers
from rules.errors import Refusal
from rules.tasks.task import MAX_MODIFIERS, Target, Task, TaskModifier
from rules.text.names import fold

_TARGET = re.compile(r"(?i)[(\[]?\b(?:on|to|for) (?:the )?(skill|progress)\b[)\]]?")
# "Hidden pins -2" is a name, but "curse -2 hidden" is not.
_HIDDEN = re.compile(r"(?i)[(\[](?:hidden|secret)[)\]]|\b(?:hidden|secret)\W*$")


def with_modifiers(task: Task, text: str, on: Target | None, *, hidden: bool | None) -> Task:
    """Add named modifiers, or replace those of the same name. One worth 0 is removed.

    Unless told otherwise, a replacement stays where it was, and stays hidden.
    """
    kept, parts = list(task.modifiers), _parts(text)
    for part in parts:
        named = _TARGET.search(part)
        rest, says_hidden = _HIDDEN.subn("", _TARGET.sub("", part))
        (typed,) = read_modifiers(rest if rest.strip() else part)
        namesakes = [m for m in kept if fold(m.name) == fold(typed.name)]
        usual: Target = namesakes[0].on if namesakes else "skill" if task.skill else "progress"
        target = on or usual
        if named:
            target = "skill" if fold(named[1]) == "skill" else "progress"
        if target == "skill" and task.skill is None:
            raise Refusal("Plain labour has no skill roll to modify. Put it on progress instead.")
        is_hidden = any(m.hidden for m in namesakes) if hidden is None else hidden
        # The same modifier in the other place is being moved, and must not count twice.
        moved = [m for m in namesakes if m in task.modifiers and typed.value in (m.value, 0)]
        gone = [m for m in namesakes if m.on == target] or moved
        kept = [modifier for modifier in kept if modifier not in gone]
        if typed.value:
            is_hidden = is_hidden or bool(says_hidden)
            kept.append(TaskModifier(**dict(typed), on=target, hidden=is_hidden))
        elif not gone:
            raise Refusal(f"There is no modifier called {typed.name}. See /task show.")
    if not parts or len(kept) > MAX_MODIFIERS:
        raise Refusal(f"Give modifiers such as dark -3. A task can have {MAX_MODIFIERS}.")
    return task.but(modifiers=tuple(kept))


def _parts(text: str) -> list[str]:
    if not any(map(str.isalpha, text)):  # "+1, -3" have one name, so they are one modifier
        text = " ".join(split_modifiers(text))
    parts = split_modifiers(re.sub(r"(?i), ?(hidden|secret) ?(?=[,;]|$)", r" \1", text))
    for part in parts:
        is_marked = re.search(r"(?i)hidden|secret", part) or _TARGET.search(part)
        if is_marked and len(run_together(part)) > 1:  # the mark could belong to either
            raise Refusal(f"“{part.strip()}” is several modifiers. Put commas between them.")
    return [entry for part in parts for entry in run_together(part)]


def difference(before: Sequence[TaskModifier], after: Sequence[TaskModifier]) -> str:
    still = {fold(m.name) for m in after if m not in before}
    added = ", ".join(str(m) for m in after if m not in before)
    lifted = ", ".join(m.name for m in before if m not in after and fold(m.name) not in still)
    sentences = (added and f"Now in force: {added}.", lifted and f"No longer in force: {lifted}.")
    return " ".join(filter(None, sentences))
