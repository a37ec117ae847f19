"""Points spent on what is no skill: an attribute, or anything else that the GM allows."""

from rules.characters import Character, Purchase
from rules.errors import Refusal
from rules.learning.ladder import Change, NumberUnknown
from rules.levels.attributes import COST_OF_A_LEVEL, bases_of, raised, score_of
from rules.levels.following import followed
from rules.levels.ladder import type_of
from rules.text.names import counted, fold

MAX_PURCHASES = 50  # that wait to be copied


def with_attribute(character: Character, name: str, points: int) -> tuple[Character, Change]:
    """All that rests on the attribute follows it."""
    cost = COST_OF_A_LEVEL[name]
    levels, rest = divmod(points, cost)
    if rest:
        raise Refusal(
            f"{name} costs {counted(cost, 'point')} a level. Spend {max(levels, 1) * cost}, "
            f"or another multiple of {cost}."
        )
    if all(character.stated(each) is None for each in bases_of(character, name)):
        raise NumberUnknown(character, [], [name])
    score = score_of(character, name)
    after = followed(character, character.but(attributes=raised(character, {name: levels})))
    change = Change(
        skill=name,
        points_before=0,
        points=points,
        level_before=score,
        level=score + levels,
        kind="attribute",
    )
    return _noted(after, Purchase(name=name, points=points, levels=levels)), change


def with_advantage(character: Character, name: str, points: int) -> tuple[Character, Change]:
    """It has no effect here until their sheet has it, since only that can say what it does."""
    if len(character.purchases) >= MAX_PURCHASES:
        raise Refusal(
            f"{character.name} has {MAX_PURCHASES} purchases still to copy. Import a sheet that "
            "has them first."
        )
    change = Change(
        skill=name, points_before=0, points=points, level_before=None, level=None, kind="advantage"
    )
    return _noted(character, Purchase(name=name, points=points)), change


def _noted(character: Character, new: Purchase) -> Character:
    same = [each for each in character.purchases if fold(each.name) == fold(new.name)]
    for old in same:
        new = new.but(points=old.points + new.points, levels=old.levels + new.levels)
    return character.but(purchases=(*(p for p in character.purchases if p not in same), new))


def of_unknown_attribute(character: Character) -> list[str]:
    """The skills that cannot follow a bought attribute, since nothing says which is theirs."""
    levelled = (skill for skill in character.skills if skill.level and not skill.is_technique)
    return [skill.title for skill in levelled if type_of(character, skill)[0] is None]
