"""Conditions on tasks and on the calendar, as the GM and the players meet them."""

import pytest

from tests.tables import state

WORK = "skill:Masonry attribute:ST interval:day points:9000 setbacks:ignore"


@pytest.fixture
async def site(table):
    await table.gm.type("/crew new name:Masons members:3 x Masonry-12 ST 11 HT 10")
    await table.gm.type(f"/project new name:Gate {WORK} crew:Masons")
    return table


async def test_shock_for_a_second_is_on_one_round_of_a_lock(table):
    await table.gm.type("/task new name:door skill:Lockpicking attribute:DX points:900")
    await table.gm.type("/condition who:Murdock modifier:shock -2 lasts:1s")
    table.dice.script(work=[9] * 5)
    assert "9 vs 12" in (await table.ann.type("/work task:door")).public
    assert "9 vs 14" in (await table.ann.type("/work task:door")).public
    await table.gm.type("/condition who:Murdock modifier:shock -3 lasts:2s")
    await table.ann.type("/work task:door rounds:3")
    why = (await table.ann.tap("Why?")).text
    assert (why.count("9 vs 11"), why.count("9 vs 14")) == (2, 1)
    assert "shock" not in (await table.ann.type("/character show")).text


async def test_time_on_a_task_is_not_counted_again_by_the_clock(table):
    await table.gm.type("/task new name:dig skill:none interval:hour points:900")
    await table.gm.type("/condition who:Murdock modifier:flu -1 lasts:5h")
    await table.ann.type("/work task:dig rounds:3")
    await table.gm.type("/campaign time advance:3h")
    assert "flu −1, for 2 h" in (await table.ann.type("/character show")).text


async def test_a_modifier_is_on_defences_and_called_rolls(table):
    await table.ann.type("/character set name:Murdock stats:Dodge 9")
    await table.gm.type("/condition who:Murdock modifier:drunk -2")
    assert "vs 7" in (await table.ann.type("/roll check:Dodge")).public
    await table.gm.type("/ask check:Lockpicking who:Murdock")
    await table.ann.tap("Roll")
    assert "vs 12" in (await table.ann.type("/log")).text


async def test_a_wounded_mason_is_shown_off_work_heals_and_goes_back(site):
    gm = site.gm
    await gm.type("/character set name:Doc npc:True stats:Physician-13")
    await gm.type("/condition who:Masons 2 hurt:2")
    assert "under care · well in about 3 days" in (await gm.tap("Doc")).text
    roster = (await gm.type("/roster")).text
    for row in ("Masons 2 · 🩹 HP 9 of 11", "Doc · 1 h", "Masons ×1 · off work, then 8 h"):
        assert row in roster
    assert "Masons ×3 · 8 h · 1 off work" in (await site.ann.type("/roster")).text
    before = await state(site)
    assert "Masons 2 · 🩹 HP 9 of 11" in (await gm.type("/campaign time advance:10 days")).text
    site.dice.script(**{"healing of Masons 2": [11, 12, 11]})
    played = await gm.tap("Approve")
    assert "Masons 2 · well again after 3 days · +2 HP" in played.text
    assert "Masons 2 · well again after 3 days" in played.public
    assert "HP" not in played.public
    assert "Masons 2 is well again" in (await gm.type("/recap")).text
    assert "off work" not in (await gm.type("/roster")).text
    await gm.type("/undo")
    assert await state(site) == before


async def test_the_party_heals_with_no_projects(table):
    await table.gm.type("/condition who:Hilda hurt:4")
    table.dice.script(**{"healing of Hilda": [3, 18]})
    passed = await table.gm.type("/campaign time advance:2 days")
    assert "Hilda · still resting · +1 HP · 3 HP to go" in passed.public


async def test_the_resting_give_no_hours_by_hand_until_they_are_sent_back(site):
    await site.gm.type("/task new name:door skill:Lockpicking attribute:DX points:900")
    await site.gm.type("/condition who:Murdock, Masons 1 hurt:1")
    assert "vs 14" in (await site.ann.type("/work task:door")).public
    assert "hurt and resting" in (await site.ann.type("/work task:Gate")).text
    await site.gm.type("/task set task:Gate calendar:False")
    await site.gm.type("/task round task:Gate")
    assert "Masons 1" not in (await site.gm.tap("Why?")).text
    await site.gm.type("/condition who:Masons")
    assert "back at work, still hurt" in (await site.gm.tap("Back to work")).public
    await site.gm.type("/task round task:Gate")
    assert "Masons 1" in (await site.gm.tap("Why?")).text


async def test_someone_taken_out_of_a_crew_leaves_its_projects(site):
    await site.gm.type(f"/project new name:Mine {WORK} after:Gate")
    await site.gm.type("/task assign task:Mine who:Masons 3")
    left = await site.gm.type("/crew remove name:Masons member:Masons 3")
    assert "and so Gate" in left.text
    workers = {each["name"]: len(each["workers"]) for each in (await state(site))["tasks"]}
    assert workers == {"Gate": 2, "Mine": 1}


async def test_moving_people_to_a_project_that_waits_says_so(site):
    await site.gm.type(f"/project new name:Mine {WORK} after:Gate")
    moved = await site.gm.type("/roster who:Masons count:2 from:Gate to:Mine")
    assert "Mine waits for Gate" in moved.text


async def test_naming_a_leader_who_has_no_hours_there_says_so(site):
    gm = site.gm
    await gm.type("/character set name:Balin npc:True stats:Leadership-14, Masonry-12")
    assert "no hours" not in (await gm.type("/lead task:Gate character:Balin")).text
    await gm.type(f"/project new name:Tower {WORK} after:Gate")
    assert "no hours" not in (await gm.type("/lead task:Tower character:Balin")).text
    await gm.type(f"/project new name:Mine {WORK}")
    led = await gm.type("/lead task:Mine character:Balin")
    assert "Balin has no hours to lead Mine: Gate takes them" in led.text
    await gm.type("/condition who:Balin away:2 weeks")
    made = await gm.type(f"/project new name:Moat {WORK} leader:Balin after:Gate, Mine, Tower")
    assert "Balin has no hours to lead Moat while away" in made.text


async def test_players_cannot_tell_an_npcs_numbers_or_anything_of_one_they_do_not_know(twins):
    async def game(table, secret):
        gm, (hurt, spy, penalty, days) = table.gm, secret
        await gm.type("/crew new name:Masons members:3 x Masonry-12 ST 11 HT 10")
        await gm.type(f"/character set name:{spy} npc:True stats:ST 9, Physician-14")
        await gm.type(f"/project new name:Gate {WORK} crew:Masons visibility:blind")
        await gm.type(f"/project new name:Tunnel skill:none points:900 crew:{spy} hidden:True")
        await gm.type(f"/condition who:Masons 1 hurt:{hurt}")
        await gm.type(f"/condition who:Masons 2 away:{days} days")
        await gm.type(f"/condition who:Masons 3 modifier:fever -{penalty}")
        await gm.type(f"/condition who:Murdock modifier:curse -{penalty} (hidden) lasts:{days}d")
        await gm.type(f"/condition who:{spy} hurt:{penalty}")
        await gm.type("/campaign time advance:9 days")
        await gm.tap("Approve")
        await gm.type(f"/condition who:{spy} dead:True")
        await gm.type("/recap")
        await gm.tap("Post")
        table.dice.script(roll=[5])
        for command in ("/roll check:DX", "/character show", "/roster", "/project board", "/log"):
            await table.ann.type(command)

    first, second = await twins(game, (20, "Spy", 1, 30), (40, "Mole", 4, 50))
    assert first == second
    assert "Masons 1" in first


async def test_a_forecast_counts_only_those_who_will_be_there(site):
    everyone = (await site.gm.type("/task odds task:Gate")).text
    await site.gm.type("/condition who:Masons 1 hurt:1 modifier:shock -4 lasts:1s")
    assert (await site.gm.type("/task odds task:Gate")).text == everyone
    await site.gm.type("/condition who:Masons 1 away:20 years")
    assert (await site.gm.type("/task odds task:Gate")).text != everyone


async def test_a_hidden_personal_modifier_shows_in_no_kind_of_roll(twins):
    async def game(table, penalty):
        gm, ann, bob = table.gm, table.ann, table.bob
        await bob.type("/character set name:Hilda stats:Lockpicking-15")
        await gm.type(f"/condition who:Murdock modifier:curse -{penalty} (hidden)")
        table.dice.script(roll=[8] * 3, support=[8], group=[7] * 3, work=[16] * 2)
        await ann.type("/roll check:Lockpicking")
        await ann.tap("Why?")
        await ann.type("/roll check:Lockpicking versus:3")
        await gm.type("/ask check:Lockpicking who:Murdock")
        await ann.tap("Roll")
        for method, role in (("supported", "supporter"), ("independent", "worker")):
            await gm.type(f"/group new name:{method} skill:Lockpicking method:{method}")
            await bob.type("/group join")
            await ann.type(f"/group join role:{role}")
            await gm.type("/group roll")
            await ann.tap("Why?")
        await gm.type("/task new name:door skill:Lockpicking attribute:DX points:900")
        await ann.type("/work task:door")
        await ann.tap("Why?")
        await ann.type("/task show")
        await ann.type("/log")

    first, second = await twins(game, 1, 2)
    assert first.splitlines() == second.splitlines()
    assert "curse" not in first
