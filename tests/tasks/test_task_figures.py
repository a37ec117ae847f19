"""A task's size, marks and story stay true as the GM and the dice change it."""

import pytest

from tests.tables import everything_seen, export

DOOR = "/task new name:door preset:lockpick"


async def only_task(table):
    (task,) = (await export(table))["tasks"]
    return task


async def door_with_milestones(table, text, more=""):
    await table.gm.type(f"{DOOR} points:100 {more}")
    await table.gm.type("/task milestones")
    await table.gm.fill(text)


async def move(table, name, channel):
    """`Person.type` takes `channel` to mean where the command is typed."""
    typed = await table.gm.member.slash(table.channel, "task set", task=name, channel=channel)
    return table.gm._note(typed, table.gm.member)


async def reveal(table):
    return (await table.gm.type("/task reveal")).public


async def marks(table):
    return [milestone["at"] for milestone in (await only_task(table))["milestones"]]


async def test_a_duration_counts_the_modifier_that_the_task_is_made_with(table):
    made = await table.gm.type(f"{DOOR} duration:5 min interval:second modifier:dark -4")
    assert "Murdock (Lockpicking 10, DX 13)" in made.text
    assert "Median time: 5 min" in made.text
    assert "In force: dark −4 on skill." in made.public


async def test_a_task_can_be_made_with_a_hidden_modifier(table):
    made = await table.gm.type(
        f"{DOOR} duration:20s modifier:curse -2 (hidden), drill +1 on progress"
    )
    assert "Murdock (Lockpicking 12, DX 14)" in made.text
    assert "curse" not in await everything_seen(table.ann)


async def test_no_duration_fits_work_that_nobody_can_do(table):
    refusal = await table.gm.type(f"{DOOR} duration:20s modifier:curse -12 (hidden)")
    assert refusal.refused
    assert "no duration fits" in refusal.text


async def test_a_size_for_a_large_crew_says_that_it_assumes_a_leader(table):
    wall = "/task new skill:Masonry attribute:ST crew:20 x Masonry-12 ST 11"
    made = await table.gm.type(f"{wall} name:wall duration:2 weeks")
    assert "Its size assumes a leader." in made.text
    assert "assumes a leader who makes every Leadership roll" in made.text
    assert "assumes" not in (await table.gm.type("/task set points:900")).text
    assert "assumes" not in (await table.gm.type(f"{wall} name:tower points:900")).text


async def test_a_task_is_later_forecast_for_the_character_it_was_sized_for(table):
    await table.gm.type(f"{DOOR} duration:10 min interval:second character:Hilda")
    assert "If done by Hilda (" in (await table.gm.type("/task odds")).text
    await table.ann.type("/work door")
    assert "Working: Murdock (" in (await table.gm.type("/task odds")).text


async def test_a_task_moves_to_another_channel(table):
    cellar = table.guild.create_text_channel("cellar")
    await table.gm.type(f"{DOOR} points:100")
    moved = await move(table, "door", cellar)
    assert moved.public == "door · Moved to another channel."
    assert "Moved here" in cellar.history()[-1].content
    assert (await table.ann.type("/work door")).refused
    assert not (await table.ann.type("/work door", cellar)).refused

    await table.gm.type(f"{DOOR} points:50")
    assert "already a task in that channel" in (await move(table, "door", cellar)).text


async def test_a_hidden_task_moves_in_silence(table):
    cellar = table.guild.create_text_channel("cellar")
    await table.gm.type(f"{DOOR} points:100 hidden:true")
    assert not (await move(table, "door", cellar)).public
    assert (await only_task(table))["channel_id"] == cellar.id
    assert not cellar.history()


async def test_milestones_stay_short_of_a_lowered_total(table):
    await door_with_milestones(table, "30: a pin\n50%: half\n90%: nearly")
    await table.gm.type("/task set points:60")
    assert await marks(table) == [30, 30, 54]
    (box,) = (await table.gm.type("/task milestones")).boxes.values()
    assert "90%: nearly" in box["value"]
    await table.gm.type("/task set points:20")
    assert await marks(table) == [10, 10, 18]
    told = await table.gm.type("/task set progress:19")
    assert "nearly" in told.public


async def test_a_share_moves_with_a_setback_until_it_is_reached(table):
    await door_with_milestones(table, "10%: a pin\n1/2: half", "setbacks:mild")
    table.dice.script(work=[3, 18], setback=[1])
    await table.ann.type("/work door rounds:2")
    assert await marks(table) == [10, 55]


@pytest.mark.parametrize("mended", ["10%: The first pin", "10: The first pin", "12: Teh first pin"])
async def test_a_reached_milestone_is_mended_without_being_told_again(table, mended):
    await door_with_milestones(table, "10%: Teh first pin")
    assert "Teh first pin" in (await table.gm.type("/task set progress:20")).public
    await table.gm.type("/task milestones")
    told = await table.gm.fill(f"{mended}\n15: A new one")
    assert "first pin" not in told.public
    assert "A new one" in told.public
    assert mended.split(": ")[1] in (await table.ann.type("/task show")).text


async def after_a_mild_setback(table):
    await table.gm.type(f"{DOOR} points:1000 setbacks:mild")
    table.dice.script(work=[18], setback=[1])
    await table.ann.type("/work door")


async def test_swapping_a_setback_leaves_a_total_that_was_typed_since(table):
    await after_a_mild_setback(table)
    await table.gm.type("/task set points:50 progress:10")
    await table.gm.tap("Tool breaks")
    task = await only_task(table)
    assert (task["status"], task["points"]) == ("live", 50)


@pytest.mark.parametrize(("swap", "points"), [("Tool breaks", 1011), ("Back to zero", 1000)])
async def test_swapping_a_setback_never_finishes_the_task(table, swap, points):
    await after_a_mild_setback(table)
    await table.gm.type("/task set progress:1010")
    await table.gm.tap(swap)
    task = await only_task(table)
    assert (task["status"], task["points"]) == ("live", points)


async def test_hiding_a_modifier_says_nothing_and_posts_still_name_the_others(table):
    await table.gm.type(f"{DOOR} points:500 modifier:dark -3, curse -2, drill +1 on progress")
    assert not (await table.gm.type("/task modifier modifier:curse -2 hidden:true")).public
    table.dice.script(work=[5])
    post = (await table.ann.type("/work door")).public
    assert "dark −3 · drill +1 on progress" in post
    assert "curse" not in post
    assert " vs " not in post


async def test_the_reveal_of_a_task_ended_with_goals_unfound_says_how_short_it_was(table):
    await table.gm.type(f"{DOOR} points:240")
    await table.gm.type("/task goals")
    await table.gm.fill("the ledger: It names the duke.")
    table.dice.script(work=[3])
    await table.ann.type("/work door")
    await table.gm.type("/task end how:finish")
    await table.gm.tap("Finish, and keep")
    assert "Ended by the GM after 1 s, at 13: 227 short." in (await reveal(table))


@pytest.mark.parametrize("regeneration", [5, 40])
async def test_the_reveal_counts_a_peak_that_regeneration_took_back(table, regeneration):
    await table.gm.type(f"{DOOR} points:100 regeneration:{regeneration}")
    table.dice.script(work=[3])
    await table.ann.type("/work door")
    await table.gm.type("/task end")
    assert "The furthest it got was 13." in await reveal(table)


async def test_a_found_goal_stays_where_it_was_found_when_the_total_grows(table):
    await table.gm.type(f"{DOOR} points:10")
    await table.gm.type("/task goals")
    await table.gm.fill("the key (10): Brass.\nthe safe (180): Empty.")
    table.dice.script(work=[3, 18, 18])
    await table.ann.type("/work door rounds:2")
    await table.gm.tap("Total +10%")
    await table.ann.type("/work door")
    await table.gm.tap("Back to zero")
    assert (await only_task(table))["progress"] == 10
    await table.gm.type("/task end")
    assert "At 10: the key" in await reveal(table)
