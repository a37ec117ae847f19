"""Upkeep: so much for each living head, each day, week or month. It takes what there is."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.campaigns import CAMPAIGN_SHELF
from rules.checks import Modifier
from rules.dates.almanac import Almanac
from rules.dates.periods import Period
from rules.marks import CharacterKey, NameOf, RecordKey, Writing
from rules.model import Frozen, Record
from rules.spans import DAY
from rules.stores.amounts import Amounts, Recipe, summed
from rules.stores.records import SECRET, Cause, LedgerPage, Storehouse
from rules.stores.stock import Stock

MAX_UPKEEPS = 100
DAILY = Period(seconds=DAY)
QUIET_DAYS = 3  # a want that comes back within these is the same one, and is not news again
ClockDay = Annotated[int, Field(ge=-(10**11), le=10**11)]


class Household(Frozen):
    """A crew, one character or, with neither, the party."""

    crew: RecordKey | None = None
    crew_name: Writing = ""
    character: CharacterKey | None = None
    character_name: Annotated[str, NameOf("character")] = ""

    @property
    def name(self) -> str:
        return self.crew_name or self.character_name or "the party"

    @property
    def is_party(self) -> bool:
        return not (self.crew_name or self.character_name)


class Upkeep(Record, stored_as="upkeeps"):
    who: Household
    uses: Recipe  # for each head
    store: RecordKey
    since: ClockDay  # it is first due on the last evening of the period that starts then
    every: Period = DAILY
    short: tuple[Modifier, ...] = ()  # on their work, while they are short
    lacks: tuple[Writing, ...] = ()  # when it was last due
    last_short: ClockDay | None = None

    @model_validator(mode="after")
    def _takes_days(self) -> Self:
        if self.every.usual_span < DAY:
            raise ValueError("upkeep is due once a day at the most")
        return self

    @property
    def shelf(self) -> str:
        """Every roll on a task looks for shortages, and finds these without a query."""
        return CAMPAIGN_SHELF if self.modifiers else self.stored_as

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """Those in force. They are hidden if they would tell of the secret store."""
        short = self.short if self.lacks else ()
        return tuple(each.but(hidden=True) for each in short) if self.store == SECRET else short

    def after_erasure(self, was: Self) -> Self | None:
        return self if self.who.character == was.who.character else None

    def next_due(self, today: int, almanac: Almanac) -> int:
        """The day on whose evening it is next taken."""
        if not (self.every.years or self.every.months):
            days = self.every.seconds // DAY
            return today + (self.since - 1 - today) % days
        paid = almanac.times_until(self.since * DAY, self.every, today * DAY)
        return max(almanac.after(self.since * DAY, self.every, paid + 1) // DAY - 1, today)


class Kept(NamedTuple):
    """An upkeep, with the keys of the living people whom it keeps."""

    upkeep: Upkeep
    heads: tuple[str, ...]


class Shortage(Frozen):
    """What one upkeep lacked in a span. Days are the clock's."""

    who: Household
    store: RecordKey
    first_day: int
    times: int  # that it was due and not met
    missing: Amounts  # in all
    is_news: bool
    is_over: bool = False
    modifiers: tuple[Modifier, ...] = ()


class SpanGoods(NamedTuple):
    """What a span did to the stores."""

    stores: Sequence[tuple[Storehouse, LedgerPage]] = ()  # those that changed
    upkeeps: Sequence[Upkeep] = ()  # likewise
    shortages: Sequence[Shortage] = ()
    events_lacked: Sequence[tuple[str, Amounts]] = ()  # by the event's key, in all


class UpkeepRun:
    """One upkeep while the clock moves."""

    def __init__(self, kept: Kept, stock: Stock, today: int, almanac: Almanac) -> None:
        self.upkeep, self.heads = kept
        self._almanac, who = almanac, self.upkeep.who
        cause = Cause(
            kind="upkeep",
            name="" if who.character else who.name,
            character=who.character,
            character_name=who.character_name,
        )
        self._hatch = stock.hatch(self.upkeep.store, cause)
        self.due = self.upkeep.next_due(today, almanac)
        self.shortage: Shortage | None = None

    def take(self) -> bool:
        """On the evening that it is due. True if a shortage is news."""
        upkeep, today = self.upkeep, self.due
        self.due = upkeep.next_due(today + 1, self._almanac)
        missing = self._hatch.take(upkeep.uses, len(self.heads))
        if not missing:
            if upkeep.lacks:
                self.upkeep = upkeep.but(lacks=())
                self.shortage = self.shortage and self.shortage.but(is_over=True)
            return False
        lacks = tuple(good for good, _ in missing)
        was_lately = upkeep.last_short is not None and today - upkeep.last_short <= QUIET_DAYS
        is_news = not set(lacks) <= set(upkeep.lacks) if upkeep.lacks else not was_lately
        self.upkeep = upkeep.but(lacks=lacks, last_short=today)
        so_far = self.shortage
        self.shortage = Shortage(
            who=upkeep.who,
            store=upkeep.store,
            first_day=so_far.first_day if so_far else today,
            times=so_far.times + 1 if so_far else 1,
            missing=summed([*so_far.missing, *missing]) if so_far else missing,
            is_news=is_news or bool(so_far and so_far.is_news),
            modifiers=self.upkeep.modifiers,
        )
        return is_news


def shortage_modifiers(kept: Iterable[Kept]) -> dict[str, tuple[Modifier, ...]]:
    """By character. Two shortages with the same modifier count once."""
    found: dict[str, tuple[Modifier, ...]] = {}
    for upkeep, heads in kept:
        if modifiers := upkeep.modifiers:
            for key in heads:
                had = found.get(key)
                found[key] = tuple(dict.fromkeys(had + modifiers)) if had else modifiers
    return found
