import gzip
import json

import discord
import pytest

from bot.demo.people import Person
from rules.model import Record
from storage import archive
from tests.everything import play_everything
from tests.tables import export, state, stored_rows


async def bring_in(person, content, channel=None):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return await person.type("/campaign import", channel, file=("campaign.json", data))


async def delete(table):
    await table.gm.type("/campaign delete")
    return await table.gm.tap("Delete for good")


async def test_an_export_comes_back_whole_with_its_log(table):
    await play_everything(table)
    saved, recap = await export(table), (await table.bob.type("/log")).text
    before = await state(table)
    assert not [kind for kind in before if not before[kind]], "tests/everything.py should make one"
    await delete(table)
    assert "It covers this server" in (await bring_in(table.gm, saved)).text
    assert await state(table) == before
    assert (await export(table))["log"][:-1] == saved["log"]
    assert (await table.bob.type("/log")).text == recap
    assert "nothing to undo" in (await table.gm.type("/undo")).text


async def test_an_import_takes_the_place_of_a_campaign_that_was_only_just_started(table):
    saved = await export(table)
    await delete(table)
    await table.gm.type("/campaign start name:Empty")
    assert "It covers this server" in (await bring_in(table.gm, saved)).text
    assert await table.gm.suggestions("/campaign bind", "name") == ["The Ashford Job"]
    assert "Murdock" in (await table.ann.type("/roll check:DX")).public


async def test_an_import_never_overwrites_a_campaign_that_has_been_played(table):
    saved, before = await export(table), await state(table)
    annex = table.guild.create_text_channel("annex")
    answer = await bring_in(table.gm, saved, annex)
    assert "The Ashford Job 2" in answer.text
    assert "It covers this channel" in answer.text
    assert await state(table) == before
    assert (await bring_in(table.gm, saved, annex)).refused


async def test_only_gms_who_are_in_the_server_stay_gms(table):
    saved = await export(table)
    saved["campaign"][0]["gm_ids"] = [table.bob.id, 4242424242424242424]
    await delete(table)
    assert "could not find 1 GM" in (await bring_in(table.gm, saved)).text
    assert (await export(table))["campaign"][0]["gm_ids"] == [table.gm.id, table.bob.id]


async def test_tasks_follow_channel_names_and_never_point_outside_the_server(table):
    for name in ("cellar", "attic"):
        await table.ann.type("/work lockpick", table.guild.create_text_channel(name))
    await table.ann.type("/roll check:IQ")
    saved = await export(table)
    guild = table.env.create_guild("Elsewhere")
    cellar, lobby = guild.create_text_channel("Cellar"), guild.create_text_channel("lobby")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    gm = Person(table, guild.add_member(table.gm.member.user, roles=[role]))
    assert "no match for 1 channel" in (await bring_in(gm, saved, lobby)).text
    (file,) = (await gm.type("/campaign export", lobby)).files
    moved = json.loads(await file.read())
    assert {task["channel_id"] for task in moved["tasks"]} == {cellar.id, lobby.id}
    assert {entry["channel_id"] for entry in moved["log"]} == {cellar.id, lobby.id, 0}


def test_a_record_names_a_channel_only_where_import_looks_for_one():
    for kind in Record.types.values():
        schema = kind.model_json_schema()
        nested = [
            name for part in schema.get("$defs", {}).values() for name in part.get("properties", ())
        ]
        assert not [name for name in nested if "channel" in name], kind
        assert {name for name in kind.model_fields if "channel" in name} <= {"channel_id"}


async def test_a_file_as_editors_save_it_reads_the_same(table):
    saved, before = await export(table), await state(table)
    text = json.dumps(saved, indent=2, sort_keys=True).replace("\n", "\r\n")
    for data in (text.encode("utf-8-sig"), text.encode("utf-16"), gzip.compress(text.encode())):
        await delete(table)
        await bring_in(table.gm, data)
        assert await state(table) == before


async def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(table):
    saved = await export(table)
    text, (first, *_) = json.dumps(saved), saved["characters"]
    entry = saved["log"][0]
    cases = [
        (b"", "not a campaign file"),
        (b"\x89PNG\r\n\x1a\n", "not a campaign file"),
        (b"[" * 100_000, "not a campaign file"),
        (b"\x1f\x8bnonsense", "not a campaign file"),
        ({"version": 5, "profile": {}}, "not a campaign file"),
        (text[:-40].encode(), "breaks off"),
        (gzip.compress(b" " * (70 << 20), 1), "over 64 MiB"),
        (gzip.compress(b'{"log": [[' + b"[]," * 4_000_000), "values"),
        (saved | {"version": 4}, "newer Spadework"),
        (saved | {"campaign": []}, "no campaign section"),
        (saved | {"dragons": []}, "dragons"),
        (saved | {"characters": 3}, "should be a list"),
        (saved | {"characters": [first, first]}, "item 2 of characters"),
        (saved | {"characters": [first | {"name": 3}]}, "name is wrong"),
        (saved | {"characters": [first | {"name": "\ud800"}]}, "item 1 of characters"),
        (saved | {"characters": [first | {"key": "a\0"}]}, "unusable key"),
        (saved | {"characters": [first | {"owner_id": 2**70}]}, "too large"),
        (saved | {"characters": [first | {"owner_id": str(2**70)}]}, "id is wrong"),
        (saved | {"characters": [first | {"reaction": float("nan")}]}, "too large"),
        (saved | {"characters": [first | {"attributes": {"ST": 10**15}}]}, "attributes is over"),
        (saved | {"characters": [first | {"name": "x" * 30_000}]}, "name is over"),
        (saved | {"characters": [first | {"untrained": ["x"] * 6000}]}, "untrained has over"),
        (saved | {"log": [entry, entry]}, "item 2 of log"),
        (saved | {"log": [entry | {"events": [{"type": "x", "data": {}}]}]}, "item 1 of log"),
    ]
    for content, cause in cases:
        answer = await bring_in(table.gm, content)
        assert answer.refused, cause
        assert cause in answer.text
    assert await export(table) == saved


async def test_a_long_log_is_cut_from_its_oldest_end_and_a_large_file_is_packed(table, monkeypatch):
    for _ in range(12):
        await table.ann.type("/roll check:DX")
    whole = await export(table)
    monkeypatch.setattr(archive, "FULL_AT", 5000)
    monkeypatch.setattr(archive, "MAX_FILE", 4000)
    answer = await table.gm.type("/campaign export")
    cut = json.loads(gzip.decompress(await answer.files[0].read()))
    assert 0 < len(cut["log"]) < len(whole["log"])
    assert cut == whole | {"log": whole["log"][-len(cut["log"]) :]}
    assert f"oldest {len(whole['log']) - len(cut['log'])} entries" in answer.text


@pytest.mark.parametrize("command", ["export", "delete"])
async def test_a_player_can_neither_export_nor_delete(table, command):
    assert (await table.ann.type(f"/campaign {command}")).refused


async def test_importing_needs_manage_server(table):
    assert "Manage Server" in (await bring_in(table.ann, await export(table))).text


async def test_deleting_asks_first_and_then_leaves_no_row(table):
    table.gm.close_dms()
    await table.ann.type("/roll check:DX secret:true")
    before = await state(table)
    await table.gm.type("/campaign delete")
    assert (await table.gm.tap("Export first")).files
    await table.gm.tap("Cancel")
    assert await state(table) == before
    assert "Deleted The Ashford Job" in (await delete(table)).text
    assert await stored_rows(table) == []
    assert "no campaign here" in (await table.ann.type("/roll check:12")).text
