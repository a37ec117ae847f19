"""Stores, upkeep and work that makes goods, for the tests of the rules."""

from rules.calendar.snapshot import CalendarSnapshot
from rules.checks import read_modifiers
from rules.stores.amounts import read_recipe
from rules.stores.records import COMMON, Storehouse
from rules.stores.upkeep import Household, Kept, Upkeep
from tests.calendar import colonies
from tests.learning.learners import person


def labourers(count, name="Hand"):
    return [person(name=f"{name} {n + 1}", ST=10) for n in range(count)]


def works(name, people, points, uses="nothing", yields="nothing", repeat=None, **settings):
    """Plain labour by the hour, unless it is given a skill."""
    goods = {"uses": read_recipe(uses), "yields": read_recipe(yields), "repeat": repeat}
    return colonies.project(name, people, points=points, **{"skill": None} | goods | settings)


def keep_of(people, uses, short="", store=COMMON, **settings):
    name = f"{people[0].name} and others"
    upkeep = Upkeep(
        key=f"{name} {uses}",
        who=Household(crew=name, crew_name=name),
        uses=read_recipe(uses),
        store=store,
        since=0,
        short=read_modifiers(short),
        **settings,
    )
    return Kept(upkeep, tuple(each.key for each in people))


def economy(people, *projects, common="nothing", secret="nothing", kept=()) -> CalendarSnapshot:
    held = {"common": common, "secret": secret}
    stores = tuple(Storehouse(key=key, goods=read_recipe(goods)) for key, goods in held.items())
    return colonies.colony(people, *projects).but(stores=stores, kept=tuple(kept))


def after(snapshot, played):
    stores = {each.key: each for each in (*snapshot.stores, *(s for s, _ in played.goods.stores))}
    upkeeps = {each.key: each for each in played.goods.upkeeps}
    return colonies.after(snapshot, played).but(
        stores=tuple(stores.values()),
        kept=tuple(Kept(upkeeps.get(u.key, u), heads) for u, heads in snapshot.kept),
    )


def later(snapshot, days, dice=None):
    return after(snapshot, colonies.run(snapshot, days, dice))


def held(snapshot, store=COMMON):
    goods = next(each.goods for each in snapshot.stores if each.key == store)
    return {good: amount / 100 for good, amount in goods if amount}
