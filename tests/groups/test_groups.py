import pytest

from bot.demo.people import text_of
from tests.tables import restart, state


@pytest.fixture
async def searchers(table):
    await table.ann.type("/character set name:Murdock stats:Search-12")
    await table.bob.type("/character set name:Hilda stats:Search-12")
    return table


def card(table):
    return [post for post in table.posts() if "group check" in post.lower()][-1]


async def test_a_split_search_is_posted_joined_compared_and_rolled(searchers):
    table = searchers
    posted = await table.gm.type("/group new skill:sea method:split modifier:hard time:20 min")
    assert posted.result.ephemeral
    assert "works with Search 12" in (await table.ann.tap("Work")).text
    await table.bob.tap("Work")
    assert "Murdock and Hilda · Search 12" in card(table)
    odds = await table.gm.tap("Compare odds")
    assert not odds.public
    assert "60.9% · Split · now" in odds.text
    assert "84.7% · Split, cross-checked\n" in odds.text
    assert "45.1% · Independent" in odds.text
    table.dice.script(group=[12, 7])
    result = (await table.gm.tap("Roll")).public
    assert "Search: success by 2" in result
    assert "Credit to Hilda" in result
    assert "took 20 min" in result
    assert "each at hard −4, split +1" in (await table.ann.tap("Why?")).text
    assert card(table).endswith("rolled")


async def test_the_gm_picks_a_way_from_the_odds(searchers):
    table = searchers
    await table.gm.type("/group new skill:Search modifier:-4 time:20 min")
    await table.gm.tap("The whole party")
    await table.gm.type("/group odds")
    await table.gm.tap("Split, cross-checked")
    assert "split, cross-checked · 40 min" in card(table)
    table.dice.script(group=[12, 13, 14, 9])
    assert "Hilda · 14 and 9 vs 9 · success by 0" in (await table.gm.tap("Roll")).public


async def test_only_the_gm_learns_how_long_success_would_have_taken(searchers):
    table = searchers
    await table.gm.type("/group new skill:Search time:20 min")
    await table.ann.tap("Work")
    table.dice.script(group=[15])
    answer = await table.gm.type("/group roll")
    assert "would have taken 2 h 40 min" in answer.text
    assert "would have" not in answer.public + (await table.ann.tap("Why?")).text
    assert "would have taken 2 h 40 min" in (await table.gm.tap("Why?")).text


async def test_there_are_no_second_tries(searchers):
    table = searchers
    await table.gm.type("/group new Search")
    await table.ann.tap("Work")
    second_panel = await table.gm.type("/group show")
    await table.gm.type("/group roll")
    assert "no second tries" in (await table.gm.tap("Roll", on=second_panel)).text
    assert sum("Search: " in post for post in table.posts()) == 1


@pytest.mark.parametrize(("leadership", "level"), [(16, 10), (10, 16)])
async def test_a_leader_caps_what_supporters_give(searchers, leadership, level):
    table = searchers
    await table.gm.type("/crew new name:Maids members:3 x Housekeeping-12")
    await table.gm.type("/group new skill:Search method:supported")
    await table.gm.type("/group add who:Maids skill:Housek")
    await table.ann.tap("Work")
    assert "Hilda leads" in (await table.bob.tap("Lead")).text
    assert "Hilda is leading" in (await table.ann.tap("Lead")).text
    table.dice.script(leader_skill=[9], leadership=[leadership], support=[5, 6, 7], group=[10])
    assert f"Murdock · 10 vs {level}" in (await table.gm.type("/group roll")).public
    assert "3 margins +18, coordination −2, leader" in (await table.ann.tap("Why?")).text


async def test_a_supporter_picks_a_skill_and_the_gm_may_name_a_flat_bonus(table):
    await table.gm.type("/group new skill:Masonry method:supported")
    await table.bob.tap("Work")
    await table.ann.tap("Support")
    assert "supports with Research 12" in (await table.ann.tap("Research")).text
    await table.gm.tap("Modifiers")
    assert (await table.gm.fill("wet -1", "", "", "", "lots")).refused
    assert (await table.gm.tap("Fix it")).boxes["Modifier"]["value"] == "wet -1"
    assert "flat bonus +2" in (await table.gm.fill("wet -1", "", "", "", "2")).text
    await table.gm.type("/group show")
    await table.gm.tap("Modifiers")
    await table.gm.fill()
    assert "vs 14" in (await table.gm.type("/group roll")).public


async def test_a_supporter_without_the_jobs_skill_is_asked_for_another(table):
    await table.gm.type("/group new skill:Herb Lore method:supported")
    assert "Which skill does Murdock help with?" in (await table.ann.tap("Support")).text
    await table.ann.tap("Research")
    assert "Murdock" in card(table)
    assert "Nobody who can do the job" in (await table.gm.type("/group roll")).text


async def test_the_gms_numbers_reach_the_roll(searchers):
    table = searchers
    await table.gm.type("/crew new name:Lads members:2 x Search-10")
    for method, level in (("independent", 11), ("split", 18)):
        await table.gm.type(f"/group new skill:Search method:{method}")
        await table.gm.tap("Modifiers")
        await table.gm.fill("", "1", "+4", "2")
        await table.gm.tap("Lads")
        await table.ann.tap("Work")
        await table.bob.tap("Lead")
        table.dice.script(leader_skill=[9], leadership=[5], group=[3])
        assert f"Murdock · 3 vs {level}" in (await table.gm.type("/group roll")).public


async def test_a_missing_level_is_asked_for_once_and_a_later_change_counts(table):
    posted = await table.gm.type("/group new Dowsing")
    assert "Nobody's sheet has Dowsing" in posted.text
    assert list((await table.ann.tap("Work")).boxes) == ["Dowsing"]
    assert "works with Dowsing 11" in (await table.ann.fill("11")).text
    assert "Left out, with no usable level: Hilda" in (await table.gm.type("/group add party")).text
    await table.ann.type("/character set name:Murdock stats:Dowsing-15")
    assert "vs 15" in (await table.gm.type("/group roll")).public


async def test_a_player_says_which_of_several_skills_they_use(table):
    await table.ann.type("/character set name:Murdock stats:Guns (Pistol)-14, Guns (Rifle)-11")
    await table.gm.type("/group new Guns")
    await table.ann.tap("Work")
    await table.ann.tap("Guns (Rifle)")
    assert "vs 11" in (await table.gm.type("/group roll")).public


async def test_people_leave_and_a_check_can_be_called_off(searchers):
    table = searchers
    await table.gm.type("/group new skill:Search method:split")
    await table.ann.tap("Work")
    await table.bob.tap("Lead")
    assert "leads and works" in (await table.bob.tap("Work")).text
    await table.bob.tap("Leave")
    assert (await table.bob.tap("Leave")).refused
    await table.gm.type("/group remove Murdock")
    assert "Murdock" not in card(table)
    assert "Hilda" not in card(table)
    await table.gm.tap("Call off")
    assert card(table).endswith("called off")
    assert "No group check is open" in (await table.ann.type("/group join")).text


async def test_with_two_checks_open_a_command_asks_which(table):
    await table.gm.type("/group new skill:Per name:Keep watch")
    await table.gm.type("/group new skill:ST name:Lift the gate")
    await table.ann.type("/group join")
    assert "Lift the gate · Murdock works with ST 10" in (await table.ann.tap("2. Lift")).text
    assert "Keep watch · group check, 0 joined" in (await table.gm.type("/gm")).text
    assert "Running Keep watch" in (await table.gm.tap("Keep watch")).text


async def test_nobody_rolls_below_3(table):
    await table.gm.type("/group new skill:Per modifier:impossible")
    await table.ann.tap("Work")
    before = await state(table)
    assert "less than 3" in (await table.gm.type("/group roll")).text
    assert await state(table) == before


async def test_only_a_gm_runs_a_check(table):
    await table.gm.type("/group new Per")
    await table.ann.tap("Work")
    before = await state(table)
    for command in ("new Per", "add Hilda", "remove Murdock", "show", "odds", "roll"):
        assert "Only a GM" in (await table.ann.type(f"/group {command}")).text
    for button in ("GM options", "Roll"):
        assert "Only a GM" in (await table.ann.tap(button)).text
    assert (await table.ann.type("/group join character:Hilda")).refused
    assert await table.ann.suggestions("/group add", "who") == []
    assert await table.ann.suggestions("/group new", "skill") == []
    assert await state(table) == before


async def test_twin_secret_checks_look_the_same(twins):
    async def game(table, secret):
        modifier, roll, time = secret
        await table.gm.type(f"/group new skill:Per modifier:{modifier} time:{time} secret:true")
        await table.ann.tap("Work")
        await table.bob.tap("Support")
        table.dice.script(group=[roll, roll])
        assert "Per: " in (await table.gm.tap("Roll")).text
        await table.ann.type("/log")
        await table.ann.tap("Per · ")

    first, *others = await twins(game, ("+2", 3, "1h"), ("fog -4", 17, "2h"), ("-20", 9, "5s"))
    assert others == [first, first]


async def test_a_check_survives_a_restart_and_can_be_undone(table):
    await table.gm.type("/group new Per")
    await table.ann.tap("Work")
    await restart(table)
    await table.bob.tap("Work")
    before = await state(table)
    assert len(before["group_checks"][0]["signups"]) == 2
    assert "Per: " in (await table.gm.tap("Roll")).public
    await table.gm.undo()
    assert await state(table) == before
    assert any("Working (2)" in post for post in table.posts())


@pytest.mark.parametrize(
    ("size", "method"), [(40, "cross-checked"), (40, "supported"), (98, "split")]
)
async def test_a_crowd_with_long_names_fits_and_why_has_every_roll(table, size, method):
    name = "*_" * 27
    kinds = "; ".join(f"{size // 2} x Masonry-{level} Leadership-12" for level in (11, 12))
    await table.gm.type(f"/crew new name:{name} members:{kinds}")
    await table.gm.type(f"/group new skill:Masonry method:{method} name:{name}")
    await table.gm.tap(name)
    await table.ann.tap("Work")
    await table.bob.tap("Lead")
    assert "Murdock" in card(table)
    assert (await table.gm.tap("Compare odds")).text.count("%") >= 9
    assert (await table.gm.tap("Roll")).public
    (file,) = (await table.ann.tap("Why?")).files
    rolls = (await file.read()).decode()
    assert all(f"{name} {number} · " in rolls for number in range(1, size + 1))


async def test_a_group_has_a_size_limit(table):
    await table.gm.type("/crew new name:Army members:101 x Masonry-10")
    await table.gm.type("/group new Masonry")
    assert "holds 100 people" in (await table.gm.type("/group add Army")).text


async def test_a_check_rolled_from_elsewhere_is_posted_in_its_own_channel(table):
    backstage = table.guild.create_text_channel("backstage")
    table.channels.append(backstage)
    await table.gm.type("/group new Per")
    await table.ann.tap("Work")
    await table.gm.type("/gm", backstage)
    await table.gm.tap("Per")
    assert not (await table.gm.tap("Roll")).public
    assert "Murdock · " in text_of(table.channel.history()[-1])
    assert "Per 12" in (await table.ann.tap("Why?")).text


async def test_adding_the_party_leaves_those_who_lead_or_support_as_they_are(searchers):
    await searchers.gm.type("/group new skill:Search method:split")
    await searchers.bob.tap("Lead")
    await searchers.gm.type("/group add who:party")
    assert "Leading\nHilda" in card(searchers)
    assert "Working\nMurdock · Search 12" in card(searchers)


async def test_the_gm_may_enter_real_dice_for_some_and_the_bot_rolls_the_rest(searchers):
    gm = searchers.gm
    await gm.type("/group new skill:Search method:cross-checked")
    await gm.type("/group add who:party")
    for typed, cause in (
        ("9, 12", "after each name"),
        ("Murdok 9", "Did you mean Murdock"),
        ("Hilda 19", "3 to 18"),
        ("Hilda 0", "3 to 18"),
        ("Hilda 9 9 9", "more dice than rolls"),
    ):
        assert cause in (await gm.type("/group roll", dice=typed)).text
    searchers.dice.script(group=[16, 17])
    rolled = await gm.type("/group roll", dice="mur: 15 6")
    assert "Murdock · 15 and 6 (entered) vs 13" in rolled.public
    assert "Hilda · 16 and 17 vs 13" in rolled.public
