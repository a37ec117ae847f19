"""Tasks played out of order, by people who are not being careful."""

import pytest

from bot.demo.people import text_of
from tests.tables import export, state

VAULT = "/task new name:vault skill:Lockpicking attribute:DX points:400"
WALL = "/task new name:wall skill:Masonry attribute:ST points:2000 interval:hour"


async def saved(table):
    return (await export(table))["tasks"][0]


def card(table):
    return table.gm.dms()[1]


async def test_at_gm_pace_the_first_to_roll_does_not_shut_the_others_out(table):
    await table.gm.type("/task new name:ditch points:500 pace:GM regeneration:1")
    table.dice.script(progress=[6, 6, 6, 6])
    await table.ann.type("/work ditch")
    assert "+5 progress · 1 s" in (await table.bob.type("/work ditch")).public
    assert (await table.bob.tap("Work again")).refused
    await table.gm.type("/task set pace:GM")
    assert (await table.ann.type("/work ditch")).refused
    assert (await saved(table))["progress"] == 4 + 5 - 1
    assert "Round 2 is open" in (await table.gm.type("/task round")).text.splitlines()[2]
    for player in (table.bob, table.ann):
        assert "2 s" in (await player.type("/work ditch")).public
    assert (await saved(table))["progress"] == 2 * (4 + 5 - 1)


async def test_a_change_of_pace_is_announced_and_frees_a_closed_round(table):
    await table.gm.type("/task new name:ditch points:500 pace:GM")
    await table.ann.type("/work ditch")
    assert "roll when you like" in (await table.gm.type("/task set pace:free")).public
    assert "2 s" in (await table.ann.tap("Work")).public


async def test_at_gm_pace_a_leader_runs_only_the_crew_and_only_once(table):
    await table.gm.type(f"{WALL} pace:GM setbacks:ignore")
    await table.ann.type("/work wall")
    assert (await table.bob.type("/lead wall")).buttons == ["Run shift", "Work"]
    assert "no crew to run" in (await table.bob.tap("Run shift")).text
    await table.gm.type("/task assign who:2 x Masonry-12 ST 11")
    assert "2 workers" in (await table.bob.tap("Run shift")).public
    assert (await table.bob.tap("Run shift")).refused
    assert "8 rounds" in (await table.gm.tap("Run shift")).public
    assert (await saved(table))["rounds"] == 9


async def test_a_namesake_does_not_inherit_a_deleted_characters_place(table):
    await table.gm.type(f"{WALL} crew:2 x Masonry-12 ST 11")
    await table.bob.type("/lead wall")
    await table.bob.type("/character delete Hilda")
    assert "Hilda" not in text_of(card(table))
    await table.ann.type("/character set name:Hilda stats:IQ 10")
    assert (await table.ann.tap("Run shift")).refused
    await table.gm.type("/crew delete wall crew")
    assert not (await saved(table))["workers"]


async def test_a_leader_who_starts_to_work_does_not_push_a_worker_out(table):
    await table.gm.type(f"{WALL} crew_size:1")
    await table.bob.type("/lead wall")
    table.dice.script(work=[9])
    await table.ann.type("/work wall")
    assert "one too many" in (await table.bob.type("/work wall")).public


async def test_a_crew_too_large_to_be_useful_is_pointed_out(table):
    made = await table.gm.type(f"{WALL} crew_size:3 crew:5 x Masonry-12 ST 11")
    assert "2 too many: no progress, and −2 to the others' skill" in made.public


async def test_a_task_regenerates_while_the_leaders_confer(table):
    await table.gm.type(
        "/task new name:ship points:99 interval:minute regeneration:1 lost_at:-20 crew:2 x ST 10"
    )
    await table.gm.type("/task round")
    await table.gm.type("/task assign who:2 x ST 11 replacing:ship crew")
    await table.gm.tap("Confer")
    assert "ship is lost" in table.posts()[-1]
    assert (await saved(table))["status"] == "lost"


async def test_task_show_offers_each_player_what_they_can_do(table):
    await table.gm.type(f"{WALL} crew:6 x Masonry-12 ST 11")
    assert (await table.ann.type("/task show")).buttons == ["Lead", "Work", "Standing order"]
    await table.bob.tap("Lead")
    shown = await table.bob.type("/task show")
    assert "has made" not in shown.text
    assert {"Run shift", "Leave"} <= set(shown.buttons)
    assert (await table.ann.type("/task show")).buttons == ["Work", "Standing order"]
    await table.gm.tap("Pause")
    assert (await table.bob.type("/task show")).buttons == ["Leave"]
    await table.gm.tap("Resume")
    assert (await table.bob.tap("Run shift")).public.startswith("Hilda leads")


async def test_the_gm_runs_shift_after_shift_from_the_card(table):
    await table.gm.type("/task new name:ditch points:5000 interval:hour crew:2 x ST 10")
    shown = await table.gm.type("/task show")
    assert "Round 8" in (await table.gm.tap("Run shift", shown)).text
    assert "Round 16" in (await table.gm.tap("Run shift", card(table))).text


async def test_step_back_finds_the_character_who_is_on_the_task(table):
    table.dice.script(work=[9])
    await table.ann.type("/work lockpick")
    await table.bob.type("/character set name:Pip stats:DX 12, Lockpicking-12")
    await table.bob.type("/character use Hilda")
    await table.bob.type("/work task:lockpick character:Pip")
    assert "Pip left" in (await table.bob.tap("Leave")).public


async def test_a_gm_with_no_character_is_asked_who_works(table):
    await table.gm.type(VAULT)
    assert "Who is this for?" in (await table.gm.tap("Work")).text
    assert (await table.gm.tap("Murdock")).public.startswith("Murdock")


async def test_nobody_is_told_to_go_on_while_the_work_must_wait(table):
    await table.gm.type(VAULT)
    table.dice.script(work=[18])
    await table.ann.type("/work vault")
    notice = table.gm.dms()[-1]
    await table.gm.tap("Pause", card(table))
    await table.gm.tap("Resume", card(table))
    assert "A setback still waits" in table.posts()[-1]
    await table.gm.tap("Pause", card(table))
    await table.gm.type("/task set visibility:blind")
    await table.gm.tap("Total +10%", notice)
    assert table.posts()[-1] == "vault · The GM has ruled on the setback."


async def test_a_wrong_result_never_tells_the_gms_true_ending(table):
    await table.gm.type(f"{VAULT} ending:The code is 739.")
    table.dice.script(work=[18])
    await table.ann.type("/work vault")
    await table.gm.tap("Wrong result")
    await table.gm.fill("The code is 122.")
    assert "done. The code is 122." in (await table.gm.type("/task end how:finish")).public


async def test_the_gms_ending_is_told_after_the_last_goal(table):
    await table.gm.type(f"{VAULT} ending:Dawn breaks.")
    await table.gm.type("/task goals")
    await table.gm.fill("the key: It is brass; Marta has it")
    await table.gm.type("/task end how:finish")
    ended = (await table.gm.tap("Finish, and tell")).public
    assert ended == "🔎 Found: the key. It is brass; Marta has it\n✅ vault is done. Dawn breaks."


async def test_a_smaller_total_gives_no_goal_away(table):
    await table.gm.type("/task new name:street preset:gather-streetwise size:4 points:50")
    assert "Clue 1: at 20" in text_of(card(table))
    assert not (await table.gm.type("/task set points:10")).public
    assert "Clue 1: at 4" in text_of(card(table))


async def test_a_modifier_is_lifted_by_name_alone(table):
    await table.gm.type("/task new name:ditch points:50")
    added = await table.gm.type("/task modifier modifier:spade +2")
    assert added.public == "ditch · Now in force: spade +2 on progress."
    await table.gm.type(VAULT)
    await table.gm.type("/task modifier modifier:drill +2 task:vault on:progress")
    lifted = await table.gm.type("/task modifier modifier:drill 0 task:vault")
    assert lifted.public == "vault · No longer in force: drill."


async def test_a_hidden_task_whose_name_was_taken_says_how_to_open_it(table):
    await table.gm.type("/task new name:lockpick hidden:true")
    table.dice.script(work=[9])
    await table.ann.type("/work lockpick")
    assert "Finish or abandon it first" in (await table.gm.tap("Open to players")).text


async def test_a_preset_with_the_gms_own_text_is_private_unless_shared(table):
    await table.gm.type(f"{VAULT} ending:The code is 739.")
    assert "Only GMs" in (await table.gm.type("/task save name:safe")).text
    assert (await table.ann.type("/work safe")).refused
    await table.gm.type("/task save name:safe private:false")
    assert (await table.ann.type("/work safe")).public


async def test_quiet_labour_says_nothing_of_the_others(table):
    await table.gm.type("/task new name:ditch points:500 visibility:quiet crew:2 x ST 10")
    assert (await table.ann.type("/work ditch")).public == "Murdock · works · 1 s\n-# ditch"


async def test_a_shift_run_from_a_dm_is_posted_and_its_undoing_is_marked(table):
    await table.gm.type("/task new name:ditch points:5000 interval:hour crew:2 x ST 10")
    await table.gm.tap("Run shift", card(table))
    assert table.posts()[-1].startswith("ditch · 8 rounds")
    await table.gm.tap("Undo", card(table))
    assert table.posts()[-1].endswith("Undone by the GM.")
    assert "0 of 5,000" in text_of(card(table))


async def test_with_no_attribute_a_skill_progresses_as_in_its_presets(table):
    assert (
        "Lockpicking on DX"
        in (await table.gm.type("/task new name:a skill:Lockpicking points:9")).text
    )
    assert "Armoury on IQ" in (await table.gm.type("/task new name:b skill:Armoury points:9")).text


async def test_a_task_that_nobody_worked_on_offers_no_reveal(table):
    await table.gm.type(VAULT)
    assert (await table.gm.type("/task end")).buttons == ["Undo"]
    assert not table.gm.dms()[-1].components


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/work task:ditch modifier:-2", "no skill roll to modify"),
        ("/task modifier modifier:dark -3 on:skill", "no skill roll to modify"),
        ("/task set points:4", "would end it"),
        ("/task set progress:-5 lost_at:-5", "lost already"),
        ("/task new name:door preset:lockpick size:3", "A size is only for"),
        ("/task new name:door points:3 character:Nobody", "no character"),
        ("/task leave", "/task remove"),
    ],
)
async def test_an_option_that_would_do_nothing_or_harm_is_refused(table, command, cause):
    await table.gm.type("/task new name:ditch points:400")
    await table.gm.type("/task set progress:30")
    await table.gm.type("/character set name:Gus stats:ST 11")
    await table.gm.tap("My own")
    before = await state(table)
    answer = await table.gm.type(command)
    assert answer.refused
    assert cause in answer.text
    assert await state(table) == before
