"""What a GM should know of the players' own sheets."""

from typing import NamedTuple

from rules.characters import Character, Purchase
from rules.points.accounts import PointAccount, owed_to
from rules.points.events import Rise
from rules.sheets.merging import Update
from rules.skills import Skill


class Lacking(NamedTuple):
    """What a character has here, and not yet on their own sheet."""

    name: str
    skills: list[Skill]
    total: int  # the points that a GCS file's total lacks. Other sheets state none.
    unspent: int
    debt: int
    purchases: tuple[Purchase, ...]

    @property
    def is_anything(self) -> bool:
        return bool(self.skills or self.total or self.purchases)


def lacking(character: Character, account: PointAccount) -> Lacking:
    skills = [skill for skill in character.skills if skill.earned]
    total = owed_to(account, character).points if account.sheet else 0
    return Lacking(
        character.name, skills, total, account.unspent, account.debt, character.purchases
    )


def moved_with(before: Character, after: Character, changed: str) -> tuple[Rise, ...]:
    """The other scores and levels that a change has moved."""
    levels = {skill.identity: skill.level for skill in before.skills}
    found = [Rise(name, before.stated(name), score) for name, score in after.attributes.items()]
    found += [Rise(s.title, levels.get(s.identity), s.level) for s in after.skills if s.level]
    return tuple(each for each in found if each.before != each.after and each.name != changed)


def rises_in(update: Update) -> list[Rise]:
    """Every score, level and trait that is higher or new. What was earned here is neither."""
    before, after = update.before, update.after
    had = {trait.name: trait.level for trait in before.traits}
    found = [Rise(name, before.stated(name), score) for name, score in after.attributes.items()]
    found += [
        Rise(new.title, old.level if old else None, new.level)
        for old, new in update.skills
        if new and new.level
    ]
    found += [Rise(trait.name, had.get(trait.name), trait.level) for trait in after.traits]
    if after.reaction != before.reaction:
        found.append(Rise("Reaction", before.reaction, after.reaction))
    rises = [rise for rise in found if rise.before is None or rise.after > rise.before]
    return sorted(rises, key=lambda rise: rise.before is None)
