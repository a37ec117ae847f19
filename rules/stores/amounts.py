"""Amounts of goods, as they are typed and shown. They are exact: whole hundredths."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from rules.errors import Refusal
from rules.marks import Writing
from rules.text.names import clean_name, fold, listed, plain_dashes, plain_spaces

UNIT = 100
NOTHING = "nothing"
MOST_TYPED = 1_000_000_000
MAX_GOOD_NAME = 40
MAX_IN_RECIPE = 10  # goods that one task uses or yields, or that one upkeep takes
MAX_IN_CHANGE = 50

Pick = Callable[[str, Sequence[str]], str]  # given a question and its answers

_NUMBER = r"[0-9]{1,3}(?:[ '][0-9]{3})+(?![0-9])(?:[.,][0-9]+)?|\.?[0-9]+(?:[.,][0-9]+)*"
_FIGURE = rf"(?P<sign>[+-])? ?(?P<money>[^\w\s.,+-])? ?(?P<late_sign>-)?(?P<number>{_NUMBER})"
_AMOUNT_FIRST = re.compile(rf"{_FIGURE}(?: ?[x×] | |(?=[^\W\d_]{{2}}|[^\w/.,]$)|$)(?P<name>.*)")
_NAME_FIRST = re.compile(rf"(?P<name>[^\W\d].*?)(?::| [x×]| ) ?{_FIGURE}")
_BETWEEN = re.compile(r"(?i)[;\n]|(?<![0-9]),|,(?![0-9])| (?:and|&) (?=\W{0,2}[0-9])")
_BEFORE_A_SIGN = re.compile(r" (?=[+-] ?\W?[0-9])")
_ONE_THING = re.compile(rf"(?i)an? ([^0-9]{{1,{MAX_GOOD_NAME}}})")
_ANOTHER_NUMBER = re.compile(r"(?:^| )\W?[0-9][0-9.,]* ")


class Amount(NamedTuple):
    good: Writing
    hundredths: int


Amounts = tuple[Amount, ...]


def _checked_recipe(amounts: Amounts) -> Amounts:
    if any(each.hundredths <= 0 for each in amounts) or len(dict(amounts)) < len(amounts):
        raise ValueError("each good comes once, with an amount above nothing")
    if len(amounts) > MAX_IN_RECIPE:
        raise ValueError(f"there are {MAX_IN_RECIPE} goods at the most")
    return amounts


Recipe = Annotated[Amounts, AfterValidator(_checked_recipe)]


def refuse_to_guess(question: str, answers: Sequence[str]) -> str:
    raise Refusal(f"{question} Write {' or '.join(answers)}.")


def read_change(text: str, pick: Pick = refuse_to_guess) -> Amounts:
    """Read "+300 meals, -2.5 iron, +$40". With no sign, it is added."""
    parts = list(_parts(text))
    if not parts:
        raise Refusal("There is no amount in that. Write one such as 300 meals, 2.5 iron or $40.")
    if len(parts) > MAX_IN_CHANGE:
        raise Refusal(f"That is {len(parts):,} goods. Give {MAX_IN_CHANGE} at a time at the most.")
    amounts = [_read_amount(part, pick) for part in parts]
    spellings = {fold(each.good): each.good for each in reversed(amounts)}
    together = summed(Amount(spellings[fold(good)], amount) for good, amount in amounts)
    if not together:
        raise Refusal(f"“{text.strip()}” comes to nothing. Give an amount other than 0.")
    return together


def read_recipe(text: str, pick: Pick = refuse_to_guess) -> Amounts:
    """What something uses or yields, such as "2 ore, 1 coal", or "nothing"."""
    if fold(text) in (NOTHING, "none", "0", "-"):
        return ()
    amounts = read_change(text, pick)
    if below := [each for each in amounts if each.hundredths < 0]:
        raise Refusal(f"{amounts_text(below)} is less than nothing. Leave the minus sign out.")
    if len(amounts) > MAX_IN_RECIPE:
        raise Refusal(f"That is {len(amounts)} goods. Give {MAX_IN_RECIPE} at the most.")
    return amounts


def _parts(text: str) -> Iterator[str]:
    for part in _BETWEEN.split(plain_dashes(plain_spaces(text))):
        if part := " ".join(part.split()).removesuffix("."):
            yield from [part] if part[0].isalpha() else _BEFORE_A_SIGN.split(part)


def _read_amount(part: str, pick: Pick) -> Amount:
    found = _AMOUNT_FIRST.fullmatch(part) or _NAME_FIRST.fullmatch(part)
    money, name = (found["money"], found["name"].strip()) if found else ("", "")
    if not found and (thing := _ONE_THING.fullmatch(part)):
        raise Refusal(f"I cannot read “{part}” as an amount. Say how many, as in 1 {thing[1]}.")
    if not found or bool(money) == bool(name) or (money and not is_money(money)):
        raise Refusal(
            f"I cannot read “{part[:80]}” as an amount. Write a number and a good, such as "
            "300 meals, 2.5 iron or $40, with commas between them."
        )
    if _ANOTHER_NUMBER.search(name):
        raise Refusal(f"“{part[:80]}” has two numbers. Put a comma between one good and the next.")
    hundredths = _read_number(found["number"], pick)
    is_less = "-" in (found["sign"], found["late_sign"])
    good = money or clean_name(name, "name of a good", MAX_GOOD_NAME)
    return Amount(good, -hundredths if is_less else hundredths)


def _read_number(typed: str, pick: Pick) -> int:
    figures = re.sub("[ ']", "", typed)
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", figures):
        figures = figures.replace(",", "")
    elif re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+|\.[0-9]{3})", figures):
        figures = figures.replace(".", "").replace(",", ".")
    elif re.fullmatch(r"[0-9]{1,12},[0-9]{1,2}|[1-9][0-9]{0,2}\.[0-9]{3}", figures):
        readings = [f"{Decimal(figures.replace(',', '.')):.2f}".rstrip("0").rstrip(".")]
        readings.append(re.sub("[.,]", "", figures))
        figures = pick(f"Is “{typed}” {readings[0]} or {readings[1]}?", readings)
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", figures):
        raise Refusal(f"I cannot read “{typed[:40]}” as a number. Write it like 1,200 or 1.5.")
    if Decimal(figures) > MOST_TYPED:
        raise Refusal(f"“{typed[:40]}” is too much. Give {MOST_TYPED:,} at the most.")
    if len(figures.partition(".")[2].rstrip("0")) > 2:
        raise Refusal(f"“{typed[:40]}” is too fine. Amounts have two decimal places at the most.")
    return int(Decimal(figures) * UNIT)


def summed(amounts: Iterable[Amount]) -> Amounts:
    """One amount for each good, without those that come to nothing."""
    totals: dict[str, int] = {}
    for good, hundredths in amounts:
        totals[good] = totals.get(good, 0) + hundredths
    return tuple(Amount(*each) for each in totals.items() if each[1])


def times(amounts: Iterable[Amount], count: int) -> Amounts:
    return tuple(Amount(good, hundredths * count) for good, hundredths in amounts if count)


def roughly(amounts: Iterable[Amount]) -> Amounts:
    """To three figures, for an estimate."""
    return tuple(Amount(good, round(each, 3 - len(str(abs(each))))) for good, each in amounts)


def is_money(good: str) -> bool:
    """Whether it is a sign such as $ or £, which stands before its number."""
    return len(good) == 1 and unicodedata.category(good) == "Sc"


def good_text(good: str) -> str:
    return f"money ({good})" if is_money(good) else good


def goods_text(goods: Iterable[str]) -> str:
    return listed(map(good_text, goods), limit=MAX_IN_RECIPE)


def amount_text(amount: Amount, *, signed: bool = False) -> str:
    """Such as "2.5 iron", "$1,200.50" or "−$40". `read_change` reads it back."""
    whole, part = divmod(abs(amount.hundredths), UNIT)
    sign = "−" if amount.hundredths < 0 else "+" * signed
    number = f"{whole:,}.{part:02}" if part else f"{whole:,}"
    if is_money(amount.good):
        return f"{sign}{amount.good}{number}"
    return f"{sign}{number.rstrip('0') if part else number} {amount.good}"


def amounts_text(amounts: Iterable[Amount], *, signed: bool = False) -> str:
    return ", ".join(amount_text(each, signed=signed) for each in amounts) or NOTHING


def lookalikes(good: str, known: Iterable[str]) -> list[str]:
    """The goods that a new name may be another spelling of, as meal is of meals."""
    from rapidfuzz import fuzz  # loaded at the first need, to keep an idle bot small

    def is_close(other: str) -> bool:
        starts_alike = fold(good)[:3] == fold(other)[:3]
        return fuzz.ratio(good, other, processor=fold) >= (60 if starts_alike else 75)

    return sorted(filter(is_close, known), key=lambda other: -fuzz.ratio(good, other))
