from unittest import mock

from bot.cogs.adventures.actions import opening
from bot.cogs.adventures.actions.files import read
from bot.cogs.adventures.actions.importing import APPLY, LEAVE
from bot.core.interactions import uploads
from tests.adventures.files import HEIST, pieces_in, upload
from tests.tables import restart, state

OPEN = "/adventure open name:The Ashford Heist"


async def load(table, text=HEIST, channel=None):
    return await table.gm.type("/adventure import", channel, file=upload(text))


async def stored(table, kind):
    rows = (await state(table)).get(kind, [])
    return {row["name"]: row for row in (rows.values() if isinstance(rows, dict) else rows)}


async def test_one_command_loads_it_all_hidden_and_one_undo_takes_it_back(table):
    before, posts = await state(table), table.posts()
    reply = await load(table)
    assert not reply.public
    assert table.posts() == posts
    for said in ("11 pieces", "Task: Study door · Lockpicking · 1,200 points", "Scene: Rumours"):
        assert said in reply.text
    for typed in ("/work Study door", "/research topic:eels source:House library"):
        assert "Study door" not in (await table.ann.type(typed)).text.replace("“Study door”", "")
    assert await table.ann.suggestions("/adventure open", "name") == []
    assert (await table.ann.type("/adventure show")).refused
    assert "The Ashford Heist" in (await table.gm.type("/gm")).text
    assert "Task: Vault · hidden" in (await table.gm.tap("The Ashford Heist")).text
    await table.gm.undo()
    assert await state(table) == before


async def test_the_heist_plays_in_two_campaigns_that_know_nothing_of_each_other(table):
    gm, ann = table.gm, table.ann
    other = table.guild.create_text_channel("tuesday")
    table.channels.append(other)
    await gm.type("/campaign start name:Tuesday", other)
    if "Pick one" in str(gm.answers[-1].messages[0].components):
        await gm.tap("This channel")
    await ann.type("/character set name:Pip stats:DX 16, IQ 9, Lockpicking-18, History-14", other)
    for channel in (table.channel, other):
        await load(table, channel=channel)
        await gm.type(OPEN, channel)
    await restart(table)
    await gm.type("/adventure show")
    assert (
        "New task" in (await gm.tap("Task: Garden gate")).public or "New task" in table.posts()[-1]
    )
    table.dice.script(work=[9] * 40)
    await ann.type("/work Garden gate")
    assert "The gate swings inward." in (await ann.tap("Keep going")).public
    assert (await ann.type("/work Garden gate", other)).refused
    assert "Garden gate · hidden" in (await gm.type("/adventure show", other)).text
    assert "Garden gate · done" in (await gm.type("/adventure show")).text
    here, there = [
        await gm.type(f"{OPEN} part:Vault", channel) for channel in (table.channel, other)
    ]
    totals = [
        int(each.text.split(" left")[0].split()[-1].replace(",", "")) for each in (here, there)
    ]
    assert totals[0] < totals[1]  # Pip is quicker than Murdock
    table.dice.script(knowledge=[10])
    known = await ann.type("/know topic:the old lord", other)
    assert "never knighted" in known.text + "".join(m.content for m in ann.sees())
    assert "House library" in (await ann.type("/source list")).text


async def test_the_same_lock_comes_in_twice_with_the_gms_prose_on_its_card(table):
    await load(table)
    for _ in range(2):
        card = await table.gm.type(f"{OPEN} part:study")
        assert "The butler has the key" in card.text
    tasks = await stored(table, "tasks")
    assert tasks.keys() == {"Study door", "Study door 2"}
    assert tasks["Study door 2"]["milestones"][0]["at"] == 480
    assert (
        "butler"
        not in "".join(table.posts()) + (await table.ann.type("/task show Study door")).text
    )
    assert "The butler has the key" in (await table.gm.type("/adventure show part:Study door")).text


async def test_a_hidden_namesake_does_not_show_in_a_tasks_name(table):
    await table.gm.type("/task new name:Garden gate attribute:ST points:9 hidden:true")
    await load(table)
    await table.gm.type(f"{OPEN} part:Garden gate")
    assert "Garden gate" in table.posts()[-1]
    assert "Garden gate 2" not in table.posts()[-1]


async def test_an_adventure_needs_a_campaign_but_its_tasks_need_no_party(table):
    await table.gm.type("/campaign delete")
    await table.gm.tap("Delete")
    assert "/campaign start" in (await load(table)).text
    await table.gm.type("/campaign start")
    await load(table)
    assert not (await table.gm.type(f"{OPEN} part:Vault")).refused
    assert not (await table.gm.type(f"{OPEN} part:Garden gate")).refused


async def test_prose_stays_on_the_cards_of_lore_and_sources(table):
    text = HEIST.replace("### Facts", "He lies.\n### Facts").replace(
        "### Topic", "Damp.\n### Topic"
    )
    await load(table, text)
    await table.gm.type(OPEN)
    await table.gm.type("/topic edit topic:Lord Ashford")
    assert "He lies." in (await table.gm.fill()).text
    assert "Damp." in (await table.gm.type("/source show House library")).text
    assert "Damp." not in (await table.ann.type("/source show House library")).text


async def test_a_project_brings_its_crew_and_asks_about_what_it_waits_for(table):
    await load(table)
    assert "waits for Study door" in (await table.gm.type(f"{OPEN} part:Drain")).text
    card = await table.gm.tap(opening.BRING_TOO)
    assert "waits for Study door" in card.text
    assert "Porters ×4" in card.text
    await table.gm.undo()
    await table.gm.type(f"{OPEN} part:Drain")
    assert "waits" not in (await table.gm.tap(opening.DO_NOT_WAIT)).text
    assert (await stored(table, "tasks")).keys() == {"Drain the cellar"}


async def test_a_name_that_is_in_play_is_never_overwritten_unasked(table):
    gm = table.gm
    await gm.type("/topic new name:Lord Ashford skills:Heraldry facts:0: He is tall.")
    await gm.type("/crew new name:Porters members:2 x ST 9")
    await load(table)
    assert "Lord Ashford and Porters" in (await gm.type(OPEN)).text
    assert "as Porters B" in (await gm.tap(opening.BESIDE)).text
    topics = await stored(table, "knowledge_topics")
    assert [len(topics[name]["facts"]) for name in ("Lord Ashford", "Lord Ashford 2")] == [1, 2]
    await gm.type(f"{OPEN} part:Drain")
    assert "Porters B ×4" in (await gm.tap(opening.DO_NOT_WAIT)).text
    for choice, facts in ((opening.MERGE, 3), (opening.KEEP, 1)):
        await gm.undo()
        if choice == opening.MERGE:
            await gm.undo()
        await gm.type(f"{OPEN} part:Lord")
        await gm.tap(choice)
        assert len((await stored(table, "knowledge_topics"))["Lord Ashford"]["facts"]) == facts


EDITS = {
    "- points: 1200": "- points: 1500",
    "dark -3": "dark -1",
    "The first pin sets.": "A pin sets.",
    "never knighted": "never a lord",
    "paid in eels": "paid in elvers",
    "### Absent: dragons\n": "",
    "4 x ST 11": "5 x ST 12",
    "Observation-12; Fast-Talk-11": "Observation-14",
    "## Task: Vault": "## Task: Safe",
}


async def test_an_edited_file_asks_and_keeps_progress_rolls_and_improvisations(table):
    gm, edited = table.gm, HEIST
    for old, new in EDITS.items():
        edited = edited.replace(old, new)
    await load(table)
    assert "same as before" in (await load(table)).text
    await gm.type(OPEN)
    await gm.type(f"{OPEN} part:Study door")
    table.dice.script(work=[9])
    await table.ann.type("/work Study door")
    await table.ann.type("/know topic:Lord Ashford")
    await gm.type("/task modifier modifier:rain -2")
    await gm.type("/source plant source:House library topic:eels aliases:fish")
    await gm.type("/source plant source:House library topic:wine answer:It is sour.")
    await gm.type("/character set name:The butler stats:Stealth-15")
    before, posts = await state(table), table.posts()
    progress = (await stored(table, "tasks"))["Study door"]["progress"]
    preview = (await load(table, edited)).text
    assert "Change Task: Study door: points 1200 → 1500" in preview
    assert "Drop Task: Vault" in preview
    assert "Add Task: Safe" in preview
    await gm.tap(LEAVE)
    assert await state(table) == before
    await load(table, edited)
    assert "Changed 5, added 1 and dropped 1" in (await gm.tap(APPLY)).text
    door = (await stored(table, "tasks"))["Study door"]
    assert (door["points"], door["progress"], door["rounds"]) == (1500, progress, 1)
    assert {m["name"]: m["value"] for m in door["modifiers"]} == {"dark": -1, "rain": -2}
    assert [(m["at"], m["text"]) for m in door["milestones"]] == [(600, "A pin sets.")]
    topics, people = await stored(table, "source_topics"), await stored(table, "characters")
    assert topics.keys() == {"eels", "spells", "wine"}
    assert (topics["eels"]["aliases"], "elvers" in topics["eels"]["answer"]) == (["fish"], True)
    skills = {skill["name"]: skill["level"] for skill in people["The butler"]["skills"]}
    assert skills == {"Observation": 14, "Stealth": 15}
    assert [people[f"Porters {n + 1}"]["attributes"]["ST"] for n in range(5)] == [12] * 5
    facts = (await stored(table, "knowledge_topics"))["Lord Ashford"]["facts"]
    assert [fact["text"] for fact in facts] == ["He came from the coast.", "He was never a lord."]
    assert (await state(table))["knowledge_rolls"] == before["knowledge_rolls"]
    assert table.posts() == posts
    await gm.undo()
    assert await state(table) == before


async def test_export_gives_the_adventure_back_and_delete_leaves_what_is_open(table):
    await load(table)
    await table.gm.type(f"{OPEN} part:Garden")
    (file,) = (await table.gm.type("/adventure export name:The Ash")).files
    assert pieces_in(await file.read()) == pieces_in(HEIST)
    assert (await table.gm.type("/adventure export")).refused
    page = await table.gm.type("/adventure show")
    await table.gm.type("/adventure delete name:The Ash")
    assert (await table.gm.tap("Task: Vault", page)).refused
    assert not (await table.ann.type("/work Garden gate")).refused


async def test_an_export_too_large_to_send_is_refused_with_what_to_do_instead(table, monkeypatch):
    monkeypatch.setattr("bot.cogs.adventures.actions.exporting.MAX_EXPORT_MIB", 0)
    await table.gm.type("/task new name:door points:900")
    reply = await table.gm.type("/adventure export")
    assert reply.refused
    assert "/campaign export" in reply.text


MADE_BY_COMMANDS = [
    "/task new name:door skill:Lockpicking points:900 regeneration:1d-1 lost_at:-20 pace:GM "
    "modifier:dark -2, curse -1 on progress (hidden) ending:It *opens*: [[at last]] "
    "visibility:quiet",
    "/character set name:Ulf, the Red stats:ST 12, IQ 11, Charisma 2, "
    "Leadership (IQ/A) [4]-12 npc:true",
    "/crew new name:Masons members:3 x Masonry-12 ST 11; 1 x ST 14, Masonry-9",
    "/project new name:wall skill:Masonry points:5000 crew:Masons hours:4 leader:Ulf after:door",
    "/topic new name:trolls skills:History, Naturalist -3 facts:-2: Big; +3: # Shy commonness:-2",
    "/source new name:Annex block:Base time: 3 days; Hidden: yes; Language: -2",
    '/source new name:Bag End block:Base time: 4h; Knows: History (Shire)-14 [+1]; '
    'Index: maps "Old."',
    "/source plant source:Bag End topic:key answer:1. Look up aliases:latch reveals:Annex",
]  # fmt: skip


async def test_what_was_made_by_commands_moves_to_another_campaign_with_nothing_of_the_players(
    table,
):
    gm = table.gm
    for typed in MADE_BY_COMMANDS:
        assert not (await gm.type(typed)).refused, typed
    await table.ann.type("/work door")
    await table.ann.type("/work lockpick")
    await gm.type("/source presence source:Bag End topic:moles")
    (file,) = (await gm.type("/adventure export")).files
    data = await file.read()
    for word in ("Murdock", "lockpick\n", "moles", str(table.channel.id)):
        assert word not in data.decode()
    await gm.type("/campaign delete")
    await gm.tap("Delete")
    await table.seat()
    await gm.type("/adventure import", file=("all.md", data))
    name = read(data).name
    for part in ("", " part:door", " part:wall"):
        assert not (await gm.type(f"/adventure open name:{name}{part}")).refused
    await gm.type(f"/adventure delete name:{name}")
    (again,) = (await gm.type("/adventure export")).files
    assert pieces_in(await again.read()) == pieces_in(data)
    assert pieces_in(data)["door"].ending == "It *opens*: [[at last]]"


async def test_mistakes_come_all_at_once_and_nothing_is_loaded(table):
    reply = await load(table, HEIST.replace("- attribute:", "- atribute:"))
    assert reply.refused
    assert [f"Line {n}: “atribute”" in reply.text for n in (11, 18, 31)] == [True] * 3
    many = await load(table, "# A\n" + "## Task: T\n- size: x\n" * 100)
    assert (await many.files[0].read()).count(b"not a whole number") == 100
    assert (await table.gm.type("/adventure show")).refused


async def test_a_file_past_the_limit_or_from_a_player_is_never_fetched(table):
    with mock.patch.object(uploads, "download") as download:
        assert "over 1 MiB" in (await load(table, "x" * (2**20 + 1))).text
        assert (await table.ann.type("/adventure import", file=upload())).refused
    download.assert_not_called()


async def test_the_largest_contents_come_in_pages(table):
    tasks = "".join(f"## Task: {'*_' * 27} {n}\n- points: 9\n\n{'~' * 99}x\n" for n in range(2000))
    reply = await load(
        table, f"# Big\n{'`| ' * 900}\n\n{tasks.replace('~', '|').replace('*_', '~|')}"
    )
    assert (await reply.files[0].read()).count(b"9 points") == 2000
    assert "Page 1 of 134" in (await table.gm.tap("Contents")).text
    assert "Page 2 of 134" in (await table.gm.tap("More")).text


async def test_the_shipped_adventure_plays_from_the_template(table):
    gm = table.gm
    assert (await gm.type("/adventure import")).files[0].filename == "template.md"
    await gm.tap("Load the short")
    assert "hidden until it is found" in (await gm.tap("Open lore")).text
    assert "daybook" not in (await table.ann.type("/source list")).text
    await gm.type("/adventure open name:The Ninth Bell part:Dig out")
    assert "Crake's men dig · a hidden rival" in (await gm.tap("Hilda")).text
    for part in ("Ask around", "Sluice house", "Mend"):
        assert not (await gm.type(f"/adventure open name:The Ninth Bell part:{part}")).refused
    assert "men dig" not in "".join(table.posts()) + (await table.ann.type("/task list")).text
    tasks = await stored(table, "tasks")
    assert tasks["Mend the sluice"]["schedule"]


async def test_a_rival_with_no_size_lasts_as_long_as_the_task_that_it_races(table):
    text = (
        "# Chase\n## NPC: Thief\nDX 13, IQ 12, Lockpicking-14\n"
        "## Task: Door\n- skill: Lockpicking\n- points: 60\n"
        "## Task: Window\n- skill: Lockpicking\n- crew: Thief\n- races: Door\n"
    )
    await load(table, text)
    await table.gm.type("/adventure open name:Chase part:Door")
    points = (await stored(table, "tasks"))["Window"]["points"]
    assert 55 <= points <= 65
    for more, total in (("- modifier: dark -1\n", points), ("- points: 30\n", 30)):
        await load(table, text + more)
        await table.gm.tap(APPLY)
        assert (await stored(table, "tasks"))["Window"]["points"] == total
