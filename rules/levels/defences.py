"""The skills that parry or block, and the stated defences that follow them."""

from collections.abc import Iterator

from rules.characters import Character
from rules.levels.techniques import built_on
from rules.levels.terms import terms_of
from rules.skills import Defence, Skill, skill_named
from rules.text.names import fold

_BLOCKING = {"shield", "cloak"}
_NEVER_PARRYING = {*_BLOCKING, "garrote", "lance"}
_DEFENCES: dict[str, Defence] = {"Parry": "parry", "Block": "block"}


def defending_skills(character: Character, defence: Defence) -> Iterator[Skill]:
    for skill in character.skills:
        name = fold(skill.name)
        if skill.kind != "skill" or not skill.level:
            continue
        parries = name not in _NEVER_PARRYING and has_tag(character, skill, "Melee Combat")
        if name in _BLOCKING if defence == "block" else parries:
            yield skill


def has_tag(character: Character, skill: Skill, tag: str) -> bool:
    """By the campaign's book first, since a file's tags are its author's own."""
    known = character.skill_book.row_for(skill)
    return tag in (known.terms if known else terms_of(character, skill)).tags


def with_defences_followed(before: Character, after: Character) -> Character:
    """A stated "Parry (Staff) 11" moves as that skill's parry does, and "Parry 11" as the best."""
    moved = {
        title: score + gain
        for title, score in after.attributes.items()
        if (defence := _DEFENCES.get(title.partition(" (")[0]))
        and (gain := _gain(before, after, defence, skill_named(title).specialization))
    }
    return after.but(attributes=after.attributes | moved) if moved else after


def _gain(before: Character, after: Character, defence: Defence, held: str | None) -> int:
    def best(character: Character) -> int:
        return max(
            (
                skill.level or 0
                for skill in defending_skills(character, defence)
                if skill.points != 0
                and (not held or fold(held) in (fold(skill.name), fold(skill.specialization or "")))
            ),
            default=0,
        )

    then, now = best(before), best(after)
    return built_on(now, defence) - built_on(then, defence) if then and now else 0
