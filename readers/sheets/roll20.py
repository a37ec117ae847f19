"""The JSON that GCA5 exports for Roll20's GURPS sheet."""

import re

from readers.sheets.draft import Draft, graded, tidy, trait_named, whole
from readers.sheets.rows import Row, rows
from rules.characters import Sheet
from rules.skills import Skill, SkillKind, skill_named
from rules.text.names import fold

# The file has no scores, only what was paid for them: each one's field, start and cost a level.
_SCORES = {
    "ST": ("Strength", None, 10),
    "DX": ("Dexterity", None, 20),
    "IQ": ("Intelligence", None, 20),
    "HT": ("Health", None, 10),
    "Will": ("Willpower", "IQ", 5),
    "Per": ("Perception", "IQ", 5),
    "Vision": ("Vision", "Per", 2),
    "Hearing": ("Hearing", "Per", 2),
}
_SKILL_LISTS: dict[str, SkillKind] = {
    "Skills": "skill",
    "Techniquesrevised": "technique",
    "Spells": "spell",
}
_TRAIT_LISTS = ("Traits", "Perks", "Disadvantages", "Quirks", "Racial")


def is_roll20(file: Row) -> bool:
    return "CharacterName" in file and bool(file.keys() & {"StrengthPoints", "RepeatingSkills"})


def read_roll20(file: Row) -> Sheet:
    draft = Draft(name=tidy(file.get("CharacterName")))
    _add_scores(draft, file)
    draft.add_attribute("HP", file.get("HitPoints"))
    draft.add_attribute("FP", file.get("FatiguePoints"))
    for name, kind in _SKILL_LISTS.items():
        for row in rows(file.get(f"Repeating{name}")):
            draft.add_skill(_skill(row, kind))
    for name in _TRAIT_LISTS:
        for row in rows(file.get(f"Repeating{name}")):
            trait, level = trait_named(row.get("Name")), whole(row.get("TraitLevel"))
            trait = trait if level is None else trait.but(level=level)
            draft.add_trait(trait, row.get("Notes"), rating=row.get("ControlRating"))
    general, _, conditional = (tidy(file.get("Reactions"), 2000) or "").partition("Conditional:")
    draft.add_bonus_list(general)
    draft.add_bonus_list(conditional, are_conditional=True)
    _add_arms(draft, file)
    return draft.sheet()


def _add_arms(draft: Draft, file: Row) -> None:
    for row in (*rows(file.get("RepeatingMelee")), *rows(file.get("RepeatingRanged"))):
        divisor = row.get("ArmorDivisor")
        parts = [
            row.get("Damage"),
            None if divisor in (None, 1) else f"({divisor})",
            row.get("Type"),
        ]
        damage = " ".join(filter(None, map(tidy, parts)))
        draft.add_weapon(row.get("Name"), level=row.get("Skill"), damage=damage)
    for row in rows(file.get("RepeatingDefense")):
        kind, name = fold(tidy(row.get("Type")) or ""), row.get("Name")
        score = (whole(row.get("Skill")) or 0) + (whole(row.get("SkillMod")) or 0)
        if kind == "dodge":
            draft.add_defence("Dodge", score)
        elif kind == "parry":
            draft.add_weapon(name, parry=score)
        elif kind == "block":
            draft.add_weapon(name, block=score)


def _add_scores(draft: Draft, file: Row) -> None:
    for name, (field, follows, cost) in _SCORES.items():
        points = whole(file.get(f"{field}Points"))
        start = draft.attributes.get(follows) if follows else 10
        if points is None or start is None:
            continue
        if name == "ST" and file.get("ApplySizeModifier") is True:
            cost -= min(max(whole(file.get("Size")) or 0, 0), 8)  # a tenth off for each step of SM
        levels, left_over = divmod(points, cost)
        if left_over:  # bought at some other price, so the score cannot be known
            draft.unread.append(f"{name} [{points}]")
        else:
            draft.add_attribute(name, start + levels + (whole(file.get(f"{field}Mod")) or 0))


def _skill(row: Row, kind: SkillKind) -> Skill:
    skill = skill_named(tidy(row.get("Name"), 200) or "")
    skill = skill.but(
        kind=kind,
        level=whole(row.get("Skill")),
        points=whole(row.get("Points")),
        tech_level=skill.tech_level or tidy(row.get("Tl")),
    )
    attribute = re.sub(r"[@{}]", "", tidy(row.get("Base")) or "")  # "@{dexterity}"
    return graded(skill, row.get("Difficulty"), "Will" if attribute == "willpower" else attribute)
