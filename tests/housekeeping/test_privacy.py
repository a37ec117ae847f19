import discord
import pytest

from bot.core.runtime.upkeep import compact_journals
from bot.demo.people import Person
from rules.errors import Refusal
from rules.text.names import key_for
from storage.erasure import history, pieces
from tests import postgres
from tests.everything import play_everything
from tests.tables import export, state, stored_rows


async def forget(person, where="In this server"):
    await person.type("/privacy")
    await person.tap("Delete my data")
    return await person.tap(where)


async def undo_everything(table):
    while not (asked := await table.gm.type("/undo")).refused:
        if asked.buttons:
            await table.gm.tap("Undo")


async def traces(table, person, *names):
    marks = [str(person.id), *names, *(key_for("player", name) for name in names)]
    rows = [str(row) for row in await stored_rows(table)]
    return [(mark, row[:700]) for row in rows for mark in marks if mark in row]


async def test_no_trace_of_a_player_is_left_in_any_subject_and_play_goes_on(table):
    gm = table.gm
    await play_everything(table)
    before = await state(table)
    assert len(await traces(table, table.ann, "Murdock", "Dai")) > 100
    assert "is deleted in this server" in (await forget(table.ann)).text
    assert await traces(table, table.ann, "Murdock", "Dai") == []
    await forget(table.bob)
    assert await traces(table, table.bob, "Hilda") == []

    after = await state(table)
    for kind in ("tasks", "sources", "source_topics", "knowledge_topics", "group_checks", "crews"):
        assert [each["key"] for each in after[kind]] == [each["key"] for each in before[kind]]
    for task in after["tasks"]:
        assert not (await gm.type("/task show", task=task["name"])).refused
    for command in ("/gm", "/inbox", "/downtime preview", "/log"):
        assert not (await gm.type(command)).refused
    assert b"Someone" in await (await gm.tap("Full log")).files[0].read()


async def test_what_undo_keeps_of_large_sheets_is_erased_and_others_can_still_undo(table):
    many = ", ".join(f"Art{a}{b}-12" for a in "abcdef" for b in "abcdefghij")
    for person, name in ((table.ann, "Murdock"), (table.bob, "Hilda")):
        await person.type(f"/character set name:{name} stats:{many}")
    await table.ann.type("/character rename to:Zebedee")
    await table.bob.type("/character set name:Hilda stats:Artaa-17")
    await forget(table.ann)
    assert await traces(table, table.ann, "Murdock", "Zebedee") == []
    await table.gm.undo()
    assert "vs 12" in (await table.bob.type("/roll check:Artaa")).public


async def test_deleting_asks_first(table):
    before = await export(table)
    await table.ann.type("/privacy")
    await table.ann.tap("Delete my data")
    await table.ann.tap("Cancel")
    assert await export(table) == before


async def test_undo_cannot_bring_back_a_deleted_character_or_their_work(table):
    await table.ann.type("/work lockpick")
    await table.ann.type("/character delete Murdock")
    await table.bob.type("/character set name:Hilda stats:Stealth-12")
    await forget(table.ann)
    await undo_everything(table)
    assert await traces(table, table.ann, "Murdock") == []
    assert "Hilda" not in str(await state(table))


async def test_others_undo_reaches_past_what_they_did_and_says_what_it_takes(table):
    await table.gm.type("/task new name:wall attribute:ST points:900")
    await table.bob.type("/work wall")
    (hildas,) = [each["id"] for each in (await export(table))["log"][-1:]]
    await table.ann.type("/work wall")
    await table.gm.type("/task set task:wall points:800")
    (before,) = (await state(table))["tasks"]
    await forget(table.ann)

    await table.gm.undo()
    (wall,) = (await state(table))["tasks"]
    assert (wall["points"], wall["progress"]) == (900, before["progress"])
    assert [worker["name"] for worker in wall["workers"]] == ["Hilda"]
    asked = await table.gm.type(f"/undo {hildas}")
    assert "also undoes 1 later action" in asked.text
    assert "someone who has had their data deleted" in asked.text
    await table.gm.tap("Undo all 2")
    assert (await state(table))["tasks"][0]["progress"] == 0


async def full_log(table):
    await table.gm.type("/log")
    return (await (await table.gm.tap("Full log")).files[0].read()).decode()


@pytest.mark.parametrize("is_compacted", [False, True])
async def test_characters_named_for_the_gms_words_change_nothing_of_the_gms(table, is_compacted):
    async def gm_plays(number):
        title = f"Beating Crake at the well {number}"
        await table.gm.type(f"/task new name:{title} attribute:ST points:900")
        await table.gm.type(f"/task set task:{title} points:800")
        await table.gm.type("/character set name:Crake stats:ST 14 npc:true")
        await table.gm.type("/roll check:ST character:Crake modifier:the rain -1")
        await table.gm.type("/character delete Crake")

    await gm_plays(1)
    await table.gm.type("/character set name:Guard stats:ST 11 npc:true")
    before = await full_log(table)
    cy = table.add_player("Cy")
    for name in ("Crake", "the"):
        await cy.type(f"/character set name:{name} stats:ST 10")
    await cy.type("/work Beating")
    await table.gm.type("/task set task:Beating points:700")
    await table.gm.type("/character delete Guard")
    gms_last = (await full_log(table)).splitlines()[-2:]
    if is_compacted:
        await compact_journals(table.bot.store, reach=0)
    await forget(cy)

    after = await full_log(table)
    assert after.startswith(before)
    assert all(line in after for line in gms_last)
    assert await traces(table, cy) == []
    assert "Guard" in (await table.gm.type("/undo")).text
    assert "Guard" in str((await state(table))["characters"])


@pytest.mark.parametrize("is_compacted", [False, True])
async def test_nor_does_it_if_the_gm_first_uses_those_words_later(table, is_compacted):
    cy, gm = table.add_player("Cy"), table.gm
    for name in ("Crake", "the", "well"):
        await cy.type(f"/character set name:{name} stats:ST 10")
    earlier = len((await full_log(table)).splitlines())
    await gm.type("/task new name:Beating Crake at the well attribute:ST points:900")
    await gm.type("/task modifier task:Beating modifier:the rain -1")
    await gm.type("/source new name:Crake and the well block:Base time: 1h")
    await gm.type("/source hide Crake")
    await gm.type("/source delete Crake and the well")
    gms = (await full_log(table)).splitlines()[earlier:]
    assert len(gms) == 5
    if is_compacted:
        await compact_journals(table.bot.store, reach=0)
    await forget(cy)
    after = (await full_log(table)).splitlines()
    assert [line for line in gms if line not in after] == []
    assert await traces(table, cy) == []


async def test_a_long_history_goes_in_pieces_and_asking_again_finishes_one_that_was_cut(
    table, monkeypatch
):
    await table.ann.type("/character set name:Dai stats:ST 9")
    await table.ann.type("/character delete Dai")
    await table.ann.type("/work lockpick")
    await table.gm.type("/roll check:DX character:Murdock")
    await table.gm.type("/ask check:Per")
    monkeypatch.setattr(pieces, "CHARACTERS_AT_ONCE", 1)
    held, plan = [], history._plan

    def cut_short(survey, entries):
        held.append(len(entries))
        if len(held) == 6:
            raise Refusal("The bot was killed.")
        return plan(survey, entries)

    monkeypatch.setattr(history, "_plan", cut_short)
    assert (await forget(table.ann)).refused
    await forget(table.ann)
    assert await traces(table, table.ann, "Murdock", "Dai") == []
    assert set(held) == {1}


@pytest.mark.skipif(bool(postgres.SERVER), reason="reads SQLite's files")
async def test_nothing_of_them_is_left_in_the_databases_files(table):
    await table.ann.type("/work lockpick")
    await forget(table.ann)
    file = table.bot.store.database.file
    assert not [
        each for each in file.parent.glob(f"{file.name}*") if b"Murdock" in each.read_bytes()
    ]


async def test_a_name_that_has_passed_to_another_player_stays_theirs(table):
    await table.ann.type("/character delete Murdock")
    await table.bob.type("/character set name:Murdock stats:DX 9")
    await forget(table.ann)
    assert "vs 9" in (await table.bob.type("/roll DX")).public


async def test_a_name_chosen_to_spoil_the_gms_work_spoils_none_of_it(table):
    await table.gm.type(f"/task new name:vault points:900 ending:The vault of <@{table.ann.id}>.")
    await table.ann.type("/character set name:vault stats:ST 10")
    await table.ann.type("/work vault")
    (before,) = (await state(table))["tasks"]
    await forget(table.ann)
    (after,) = (await state(table))["tasks"]
    assert (after["name"], after["progress"]) == ("vault", before["progress"])
    assert after["ending"] == "The vault of <@0>."


async def test_one_server_or_every_server(table):
    guild = table.env.create_guild("Elsewhere")
    there = guild.create_text_channel("table")
    manager = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    gm = Person(table, guild.add_member(table.gm.member.user, roles=[manager]))
    await gm.type("/campaign start", there)
    await Person(table, guild.add_member(table.ann.member.user)).type("/roll 12", there)
    await forget(table.ann)
    assert len(await traces(table, table.ann)) == 1
    await forget(table.ann, "In every server")
    assert await traces(table, table.ann) == []


async def test_a_campaign_is_never_left_without_a_gm(table):
    assert "you are the only GM" in (await forget(table.gm)).text
    await table.gm.type("/campaign gm", user=table.bob.member)
    assert "only GM" not in (await forget(table.gm)).text
    assert await traces(table, table.gm) == []
    assert "had their data deleted" in (await table.bob.type("/log")).text


async def test_a_character_named_like_a_word_of_the_rules_erases_nobody_elses_roll(table):
    for name in ("open", "DX", "success"):
        await table.bob.type(f"/character set name:{name} stats:ST 10")
    table.dice.script(work=[9], progress=[3])
    await table.ann.type("/work lockpick")
    await forget(table.bob)
    why = (await table.ann.tap("Why?")).text
    assert "Progress: DX 13" in why
    assert "9 vs 14, success by 5" in why


async def test_someone_who_was_only_a_gm_for_a_while_is_erased_too(table):
    cy = table.add_player("Cy")
    for remove in (False, True):
        await table.gm.type("/campaign gm", user=cy.member, remove=remove)
    await forget(cy)
    assert await traces(table, cy) == []
