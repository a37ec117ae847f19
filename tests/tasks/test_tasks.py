"""The GM's tasks: presets, sizing, the card, modifiers, setbacks, regeneration and goals."""

import pytest

from bot.demo.people import text_of
from tests.tables import export, state

VAULT = "/task new name:vault skill:Lockpicking attribute:DX points:400"


async def saved(table, name="vault"):
    return next(task for task in (await export(table))["tasks"] if task["name"] == name)


def card(table):
    return text_of(table.gm.dms()[1])


async def work(table, command="/work vault", **script):
    table.dice.script(**script)
    return await table.ann.type(command)


async def test_a_lock_during_a_fight(table):
    made = await table.gm.type("/task new name:door preset:lockpick duration:6s")
    assert "0 of 28" in made.text  # 6 rounds of Murdock's 4.7 a round
    assert "28" not in made.public
    await table.gm.tap("Modifiers")
    await table.gm.fill("dark −3")
    await table.gm.type("/task modifier modifier:drill +2 on:progress")
    assert (
        "9 vs 11 · +6 progress" in (await work(table, "/work door", work=[9], progress=[4])).public
    )
    await table.gm.tap("+3 points", table.gm.dms()[1])
    await table.gm.tap("Pause", table.gm.dms()[1])
    assert "paused" in (await table.ann.tap("Work again")).text
    await table.gm.tap("Resume", table.gm.dms()[1])
    await table.gm.tap("Let a round pass", table.gm.dms()[1])  # Murdock is busy dodging
    table.dice.script(work=[18])
    assert "Waiting for the GM" in (await table.ann.tap("Work again")).public
    assert (await table.ann.tap("Work again")).refused
    await table.gm.tap("Tool breaks")
    assert "a tool is broken" in table.posts()[-1]
    await table.gm.tap("Undo", table.gm.dms()[1])
    assert "stopped by a setback" in card(table)
    await table.gm.tap("Choose the setback")
    await table.gm.tap("Write one")
    await table.gm.fill("The pick snaps off in the lock")
    await table.gm.tap("Finish", table.gm.dms()[1])
    assert "The pick snaps off" in table.posts()[-2]
    assert "door is done. The lock opens." in table.posts()[-1]
    assert (await saved(table, "door"))["elapsed"] == 3


@pytest.mark.parametrize(
    ("preset", "skill", "points", "attribute", "interval"),
    [
        ("lockpick", "Lockpicking", 180, "DX", 1),
        ("escape", "Escape", 200, "DX", 1),
        ("escape-again", "Escape", 30, "DX", 60),
        ("haggle", "Merchant", 100, "Per", 1),
        ("repair-vehicle-simple", "Mechanic", 200, "DX", 1),
        ("repair-vehicle-complex", "Mechanic", 200, "DX", 60),
        ("repair-vehicle-body", "Mechanic", 200, "DX", 3600),
        ("repair-leather-armor", "Armoury", 50, "IQ", 60),
        ("repair-metal-armor", "Armoury", 30, "ST", 3600),
        ("disguise", "Disguise", 150, "Vision", 60),
        ("salvage", "Scrounging", 40, "Per", 60),
        ("gather-carousing", "Carousing", 10, "IQ", 3600),
        ("gather-streetwise", "Streetwise", 10, "Per", 3600),
        ("gather-research", "Research", 20, "IQ", 3600),
        ("find-item", "Streetwise", 30, "Per", 3600),
        ("build-house", "Carpentry", 300, "ST", 86400),
    ],
)
async def test_a_player_can_start_each_preset(table, preset, skill, points, attribute, interval):
    await table.gm.type("/campaign settings variation:0")
    await work(table, f"/work {preset}", work=[15])
    task = await saved(table, preset)
    wanted = [skill, points, attribute, interval, "blind" if "gather" in preset else "open"]
    assert [task[f] for f in ("skill", "points", "attribute", "interval", "visibility")] == wanted


@pytest.mark.parametrize(
    ("preset", "answer", "points"),
    [("conceal", "3", 30), ("train-animal", "3", 34), ("evaluate-weapon", "Broadsword", 60)],
)
async def test_some_presets_ask_one_thing_first(table, preset, answer, points):
    await table.gm.type("/campaign settings variation:0")
    await table.ann.type("/character set name:Murdock stats:Broadsword-12")
    await work(table, f"/work {preset}", work=[15])
    assert (await table.ann.tap(answer)).public.startswith("Murdock")
    assert (await saved(table, preset))["points"] == points


async def test_an_untrained_worker_is_told_which_default_they_use(table):
    assert "Merchant: default IQ−5" in (await table.ann.type("/work haggle")).public


async def test_a_task_asks_once_which_specialisation_is_meant(table):
    await table.ann.type("/character set name:Murdock stats:Mechanic (Car)-14, Mechanic (Boat)-11")
    assert "Which Mechanic" in (await table.ann.type("/work repair-vehicle-body")).text
    table.dice.script(work=[9, 9])
    assert "vs 11" in (await table.ann.tap("Mechanic (Boat)")).public
    assert "vs 11" in (await table.ann.type("/work repair-vehicle-body")).public


async def test_a_likely_slip_in_a_skill_is_checked_with_the_gm(table):
    asked = await table.gm.type("/task new name:vault skill:Lokpicking attribute:DX points:9")
    assert "Nobody has a skill called “Lokpicking”" in asked.text
    assert not (await export(table))["tasks"]
    await table.gm.tap("Lockpicking")
    assert (await saved(table))["skill"] == "Lockpicking"


async def test_a_skill_the_bot_does_not_know_is_asked_for(table):
    await table.gm.type("/task new name:urn skill:Kintsugi attribute:DX points:50")
    assert list((await table.ann.type("/work urn")).boxes) == ["Kintsugi"]
    assert "no default" in (await table.ann.fill("")).text
    await table.ann.tap("Fix it")
    assert "vs 12" in (await table.ann.fill("12")).public


async def test_plain_labour_has_no_skill_roll(table):
    await table.gm.type("/task new name:ditch points:50 interval:hour")
    assert (await work(table, "/work ditch", progress=[5])).public.startswith(
        "Murdock · +3 progress · 1 h"
    )


async def test_several_rounds_are_one_message_and_stop_at_a_setback(table):
    await table.gm.type(VAULT)
    answer = await work(table, "/work task:vault rounds:10", work=[9, 15, 9, 18], progress=[3, 3])
    assert answer.public.startswith("Murdock · 4 rounds · +10 progress · 4 s")
    assert "failed critically" in text_of(table.gm.dms()[-1])


async def test_the_gm_enters_real_dice_for_a_player(table):
    await table.gm.type(VAULT)
    answer = await table.gm.type("/work task:vault character:Murd dice:9 progress:7")
    assert "Murdock · 9 vs 14 · +7 progress" in answer.public
    assert "dice entered" in answer.public


@pytest.mark.parametrize(
    ("visibility", "line"),
    [("quiet", "Murdock · success · 1 s"), ("blind", "Murdock · works · 1 s")],
)
async def test_quiet_and_blind_tasks_show_less(table, visibility, line):
    await table.gm.type(f"{VAULT} visibility:{visibility}")
    await table.gm.type("/campaign settings player_dice:true")
    assert (await work(table, work=[9], progress=[3])).public.splitlines()[0] == line
    assert "14" not in (await table.ann.tap("Why?")).text
    assert "9 vs 14" in (await table.gm.tap("Why?")).text
    assert (await table.ann.type("/work task:vault dice:3")).refused


async def test_a_hidden_modifier_hides_the_level_and_fails_quietly_under_three(table):
    await table.gm.type(VAULT)
    await table.gm.type("/task modifier modifier:cursed -12 hidden:true")
    answer = await work(table, work=[18])
    assert answer.public.startswith("Murdock · rolled 18 · no progress · 1 s")
    assert (
        "cursed"
        not in (await table.ann.tap("Why?")).text + (await table.ann.type("/task show")).text
    )
    assert "cursed −12 (hidden) = 2" in (await table.gm.tap("Why?")).text
    await table.gm.type("/task modifier modifier:cursed 0")
    assert "vs 14" in (await table.ann.tap("Work again")).public


@pytest.mark.parametrize(
    ("choice", "after", "told"),
    [
        ("Tool breaks", {"progress": 13}, "a tool is broken or lost"),
        ("Distraction", {"progress": 13}, "something distracts"),
        ("Total +10%", {"points": 440}, "Work goes on"),
        ("Wrong result", {"false_result": ""}, "Work goes on"),
        ("Back to zero", {"progress": 0}, "Work goes on"),
        ("Back to 10", {"progress": 10}, "Work goes on"),
        ("Impossible", {"status": "impossible"}, "impossible"),
    ],
)
async def test_the_gm_taps_a_setback(table, choice, after, told):
    await table.gm.type(VAULT)
    await table.gm.type("/task milestones")
    await table.gm.fill("10: the first pin sets")
    assert "the first pin sets" in (await work(table, work=[3])).public
    await work(table, work=[18])
    notice = table.gm.dms()[-1]
    await table.gm.tap(choice, notice)
    assert after.items() <= (await saved(table)).items()
    assert told in table.posts()[-1]


@pytest.mark.parametrize(
    ("policy", "pick", "points"), [("mild", 0, 400), ("mild", 1, 423), ("ignore", 1, 400)]
)
async def test_mild_and_ignored_setbacks_do_not_pause(table, policy, pick, points):
    await table.gm.type(f"{VAULT} setbacks:{policy}")
    await work(table, work=[18, 9], setback=[pick])
    assert (await table.ann.tap("Work again")).public
    assert (await saved(table))["points"] == points


async def test_on_a_blind_task_the_gm_may_swap_the_mild_setback(table):
    await table.gm.type("/task new name:vault skill:Lockpicking points:10 visibility:blind")
    await work(table, work=[18], setback=[1])
    assert "the total grew by 1" in text_of(table.gm.dms()[-1])
    await table.gm.tap("Impossible")
    assert "done" not in (await work(table, work=[3])).public
    task = await saved(table)
    assert (task["points"], task["status"]) == (10, "live")


async def test_a_leaking_canoe_regenerates_in_idle_rounds_too_and_sinks(table):
    await table.gm.type("/task new name:canoe points:20 regeneration:1d lost_at:-8")
    await work(table, "/work canoe", progress=[5], regeneration=[6, 4, 4])
    assert "−3 of 20" in card(table)
    await table.gm.type("/task round")
    await table.gm.type("/task round")
    assert "canoe is lost" in table.posts()[-1]
    assert (await saved(table, "canoe"))["progress"] == -8


async def test_regeneration_comes_once_a_round_and_after_the_completion_test(table):
    await table.gm.type("/task new name:canoe points:13 regeneration:2")
    table.dice.script(progress=[6, 6, 6, 6])
    await table.ann.type("/work canoe")  # 4, alone, so the round ends: 2
    await table.bob.type("/work canoe")  # 7
    await table.ann.type("/work canoe")  # 11, and the round ends: 9
    assert "is done" in (await table.ann.type("/work canoe")).public  # 13


async def test_goals_come_in_the_gms_order_and_a_false_one_looks_true(table):
    await table.gm.type("/campaign settings variation:0")
    await table.gm.type("/task new name:street preset:gather-streetwise")
    await table.gm.type("/task goals")
    await table.gm.fill("the fence: Marta\nthe word: heron\nthe map\nthe key")
    assert "0 of 25" in card(table)
    assert "Found: the fence. Marta" in (await work(table, "/work street", work=[3])).public  # 12
    await work(table, "/work street", work=[18], setback=[0])
    await table.gm.tap("Wrong result")
    await table.gm.fill("stork")
    found = (await work(table, "/work street", work=[3])).public  # 24
    assert "Found: the word. stork\n🔎 Found: the map" in found
    assert "the key" not in found + (await table.ann.type("/task show")).text
    assert "the word: found, but false" in card(table)


async def test_a_saved_preset_is_played_exactly_and_can_be_forgotten(table):
    await table.gm.type(VAULT)
    await table.gm.type("/task save name:dwarf-lock")
    await table.ann.type("/work dwarf")
    assert (await saved(table, "dwarf-lock"))["points"] == 400
    await table.gm.type("/task end dwarf-lock")
    await table.gm.type("/task forget dwarf-lock")
    assert "dwarf-lock" not in await table.ann.suggestions("/work", "task")


async def test_a_task_with_only_a_name_is_made_in_a_form(table):
    await table.gm.type("/task new name:wall visibility:quiet")
    made = await table.gm.fill("2 days", "masonry", "st", "", "12 x Masonry-12 ST 12")
    assert "wall crew ×12" in made.public
    wall = await saved(table, "wall")
    assert (wall["skill"], wall["attribute"], wall["visibility"]) == ("Masonry", "ST", "quiet")
    assert wall["points"] == pytest.approx(16 * 12 * 3.154, abs=1)  # hours, masons, progress


@pytest.mark.parametrize("size", ["1200", "1,200 points", " 1200 TP"])
async def test_the_form_asks_only_for_what_was_left_out_and_takes_points(table, size):
    asked = await table.gm.type("/task new name:vault skill:Lockpicking interval:minute")
    assert list(asked.boxes) == ["How big is it?", "Progress goes by", "Crew"]
    await table.gm.fill(size)
    vault = await saved(table)
    assert (vault["points"], vault["attribute"], vault["interval"]) == (1200, "DX", 60)


@pytest.mark.parametrize("size", ["a while", " "])
async def test_a_mistake_in_the_form_loses_nothing(table, size):
    await table.gm.type("/task new name:vault")
    assert (await table.gm.fill(size, "Lockpicking")).refused
    await table.gm.tap("Fix it")
    await table.gm.fill("6 rounds")
    assert (await saved(table))["points"] == 28


async def test_a_duration_in_rounds_is_counted_in_the_tasks_own(table):
    await table.gm.type("/task new name:vault preset:lockpick duration:6 rounds interval:hour")
    assert (await saved(table))["points"] == 28


@pytest.mark.parametrize(("picked", "worked"), [("door", "door"), ("A new one", "lockpick")])
async def test_a_preset_does_not_start_unasked_beside_a_task_made_from_it(table, picked, worked):
    await table.gm.type("/task new name:door preset:lockpick")
    assert "Which task" in (await work(table, "/work lockpick", work=[9])).text
    assert "9 vs 14" in (await table.ann.tap(picked)).public
    assert [t["name"] for t in (await export(table))["tasks"] if t["progress"]] == [worked]


async def test_a_hidden_task_made_from_a_preset_is_not_offered_in_its_place(table):
    await table.gm.type("/task new name:door preset:lockpick hidden:true")
    answer = await work(table, "/work lockpick", work=[9])
    assert "9 vs 14" in answer.public
    assert "door" not in answer.text


async def test_a_hidden_task_opens_from_its_card(table):
    assert not (await table.gm.type(f"{VAULT} hidden:true")).public
    assert (await table.ann.type("/work vault")).refused
    await table.gm.tap("Open to players")
    assert "vault" in await table.ann.suggestions("/work", "task", "va")
    assert (await table.ann.tap("Work")).public.startswith("Murdock")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/task new name:x duration:6", "not a span"),
        ("/task new name:x duration:0 rounds", "less than one round"),
        ("/task new name:x points:0", "from 1 to 1,000,000"),
        ("/task new name:x points:5 duration:6s", "not both"),
        ("/task new name:x points:5 interval:soon", "not a span"),
        ("/task new name:x points:5 attribute:Luck", "no attribute"),
        ("/task new name:x preset:build-house duration:6s", "less than one round"),
        ("/task new name:x preset:evaluate-weapon", "weapon's skill"),
        ("/task new name:VAULT points:5", "already a task"),
        ("/task set regeneration:lots", "not a number"),
        ("/task set progress:-5", "runs from 0"),
        ("/task assign who:300 x Lockpicking-12", "200 workers"),
        ("/task modifier modifier:dark 0", "no modifier called dark"),
    ],
)
async def test_a_gms_mistake_is_refused_and_changes_nothing(table, command, cause):
    await table.gm.type(VAULT)
    before = await state(table)
    answer = await table.gm.type(command)
    assert answer.refused
    assert cause in answer.text
    assert await state(table) == before


async def test_with_several_tasks_the_bot_asks_which(table):
    await table.gm.type(VAULT)
    await table.gm.type("/task new name:ditch points:5")
    assert "Which task?" in (await table.gm.type("/task milestones")).text
    assert (await table.gm.tap("vault")).form["title"] == "Milestones: vault"


async def test_a_form_has_a_new_id_each_time_so_that_no_phone_shows_its_old_text(table):
    await table.gm.type(VAULT)
    first, second = [(await table.gm.type("/task goals")).form for _ in range(2)]
    assert first["custom_id"] != second["custom_id"]


async def test_a_duration_is_for_a_typical_worker_where_nobody_has_the_skill(empty_table):
    gm = empty_table.gm
    await gm.type("/campaign start")
    assert "0 of 19" in (await gm.type("/task new name:gate preset:lockpick duration:6s")).text
    await empty_table.bob.type("/character set name:Hob stats:DX 11, IQ 10")
    asked = await gm.type("/task new name:door preset:lockpick duration:6s")
    assert "Whom should it take that long?" in asked.text
    assert "0 of 19" in (await gm.tap("A typical worker")).text
