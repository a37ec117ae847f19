"""Goods in play by hand, jobs and upkeep, through the real commands."""

from tests.stores.holdings import holdings
from tests.tables import state

SMELTER = "/project new name:Smelter skill:none points:20 crew:5 x ST 10 uses:2 ore yields:1 iron"
FORAGE = "/project new name:Forage skill:none interval:hour crew:Murdock"


async def advance(table, span, how="Approve"):
    await table.gm.type(f"/campaign time advance:{span}")
    return await table.gm.tap(how)


async def task_named(table, name):
    return next(each for each in (await state(table))["tasks"] if each["name"] == name)


async def work(table, progress):
    table.dice.script(progress=[progress + 2])  # ST 10 is 1d−2
    return await table.ann.type("/work Forage")


async def test_a_task_takes_its_goods_with_the_first_work_and_yields_at_the_end(table):
    gm = table.gm
    await gm.type(f"{FORAGE} points:6 uses:2 salt yields:5 meals")
    refused = await table.ann.type("/work Forage")
    assert "Forage needs 2 salt, and the common store has less" in refused.text
    await gm.type("/stores change:3 salt")
    assert "📦 −2 salt" in (await work(table, 4)).public
    assert "📦" not in (await work(table, 1)).public
    assert "📦 +5 meals\n✅ Forage is done" in (await work(table, 4)).public
    assert await holdings(table) == {"common": {"salt": 1, "meals": 5}}
    await gm.type("/undo")
    await gm.tap("Undo")
    await gm.type("/task end Forage")
    await gm.tap("Put it back")
    assert await holdings(table) == {"common": {"salt": 3}}


async def test_by_hand_surplus_carries_on_until_it_stalls_and_goods_start_it_again(table):
    gm = table.gm
    await gm.type("/stores change:2 salt")
    await gm.type(f"{FORAGE} points:3 uses:1 salt yields:5 meals repeat:4")
    await gm.tap("The common store")
    assert "1 batch · +5 meals, −2 salt" in (await work(table, 4)).public
    assert (await task_named(table, "Forage"))["progress"] == 1
    assert "Forage stalls for want of salt" in (await work(table, 4)).public
    assert "Stalled" in (await table.ann.type("/task show")).text
    await gm.type("/stores change:9 salt")
    assert "Stalled" not in (await table.ann.type("/task show")).text
    assert "has made 2 batches already" in (await gm.type("/task set repeat:2")).text
    await work(table, 1)
    await gm.type("/task show task:Forage")
    assert "Forage is done" in (await gm.tap("Finish")).public
    assert await holdings(table) == {"common": {"salt": 8, "meals": 15}}


async def test_a_job_in_a_plan_pays_its_purse_and_something_else_goes_to_the_gm(table):
    gm, ann = table.gm, table.ann
    await gm.type(
        "/project new name:Dock work skill:none duration:1 day character:Murdock yields:$30 "
        "repeat:forever"
    )
    assert "$30" not in (await gm.tap("Murdock's purse")).public
    await gm.type("/upkeep who:Murdock uses:$50 every:weekly store:Murdock")
    await gm.type("/downtime open span:4 weeks")
    await ann.tap("Make my plan")
    kept = await ann.fill("Dock work, 8 h\nSomething else: ask about *the Heron*, 2 h")
    assert "For the GM: ask about *the Heron*, 2 h" in kept.text.replace("\\", "")
    assert any("the Heron" in each.content for each in gm.dms())
    assert "Murdock also plans:" in (await gm.type("/downtime preview")).text
    digest = (await gm.tap("Approve")).public
    batches = (await task_named(table, "Dock work"))["batches"]
    assert 24 <= batches <= 32
    assert await holdings(table) == {"Murdock": {"$": 30 * batches - 200}}
    assert "$" not in digest + (await table.bob.type("/log")).text
    assert f"+${30 * batches - 200}" in (await ann.type("/log")).text

    await gm.type("/character delete Murdock")
    assert any("purse of someone who has been deleted" in each.content for each in gm.dms())
    assert (await task_named(table, "Dock work"))["status"] == "paused"
    assert not (await state(table)).get("upkeeps")
    assert await holdings(table) == {"secret": {"$": 30 * batches - 200}}


async def test_a_shortage_stops_the_clock_once_and_is_on_rolls_by_hand(table):
    gm = table.gm
    await gm.type("/stores change:12 meals")
    await gm.type("/upkeep who:party uses:1 meals")
    card = await gm.type("/upkeep who:party uses:3 meals short:hungry -2")
    assert "For 2 people that is 6 meals" in card.text
    stop = await advance(table, "10 days", "Until something happens")
    assert "Day 3: not enough meals for the party" in stop.public
    rest = await gm.tap("Go on")
    assert "Still short of meals: the party · 42 meals missed" in rest.public
    assert "hungry −2" in (await table.ann.type("/work lockpick")).public
    await gm.type("/stores change:6 meals")
    await advance(table, "1 day")
    assert "hungry" not in (await table.ann.type("/work lockpick")).public


async def test_a_secret_events_change_shows_with_no_cause(table):
    gm, ann = table.gm, table.ann
    await gm.type("/stores change:10 meals")
    made = await gm.type("/event name:Rats when:today every:2 days secret:true stores:-4 meals")
    passed = await advance(table, "5 days")
    assert await holdings(table) == {}
    seen = made.public + passed.public + (await ann.type("/stores")).text
    assert "−6 meals" in seen
    assert "Rats" not in seen + (await ann.type("/log")).text
    assert "Rats" in (await gm.type("/stores")).text


async def test_players_elsewhere_see_what_a_task_made_but_not_its_name(table):
    await table.gm.type(f"{FORAGE} points:1 yields:5 meals")
    await work(table, 1)
    elsewhere = table.guild.create_text_channel("elsewhere")
    assert "+5 meals · work elsewhere" in (await table.bob.type("/stores", elsewhere)).text


BAD_INPUT = {
    f"{SMELTER} repeat:5000000": "from 1 to 100,000, or as forever",
    f"{SMELTER} repeat:often": "Give repeat as a number of batches",
    "/project new name:Sand skill:none points:1 crew:40 x ST 10 yields:1 sand "
    "repeat:forever": "would repeat about 234,000 times a year",
    "/project new name:Pit skill:none points:9 uses:lots of ore": "cannot read “lots of ore”",
    "/project new name:Pit skill:none points:9 yields:-2 ore": "Leave the minus sign out",
    "/upkeep who:party uses:3 meals every:4 hours": "due by whole days",
    "/upkeep who:party uses:3 meals store:Nobody": "no store or character called “Nobody”",
}


async def test_bad_input_is_refused_with_its_cause(table):
    before = await state(table)
    for command, cause in BAD_INPUT.items():
        answer = await table.gm.type(command)
        assert answer.refused
        assert cause in answer.text
    assert await state(table) == before


async def test_a_circle_of_goods_is_named_and_nothing_waits_for_an_endless_task(table):
    gm = table.gm
    await gm.type(f"{SMELTER} repeat:forever")
    mine = "/project new name:Mine skill:none points:20 crew:Hilda uses:1 iron yields:9 ore"
    assert "Smelter repeats forever" in (await gm.type(f"{mine} after:Smelter")).text
    for answer in (await gm.type(mine), await gm.type("/campaign time advance:1 week")):
        assert "go in a circle" in answer.text
        assert "Mine needs iron from Smelter" in answer.text


async def test_a_job_asks_where_its_pay_goes_though_its_worker_is_on_it_already(table):
    job = "/project new name:Job skill:none duration:1 day yields:$10 repeat:forever"
    asked = await table.gm.type(f"{job} character:Murdock crew:Murdock")
    assert "Where do $10 go?" in asked.text


async def test_a_job_that_nobody_took_is_not_told_as_worked(table):
    await table.gm.type("/project new name:Job skill:none points:16 yields:$10 repeat:forever")
    await table.gm.type("/campaign time advance:1 week")
    assert "nobody worked" in (await table.gm.tap("Approve")).public
    for reader in (table.ann, table.gm):
        assert "Worked" not in (await reader.type("/log")).text
    assert "so far" not in (await table.ann.type("/recap")).text.removeprefix("The story so far")


async def test_the_log_has_as_worked_only_what_did_not_stand_stalled(table):
    work = "skill:none points:16 interval:hour crew:2 x ST 11 repeat:forever"
    await table.gm.type(f"/project new name:Quarry {work} yields:1 stone")
    await table.gm.type(f"/project new name:Forge {work} uses:1 iron")
    await advance(table, "1 week")
    for reader in (table.ann, table.gm):
        (row,) = (row for row in (await reader.type("/log")).text.splitlines() if "Worked" in row)
        assert "Quarry" in row
        assert "Forge" not in row


async def test_the_preview_warns_of_an_event_that_the_store_cannot_pay_for(table):
    await table.gm.type("/event name:Tribute when:3 days stores:-$500")
    for change, warning in (("1 salt", "$500 short"), ("$50", "$450 short"), ("$450", None)):
        await table.gm.type(f"/stores change:{change}")
        preview = (await table.gm.type("/campaign time advance:1 week")).text
        assert ("Tribute costs more than the common store" in preview) == bool(warning)
        assert (warning or "Tribute") in preview


async def test_a_secret_events_card_owns_that_its_goods_show(table):
    card = await table.gm.type("/event name:Theft when:3 days secret:true stores:-30 meals")
    assert "They do see the common store change" in card.text


async def test_the_gm_is_told_what_an_event_could_not_take(table):
    await table.gm.type("/stores change:$50")
    made = await table.gm.type("/event name:Caravan when:today every:2 days stores:-$500, +9 salt")
    assert "was $450 short. The event took what there was, and still gave its goods" in made.text
    passed = await advance(table, "5 days")
    assert "was $1,000 short" in passed.text
    assert "short" not in made.public + passed.public + (await table.ann.type("/log")).text
    assert await holdings(table) == {"common": {"salt": 27}}


async def test_a_job_for_one_players_character_asks_where_its_pay_goes(table):
    job = "/project new name:Job skill:none points:16 yields:$10 repeat:forever"
    assert "Where do $10 go?" in (await table.gm.type(f"{job} crew:Murdock")).text
    assert "Murdock's purse" in (await table.gm.tap("Murdock's purse")).text
    await table.gm.type("/task set store:Hilda")
    assert "Hilda's purse" in (await table.gm.type("/task show")).text
