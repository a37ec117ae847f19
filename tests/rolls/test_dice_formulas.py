"""The grammar of dice, and rolling them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Throw, swing
from rules.errors import Refusal
from rules.rolling.formulas import Pool, read_formula, starts_as_dice
from rules.rolling.thrown import throw
from tests.dice import ScriptedDice


def read(text):
    return read_formula(text, {"thrust": Throw(1, 0), "swing": Throw(2, -1)}.get)


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("3d6", "3d", ""),
        ("2D + 1", "2d+1", ""),
        ("1d–2 cr", "1d−2 cr", ""),
        ("2d+1cut at the orc", "2d+1 cut", "at the orc"),
        ("6dx3", "6d×3", ""),
        ("(2d+1)*3", "(2d+1)×3", ""),
        ("d20 # initiative", "1d20", "initiative"),
        ("d%", "1d100", ""),
        ("2d10+1d4", "2d10+1d4", ""),
        ("3d(2) small piercing", "3d(2) pi-", ""),
        ("sw+2 cutting", "2d+1 cut", ""),
        ("1d burn/2 points", "1d burn", "per 2 points"),
        ("1d cries for help", "1d", "cries for help"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, dice, label):
    assert starts_as_dice(typed)
    assert (str(read(typed)), read(typed).label) == (dice, label)


@pytest.mark.parametrize(
    "typed",
    [
        *("4d6kh3", "4d6 kh3", "3d6!", "3d6 > 10", "2d+", "6dx3+2", "2d/2", "3#3d6", "2d.5"),
        *("2d cut +1", "2d cut and 1d burn", "(2d+1"),
        *("0d", "101d", "60d+60d", "1d1", "1d1001", "1dx0", "1d+10001", "1d " + "a" * 200),
    ],
)
def test_the_rest_is_refused(typed):
    assert starts_as_dice(typed)
    with pytest.raises(Refusal):
        read(typed)


@pytest.mark.parametrize("typed", ["DX", "dx-2", "12", "12-2", "Swimming", "Throwing", "Dodge"])
def test_a_skill_or_a_level_is_no_dice(typed):
    assert not starts_as_dice(typed)


POOLS = st.builds(Pool, st.integers(-20, 20).filter(bool), st.sampled_from([2, 4, 6, 6, 20, 1000]))


@given(
    st.lists(POOLS, min_size=1, max_size=5),
    st.integers(-99, 99),
    st.integers(1, 50),
    st.sampled_from(["", "cr", "cut", "pi-", "pi++"]),
    st.sampled_from(["", " "]),
    st.integers(0, 99),
)
def test_any_formula_reads_back_and_totals_its_faces(pools, adds, times, kind, gap, seed):
    terms = "".join(f"{gap}{'-+'[n > 0]}{gap}{abs(n)}d{sides}" for n, sides in pools)
    formula = read(f"({abs(adds)}{terms}{gap}{adds - abs(adds):+}){gap}x{gap}{times} {kind}")
    assert (formula.pools, formula.adds, formula.times) == (tuple(pools), adds, times)
    assert read(str(formula)) == formula
    thrown = throw(formula, ScriptedDice(seed), "dice")
    total = adds
    for (count, sides), faces in zip(pools, thrown.faces, strict=True):
        assert len(faces) == abs(count)
        assert all(1 <= face <= sides for face in faces)
        total += sum(faces) if count > 0 else -sum(faces)
    least = {"": total * times, "cr": 0}.get(kind, 1)
    assert thrown.total == max(total * times, least)


@given(st.text("0123456789dDx+-*() #%.cutrsw", max_size=20))
def test_any_text_is_dice_or_is_refused(text):
    try:
        formula = read(text)
    except Refusal:
        return
    assert read(str(formula)).pools == formula.pools


def test_swing_follows_the_table():
    scores = (1, 8, 9, 10, 13, 26, 27, 28, 39, 44, 45, 50, 55, 65, 70, 95, 100, 119)
    assert " ".join(str(swing(score)) for score in scores).replace("−", "-") == (
        "1d-5 1d-2 1d-1 1d 2d-1 5d 5d+1 5d+1 7d-1 7d-1 7d+1 8d-1 8d+1 9d+2 10d 12d+2 13d 14d"
    )


async def test_dice_need_no_character(table):
    table.dice.script(dice=[3, 4])
    newcomer = table.add_player("Cy")
    posted = (await newcomer.type("/roll check:2d+1 cut @everyone")).public
    assert "2d+1 cut · (3, 4) · 8 cut" in posted
    assert "@everyone" not in posted
    assert "(3, 4), +1 = 8 cut" in (await table.bob.tap("Why?")).text
    await table.gm.type("/undo")


async def test_real_dice_are_checked_and_need_leave(table):
    assert (await table.ann.type("/roll check:2d+1 dice:7")).refused
    assert (await table.gm.type("/roll check:2d+1 dice:13")).refused
    assert "7 (entered) · 8" in (await table.gm.type("/roll check:2d+1 dice:7")).public


async def test_secret_dice_can_be_shown_later(table):
    table.dice.script(secret=[16])
    assert "17" not in (await table.ann.type("/roll check:d20 secret:true")).text
    assert "17" in (await table.gm.tap("Show the table")).text + table.posts()[-1]


async def test_the_gm_can_roll_dice_for_each_of_the_party(table):
    table.dice.script(dice=[6, 6])
    posted = (await table.gm.type("/ask check:thrust")).public
    assert "Murdock · thrust · 1d−2 · (6) · 4 damage" in posted
    assert "Hilda · thrust · 1d−1 · (6) · 5 damage" in posted
