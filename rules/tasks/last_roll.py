"""The latest roll on a task, which its card shows."""

import re
from typing import Annotated, Any

from rules.checks import Check, RollOutcome
from rules.marks import CharacterKey, NameOf
from rules.model import Frozen

# Version 1 of a task kept this as a sentence: "Hilda · +5", or "Murdock · 18 vs 14 · failure".
_SENTENCE = re.compile(r"(.+?)(?: · (\d+) vs (-?\d+))? · (?:\+(\d+)|((?:critical )?failure))")


class LastRoll(Frozen):
    character: CharacterKey | None = None
    name: Annotated[str, NameOf("character")]
    check: Check | None = None  # plain labour has none
    outcome: RollOutcome
    progress: int = 0


def last_roll_as_data(task: dict[str, Any]) -> dict[str, Any]:
    """Upgrades a task from version 1. The roller's key comes from the roster, if they are on it."""
    last = _read(task.get("last_roll", ""))
    if last is None:
        return task | {"last_roll": None}
    keys = [each["character"] for each in task.get("workers", ()) if each["name"] == last.name]
    last = last.but(character=keys[0] if len(keys) == 1 else None)
    return task | {"last_roll": last.model_dump(mode="json")}


def _read(sentence: str) -> LastRoll | None:
    if not (found := _SENTENCE.fullmatch(sentence)):
        return None
    name, dice, level, progress, failure = found.groups()
    check = Check(int(level), int(dice)) if dice else None
    outcome = RollOutcome(failure) if failure else check.outcome if check else RollOutcome.LABOUR
    return LastRoll(name=name, check=check, outcome=outcome, progress=int(progress or 0))
