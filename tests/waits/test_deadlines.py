"""A deadline shows a countdown, reminds once, acts once, and can be undone."""

import asyncio
import json

import pytest

from rules.errors import Refusal
from rules.spans import DAY, HOUR
from rules.waits import read_due
from storage import real_time
from tests.by_post import later, new_channel, pinged, seconds_now
from tests.tables import export, restart, state, stored_rows

VAULT = "/task new name:vault skill:Lockpicking points:9000 due:24h"


def posts_with(table, words):
    return [post for post in table.posts() if words in post]


def dms_with(table, words):
    return [dm for dm in table.gm.dms() if words in dm.content]


async def rounds_of(table):
    return (await state(table))["tasks"][0]["rounds"]


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("48h", 48 * HOUR), ("2 Days", 2 * DAY), ("a week", 7 * DAY), ("None", None), ("0", None)],
)
def test_a_deadline_is_typed_as_a_span(typed, seconds):
    assert read_due(typed) == seconds


@pytest.mark.parametrize("typed", ["48", "Friday", "-2h", "30s", "1 year", "9" * 200])
def test_a_deadline_that_cannot_be_used_is_refused_by_name(typed):
    with pytest.raises(Refusal, match="deadline") as refusal:
        read_due(typed)
    assert typed in str(refusal.value)


async def test_a_call_reminds_once_and_then_makes_the_missing_rolls(table):
    await table.gm.type("/ask check:DX due:48h")
    assert f"rolls are made: <t:{seconds_now(table) + 48 * HOUR}:R>" in table.posts()[-1]
    await table.ann.tap("Roll")
    await later(table, 35 * HOUR)
    assert pinged(table) == []
    for _ in range(3):
        await later(table, 2 * HOUR)
    assert pinged(table) == [[table.bob.id]]
    table.dice.script(roll=[7])
    await later(table, 7 * HOUR)
    await later(table, 7 * DAY)
    assert "Hilda · 7 vs 10" in table.posts()[0]
    assert "Hilda" in table.posts()[-1]
    assert len(posts_with(table, "Time is up")) == 1
    assert (await state(table)).get("waits", []) == []


async def test_a_call_that_everyone_answers_has_no_deadline_left(table):
    await table.gm.type("/ask check:DX due:1h")
    await table.ann.tap("Roll")
    await table.bob.tap("Roll")
    before = await stored_rows(table)
    await later(table, DAY)
    assert await stored_rows(table) == before


async def test_a_deadline_never_guesses_a_level(table):
    cy = table.add_player("Cy")
    await cy.type("/roll DX")
    await cy.fill("Cole", "10")
    await table.gm.type("/ask check:Lockpicking who:Murdock, Cole due:1h")
    await later(table, HOUR)
    (call,) = (await state(table))["calls"]
    assert [bool(each["rolled"]) for each in call["called"]] == [True, False]
    (told,) = dms_with(table, "still waits for Cole")
    assert not told.flags.silent
    await table.gm.tap("Open its card")
    assert (await table.gm.tap("Roll the rest")).form


async def test_a_secret_call_takes_no_deadline(table):
    assert (await table.gm.type("/ask check:DX secret:true due:1h")).refused


async def test_a_downtime_is_handed_to_the_gm(table):
    await table.gm.type("/downtime open span:1 month due:3 days")
    await table.ann.tap("Make my plan")
    await table.ann.fill("Lockpicking, 4 h")
    await later(table, 3 * DAY)
    await later(table, 3 * DAY)
    (told,) = dms_with(table, "ready for you")
    assert "still waits for Hilda" in told.content
    assert pinged(table) == []  # the reminder's time had passed too, as after an outage
    assert "Preview" in (await table.gm.tap("Open its card")).buttons


async def test_a_task_goes_on_by_itself_until_three_rounds_pass_with_no_player(table):
    await table.gm.type(VAULT)
    await table.ann.type("/work vault")
    for _ in range(6):
        await later(table, DAY)
    assert await rounds_of(table) == 4
    assert len(dms_with(table, "its deadline has stopped")) == 1
    assert "standing orders wait" in table.posts()[-1]
    await table.ann.type("/work vault")
    await later(table, DAY)
    assert "round 6 waits for Murdock" in table.posts()[-1]


async def test_a_pause_stops_the_clock_and_none_drops_it(table):
    await table.gm.type(VAULT)
    await table.gm.tap("Pause")
    await later(table, 2 * DAY)
    await table.gm.tap("Resume")
    await later(table, 23 * HOUR)
    await table.gm.type("/task set task:vault due:none")
    await later(table, 2 * DAY)
    assert await rounds_of(table) == 0


async def test_giving_the_same_deadline_again_starts_it_afresh(table):
    await table.gm.type(VAULT)
    await later(table, 23 * HOUR)
    await table.gm.type("/task set task:vault due:24h")
    await later(table, 23 * HOUR)
    assert await rounds_of(table) == 0
    await later(table, HOUR)
    assert await rounds_of(table) == 1


async def test_a_deadline_that_cannot_act_tells_the_gm_once(table, monkeypatch):
    def refuse(*_):
        raise Refusal("The pit is flooded.")

    await table.gm.type(VAULT)
    monkeypatch.setattr("bot.cogs.tasks.actions.work.muster", refuse)
    await later(table, DAY)
    await later(table, DAY)
    assert len(dms_with(table, "The pit is flooded.")) == 1
    assert await rounds_of(table) == 0


async def test_a_free_pace_takes_no_deadline(table):
    assert (await table.gm.type(f"{VAULT} pace:free")).refused


@pytest.mark.parametrize("typed", ["/ask check:DX due:24h", VAULT])
async def test_an_undone_deadline_does_not_act_again(table, typed):
    await table.gm.type(typed)
    before = await state(table)
    await later(table, 20 * HOUR)
    await later(table, 4 * HOUR)
    assert not (await table.gm.undo()).refused
    await later(table, 3 * DAY)
    assert await state(table) | {"waits": []} == before | {"waits": []}


async def test_undoing_a_call_takes_its_deadline_and_its_mention(table):
    await later(table)
    await table.gm.type("/ask check:DX due:1h")
    await table.gm.type("/undo")
    await later(table, DAY)
    assert ["undone" in post.lower() for post in table.posts()] == [True, True]


async def test_it_fires_once_over_a_restart_and_two_processes(table):
    await table.gm.type(VAULT)
    await restart(table)
    table.jump_ahead(5 * DAY)
    with table.env._bot_scope():
        await asyncio.gather(*(table.bot.alarms.ring_those_due() for _ in range(2)))
    await table.env.settle()
    assert await rounds_of(table) == 1


async def test_the_bot_looks_for_deadlines_unasked(table):
    await table.gm.type("/ask check:DX due:1 min")
    await table.env.advance_time(76)
    assert posts_with(table, "Time is up")


@pytest.mark.parametrize(("waited", "rounds"), [(HOUR, 1), (2 * DAY, 0)])
async def test_an_import_keeps_only_a_deadline_that_is_still_to_come(table, waited, rounds):
    await table.gm.type(VAULT)
    archive = json.dumps(await export(table)).encode()
    table.jump_ahead(waited)
    await table.gm.type("/campaign delete")
    await table.gm.tap("Delete for good")
    await table.gm.type("/campaign import", file=("game.json", archive))
    await later(table, 23 * HOUR)
    assert await rounds_of(table) == rounds


async def test_a_campaign_that_is_no_longer_played_here_posts_nothing(table):
    cellar = new_channel(table, "cellar")
    await table.gm.type("/ask check:DX due:1h", cellar)
    await table.gm.type("/campaign start name:Another", cellar)
    before = cellar.history()
    await later(table, DAY)
    assert cellar.history() == before


async def test_someone_who_was_erased_is_not_awaited_or_remembered(table):
    await later(table)
    await table.gm.type("/ask check:DX due:4h")
    await later(table, 3 * HOUR)
    await table.bob.type("/privacy")
    await table.bob.tap("Delete")
    await table.bob.tap("In this server")
    await later(table, HOUR)
    assert "It was waiting for Murdock." in posts_with(table, "Time is up")[0]
    stored = str(await stored_rows(table))
    assert "Hilda" not in stored
    assert str(table.bob.id) not in stored


async def test_deadlines_to_come_are_never_read(table):
    await table.gm.type("/ask check:DX due:1h")

    def plan(connection):
        asked = real_time._RINGING.params(now=0).compile(compile_kwargs={"literal_binds": True})
        return str(connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {asked}").all())

    if table.bot.store.database.file:
        assert "SEARCH records USING INDEX ix_records_alarm" in await table.bot.store.inspect(plan)
