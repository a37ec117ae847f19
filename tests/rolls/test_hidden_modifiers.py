"""A GM may hide a modifier on any roll. Players then see its dice, and no level or margin."""

import pytest

from rules.checks import read_modifiers, read_timed_modifiers
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("curse -2 (hidden)", [("curse", -2, True)]),
        ("curse (Hidden) −2", [("curse", -2, True)]),
        ("curse -2 [secret]", [("curse", -2, True)]),
        ("curse -2 (hidden", [("curse", -2, True)]),
        ("curse -2, hidden", [("curse", -2, True)]),
        ("curse -2, (hidden), dark -1", [("curse", -2, True), ("dark", -1, False)]),
        ("hidden: curse -2", [("curse", -2, True)]),
        ("hidden -2", [("modifier", -2, True)]),
        ("very hard (hidden)", [("very hard", -6, True)]),
        ("curse -2 hidden from Bob", [("curse hidden from Bob", -2, True)]),
        ("dark -1, curse -2 (hidden)", [("dark", -1, False), ("curse", -2, True)]),
        ("dark -1 curse -2 (hidden)", [("dark", -1, True), ("curse", -2, True)]),
        ("wet -1, ||a -1, b -2||", [("wet", -1, False), ("a", -1, True), ("b", -2, True)]),
        ("Hidden pins -2", [("Hidden pins", -2, False)]),
        ("-2 secret door", [("secret door", -2, False)]),
    ],
)
def test_every_way_of_marking_one_is_read(typed, read):
    for reader in (read_modifiers, read_timed_modifiers):
        assert [(each.name, each.value, each.hidden) for each in reader(typed)] == read


@pytest.mark.parametrize("typed", ["(hidden)", "haste 50% (hidden)", "curse -2 hidden wet -1"])
def test_a_mark_that_has_no_one_modifier_is_refused(typed):
    with pytest.raises(Refusal):
        read_timed_modifiers(typed)


async def single(table, secret):
    await table.gm.type(f"/roll check:DX character:Murdock modifier:dark -1, {secret}")
    await table.ann.tap("Luck")


async def in_the_check(table, secret):
    await table.gm.type(f"/roll check:DX {secret.partition(' ')[2]} character:Murdock")


async def contest(table, secret):
    await table.gm.type(f"/roll check:DX character:Murdock versus:12 modifier:{secret}")
    await table.ann.tap("Luck")


async def shown_later(table, secret):
    await table.gm.type(f"/roll check:DX character:Murdock secret:true modifier:{secret}")
    await table.gm.tap("Show the table")


async def call(table, secret):
    await table.gm.type(f"/ask check:DX mode:any modifier:dark -1, {secret}")
    await table.ann.tap("Roll")
    await table.ann.tap("Luck")
    await table.gm.tap("Roll the rest")


async def group(table, secret):
    await table.gm.type(f"/group new skill:DX method:cross-checked modifier:dark -1, {secret}")
    await table.ann.tap("Work")
    await table.bob.tap("Work")
    await table.gm.type("/group roll")
    await table.ann.tap("Luck")


async def work(table, secret):
    await table.gm.type("/task new name:door skill:Lockpicking attribute:DX points:900")
    await table.gm.type(f"/work task:door character:Murdock modifier:{secret} bonus:{secret}")
    await table.ann.tap("Work again")
    await table.ann.tap("Luck")
    await table.ann.type("/task show")


async def lead(table, secret):
    await table.gm.type("/crew new name:Masons members:6 x ST 10, Masonry-12")
    await table.gm.type("/task new name:wall skill:Masonry attribute:ST points:900")
    await table.gm.type("/task assign task:wall who:Masons")
    await table.gm.type(f"/lead task:wall character:Hilda rounds:1 modifier:{secret}")


@pytest.mark.parametrize(
    "roll", [single, in_the_check, contest, shown_later, call, group, work, lead]
)
async def test_players_cannot_tell_a_small_penalty_from_one_that_leaves_no_chance(twins, roll):
    async def game(table, secret):
        await table.ann.type("/character set name:Murdock stats:Luck")
        table.dice.script(
            roll=[14] * 2, group=[14] * 4, leadership=[14], versus=[9], luck=[14, 15],
            work=[14] * 6,
        )  # fmt: skip
        await roll(table, f"{secret} (hidden)")
        for player in (table.ann, table.bob):
            for typed in ("/log", "/recap"):
                await player.type(typed)
            await player.tap("Why?")
        assert roll is shown_later or "(hidden)" in (await table.gm.tap("Why?")).text

    first, second = await twins(game, "assassin -4", "curse -30")
    assert first == second
    assert "(hidden" not in first


async def test_the_table_sees_the_dice_and_the_gm_the_level(table):
    table.dice.script(roll=[9, 9])
    typed = "modifier:dark -1, assassin -4 (hidden)"
    answer = await table.gm.type(f"/roll check:DX character:Murdock {typed}")
    assert answer.public == "Murdock · DX · dark −1 · rolled 9 · failure"
    assert "assassin −4 (hidden) · 9 vs 8 · failure by 1" in answer.text
    assert answer.result.response.message.flags.ephemeral  # or the options could be read
    await table.gm.type(f"/ask check:DX {typed}")
    await table.ann.tap("Roll")
    assert "❌ Murdock · rolled 9 · failure" in table.posts()[-1]


async def test_under_3_even_the_best_dice_fail(table):
    table.dice.script(roll=[3], group=[3])
    rolled = await table.gm.type("/roll check:DX character:Murdock modifier:-11 (hidden)")
    assert rolled.public.endswith("rolled 3 · failure")
    assert "failure: the level is under 3" in rolled.text
    await table.gm.type("/group new skill:DX modifier:-11 (hidden)")
    await table.ann.tap("Work")
    assert "DX: failure\n" in (await table.gm.type("/group roll")).public


async def test_a_groups_form_keeps_a_modifier_hidden(table):
    await table.gm.type("/group new skill:DX modifier:dark -1, trap -4 (hidden)")
    await table.gm.tap("Modifiers")
    assert "dark −1, trap −4 (hidden)" in (await table.gm.fill()).text
    await table.gm.tap("Modifiers")
    assert (await table.gm.fill("", "-2 (hidden)")).refused
    assert "trap" not in "".join(table.posts())


async def test_run_together_modifiers_are_hidden_together_on_a_task(table):
    typed = "name:door skill:Lockpicking attribute:DX points:50 modifier:dark -1 curse -2 (hidden)"
    made = await table.gm.type(f"/task new {typed}")
    assert "curse −2 on skill (hidden)" in made.text
    assert "curse" not in (await table.ann.type("/work door")).text


@pytest.mark.parametrize(
    "command",
    [
        "/roll check:DX modifier:+9 (hidden)",
        "/roll check:DX+9 (hidden)",
        "/work task:lockpick bonus:+9 (hidden)",
        "/lead task:door modifier:+9 (hidden)",
    ],
)
async def test_a_player_hides_nothing(table, command):
    await table.gm.type("/task new name:door attribute:ST points:50")
    await table.ann.type("/character set name:Murdock stats:Leadership-12")
    assert "Only a GM hides" in (await table.ann.type(command)).text


async def test_the_opponent_is_not_called_to_roll_against_himself(table):
    await table.gm.type("/ask check:DX versus:Hilda IQ")
    assert "Waiting for Murdock\n" in table.posts()[-1]
    assert "other side" in (await table.bob.tap("Roll")).text
    assert "both sides" in (await table.gm.type("/ask check:DX who:Hilda versus:Hilda IQ")).text
    both = await table.gm.type("/roll check:DX character:Hilda versus:Hilda IQ")
    assert "both sides" in both.text
