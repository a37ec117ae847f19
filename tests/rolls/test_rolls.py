import pytest

from bot.demo.people import text_of
from tests.tables import restart, state


async def test_a_roll_is_posted_and_explained(table):
    table.dice.script(roll=[9])
    answer = await table.ann.type("/roll check:lockp modifier:dark -3")
    assert answer.public == "Murdock · Lockpicking · dark −3 · 9 vs 11 · success by 2"
    why = await table.bob.tap("Why?")
    assert "Lockpicking 14, dark −3 = 11" in why.text
    assert not why.public


async def test_a_default_is_named(table):
    assert "Merchant (default IQ−5) · " in (await table.ann.type("/roll Merchant")).public


async def test_a_secret_roll_goes_to_the_gm_alone(table):
    table.dice.script(roll=[17])
    answer = await table.ann.type("/roll check:Per secret:true")
    assert answer.public == "Murdock · Per · rolled in secret for the GM"
    assert "17 vs 12" in text_of(table.gm.dms()[-1])
    assert "17" not in (await table.ann.type("/log")).text


async def test_twin_secret_rolls_look_the_same(twins):
    async def game(table, roll):
        table.dice.script(roll=[roll])
        await table.ann.type("/roll check:Per secret:true")
        await table.ann.type("/log")
        await table.ann.tap("Murdock · Per")

    first, second = await twins(game, 3, 18)
    assert first == second


async def test_a_secret_waits_when_dms_are_closed(table):
    table.gm.close_dms()
    table.dice.script(roll=[17])
    await table.ann.type("/roll check:Per secret:true")
    assert "could not deliver" in (await table.gm.type("/campaign settings")).text
    assert "could not deliver" not in (await table.gm.type("/campaign settings")).text
    await table.gm.type("/gm")
    assert "17 vs 12" in (await table.gm.tap("Read 1 waiting")).text
    assert "Per 12" in (await table.gm.tap("Why?")).text
    await table.gm.tap("Mark as read")
    assert "No messages" in (await table.gm.type("/inbox")).text
    assert not any("17" in post for post in table.posts())


async def test_a_newcomer_is_asked_for_a_character_once(table):
    newcomer = table.add_player("Cy")
    assert list((await newcomer.type("/roll Escape")).boxes) == ["Character's name", "Escape", "DX"]
    assert "Escape must be a whole number" in (await newcomer.fill("Dai", "lots")).text
    await newcomer.tap("Fix it")
    assert "Dai · Escape" in (await newcomer.fill("Dai", "13")).public
    assert "vs 13" in (await newcomer.type("/roll Escape")).public


async def test_a_form_left_open_over_a_restart_still_saves(table):
    newcomer = table.add_player("Cy")
    await newcomer.type("/roll Escape")
    await restart(table)
    await newcomer.fill("Dai", "13")
    assert "vs 13" in (await newcomer.type("/roll Escape")).public


async def test_the_bot_asks_which_of_several_skills_is_meant(table):
    await table.ann.type("/character set name:Murdock stats:Guns (Pistol)-14, Guns (Rifle)-11")
    assert "Which Guns" in (await table.ann.type("/roll Guns")).text
    assert "vs 11" in (await table.ann.tap("Guns (Rifle)")).public
    assert not any("Which Guns" in message.content for message in table.ann.sees())


async def test_a_saved_roll_that_cannot_be_drawn_never_invites_a_second_try(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.cogs.rolls.player_views.rolls.versus", None)
        assert "no need to repeat it" in (await table.ann.type("/roll DX")).text
    assert "could not be shown" in table.logged_errors[0]
    table.logged_errors.clear()  # the courier has tried as well
    assert "Murdock · DX" in (await table.ann.type("/log")).text


async def test_players_enter_dice_only_if_the_campaign_allows_it(table):
    assert (await table.ann.type("/roll check:DX dice:3")).refused
    await table.gm.type("/campaign settings player_dice:true")
    assert "3 (entered) vs 13" in (await table.ann.type("/roll check:DX dice:3")).public
    assert (await table.ann.type("/roll check:DX dice:3 secret:true")).refused


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/roll Lockpicking-12", "a level or a penalty"),
        ("/roll check:DX modifier:darkness 3", "Write -3 or +3"),
        ("/roll check:DX modifier:-11", "less than 3"),
        ("/roll check:DX character:Hilda", "no character of yours"),
    ],
)
async def test_a_bad_roll_is_refused_and_changes_nothing(table, command, cause):
    before = await state(table)
    answer = await table.ann.type(command)
    assert answer.refused
    assert cause in answer.text
    assert await state(table) == before


@pytest.mark.parametrize(
    ("typed", "level"),
    [("DX-2", 11), ("lockpicking − 3", 11), ("Lockpicking+1 modifier:minus 3", 12), ("12 -2", 10)],
)
async def test_a_check_may_carry_its_modifier(table, typed, level):
    assert f"vs {level}" in (await table.ann.type(f"/roll {typed}")).public


async def test_an_unknown_skill_is_queried_and_can_be_added_on_the_spot(table):
    before = await state(table)
    asked = await table.ann.type("/roll Dowsing")
    assert "no skill or attribute called “Dowsing”" in asked.text
    assert not asked.public
    assert await state(table) == before
    await table.ann.tap("Add Dowsing")
    assert "vs 11" in (await table.ann.fill("11")).public
    assert "vs 11" in (await table.ann.type("/roll dowsing")).public
    await table.ann.type("/roll Lokpicking")
    assert "vs 14" in (await table.ann.tap("Lockpicking")).public


async def test_a_gm_with_no_character_is_asked_whom_and_adds_nobody_to_the_party(table):
    assert "Who is this for?" in (await table.gm.type("/roll check:DX secret:true")).text
    answer = await table.gm.tap("Murdock")
    assert "vs 13" in answer.text
    assert not answer.public


async def test_a_gms_roll_against_a_number_names_nobody(table):
    await table.gm.type("/character set name:Assassin stats:DX 15")
    await table.gm.tap("My own")
    assert "Assassin" not in (await table.gm.type("/roll 12")).public


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("Perception (-2 for fog)", "9 vs 10"),
        ("Lockpicking (dark −3, tools +1)", "9 vs 12"),
        ("3d6 vs 12", "9 vs 12 · success by 3"),
        ("3d vs. 12 -4", "9 vs 8 · failure by 1"),
        ("fast talk", "Fast-Talk"),
    ],
)
async def test_a_roll_is_read_as_notes_and_other_bots_write_it(table, typed, result):
    table.dice.script(roll=[9])
    assert result in (await table.ann.type(f"/roll check:{typed}")).public


async def test_a_call_takes_the_modifier_in_brackets_and_keeps_its_reason_from_the_table(table):
    await table.gm.type("/ask check:Per (-2 as Odile is hiding)")
    table.dice.script(roll=[9])
    assert "9 vs 10" in (await table.ann.tap("Roll")).text
    await table.gm.type("/ask check:Will (curse -7 hidden)")
    assert not any(words in "".join(table.posts()) for words in ("Odile", "curse", "−7"))
