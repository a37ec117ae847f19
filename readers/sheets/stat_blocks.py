"""A character written as a stat block that `blocks.py` reads back."""

import re

from readers.sheets.blocks import read_blocks
from readers.sheets.entries import split_outside_brackets
from rules.characters import ATTRIBUTES, Character
from rules.errors import Refusal
from rules.levels.attributes import speed_of
from rules.rolling.fighting import attack_level, damage_of, stroke_of, weapon_defences
from rules.sheets.pairing import paired
from rules.skills import Skill
from rules.text.names import fold

_HEADINGS = {"skill": "Skills", "technique": "Techniques", "spell": "Spells"}


def stat_block(character: Character) -> str:
    scores = character.attributes.items()
    sections = {
        "Attributes": [f"{name} {score}" for name, score in scores if name in ATTRIBUTES],
        "Other scores": [f"{name} {score}" for name, score in scores if name not in ATTRIBUTES],
        "Traits": [_unbroken(trait.title) for trait in character.traits],
        "Reactions": [f"{character.reaction:+} from everyone"]
        if character.reaction or character.traits
        else [],
    }
    sections["Reactions"] += reaction_entries(character)
    for kind, heading in _HEADINGS.items():
        skills = (skill for skill in character.skills if skill.kind == kind and skill.level)
        sections[heading] = [_entry(character, skill) for skill in skills]
    sections |= arms_sections(character)
    lists = (f"{heading}: {'; '.join(items)}." for heading, items in sections.items() if items)
    return "\n".join([f"Name: {character.name}", *lists]) + "\n"


def reaction_entries(character: Character) -> list[str]:
    return [f"{each.value:+} {_words(each.name)}" for each in character.reactions_of_some]


def arms_sections(character: Character) -> dict[str, list[str]]:
    arms = character.arms
    figures = {
        "Basic Speed": arms.speed and speed_of(character),
        "Thrust": arms.thrust and stroke_of(character, "thrust"),
        "Swing": arms.swing and stroke_of(character, "swing"),
    }
    for defence in ("parry", "block"):
        for held, score in weapon_defences(character, defence).items():
            figures[f"{defence.title()} ({_words(held)})"] = score
    return {
        "Secondary characteristics": [f"{name} {each}" for name, each in figures.items() if each],
        "Attacks": [
            _words(weapon.name)
            + (f" ({_words(weapon.mode)})" if weapon.mode else "")
            + f" ({level}): {damage_of(character, weapon)}"
            for weapon in arms.weapons
            if weapon.damage and (level := attack_level(character, weapon))
        ],
    }


def _words(name: str) -> str:
    """Without the marks that would end an entry, or start a section."""
    return " ".join(re.sub(r"[;:,.()]", " ", name).split())


def _unbroken(name: str) -> str:
    """A comma would make two traits of "Teeth, Sharp"."""
    return "".join(split_outside_brackets(name, "[,;]"))


def _entry(character: Character, skill: Skill) -> str:
    """As it is published: "Lockpicking (A) IQ+1 [4]-13"."""
    score = character.stated(skill.attribute or "") if not skill.is_technique else None
    is_usual = skill.attribute in ("ST", "DX", "IQ", "HT", "Will", "Per")
    relative = (skill.level or 0) - (score or 0)
    details = [
        f"({skill.difficulty})" if skill.difficulty else "",
        f"{skill.attribute}{relative:+}" if score and is_usual and -9 <= relative < 100 else "",
        "" if skill.points is None else f"[{skill.points}]",
    ]
    return " ".join(filter(None, [skill.unmarked_title, *details])) + f"-{skill.level}"


def lost_in(block: str, character: Character) -> list[str]:
    """The scores and skills that would not come back from the block, for their odd names."""
    try:
        sheet = read_blocks(block)[0]
    except Refusal:
        return [*character.attributes, *(skill.title for skill in character.skills)]
    scores = {fold(name): score for name, score in sheet.attributes.items()}
    pairs, absent = paired([skill for skill in character.skills if skill.level], sheet.skills)
    return [
        *(name for name, score in character.attributes.items() if scores.get(fold(name)) != score),
        *(old.title for old, new in pairs if old and old.level != new.level),
        *(skill.title for skill in absent),
    ]
