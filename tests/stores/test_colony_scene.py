"""Sixty dwarves, one winter ahead, through the real commands."""

from tests.stores.holdings import holdings
from tests.tables import restart, state

COLONY = (
    "/stores change:+3000 meals, +200 ore, +$5000",
    "/crew new name:Farmers members:5 x Farming-12 IQ 11",
    "/crew new name:Miners members:45 x ST 10",
    "/crew new name:Smelters members:5 x ST 10",
    "/crew new name:Smiths members:5 x Smith-12 ST 11",
    "/project new name:Mushroom farm skill:Farming duration:1 day crew:Farmers yields:100 meals "
    "repeat:forever",
    "/project new name:Mine skill:none points:300 crew:Miners yields:1 ore, 8 stone repeat:forever",
    "/project new name:Smelter skill:none points:20 crew:Smelters uses:2 ore yields:1 iron "
    "repeat:forever",
    "/project new name:Forge skill:Smith attribute:ST duration:2 hours crew:Smiths uses:3 iron "
    "yields:1 axes repeat:60",
    "/upkeep who:Miners uses:5 meals short:hungry -2",
    "/upkeep who:Smiths uses:$400 every:month",
)


async def advance(table, span, how="Approve"):
    await table.gm.type(f"/campaign time advance:{span}")
    return await table.gm.tap(how)


async def test_a_month_of_the_colony_is_one_command_and_one_tap(table):
    gm = table.gm
    for command in COLONY:
        answer = await gm.type(command)
        assert not answer.refused, answer
    before = await state(table)
    preview = await gm.type("/campaign time advance:1 month")
    assert "Meals will run out about day 24, for Miners (hungry −2)." in preview.text
    assert "Forge is held back for want of iron from the start" in preview.text
    await restart(table)
    digest = (await gm.tap("Approve")).public
    common = (await holdings(table))["common"]
    assert f"+{common['stone']:,.0f} stone" in digest
    assert "progress" not in digest.replace("progress halved", "")
    assert digest.count("not enough meals for Miners") == 1
    assert common["$"] == 3000
    assert "meals" not in common
    await gm.type("/undo")
    assert await state(table) == before
