"""Stores, their ledgers, and goods that change hands."""

from collections.abc import Iterator

from bot.cogs.stores.actions.keeping import title_of
from bot.cogs.stores.actions.sharing import GiftChoices
from bot.cogs.stores.actions.stores import StoreSeen, StoresSeen
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import Box, Button, Form, Message, Option
from bot.core.messages.spreadsheets import csv_file
from bot.core.messages.text import bold, clip, dotted, lines, plain, small
from rules.dates.almanac import Almanac
from rules.spans import DAY
from rules.stores.amounts import UNIT, Amounts, amount_text, amounts_text
from rules.stores.events import GoodsAsked, GoodsMoved, StoreName
from rules.stores.records import COMMON, Cause, is_purse
from rules.text.names import fold

FEW_LINES, MANY_LINES = 4, 15
_COLUMNS = ("Store", "Date", "First day", "Last day", "Good", "Change", "Cause")
_REASON = Box("reason", "What for", example="for the road", required=False)


def heading_of(store: StoreName) -> str:
    return title_of(store) if store.owner else f"{store.key.capitalize()} store"


def change_text(amounts: Amounts) -> str:
    return plain(amounts_text(amounts, signed=True))


def cause_text(cause: Cause, *, came: bool) -> str:
    who, name = cause.character_name, cause.name
    match cause.kind:
        case "gift":
            given = f"from {who or 'someone'}" if came else f"to {who or 'the common store'}"
            return f"{given}: {name}" if name else given
        case "request":
            asked = "from the common store" if came else f"to {who or 'someone'}"
            return f"{asked}: {name}" if name else asked
        case "upkeep":
            return f"upkeep of {who or name}"
        case "task":
            return name or "work elsewhere"
    return name or "the GM"


def _came(amounts: Amounts) -> bool:
    return amounts[0].hundredths > 0 if amounts else True


def stores(seen: StoresSeen) -> Message:
    rows = [row for store in seen.stores for row in ("", *_store_rows(store, seen))][1:]
    if seen.is_for_gm and not any(store.goods for store in seen.stores):
        rows += ["", "Add goods with `/stores`, as in change:+300 meals, +$40."]
    return whole(rows, "stores.txt").but(title="Stores", controls=list(_controls(seen)))


def _store_rows(store: StoreSeen, seen: StoresSeen) -> Iterator[str]:
    yield bold(heading_of(store.name))
    goods = [plain(amount_text(each)) for each in sorted(store.goods, key=lambda a: fold(a.good))]
    yield from (dotted(*goods[at : at + 10]) for at in range(0, len(goods), 10))
    if not goods:
        yield "Empty."
    of_last_day = sum(each.at == store.lines[-1].at for each in store.lines)
    shown = MANY_LINES if seen.asked_for else min(max(of_last_day, FEW_LINES), MANY_LINES)
    for since, at, line in reversed(store.lines[-shown:]):
        day = _days(seen.almanac, since, at, seen_from=seen.now)
        cause = cause_text(line.cause, came=_came(line.amounts))
        yield small(dotted(plain(day), clip(change_text(line.amounts), 200), plain(cause)))
    if of_last_day > shown:
        yield small("… and more in the ledger")


def _days(almanac: Almanac, since: int, at: int, seen_from: int | None = None) -> str:
    last = almanac.day_text(at, seen_from=seen_from)
    if since // DAY == at // DAY:
        return last
    first = almanac.day_text(since, seen_from=at)
    return f"{first} to {last}"


def _controls(seen: StoresSeen) -> Iterator[Button]:
    purses = [each.name for each in seen.stores if is_purse(each.name.key)][:5]
    for purse in [] if seen.is_for_gm else purses:
        whose = f" ({purse.owner})" if len(purses) > 1 else ""
        yield Button(f"Give{whose}", "stores.give", [purse.key])
        yield Button(f"Ask for something{whose}", "stores.ask", [purse.key])
    if any(store.lines for store in seen.stores):
        yield Button("Ledger (CSV)", "stores.ledger", [seen.asked_for])


def ledger(seen: StoresSeen) -> Message:
    rows = [
        (
            *(heading_of(store.name), _days(seen.almanac, since, at)),
            *(since // DAY + 1, at // DAY + 1, good),
            *(each / UNIT if each % UNIT else each // UNIT, cause_text(line.cause, came=each > 0)),
        )
        for store in seen.stores
        for since, at, line in store.lines
        for good, each in line.amounts
    ]
    return Message(
        "Each amount in a store is the sum of its lines. A span has one line for each cause.",
        files=[csv_file("ledger.csv", _COLUMNS, rows)],
    )


def gift_form(choices: GiftChoices) -> Form:
    takers = [Option("The common store", COMMON), *(Option(c.name, c.key) for c in choices.others)]
    has = clip(f"You have {amounts_text(choices.holds)}", 100)
    boxes = [
        Box("what", "What", note=has, example="$40, 2 meals"),
        Box("to", "To", COMMON, options=takers[:25]),
        _REASON,
    ]
    return Form(f"{choices.giver.name} gives", "stores.given", boxes, [choices.giver.key])


def request_form(key: str) -> Form:
    boxes = [Box("what", "What", note="The GM is asked.", example="$40, 2 meals"), _REASON]
    return Form("Ask from the common store", "stores.asked", boxes, [key])


@events.line.register
def moved_line(moved: GoodsMoved) -> str:
    cause = cause_text(moved.cause, came=_came(moved.amounts))
    return dotted(
        f"📦 {bold(heading_of(moved.store))}",
        clip(change_text(moved.amounts), 700),
        plain(cause) if moved.cause != Cause(kind="gm") else None,
    )


@events.message.register
def moved_post(moved: GoodsMoved) -> Message:
    now = clip(plain(amounts_text(moved.now_holds)), 600)
    is_all = moved.now_holds == moved.amounts
    return Message(lines(moved_line(moved), None if is_all else small(f"Now {now}")))


@events.line.register
def asked_line(asked: GoodsAsked) -> str:
    what = f"{plain(amounts_text(asked.amounts))} from the common store"
    if asked.is_declined:
        return f"The GM says no to {what} for {bold(asked.name)}."
    return dotted(f"{bold(asked.name)} asks for {what}", plain(asked.reason))


def shared(outcome: GoodsMoved | GoodsAsked) -> Message:
    if isinstance(outcome, GoodsMoved):
        return moved_post(outcome)
    return Message(lines(asked_line(outcome), "You will be told the GM's answer."))
