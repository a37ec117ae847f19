"""Reading a task or a project."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import Any

from readers.adventures.bodies import (
    entries_in,
    field_name,
    in_lines,
    yes_or_no,
)
from readers.adventures.drafts import PieceDraft
from readers.adventures.inline import Masked, bare, one_line
from readers.adventures.outline import HeadedText
from rules.adventures.pieces import FurtherCrew, TaskPiece
from rules.characters import standard_attribute
from rules.errors import Refusal
from rules.tasks.goals import GoalEntry, MilestoneEntry, read_goal, read_milestone
from rules.tasks.options import OPTIONS, TakenBy, type_of
from rules.tasks.presets import PRESETS
from rules.tasks.skill_choices import LONGEST_LIST
from rules.tasks.task import MAX_MARKS, MAX_TEXT
from rules.text.names import choose, clean_name, fold, plain_dashes

PROJECT_FIELDS = (*OPTIONS, "after", "also")
TASK_FIELDS = tuple(name for name, each in OPTIONS.items() if TakenBy.TASK_NEW in each.taken_by)
FIELDS = {field_name(name): name for name in PROJECT_FIELDS} | {"modifiers": "modifier"}


def read_task(draft: PieceDraft) -> TaskPiece | None:
    mistakes, values = draft.mistakes, dict[str, Any]()
    _, fields = draft.fields(FIELDS, repeatable=("modifier", "after", "also"), told="ending")
    for name, (line, text, *_) in fields.items():
        with mistakes.at(line):
            if draft.kind == "task" and name not in (*TASK_FIELDS, "also", "store"):
                raise Refusal(f"Only a project has “{name}”. Head this with ## Project:.")
            values[name] = _value(name, text)
    for heading, section in draft.parts("milestones", "goals"):
        entries = values.setdefault(heading.kind, [])
        for line, entry in _entries(draft, section, are_goals=heading.kind == "goals"):
            draft.lines[f"{heading.kind} {len(entries)}"] = line
            entries.append(entry)
        draft.lines[heading.kind] = section.heading.line
        if len(entries) > MAX_MARKS:
            mistakes.add(section.heading.line, f"A task can have {MAX_MARKS} {heading.kind}.")
            entries.clear()
    return draft.finished(TaskPiece, values)


def _value(name: str, text: str) -> Any:
    if name == "after":
        return entries_in(text)
    if name == "also":
        return [FurtherCrew(name=each) for each in entries_in(text)]
    value = one_line(text)
    match name:
        case "ending":
            clean_name(value, "ending", MAX_TEXT)
            return "\n".join(clean_name(line, limit=MAX_TEXT) for line in in_lines(bare(text)))
        case "preset":
            return choose(value, PRESETS, "preset", "See /task new for the list.").name
        case "skill":
            return standard_attribute(value) or clean_name(value, name, LONGEST_LIST)
        case "attribute":
            return standard_attribute(value) or clean_name(value, name)
        case "duration" | "interval" | "regeneration":
            return fold(value)
    kind = type_of(name)
    if kind is bool:
        return yes_or_no(value)
    if kind in (int, float):
        return _number(value, whole=kind is int)
    if issubclass(kind, Enum):
        choices = {each.value: each for each in kind}
        return choose(value, choices, f"kind of {name}", f"Use {', '.join(choices)}.")
    return plain_dashes(value)


def _number(value: str, *, whole: bool) -> float:
    figure = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}(?![0-9]))", "", fold(value))
    found = re.fullmatch(
        r"([+-]?[0-9]{1,9})([.,][0-9]{1,20})?(?: ?(?:tp|points?|pts|h|hours?))?", figure
    )
    if not found or (whole and found[2]):
        raise Refusal(f"“{value}” is not a {'whole ' * whole}number. Write one in figures.")
    return int(found[1]) if whole else float(found[1] + (found[2] or "").replace(",", "."))


def _entries(
    draft: PieceDraft, section: HeadedText, *, are_goals: bool
) -> Iterator[tuple[int, GoalEntry | MilestoneEntry]]:
    def is_entry(text: str) -> bool:
        if not are_goals:
            return text[:1].isdigit()
        return bool(re.search(r":.*[.!?\"”]$", text))  # the names of columns are no sentence

    body = draft.body(section, is_entry)
    if body.quotation:
        draft.mistakes.add(body.quotation.line, "Move the task's ending up, above its ### parts.")
    for line, text, *_ in body.entries(need_text=not are_goals):
        with draft.mistakes.at(line):
            yield line, (_goal if are_goals else _milestone)(" ".join(text.split()), line)


def _goal(text: str, line: int) -> GoalEntry:
    masked = Masked(text)
    goal = read_goal(masked.text, line)
    return goal.but(name=masked.unmask(goal.name), text=masked.unmask(goal.text))


def _milestone(text: str, line: int) -> MilestoneEntry:
    masked = Masked(text)
    milestone = read_milestone(masked.text, line)
    return milestone.but(text=masked.unmask(milestone.text))
