"""Nobody's task is run, taken or sent elsewhere unasked, and none is lost once it is over."""

import json

import discord
import pytest

from bot.demo.people import Person, controls_of, text_of
from rules.tasks.task import Task
from storage import records
from tests.tables import export
from tests.tasks.test_task_figures import move, only_task

WALL = "/task new name:wall skill:Masonry attribute:ST points:9000 interval:hour setbacks:ignore"
CREW = "crew:20 x Masonry-12 ST 11"


async def wall_led_by_hilda(table):
    await table.ann.type("/character set name:Murdock stats:Leadership-12, Masonry-12")
    await table.gm.type(f"{WALL} {CREW}")
    await table.bob.tap("Lead")


async def leader(table):
    task = await only_task(table)
    return next(w["name"] for w in task["workers"] if w["character"] == task["leader"])


async def test_taking_the_lead_from_another_player_asks_first(table):
    await wall_led_by_hilda(table)
    asked = await table.ann.tap("Lead")
    assert "Hilda leads wall. Does Murdock take over?" in asked.text
    assert not asked.public
    assert "Hilda still leads" in (await table.ann.tap("Leave it")).text
    assert await leader(table) == "Hilda"

    assert "take over?" in (await table.ann.type("/lead wall rounds:1000")).text
    await table.ann.type("/lead wall")
    await table.ann.tap("Take the lead")
    assert "Murdock takes the lead from Hilda" in table.posts()[-1]
    assert (await only_task(table))["rounds"] == 0


@pytest.mark.parametrize(("answer", "rounds"), [("Just one round", 1), ("Run all 12", 12)])
async def test_many_rounds_of_someone_elses_crew_ask_first(table, answer, rounds):
    await wall_led_by_hilda(table)
    asked = await table.ann.type("/work wall rounds:12")
    assert "That runs the whole crew for 12 rounds, and Hilda leads it." in asked.text
    assert (await only_task(table))["rounds"] == 0
    await table.ann.tap(answer)
    assert (await only_task(table))["rounds"] == rounds


async def test_the_leader_is_not_asked_about_their_own_crew(table):
    await wall_led_by_hilda(table)
    assert "12 rounds" in (await table.bob.type("/work wall rounds:12")).public


async def finished_vault(table):
    await table.gm.type("/task new name:vault preset:lockpick points:10 ending:It holds a map.")
    await table.gm.type("/task goals")
    await table.gm.fill("the trap (10): A needle.\nthe maker (10): Old Marta made it.")
    table.dice.script(work=[3, 3])
    await table.ann.type("/work vault rounds:2")


async def test_players_find_a_finished_task_and_what_it_told_them(table):
    await finished_vault(table)
    assert await table.bob.suggestions("/task show", "task") == ["vault"]
    assert "vault · Lockpicking · done · 2 s" in (await table.bob.type("/task list")).text
    for typed in ("/task show", "/task show vault"):
        shown = await table.bob.type(typed)
        assert (
            "Found: the maker. Old Marta made it.\n✅ vault is done. It holds a map." in shown.text
        )
        assert not list(controls_of(shown.messages[0]))
    annex = table.guild.create_text_channel("annex")
    assert (await table.bob.type("/task show vault", annex)).refused


async def test_a_workers_finds_are_among_their_discoveries(table):
    await finished_vault(table)
    book = (await table.ann.type("/discoveries")).text
    assert book.count("the trap · found by working on vault\n> A needle.") == 1
    assert "vault · done\n> It holds a map." in book
    assert "Old Marta made it." in (await table.ann.tap("the maker")).text
    assert "nothing yet" in (await table.bob.type("/discoveries")).text
    await table.gm.undo()
    assert "nothing yet" in (await table.ann.type("/discoveries")).text


async def test_a_new_character_of_the_same_name_has_no_finds(table):
    await finished_vault(table)
    await table.ann.type("/character delete Murdock")
    await table.ann.type("/character set name:Murdock stats:DX 10")
    assert "nothing yet" in (await table.ann.type("/discoveries")).text


async def test_an_ended_task_keeps_back_what_the_table_was_never_told(twins):
    async def game(table, secret):
        await table.gm.type(f"/task new name:{secret} preset:lockpick hidden:true")
        await table.gm.type(f"/task end {secret}")
        await table.gm.type(f"/task new name:door preset:lockpick points:900 ending:A {secret}")
        await table.gm.type("/task goals")
        await table.gm.fill(f"the {secret}: It is a {secret}.")
        await table.ann.type("/work door")
        await table.gm.type("/task end how:finish")
        await table.gm.tap("Finish, and keep")
        for typed in ("/task list", "/task show", "/task show ghost", "/discoveries"):
            await table.ann.type(typed)
        return await table.ann.suggestions("/task show", "task")

    first, second = await twins(game, "ghost", "troll")
    assert first == second


async def test_finding_an_ended_task_reads_none_from_other_channels(table, monkeypatch):
    annex = table.guild.create_text_channel("annex")
    await table.gm.type("/task new name:ditch points:1", annex)
    await table.ann.type("/work ditch", annex)
    await finished_vault(table)
    read, decode = [], records.decode
    monkeypatch.setattr(records, "decode", lambda *args: read.append(decode(*args)) or read[-1])
    await table.ann.type("/task show vault")
    await table.ann.type("/discoveries")
    assert {each.name for each in read if isinstance(each, Task)} == {"vault"}


async def test_a_campaign_imported_beside_its_original_keeps_its_tasks_to_itself(table):
    cellar = table.guild.create_text_channel("cellar")
    annex = table.guild.create_text_channel("annex")
    await table.gm.type("/task new name:vault preset:lockpick hidden:true")
    await table.gm.type("/task new name:ditch points:50", cellar)
    saved, heard = json.dumps(await export(table)).encode(), table.posts()
    imported = await table.gm.type("/campaign import", annex, file=("campaign.json", saved))
    assert "now in this one" in imported.text

    await table.gm.type("/task show vault", annex)
    await table.gm.tap("Open to players", on=table.gm.answers[-1])
    assert table.posts() == heard
    assert "Murdock" in (await table.ann.type("/work vault", annex)).public
    assert "ditch" in (await table.ann.type("/task list", annex)).text
    assert "vault" not in (await table.ann.type("/task list")).text
    assert (
        "The Ashford Job is not played in that channel" in (await move(table, "ditch", annex)).text
    )


def buttons(message):
    return [control.label for control in controls_of(message) if hasattr(control, "label")]


async def test_the_card_shows_what_the_gm_needs_next_and_has_the_rest_on_its_menu(table):
    await table.gm.type(f"{WALL} hidden:true")
    assert buttons(table.gm.dms()[-1]) == ["Open to players", "Undo"]
    await table.gm.tap("Open to players", on=table.gm.dms()[-1])
    assert buttons(table.gm.dms()[-1]) == ["+900 points", "−900 points", "Undo"]
    await table.gm.type("/task assign who:20 x Masonry-12 ST 11")
    assert buttons(table.gm.dms()[-1]) == ["Crew works a round", "Run shift", "Undo"]
    await table.gm.tap("−900 points", on=table.gm.dms()[-1])
    assert "0 of 8,100" in text_of(table.gm.dms()[-1])
    await table.gm.tap("Run until something happens", on=table.gm.dms()[-1])
    assert (await only_task(table))["status"] == "done"


async def test_taking_some_of_a_crew_off_says_how_many_stay(table):
    await table.gm.type(f"{WALL} {CREW}")
    some = await table.gm.type("/task remove who:wall crew count:8")
    assert "wall crew: 8 stopped work, 12 still on it." in some.public
    assert "all 12 stopped work" in (await table.gm.type("/task remove who:wall crew")).public


async def test_a_card_names_its_campaign_once_the_gm_has_several(table):
    await table.gm.type(WALL)
    place = len(table.gm.dms()) - 1
    assert "The Ashford Job" not in text_of(table.gm.dms()[place])
    await table.gm.type("/campaign start name:Colony", table.guild.create_text_channel("annex"))
    await table.gm.tap("+900 points", on=table.gm.dms()[place])
    assert "The Ashford Job · Masonry on ST" in text_of(table.gm.dms()[place])


async def test_a_card_names_its_campaign_when_the_other_is_in_another_server(table):
    await table.gm.type(WALL)
    guild = table.env.create_guild("Colony")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    there = Person(table, guild.add_member(table.gm.member.user, roles=[role]))
    channel = guild.create_text_channel("table")
    await there.type("/campaign start", channel)
    await there.type(WALL, channel)
    assert "Colony · Masonry on ST" in text_of(table.gm.dms()[-1])
