"""Filling the stores or setting an upkeep from its piece, and the pieces from them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from bot.cogs.stores.actions import keeping, upkeep
from bot.cogs.stores.actions.goods import KnownGoods
from bot.cogs.stores.actions.upkeep import PARTY, UpkeepOptions
from bot.core.play import Play
from rules.adventures.pieces import PieceName, StoreLine, StoresPiece, UpkeepPiece
from rules.adventures.revisions import edits
from rules.characters import Character, Crew
from rules.stores.amounts import Amount, amounts_text, read_recipe, summed, times
from rules.stores.records import COMMON, Cause, Storehouse, is_purse
from rules.stores.upkeep import DAILY, Upkeep
from rules.tasks.modifiers import modifier_typed
from rules.text.names import fold

NameInPlay = Callable[[PieceName], str]


def store_in_play(store: str | None, name_in_play: NameInPlay) -> str | None:
    return name_in_play(PieceName("npc", store)) if store and is_purse(store) else store


def put_stores(
    play: Play, new: StoresPiece, old: StoresPiece | None, name_in_play: NameInPlay, left: list[str]
) -> Storehouse:
    """An edit adds or takes the difference, since play has changed the stores meanwhile."""
    changes: dict[str, list[Amount]] = defaultdict(list)
    for piece, sign in ((new, 1), (old, -1)):
        for line in piece.lines if piece else ():
            changes[line.store] += times(read_recipe(line.goods), sign)
    known, keys = KnownGoods(play), []
    for store, amounts in changes.items():
        keys.append(key := keeping.store_named(play, store_in_play(store, name_in_play) or COMMON))
        stock = keeping.stock_of(play, key)
        hatch = stock.hatch(key, Cause(kind="gm"))
        hatch.change(known.settled(summed(amounts)))
        keeping.keep(play, stock.close(play.now))
        if old and hatch.moved:
            title = keeping.title_of(keeping.name_of(play, key))
            left.append(f"changes {title} by {amounts_text(hatch.moved, signed=True)}")
    return keeping.store_of(play, keys[0])


def put_upkeep(
    play: Play,
    new: UpkeepPiece,
    old: UpkeepPiece | None,
    live: Upkeep | None,
    name_in_play: NameInPlay,
    left: list[str],
) -> Upkeep:
    typed = edits(old, new, UpkeepOptions._fields)
    if "store" in typed:
        typed["store"] = store_in_play(new.store or COMMON, name_in_play)
    if not (old and live):
        who = name_in_play(PieceName(new.who_kind, new.who)) if new.who_kind else PARTY
        return upkeep.set_up(play, who, UpkeepOptions(**typed))
    if fold(old.who) != fold(new.who):
        left.append(f"is still for {live.who.name}. Remove it on its card, and open it afresh")
    return upkeep.change(play, live.key, _options_of(live)._replace(**typed))


def _options_of(live: Upkeep) -> UpkeepOptions:
    """But for its store."""
    return UpkeepOptions(
        amounts_text(live.uses),
        every=None if live.every == DAILY else str(live.every),
        short=", ".join(modifier_typed(each, None) for each in live.short) or None,
    )


def store_typed(key: str, npcs: Mapping[str, Character]) -> str | None:
    """None for a player's purse, which no file can name."""
    return key if not is_purse(key) else npcs[key].name if key in npcs else None


def stores_pieces(
    play: Play, npcs: Mapping[str, Character]
) -> Iterator[tuple[Storehouse, StoresPiece]]:
    """One piece with all that the stores hold now, if they hold anything."""
    stores = play.records.all(Storehouse)
    lines = [
        StoreLine(goods=amounts_text([each]), store=name)
        for store in sorted(stores, key=lambda store: is_purse(store.key))
        if (name := store_typed(store.key, npcs))
        for each in store.goods
        if each.hundredths
    ]
    if lines:
        yield stores[0], StoresPiece(kind="stores", name="Stores", lines=tuple(lines))


def upkeep_pieces(
    play: Play, npcs: Mapping[str, Character], crews: Mapping[str, Crew]
) -> Iterator[tuple[Upkeep, UpkeepPiece]]:
    """Without those of a player's character, or from their purse."""
    for live in play.records.all(Upkeep):
        crew, npc = crews.get(live.who.crew or ""), npcs.get(live.who.character or "")
        store, who = store_typed(live.store, npcs), crew or npc
        if store and (who or live.who.is_party):
            name = who.name if who else PARTY
            options = _options_of(live)._replace(store=None if store == COMMON else store)
            fields = {"who": name, "who_kind": "crew" if crew else "npc" if npc else None}
            yield live, UpkeepPiece(kind="upkeep", name=name, **fields, **options._asdict())
