"""The steps that bring a stored character up to today's shape."""

from typing import Any

from rules.skills import Skill, skill_named, told_apart
from rules.text.names import fold


def mark_namesakes(character: dict[str, Any]) -> dict[str, Any]:
    """In version 1 a skill and a spell of one name shared their training. Study fed the first."""
    skills = told_apart([Skill.model_validate(skill) for skill in character.get("skills", ())])
    titles: dict[str, list[str]] = {}
    for skill in (skill for skill in skills if skill.marked):
        titles.setdefault(fold(skill.unmarked_title), []).append(fold(skill.title))
    if not titles:
        return character
    training = dict(character.get("training", {}))
    for field, kept in training.items():
        heirs = None if field in ("last_used", "regular") else 1
        if isinstance(kept, dict | list):
            pairs = [(old, new) for old in kept for new in titles.get(old, [old])[:heirs]]
            is_dict = isinstance(kept, dict)
            training[field] = {n: kept[o] for o, n in pairs} if is_dict else [n for _, n in pairs]
    return character | {"skills": [s.model_dump(mode="json") for s in skills], "training": training}


def move_bonuses_and_credit(character: dict[str, Any]) -> dict[str, Any]:
    """Version 2 kept a trait's bonuses by title, and what a default saved among the training."""

    def bonus(title: str, amount: int) -> dict[str, Any]:
        named = skill_named(title)
        parts = {"name": named.name, "specialization": named.specialization}
        conditions = [{"aspect": key, "texts": [fold(text)]} for key, text in parts.items() if text]
        return {"amount": amount, "conditions": conditions}

    traits = []
    for trait in character.get("traits", ()):
        bonuses = [bonus(*each) for each in trait.get("bonuses", {}).items()]
        if bonuses and fold(trait["name"]) == "magery":
            bonuses.append({"amount": 1, "to_spells": True, "per_level": True})
        traits.append(trait | {"bonuses": bonuses or None})
    training = dict(character.get("training", {}))
    credit, skills = training.pop("credit", {}), []
    for skill in character.get("skills", ()):
        saved = credit and credit.get(fold(Skill.model_validate(skill).title))
        is_moved = saved and not skill.get("default_points")
        skills.append(skill | {"default_points": saved} if is_moved else skill)
    return character | {"traits": traits, "skills": skills, "training": training}
