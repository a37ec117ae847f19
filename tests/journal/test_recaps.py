from bot.cogs.journal.actions import recaps
from rules import recaps as story
from rules.model import Told
from scripts.shapes import kinds
from storage import told_here
from tests.research.libraries import BAG_END, searched
from tests.tables import export

DOOR = "/task new name:door skill:Lockpicking attribute:DX points:1 interval:minute"


async def pick_the_door(table):
    await table.gm.type(f"{DOOR} ending:It swings open")
    await table.gm.type("/work task:door character:Murdock dice:9")


async def test_a_recap_tells_the_story_and_the_time_that_passed(table):
    gm, ann = table.gm, table.ann
    await pick_the_door(table)
    await gm.type("/topic new name:trolls skills:Streetwise facts:-20: They fear sunlight")
    await ann.type("/know trolls")
    assert "sunlight" not in (await ann.type("/recap")).text
    await ann.tap("Share")
    await gm.type("/campaign learning spending:never")
    await gm.type("/award points:8 who:Murdock reason:The abbey")
    await ann.type("/spend skill:Lockpicking points:4")
    await ann.type("/spend skill:Lockpicking points:4")
    for name, points in (("Gate", 5), ("Keep", 90_000)):
        await gm.type(
            f"/project new name:{name} skill:Masonry attribute:ST points:{points} interval:day "
            "crew:3 x Masonry-15 ST 11 setbacks:ignore"
        )
    await gm.type("/campaign time advance:3 days")
    await gm.tap("Approve")
    await gm.type("/campaign time advance:4 days")
    await gm.tap("Approve")
    recap = await ann.type("/recap")
    assert not recap.public
    assert recap.text == (await gm.type("/recap")).text
    for part in (
        "7 days passed.",
        "Finished\n• door, after 1 min of work: It swings open",
        "Built\n• Gate, after 1 day of work",
        "Found\n• trolls, recalled by Murdock: They fear sunlight",
        "Learned\n• Murdock: Lockpicking 14 → 16, +8 points",
        "Murdock earned 8 character points: The abbey",
        "Worked on\n• Keep, 7 days so far",
    ):
        assert part in recap.text


async def test_posting_starts_the_next_recap_and_undo_takes_that_back(table):
    await pick_the_door(table)
    second = await table.bob.type("/recap")
    await table.gm.type("/recap")
    assert "It swings open" in (await table.gm.tap("Post")).public
    assert (await table.bob.tap("Post", on=second)).refused
    assert "Nothing has been" in (await table.ann.type("/recap")).text
    assert (await export(table))["log"][-1]["subject"] == str(recaps.POSTED)
    await table.gm.undo()
    assert sum("The story so far" in post for post in table.posts()) == 0
    assert "It swings open" in (await table.ann.type("/recap")).text


async def test_what_was_undone_or_told_elsewhere_is_left_out(table):
    await pick_the_door(table)
    elsewhere = table.guild.create_text_channel("elsewhere")
    assert "door" not in (await table.gm.type("/recap", elsewhere)).text
    preview = await table.gm.type("/recap")
    await table.gm.undo()
    assert "door" not in (await table.gm.type("/recap")).text
    assert (await table.gm.tap("Post", on=preview)).refused


async def test_a_recap_reads_only_its_own_span_and_says_if_that_is_too_long(table, monkeypatch):
    await pick_the_door(table)
    await table.gm.type("/recap")
    await table.gm.tap("Post")
    for days in (1, 2, 4):
        await table.gm.type(f"/campaign time advance:{days} days")
    read, load = [], told_here.load_events
    monkeypatch.setattr(told_here, "load_events", lambda text: read.append(text) or load(text))
    assert "7 days passed" in (await table.ann.type("/recap")).text
    assert len(read) == 3
    monkeypatch.setattr(recaps, "MAX_ENTRIES", 2)
    assert "too long ago to tell. It is in /log.\n\n6 days" in (await table.ann.type("/recap")).text


async def test_an_abandoned_task_is_no_longer_being_worked_on(table):
    await table.gm.type("/task new name:vault points:900 interval:minute")
    await table.ann.type("/work vault")
    await table.gm.type("/task end task:vault")
    recap = (await table.ann.type("/recap")).text
    assert "Stopped\n• vault, after 1 min of work" in recap
    assert "Worked on" not in recap
    await table.gm.undo()
    assert "Worked on\n• vault, 1 min so far" in (await table.ann.type("/recap")).text


async def test_called_rolls_and_group_checks_are_told_as_they_ended(table):
    await table.ann.type("/character set name:Murdock stats:Luck")
    table.dice.script(roll=[16, 16], luck=[8, 9], group=[5])
    await table.gm.type("/ask check:Per mode:any")
    await table.ann.tap("Roll")
    await table.ann.tap("Luck")
    await table.bob.tap("Roll")
    await table.gm.type("/group new skill:Per name:Search the mill")
    await table.ann.tap("Work")
    await table.gm.type("/group roll")
    assert (
        "🎲 Rolled\n• Per · success · Murdock passed · Hilda failed\n• Search the mill · success"
        in (await table.bob.type("/recap")).text
    )


async def test_a_search_that_has_found_nothing_yet_is_told_until_it_does(table):
    await table.gm.type(BAG_END)
    await searched(table, "topic:trolls hours:1", research=[17])
    assert "trolls, by Murdock in Bag End: nothing yet" in (await table.bob.type("/recap")).text
    await searched(table, "trolls")
    assert "nothing yet" not in (await table.bob.type("/recap")).text


def test_every_kind_of_told_event_is_either_heard_or_left_out_on_purpose():
    heard = vars(story._Story)["hear"].dispatcher.registry
    told = [kind for kind in kinds().values() if issubclass(kind, Told)]
    assert {kind.stored_as for kind in told if kind not in heard} == story.NO_PART_OF_THE_STORY
