"""Defences, weapons and damage, Fright Checks, self-control and reactions."""

import pytest

from rules.rolling.reactions import grade_of


async def hilda_has(table, stats):
    answer = await table.bob.type(f"/character set name:Hilda stats:{stats}")
    assert not answer.refused, answer


async def posted(person, command):
    return (await person.type(command)).public


async def test_defences_are_worked_out_where_the_sheet_has_none(table):
    await hilda_has(table, "Broadsword-15, Shield-12")
    for defence, level in {"Dodge": 8, "parry": 10, "Block": 9}.items():
        assert f"vs {level}" in await posted(table.bob, f"/roll {defence}")
    await hilda_has(table, "Combat Reflexes")
    assert "vs 11" in await posted(table.bob, "/roll Parry")
    assert "vs 1" in await posted(table.bob, "/roll check:Dodge modifier:-8")


async def test_which_parry_is_asked_once_and_changed_by_naming_another(table):
    await hilda_has(table, "Broadsword-15, Knife-12")
    assert not await posted(table.bob, "/roll Parry")
    assert "vs 9" in (await table.bob.tap("Parry (Knife)")).public
    assert "Parry (Knife)" in await posted(table.bob, "/roll Parry")
    await table.bob.type("/roll check:Parry (Broad)")
    assert "vs 10" in await posted(table.bob, "/roll Parry")


async def test_a_hit_does_damage_once_and_a_miss_none(table):
    await hilda_has(table, "Axe (13): sw+2 cut")
    table.dice.script(roll=[14, 9], dice=[3])
    assert "Damage" not in (await table.bob.type("/roll Axe")).buttons
    hit = await table.bob.type("/roll Axe")
    assert (await table.ann.tap("Damage", hit)).refused
    assert "Axe · 1d+4 cut · (3) · 7 cut" in (await table.bob.tap("Damage", hit)).public
    assert (await table.bob.tap("Damage", hit)).refused


async def test_a_weapon_skills_damage_is_asked_for_once(table):
    await hilda_has(table, "Broadsword-15")
    table.dice.script(roll=[9, 9], dice=[1, 2])
    await table.bob.type("/roll Broadsword")
    await table.bob.tap("Damage")
    assert "4 cut" in (await table.bob.fill("sw+1 cut")).public
    await table.bob.type("/roll Broadsword")
    assert "5 cut" in (await table.bob.tap("Damage")).public


async def test_a_hit_that_was_called_for_has_its_damage_too(table):
    await hilda_has(table, "Claw (14): 1d cut")
    table.dice.script(roll=[9], dice=[2])
    await table.gm.type("/ask check:claw who:Hilda")
    await table.bob.tap("Roll")
    assert "2 cut" in (await table.bob.tap("Damage")).public


async def test_luck_turns_a_miss_into_a_hit_and_a_fright_into_none(table):
    await hilda_has(table, "Luck, Claw (14): 1d cut")
    table.dice.script(roll=[15, 15], luck=[9, 12, 9, 12], dice=[2])
    await table.bob.type("/roll Claw")
    await table.bob.tap("Luck")
    assert "2 cut" in (await table.bob.tap("Damage")).public
    table.jump_ahead(3600)
    await table.bob.type("/roll fright")
    lucky = (await table.bob.tap("Luck")).public
    assert "success" in lucky
    assert "Table" not in lucky


async def test_a_weapon_follows_its_skill(table):
    await hilda_has(table, "Spear-12, Spear (Thrown) (10): 1d imp")
    await hilda_has(table, "Spear-14")
    assert "vs 12" in await posted(table.bob, "/roll Thrown")


async def test_the_table_sees_an_npcs_damage_and_not_the_dice(table):
    await table.gm.type("/character set name:Wolf npc:true stats:ST 10, Claw (14): 1d+1 cut")
    table.dice.script(roll=[9], dice=[4])
    await table.gm.type("/roll check:claw character:Wolf")
    damage = await table.gm.tap("Damage")
    assert damage.public == "Wolf · Claw · 5 cut"
    assert "1d+1" in damage.text
    assert "1d+1" not in (await table.ann.tap("Why?")).text


@pytest.mark.parametrize("stats", ["Will 16", "Will 10, Fright Check 16"])
async def test_a_fright_check_fails_on_14_and_gives_the_line_of_the_table(table, stats):
    await hilda_has(table, stats)
    table.dice.script(roll=[14], fright=[11])
    assert "14 vs 13 · failure by 1 · 😱 12 on the Fright Check Table (B360)" in await posted(
        table.bob, "/roll check:Fright Check"
    )
    assert "13 at most = 13" in (await table.bob.tap("Why?")).text


async def test_the_limit_of_13_comes_after_modifiers(table):
    await hilda_has(table, "Will 12, Fearlessness 2, Combat Reflexes")
    assert "vs 13" in await posted(table.bob, "/roll check:Fright Check -3")
    assert "vs 12" in await posted(table.bob, "/roll check:fright modifier:-4")


async def test_a_call_for_fright_spares_the_unfazeable_and_keeps_a_hidden_margin(table):
    await hilda_has(table, "Unfazeable")
    table.dice.script(roll=[12], fright=[10])
    await table.gm.type("/ask check:Fright Check modifier:ghost -3 (hidden)")
    assert "Unfazeable, so no roll" in (await table.bob.tap("Roll")).text
    assert "Table" not in (await table.ann.tap("Roll")).text
    assert "13 on the Fright" in (await table.gm.tap("Why?")).text
    assert (await table.bob.type("/roll check:Fright Check")).refused


async def test_self_control_is_against_the_traits_number(table):
    await hilda_has(table, "Bad Temper (9), Greed")
    assert "vs 9" in await posted(table.bob, "/roll check:bad temper")
    await table.bob.type("/roll self-control")
    assert "vs 12" in (await table.bob.tap("Greed")).public
    card = await table.gm.type("/ask check:Bad Temper")
    assert "Waiting for Hilda" in card.text
    assert "Murdock" not in card.text
    assert "vs 9" in (await table.bob.tap("Roll")).text


async def test_a_reaction_is_secret_and_its_modifiers_are_ticked(table):
    await hilda_has(table, "Charisma 1, Reaction +2 from masons")
    table.dice.script(secret=[11])
    rolled = await table.gm.type("/roll check:reaction character:Hilda")
    assert not rolled.public
    assert "12, Neutral" in rolled.text
    assert "14, Good" in (await table.gm.tap("☐ +2 from masons")).text
    assert "13, Good" in (await table.gm.tap("☑ +1 Charisma")).text
    assert "Reaction" not in (await table.bob.type("/log")).text


async def test_a_modifier_for_some_leaves_the_one_for_everyone(table):
    await hilda_has(table, "Reaction +1")
    await hilda_has(table, "Reaction +2 from masons")
    assert "from everyone +1" in (await table.gm.type("/roll check:reaction character:Hilda")).text


def test_reactions_have_eight_grades():
    assert [grade_of(result) for result in (0, 1, 3, 4, 7, 12, 13, 18, 19)] == [
        *("Disastrous", "Very Bad", "Very Bad", "Bad", "Poor"),
        *("Neutral", "Good", "Very Good", "Excellent"),
    ]


async def test_only_the_gm_takes_damage_off_hp(table):
    table.dice.script(dice=[4])
    await table.bob.type("/roll check:1d+1 cut")
    assert (await table.bob.tap("Take off HP")).refused
    assert (await table.gm.tap("Take off HP")).boxes["HP lost"]["value"] == "5"
    assert (await table.gm.fill("Murdock", "Hilda")).refused
    await table.gm.tap("Take off HP")
    assert "5 HP" in (await table.gm.fill("Murdock")).text


async def test_a_scene_rolls_dice_and_calls_for_a_fright_check(table):
    notes = b"# Alley\n## Scene: Ambush\n- roll: 1d+1 cut\n- check: Fright Check -2\n"
    await table.gm.type("/adventure import", file=("alley.md", notes))
    await table.gm.type("/adventure show part:Ambush")
    table.dice.script(dice=[4], roll=[12])
    assert "1d+1 cut · (4) · 5 cut" in (await table.gm.tap("Roll 1d+1")).public
    await table.gm.tap("Call for Fright")
    assert "12 vs 10" in (await table.ann.tap("Roll")).text


async def test_a_feint_does_no_damage(table):
    await hilda_has(table, "Broadsword-15")
    table.dice.script(roll=[9])
    assert (await table.bob.type("/roll Feint (Broadsword)")).buttons == ["Why?"]


async def test_a_reaction_that_waited_in_the_inbox_can_be_ticked(table):
    await hilda_has(table, "Reaction +2 from masons")
    table.gm.close_dms()
    table.dice.script(secret=[11])
    await table.bob.type("/roll check:reaction")
    assert "11, Neutral" in (await table.gm.type("/inbox")).text
    assert "13, Good" in (await table.gm.tap("☐ +2 from masons")).text
