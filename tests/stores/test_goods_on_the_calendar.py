import random
from collections import Counter
from itertools import pairwise
from statistics import fmean, stdev

import pytest

from rules.calendar.circles import circle_of_goods
from rules.calendar.events import CalendarEvent
from rules.calendar.expectations import expect
from rules.calendar.snapshot import require_playable
from rules.dates.almanac import Almanac
from rules.dates.calendars import OURS, Date
from rules.dates.periods import Period
from rules.errors import Refusal
from rules.learning.settings import LearningSettings, Rust
from rules.spans import DAY
from rules.stores.amounts import read_change
from rules.tasks.task import Status, Visibility
from tests.calendar.colonies import masons, run
from tests.dice import ScriptedDice
from tests.stores.economies import after, economy, held, keep_of, labourers, later, works

FIVE, OTHERS = labourers(5), labourers(5, "Other")


def smelter(name="Smelter", people=FIVE, **settings):
    return works(name, people, 20, "2 ore", "1 iron", **settings)


def news_in(played, kind):
    found = ((task.name, each) for task, report in played.projects for each in report.news)
    return [(name, each.day) for name, each in found if each.news.kind == kind]


def test_five_labourers_smelt_four_a_day():
    colony = economy(FIVE, smelter(), common="10000 ore")
    assert held(later(colony, 200))["iron"] / 200 == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_from_fifty_ore_they_make_exactly_twenty_five_and_stall(seed):
    colony = economy(FIVE, smelter(), common="50 ore")
    played = run(colony, 20, ScriptedDice(seed))
    assert held(after(colony, played)) == {"iron": 25}
    ((task, _),) = played.projects
    assert (task.lacks, task.progress, task.batches) == (("ore",), 0, 25)
    assert len(news_in(played, "stall")) == 1
    assert not news_in(run(after(colony, played), 20), "stall")


def test_ten_who_eat_three_empty_300_meals_on_day_ten_and_are_short_on_day_eleven():
    ten = labourers(10)
    colony = economy(ten, common="300 meals", kept=[keep_of(ten, "3 meals")])
    assert held(later(colony, 9)) == {"meals": 30}
    assert held(later(colony, 10)) == {}
    assert not run(colony, 10).goods.shortages
    stopped = run(colony, 30, until_news=True)
    assert stopped.span == 11 * DAY
    goes_on = run(after(colony, stopped), 19, until_news=True)
    assert goes_on.span == 19 * DAY
    assert [(each.is_news, each.times) for each in goes_on.goods.shortages] == [(False, 19)]


def test_wages_fall_due_on_the_last_evening_of_each_month():
    wages = keep_of(FIVE, "$10", every=Period(months=1))
    first_of_january = Almanac(first_day=OURS.number_of(Date(2023, 0, 1)))
    colony = economy(FIVE, common="$1000", kept=[wages]).but(almanac=first_of_january)
    paid = [1000 - held(later(colony, days))["$"] for days in (30, 31, 58, 59, 365)]
    assert paid == [0, 50, 50, 100, 600]


def test_a_shortage_slows_work_for_as_long_as_it_lasts():
    feast = CalendarEvent(key="feast", name="Feast", first=200, stores=read_change("5000 meals"))
    pit = works("Pit", FIVE, 10, yields="1 clay")
    colony = economy(FIVE, pit, common="500 meals", kept=[keep_of(FIVE, "1 meals", "hungry -4")])
    made = []
    for _ in range(3):
        before, colony = colony, later(colony.but(events=(feast,)), 100)
        made.append(held(colony)["clay"] - held(before).get("clay", 0))
    fed, hungry, fed_again = made
    assert fed == pytest.approx(800, rel=0.04)
    assert hungry < 0.65 * fed
    assert fed_again == pytest.approx(fed, rel=0.05)


def test_a_yield_serves_others_from_the_next_day_but_that_evenings_upkeep():
    mine = works("Mine", OTHERS, 10, yields="2 ore, 1 meals")
    colony = economy(FIVE + OTHERS, mine, smelter(), kept=[keep_of(FIVE, "1 meals")])
    played = run(colony, 1)
    assert "iron" not in held(after(colony, played))
    assert not played.goods.shortages
    assert held(later(colony, 2))["iron"] > 0


def test_a_task_can_use_its_own_yield_at_once():
    woods = works("Woods", FIVE, 10, "1 axe", "1 axe, 1 logs")
    assert held(later(economy(FIVE, woods, common="1 axe"), 1))["logs"] > 4


def test_goods_go_in_the_gms_order_and_a_stalled_crew_goes_to_its_next_project():
    trickle = CalendarEvent(
        key="cart", name="Cart", first=1, every=Period(seconds=DAY), stores=read_change("2 ore")
    )
    road = works("Road", OTHERS, 1_000_000, repeat=1)
    colony = economy(FIVE + OTHERS, smelter(), smelter("Second", OTHERS), road)
    played = run(colony.but(events=(trickle,)), 11)
    first, second, road = (task for task, _ in played.projects)
    assert (first.batches, second.batches, second.rounds, road.rounds) == (10, 0, 0, 88)
    assert road.progress > 700
    assert news_in(played, "stall") == [("Smelter", 1), ("Second", 1)]


def test_a_stalled_project_starts_again_by_itself_and_takes_its_people_back():
    cart = CalendarEvent(key="cart", name="Cart", first=5, stores=read_change("1000 ore"))
    colony = economy(FIVE, smelter(), works("Road", FIVE, 1_000_000, repeat=1)).but(events=(cart,))
    (_, smelted), (_, built) = run(colony, 8).projects
    assert (smelted.output.stalled_days, smelted.tally.rolls, built.tally.rolls) == (5, 120, 200)


def test_one_that_ends_makes_just_so_many_and_lets_the_next_start():
    forge = works("Forge", FIVE, 3, "1 iron", "1 axes", repeat=60)
    gate = works("Gate", FIVE, 100_000, "400 stone", repeat=1, after=["Forge"])
    colony = economy(FIVE, forge, gate, common="100 iron, 500 stone")
    played = run(colony, 10)
    assert held(after(colony, played)) == {"iron": 40, "axes": 60, "stone": 100}
    assert [task.status for task, _ in played.projects] == [Status.DONE, Status.LIVE]


def test_a_hidden_project_keeps_to_the_secret_store_and_never_stops_the_clock():
    colony = economy(FIVE, smelter(status=Status.HIDDEN), common="50 ore", secret="4 ore")
    played = run(colony, 5, until_news=True)
    assert played.span == 5 * DAY
    assert held(after(colony, played)) == {"ore": 50}
    assert held(after(colony, played), "secret") == {"iron": 2}


@pytest.mark.parametrize(("visibility", "iron"), [(Visibility.OPEN, 24), (Visibility.BLIND, 25)])
def test_a_wrong_result_spoils_one_batch_which_a_blind_task_counts(visibility, iron):
    colony = economy(FIVE, smelter(false_result="", visibility=visibility), common="50 ore")
    played = run(colony, 20)
    ((task, report),) = played.projects
    assert (held(after(colony, played)), task.spoiled) == ({"iron": iron}, 1)
    assert not report.seen().output.spoiled
    assert len(news_in(played, "spoiled")) == 25 - iron


def test_what_a_mild_setback_added_goes_with_its_batch():
    clumsy = masons(1, level=11, ST=10)
    kiln = works("Kiln", clumsy, 100, yields="1 pots", skill="Masonry")
    ((task, report),) = run(economy(clumsy, kiln), 90).projects
    assert report.tally.setbacks > 5
    assert task.set_total == 100
    assert task.points <= 120


def test_output_rises_as_the_workers_learn():
    crew = masons(5, level=11, ST=10)
    colony = economy(crew, works("Yard", crew, 50, yields="1 blocks", skill="Masonry"))
    made = [0]
    for _ in range(3):
        colony = later(colony, 400)
        made.append(held(colony)["blocks"])
    first, second, third = (b - a for a, b in pairwise(made))
    assert first * 1.1 < second < third


def chain():
    skilled = masons(3, ST=11)
    return economy(
        FIVE + OTHERS + skilled,
        works("Mine", OTHERS, 30, yields="2 ore, 2 meals"),
        smelter(),
        works("Forge", skilled, 15, "1.5 iron", "1 axes", skill="Masonry"),
        works("Road", FIVE, 40, yields="1 yards"),
        common="10 ore, 12 meals",
        kept=[keep_of(FIVE + skilled, "1 meals", "hungry -2")],
    )


def test_a_span_in_pieces_is_the_span_whole():
    """With the same dice, and no learning roll between, it is the same to the last hundredth."""
    for seed in range(8):
        whole, pieces, dice = later(chain(), 30, ScriptedDice(seed)), chain(), ScriptedDice(seed)
        for days in (1, 0.5, 0.5, 5, 1, 12, 10):
            pieces = later(pieces, days, dice)
        assert held(pieces) == held(whole)
        assert [(p.progress, p.taken) for p in pieces.projects] == [
            (p.progress, p.taken) for p in whole.projects
        ]


def test_the_preview_is_the_average_of_what_is_played():
    (store, _), *_ = expect(chain(), 30 * DAY).goods.stores
    expected = {good: amount / 100 for good, amount in store.goods}
    games = [held(later(chain(), 30, ScriptedDice(seed))) for seed in range(20)]
    made = [game["axes"] for game in games]
    assert expected["axes"] == pytest.approx(fmean(made), abs=max(2 * stdev(made), 1.5))


@pytest.mark.parametrize("seed", range(25))
def test_any_economy_conserves_its_goods(seed):
    chance, goods = random.Random(seed), ["ore", "iron", "meals", "$"]

    def some():
        picked = chance.sample(goods, chance.randint(0, 2))
        return ", ".join(f"{chance.randint(1, 500) / 100} {good}" for good in picked) or "nothing"

    people = masons(6, level=11, ST=10)
    projects = [
        works(
            *(f"Work {n}", chance.sample(people, 3), chance.randint(2, 60), some(), some()),
            repeat=chance.choice([1, 7, None]),
            skill=chance.choice([None, "Masonry"]),
        )
        for n in range(4)
    ]
    colony = economy(people, *projects, common="20 ore, 9 iron, 40 meals, $15")
    colony = colony.but(kept=(keep_of(people, "0.25 meals", "hungry -1"),))
    start, ledger = Counter(dict(colony.stores[0].goods)), Counter()
    for _ in range(4):
        played = run(colony, chance.randint(1, 9), ScriptedDice(seed))
        for _, page in played.goods.stores:
            assert len(page.lines) <= 5
            for line in page.lines:
                for good, amount in line.amounts:
                    ledger[line.cause.name, good] += amount
        colony = after(colony, played)
    for good, amount in colony.stores[0].goods:
        assert 0 <= amount == start[good] + sum(v for (_, g), v in ledger.items() if g == good)
    for task in colony.tasks.values():
        uses, yields, taken = (Counter(dict(each)) for each in (task.uses, task.yields, task.taken))
        assert task.batches <= (task.repeat or task.batches)
        for good in goods:
            made = task.batches * (yields[good] - uses[good]) - taken[good]
            assert ledger[task.name, good] == made


def test_a_circle_of_goods_is_found_only_while_nothing_can_start_it():
    mine = works("Mine", FIVE, 9, "1 picks", "1 ore")
    forge = works("Forge", FIVE, 9, "1 iron", "1 picks")
    stuck = economy(FIVE, mine, smelter(), forge)
    circle = circle_of_goods(stuck.projects, stuck.stores)
    assert {(task.name, good) for task, good in circle} == {
        ("Mine", "picks"), ("Forge", "iron"), ("Smelter", "ore"),
    }  # fmt: skip
    assert not circle_of_goods(stuck.projects, economy(FIVE, common="1 picks").stores)
    assert not circle_of_goods([*stuck.projects, works("Bog", FIVE, 9, yields="1 ore")], [])
    assert not circle_of_goods([smelter(), forge], [])


def from_hand_to_mouth():
    """The yard gets stone every third day, and its masons go to the road meanwhile."""
    crew = masons(4, level=11, ST=10)
    cart = CalendarEvent(
        key="cart",
        name="Cart",
        first=1,
        every=Period(seconds=3 * DAY),
        stores=read_change("1 stone"),
    )
    yard = works("Yard", crew, 10, "1 stone", "1 blocks", skill="Masonry")
    road = works("Road", [*FIVE[:1], *crew[:2]], 50, yields="1 yards", skill="Masonry")
    bakery = CalendarEvent(
        key="oven",
        name="Oven",
        first=0,
        every=Period(seconds=7 * DAY),
        stores=read_change("9 bread"),
    )
    colony = economy(crew + FIVE, yard, road, kept=[keep_of(crew, "0.5 bread", "hungry -3")])
    return colony.but(events=(cart, bakery))


@pytest.mark.parametrize("rust", [Rust.OFF, Rust.ON])
def test_a_crew_that_stalls_every_few_days_learns_just_as_if_each_day_were_played_alone(rust):
    daily, dice = from_hand_to_mouth().but(settings=LearningSettings(rust=rust)), ScriptedDice()
    whole = later(daily, 130)
    for _ in range(130):
        daily = later(daily, 1, dice)
    assert held(whole) == held(daily)
    assert whole.people == daily.people
    banked = [whole.people[f"Mason {n}"].training.on_the_job["masonry"] for n in (1, 4)]
    assert banked == [130 * 8 - 800, 43 * 8]


def test_ten_years_by_the_calendar_are_not_too_long():
    almanac = Almanac(first_day=OURS.number_of(Date(2023, 0, 1)))
    colony = economy(FIVE, kept=[keep_of(FIVE, "1 meals")]).but(almanac=almanac)
    require_playable(colony, almanac.after(0, Period(years=10)))
    with pytest.raises(Refusal, match="10 years at a time"):
        require_playable(colony, almanac.after(0, Period(years=11)))
