"""What every released version stored must still open. scripts/fixtures.py adds a version."""

import contextlib
import gzip
import json
import sqlite3
from pathlib import Path

import discord
import pytest
from pydantic import TypeAdapter

from bot.core.interactions import router
from bot.core.interactions.offers import commands_in
from bot.core.interactions.waiting import WaitingAction
from bot.core.messages import events
from bot.core.messages.parts import Form
from bot.core.runtime.discovery import load_subjects
from rules.model import Event, Record
from rules.stored.versions import decode
from rules.tasks.task import Task
from scripts.commands import command_tree
from storage import backups, migrate
from storage.engine import Database
from storage.events import load_events
from storage.schema import drafts
from tests.everything import ids_as_in_the_fixtures
from tests.housekeeping.test_privacy import forget, traces
from tests.tables import export, play_at, stored_rows

FIXTURES = Path(__file__).parents[1] / "fixtures"
each_version = pytest.mark.parametrize("version", sorted(f.name for f in FIXTURES.glob("[0-9]*")))
A_DAY = 86400  # simcord starts every world on the same day, and would repeat the fixture's ids
# The fields that a step has reshaped, by kind and old version. Each has a test of its own.
RESHAPED = {
    ("tasks", 1): {"last_roll"},
    ("characters", 1): {"credit", "bonuses"},
    ("characters", 2): {"credit", "bonuses"},
}

# In what 0.1.0 wrote:
CAMPAIGN = 1456074443980800033
HATCH = 1456074443980800410  # a task, and the entry that made it
FUMBLE = 1456074443980800419  # Murdock's roll of 18 on it
END_OF_THE_VAULT = 1456074443980800228  # the entry that abandoned a task, after a roll of 9
VAULT = "1456074443980800214"
LAST_ROLLS = {
    "Hilda · +5": ("Hilda", None, "labour", 5),
    "Murdock · 5 vs 13 · +3": ("Murdock", (13, 5), "success", 3),
    "Murdock · 12 vs 13 · +1": ("Murdock", (13, 12), "success", 1),
    "Murdock · 13 vs 14 · +3": ("Murdock", (14, 13), "success", 3),
    "Murdock · 9 vs 14 · +5": ("Murdock", (14, 9), "success", 5),
    "Murdock · 18 vs 14 · critical failure": ("Murdock", (14, 18), "critical failure", 0),
}


@pytest.fixture(autouse=True)
def people_keep_their_ids():
    with ids_as_in_the_fixtures():
        yield


def archive_of(version):
    return gzip.decompress((FIXTURES / version / "campaign.json.gz").read_bytes()).decode()


@pytest.fixture
def open_database(tmp_path, new_database):
    @contextlib.asynccontextmanager
    async def opened(version):
        file, url = tmp_path / "old.db", new_database()
        file.write_bytes(gzip.decompress((FIXTURES / version / "spadework.db.gz").read_bytes()))
        if url.startswith("sqlite"):
            url = f"sqlite:///{file}"
        else:  # which is also how a host moves from SQLite to PostgreSQL
            async with backups.opened(file) as old, contextlib.aclosing(Database(url)) as new:
                await backups.restore(new, old)
        async with play_at(url) as table:
            table.bot.alarms.stop()  # a reminder that falls due would change what is compared
            table.jump_ahead(A_DAY)
            yield table

    return opened


async def import_archive(table, version):
    """Into a server with channels of the same names. Gives the archive with their new ids."""
    table.jump_ahead(A_DAY)
    moved = text = archive_of(version)
    for old_id, name in json.loads(text)["channels"].items():
        channel = table.channel if name == "table" else table.guild.create_text_channel(name)
        moved = moved.replace(old_id, str(channel.id))
    file = ("campaign.json.gz", (FIXTURES / version / "campaign.json.gz").read_bytes())
    assert "Imported" in (await table.gm.type("/campaign import", file=file)).text
    return json.loads(moved)


def assert_holds(now, then, where, reshaped=()):
    """Every value is as it was. A model may have gained fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            if name not in reshaped:
                assert_holds(now[name], value, f"{where}.{name}", reshaped)
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for place, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where}[{place}]", reshaped)
    else:
        assert now == then, where


def assert_reads_as(kind, stored, then):
    """Compares what the bot makes of it, since an export passes old rows on unread."""
    reshaped = {"version", *RESHAPED.get((kind.stored_as, then.get("version", 1)), ())}
    assert_holds(
        json.loads(decode(kind, json.dumps(stored)).model_dump_json()),
        then,
        kind.stored_as,
        reshaped,
    )


async def assert_is_whole_and_playable(table, then):
    now = await export(table)
    for name in then.keys() - {"version", "channels", "log"}:
        for stored, was in zip(now[name], then[name], strict=True):
            assert_reads_as(Record.types[name], stored, was)
    assert len(now["log"]) >= len(then["log"])
    for entry, was in zip(now["log"], then["log"], strict=False):
        assert entry | {"events": ()} == was | {"events": ()}
        for event, old in zip(entry["events"], was["events"], strict=True):
            assert event | {"data": ()} == old | {"data": ()}
            assert_reads_as(Event.types[old["type"]], event["data"], old["data"])
    await table.gm.type("/log")
    assert b"Murdock" in await (await table.gm.tap("Full log")).files[0].read()  # every event
    assert "hatch" in (await table.gm.type("/task list")).text
    card = (await table.gm.type("/task show hatch")).text
    assert "Last: Murdock · 18 vs 14 · critical failure" in card
    assert not (await table.gm.type("/gm")).refused
    assert "vs 14" in (await table.ann.type("/roll Lockpicking")).public


@each_version
async def test_its_database_opens(version, open_database):
    async with open_database(version) as table:
        await assert_is_whole_and_playable(table, json.loads(archive_of(version)))
        assert "bread" in (await table.gm.type("/inbox")).text  # mail that was waiting


@each_version
async def test_its_archive_imports(version, empty_table):
    await assert_is_whole_and_playable(empty_table, await import_archive(empty_table, version))


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*/events.*")), ids=lambda f: f.parent.name)
def test_its_every_kind_of_event_is_read_and_shown(file):
    load_subjects()
    stored = json.loads(gzip.decompress(file.read_bytes()))
    assert stored
    for old, event in zip(stored, load_events(json.dumps(stored)), strict=True):
        assert_reads_as(type(event), old["data"], old["data"])
        assert events.line(event), old["type"]


async def test_a_gm_is_asked_about_each_adventure_that_could_tell_their_asides(open_database):
    async with open_database("0.2.0") as table:
        cards = [row for row in await stored_rows(table) if "adventures/" in str(row[2:3])]
        assert [card[3] for card in cards] == [table.gm.id]
        assert "could tell players your spoilers" in (await table.gm.type("/adventure show")).text
        await table.gm.tap("What players could be told")
        assert not (await table.gm.tap("Players may be told all this")).refused


async def test_and_warned_of_one_that_has_been_deleted(tmp_path):
    file = tmp_path / "old.db"
    file.write_bytes(gzip.decompress((FIXTURES / "0.2.0" / "spadework.db.gz").read_bytes()))
    with contextlib.closing(sqlite3.connect(file)) as old, old:
        old.execute("DELETE FROM records WHERE kind LIKE 'adventure%'")
        old.execute("""UPDATE journal SET events = replace(events, ':"opened"', ':"deleted"')""")
    async with play_at(f"sqlite:///{file}") as table:
        (letter,) = (row for row in await stored_rows(table) if "You have deleted" in str(row))
        assert table.gm.id in letter
        (notice,) = load_events(next(each for each in letter if "You have" in str(each)))
        assert "still in play" in events.message(notice).text


async def tasks_now(table):
    return {each["key"]: decode(Task, json.dumps(each)) for each in (await export(table))["tasks"]}


def assert_last_roll_is_data(task, sentence):
    last = task.last_roll
    assert (last.name, last.check, last.outcome, last.progress) == LAST_ROLLS[sentence]
    assert task.worker(last.character).name == last.name


async def test_an_archives_sentences_become_data(empty_table):
    then = await import_archive(empty_table, "0.1.0")
    assert {each["version"] for each in (await export(empty_table))["tasks"]} == {2}
    now = await tasks_now(empty_table)
    for old in then["tasks"]:
        if old["last_roll"]:
            assert_last_roll_is_data(now[old["key"]], old["last_roll"])
        else:
            assert now[old["key"]].last_roll is None


async def test_undoing_an_old_entry_brings_back_an_old_record_upgraded(open_database):
    async with open_database("0.1.0") as table:
        assert (await tasks_now(table))[VAULT].status == "abandoned"
        await table.gm.tap("Undo", on=await table.gm.type(f"/undo {END_OF_THE_VAULT}"))
        vault = (await tasks_now(table))[VAULT]
        assert (vault.status, vault.progress) == ("live", 5)
        assert_last_roll_is_data(vault, "Murdock · 9 vs 14 · +5")


async def test_buttons_that_the_first_release_posted_still_work(open_database):
    buttons = {
        "Old why": f"sw:why:{CAMPAIGN}:{FUMBLE}",
        "Old undo": f"sw:undo:{CAMPAIGN}:{FUMBLE}",
        "Old work": f"sw:work:{CAMPAIGN}:{HATCH}:{HATCH}::1",
    }
    async with open_database("0.1.0") as table:
        view = discord.ui.View()
        for label, custom_id in buttons.items():
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
        view.stop()  # or discord.py would keep it, and answer the taps itself
        await table.bot.get_channel(table.channel.id).send("hatch", view=view)
        assert "18 vs 14, critical failure" in (await table.ann.tap("Old why")).text
        assert "GM to choose a setback" in (await table.ann.tap("Old work")).text
        await table.gm.tap("Old undo")
        table.dice.script(work=[9], progress=[3])
        assert "9 vs 14" in (await table.ann.tap("Old work")).public
        assert "Last: Murdock · 9 vs 14 · +5" in (await table.gm.type("/task show hatch")).text


async def test_the_questions_and_forms_that_were_left_open_are_read(open_database):
    async with open_database("0.2.0") as table:
        left_open = await table.bot.store.inspect(lambda db: db.execute(drafts.select()).all())
    forms = [each.body for each in left_open if each.token.startswith("form/")]
    questions = [each.body for each in left_open if each.token.startswith("question/")]
    assert forms
    assert questions
    for body in forms:
        assert TypeAdapter(Form).validate_json(body).action in router.handlers
    for body in questions:
        assert WaitingAction.model_validate_json(body).origin


async def test_the_bot_backs_up_an_old_database_before_it_upgrades_it(open_database):
    async with open_database("0.1.0") as table:
        if not table.bot.store.database.file:
            pytest.skip("a restore into PostgreSQL has upgraded it already")
        (file,) = backups.made_in(table.bot.settings.backup_folder, backups.BEFORE_MIGRATION)
        async with backups.opened(file) as backup:
            assert await backup.read(migrate.revision) == "0001"


@each_version
async def test_a_player_is_erased_from_its_database(open_database, version):
    async with open_database(version) as table:
        assert len(await traces(table, table.ann, "Murdock")) > 50
        await forget(table.ann)
        assert await traces(table, table.ann, "Murdock") == []
        assert "Hilda" in str(await export(table))


def test_every_released_command_keeps_its_options_and_every_control_its_handler():
    """released.json lists those of 0.2.0."""
    released = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
    commands = commands_in(command_tree())
    for name, options in released["commands"].items():
        now = commands[name].parameters
        assert set(options) <= {each.display_name for each in now}, name
        assert set(options) >= {each.display_name for each in now if each.required}, name
    assert set(released["controls"]) <= router.handlers.keys()
