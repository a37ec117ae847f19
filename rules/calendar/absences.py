"""Who is off on each day ahead, and how the hurt heal. Days are counted from today, which is 0."""

from collections import Counter, defaultdict

from rules.calendar.snapshot import CalendarSnapshot
from rules.characters import Character
from rules.checks import Check
from rules.conditions import WELL
from rules.dice import Dice
from rules.people.healing import day_of_rest, mean_days_to_heal
from rules.people.news import ROLLS_KEPT, Absence
from rules.people.states import PersonState, state_of
from rules.spans import DAY


class Absences:
    """A forecast has each patient well after their mean time. The clock rolls for every day."""

    def __init__(self, snapshot: CalendarSnapshot, *, is_forecast: bool) -> None:
        self._now = snapshot.now
        self._people = {k: p for k, p in snapshot.people.items() if p.condition.applies(self._now)}
        self.patients = {
            key: each.condition.injury
            for key, each in self._people.items()
            if each.condition.is_resting
        }  # with the injury that is left
        self._well_on = {
            key: round(mean_days_to_heal(self._people[key], self._now))
            for key in (self.patients if is_forecast else ())
        }
        self._rolls: dict[str, list[Check]] = defaultdict(list)

    def moment(self, day: int) -> int:
        return self._now + day * DAY

    def off_on(self, day: int) -> set[str]:
        return {key for key in self._people if self._is_off(key, day)}

    def care_on(self, day: int) -> Counter[str]:
        """The number of each carer's patients."""
        return Counter(filter(None, (self._carer_of(key, day) for key in self.patients)))

    def next_change(self, day: int) -> int | None:
        """The first later day on which someone may be back, or roll with other modifiers."""
        days = [each for each in self._well_on.values() if each > day]
        moment = self.moment(day)
        for condition in (each.condition for each in self._people.values()):
            days += [day + later for later in condition.days_of_change(moment)[:1]]
            lefts = filter(None, (each.time_left(moment) for each in condition.modifiers))
            days += [day + max(left // DAY, 1) for left in lefts]  # its last day may be a part
        return min(days, default=None)

    def rest(self, day: int, dice: Dice) -> bool:
        """Roll for each patient at the end of this day. True if any is now well."""
        cared_for = {key for key in self.patients if self._carer_of(key, day)}
        before = len(self.patients)
        for key in list(self.patients):
            patient, moment = self._people[key], self.moment(day)
            healed, check = day_of_rest(patient, moment, dice, is_cared_for=key in cared_for)
            if len(self._rolls[key]) < ROLLS_KEPT:
                self._rolls[key].append(check)
            self.patients[key] -= healed
            if self.patients[key] <= 0:
                del self.patients[key]
                self._well_on[key] = day + 1
        return len(self.patients) < before

    def as_left(self, character: Character, end: int) -> Character:
        """Someone at the end of the span: healed so far, and rid of what has run out."""
        condition = character.condition
        if condition is WELL:
            return character
        if condition.is_resting:
            condition = condition.with_injury(self.patients.get(character.key, 0))
        condition = condition.at(end)
        return character if condition == character.condition else character.but(condition=condition)

    def reports(self, end: int) -> list[Absence]:
        """Of all who were off as the span began, unless it was too short to tell of."""
        return [
            report
            for each in self._people.values()
            if each.condition.is_absent(self._now) and not each.condition.is_dead
            if (report := self._report(each, end)).back_after is not None
            or end // DAY > self._now // DAY
        ]

    def _report(self, character: Character, end: int) -> Absence:
        before, after = character.condition, self.as_left(character, end).condition
        days_away = max(before.away_until or 0, self._now) // DAY - self._now // DAY
        back = max(self._well_on.get(character.key, 0), days_away)
        return Absence(
            character=character.key,
            name=character.name,
            is_npc=character.owner_id is None,
            was_hurt=before.is_resting and (after.is_resting or not after.is_away(end)),
            back_after=None if after.is_absent(end) else back,
            healed=before.injury - after.injury,
            injury=after.injury,
            rolls=tuple(self._rolls.get(character.key, ())),
        )

    def _is_resting(self, key: str, day: int) -> bool:
        return key in self.patients and day < self._well_on.get(key, day + 1)

    def _is_off(self, key: str, day: int) -> bool:
        if key not in self._people:
            return False
        condition = self._people[key].condition
        return (
            condition.is_dead or condition.is_away(self.moment(day)) or self._is_resting(key, day)
        )

    def _carer_of(self, key: str, day: int) -> str | None:
        """There is no care for someone who is away, or from someone who is off."""
        condition = self._people[key].condition
        needs_care = self._is_resting(key, day) and not condition.is_away(self.moment(day))
        has_care = needs_care and condition.carer and not self._is_off(condition.carer, day)
        return condition.carer if has_care else None


def states_in(snapshot: CalendarSnapshot) -> list[tuple[str, PersonState]]:
    """For the GM: each living person who is not simply well, by name."""
    return [
        (each.name, state)
        for each in snapshot.people.values()
        if each.condition.applies(snapshot.now) and not each.condition.is_dead
        if (state := state_of(each, snapshot.now, snapshot.almanac, for_gm=True))
    ]
