"""A slip of the thumb or the pen gives no secret away, and rolls no wrong number."""

import pytest

from bot.demo.people import text_of
from tests.tables import everything_seen, export

DOOR = "/task new name:door preset:lockpick points:137"


async def only_task(table):
    (task,) = (await export(table))["tasks"]
    return task


async def test_a_modifier_that_is_changed_stays_hidden_and_where_it_was(table):
    await table.gm.type(DOOR)
    await table.gm.type("/task modifier modifier:curse -2 on:progress hidden:true")
    await table.gm.type("/task modifier modifier:curse -3")
    await table.gm.tap("Modifiers")
    await table.gm.fill("Curse -4")
    (curse,) = (await only_task(table))["modifiers"]
    assert (curse["value"], curse["on"], curse["hidden"]) == (-4, "progress", True)
    assert "curse" not in (await everything_seen(table.ann)).lower()
    assert "curse" in (await table.gm.type("/task modifier modifier:curse -4 hidden:false")).public


async def street_with_a_secret(table):
    await table.gm.type("/task new name:street preset:gather-streetwise")
    await table.gm.type("/task goals")
    await table.gm.fill("the killer: The duke did it.")


async def test_finishing_by_hand_asks_before_it_tells_of_unfound_goals(table):
    await street_with_a_secret(table)
    assert "Not found yet: the killer" in (await table.gm.tap("Finish")).text
    await table.gm.tap("Finish, and keep")
    assert (await only_task(table))["status"] == "done"
    assert "duke" not in await everything_seen(table.ann)


async def test_undo_takes_a_goal_out_of_the_channel_and_the_log(table):
    await street_with_a_secret(table)
    await table.gm.tap("Finish")
    await table.gm.tap("Finish, and tell")
    assert "duke" in table.posts()[-1]
    await table.gm.undo()
    assert table.posts()[-1] == "↩ Undone by the GM."
    assert "duke" not in (await table.bob.type("/log")).text
    assert "duke" not in (await table.bob.tap("↩ Undone")).text


async def test_an_undone_roll_stays_readable_without_its_news(table):
    await table.gm.type("/task new name:door preset:lockpick points:1 ending:A corpse falls out")
    table.dice.script(work=[9])
    assert "corpse" in (await table.ann.type("/work door")).public
    await table.gm.undo()
    for shown in (table.posts()[-1], (await table.bob.type("/log")).text):
        assert "9 vs 14" in shown
        assert "corpse" not in shown


async def test_undo_takes_back_a_reveal_and_its_chart(table):
    await table.gm.type(DOOR)
    await table.ann.type("/work door")
    await table.gm.type("/task end")
    await table.gm.tap("Reveal")
    assert "137" in table.posts()[-1]
    await table.gm.undo()
    assert "137" not in "".join([*table.posts(), (await table.bob.type("/log")).text])
    assert not table.channel.history()[-1].attachments


async def test_hours_are_hours_however_many(table):
    made = await table.gm.type("/task new name:vault skill:Lockpicking duration:100h")
    assert "1 h a round" in made.public
    assert (await only_task(table))["points"] == pytest.approx(100 * 4.7, abs=5)
    assert "Done within 24 h" in (await table.gm.type("/task odds deadline:24h")).text


@pytest.mark.parametrize(("picked", "is_alone"), [("Just one", False), ("Go on alone", True)])
async def test_keep_going_asks_before_it_leaves_others_out(table, picked, is_alone):
    await table.gm.type("/task new name:canoe points:40")
    await table.ann.tap("Work")
    await table.bob.tap("Work again")
    assert "without Hilda" in (await table.ann.tap("Keep going")).text
    assert ("without Hilda" in (await table.ann.tap(picked)).public) is is_alone
    assert ((await only_task(table))["status"] == "done") is is_alone


@pytest.mark.parametrize(("typed", "level"), [("15", 15), ("", 6)])
async def test_a_misspelt_skill_is_asked_about_once_before_its_default_is_used(table, typed, level):
    made = await table.ann.type("/character set name:Zed stats:DX 12, IQ 11, Lockpick 15")
    assert "If you meant Lockpicking" in made.text
    table.dice.script(work=[9, 9])
    assert "Lockpick 15" in str((await table.ann.type("/work lockpick")).form)
    assert f"vs {level}" in (await table.ann.fill(typed)).public
    assert f"vs {level}" in (await table.ann.tap("Work again")).public


async def test_a_crew_with_a_misspelt_skill_is_refused(table):
    answer = await table.gm.type("/task new name:wall skill:Masonry points:90 crew:12 x Mason-12")
    assert answer.refused
    assert "Masonry-12" in answer.text


async def test_an_ordinal_is_not_a_milestones_points(table):
    await table.gm.type(DOOR)
    await table.gm.type("/task milestones")
    assert "needs points" in (await table.gm.fill("1st pin sets at 30\n22nd pin at 60")).text


async def test_the_gm_hears_of_a_critical_failure_in_a_blind_batch_that_finishes(table):
    await table.gm.type("/task new name:door preset:lockpick points:2 visibility:blind")
    table.dice.script(work=[18, 3])
    await table.ann.type("/work door rounds:5")
    assert "1 critical failure" in text_of(table.gm.dms()[-1])


async def test_a_running_total_outlasts_a_short_rest(table):
    await table.gm.type(DOOR)
    table.dice.script(work=[9, 9], progress=[3, 3])
    await table.ann.type("/work door")
    await table.ann.type("/task leave")
    assert "10 progress so far" in (await table.ann.type("/work door")).public


async def test_an_assigned_player_still_rolls_for_themselves(table):
    await table.gm.type("/task new name:canoe points:600 pace:GM")
    await table.gm.type("/task assign who:Murdock")
    await table.gm.type("/task assign who:Hilda")
    assert "the others" not in (await table.ann.type("/work canoe")).public
    assert (await table.bob.type("/work canoe")).public.startswith("Hilda")


async def test_editing_a_goal_keeps_the_total_and_announces_nothing(table):
    await table.gm.type("/task new name:s points:10")
    await table.gm.type("/task goals")
    await table.gm.fill("fence: Old Mrata\nship: It sails at 2:30")
    await table.gm.type("/task set points:60 progress:28")
    await table.gm.type("/task goals")
    assert not (await table.gm.fill("fence: Old Marta\nship: It sails at 2:30")).public
    task = await only_task(table)
    assert (task["points"], task["goals"][1]["text"]) == (60, "It sails at 2:30")


async def test_goals_that_the_work_so_far_would_find_are_asked_about(table):
    await table.gm.type("/task new name:s points:100")
    await table.gm.type("/task set progress:28")
    await table.gm.type("/task goals")
    assert "enough to find fence" in (await table.gm.fill("fence (10): Marta\nship (50)")).text
    await table.gm.tap("Start on them")
    assert (await only_task(table))["progress"] == 0
    assert "Marta" not in await everything_seen(table.ann)


async def test_a_modifier_may_say_in_words_where_it_goes_and_that_it_is_hidden(table):
    await table.gm.type(DOOR)
    typed = "dark −3 on skill, drill +2 on progress, cursed -2 (hidden), hex -1, secret"
    posted = (await table.gm.type("/task modifier", modifier=typed)).public
    assert posted == "door · Now in force: dark −3 on skill, drill +2 on progress."
    await table.gm.type("/task modifier modifier:dark -3 on:progress")
    assert [(m["name"], m["on"], m["hidden"]) for m in (await only_task(table))["modifiers"]] == [
        ("drill", "progress", False),
        ("cursed", "skill", True),
        ("hex", "skill", True),
        ("dark", "progress", False),
    ]


async def test_a_wrong_result_replaces_a_goal_that_is_all_name(table):
    await table.gm.type("/task new name:s skill:Lockpicking points:1")
    await table.gm.type("/task goals")
    await table.gm.fill("The duke is the traitor")
    table.dice.script(work=[18, 9])
    await table.ann.type("/work s")
    await table.gm.tap("Wrong result")
    await table.gm.fill("The cook is the traitor")
    assert "Found: The cook is the traitor" in (await table.ann.type("/work s")).public
    assert "duke" not in await everything_seen(table.ann)


async def test_a_milestone_is_a_share_or_points_and_never_a_time(table):
    await table.gm.type("/task new name:door points:90")
    await table.gm.type("/task milestones")
    assert "not by time" in (await table.gm.fill("10 rounds: the guard returns")).text
    await table.gm.type("/task milestones")
    await table.gm.fill("1/3: one\n50 percent: two\n66.6%: three\n80: the needle")
    assert [m["at"] for m in (await only_task(table))["milestones"]] == [30, 45, 60, 80]
    assert "needle" not in (await table.gm.tap("Finish")).public


async def test_one_worker_is_asked_before_running_a_crew_that_another_leads(table):
    await table.gm.type("/task new name:wall points:2000 crew:12 x ST 11")
    await table.bob.type("/character set name:Hilda stats:Leadership-14")
    await table.bob.type("/lead wall")
    await table.ann.type("/work wall")
    assert "Hilda leads it" in (await table.ann.tap("Keep going")).text


async def test_a_crews_skill_is_not_silently_left_unused(table):
    wall = "/task new name:wall points:2000 crew:12 x"
    titled = await table.gm.type(f"{wall} masons Masonry-12 ST 11 skill:Masonry")
    assert "Make the crew with Masonry-12" in titled.text
    assert "What does the crew roll?" in (await table.gm.type(f"{wall} Masonry-12 ST 11")).text
    await table.gm.tap("Masonry")
    assert (await only_task(table))["skill"] == "Masonry"


async def test_a_post_names_the_specialisation_and_the_modifiers_in_force(table):
    await table.ann.type("/character set name:Murdock stats:Armoury (Small Arms)-15")
    table.dice.script(work=[12, 12], progress=[1, 1])
    await table.ann.type("/work repair-leather-armor modifier:stunned -2 bonus:awl +1")
    again = (await table.ann.tap("Work again")).public
    assert "Armoury (Small Arms) · stunned −2 · awl +1 on progress" in again


async def test_the_work_button_rolls_for_the_character_who_is_on_the_task(table):
    await table.gm.type(DOOR)
    await table.ann.type("/character set name:Dai stats:DX 12, Lockpicking-13")
    await table.ann.type("/character use Murdock")
    table.dice.script(work=[18, 9])
    await table.ann.type("/work door character:Dai")
    await table.gm.tap("Tool breaks")
    assert (await table.ann.tap("Work")).public.startswith("Dai")


async def test_goals_whose_points_are_retyped_cost_what_was_typed(table):
    await table.gm.type("/task new name:s points:100")
    await table.gm.type("/task goals")
    await table.gm.fill("a: x\nb: y")
    await table.gm.type("/task set points:12")
    await table.gm.type("/task goals")
    await table.gm.fill("a (20): x\nb (20): y")
    assert (await only_task(table))["points"] == 30


async def test_the_gm_can_run_a_shift_for_assigned_players(table):
    await table.gm.type("/task new name:ditch points:600 interval:hour crew:Murdock")
    assert "8 rounds" in (await table.gm.tap("Run shift")).text + table.posts()[-1]
