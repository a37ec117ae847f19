"""Typed stats change what they name, and nothing else."""

import pytest

MARTA = "/character set name:Marta stats:ST 9, IQ 13, Merchant-15 npc:true"


@pytest.mark.parametrize("command", ["/crew add name:Guild", "/crew new name:Fences"])
async def test_a_crew_line_adds_to_a_sheet(table, command):
    await table.gm.type(MARTA)
    await table.gm.type("/crew new name:Guild members:2 x Masonry-12")
    await table.gm.type(f"{command} members:Marta: Leadership-12")
    sheet = (await table.gm.type("/character show Marta")).text
    assert all(stat in sheet for stat in ("IQ 13", "Merchant 15", "Leadership 12"))


async def test_a_paste_with_no_attributes_asks_before_it_replaces_a_sheet(table):
    await table.gm.type(MARTA)
    await table.gm.type("/character import npc:true")
    await table.gm.fill("Marta: Leadership-12")
    await table.gm.tap("Add them")
    sheet = (await table.gm.type("/character show Marta")).text
    assert "Merchant 15" in sheet
    assert "Leadership 12" in sheet


@pytest.mark.parametrize(
    ("stats", "check"),
    [("Dodge 9", "Dodge"), ("dodge-9", "dodge"), ("DX 13, Parry (Staff) 9", "Parry")],
)
async def test_a_defence_can_be_set_and_rolled(table, stats, check):
    assert not (await table.ann.type(f"/character set name:Murdock stats:{stats}")).refused
    assert "vs 9" in (await table.ann.type(f"/roll check:{check}")).public


async def test_a_defence_from_a_form_can_be_changed(table):
    await table.ann.type("/roll check:Block")
    assert "vs 8" in (await table.ann.fill("8")).public
    await table.ann.type("/character set name:Murdock stats:Block 10")
    assert "vs 10" in (await table.ann.type("/roll check:Block")).public


async def test_a_gms_typed_level_stands_over_what_study_earned(table):
    await table.gm.type("/character set name:Murdock stats:IQ 12, Masonry-13")
    table.dice.script(learning=[3] * 40)
    await table.ann.type("/learn skill:Masonry hours:1000")
    assert "vs 13" not in (await table.ann.type("/roll check:Masonry")).public

    answer = await table.gm.type("/character set name:Murdock stats:Masonry-13")

    assert "→ 13" in answer.text
    assert "on your sheet" not in answer.text
    assert "vs 13" in (await table.ann.type("/roll check:Masonry")).public


async def test_a_slip_in_a_name_is_queried_before_it_makes_a_second_character(table):
    asked = await table.ann.type("/character set name:Murdok stats:Climbing-12")
    assert "Is “Murdok” Murdock, or someone new?" in asked.text
    assert "Updated Murdock" in (await table.ann.tap("Murdock")).text

    await table.ann.type("/character set name:Murdok stats:Climbing-12")
    assert "Made Murdok" in (await table.ann.tap("Someone new")).text


async def test_a_slip_is_never_taken_for_an_npc_by_a_player_or_for_another_number(table):
    await table.gm.type("/character set name:Guard 1 stats:ST 11 npc:true")
    assert "Made" in (await table.gm.type("/character set name:Guard 2 stats:ST 9 npc:true")).text
    assert "Made" in (await table.ann.type("/character set name:Guart 1 stats:ST 9")).text


async def test_the_list_mentions_players_outside_a_card(table):
    (message,) = (await table.gm.type("/character list")).messages
    assert not message.embeds
    assert f"<@{table.ann.id}>" in message.content
