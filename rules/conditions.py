"""How a character is now, apart from their sheet: hurt, away, under a modifier, or dead."""

from typing import Annotated

from rules.checks import Modifier
from rules.marks import Ceiling, CharacterKey
from rules.model import Frozen
from rules.spans import DAY, YEAR
from rules.text.names import key_for

MAX_INJURY = 1_000
MAX_PERSONAL_MODIFIERS = 12
Moment = Annotated[int, Ceiling(10_000 * YEAR)]  # on the campaign's clock


class PersonalModifier(Modifier):
    until: Moment | None = None  # None lasts until the GM lifts it
    # How far tasks have taken its span. The clock then catches up, so no time counts twice.
    run_to: Moment = 0

    @property
    def plain(self) -> Modifier:
        return Modifier(name=self.name, value=self.value, hidden=self.hidden)

    @property
    def mark(self) -> str:
        """Stands for its name in a menu."""
        return key_for(self.name)

    def time_left(self, now: int) -> int | None:
        return None if self.until is None else max(self.until - max(now, self.run_to), 0)

    def with_time_left(self, left: int) -> "PersonalModifier":
        return self if self.until is None else self.but(run_to=self.until - max(left, 0))


class Condition(Frozen):
    """An import of the sheet leaves it as it is."""

    injury: Annotated[int, Ceiling(MAX_INJURY)] = 0
    sent_back: bool = False  # they work although they are hurt, and so do not heal
    carer: CharacterKey | None = None
    away_until: Moment | None = None
    modifiers: tuple[PersonalModifier, ...] = ()
    died_at: Moment | None = None

    @property
    def is_dead(self) -> bool:
        return self.died_at is not None

    @property
    def is_resting(self) -> bool:
        return self.injury > 0 and not (self.sent_back or self.is_dead)

    def is_away(self, now: int) -> bool:
        return self.away_until is not None and now < self.away_until

    def is_absent(self, now: int) -> bool:
        """Whether they give their places and plans no hours."""
        return self.is_dead or self.is_resting or self.is_away(now)

    def applies(self, now: int) -> bool:
        """Whether they are anything but simply well."""
        return self is not WELL and self.at(now) != WELL

    def days_of_change(self, now: int) -> list[int]:
        """After how many days an absence or a modifier is over, soonest first."""
        ends = [self.away_until, *(each.until for each in self.modifiers)]
        return sorted({-((now - end) // DAY) for end in ends if end and end > now})

    def with_injury(self, injury: int) -> "Condition":
        if injury > 0:
            return self.but(injury=injury)
        return self.but(injury=0, sent_back=False, carer=None)

    def at(self, now: int) -> "Condition":
        """Without whatever has run out."""
        lasting = tuple(each for each in self.modifiers if each.time_left(now) != 0)
        return self.but(
            away_until=self.away_until if self.is_away(now) else None,
            modifiers=self.modifiers if lasting == self.modifiers else lasting,
        )


WELL = Condition()
