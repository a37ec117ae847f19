"""What piles up in an old campaign is not loaded. Rows and parsed records are counted."""

import pytest

from rules.calendar import engine
from rules.characters import NPC_SHELF, Character
from rules.model import Said
from rules.tasks.task import OVER_SHELF, Task
from storage import outbox, records
from storage.schema import campaigns
from storage.unit import Caller


async def behind_the_scenes(table, work):
    store = table.bot.store
    campaign_id = await store.inspect(lambda connection: connection.scalar(campaigns.select()))
    return await store.write(Caller(1, 1, campaign_id=campaign_id), work)


@pytest.fixture
async def old_table(table):
    """With 400 ended tasks called gate, of which the first made was the last to end."""
    await table.gm.type("/task new name:gate attribute:ST points:900")
    await table.ann.type("/work gate")
    await table.gm.type("/task end gate")

    def multiply(unit):
        (gate,) = unit.records.shelf(Task, OVER_SHELF)
        for n in range(1, 400):
            unit.records.save(gate.but(key=f"{gate.key}.{n}", last_entry=1000 - n, points=900 + n))
        unit.records.save(gate.but(key="0", name="Old well", last_entry=1))

    await behind_the_scenes(table, multiply)
    return table


async def test_an_ended_task_is_found_without_loading_the_rest(old_table, monkeypatch):
    parsed, decode, gm = [], records.decode, old_table.gm
    monkeypatch.setattr(records, "decode", lambda *args: parsed.append(args[0]) or decode(*args))
    for command, expected in {
        "/task show gate": "900",
        "/task show gate (60)": "959",
        "/task show old": "Old well",
        "/task show gatte": "Did you mean",
        "/task reveal": "900",
    }.items():
        parsed.clear()
        answer = await gm.type(command)
        assert expected in answer.text + answer.public, command
        assert parsed.count(Task) <= 60, command
    assert await gm.suggestions("/task reveal", "task", "well") == ["Old well"]


async def test_a_roll_fetches_no_row_of_refused_mail(table):
    def pile_up(unit):
        for _ in range(300):
            outbox.add(unit, Said(text="Psst."), user_id=table.gm.id)
            unit.mail[-1]["state"] = outbox.State.FAILED

    await behind_the_scenes(table, pile_up)

    def fetched(user_id):
        def run(connection):
            wanted = {"campaigns": [connection.scalar(campaigns.select())], "recipients": [user_id]}
            return len(connection.execute(outbox.UNANNOUNCED, wanted).all())

        return table.bot.store.inspect(run)

    assert (await fetched(table.ann.id), await fetched(table.gm.id)) == (0, 1)


async def test_a_large_cast_holds_one_copy_of_a_skill(table):
    await table.gm.type("/crew new name:Masons members:400 x Masonry-12, Bow-11")
    cast = await behind_the_scenes(table, lambda unit: unit.records.shelf(Character, NPC_SHELF))
    assert len(cast) == 400
    assert len({id(skill) for each in cast for skill in each.skills}) == 2


async def test_decay_past_what_a_report_lists_is_still_rolled_and_counted(table, monkeypatch):
    monkeypatch.setattr(engine, "MAX_NPC_DECAY_LISTED", 5)
    await table.gm.type("/campaign learning decay:true")
    await table.gm.type("/crew new name:Masons members:30 x IQ 3, Masonry-12")
    await table.gm.type("/campaign time advance:1 year")
    report = await table.gm.tap("Let the time pass")
    cast = await behind_the_scenes(table, lambda unit: unit.records.shelf(Character, NPC_SHELF))
    decayed = sum(each.skills[0].level < 12 for each in cast)
    assert decayed > 5
    assert f"Decay in {decayed} NPC skills" in report.text
    assert "leaves out the decay rolls of 25 NPC skills" in report.text
    assert (await report.files[0].read()).count(b"Masons") == 5
