"""`spadework simulate`."""

import json

import pytest

from bot.cli import main
from bot.cogs.adventures.commands.adventures import shipped

SMITHY = """# Smithy
## Stores
- 300 meals
- 50 ore
- 1 =cmd()

## Upkeep: Smiths
- uses: 6 meals

## Project: Smelter
- points: 20
- crew: Smiths
- uses: 2 ore
- yields: 1 iron
- repeat: forever

## Crew: Smiths
- 5 x ST 10
"""
LATER = """
## Event: Thaw
- when: 10 days
- opens: Weir

## Project: Weir
- skill: Fishing
- duration: 1 day
- crew: 1 x IQ 12, Per 12, Fishing-12
- yields: 1 eels
- repeat: forever
"""


@pytest.fixture
def simulate(tmp_path, capsys):
    def run(*options, text=SMITHY):
        (path := tmp_path / "smithy.md").write_text(text, encoding="utf-8")
        status = main(["simulate", str(path), *map(str, options)])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_the_check_values_hold_in_every_run(simulate):
    found = json.loads(simulate("--for", "20 days", "--runs", 3, "--seed", 1, "--json"))
    goods = {each["good"]: each for each in found["goods"]}
    assert set(goods["iron"]["end"].values()) == {25}
    assert goods["meals"]["course"]["likely"][:12] == [*range(300, -1, -30), 0]
    assert goods["iron"]["course"]["low"] != goods["iron"]["course"]["high"]
    (shortage,) = found["shortages"]
    assert (shortage["first_day"]["likely"], shortage["missed"]["likely"]) == (11, 300)
    assert found["projects"][0]["lacked"] == ["ore"]


def test_a_seed_repeats_a_run_and_a_goods_name_stays_text(simulate, tmp_path):
    sheets = [tmp_path / f"{name}.csv" for name in "abc"]
    for sheet, seed in zip(sheets, (7, 7, 8), strict=True):
        text = simulate("--for", "2 weeks", "--seed", seed, "--csv", sheet)
    first, again, other = (each.read_text(encoding="utf-8-sig") for each in sheets)
    assert first == again != other
    assert """0,"","'=cmd()","common",1,1,1""" in first
    assert "Smiths: meals  day 11  4      120" in text


def test_an_event_opens_its_project_and_the_worker_learns(simulate):
    text = SMITHY.partition("## Upkeep")[0] + LATER
    found = json.loads(simulate("--for", "3 years", "--seed", 1, "--json", text=text))
    eels = next(each for each in found["goods"] if each["good"] == "eels")
    course = dict(zip(found["days"], eels["course"]["likely"], strict=True))
    assert course[9] == 0 < course[21]
    assert eels["came"] == eels["end"]
    (skill,) = found["skills"]
    assert skill["after"]["likely"] > 12


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        (["--for", "a while"], SMITHY, "a while"),
        (["--for", "1 day", "--runs", 0], SMITHY, "from 1 to 1,000"),
        (["--for", "1 day", "--csv", "no/such/folder.csv"], SMITHY, "folder that exists"),
        (["--for", "1 day"], "Just notes.", "nothing that time would change"),
        (["--for", "1 day"], SMITHY.replace("2 ore", "ore"), "smithy.md:13: I cannot read"),
    ],
    ids=range(5),
)
def test_bad_input_is_named(simulate, options, text, cause):
    assert cause in simulate(*options, text=text)


def test_the_shipped_colony_goes_hungry_at_first_and_then_piles_up_no_mountain(simulate):
    colony = shipped("coldhearth").decode()
    found = json.loads(simulate("--for", "4 years", "--seed", 1, "--json", text=colony))
    meals = next(each for each in found["goods"] if each["good"] == "meals")
    assert all(120 < each["first_day"]["likely"] < 150 for each in found["shortages"])
    assert len(found["shortages"]) == 6
    assert 5_000 < meals["end"]["likely"] < 20_000
    assert found["projects"][0]["lacked"] == ["compost"]
