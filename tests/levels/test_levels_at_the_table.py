"""Rolls, /spend, /skill load and /character export, on sheets that have bonuses and defaults."""

import json

import pytest

from tests.levels.sheets import attached, from_skill, priest, ranger, row, trait
from tests.tables import restart


@pytest.fixture
def seated(empty_table):
    async def seat(file, points=60, spending="never"):
        await empty_table.gm.type("/campaign start")
        if spending:
            await empty_table.gm.type(f"/campaign learning spending:{spending}")
        if isinstance(file, str):
            await empty_table.ann.type(f"/character set name:Odo stats:{file}")
        else:
            await empty_table.ann.type("/character import", file=attached(file))
        await empty_table.gm.type(f"/award points:{points}")
        return empty_table

    return seat


async def rolled(table, check):
    text = (await table.ann.type(f"/roll check:{check}")).public
    return int(text.split(" vs ")[1].split()[0])


async def exported(table, file):
    answer = await table.ann.type("/character export", file=attached(file))
    return json.loads(await answer.files[0].read()), answer.text


def named(file, name):
    return next(each for each in file["skills"] + file.get("spells", []) if each["name"] == name)


def score(file, key):
    return next(each for each in file["attributes"] if each["attr_id"] == key)


async def load(table, *rows, name="Skills.skl"):
    data = json.dumps({"version": 5, "rows": rows}).encode()
    return (await table.gm.type("/skill load", file=(name, data))).text


async def test_new_rows_are_written_so_that_gcs_gives_the_same_level(seated):
    table = await seated(ranger())
    for skill in ("Climbing", "First Aid", "Force Sword"):
        await table.ann.type(f"/spend skill:{skill} points:2")
    posted = (await table.ann.type("/spend skill:Broadsword points:4")).public
    assert "With it: Shortsword 15" in posted
    file, _ = await exported(table, ranger())
    climbing = named(file, "Climbing")
    assert climbing["calc"] == {"level": 10, "rsl": "DX+0"}
    assert climbing["encumbrance_penalty_multiplier"] == 1
    assert named(file, "First Aid")["tech_level"] == "3"
    assert "Combat" in named(file, "Force Sword")["tags"]
    assert named(file, "Shortsword")["defaulted_from"]["points"] == 12


async def test_a_priest_s_new_spell_is_like_her_others_whatever_the_library_says(seated):
    table = await seated(priest())
    await load(table, row("p", "Bless", "iq/h", 1, None, power_source="Arcane", college=["Meta"]))
    assert "level 13" in (await table.ann.type("/spend skill:Bless points:1")).public
    bless = named((await exported(table, priest()))[0], "Bless")
    assert (bless["power_source"], bless["college"]) == ("Clerical", ["Meta"])


async def test_a_technique_stops_at_the_limit_in_its_file(seated):
    table = await seated(ranger())
    refusal = await table.ann.type("/spend skill:Sweep Aside points:3")
    assert "maximum of 11. Spend 2 or fewer" in refusal.text
    posted = (await table.ann.type("/spend skill:Sweep Aside points:2")).public
    assert "That is its maximum" in posted


async def test_an_optional_specialty_is_2_less_for_the_rest_of_its_skill(seated):
    table = await seated(ranger())
    checks = ("Physics (Optics)", "Physics", "Physics (Acoustics)", "Physics (DX)")
    assert [await rolled(table, each) for each in checks] == [12, 10, 10, 10]


async def test_a_technique_rolls_on_another_attribute(seated):
    table = await seated("DX 12, IQ 14, Karate-14, Kicking-13")
    checks = ("Kicking (IQ)", "Elbow Strike (IQ)", "Kicking (DX)")
    assert [await rolled(table, each) for each in checks] == [15, 14, 13]


async def test_a_wildcard_is_asked_only_its_attribute(seated):
    table = await seated("DX 12, IQ 12, Sleuth!-12")
    assert list((await table.ann.type("/spend skill:Sleuth! points:12")).boxes) == ["Its attribute"]
    assert "24 → 36 points, level 12 → 13" in (await table.ann.fill("iq")).public


async def test_libraries_add_defaults_and_take_none_away(seated):
    table = await seated("DX 12, IQ 12, Broadsword-15, Machinist/TL3-16, Acting-14")
    at_tl = [{"when_tl": {"compare": each, "qualifier": 4}} for each in ("at_least", "at_most")]
    defaults = [from_skill("Machinist", -3, **at_tl[0]), from_skill("Machinist", -5, **at_tl[1])]
    feint = row("q", "Feint", "h", 1, None, default=from_skill("Acting", 0))
    armoury = row("s", "Armoury", "iq/a", 1, None, specialization="Mail", defaults=defaults[:1])
    await load(table, feint, armoury)
    smith = row("s", "Smith", "iq/a", 1, None, defaults=defaults[1:])
    other = feint | {"default": from_skill("Dancing", 0)}
    assert "from Skills 2" in await load(table, smith, other)
    assert "from Skills 2" in await load(table, smith, other)
    checks = ("Feint (Broadsword)", "Feint (Acting)", "Armoury (Mail)", "Smith (Iron)")
    assert [await rolled(table, each) for each in checks] == [15, 14, 7, 7]
    assert await rolled(table, "Smith (Gold)") == 11
    await table.gm.type("/skill remove Skills 2 (library)")
    assert "Acting+0" in (await table.gm.type("/skill list name:Feint")).text


async def test_ritual_spells_and_custom_attributes_load(seated):
    table = await seated("IQ 12, Ritual Magic (Fire)-14")
    ritual = {"base_skill": "Ritual Magic", "college": ["Fire"], "prereq_count": 2}
    spells = row("r", "Kindle", "h", 0, None, **ritual), row("p", "Dim", "qn/h", 1, None)
    assert "Loaded 2 skills" in await load(table, *spells, name="Spells.spl")
    assert await rolled(table, "Kindle") == 12
    assert "level 12 → 13" in (await table.ann.type("/spend skill:Kindle points:2")).public
    assert list((await table.ann.type("/spend skill:Dim points:1")).boxes) == ["QN"]
    assert "level 11" in (await table.ann.fill("13")).public
    assert "Odd (no difficulty)" in await load(table, {"id": "s1", "name": "Odd"})


async def test_an_attribute_takes_all_that_rests_on_it_into_the_file_and_is_paid_once(seated):
    table = await seated(ranger(), points=70)
    assert "costs 20 points a level" in (await table.ann.type("/spend skill:DX points:30")).text
    posted = (await table.ann.type("/spend skill:dx points:20")).public
    assert "DX 12 → 13" in posted
    assert "Shortsword 15, Karate 13 and Kicking (Karate) 11" in posted
    await table.ann.type("/spend skill:IQ points:20")
    await table.ann.type("/spend skill:Will points:5")
    await table.ann.type("/spend skill:ST points:10")  # which lightens her load
    await restart(table)
    checks = ("Stealth", "Swimming", "Tracking", "Will", "HP")
    wanted = [14, 10, 17, 14, 11]
    assert [await rolled(table, each) for each in checks] == wanted
    await table.ann.type("/character import", file=attached(ranger()))
    assert [await rolled(table, each) for each in checks] == wanted

    file, _ = await exported(table, ranger())
    assert score(file, "will") == {"attr_id": "will", "adj": 1, "calc": {"value": 14, "points": 5}}
    values = [score(file, key)["calc"]["value"] for key in ("per", "fright_check", "basic_move")]
    assert values == [13, 14, 6]
    assert (file["calc"]["dodge"][0], file["calc"]["basic_lift"]) == (9, "24 lb")
    assert named(file, "Stealth")["calc"]["level"] == 14
    assert (await exported(table, file))[0] == file
    await table.ann.type("/character import", file=attached(file))
    assert [await rolled(table, each) for each in checks] == wanted
    assert "15 unspent" in (await table.ann.type("/character show")).text
    assert "lacks nothing" in (await table.ann.type("/character export")).text


async def test_an_attribute_moves_typed_levels_and_waits_to_be_copied(seated):
    table = await seated("DX 12, IQ 10, HT 11, Dodge 8, Stealth-13, Basketry-12")
    posted = (await table.ann.type("/spend skill:DX+1 points:20")).public
    assert "With it: Dodge 9 and Stealth 14" in posted
    assert "do not know the attribute of Basketry" in posted
    await table.ann.type("/character set name:Odo stats:DX 12, Stealth-13, Knife-12")
    assert [await rolled(table, each) for each in ("DX", "Stealth", "Knife")] == [13, 14, 13]
    assert "DX: +1" in (await table.ann.type("/character export")).text
    await table.ann.type("/character set name:Odo stats:DX 13")
    assert "DX: +1" not in (await table.ann.type("/character export")).text
    assert "HT 11 → 12" in (await table.ann.type("/spend skill:Health points:10")).public
    assert "FP 12 → 14" in (await table.ann.type("/spend skill:FP points:6")).public


@pytest.mark.parametrize("on_sheet", ["Combat Reflexes", "Quick in a Fight"])
async def test_an_advantage_is_a_name_and_a_cost_that_the_gm_allows(seated, on_sheet):
    table = await seated(ranger(), points=20)
    await table.ann.type("/spend skill:Combat Reflexes points:15")
    assert "asked the GM" in (await table.ann.tap("An advantage")).text
    await table.gm.type("/gm")
    await table.gm.tap("Tamsin")
    await table.gm.tap("Allow")
    file, text = await exported(table, ranger())
    assert "Combat Reflexes: add it, for 15 points" in text
    assert len(file["skills"]) == len(ranger()["skills"])
    file["traits"].append(trait(on_sheet, calc={"points": 15}))
    await table.ann.type("/character import", file=attached(file))
    assert "5 unspent" in (await table.ann.type("/character show")).text
    assert "lacks nothing" in (await table.ann.type("/character export")).text


async def test_a_skill_rolled_before_the_first_award_needs_no_yes(table):
    await table.ann.type("/roll check:Lockpicking")
    await table.gm.type("/award points:4")
    assert "8 → 10 points" in (await table.ann.type("/spend skill:Lockpicking points:2")).public
