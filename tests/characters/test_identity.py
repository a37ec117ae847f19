"""A key belongs to one character for life, whatever becomes of their name or owner."""

import json

from bot.core.play import Play
from rules.characters import Character
from rules.model import Noted
from rules.text.names import key_for
from storage.schema import records
from storage.unit import Caller
from tests.tables import state


async def keys(table):
    return {each["name"]: each["key"] for each in (await state(table))["characters"]}


async def change(table, who, **changes):
    """Change one record and nothing else."""
    key = (await keys(table))[who]
    (campaign_id,) = {row.campaign_id for row in await records_of(table)}

    def action(play):
        play.records.save(play.records.get(Character, key).but(**changes))
        play.log(Noted(text="Changed."))

    caller = Caller(1, table.gm.id, campaign_id=campaign_id)
    await table.bot.store.write(caller, lambda unit: Play(unit, table.dice).run(action))


async def records_of(table):
    return await table.bot.store.inspect(lambda db: db.execute(records.select()).all())


async def test_a_renamed_character_keeps_their_key_and_frees_their_name(table):
    hilda = (await keys(table))["Hilda"]
    await change(table, "Hilda", name="Greta")
    assert "Updated Greta" in (await table.bob.type("/character set name:Greta stats:ST 9")).text

    await table.ann.type("/character set name:Hilda stats:ST 10")
    now = await keys(table)
    assert now["Greta"] == hilda != now["Hilda"]


async def test_renaming_and_deleting_is_no_reroll(table):
    hilda = (await keys(table))["Hilda"]
    await change(table, "Hilda", name="Greta")
    await table.bob.type("/character delete Greta")
    await table.ann.type("/character set name:Hilda stats:ST 10")
    await table.bob.type("/character set name:Greta stats:ST 10")
    now = await keys(table)
    assert now["Greta"] == hilda != now["Hilda"]


async def test_an_npc_who_is_given_to_a_player_is_theirs(table):
    await table.gm.type("/character set name:Spy stats:Stealth-15 npc:true")
    assert (await keys(table))["Spy"] != key_for("npc", "Spy")
    await change(table, "Spy", owner_id=table.ann.id)
    assert "vs 15" in (await table.ann.type("/roll check:Stealth character:Spy")).public
    assert (await table.bob.type("/character set name:Spy stats:ST 10")).refused


async def test_only_dice_outlive_a_character(table):
    hilda = (await keys(table))["Hilda"]
    await table.gm.type("/source new name:Primer block:Base time: 2h; Knows: Lockpicking-18")
    await table.gm.type("/downtime open 1 month")
    await table.gm.type("/group new skill:Lockpicking")
    await table.gm.type("/group add who:Hilda")
    await table.bob.type("/research source:Primer topic:trolls")
    await table.bob.type("/learn skill:Lockpicking hours:100 story:true")
    await table.bob.type("/downtime plan")
    await table.bob.fill("Lockpicking, 4 h")

    async def kinds_with_her():
        return {kind for kind, saved in (await state(table)).items() if hilda in json.dumps(saved)}

    assert len(await kinds_with_her()) >= 6
    await table.bob.type("/character delete Hilda")
    assert await kinds_with_her() == {"departed_characters"}
