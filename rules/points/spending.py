"""Spending banked points, and when that takes the GM's yes."""

from enum import StrEnum
from typing import Annotated

from rules.characters import Character
from rules.errors import Refusal
from rules.learning.forgetting import used
from rules.learning.ladder import Bought, Change, Standing, with_points
from rules.learning.settings import LearningSettings, SpendingApproval
from rules.learning.study import Course
from rules.levels.techniques import root_skill
from rules.marks import ChannelId, CharacterKey, NameOf, SkillName
from rules.model import Record
from rules.points.accounts import PointAccount, paid
from rules.points.purchases import with_advantage, with_attribute
from rules.text.names import counted, fold


class WhyAsked(StrEnum):
    ALWAYS = "always"
    NEW_SKILL = "new skill"
    UNUSED = "unused"
    ADVANTAGE = "advantage"


class SpendRequest(Record, stored_as="spend_requests"):
    """Spending that waits for the GM's yes. A character has one at a time for each skill."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    channel_id: ChannelId
    skill: SkillName  # in full, with its type if that had to be given
    change: Change  # as it would have been when it was asked for
    why: WhyAsked


def why_to_ask(
    character: Character, standing: Standing, approval: SpendingApproval
) -> WhyAsked | None:
    if approval is not SpendingApproval.NEW_OR_UNUSED:
        return WhyAsked.ALWAYS if approval is SpendingApproval.ALWAYS else None
    if not standing.points:
        return WhyAsked.NEW_SKILL
    practised = root_skill(character, standing.skill)
    return None if character.training.is_used_lately(fold(practised.title)) else WhyAsked.UNUSED


def why_to_ask_for(kind: Bought, approval: SpendingApproval) -> WhyAsked | None:
    """Only the GM can say that an advantage may be had, and at that cost."""
    if kind == "advantage":
        return WhyAsked.ADVANTAGE
    return WhyAsked.ALWAYS if approval is SpendingApproval.ALWAYS else None


def require_unspent(character: Character, account: PointAccount, points: int) -> None:
    if points > account.unspent:
        raise Refusal(
            f"{character.name} has {counted(account.unspent, 'unspent point')}. "
            + (f"Spend {account.unspent} or fewer." if account.unspent else "A GM can /award some.")
        )


def spend(
    character: Character,
    account: PointAccount,
    standing: Standing,
    points: int,
    settings: LearningSettings,
    now: int,
) -> tuple[Character, PointAccount, Change]:
    """A spent point does all that a point from study does, but takes no time."""
    require_unspent(character, account, points)
    highest = Course(standing, (), settings).highest
    room = standing.ladder.cost(highest) - standing.points
    if points > room:
        advice = f"Spend {room} or fewer." if room > 0 else "Only the GM can raise that."
        raise Refusal(f"{standing.skill.title} has a maximum of {highest}. {advice}")
    after, change = with_points(character, standing, standing.points + points, highest)
    training = used(after, standing.skill, now).training.but(
        intensive=tuple(key for key in after.training.intensive if key != standing.key),
        # Or the GM's yes to one point would let in any number more.
        used_after_award=after.training.used_after_award,
    )
    return after.but(training=training), paid(account, standing.key, points), change


def buy(
    character: Character, account: PointAccount, kind: Bought, name: str, points: int
) -> tuple[Character, PointAccount, Change]:
    require_unspent(character, account, points)
    bought = with_attribute if kind == "attribute" else with_advantage
    after, change = bought(character, name, points)
    return after, account.but(unspent=account.unspent - points), change
