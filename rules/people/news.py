"""What happened to people, in full for the GM, and as the table hears it.

The table hears an NPC's name and what befell them, and never a number.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.checks import Check, Modifier, visible
from rules.conditions import Condition
from rules.dates.almanac import Almanac
from rules.marks import CharacterKey, CharacterName, NameOf
from rules.model import Event, Frozen, Told

Fate = Literal[
    "hurt", "healed", "well", "sent back", "resting", "cared for", "away", "back",
    "modified", "lifted", "dead", "alive",
]  # fmt: skip
ROLLS_KEPT = 60  # of one person's healing in one span


class Happening(Frozen):
    """One thing, to all whom it befell alike."""

    fate: Fate
    names: tuple[CharacterName, ...] = ()
    hp: int | None = None
    span: int | None = None
    modifiers: tuple[Modifier, ...] = ()


class PersonChanged(Frozen):
    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    is_npc: bool
    before: Condition
    after: Condition

    def happenings(self, now: int) -> Iterator[Happening]:
        before, after = self.before, self.after
        if before.is_dead != after.is_dead:
            yield Happening(fate="dead" if after.is_dead else "alive")
        if not after.is_dead:
            yield from self._of_health()
            yield from self._for_a_time(now)

    def _of_health(self) -> Iterator[Happening]:
        before, after = self.before, self.after
        if after.injury > before.injury:
            yield Happening(fate="hurt", hp=after.injury - before.injury)
        elif after.injury < before.injury:
            fate: Fate = "healed" if after.injury else "well"
            yield Happening(fate=fate, hp=before.injury - after.injury)
        elif after.sent_back != before.sent_back:
            yield Happening(fate="sent back" if after.sent_back else "resting")
        if after.carer and after.carer != before.carer:
            yield Happening(fate="cared for")

    def _for_a_time(self, now: int) -> Iterator[Happening]:
        before, after = self.before, self.after
        if after.away_until and after.away_until != before.away_until:
            yield Happening(fate="away", span=after.away_until - now)
        elif before.away_until and not after.away_until:
            yield Happening(fate="back")
        for each in after.modifiers:
            if each not in before.modifiers:
                yield Happening(fate="modified", modifiers=(each.plain,), span=each.time_left(now))
        still = {each.name for each in after.modifiers}
        for each in before.modifiers:
            if each.name not in still:
                yield Happening(fate="lifted", modifiers=(each.plain,))

    def happenings_seen(self, now: int) -> Iterator[Happening]:
        for each in self.happenings(now):
            if not self.is_npc:
                yield from [each] if visible(each.modifiers) == each.modifiers else []
            elif each.fate not in ("healed", "modified", "lifted"):
                yield Happening(fate=each.fate)


class PeopleNews(Told, stored_as="people.news"):
    happenings: tuple[Happening, ...]
    now: int
    almanac: Almanac | None = None


class ConditionsChanged(Event, stored_as="people.changed"):
    people: tuple[PersonChanged, ...]
    now: int
    almanac: Almanac | None = None
    is_told: bool = False  # the channel in which this is logged knows these people

    def in_full(self) -> PeopleNews:
        """For the GM alone."""
        return self._news(each.happenings(self.now) for each in self.people)

    def told(self) -> PeopleNews | None:
        news = self._news(each.happenings_seen(self.now) for each in self.people)
        return news if self.is_told and news.happenings else None

    def _news(self, of_each: Iterator[Iterator[Happening]]) -> PeopleNews:
        names: dict[Happening, list[str]] = {}
        for person, happenings in zip(self.people, of_each, strict=True):
            for each in happenings:
                names.setdefault(each, []).append(person.name)
        alike = tuple(each.but(names=tuple(who)) for each, who in names.items())
        return PeopleNews(happenings=alike, now=self.now, almanac=self.almanac)


class AbsenceSeen(Frozen):
    name: CharacterName
    was_hurt: bool
    back_after: int | None  # days of the span; None if they are still off
    healed: int | None = None  # these two are None for an NPC
    injury: int | None = None


class Absence(Frozen):
    """Someone's rest, or time away, during a span of the clock."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    is_npc: bool
    was_hurt: bool
    back_after: int | None = None
    healed: int = 0
    injury: int = 0  # that is left
    rolls: tuple[Check, ...] = ()

    def in_full(self) -> AbsenceSeen:
        """For the GM alone, if they are an NPC."""
        return self._seen().but(healed=self.healed, injury=self.injury)

    def seen(self) -> AbsenceSeen:
        return self._seen() if self.is_npc else self.in_full()

    def _seen(self) -> AbsenceSeen:
        return AbsenceSeen(name=self.name, was_hurt=self.was_hurt, back_after=self.back_after)
