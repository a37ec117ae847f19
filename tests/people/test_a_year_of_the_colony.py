from tests.calendar import settlers
from tests.tables import state, stored_with


async def test_a_year_with_two_wounded_and_a_death_takes_only_the_clock_and_condition(table):
    gm = table.gm
    await settlers.settle(table)
    await gm.type("/campaign calendar date:1 March 2989 rest:Sunday")
    await gm.type("/event name:Winter when:1 December every:year lasts:3 months modifier:frost -2")
    await gm.type("/event name:Raid when:9 May secret:true text:Smoke on the ridge.")
    await gm.type(
        "/project new name:Gate skill:Masonry interval:day attribute:ST duration:2 years "
        "crew:Masons leader:Balin setbacks:ignore"
    )
    await gm.type("/campaign time advance:1 year")
    assert "Smoke on the ridge" in (await gm.tap("Until something happens")).public
    await gm.type("/condition who:Balin, Masons 3 hurt:6")
    await gm.type("/condition who:Masons 4 dead:True")
    assert "Died on 9 May 2989" in (await gm.type("/character show name:Masons 4")).text
    before = await state(table)

    await gm.type("/campaign time advance:to 1 March")
    digest = (await gm.tap("Approve")).public
    assert "Balin" in digest.partition("💚")[2]
    after = await state(table)
    assert len(after["tasks"][0]["workers"]) == 20
    assert await stored_with(table, "condition") == ["Masons 4"]
    await gm.type("/undo")
    assert await state(table) == before
