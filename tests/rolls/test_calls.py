"""The GM calls for a roll, in the open or in secret, and Quick Contests."""

import pytest

from bot.demo.people import text_of
from tests.tables import export, restart, state

GUARD = "/character set name:Gate Guard stats:IQ 10, Per 11 npc:true"


def card(table):
    return next(post for post in reversed(table.posts()) if post.startswith("Roll "))


async def test_four_sneak_past_a_guard_in_two_commands_and_a_tap_each(empty_table):
    table, gm = empty_table, empty_table.gm
    await gm.type("/campaign start")
    await gm.type(GUARD)
    players = [table.ann, table.bob, table.add_player("Cy"), table.add_player("Dee")]
    sheets = [
        "Vesna\nST 9; DX 14; IQ 11; HT 10\nSkills: Stealth (A) DX+1 [4]-15",
        "Odo\nST 10; DX 12; IQ 10; HT 11\nAdvantages: Luck [15]\nSkills: Stealth (A) DX [2]-12",
        "Brother Ash\nST 10; DX 10; IQ 14; HT 10\nSkills: Theology (H) IQ [4]-14",
        "Tam\nST 14; DX 13; IQ 9; HT 12\nSkills: Brawling (E) DX+1 [2]-14",
    ]
    for player, sheet in zip(players, sheets, strict=True):
        await player.type("/character import")
        await player.fill(sheet)
    seen_before = [len(player.sees()) for player in players]

    table.dice.script(secret=[9] * 4, versus=[12], roll=[10, 15, 8, 7], luck=[14, 9])
    noticed = await gm.type("/ask check:Per secret:true")
    assert "Brother Ash · 9 vs 14 · success by 5" in noticed.text
    assert [len(player.sees()) for player in players] == seen_before

    await gm.type("/ask check:Stealth mode:all versus:Gate Guard Per")
    for player in players:
        await player.tap("Roll")
    assert "Result: failure" in card(table)
    await table.bob.tap("Luck")

    assert "Odo · 9 vs 12 · wins · 🍀 Luck: best of 15, 14 and 9" in card(table)
    assert "Brother Ash · 8 vs 9 · wins · default IQ−5" in card(table)
    assert "Tam · 7 vs 8 · wins · default DX−5" in card(table)
    assert "Result: success" in card(table)
    assert len(table.posts()) == 1
    assert "Vesna · 10 vs 15 · wins by 6" in text_of(gm.dms()[-1])
    for player in players:
        await player.type("/log")
        await player.tap("Why?", on=next(m for m in player.sees() if not m.flags.ephemeral))
        assert not any("Guard" in text_of(m) or "· Per" in text_of(m) for m in player.sees())


async def test_each_taps_once_and_the_gm_rolls_for_whoever_is_away(table):
    table.dice.script(roll=[9, 12])
    await table.gm.type("/ask check:per modifier:-2")
    assert "Per · called roll, 0 of 2 rolled" in (await table.gm.type("/gm")).text
    await restart(table)
    assert "Murdock · Per · modifier −2 · 9 vs 10" in (await table.ann.tap("Roll")).text
    assert "already rolled" in (await table.ann.tap("Roll")).text
    assert "Waiting for Hilda" in card(table)
    assert (await table.ann.tap("Roll the rest")).refused
    await table.gm.tap("Roll the rest")
    assert "Hilda · 12 vs 9 · failure by 3" in card(table)
    assert "Result" not in card(table)
    assert (await table.bob.tap("Roll")).refused
    assert "called roll" not in (await table.gm.type("/gm")).text
    assert "Per 11, modifier −2 = 9" in (await table.bob.tap("Why?")).text


@pytest.mark.parametrize(
    ("skill", "note", "typed", "shown"),
    [
        ("Stealth", "untrained: 8, with IQ at 10. 0 if", "", "6 vs 8"),
        ("Stealth", "untrained", "14", "6 vs 14"),
        ("Stealth", "untrained", "0", "cannot try"),
        ("Per", "Empty if they cannot try", "", "cannot try"),
    ],
)
async def test_the_gm_says_what_a_sheet_does_not_for_this_once(table, skill, note, typed, shown):
    cy = table.add_player("Cy")
    await cy.type("/roll DX")
    await cy.fill("Cole", "13")
    sheets = (await state(table))["characters"]
    table.dice.script(roll=[6])
    await table.gm.type(f"/ask check:{skill} who:Cole")
    assert note in str((await table.gm.tap("Roll the rest")).form)
    await table.gm.fill(typed)
    assert shown in card(table)
    assert (await state(table))["characters"] == sheets


@pytest.mark.parametrize(
    ("mode", "rolls", "result"),
    [
        ("all", [5, 6], "success"),
        ("all", [5, 16], "failure"),
        ("any", [16, 6], "success"),
        ("any", [16, 16], "failure"),
    ],
)
async def test_a_mode_gives_one_result(table, mode, rolls, result):
    table.dice.script(roll=rolls)
    await table.gm.type(f"/ask check:HT mode:{mode}")
    await table.ann.tap("Roll")
    assert "Result" not in card(table)
    await table.bob.tap("Roll")
    assert f"Result: {result}" in card(table)


async def test_someone_who_cannot_try_fails_and_is_not_left_out(table):
    table.dice.script(roll=[3])
    await table.gm.type("/ask check:DX modifier:-8 mode:all")
    await table.ann.tap("Roll")
    await table.bob.tap("Roll")
    assert "Hilda · cannot try" in card(table)
    assert "Result: failure" in card(table)


async def test_a_tap_finds_the_skill_as_a_single_roll_does(table):
    await table.gm.type("/ask Lockpicking (DX)")
    assert "vs 15" in (await table.ann.tap("Roll")).text
    await table.gm.type("/ask Research (Library)")
    assert "vs 12" in (await table.ann.tap("Roll")).text


async def test_a_newcomer_rolls_in_a_campaign_with_no_characters(empty_table):
    table = empty_table
    await table.gm.type("/campaign start")
    await table.gm.type("/ask Lockpicking")
    await table.ann.tap("Roll")
    await table.ann.fill("Dai", "13")
    await table.bob.tap("Roll")
    await table.bob.fill("Eve", "11")
    assert "vs 13" in card(table)
    assert "vs 11" in card(table)


async def test_who_names_characters_and_crews_whose_levels_stay_hidden(table):
    await table.gm.type("/crew new name:Scouts members:2 x DX 14")
    table.dice.script(roll=[9, 15])
    assert "9 vs 14" in (await table.gm.type("/ask check:DX who:scouts, Murd")).text
    assert "Scouts 1 · success\n❌ Scouts 2 · failure" in card(table)
    assert "14" not in (await table.ann.tap("Why?")).text
    assert "not called on" in (await table.bob.tap("Roll")).text
    await table.gm.tap("Murdock")
    assert "vs 13" in card(table)
    assert "Murdock, Hilda" in await table.gm.suggestions("/ask", "who", "Murdock, Hi")
    assert not await table.ann.suggestions("/ask", "who")


async def test_an_npc_who_cannot_try_looks_like_one_who_failed(twins):
    async def game(table, score):
        await table.gm.type(f"/character set name:Mule stats:DX {score} npc:true")
        table.dice.script(roll=[17])
        await table.gm.type("/ask check:DX who:Mule modifier:-4")
        await table.ann.tap("Why?")

    first, second = await twins(game, 5, 12)
    assert first == second


async def test_a_closed_call_takes_no_more_rolls_until_that_is_undone(table):
    await table.gm.type("/ask DX")
    await table.gm.tap("Close")
    assert "Did not roll: " in card(table)
    await table.gm.undo()
    assert "vs 13" in (await table.ann.tap("Roll")).text
    await table.gm.undo()
    assert "vs 13" not in card(table)


async def test_a_deleted_character_leaves_the_card(table):
    table.dice.script(roll=[5])
    await table.gm.type("/ask check:DX mode:all")
    await table.ann.tap("Roll")
    await table.bob.type("/character delete Hilda")
    assert "Hilda" not in card(table)
    assert "Result: success" in card(table)


async def test_a_player_who_is_forgotten_leaves_the_card_and_the_archive(table):
    await table.gm.type("/ask check:DX versus:Hilda Per")
    await table.gm.type("/ask check:DX secret:true")
    await table.bob.tap("Roll")
    await table.bob.type("/privacy")
    await table.bob.tap("Delete")
    await table.bob.tap(table.bob.answers[-1].buttons[0])
    assert "Hilda" not in card(table)
    assert "Hilda" not in str(await export(table))


async def test_a_secret_call_is_shown_later_to_one_player_or_the_table(table):
    table.dice.script(secret=[9, 9])
    await table.gm.type("/ask check:Per secret:true")
    await table.gm.type("/log")
    await table.gm.tap("Secret roll")
    await table.gm.tap("Murdock")
    assert "Murdock · Per · 9 vs 12" in text_of(table.ann.dms()[-1])
    assert "Hilda" not in (await table.ann.type("/log")).text
    assert "Per" not in (await table.bob.type("/log")).text
    assert not table.posts()
    assert "Hilda · Per · 9 vs 11" in (await table.gm.tap("Show the table")).public
    assert (await table.gm.tap("Show the table")).refused
    await table.gm.undo()
    assert "9 vs 11" not in "".join(table.posts())


async def test_a_players_secret_roll_is_shown_from_the_gms_dm(table):
    table.dice.script(roll=[17])
    await table.ann.type("/roll check:Per secret:true")
    await table.gm.tap("Show the player")
    assert "17 vs 12" in text_of(table.ann.dms()[-1])
    await table.gm.tap("Show the table")
    assert "17 vs 12" in table.posts()[-1]


async def test_an_npcs_secret_roll_is_shown_without_its_level(table):
    await table.gm.type(GUARD)
    table.dice.script(roll=[9])
    await table.gm.type("/roll check:Per character:Gate secret:true")
    assert (await table.gm.tap("Show the player")).refused
    assert (await table.gm.tap("Show the table")).public.endswith("Gate Guard · Per · success")


async def test_an_npcs_open_roll_shows_the_table_only_how_it_went(twins):
    async def game(table, secret):
        level, roll = secret
        await table.gm.type(f"/character set name:Guard stats:Per {level} npc:true")
        table.dice.script(roll=[roll])
        answer = await table.gm.type("/roll check:Per character:Guard modifier:dark -1")
        assert answer.public == "Guard · Per · success"
        assert answer.messages[0].flags.ephemeral
        assert f"{roll} vs {level - 1}" in answer.text
        assert f"Per {level}" in (await table.gm.tap("Why?")).text
        await table.ann.tap("Why?")
        await table.ann.type("/log")
        await table.gm.undo()
        await table.ann.type("/log")

    one, other = await twins(game, (11, 9), (15, 12))
    assert one == other


async def test_a_level_that_the_gm_supplies_in_secret_leaves_no_trace_on_the_sheet(table):
    newcomer = table.add_player("Cy")
    await newcomer.type("/roll DX")
    await newcomer.fill("Dai", "13")
    before = await state(table)
    assert list((await table.gm.type("/ask check:Per secret:true")).boxes) == ["Dai: Per"]
    assert "vs 15" in (await table.gm.fill("15")).text
    assert await state(table) == before


async def test_a_contest_against_a_number_that_the_player_gave_shows_everything(table):
    table.dice.script(roll=[9], versus=[11])
    answer = await table.ann.type("/roll check:DX versus:12")
    assert answer.public == "Murdock · DX · 9 vs 13 · against 11 vs 12 · wins by 3"


async def test_a_gms_contest_hides_the_other_side_and_the_margin(table):
    await table.gm.type(GUARD)
    table.dice.script(roll=[9], versus=[9])
    answer = await table.gm.type("/roll check:DX character:Murdock versus:gate perception -1")
    assert answer.public == "Murdock · DX · 9 vs 13 · Quick Contest · wins"
    assert "against Gate Guard Per · 9 vs 10 · wins by 3" in answer.text
    assert answer.messages[0].flags.ephemeral
    assert "Gate Guard Will" in await table.gm.suggestions("/roll", "versus", "Gate Guard W")


async def test_twin_secret_calls_and_contests_look_the_same(twins):
    async def game(table, secret):
        name, per, secret_calls = secret
        await table.gm.type(f"/character set name:{name} stats:Per {per} npc:true")
        for _ in range(secret_calls):
            await table.gm.type(f"/ask check:Per secret:true versus:{name} Per")
        table.dice.script(roll=[4, 4, 16], versus=[10, 10])
        await table.gm.type(f"/roll check:DX character:Murdock versus:{name} Per")
        await table.ann.tap("Why?")
        await table.gm.type(f"/ask check:DX mode:any versus:{name} Per")
        for player in (table.ann, table.bob):
            await player.tap("Roll")
            await player.tap("Why?")
            await player.type("/roll check:DX versus:Guard Per")
            await player.type("/log")
        return await table.ann.suggestions("/roll", "versus", "G")

    first, second = await twins(game, ("Guard", 9, 0), ("Ghoul", 14, 2))
    assert first == second


async def test_bad_input_is_refused_in_private_and_changes_nothing(table):
    await table.gm.type(GUARD)
    await table.gm.type("/task new name:door skill:Lockpicking points:90")
    before = await state(table)
    for person, command, cause in [
        (table.ann, "/ask Per", "Only a GM"),
        (table.gm, "/ask 12", "skill or attribute"),
        (table.gm, "/ask check:Per who:Murdock, Zed", "Zed"),
        (table.gm, "/ask check:Per who:,", "nobody"),
        (table.gm, "/ask check:Per modifier:haste 95%", "up to 90%"),
        (table.gm, "/ask check:Per versus:Gate Guard", "Say what Gate Guard rolls"),
        (table.gm, "/ask check:Per versus:Zed Per", "Zed"),
        (table.gm, "/ask check:Per versus:2", "less than 3"),
        (table.ann, "/roll check:DX versus:5000", "too high"),
        (table.ann, "/roll check:DX versus:Gate Guard Per", "Only a GM names"),
        (table.ann, "/work task:door modifier:extra time x4", "count time themselves"),
        (table.gm, "/task modifier task:door modifier:haste 50%", "count time themselves"),
    ]:
        answer = await person.type(command)
        assert answer.refused, command
        assert cause in answer.text, command
    assert await state(table) == before


async def test_time_spent_changes_a_roll_and_a_group_checks_time(table):
    rolled = await table.ann.type("/roll check:DX modifier:haste 50%")
    assert "haste 50% −5" in rolled.public
    assert "vs 8" in rolled.public
    await table.gm.type("/group new skill:DX modifier:extra time x4 time:10 min")
    await table.gm.tap("Modifiers")
    await table.gm.fill()
    await table.ann.tap("Work")
    result = (await table.gm.type("/group roll")).public
    assert "vs 15" in result
    assert "took 40 min" in result


@pytest.mark.parametrize("who", ["Hilda and Murdock", "hil & mur", "Hilda, and Murdock"])
async def test_names_may_be_joined_by_and(table, who):
    card = (await table.gm.type(f"/ask check:DX who:{who}")).public
    awarded = (await table.gm.type(f"/award points:2 who:{who}")).public
    assert all(name in text for name in ("Hilda", "Murdock") for text in (card, awarded))


async def test_a_name_with_and_in_it_stays_whole(table):
    await table.gm.type("/crew new name:Salt and Pepper members:2 x DX 12")
    called = await table.gm.type("/ask check:DX who:Salt and Pepper, Hilda")
    assert "Salt and Pepper 2" in called.public


@pytest.mark.parametrize("versus", ["Gate Guard's Per", "Gate Guard’s Per -1", "gate's Per"])
async def test_an_opponent_may_be_named_as_the_skills_owner(table, versus):
    await table.gm.type(GUARD)
    answer = await table.gm.type(f"/roll check:DX character:Murdock versus:{versus}")
    assert "against Gate Guard Per" in answer.text
