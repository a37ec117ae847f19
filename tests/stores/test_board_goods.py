"""What the board's trial games say of goods and batches is held to games that the engine plays."""

import pickle

import pytest

from rules.calendar.board import Hindrance, affected_by, obstacle_to
from rules.calendar.events import CalendarEvent
from rules.calendar.prospects import prospects_of
from rules.dates.periods import read_period
from rules.spans import DAY
from rules.stores.amounts import read_change
from rules.stores.records import SECRET
from rules.tasks.task import Status
from tests.calendar.colonies import masons, run
from tests.dice import ScriptedDice
from tests.stores.economies import after, economy, held, keep_of, labourers, works

GAMES = 100
SKILLED = {"skill": "Masonry", "interval": DAY}


def goods_of(prospects):
    return {each.shelf.good: each for each in prospects.goods}


def a_hard_winter():
    """The farm falls behind, hunger slows everyone, and the smiths dig whenever iron is lacking."""
    farmers, miners, smiths = (masons(3, name=name) for name in ("Farmer", "Miner", "Smith"))
    return economy(
        [*farmers, *miners, *smiths],
        works("Farm", farmers, 4, yields="7 meals", **SKILLED),
        works("Forge", smiths, 9, uses="4 ore", yields="1 axes", **SKILLED),
        works("Mine", miners, 4, yields="1 ore", **SKILLED),
        works("Quarry", smiths, 3, yields="1 stone", **SKILLED),
        common="250 meals, 30 ore",
        kept=[keep_of([*farmers, *miners, *smiths], "3 meals", short="hungry -2")],
    )


def test_the_band_holds_about_four_in_five_played_games():
    snapshot, days = a_hard_winter(), 50
    board = goods_of(prospects_of(snapshot, days))
    played = [run(snapshot, days, ScriptedDice(seed)) for seed in range(GAMES)]
    for good in ("axes", "stone"):
        low, likely, high = (band[-1] / 100 for band in board[good].course[2:5])
        ends = sorted(held(after(snapshot, each)).get(good, 0) for each in played)
        assert sum(low <= end <= high for end in ends) / GAMES >= 0.73, good
        assert sum(low < end < high for end in ends) / GAMES <= 0.87, good
        assert ends[GAMES // 2] == pytest.approx(likely, abs=1 + (high - low) / 8), good
    quick, likely, slow, chance = board["meals"].shortage[:4]
    firsts = sorted(s.first_day + 1 for each in played for s in each.goods.shortages)
    assert len(firsts) / GAMES == pytest.approx(chance, abs=0.08)
    assert sum(quick <= day <= slow for day in firsts) / len(firsts) >= 0.73
    assert sum(quick < day < slow for day in firsts) / len(firsts) <= 0.87
    assert firsts[len(firsts) // 2] == pytest.approx(likely, abs=2)


def test_the_check_values_hold_on_the_board():
    hands, eaters = labourers(5), labourers(10, "Eater")
    smelter = works("Smelter", hands, 20, uses="2 ore", yields="1 iron")
    snapshot = economy(
        hands, smelter, common="50 ore, 300 meals", kept=[keep_of(eaters, "3 meals")]
    )
    prospects = prospects_of(snapshot, 30)
    board = goods_of(prospects)
    assert [band[-1] for band in board["iron"].course[2:5]] == [2500] * 3
    assert board["meals"].course.likely[9:11] == [3000, 0]
    assert board["meals"].shortage[:4] == (11, 11, 11, 1)
    assert board["ore"].stall.likely == 7
    assert prospects.projects["Smelter"].hold.good == "ore"
    assert b"numpy" not in pickle.dumps(prospects)


def test_a_project_that_repeats_ends_with_its_last_batch_and_an_endless_one_never():
    smiths, diggers = labourers(5), labourers(5, "Digger")
    forge = works("Forge", smiths, 20, repeat=60, batches=20)
    snapshot = economy([*smiths, *diggers], forge, works("Mine", diggers, 20, yields="1 ore"))
    prospects = prospects_of(snapshot)
    mine = prospects.projects["Mine"]
    assert prospects.everything.likely == prospects.projects["Forge"].finish.likely
    assert prospects.everything.likely in (10, 11)
    assert (mine.finish.chance, mine.hold) == (0, None)
    assert mine.batches[1] == pytest.approx(4 * 365, rel=0.01)
    assert obstacle_to(snapshot.projects[1], snapshot, prospects) is None


def test_goods_go_in_the_gms_order_and_a_project_without_them_says_so():
    crews = [labourers(5, name) for name in "AB"]
    gate, wall = (
        works(name, crew, 200, uses="400 stone", repeat=1)
        for name, crew in zip(("Gate", "Wall"), crews, strict=True)
    )
    snapshot = economy([*crews[0], *crews[1]], gate, wall, common="500 stone")
    prospects = prospects_of(snapshot)
    assert obstacle_to(gate, snapshot, prospects) is None
    assert obstacle_to(wall, snapshot, prospects) == (Hindrance.NO_GOODS, None)
    assert goods_of(prospects)["stone"].course.likely[-1] == 10_000


def test_a_stalled_project_starts_when_an_event_brings_its_goods_however_late():
    crew = labourers(5)
    gate = works("Gate", crew, 200, uses="400 stone", repeat=1)
    caravan = CalendarEvent(key="c", name="Caravan", first=500, stores=read_change("400 stone"))
    prospect = prospects_of(economy(crew, gate).but(events=(caravan,))).projects["Gate"]
    assert prospect.likely_start == pytest.approx(500, abs=3)


def test_a_project_may_use_its_own_yield_and_a_hidden_one_keeps_to_the_secret_store():
    crew = labourers(5)
    herd = works("Herd", crew, 20, uses="2 goats", yields="3 goats", status=Status.HIDDEN)
    snapshot = economy(crew, herd, secret="2 goats")
    (goats,) = prospects_of(snapshot, 20).goods
    played = held(after(snapshot, run(snapshot, 20)), SECRET)["goats"]
    assert goats.shelf.store == SECRET
    assert goats.course.likely[-1] / 100 == pytest.approx(played, abs=5)


def test_people_lent_by_a_stalled_project_are_counted_after_the_first_year_too():
    miner, smiths = labourers(1, "Miner"), labourers(2)
    daily = {"interval": DAY}
    snapshot = economy(
        [*miner, *smiths],
        works("Mine", miner, 8, yields="1 ore", **daily),
        works("Forge", smiths, 4, uses="1 ore", **daily),
        works("Road", smiths, 2000, repeat=1, **daily),
    )
    likely = prospects_of(snapshot).projects["Road"].finish.likely
    played = [run(snapshot, 1500, ScriptedDice(seed)).projects[2][1].last_day for seed in range(2)]
    assert sum(played) / 2 == pytest.approx(likely, rel=0.07)


def test_a_change_bears_on_what_shares_its_goods_or_goes_hungry_for_them():
    snapshot = a_hard_winter()
    assert affected_by(["Farm"], snapshot) == {"Farm", "Forge", "Mine", "Quarry"}
    assert affected_by(["Mine"], snapshot.but(kept=())) == {"Forge", "Mine", "Quarry"}


def test_monthly_wages_run_out_on_a_pay_day():
    wages = keep_of(labourers(4), "$100", every=read_period("month"))
    (money,) = prospects_of(economy([], common="$1000", kept=[wages])).goods
    assert money.shortage[:4] == (90, 90, 90, 1)
