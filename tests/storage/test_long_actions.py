"""A large action leaves its transaction, and commits only if what it used is unchanged."""

import asyncio
import contextlib

import pytest

from rules.characters import Character, Crew
from rules.errors import Refusal
from storage.batch import Batch
from tests.dice import ScriptedDice
from tests.storage.acting import do, large, saving, start, until

NPCS = 300


@pytest.fixture(autouse=True)
async def _town(store):
    await start(store, 1)
    await do(store.write, saving(*(Character(key=str(n), name=f"N{n}") for n in range(NPCS))))


@pytest.mark.parametrize("way", ["read", "write"])
@pytest.mark.parametrize(
    "work",
    [
        lambda play, n: [play.dice.roll(3, "work") for _ in range(n)],
        lambda play, n: [play.records.get(Crew, str(key)) for key in range(n)],
        lambda play, n: play.records.save(Crew(key="c", name="C", members=("x" * 3000,) * n)),
        lambda play, n: play.expect_steps(n),
    ],
)
async def test_only_a_large_action_leaves_the_transaction(store, way, work):
    for size, stays in ((3, True), (300, False)):

        def action(play, size=size):
            work(play, size)
            return not store.is_computing

        assert (await do(getattr(store, way), action, dice=ScriptedDice())).result is stays


async def test_an_action_that_starts_again_keeps_its_rolls(store):
    def rolls(dice):
        return [(dice.roll(3, "work"), dice.below(100, "luck")) for _ in range(500)]

    outcome = await do(store.write, lambda play: rolls(play.dice), dice=ScriptedDice())
    assert outcome.result == rolls(ScriptedDice())


def calm_npcs(play):
    return [each for each in play.records.shelf(Character, "npcs") if not each.reaction]


async def counts_seen(store, meanwhile, *, undoable=True, read=calm_npcs):
    """How many records each try of a long action saw, with one other action between."""
    loop, seen = asyncio.get_running_loop(), []

    def count(play):
        seen.append(len(read(play)))
        if len(seen) == 1:
            other = do(store.write, meanwhile, undoable=undoable)
            asyncio.run_coroutine_threadsafe(other, loop).result()

    await do(store.write, large(count))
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


@pytest.mark.parametrize(
    ("changed", "counts"),
    [
        (Character(key="7", name="Renamed"), [1]),
        (Character(key="7", name="N8"), [1, 2]),
        (Character(key="8", name="Renamed"), [1, 0]),
    ],
)
async def test_a_record_that_it_passed_over_counts_only_once_it_matters(store, changed, counts):
    def read(play):
        return play.records.all(Character, only=lambda each: each.name == "N8")

    assert await counts_seen(store, saving(changed), read=read) == counts


async def test_the_check_reads_only_what_others_have_touched(store, monkeypatch):
    rows, query = [], Batch.query

    def counting(batch, statement):
        rows.extend(found := query(batch, statement))
        return found

    monkeypatch.setattr(Batch, "query", counting)
    assert await counts_seen(store, saving(Character(key="pc", name="Ada", owner_id=9))) == [NPCS]
    assert len(rows) < 10


async def test_of_many_saved_records_only_those_that_differ_are_written(store, monkeypatch):
    written, accept = [], Batch.accept

    def noting(batch, unit):
        written.extend(at.key for at in unit.records.changes)
        accept(batch, unit)

    def save_everyone(play):
        everyone = play.records.all(Character)
        play.records.save(*(each.but(reaction=int(each.key == "7")) for each in everyone))

    monkeypatch.setattr(Batch, "accept", noting)
    await do(store.write, save_everyone)
    assert written == ["7"]


async def test_play_that_spoils_one_try_waits_for_the_second_and_other_servers_do_not(store):
    await start(store, 2)
    loop, players = asyncio.get_running_loop(), []

    def played(server):
        change = saving(Character(key="7", name="N7", reaction=len(players) + 1))
        return asyncio.run_coroutine_threadsafe(do(store.write, change, server=server), loop)

    def year(play):
        reaction = play.records.get(Character, "7").reaction
        players.append(played(1))
        played(2).result()  # which was asked for later, so the writer has seen both
        return reaction, players[-1].done()

    assert (await do(store.write, large(year))).result == (1, False)
    await until(players[1].done)
    assert (
        await do(store.read, lambda play: play.records.get(Character, "7"))
    ).result.reaction == 2


@pytest.mark.parametrize(("characters", "expected"), [(1, []), (NPCS, ["made", "given back"])])
async def test_only_an_action_that_reads_much_is_made_room_for(
    store, monkeypatch, characters, expected
):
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

    monkeypatch.setattr(store._threads, "_make_room", make_room)
    monkeypatch.setattr("storage.threads.MUCH_HELD", 10_000)
    with pytest.raises(Refusal):
        await do(store.write, large(refuse_after_reading))
    await asyncio.sleep(0)
    assert room == expected


async def test_reading_after_a_long_action_has_ended_is_an_error_and_does_not_hang(store):
    records = (await do(store.read, large(lambda play: play.records))).result
    with pytest.raises(RuntimeError, match="only inside their action"):
        records.get(Character, "anyone")
