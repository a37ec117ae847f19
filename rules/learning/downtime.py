"""A downtime, and the plans that are made for it."""

from typing import Annotated

from rules.characters import user_shelf
from rules.dates.almanac import Almanac
from rules.dates.periods import Period
from rules.learning.plans import Line
from rules.marks import (
    Ceiling,
    ChannelId,
    CharacterKey,
    NameOf,
    RecordKey,
    UserId,
    Writing,
)
from rules.model import Frozen, Record
from rules.spans import DAY, YEAR
from rules.waits import TimeAllowed

OPEN_SHELF = "open downtime"
LONGEST_DOWNTIME = 10 * YEAR


def longest_span(almanac: Almanac, now: int) -> int:
    """Ten years by the calendar have their leap days too."""
    return min(
        max(almanac.after(now, Period(years=10)) - now, LONGEST_DOWNTIME), 2 * LONGEST_DOWNTIME
    )


class Downtime(Record, stored_as="downtimes"):
    """A span that is open for plans. A campaign has one open at a time."""

    span: Annotated[int, Ceiling(1_000 * YEAR)]
    channel_id: ChannelId
    is_open: bool = True
    due: TimeAllowed = None

    @property
    def shelf(self) -> str:
        return OPEN_SHELF if self.is_open else "past downtimes"

    @property
    def days(self) -> int:
        return self.span // DAY


class ProjectLine(Frozen):
    """A line of a plan that gives hours to a project. It books them while the plan lasts."""

    project: RecordKey
    name: Writing
    hours: float
    days: int | None = None  # None for as long as the plan
    excused: tuple[CharacterKey, ...] = ()  # those who have been moved since


class EarlierPlan(Frozen):
    """A plan that carries on, kept until the downtime of the one that replaces it is over."""

    text: Writing
    lines: tuple[Line, ...]
    work: tuple[ProjectLine, ...]
    announced: bool


class DowntimePlan(Record, stored_as="downtime_plans"):
    """Kept under the key of the character or the crew whose plan it is."""

    name: Annotated[str, NameOf("key")]
    owner_id: UserId | None
    text: Writing  # as typed, to fill the form when it is opened again
    lines: tuple[Line, ...]
    crew: bool = False
    announced: bool = False  # for NPCs: the table is told how they got on
    work: tuple[ProjectLine, ...] = ()
    carries_on: bool = False  # into later spans, until it is changed or stopped
    approved: bool = False  # it has outlasted its downtime, and is followed whenever time passes
    earlier: EarlierPlan | None = None
    other: tuple[Writing, ...] = ()  # lines for the GM to play out, in this downtime only

    @property
    def in_force(self) -> "DowntimePlan | None":
        """What is followed outside the open downtime, and again if that is called off."""
        if self.earlier:
            return self.but(
                **dict(self.earlier), carries_on=True, approved=True, earlier=None, other=()
            )
        return self if self.approved else None

    def replacing(self, plan: "DowntimePlan | None") -> "DowntimePlan":
        earlier = plan and EarlierPlan(
            **{name: getattr(plan, name) for name in EarlierPlan.model_fields}
        )
        return self.but(earlier=earlier)

    @property
    def shelf(self) -> str:
        return OPEN_SHELF if self.owner_id is None else user_shelf(self.owner_id)
