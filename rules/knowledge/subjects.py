"""Which of a character's skills serves for a subject."""

from rules.characters import Character
from rules.skills import skill_named


def serving_skill(character: Character, subject: str) -> str:
    """Plain History serves for History (Shire). History (Gondor) does not."""
    if character.trained_in(subject):
        return subject
    wanted = skill_named(subject)
    general = [
        skill.title
        for skill in character.trained_in(wanted.name)
        if wanted.specialization and "(" not in skill.title
    ]
    return general[0] if general else subject
