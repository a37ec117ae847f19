"""The success roll: 3d6 against an effective level."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from rules.dice import Dice, ways_to_roll
from rules.errors import Refusal
from rules.marks import LEVEL_CEILING, SkillName, Writing
from rules.model import Frozen
from rules.text.names import clean_name, fold, number_text, plain_dashes, plain_spaces
from rules.text.numerals import NUMERAL, value_of
from rules.time_spent import ONLY_FOR_SINGLE_ROLLS, names_time, take_time

LOWEST_LEVEL = 3
MAX_MODIFIER = 50
HIGHEST_FRIGHT_CHECK = 13
CHANCE_OF_ROLL = {roll: ways / 216 for roll, ways in ways_to_roll(3).items()}
DIFFICULTY_WORDS = {
    "automatic": 10,
    "trivial": 8,
    "very easy": 6,
    "easy": 4,
    "very favorable": 2,
    "favorable": 1,
    "average": 0,
    "unfavorable": -1,
    "very unfavorable": -2,
    "hard": -4,
    "very hard": -6,
    "dangerous": -8,
    "impossible": -10,
}
# Signed numbers in a row, such as "+1 -3", are one sum.
_SUM = re.compile(r"[+-][0-9]{1,6}\b(?:(?: and)? ?[+-][0-9]{1,6}\b)*")
_HIDDEN = r"\b(?:hidden|secret)\b"
# "Hidden pins -2" is a name, but "curse -2 hidden" and "hidden: curse -2" are not.
_HIDDEN_MARK = re.compile(
    rf"(?i)[(\[] ?{_HIDDEN} ?[)\]]|[(\[]?{_HIDDEN}\W*$|^\W*{_HIDDEN}(?: ?:|(?=\W*[0-9]+\W*$))"
)


class RollOutcome(StrEnum):
    """The values are what is stored. Views have words of their own for them."""

    CRITICAL_SUCCESS = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical failure"
    LABOUR = "labour"  # work that needs no roll

    @property
    def is_success(self) -> bool:
        return self in (RollOutcome.SUCCESS, RollOutcome.CRITICAL_SUCCESS)

    @property
    def is_failure(self) -> bool:
        return self in (RollOutcome.FAILURE, RollOutcome.CRITICAL_FAILURE)

    @property
    def is_critical(self) -> bool:
        return self in (RollOutcome.CRITICAL_SUCCESS, RollOutcome.CRITICAL_FAILURE)


class Check(NamedTuple):
    """One roll against one level. A tuple, because a long shift makes 100,000 of them."""

    level: int
    roll: int

    @property
    def success(self) -> bool:
        return self.roll <= 4 or self.roll <= min(self.level, 16)

    @property
    def critical_success(self) -> bool:
        return self.roll <= 4 or (self.roll <= 6 and self.level >= self.roll + 10)

    @property
    def critical_failure(self) -> bool:
        if self.success:
            return False
        failed_by_ten = self.roll - self.level >= 10
        return self.roll == 18 or (self.roll == 17 and self.level <= 15) or failed_by_ten

    @property
    def margin(self) -> int:
        """The margin as other rules use it: a success is at least 0, a failure at most −1."""
        margin = self.level - self.roll
        return max(margin, 0) if self.success else min(margin, -1)

    @property
    def outcome(self) -> RollOutcome:
        if self.success:
            return RollOutcome.CRITICAL_SUCCESS if self.critical_success else RollOutcome.SUCCESS
        return RollOutcome.CRITICAL_FAILURE if self.critical_failure else RollOutcome.FAILURE


class Modifier(Frozen):
    name: Writing
    value: Annotated[int, LEVEL_CEILING]
    hidden: bool = False  # from players, who then see no level or margin


class Level(Frozen):
    """An effective level and how it was reached, which is what Why shows."""

    name: SkillName
    base: Annotated[int, LEVEL_CEILING]
    modifiers: tuple[Modifier, ...] = ()
    note: Writing | None = None  # where a base that is not on the sheet came from: "default IQ−5"
    # A roll that nobody chooses to attempt, and which is therefore made at any level.
    forced: Literal["defence", "fright", "self-control"] | None = None

    @property
    def value(self) -> int:
        value = self.base + total(self.modifiers)
        return min(value, HIGHEST_FRIGHT_CHECK) if self.forced == "fright" else value

    def plus(self, *modifiers: Modifier) -> "Level":
        added = in_force(modifiers)
        return self.but(modifiers=self.modifiers + added) if added else self

    @property
    def is_hidden(self) -> bool:
        return any_hidden(self.modifiers)

    @property
    def may_be_rolled(self) -> bool:
        """To forbid a roll would give away a hidden modifier."""
        return self.value >= LOWEST_LEVEL or self.is_hidden or self.forced is not None

    @property
    def fails_quietly(self) -> bool:
        """It is under 3, which players must not learn. They roll, and fail whatever the dice."""
        return self.value < LOWEST_LEVEL and self.is_hidden and not self.forced

    def outcome_of(self, roll: int) -> RollOutcome:
        return RollOutcome.FAILURE if self.fails_quietly else Check(self.value, roll).outcome


class DiceSeen(Frozen):
    """What players see of their own roll when its level is hidden."""

    rolls: tuple[int, ...]  # two after a cross-check
    outcome: RollOutcome  # of the best
    modifiers: tuple[Modifier, ...] = ()  # those that are not hidden


def dice_seen(level: Level, *rolls: int) -> DiceSeen:
    outcome = level.outcome_of(min(rolls))
    return DiceSeen(rolls=rolls, outcome=outcome, modifiers=visible(level.modifiers))


def in_force(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Without those worth nothing. A hidden 0 stays, so that a GM can bluff."""
    return tuple(modifier for modifier in modifiers if modifier.value or modifier.hidden)


def visible(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if not modifier.hidden)


def any_hidden(modifiers: Iterable[Modifier]) -> bool:
    return any(modifier.hidden for modifier in modifiers)


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def roll_check(level: int, dice: Dice, purpose: str, entered: int | None = None) -> Check:
    """Roll against any level. `entered` is the total of real dice, if the table rolled them."""
    if entered is None:
        return Check(level, dice.roll(3, purpose))
    return Check(level, checked_total(entered))


def checked_total(entered: int) -> int:
    if entered not in CHANCE_OF_ROLL:
        raise Refusal(f"Three dice cannot total {entered}. Enter a number from 3 to 18.")
    return entered


def require_attemptable(level: Level) -> None:
    if not level.may_be_rolled:
        raise Refusal(
            f"{level.name} comes to {number_text(level.value)}, and nobody may roll against less "
            f"than {LOWEST_LEVEL}. Find a bonus, or let someone else try."
        )


def success_chance(level: int) -> float:
    return sum(chance for roll, chance in CHANCE_OF_ROLL.items() if Check(level, roll).success)


def read_modifier(text: str) -> Modifier:
    """Read "-2", "+1 -3", "very hard", "dark -3" or "curse -2 (hidden)"."""
    rest, hidden = take_hidden_mark(plain_spaces(text))
    return _read_unmarked(rest, "modifier").but(hidden=hidden)


def take_hidden_mark(text: str) -> tuple[str, bool]:
    """The text without its "(hidden)", and whether it had one."""
    rest, marks = _HIDDEN_MARK.subn(" ", text)
    return (" ".join(rest.split()), True) if marks and rest.strip() else (text, False)


def _read_unmarked(text: str, name: str) -> Modifier:
    if names_time(text):
        raise Refusal(ONLY_FOR_SINGLE_ROLLS)
    word = fold(text).replace("favourable", "favorable")
    if word in DIFFICULTY_WORDS:
        return Modifier(name=word, value=DIFFICULTY_WORDS[word])
    tidy = _with_signs(text)
    numbers = list(re.finditer(rf"{_SUM.pattern}|(?<!\S)[0-9]{{1,6}}(?!\S)", tidy))
    if len(numbers) != 1 or re.search(r"[0-9][.,][0-9]", tidy):
        raise Refusal(
            f"“{text}” is not one modifier. Try -2, a named one such as dark -3, "
            "or a difficulty such as very hard."
        )
    number = numbers[0]
    value = sum(map(int, re.findall(r"[+-]?[0-9]+", number[0])))
    if abs(value) > MAX_MODIFIER:
        raise Refusal(f"{number[0]} is too much. Keep a modifier within ±{MAX_MODIFIER}.")
    label = " ".join((tidy[: number.start()] + tidy[number.end() :]).split()).strip(" :,()[]")
    if label and number[0].isdecimal() and value:  # "darkness 3" is seldom a bonus
        raise Refusal(f"“{text}” has no sign. Write -{number[0]} or +{number[0]}.")
    return Modifier(name=label or name, value=value)


def _with_signs(text: str) -> str:
    """ "minus two" and "− 2" are both "-2"."""
    tidy = " ".join(plain_dashes(text).split())
    for spelt, sign in (("minus", "-"), ("plus", "+")):
        tidy = re.sub(
            rf"(?i)\b({spelt}) ({NUMERAL})", lambda found: f"{found[1]} {value_of(found[2])}", tidy
        )
        tidy = re.sub(rf"(?i)(?:\b{spelt}|\{sign}) ?(?=[0-9])", sign, tidy)
    return tidy


def read_modifiers(text: str | None, name: str = "modifier") -> tuple[Modifier, ...]:
    """Read a list such as "dark -3, good tools +1", with or without its commas."""
    return tuple(each for part in split_modifiers(text) for each in _read_part(part, name))


def _read_part(text: str, name: str) -> list[Modifier]:
    """A mark covers all that stands between the same commas: in doubt, it is the GM's."""
    rest, hidden = take_hidden_mark(text)
    entries = _run_together(rest)
    if len(entries) > 1 and re.search(_HIDDEN, fold(rest)):  # a mark, or part of the next name?
        raise Refusal(f"“{text.strip()}” is several modifiers. Put commas between them.")
    # As in "curse -2 hidden from Bob", where the name has already been given.
    hidden |= bool(re.search(rf"[^\W0-9].*[0-9].*{_HIDDEN}", fold(rest)))
    return [_read_unmarked(clean_name(entry, name), name).but(hidden=hidden) for entry in entries]


def read_timed_modifiers(text: str | None) -> tuple[Modifier, ...]:
    """The list for a single roll or a group check, which may have extra time or haste in it."""
    for unmarked, hidden in map(take_hidden_mark, split_modifiers(text)):
        if hidden and take_time(unmarked)[0]:
            raise Refusal("Extra time and haste cannot be hidden. Set them apart with a comma.")
    spent, rest = take_time(text or "")
    time = [Modifier(name=spent.name, value=spent.modifier)] if spent else []
    return (*read_modifiers(rest), *time)


def _run_together(text: str) -> list[str]:
    """Part "dark -3 tools +1" or "-3 dark +1 tools". With words at both ends it is left whole,
    since nothing says which number a name belongs to."""
    tidy = _with_signs(text)
    sums = list(_SUM.finditer(tidy))
    if len(sums) > 1 and not tidy[sums[-1].end() :].strip(")]."):
        cuts = [each.end() for each in sums[:-1]]
    elif len(sums) > 1 and sums[0].start() == 0:
        cuts = [each.start() for each in sums[1:]]
    else:
        return [text]
    entries = (tidy[start:end] for start, end in pairwise([0, *cuts, len(tidy)]))
    return [re.sub(r"^\W* and | and $", "", entry) for entry in entries]


def split_modifiers(text: str | None) -> list[str]:
    """The entries of a list. "1,5" is one bad number, not two good ones."""
    marked = re.sub(r"\|\|(.*?)(?:\|\||$)", _spoiler_as_marks, text or "")
    marked = re.sub(rf"(?i)[,;] *([(\[]?{_HIDDEN}[)\]]?) *(?=[,;]|$)", r" \1", marked)
    return [part for part in re.split(r";|,(?![0-9])", marked) if part.strip()]


def _spoiler_as_marks(spoiler: re.Match[str]) -> str:
    return ",".join(f" {part} (hidden)" for part in split_modifiers(spoiler[1]))
