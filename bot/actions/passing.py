"""What the clock and the subjects that react to it hand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.characters import Crew
from rules.learning.downtime import Downtime
from rules.learning.events import TimePassed
from rules.learning.previews import Preview
from rules.model import Record


@dataclass(frozen=True)
class Passing:
    """A span of game time that starts now."""

    span: int
    downtime: Downtime | None = None


@dataclass(frozen=True)
class RollCall:
    """Who has made a plan, and which of the party have not."""

    downtime: Downtime
    planned: list[str]
    awaited: list[str]
    crews: list[Crew]


@dataclass(frozen=True)
class Outlook:
    """The GM's one preview of a span. Each reaction adds its part."""

    span: int
    preview: Preview
    warnings: list[str]
    terms: str  # stands for all that was previewed, so that nothing else can be approved
    roll: RollCall | None = None

    @property
    def needs_approval(self) -> bool:
        return bool(self.preview.prospects or self.preview.rusting or self.warnings)


class TimeReaction(Protocol):
    """One subject's part in a span. It is made for one action, before the clock has moved."""

    def terms(self) -> Sequence[Record]:
        """The records that the GM approves. If one changes, the preview is out of date."""

    def foresee(self, outlook: Outlook) -> Outlook:
        """Add to the preview, changing nothing and rolling no dice."""

    def live(self, passed: TimePassed) -> TimePassed:
        """Play the span, and add to its one report."""
