"""What a person said about a character's use of a skill, which is asked only once."""

from typing import Literal

from rules.marks import CharacterName, SkillName
from rules.model import Event


class SkillAnswer(Event, stored_as="skill.answered"):
    character: CharacterName
    skill: SkillName
    question: Literal["lived there", "fine work"]
    yes: bool
