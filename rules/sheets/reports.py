"""What a sheet changed on a character, and what it left unknown, in words."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from rules.characters import UNSTATED_ATTRIBUTE, Character, Sheet
from rules.checks import signed
from rules.sheets.merging import Update
from rules.skills import KNOWN_SKILLS, Skill
from rules.text.names import fold, is_respelling, listed

MAX_LOOKALIKES = 5
MAX_COMPARED = 50


class Changes(NamedTuple):
    moved: list[str]  # such as "Lockpicking 14 → 15"
    removed: list[str]
    added: list[str]

    def note(self, name: str, old: object, new: object) -> None:
        if old is None:
            self.added.append(f"{name} {new}")
        elif new is None:
            self.removed.append(name)
        elif old != new:
            self.moved.append(f"{name} {old} → {new}")

    def in_brief(self, limit: int) -> str:
        removed = [f"removed {name}" for name in self.removed]
        added = [f"added {name}" for name in self.added]
        return listed([*self.moved, *removed, *added], limit=limit) or "no change"


def changes(update: Update) -> Changes:
    before, after = update.before, update.after
    found = Changes([], [], [])
    for name in before.attributes | after.attributes:
        found.note(name, before.attributes.get(name), after.attributes.get(name))
    for old, new in update.skills:
        title = next(skill.title for skill in (new, old) if skill)
        found.note(title, old and (old.level or "?"), new and (new.level or "?"))
        if old and new and old.level == new.level and None not in (old.points, new.points):
            found.note(f"{title} points", old.points, new.points)
    had, has = ({trait.name: trait for trait in each.traits} for each in (before, after))
    for name, trait in had.items():
        found.note(name, trait.level, has[name].level if name in has else None)
    found.added.extend(trait.title for name, trait in has.items() if name not in had)
    for name, trait in had.items():
        if name in has and has[name].self_control:
            found.note(f"{name} self-control", trait.self_control, has[name].self_control)
    old_arms, new_arms = _arms_in_words(before), _arms_in_words(after)
    for name in old_arms | new_arms:
        found.note(name, old_arms.get(name), new_arms.get(name))
    found.note("Reaction", signed(before.reaction), signed(after.reaction))
    return found


def _arms_in_words(character: Character) -> dict[str, object]:
    arms = character.arms
    figures = {"Basic Speed": arms.speed, "Thrust": arms.thrust, "Swing": arms.swing}
    return {
        **{name: figure for name, figure in figures.items() if figure},
        **{
            f"Attack: {each.title}": f"({each.level or '?'}) {each.damage or ''}".strip()
            for each in arms.weapons
        },
        **{f"Reaction {each.name}": signed(each.value) for each in character.reactions_of_some},
    }


def gaps(sheet: Sheet | Character, left_out: Sequence[str]) -> list[str]:
    """A sentence on each thing that a whole sheet left unknown."""
    notes = []
    if missing := [name for name in ("ST", "DX", "IQ", "HT") if name not in sheet.attributes]:
        notes.append(f"The sheet has no {listed(missing, 'or')}, so {UNSTATED_ATTRIBUTE} is used.")
    if not sheet.skills:
        notes.append("No skills were found.")
    if "\ufffd" in "".join([sheet.name or "", *(each.title for each in sheet.skills), *left_out]):
        notes.append("Some letters are damaged. Save the file as UTF-8 to keep them.")
    return notes + omissions(sheet.skills, left_out)


def omissions(skills: Iterable[Skill], left_out: Sequence[str]) -> list[str]:
    notes = []
    if unknown := [skill.title for skill in skills if skill.level is None]:
        notes.append(f"No level is given for {listed(unknown)}.")
    if left_out:
        notes.append(f"Left out: {listed(f'“{piece}”' for piece in left_out)}.")
    return notes


def lookalikes(update: Update) -> list[str]:
    """A sentence on each added skill that may be a slip for one of theirs, or of the rules."""
    had = (skill.name for skill in update.before.skills)
    known = {fold(name): name for name in (*(each.name for each in KNOWN_SKILLS.values()), *had)}
    added = [new for old, new in update.skills if new and not old and fold(new.name) not in known]
    notes = (
        f"{skill.name} is new. If you meant {meant}, set that and take {skill.name} off with "
        "/character remove."
        for skill in added[:MAX_COMPARED]
        for meant in known.values()
        if is_respelling(skill.name, meant)
    )
    return list(islice(notes, MAX_LOOKALIKES))
