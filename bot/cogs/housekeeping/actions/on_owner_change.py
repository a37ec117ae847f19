"""What becomes of the things that were kept under a character's player, when that changes."""

from bot.cogs.characters.actions import cast, crews
from bot.cogs.learning.actions.on_delete import drop_plans
from bot.core.play import Play
from rules.calendar.proposals import Proposal
from rules.characters import Character
from rules.learning.downtime import DowntimePlan
from rules.learning.lessons import StudyRequest


def leave_old_player(play: Play, character: Character, _user_id: int) -> None:
    """A crew is made of NPCs."""
    cast.forget_usual(play, [character.key])
    if character.owner_id is None:
        crews.drop_members(play, [character.key])


def move_plan(play: Play, character: Character, user_id: int) -> None:
    """An NPC's plan ends, since it may name a teacher or a source that is secret."""
    if character.owner_id is None:
        drop_plans(play, [character.key])
    elif plan := play.records.get(DowntimePlan, character.key):
        play.records.save(plan.but(owner_id=user_id))


def move_requests(play: Play, character: Character, user_id: int) -> None:
    waiting: list[StudyRequest | Proposal] = [
        *play.records.mentioning(StudyRequest, [character.key]),
        *play.records.mentioning(Proposal, [character.key]),
    ]
    play.records.save(*(each.but(user_id=user_id) for each in waiting))
