"""Loading stores, and saving them with their ledgers."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.cogs.characters.actions import cast
from bot.core.play import Play
from bot.core.reactions import Reactions
from rules.characters import Character
from rules.errors import Refusal
from rules.stores.amounts import Amount, Amounts, amounts_text
from rules.stores.events import GoodsMoved, GoodsMovedUnseen, StoreName
from rules.stores.records import COMMON, SECRET, Cause, LedgerPage, Storehouse, is_purse
from rules.stores.stock import Stock
from rules.text.names import fold

# Each is given a store into which something has come. It must never ask a question or refuse.
on_goods_in = Reactions[Callable[[Play, Storehouse], None]]()


def store_of(play: Play, key: str) -> Storehouse:
    return play.records.get(Storehouse, key) or Storehouse(key=key)


def stock_of(play: Play, *keys: str) -> Stock:
    return Stock(play.records.many(Storehouse, keys))


def keep(play: Play, changes: Iterable[tuple[Storehouse, LedgerPage]]) -> None:
    """Save what `Stock.close` gives."""
    for store, page in changes:
        play.records.save(store, page)
        if store.pages == 1:
            rely_on_owner(play, store.key)
        if any(each.hundredths > 0 for line in page.lines for each in line.amounts):
            for react in on_goods_in:
                react(play, store)


def rely_on_owner(play: Play, key: str) -> None:
    """Undoing the making of a character then takes this action too, and leaves no stray purse."""
    if owner := owner_of(play, key):
        play.rely_on(owner)


def store_named(play: Play, typed: str) -> str:
    """For a GM: the key of the common store, the secret one or a character's purse."""
    play.require_gm()
    word = fold(typed).removesuffix(" store")
    if word in (COMMON, SECRET):
        return word
    names = partial(cast.playable_names, play)
    advice = f"Give {COMMON}, {SECRET}, or a character for their purse."
    return cast.chosen(typed, names, "store or character", advice).key


def store_names(play: Play, search: cast.Search) -> list[str]:
    return [COMMON, *([SECRET] if play.is_gm else []), *cast.playable_names(play, search)]


def name_of(play: Play, key: str) -> StoreName:
    owner = owner_of(play, key)
    return StoreName(key=key, owner=owner.name if owner else "")


def owner_of(play: Play, key: str) -> Character | None:
    if not is_purse(key):
        return None
    if owner := play.records.get(Character, key):
        return owner
    raise Refusal("That character has been deleted, and their purse went with them. See /stores.")


def title_of(store: StoreName) -> str:
    return f"{store.owner}'s purse" if store.owner else f"the {store.key} store"


def move(
    play: Play, key: str, amounts: Amounts, cause: Cause, channel_id: int | None = None
) -> GoodsMoved:
    """Change one store, and tell those who can see it. What it lacks is refused."""
    name, stock = name_of(play, key), stock_of(play, key)
    before = stock.held(key).copy()
    if missing := stock.hatch(key, cause).change(amounts):
        has = amounts_text(Amount(good, before[good]) for good, _ in missing)
        wanted = amounts_text(Amount(good, before[good] + more) for good, more in missing)
        raise Refusal(f"There is only {has} in {title_of(name)}, so {wanted} cannot be taken.")
    keep(play, stock.close(play.now))
    return tell(play, name, amounts, cause, channel_id)


def move_what_there_is(play: Play, key: str, amounts: Amounts, cause: Cause) -> Amounts:
    """Gives what was missing."""
    stock = stock_of(play, key)
    hatch = stock.hatch(key, cause)
    missing = hatch.change(amounts)
    keep(play, stock.close(play.now))
    if hatch.moved:
        tell(play, name_of(play, key), hatch.moved, cause.as_seen())
    return missing


def tell(
    play: Play,
    name: StoreName,
    amounts: Amounts,
    cause: Cause,
    channel_id: int | None = None,
) -> GoodsMoved:
    held, owner = dict(store_of(play, name.key).goods), owner_of(play, name.key)
    now_holds = tuple(Amount(good, held.get(good, 0)) for good in dict(amounts))
    moved = GoodsMoved(store=name, amounts=amounts, cause=cause, now_holds=now_holds)
    if name.key == COMMON:
        play.announce(moved, channel_id=channel_id)
    elif owner and owner.owner_id:
        play.log(moved, channel_id=channel_id, only_for=owner.owner_id)
        if owner.owner_id != play.caller.user_id:
            play.tell(owner.owner_id, moved)
    else:
        play.log(GoodsMovedUnseen(moved=moved), channel_id=channel_id)
    return moved
