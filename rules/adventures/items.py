"""The items of a scene that have a button. Each is a command, with its options after commas."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.errors import Refusal
from rules.rolling.calls import CallMode
from rules.stores.amounts import read_change
from rules.stores.records import SECRET
from rules.text.lists import split_outside_brackets
from rules.text.names import clean_name, fold, listed, plain_dashes

MAX_VALUE = 100


class Item(NamedTuple):
    """Such as "Per -2, secret" or "1, reason: the bell"."""

    value: str
    options: Mapping[str, str]

    @property
    def is_secret(self) -> bool:
        is_stored_away = fold(self.options.get("store", "")).removesuffix(" store") == SECRET
        return is_stored_away or fold(self.options.get("secret", "no")) not in ("no", "false")


def _check_roll(item: Item) -> None:
    if len(split_outside_brackets(item.value, ",")) > 1:
        raise Refusal("Name one thing to roll, and then options such as modifier: dark -2.")
    if fold(item.options.get("mode", "each")) not in list(CallMode):
        raise Refusal(f"A mode is {listed(CallMode, 'or')}.")


def _check_award(item: Item) -> None:
    if not re.fullmatch(r"(?i)[+-]?[0-9]{1,4}( points?| character points?| cp)?", item.value):
        raise Refusal("An award is a number of points, as in award: 2, reason: the bell.")


class ItemKind(NamedTuple):
    verb: str  # on its button
    options: tuple[str, ...] = ()
    check: Callable[[Item], object] = lambda _: None
    told: tuple[str, ...] | None = None  # if the table reads its value, the options with it


ITEM_KINDS = {
    "check": ItemKind(
        "Call for", ("who", "modifier", "mode", "versus", "secret"), _check_roll, ("modifier",)
    ),
    "roll": ItemKind("Roll", ("modifier", "character", "secret"), _check_roll, ("modifier",)),
    "opens": ItemKind("Open"),
    "stores": ItemKind(
        "Stores", ("store", "reason"), lambda item: read_change(item.value), ("reason",)
    ),
    "award": ItemKind("Award", ("who", "reason"), _check_award, ("reason",)),
}


def read_item(kind: str, text: str) -> Item:
    """A comma ends a value only where an option follows it."""
    names = ITEM_KINDS[kind].options
    option = rf"(?i)[,;] ?({'|'.join(names) or '$^'}) ?(?::|(?<=secret)(?=[,;]|\.?$))"
    value, *rest = re.split(option, plain_dashes(text))
    options = {fold(name): each.strip() for name, each in zip(rest[::2], rest[1::2], strict=True)}
    value = value.strip().removesuffix(".") if names else value
    item = Item(clean_name(value, "item", MAX_VALUE), options)
    ITEM_KINDS[kind].check(item)
    return item
