"""Reports and the board give times, dates and amounts that cannot be misread."""

from tests.stores.holdings import holdings

TRAPS = (
    "/project new name:Traps skill:none points:5 crew:2 x ST 10 hours:1 yields:1 meals "
    "repeat:forever"
)


async def let_pass(table, span):
    await table.gm.type(f"/campaign time {span}")
    return (await table.gm.tap("Approve")).text


async def test_an_hour_a_day_for_ten_days_is_not_called_eighty_hours(table):
    await table.gm.type(TRAPS)
    told = [
        await let_pass(table, "10 days"),
        "\n".join(table.posts()),
        (await table.ann.type("/project board")).text,
        (await table.ann.type("/recap")).text,
    ]
    for text in told:
        assert "80 h" not in text
    assert "batches · 10 days" in told[0]
    assert "10 days · 2 at work" in told[1]
    assert all("10 days so far" in text for text in told[2:])
    assert "10 days spent" in (await table.ann.type("/task show Traps")).text


async def test_shortages_are_told_in_order_and_with_their_year(table):
    await table.gm.type("/campaign calendar date:1 March 1205")
    await table.gm.type("/stores change:10 meals, 2 candles")
    await table.gm.type("/upkeep who:Murdock uses:1 meals")
    await table.gm.type("/upkeep who:Hilda uses:1 candles")
    report = await let_pass(table, "2 years")
    candles = report.index("3 March 1205: not enough candles")
    assert candles < report.index("11 March 1205: not enough meals")


async def test_a_good_that_runs_out_and_comes_back_is_told_in_that_order(table):
    await table.gm.type("/project new name:Wall skill:none points:50 crew:Hilda")
    await table.gm.type("/stores change:10 meals")
    await table.gm.type("/upkeep who:Murdock uses:1 meals")
    await table.gm.type("/event name:Harvest when:300 days stores:+1000 meals")
    board = (await table.gm.type("/project board")).text
    assert "10 now · runs out day 11: 100% · then back up to 935" in board


async def test_moving_a_crew_without_its_leader_is_warned_of(table):
    await table.gm.type("/crew new name:Hewers members:8 x ST 12")
    for name, hours in (("Traps", 1), ("Mine", 7)):
        made = await table.gm.type(
            f"/project new name:{name} skill:none points:900 crew:Hewers leader:Hilda hours:{hours}"
        )
        assert "leads for only" not in made.text
    assert "leads for only" not in (await table.gm.type("/roster")).text
    moved = await table.gm.type("/roster who:Hewers from:Mine to:Traps hours:2")
    assert moved.text.count("Hilda leads for only 1 h a day") == 1
    assert "leads for only" in (await table.gm.type("/project board")).text
    await table.gm.type("/roster who:Hilda from:Mine to:Traps hours:2")
    assert "leads for only" not in (await table.gm.type("/roster")).text


async def test_one_upkeep_command_feeds_several(table):
    await table.gm.type("/crew new name:Fishers members:6 x ST 10")
    await table.gm.type("/stores change:100 food")
    made = await table.gm.type("/upkeep who:Fishers, Murdock and Hilda, Fishers uses:3 food")
    assert "Fishers · 18 food\nMurdock · 3 food\nHilda · 3 food" in made.text
    await let_pass(table, "1 day")
    assert await holdings(table) == {"common": {"food": 76}}


async def test_one_thing_with_no_number_is_shown_what_to_type(table):
    refused = await table.gm.type("/stores change:120 silver, a fine knife")
    assert "Say how many, as in 1 fine knife." in refused.text
    assert await holdings(table) == {}
