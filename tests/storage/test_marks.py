"""Erasure and import follow the marks on fields, so they serve a kind that they have never met."""

import json
import re
from typing import Annotated, NamedTuple

import pytest

from rules.campaigns import Campaign
from rules.marks import ChannelId, CharacterKey, CharacterName, Holds, NameOf, UserId, Writing
from rules.model import Frozen, Record
from rules.stored.erasure import Traces, without
from rules.stored.marked import every_field
from scripts.shapes import kinds
from storage.records import Address
from storage.unpacking import Destination, parts_of

LOOKS_LIKE_AN_ID = re.compile(r"(^|_)(ids?|channels?|users?|owners?|by)$")
ANN, BOB = 111_111_111_111_111_111, 222_222_222_222_222_222
ANNS = Traces(ANN, frozenset({"murdock-key"}), frozenset({"Murdock"}))


def unmarked(kind):
    """Ids anywhere, and any text in a record. An event's text needs no mark: it is all blanked."""
    for model, name, field in every_field(kind):
        is_id = int in field.types and LOOKS_LIKE_AN_ID.search(name)
        is_text = str in field.types and issubclass(kind, Record)
        if (is_id or is_text) and not (field.mark(Holds) or field.mark(NameOf)):
            yield f"{model.__name__}.{name}"


def test_every_id_and_every_text_of_a_record_says_what_it_is():
    found = sorted({field for kind in kinds().values() for field in unmarked(kind)})
    assert not found, f"Give each of these a mark from rules/marks.py: {found}"


@pytest.fixture
def race(monkeypatch):
    monkeypatch.setattr(Record, "types", dict(Record.types))

    class Runner(Frozen):
        who: CharacterKey
        called: Annotated[str, NameOf("who")]

    class Leg(NamedTuple):
        place: ChannelId
        judge: UserId | None = None

    class Race(Record, stored_as="races"):
        title: Writing = ""
        runners: tuple[Runner, ...] = ()
        favourite: CharacterName = ""
        legs: tuple[Leg, ...] = ()
        bets: dict[UserId, int] = {}
        winner_name: str = ""
        starter_id: int | None = None

    return Race


def test_a_field_with_no_mark_is_reported(race):
    assert list(unmarked(race)) == ["Race.winner_name", "Race.starter_id"]


def test_a_field_with_no_mark_does_not_survive_erasure(race):
    left = without(race(key="1", winner_name="Murdock, by a nose", starter_id=ANN), ANNS)
    assert left == race(key="1", winner_name="Someone, by a nose")


def test_erasure_takes_what_is_theirs_and_leaves_what_only_looks_so(race):
    namesake = {"who": "npc-key", "called": "Murdock"}
    before = race(
        key="1",
        title=f"The Murdock Cup, for <@{ANN}>",
        runners=[{"who": "murdock-key", "called": "Murdock"}, namesake],
        favourite="Murdock",
        legs=[(5, ANN), (6, BOB)],
        bets={ANN: 3, BOB: 4},
    )
    assert without(before, ANNS) == race(
        key="1",
        title="The Murdock Cup, for <@0>",
        runners=[namesake],
        favourite="Someone",
        legs=[(5, None), (6, BOB)],
        bets={BOB: 4},
    )


def test_import_moves_every_marked_channel_however_deep(race):
    archive = {
        "version": 2,
        "channels": {1: "track", 2: "stands"},
        "campaign": [Campaign(name="Derby", gm_ids=(BOB,)).model_dump()],
        "races": [race(key="1", legs=[(1, BOB), (2, BOB)]).model_dump()],
    }
    here = Destination(10, {10: "here", 11: "Track"})
    contents, head = parts_of(json.dumps(archive).encode(), here)
    assert json.loads(contents.rows[Address("races", "1")].body)["legs"] == [[11, BOB], [10, BOB]]
    assert head.lost_channels == 1


@pytest.mark.parametrize("old", [{1: "___hidden___"}, {1: "___hidden___", 2: "hidden"}])
def test_channels_that_the_bot_cannot_see_are_never_matched_by_name(old):
    assert Destination(10, {10: "here", 11: "___hidden___"}).matches(old) == {10: 10, 11: 11}
