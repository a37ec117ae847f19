"""The named modifiers that a GM keeps in force on a task."""

import re
from collections.abc import Sequence

from rules.checks import Modifier, read_modifiers, split_modifiers
from rules.errors import Refusal
from rules.tasks.task import MAX_MODIFIERS, Target, Task, TaskModifier
from rules.text.names import fold

_TARGET = re.compile(r"(?i)[(\[]?\b(?:on|to|for) (?:the )?(skill|progress)\b[)\]]?")


def with_modifiers(task: Task, text: str, on: Target | None, *, hidden: bool | None) -> Task:
    """Add named modifiers, or replace those of the same name. One worth 0 is removed.

    Unless told otherwise, a replacement stays where it was, and stays hidden.
    """
    kept, parts = list(task.modifiers), read_with_targets(text)
    for typed, named in parts:
        namesakes = [m for m in kept if fold(m.name) == fold(typed.name)]
        usual = namesakes[0].on if namesakes else usual_target(task)
        target = named or on or usual
        if target == "skill" and task.skill is None:
            raise Refusal("Plain labour has no skill roll to modify. Put it on progress instead.")
        is_hidden = any(m.hidden for m in namesakes) if hidden is None else hidden
        # The same modifier in the other place is being moved, and must not count twice.
        moved = [m for m in namesakes if m in task.modifiers and typed.value in (m.value, 0)]
        gone = [m for m in namesakes if m.on == target] or moved
        kept = [modifier for modifier in kept if modifier not in gone]
        if typed.value:
            kept.append(
                TaskModifier(**dict(typed), on=target).but(hidden=is_hidden or typed.hidden)
            )
        elif not gone:
            raise Refusal(f"There is no modifier called {typed.name}. See /task show.")
    if not parts or len(kept) > MAX_MODIFIERS:
        raise Refusal(f"Give modifiers such as dark -3. A task can have {MAX_MODIFIERS}.")
    return task.but(modifiers=tuple(kept))


def usual_target(task: Task) -> Target:
    return "skill" if task.skill else "progress"


def read_with_targets(text: str) -> list[tuple[Modifier, Target | None]]:
    """Each modifier, and where it goes if the text says."""
    if not any(map(str.isalpha, text)):  # "+1, -3" have one name, so they are one modifier
        text = " ".join(split_modifiers(text))
    found: list[tuple[Modifier, Target | None]] = []
    for part in split_modifiers(text):
        named = _TARGET.search(part)
        modifiers = read_modifiers(_TARGET.sub("", part).strip() or part)
        if named and len(modifiers) > 1:  # the place could belong to either
            raise Refusal(f"“{part.strip()}” is several modifiers. Put commas between them.")
        target: Target | None = named and ("skill" if fold(named[1]) == "skill" else "progress")
        found += [(modifier, target) for modifier in modifiers]
    return found


def modifier_typed(modifier: Modifier, on: Target | None) -> str:
    """As `read_with_targets` reads it back. A number at either end of a name needs brackets."""
    name = modifier.name
    name = f"({name})" if name[:1].isdigit() or name[-1:].isdigit() else name
    return f"{name} {modifier.value:+}{f' on {on}' if on else ''}{' (hidden)' * modifier.hidden}"


def difference(before: Sequence[TaskModifier], after: Sequence[TaskModifier]) -> str:
    still = {fold(m.name) for m in after if m not in before}
    added = ", ".join(str(m) for m in after if m not in before)
    lifted = ", ".join(m.name for m in before if m not in after and fold(m.name) not in still)
    sentences = (added and f"Now in force: {added}.", lifted and f"No longer in force: {lifted}.")
    return " ".join(filter(None, sentences))
