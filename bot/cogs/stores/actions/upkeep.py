"""/upkeep: what people use up as time passes."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cogs.characters.actions import cast
from bot.cogs.stores.actions import keeping
from bot.cogs.stores.actions.goods import KnownGoods, names_goods
from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from bot.core.questions import ask
from rules.campaigns import CAMPAIGN_SHELF
from rules.characters import Character, Crew
from rules.checks import Modifier, read_modifiers
from rules.dates.almanac import Almanac
from rules.dates.periods import Period, read_period
from rules.errors import Refusal
from rules.spans import DAY
from rules.stores.amounts import Amount, amounts_text, goods_text
from rules.stores.events import StoreName, UpkeepSet
from rules.stores.records import COMMON
from rules.stores.upkeep import DAILY, MAX_UPKEEPS, Household, Kept, Upkeep, shortage_modifiers
from rules.text.names import fold
from storage.records import address_of

PARTY = "party"
MAX_SHORT = 3  # modifiers
_PARTY_WORDS = (PARTY, "the party", fold(cast.WHOLE_PARTY))
_REPLACE, _BOTH = "Replace it", "Keep both"


class UpkeepOptions(NamedTuple):
    """As typed."""

    uses: str
    every: str | None = None
    store: str | None = None
    short: str | None = None


class UpkeepStanding(NamedTuple):
    """What its card shows."""

    kept: Kept
    store: StoreName
    due: int  # a moment
    almanac: Almanac


def households(play: Play, search: cast.Search) -> list[str]:
    play.require_gm()
    return [PARTY, *cast.character_and_crew_names(play, search)]


def set_up_each(play: Play, who: str, typed: UpkeepOptions) -> list[UpkeepStanding]:
    """For "Masons, Smiths and party", which are fed in that order."""
    play.require_gm()
    upkeeps = [set_up(play, name, typed) for name in cast.names_in(play, who) or [who]]
    return [standing(play, each) for each in {each.key: each for each in upkeeps}.values()]


def set_up(play: Play, who: str, typed: UpkeepOptions) -> Upkeep:
    """For the same people and goods it takes the old one's place, so nobody eats twice."""
    play.require_gm()
    upkeep = _read(play, play.new_key(Upkeep), _household(play, who), typed)
    existing, goods = play.records.all(Upkeep), dict(upkeep.uses).keys()
    for old in existing:
        if _are_the_same(old.who, upkeep.who) and (shared := dict(old.uses).keys() & goods):
            prompt = f"There is upkeep of {goods_text(sorted(shared))} for {old.who.name} already."
            is_alike = dict(old.uses).keys() == goods and old.every == upkeep.every
            if is_alike or ask(play, prompt, [_REPLACE, _BOTH]) == _REPLACE:
                return _saved(play, _in_place_of(old, upkeep))
    if len(existing) >= MAX_UPKEEPS:
        raise Refusal(
            f"A campaign can have {MAX_UPKEEPS} upkeeps. Remove one from its card in /gm."
        )
    return _saved(play, upkeep)


def change(play: Play, key: str, typed: UpkeepOptions) -> Upkeep:
    old = by_key(play, key)
    return _saved(play, _in_place_of(old, _read(play, key, old.who, typed, old.store)))


def remove(play: Play, key: str) -> Upkeep:
    upkeep = by_key(play, key)
    play.records.delete(upkeep)
    play.card(upkeep)
    play.log(UpkeepSet(who=upkeep.who, uses=(), every=upkeep.every))
    return upkeep


def by_key(play: Play, key: str) -> Upkeep:
    play.require_gm()
    if upkeep := play.records.get(Upkeep, key):
        return upkeep
    raise Refusal("That upkeep has been removed. Set a new one with /upkeep.")


def _household(play: Play, typed: str) -> Household:
    if fold(typed) in _PARTY_WORDS and not play.records.names(Crew).called(typed):
        return Household()
    crew, people = cast.character_or_crew(play, typed)
    if crew:
        return Household(crew=crew.key, crew_name=crew.name)
    return Household(character=people[0].key, character_name=people[0].name)


def _are_the_same(one: Household, other: Household) -> bool:
    return (one.crew, one.character, one.is_party) == (other.crew, other.character, other.is_party)


def _read(
    play: Play, key: str, who: Household, typed: UpkeepOptions, store: str = COMMON
) -> Upkeep:
    every, short = period_in(typed.every), shortage_in(typed.short)
    if not (uses := KnownGoods(play).recipe(typed.uses)):
        raise Refusal("Give what each of them uses, such as 3 meals. Its card in /gm removes one.")
    store = keeping.store_named(play, typed.store) if typed.store else store
    today = play.now // DAY
    return Upkeep(key=key, who=who, uses=uses, store=store, since=today, every=every, short=short)


def shortage_in(typed: str | None) -> tuple[Modifier, ...]:
    short = read_modifiers(typed, "short")
    if len(short) > MAX_SHORT:
        raise Refusal(f"A shortage can have {MAX_SHORT} modifiers, such as hungry -2. Drop some.")
    return tuple(short)


def period_in(typed: str | None) -> Period:
    words = fold(typed or "day").removeprefix("every ").removeprefix("each ")
    every = read_period("day" if words == "daily" else words.removesuffix("ly"))
    if every.seconds % DAY or every.usual_span < DAILY.seconds:
        raise Refusal("Upkeep is due by whole days. Give day, week, month, or such as 10 days.")
    return every


def _in_place_of(old: Upkeep, new: Upkeep) -> Upkeep:
    """Payday stays where it was, and a shortage goes on until upkeep is next met."""
    lacks = tuple(good for good in old.lacks if good in dict(new.uses) and old.store == new.store)
    since = old.since if old.every == new.every else new.since
    return new.but(key=old.key, since=since, lacks=lacks, last_short=old.last_short)


def _saved(play: Play, upkeep: Upkeep) -> Upkeep:
    play.records.save(upkeep)
    for key in filter(None, (upkeep.store, upkeep.who.character)):
        keeping.rely_on_owner(play, key)
    play.card(upkeep)
    play.log(UpkeepSet(who=upkeep.who, uses=upkeep.uses, every=upkeep.every), about=upkeep)
    return upkeep


def kept_by(play: Play, upkeep: Upkeep) -> Kept:
    """The dead have left their crews and the party."""
    who = upkeep.who
    if who.is_party:
        return Kept(upkeep, tuple(each.key for each in cast.party(play)))
    if crew := play.records.get(Crew, who.crew) if who.crew else None:
        return Kept(upkeep, crew.members)
    one = play.records.get(Character, who.character) if who.character else None
    return Kept(upkeep, (one.key,) if one and not one.condition.is_dead else ())


def all_kept(play: Play) -> tuple[Kept, ...]:
    """The oldest takes first."""
    upkeeps = play.records.all(Upkeep)
    play.records.many(Crew, filter(None, (each.who.crew for each in upkeeps)))  # in one query
    return tuple(kept_by(play, upkeep) for upkeep in upkeeps)


def shortages_of(play: Play, who: Character) -> tuple[Modifier, ...]:
    """The modifiers on someone's work."""
    theirs = [
        Kept(each, (who.key,))
        for each in play.records.shelf(Upkeep, CAMPAIGN_SHELF)
        if (who.owner_id if each.who.is_party else who.key in kept_by(play, each).heads)
    ]
    return shortage_modifiers(theirs).get(who.key, ())


def standing(play: Play, upkeep: Upkeep) -> UpkeepStanding:
    return UpkeepStanding(
        kept_by(play, upkeep),
        keeping.name_of(play, upkeep.store),
        upkeep.next_due(play.now // DAY, play.almanac) * DAY,
        play.almanac,
    )


@names_goods
def _goods(play: Play) -> Iterator[Amount]:
    for upkeep in play.records.all(Upkeep):
        yield from upkeep.uses


@on_desk
def _listed(play: Play) -> Iterator[DeskItem]:
    for upkeep in play.records.all(Upkeep):
        status = f"{amounts_text(upkeep.uses)} each"
        status = f"short of {goods_text(upkeep.lacks)}" if upkeep.lacks else status
        yield DeskItem(address_of(upkeep), f"Upkeep: {upkeep.who.name}", status)
