"""Dice as people write them. This is the whole grammar, and anything else is refused.

    formula = sum [x NUMBER] ["(" armour divisor ")"] [damage type] [label]
    sum     = term, then more of them after + or -; it may stand in brackets
    term    = 2d | 2d10 | d20 | d% | thrust | swing | NUMBER

A multiplier applies to the whole sum, as it does in the rulebooks.
"""

import re
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from rules.dice import MAX_DICE, Dice, Throw
from rules.errors import Refusal
from rules.marks import AMOUNT_CEILING, Ceiling, Keyword, Writing
from rules.model import Frozen
from rules.text.names import clean_name, plain_dashes, plain_spaces

MAX_SIDES = 1000
MAX_NUMBER = 10_000
MAX_TERMS = 10
MAX_FORMULA = 150  # characters, with the label
EXAMPLES = "Write dice as in 3d6, 2d+1 cut, 6dx3 or 2d10+1d4, and then any label."

Stroke = Literal["thrust", "swing"]
_FULL_NAMES = {
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "small piercing": "pi-",
    "piercing": "pi",
    "large piercing": "pi+",
    "huge piercing": "pi++",
    "burning": "burn",
    "corrosion": "cor",
    "toxic": "tox",
    "fatigue": "fat",
}
_TYPES = sorted([*_FULL_NAMES, *_FULL_NAMES.values()], key=len, reverse=True)
_STROKE = r"(?:thr(?:ust)?|sw(?:ing)?)(?![^\W\d])"
_DICE = r"(?:[0-9]+d(?:[0-9]+|%)?|d(?:[0-9]+|%))"
_TERM = rf"(?:{_DICE}|{_STROKE}|[0-9]+)"
_SUM = rf"{_TERM}(?: ?[+-] ?{_TERM})*+"
_FORMULA = re.compile(
    rf"(?P<open>\( ?)?(?P<sum>{_SUM})(?(open) ?\))"
    r"(?: ?[x×*] ?(?P<times>[0-9]+))?"
    r"(?: ?\((?P<divisor>[0-9]{1,3}(?:\.[0-9]{1,2})?|∞)\))?"
    rf"(?: ?(?P<type>{'|'.join(map(re.escape, _TYPES))})(?![\w+-]))?",
    re.IGNORECASE,
)
_STARTS_AS_DICE = re.compile(
    rf"(?i)\(? ?(?:[0-9]+ ?[-+#x×*] ?)*(?:{_DICE}|{_STROKE}(?![-'][^\W\d]))"
)
# What would be more dice, an add or another bot's option, and so must not pass for a label.
_NO_LABEL = re.compile(rf"(?i)^(?![ ,:#])|^ (?:[-+*/×=<>!%^)]|\w*[0-9])|\b{_DICE}|[+-] ?[0-9]")


class Pool(NamedTuple):
    """Dice of one kind. A negative count is taken away."""

    dice: Annotated[int, Ceiling(MAX_DICE)]
    sides: Annotated[int, Ceiling(MAX_SIDES)] = 6

    def roll(self, dice: Dice, purpose: str) -> tuple[int, ...]:
        if self.sides == 6:
            return tuple(dice.roll(1, purpose) for _ in range(abs(self.dice)))
        return tuple(dice.below(self.sides, purpose) + 1 for _ in range(abs(self.dice)))


class Formula(Frozen):
    pools: tuple[Pool, ...]
    adds: Annotated[int, AMOUNT_CEILING] = 0
    times: Annotated[int, AMOUNT_CEILING] = 1
    divisor: Writing | None = None  # of armour; it is only shown
    damage_type: Keyword | None = None
    is_damage: bool = False
    label: Writing = ""

    def total(self, on_the_dice: int) -> int:
        """Crushing damage, or damage of no stated type, is at least 0. Any other is at least 1."""
        total = (on_the_dice + self.adds) * self.times
        if not self.is_damage:
            return total
        return max(total, 0 if self.damage_type in ("cr", None) else 1)

    def checked(self, entered: int) -> int:
        """What real dice showed, before any adds."""
        ends = [sorted((pool.dice, pool.dice * pool.sides)) for pool in self.pools]
        least, most = map(sum, zip(*ends, strict=True))
        if not least <= entered <= most:
            raise Refusal(
                f"Those dice cannot show {entered}. Enter their total, from {least} to {most:,}, "
                "with nothing added."
            )
        return entered

    def __str__(self) -> str:
        """Without the label. It reads back as the same dice."""
        terms = [f"{n:+}d{'' if sides == 6 else sides}" for n, sides in self.pools]
        terms += [f"{self.adds:+}"] if self.adds else []
        text = "".join(terms).removeprefix("+")
        text = (f"0{text}" if text.startswith("-") else text).replace("-", "−")
        if self.times != 1:
            text = f"({text})×{self.times}" if len(terms) > 1 else f"{text}×{self.times}"
        text += f"({self.divisor})" if self.divisor else ""
        return f"{text} {self.damage_type}" if self.damage_type else text


def starts_as_dice(text: str) -> bool:
    return bool(_STARTS_AS_DICE.match(_tidied(text)))


def read_formula(text: str, strokes: Callable[[Stroke], Throw]) -> Formula:
    """`strokes` gives the roller's thrust or swing, and is called only if the text names one."""
    tidy = _tidied(text)
    if len(tidy) > MAX_FORMULA:
        raise Refusal(f"Dice and their label can have {MAX_FORMULA} characters. Shorten that.")
    found = _FORMULA.match(tidy)
    rest = tidy[found.end() :] if found else tidy
    if found and found["type"] and rest.startswith("/"):  # a spell's "1d burn/2 points"
        rest = f" per {rest[1:]}"
    if not found or (rest and _NO_LABEL.search(rest)):
        raise Refusal(f"I cannot read “{rest.strip()}” as dice or as a label. {EXAMPLES}")
    pools, adds, has_stroke = _read_sum(found["sum"].lower(), strokes)
    times = int(found["times"] or 1)
    if not 1 <= times <= MAX_NUMBER or abs(adds) > MAX_NUMBER:
        raise Refusal(f"Multiply by 1 to {MAX_NUMBER:,}, and add or take away no more than that.")
    kind, label = (found["type"] or "").lower(), rest.lstrip(" ,:#")
    return Formula(
        pools=tuple(pools),
        adds=adds,
        times=times,
        divisor=found["divisor"],
        damage_type=_FULL_NAMES.get(kind, kind) or None,
        is_damage=bool(kind or has_stroke or found["divisor"]),
        label=clean_name(label, "label", MAX_FORMULA) if label else "",
    )


def _read_sum(text: str, strokes: Callable[[Stroke], Throw]) -> tuple[list[Pool], int, bool]:
    pools, adds, has_stroke = [], 0, False
    for minus, term in re.findall(r"(-?) ?([^-+ ]+)", text):
        sign = -1 if minus else 1
        if term.isdecimal():
            adds += sign * int(term)
        elif term.startswith(("thr", "sw")):
            throw, has_stroke = strokes("thrust" if term.startswith("thr") else "swing"), True
            pools.append(Pool(sign * throw.dice))
            adds += sign * throw.adds
        else:
            count, _, sides = term.replace("%", "100").partition("d")
            pools.append(Pool(sign * int(count or 1), int(sides or 6)))
    if not pools:
        raise Refusal(f"There are no dice in “{text}”. {EXAMPLES}")
    if not all(pool.dice for pool in pools) or sum(abs(pool.dice) for pool in pools) > MAX_DICE:
        raise Refusal(f"Roll from 1 to {MAX_DICE} dice at once. For more, multiply: 6dx20.")
    if not all(2 <= pool.sides <= MAX_SIDES for pool in pools):
        raise Refusal(f"A die has from 2 to {MAX_SIDES:,} sides.")
    if len(pools) > MAX_TERMS:
        raise Refusal(f"Add up to {MAX_TERMS} lots of dice. Put those of one kind together.")
    return pools, adds, has_stroke


def damage_in(text: str) -> re.Match[str] | None:
    """The first dice in words such as "Costs 1 FP. 1d burning." They may be past the limits."""
    starts = re.finditer(rf"(?i)(?<![\w(])\(?(?:{_DICE}|{_STROKE})", text)
    found = (_FORMULA.match(text, start.start()) for start in starts)
    return next((each for each in found if each and not text[each.end() :][:1].isalnum()), None)


def _tidied(text: str) -> str:
    return " ".join(plain_dashes(plain_spaces(text)).split())
