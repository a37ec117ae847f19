"""## Calendar and ## Event:, both ways."""

import pytest

from bot.cogs.adventures.actions.files import read, write
from tests.tables import state

VALE = """# The Vale

## Calendar
- date: Coal, 3 Harvest 412
- months: Thaw 30, Sowing 30, Midsummer 1, Harvest 30, Frost 30
- weekdays: Anvil, Bellows, Coal, Rest
- rest: Rest

## Event: Winter
- when: 1 Frost
- every: year
- lasts: 30 days
- modifier: frost −2

> Snow closes the pass.

## Event: Raid
- when: 9 Harvest
- secret: yes
- stores: +40 arrows
- opens: Hold the gate

They come by night.

> Smoke on the ridge. ||It is only a feint.||

## Task: Hold the gate
- skill: Brawling
- points: 40
"""


async def load(table, text):
    return await table.gm.type("/adventure import", file=("vale.md", text.encode()))


def test_they_are_written_as_they_were_read():
    file = read(VALE.encode())
    assert [piece.kind for piece in file.pieces] == ["calendar", "event", "event", "task"]
    assert file.pieces[2].text == "Smoke on the ridge."
    assert read(write(file).data) == file


@pytest.mark.parametrize(
    "notes",
    [
        "## Calendar\nThe year has four seasons.",
        "## Calendar\n- date: some time in spring",
        "## Calendar: elves\n- date: 1 March 2989",
        "## Event: The ball\n- when: at night\n- who: everyone",
        "## Event: The ball\nThere is dancing.",
        "## Events: so far\n- when: 3 May",
        "## Town\n### Event: Fair\n- when: 3 May",
    ],
)
def test_notes_under_such_headings_stay_scenes(notes):
    assert [piece.kind for piece in read(notes.encode()).pieces] == ["scene"]


def test_a_calendar_that_does_not_read_says_why():
    (remark,) = read(b"## Calendar\n- date: 1 Thaw 9\n- months: Thaw 0").remarks
    assert "read as a scene. Thaw has no days" in remark


@pytest.mark.parametrize(
    ("was", "typed", "line", "cause"),
    [
        ("1 Frost", "31 Frost", 10, "Frost runs from 1 to 30"),
        ("9 Harvest", "9 Harvest 411", 18, "has passed"),
        ("every: year", "every: often", 11, "not a span of time"),
        ("opens: Hold the gate", "opens: Hold the gat", 21, "Did you mean Hold the gate"),
    ],
)
def test_a_mistake_in_an_event_is_named_with_its_line(was, typed, line, cause):
    (mistake,) = read(VALE.replace(was, typed).encode())
    assert mistake.line == line
    assert cause in mistake.cause


async def test_an_adventure_sets_the_date_and_its_event_opens_a_piece(table):
    gm = table.gm
    await load(table, VALE)
    await gm.type("/adventure open name:The Vale")
    assert "Coal, 3 Harvest 412" in (await table.ann.type("/date")).text
    await load(table, VALE.replace("9 Harvest", "12 Harvest").replace("rest: Rest", "rest: Coal"))
    await gm.tap("Make these changes")
    assert (await state(table))["almanac"][0]["rest"] == ["Coal"]
    await gm.type("/campaign time advance:1 month")
    stop = await gm.tap("Approve")
    assert "to 12 Harvest 412" in stop.text
    assert "Opened Hold the gate" in stop.text
    assert "40 arrows" in stop.public
    assert "Raid" not in stop.public
    assert "feint" not in stop.public
    await gm.tap("Go on")
    assert "left to open" in (await gm.type("/adventure open name:The Vale")).text


async def test_what_commands_made_is_exported(table):
    gm = table.gm
    await gm.type("/campaign calendar date:1 March 2989 rest:Sunday")
    await gm.type("/event name:Rent when:31 March every:month stores:-$40 text:Pay up.")
    (file,) = (await gm.type("/adventure export")).files
    calendar, rent = read(await file.read()).pieces
    assert (calendar.date, calendar.rest) == ("Sunday, 1 March 2989", "Sunday")
    assert (rent.when, rent.every, rent.text) == ("31 March 2989", "1 month", "Pay up.")
    assert "$40" in rent.stores
