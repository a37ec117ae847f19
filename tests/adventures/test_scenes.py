"""Any notes load as scenes, which only the GM sees, and whose buttons do what commands do."""

import io
import zipfile

import pytest
from sqlalchemy import select

from bot.cli import main
from bot.cogs.adventures.actions import scenes
from bot.cogs.adventures.actions.files import read, write
from bot.cogs.adventures.actions.importing import APPLY
from bot.cogs.adventures.gm_views.scenes import REPLIES
from bot.core.play import Play
from bot.demo.people import text_of
from rules.adventures.items import ITEM_KINDS
from rules.adventures.records import Adventure
from rules.adventures.told import told_in
from rules.errors import Refusal
from storage.schema import campaigns
from storage.unit import Caller
from tests.adventures.files import pieces_in, upload
from tests.adventures.marks import ASIDES, in_a_quotation
from tests.tables import restart, state

VAULT = """# The Salt Vault

## Haggling
She wants the debt paid first.

> The shop smells of tar. ||And of blood.||

- check: Streetwise, versus: Ilse Merchant
- check: Per -2, secret
- roll: Merchant, character: Ilse, modifier: tired -1
- opens: Vault door
    - It is trapped.
- award: 2, who: Murdock, Hilda, reason: the map
- loot: a map

| Roll | Result |
|---|---|
| 1 | Rats |

## Scene 2: The tunnel
> [!warning] Ambush
> Three smugglers wait.

### Goals
1. Find the ferryman
    - who is dead

        6. or so they say

- opens: Haggling

## Task: Vault door
- points: 40

## NPC: Ilse
IQ 12; Merchant-14

Wants $2,000 for the map
"""


async def load(table, text=VAULT):
    return await table.gm.type("/adventure import", file=upload(text))


async def first_card(table, text=VAULT):
    await load(table, text)
    return await table.gm.tap("Start")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return data.getvalue()


def test_every_kind_of_item_has_an_action_and_a_reply():
    assert ITEM_KINDS.keys() == scenes.ACTIONS.keys() <= REPLIES.keys()


async def test_a_card_shows_the_gm_everything_and_the_table_nothing(table):
    posts = table.posts()
    card = await first_card(table)
    for words in ("debt paid", "And of blood.", "It is trapped.", "• loot: a map", "• 1: Rats"):
        assert words in card.text
    verbs = ["Read:", "Call", "Call", "Roll", "Open", "Award", "Next:", "Contents"]
    assert [label.split()[0] for label in card.buttons] == verbs
    assert table.posts() == posts
    assert (await table.ann.type("/adventure show part:debt")).refused


async def test_each_button_does_what_its_command_does_and_one_undo_takes_it_back(table):
    gm, card = table.gm, await first_card(table)
    await restart(table)
    before = await state(table)
    assert (await gm.tap("Read", card)).public == "> The shop smells of tar."
    assert "smells of tar" in (await table.ann.type("/log")).text
    assert "smells of tar" in (await table.ann.type("/recap")).text
    await gm.undo()
    assert await state(table) == before
    await gm.tap("Call for Streetwise", card)
    assert "Streetwise" in (await table.ann.tap("Roll")).text
    posts = table.posts()
    assert "Hilda" in (await gm.tap("Call for Per", card)).text
    assert table.posts() == posts
    table.dice.script(roll=[9])
    assert "9 vs 13" in (await gm.tap("Roll Merchant", card)).text
    await gm.tap("Open Vault", card)
    assert not (await table.ann.type("/work Vault door")).refused
    assert "the map" in (await gm.tap("Award", card)).public
    assert "debt paid" in (await gm.tap("Back to the scene")).text
    assert "blood" not in "".join(map(text_of, table.ann.sees()))


async def test_a_second_tap_asks_first(table):
    gm, card = table.gm, await first_card(table)
    await gm.tap("Award", card)
    once = await state(table)
    assert not (await gm.tap("Award", card)).public
    await gm.tap(scenes.NOT_AGAIN)
    assert await state(table) == once
    await gm.tap("Award", card)
    assert (await gm.tap(scenes.AGAIN)).public


async def test_an_old_card_never_tells_what_it_did_not_show(table):
    card = await first_card(table)
    await load(table, VAULT.replace("of tar", "of the culprit"))
    await table.gm.tap(APPLY)
    assert (await table.gm.tap("Read", card)).refused


async def test_nothing_is_played_into_a_dm(table):
    await load(table)

    def send_its_card(unit):
        Play(unit, table.dice).card(*unit.records.all(Adventure))

    (campaign_id,) = await table.bot.store.inspect(
        lambda db: db.scalars(select(campaigns.c.id)).all()
    )
    await table.bot.store.write(Caller(1, table.gm.id, campaign_id=campaign_id), send_its_card)
    await restart(table)
    card = table.gm.dms()[-1]
    assert "in the channel" in (await table.gm.tap("Task: Vault door", card)).text
    await table.gm.tap("Start", card)
    assert "in the channel" in (await table.gm.tap("Read", table.gm.dms()[-1])).text


async def test_a_check_that_runs_on_in_words_is_not_posted_unasked(table):
    card = await first_card(table, "- check: Per to spot the assassin")
    asked = await table.gm.tap("Call for", card)
    assert (asked.public, "would read those words" in asked.text) == ("", True)


@pytest.mark.parametrize(
    ("edit", "answer", "place"),
    [
        (("## Haggling", "## Arrival\n## Haggling"), None, "Scene 2: The tunnel"),
        (("Scene 2: The tunnel", "Scene 3: The tunnel"), "Yes", "Scene 3: The tunnel"),
        (("## Scene 2: The tunnel", "### The tunnel"), None, "Haggling"),
    ],
)
async def test_importing_again_keeps_the_gms_place(table, edit, answer, place):
    await first_card(table)
    assert "smugglers" in (await table.gm.tap("Next")).text
    await load(table, VAULT.replace(*edit))
    if answer:
        await table.gm.tap(answer)
    await table.gm.tap(APPLY)
    assert f"Continue: {place}" in (await table.gm.type("/adventure show")).buttons


async def test_a_scene_is_found_by_a_word_on_any_of_its_pages(table):
    long = "".join(f"> Verse {n}.\n\nWord{n}x {'rain ' * 40}\n\n" for n in range(40))
    await load(table, f"{VAULT}## Chapel\n{long}> {'Amen. ' * 900}")
    assert "smugglers" in (await table.gm.type("/adventure show FERRYMAN")).text
    found = await table.gm.type("/adventure show part:word33x")
    assert ("Word33x" in found.text, "Word1x" in found.text) == (True, False)
    assert "in these scenes" in (await table.gm.type("/adventure show part:is")).text
    assert (await table.gm.type("/adventure show part:zebra")).refused
    pages = [await table.gm.type("/adventure show part:Chapel")]
    while "More" in pages[-1].buttons:
        pages.append(await table.gm.tap("More"))
    assert sum(label.startswith("Read") for page in pages for label in page.buttons) == 44
    assert "".join(page.text for page in pages).count("Amen.") == 900


async def test_export_gives_the_scenes_back(table):
    await load(table)
    (file,) = (await table.gm.type("/adventure export name:The Salt")).files
    data = await file.read()
    assert pieces_in(data) == pieces_in(VAULT)
    assert b"- check: Per -2, secret\n" in data
    assert b"1. Find the ferryman\n    - who is dead" in data


@pytest.mark.parametrize("way", ASIDES)
def test_only_the_plain_words_of_a_quotation_can_be_told(way):
    file = read(in_a_quotation(way, "It opens.", "A mimic.").encode(), "notes.md")
    told = [each.text for each in told_in(file.pieces[0])]
    assert told == ["It opens.", "A mimic."][: 1 + (way == "notes")]  # a scene is all notes
    assert read(write(file).data).pieces == file.pieces


@pytest.mark.parametrize(
    ("text", "name", "names"),
    [
        ("Rain.", "Session 3", ["Session 3"]),
        ("---\ntitle: 'The Stair'\n---\n## Task: Door\n- points: 9", "The Stair", ["Door"]),
        ("# Inn\n### Cellar\n# Yard", "Inn", ["Inn"]),
        (
            "# Inn\n> Smoke.\n## Loot\n## Loot\n# Yard",
            "Inn",
            ["Introduction", "Loot", "Loot (2)", "Yard"],
        ),
        (
            "## Lore: The war\nIt was long.\n## Task: Find Bo\n- soon",
            "Session 3",
            ["Lore: The war", "Task: Find Bo"],
        ),
        (
            "## Cast\n### NPC: Bo\nTall.\n## NPC: Al\nShort.\n## NPC: Al",
            "Session 3",
            ["Cast", "Al", "NPC: Al"],
        ),
        ("## A\n> [!info]-\n>> [!note]\n\n50%% off\n```\nnever closed", "Session 3", ["A"]),
        (
            f"## {'long ' * 30}\n## \n## Goals\n- live",
            "Session 3",
            ["long " * 15 + "long…", "Untitled", "Goals"],
        ),
    ],
)
def test_any_notes_load(text, name, names):
    file = read(text.encode(), "Session_3.md")
    assert (file.name, [piece.name for piece in file.pieces]) == (name, names)


def test_an_introduction_too_long_for_the_contents_is_a_scene():
    file = read(f"# Job\n{'Rain. ' * 9000}\n## Inn".encode())
    assert file.pieces[0].passages[0].text.count("Rain.") == 9000


async def test_what_looks_like_more_than_a_note_is_named_in_the_reply(table):
    items = "- award: 200 XP each\n- opens: Vualt door\n- check: Per, to spot him\n- loot"
    reply = await load(table, VAULT.replace("- loot", items))
    for said in ("“award: 200 XP each” has no button", "Did you mean Vault door?", "one thing"):
        assert said in reply.text
    assert "Ilse: kept as your notes, and not as stats: “Wants $2,000 for the map”" in reply.text
    ilse = pieces_in(VAULT)["Ilse"]
    assert (ilse.stats, ilse.notes) == ("IQ 12; Merchant-14", "Wants $2,000 for the map")


async def test_an_npc_with_stray_words_or_no_stats_opens(table):
    await load(table, "# Job\n## NPC: Al\nST 13, owes $40 to Bo\n## NPC: Bo\n- Age: 45\n- tall")
    await table.gm.type("/adventure open name:Job")
    people = {each["name"]: each for each in (await state(table))["characters"]}
    assert (people["Al"]["attributes"], people["Bo"]["skills"]) == ({"ST": 13}, [])


NOTES = {
    "Salt/Session 10.md": "## Loot\n- opens: Door",
    "Salt/Session 2.md": "# Weather\nRain. ||Open\n\n## Loot\n> Gold.",
    "Salt/tasks/door.md": "## Task: Door\n- points: 9",
    "Salt/map.png": "…",
    "Salt/.trash/old.md": "## Taks: x",
}


async def test_a_zip_is_one_adventure(table):
    reply = await table.gm.type("/adventure import", file=("a.zip", zipped(NOTES)))
    assert "Left out, as no notes: .trash and Salt/map.png" in reply.text
    file = read(zipped(NOTES), "a.zip")
    names = ["Session 2", "Session 2: Loot", "Session 10: Loot", "Door"]
    assert (file.name, [piece.name for piece in file.pieces]) == ("Salt", names)
    await table.gm.type("/adventure show part:Session 10")
    assert "New task" in (await table.gm.tap("Open Door")).public


def test_a_mistake_in_a_zip_names_its_file(tmp_path, capsys):
    path = tmp_path / "a.zip"
    path.write_bytes(zipped(NOTES | {"Salt/z.md": "\n## Task: door\n- points: 1"}))
    assert main(["adventure", str(path)]) == 1
    cause = "The name “door” is used on line 1 of Salt/tasks/door.md too. Change one."
    assert capsys.readouterr().err.strip() == f"{path}/Salt/z.md:2: {cause}"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: zipped({f"{n}.md": "x" for n in range(501)}), "501 notes"),
        (lambda: zipped({"a.md": "x" * 2**19, "b.md": "x" * 2**24}), "over 1 MiB"),
        (lambda: zipped({"word/document.xml": "x"}), "no Markdown"),
        (lambda: zipped(NOTES)[:90], "damaged"),
    ],
)
def test_a_zip_is_refused_for_its_true_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data(), "a.zip")


@pytest.mark.parametrize("note", [">\n> **GM note:** Tam is paid.", "> (Hush) *Tam is paid.*"])
async def test_a_quotation_that_may_hold_a_note_is_shown_before_it_is_posted(table, note):
    gm, card = table.gm, await first_card(table, f"## Ferry\n> Fog lies low.\n{note}\n")
    before = await state(table)
    preview = await gm.tap("Read", card)
    assert (preview.text.endswith("Tam is paid."), preview.public) == (True, "")
    await gm.tap("Edit first")
    assert (await gm.fill("||Tam is paid.||")).refused
    assert await state(table) == before
    await gm.tap("Fix it")
    assert (await gm.fill("Fog lies low. ||Tam is paid.||")).public == "> Fog lies low."
    assert "paid" not in "".join(map(text_of, table.ann.sees()))


async def test_no_button_posts_more_than_the_message_that_it_is_on_shows(table):
    gm, speech = table.gm, r"Pay \*me\*. " * 200
    await first_card(table, f"## Ferry\n> {speech}\n>\n> - Last words\n")
    posts = []
    for sought in ("Ferry", "Last words"):
        card = await gm.type(f"/adventure show part:{sought}")
        posts.append((await gm.tap("Read")).public)
        assert posts[-1] in card.text
    assert ("".join(posts).count("Pay"), "Last words" in posts[0]) == (200, False)


async def test_a_quotation_that_was_read_is_not_posted_again_unasked(table):
    gm, card = table.gm, await first_card(table, "## Ferry\n> Tam: Pay at 10:30.\n")
    previews = [await gm.tap("Read", card) for _ in range(2)]
    assert [bool((await gm.tap("Post it", each)).public) for each in previews] == [True, False]
    assert (await gm.tap(scenes.AGAIN)).public


async def test_only_notes_with_no_items_are_told_how_to_get_more_buttons(table):
    assert "- check: Per -2" in (await load(table, "## Ferry\n> Fog.\n- Per roll\n")).text
    assert "import it again" not in (await load(table)).text


async def test_an_award_may_be_written_in_cp(table):
    await table.gm.type("/adventure import", file=upload("## End\n- award: 3 CP\n"))
    await table.gm.tap("Start")
    assert "+3 points each" in (await table.gm.tap("Award")).public


async def test_a_task_with_a_duration_opens_before_anyone_has_a_character(empty_table):
    gm = empty_table.gm
    notes = "## Loft\n- opens: Box\n\n## Task: Box\n- preset: lockpick\n- duration: 6 s\n"
    await gm.type("/campaign start")
    await gm.type("/adventure import", file=upload(notes))
    await gm.tap("Start")
    assert "0 of 19" in (await gm.tap("Open Box")).text
