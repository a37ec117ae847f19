"""One worker and one lock: the main job, end to end."""

import asyncio

import discord
import pytest

from bot.demo.people import text_of
from tests.tables import export, not_yet_tidied, restart, state

EXACTLY_180 = 36  # the middle of the preset's secret variation


async def start_picking(table, channel=None):
    started = await table.gm.type("/campaign start")
    table.dice.script(total=[EXACTLY_180], work=[9], progress=[3])
    asked = await table.ann.type("/work lockpick", channel)
    assert list(asked.boxes) == ["Character's name", "Lockpicking", "DX", "IQ"]
    first = await table.ann.fill("Murdock", "14", "13")
    assert first.public.startswith("Murdock · 9 vs 14 · +5 progress · 1 s")
    assert {"Work again", "Why?"} <= set(first.buttons)
    return started


async def pick_until_open(table):
    table.dice.script(work=[3] * 14)  # each is 13 points
    for _ in range(14):
        last = await table.ann.tap("Work again")
    assert "lockpick is done. The lock opens." in last.public
    assert "Work again" not in last.buttons


async def test_the_lock_opens_and_the_gm_had_the_total_all_along(empty_table):
    table = empty_table
    assert "test DM" in (await start_picking(table)).text
    _welcome, card = table.gm.dms()
    assert "5 of 180 · 175 left" in text_of(card)
    await pick_until_open(table)
    _welcome, same_card, finish = table.gm.dms()
    assert same_card.id == card.id
    assert "187 of 180 · 0 left" in text_of(same_card)
    assert "lockpick is done · 187 of 180 · 15 s" in text_of(finish)
    assert not any("180" in post for post in table.posts())


async def test_old_buttons_work_after_a_restart(empty_table):
    await start_picking(empty_table)
    await restart(empty_table)
    await pick_until_open(empty_table)
    assert len(empty_table.gm.dms()) == 3


async def test_the_scene_plays_in_a_thread(empty_table):
    table = empty_table
    made = await table.bot.get_channel(table.channel.id).create_thread(
        name="the door", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    thread = next(thread for thread in table.channel.threads if thread.id == made.id)
    table.channels.append(thread)
    await start_picking(table, thread)
    assert "No task is under way here" in (await table.ann.type("/task list")).text
    await pick_until_open(table)
    assert not any("Murdock" in post for post in table.posts())


async def test_with_dms_closed_the_secrets_wait_at_the_desk(empty_table):
    table = empty_table
    table.gm.close_dms()
    assert "cannot DM" in (await start_picking(table)).text
    assert "lockpick · 5 of 180" in (await table.gm.type("/gm")).text
    assert "175 left" in (await table.gm.tap("lockpick")).text
    await pick_until_open(table)
    await table.gm.type("/gm")
    assert "187 of 180" in (await table.gm.tap("Read 1 waiting")).text
    assert not any("180" in post for post in table.posts())
    tries = [
        r for r in table.env.http_requests if str(table.gm.member.user.dm_channel.id) in r.path
    ]
    assert len(tries) == 3, "a refused card must not be offered again at every roll"


async def test_why_shows_the_working(table):
    table.dice.script(work=[9], progress=[4])
    await table.ann.type("/work task:lockpick modifier:dark -3 bonus:drill +2")
    why = (await table.bob.tap("Why?")).text
    assert "Skill: Lockpicking 14, dark −3 = 11" in why
    assert "Progress: DX 13, drill +2 = 15" in why
    assert "9 vs 11, success by 2 → score 17 is 1d+2 → +6" in why
    assert "For the GM: 6 of" in (await table.gm.tap("Why?")).text
    assert "vs 11" in (await table.ann.tap("Work again")).public


@pytest.mark.threaded
async def test_a_double_tap_rolls_once_but_another_player_may_use_the_button(table):
    await table.gm.type("/task new name:ditch points:400")
    first = await table.ann.type("/work ditch")
    assert (await table.ann.tap("Work again", first)).public
    assert (await table.ann.tap("Work again", not_yet_tidied(table, first))).refused
    assert (await table.ann.tap("Keep going", first)).refused
    assert (await table.bob.tap("Work again", first)).public.startswith("Hilda")


async def test_a_repeated_interaction_rolls_once(table):
    payloads = []
    parsers = table.bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda data: (payloads.append(data), parse(data))
    await table.ann.type("/work lockpick")
    (repeat,) = payloads
    before = await state(table)
    table.env.backend.emit("INTERACTION_CREATE", repeat)
    await table.env.settle()
    assert await state(table) == before
    assert len(table.posts()) == 1


@pytest.mark.threaded
async def test_32_overlapping_rolls_lose_none(table):
    await table.gm.type("/task new name:vault skill:Lockpicking attribute:DX points:400")
    gate = asyncio.Event()

    async def hold(interaction):
        await table.env.external_wait(gate.wait(), reason="race")
        return True

    table.bot.tree.interaction_check = hold
    table.dice.script(work=[9] * 32, progress=[3] * 32)
    results = [await table.ann.member.slash(table.channel, "work", task="vault") for _ in range(32)]
    gate.set()
    await table.env.settle()
    assert len({result.response.content for result in results}) == 32
    (task,) = (await export(table))["tasks"]
    assert (task["name"], task["points"], task["progress"]) == ("vault", 400, 160)
    assert "160 of 400" in text_of(table.gm.dms()[-1])


async def test_a_slow_action_defers_privately_and_still_posts(table):
    write = table.bot.store.write

    async def slow_write(caller, action):
        await asyncio.sleep(0.2)
        return await write(caller, action)

    table.bot.store.write = slow_write
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.core.interactions.reply.PATIENCE_SECONDS", 0.01)
        answer = await table.ann.type("/work lockpick")
    assert answer.result.ephemeral
    assert answer.public.startswith("Murdock")


async def test_a_roll_whose_reply_fails_is_kept_logged_and_posted_late(table):
    table.dice.script(work=[9], progress=[3])
    table.env.inject_error("POST", "/interactions/*/callback", status=500)
    assert "no need to repeat it" in (await table.ann.type("/work lockpick")).text
    assert "9 vs 14 · +5 progress" in (await table.ann.type("/log")).text
    assert [post[:17] for post in table.posts()] == ["Murdock · 9 vs 14"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/work lokpick", "Did you mean lockpick"),
        ("/work repair", "could be"),
        ("/work task:lockpick modifier:-12", "less than 3"),
        ("/work task:lockpick modifier:gloomy", "not one modifier"),
        ("/work task:lockpick dice:19", "cannot total 19"),
        ("/work task:lockpick dice:9 progress:9", "1d+2, which cannot give 9"),
        ("/work task:lockpick dice:9 rounds:2", "one round at a time"),
        ("/work task:lockpick progress:3", "enter dice as well"),
        ("/work task:lockpick rounds:1001", "1 to 1,000 rounds"),
        ("/work task:lockpick rounds:0", "1 to 1,000 rounds"),
        ("/work task:lockpick character:Hilda", "no character of yours"),
        ("/task new name:door points:5", "Only a GM"),
        ("/gm", "Only a GM"),
        ("/undo", "Only a GM"),
        ("/campaign export", "Only a GM"),
        ("/campaign start name:Mine", "Manage Server"),
        (f"/character set name:{'x' * 61} stats:DX 10", "Shorten it to 60"),
    ],
)
async def test_bad_input_is_refused_privately_and_changes_nothing(table, command, cause):
    await table.gm.type("/campaign settings player_dice:true")
    before = await state(table)
    answer = await table.ann.type(command)
    assert answer.refused
    assert cause in answer.text
    assert await state(table) == before


async def test_without_a_campaign_the_bot_says_how_to_start_one(empty_table):
    answer = await empty_table.ann.type("/work lockpick")
    assert answer.refused
    assert "/campaign start" in answer.text
    assert await empty_table.ann.suggestions("/work", "task") == []


async def test_only_each_workers_newest_roll_keeps_its_buttons(table):
    await table.gm.type("/task new name:ditch points:400")
    await table.ann.type("/work ditch")
    await table.ann.tap("Work again")
    await table.bob.tap("Work again")
    await table.ann.type("/work ditch")
    rolls = [post for post in table.channel.history() if "progress" in post.content]
    assert [bool(post.components) for post in rolls] == [False, False, True, True]
    await table.gm.undo()
    rolls = [post for post in table.channel.history() if post.id <= rolls[1].id][-2:]
    assert [bool(post.components) for post in rolls] == [False, True]
    assert "progress" in (await table.ann.tap("Work again", rolls[1])).public
