"""Of a large sheet, undo keeps only what changed."""

import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters import Character
from rules.errors import Refusal
from rules.skills import Skill
from storage import journal
from storage.compaction import players_characters_in
from storage.effort import Workload
from storage.json_patches import patch_between, patched
from storage.records import Row, address_of
from storage.undo_data import dump_rows, load_rows, restored
from tests.storage.acting import do, saving, start

SKILLS = tuple(Skill(name=f"Art {n}", level=12) for n in range(1000))
ZOE = Character(key="z", name="Zoë", owner_id=5, skills=SKILLS, attributes={"ST": 9, "DX": 11})
CHANGED = [
    ZOE.but(name="Ada"),
    ZOE.but(owner_id=None),
    ZOE.but(attributes={"DX": 11}),
    ZOE.but(skills=SKILLS[1:]),
    ZOE.but(skills=(*SKILLS[:9], Skill(name="New"), *SKILLS[9:])),
    ZOE.with_skill(Skill(name="Art 3", level=13)).with_skill(Skill(name="Last")),
]
values = st.recursive(
    st.none() | st.integers(2, 4) | st.text("a", max_size=1),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=12,
)


def rows_of(*characters):
    return {address_of(each): Row(each.shelf, each.encode()) for each in characters}


@given(values, values)
def test_a_patch_gives_the_goal_exactly(start, goal):
    patch = json.loads(json.dumps(patch_between(start, goal)))
    assert json.dumps(patched(copy.deepcopy(start), patch)) == json.dumps(goal)


@pytest.mark.parametrize("after", CHANGED)
def test_a_small_change_to_a_large_sheet_is_kept_small_and_still_names_its_owner(after):
    text = dump_rows(rows_of(ZOE), rows_of(after), Workload())
    assert len(text) < 600
    assert {at: restored(kept, rows_of(after)[at]) for at, kept in load_rows(text)} == rows_of(ZOE)
    assert list(players_characters_in(text)) == [(5, "z", "Zoë")]


def test_a_change_is_never_put_back_on_another_sheet():
    [(at, kept)] = load_rows(dump_rows(rows_of(ZOE), rows_of(CHANGED[3]), Workload()))
    with pytest.raises(Refusal, match="change it by hand"):
        restored(kept, rows_of(CHANGED[4])[at])


@pytest.mark.parametrize("copies", [1, 6])
async def test_many_changes_and_a_deletion_are_undone_together(store, copies):
    def crew(like):
        return [like.but(key=str(n), owner_id=None, skills=like.skills[:99]) for n in range(copies)]

    await start(store, 1)
    for each in (ZOE, *CHANGED):
        await do(store.write, saving(*crew(each)))
    await do(store.write, lambda play: play.records.delete(*crew(ZOE)))

    def undo(play):
        journal.revert(play.unit, journal.undoable(play.unit, len(CHANGED) + 1))

    await do(store.write, undo, undoable=False)
    assert (await do(store.read, lambda play: play.records.all(Character))).result == crew(ZOE)
