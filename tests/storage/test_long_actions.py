"""A long action commits only if what it read is unchanged, and checking that reads little."""

import asyncio
import contextlib
import itertools

import pytest

from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.model import Noted
from storage import campaigns
from storage.batch import Batch
from storage.unit import Caller

CAMPAIGN, NPCS = 1, 300
interactions = itertools.count(2)


def do(run, action, *, undoable=True):
    def logged(play):
        play.log(Noted(text="Done."))
        play.undoable = undoable
        return action(play)

    caller = Caller(next(interactions), 5, campaign_id=CAMPAIGN)
    return run(caller, lambda unit: Play(unit, None).run(logged))


def saving(*characters):
    return lambda play: play.records.save(*characters)


@pytest.fixture(autouse=True)
async def _town(store):
    await store.write(Caller(CAMPAIGN, 5, 77), campaigns.create)
    await do(store.write, saving(*(Character(key=str(n), name=f"N{n}") for n in range(NPCS))))


async def counts_seen(store, meanwhile, *, undoable=True):
    """How many NPCs of no reaction each try of a long action saw, with one other action between."""
    loop, seen = asyncio.get_running_loop(), []

    def count(play):
        seen.append(sum(not each.reaction for each in play.records.shelf(Character, "npcs")))
        if len(seen) == 1:
            other = do(store.write, meanwhile, undoable=undoable)
            asyncio.run_coroutine_threadsafe(other, loop).result()

    await do(store.write_long, count)
    return seen


@pytest.mark.parametrize("undoable", [True, False])
@pytest.mark.parametrize(
    ("meanwhile", "then"),
    [
        (saving(Character(key="7", name="N7", reaction=1)), NPCS - 1),
        (saving(Character(key="7", name="N7", owner_id=9)), NPCS - 1),
        (saving(Character(key="new/one", name="New")), NPCS + 1),
        (lambda play: play.records.delete(Character(key="7", name="N7")), NPCS - 1),
    ],
)
async def test_any_change_to_what_it_read_makes_it_run_again(store, meanwhile, then, undoable):
    assert await counts_seen(store, meanwhile, undoable=undoable) == [NPCS, then]


async def test_the_check_reads_only_what_others_have_touched(store, monkeypatch):
    rows, query = [], Batch.query

    def counting(batch, statement):
        rows.extend(found := query(batch, statement))
        return found

    monkeypatch.setattr(Batch, "query", counting)
    assert await counts_seen(store, saving(Character(key="pc", name="Ada", owner_id=9))) == [NPCS]
    assert len(rows) < 10


@pytest.mark.parametrize(("characters", "expected"), [(1, []), (NPCS, ["made", "given back"])])
async def test_only_a_large_action_is_made_room_for(store, monkeypatch, characters, expected):
    room = []

    @contextlib.asynccontextmanager
    async def make_room():
        room.append("made")
        try:
            yield
        finally:
            room.append("given back")

    def refuse_after_reading(play):
        play.records.many(Character, map(str, range(characters)))
        raise Refusal("No.")

    monkeypatch.setattr(store, "_make_room", make_room)
    monkeypatch.setattr("storage.memory_budget.LARGE_READ", 10_000)
    with pytest.raises(Refusal):
        await do(store.write_long, refuse_after_reading)
    await asyncio.sleep(0)
    assert room == expected
