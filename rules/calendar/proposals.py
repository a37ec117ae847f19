"""A project that a player proposes, until the GM sizes and allows it."""

from typing import Annotated

from rules.characters import user_shelf
from rules.marks import ChannelId, CharacterKey, CharacterName, NameOf, SkillName, UserId, Writing
from rules.model import Record, Told
from rules.research.books import Manuscript

MAX_PROPOSALS = 5  # of one player, at a time


class Proposal(Record, stored_as="proposals"):
    character: CharacterKey
    character_name: Annotated[str, NameOf("character")]
    user_id: UserId
    channel_id: ChannelId
    name: Writing
    skill: SkillName | None = None
    about: Writing = ""
    makes: Manuscript | None = None

    @property
    def shelf(self) -> str:
        return user_shelf(self.user_id)


class Proposed(Told, stored_as="project.proposed"):
    character: CharacterName
    name: Writing


class ProposalDeclined(Told, stored_as="project.declined"):
    character: CharacterName
    name: Writing
