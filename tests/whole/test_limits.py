"""Discord's limits, at the longest names and the largest campaigns that the bot allows.

Every request in a test is held to tests/limits.py. wire.py clips whatever is too long, so that
would always pass: these tests also fail if it drops anything but the end of a title or label
without a word.
"""

from itertools import islice, product
from string import ascii_lowercase

import pytest

from bot.cogs.characters.actions.characters import MAX_CHARACTERS_A_PLAYER
from bot.cogs.characters.actions.crews import MAX_CREW
from bot.cogs.research.actions.source_upkeep import MAX_SOURCES
from bot.cogs.tasks.actions.create import MAX_IN_CHANNEL
from bot.core.delivery import wire
from bot.core.messages.parts import File, Menu, Message
from readers.plans import MAX_LINES
from rules.characters import MAX_SKILLS
from rules.groups.records import MAX_MEMBERS
from rules.knowledge import ladder
from rules.knowledge import topics as lore
from rules.research import sources, topics
from rules.tasks import task
from rules.text.names import MAX_NAME
from tests.limits import check_embed
from tests.tables import state
from tests.whole import hidden, moves, scenes
from tests.whole.game import SEEDS, new_game

CREW_NAME = MAX_NAME - 5  # its members are numbered
MODIFIER_NAME = MAX_NAME - 3  # its value follows


def long(start, length=MAX_NAME):
    """Text of this length, which is nearly twice as long once its markdown is escaped."""
    return (f"{start}" + "_~" * length)[: length - 1] + "z"


def several(count, start, length=MAX_NAME):
    """They start Artaaa, Artaab and so on. A stat block would read digits as a level."""
    endings = islice(product(ascii_lowercase, repeat=3), count)
    return [long(start + "".join(letters), length) for letters in endings]


def most(field, records):
    """A question can stop a command without refusing it, so each test counts what it has made."""
    return max(len(record.get(field, ())) for record in records)


@pytest.fixture(autouse=True)
def overflowed(monkeypatch):
    """Fails the test if anything is cut off. Gives the cards whose end had to go in a file."""
    lost, in_files, as_message, as_modal = [], [], wire.edited_message, wire.modal

    def message_checked(message, *ids):
        sent, name = as_message(message, *ids), f"{message.title or message.text:.70}"
        if len(sent["attachments"]) > len(message.files):
            in_files.append(name)
        elif sent["embed"]:
            lost.extend(f"{part} of {name}" for part in cut_from_card(message, sent["embed"]))
        lost.extend(f"a menu of {name}" for _ in cut_from_menus(message, sent["view"]))
        return sent

    def form_checked(form, *ids):
        too_big = (b for b in form.boxes if len(b.value) > 4000 or len(b.options) > 25)
        lost.extend(f"the box {box.id} of {form.action}" for box in too_big)
        return as_modal(form, *ids)

    monkeypatch.setattr(wire, "edited_message", message_checked)
    monkeypatch.setattr(wire, "modal", form_checked)
    yield in_files
    assert not lost, "Cut off:\n" + "\n".join(dict.fromkeys(lost))


def cut_from_card(message, embed):
    if not message.text.endswith((embed.description or "")[-5:]):
        yield "the text"
    if [value for _, value in message.fields if value] != [f.value for f in embed.fields]:
        yield "a field"
    if message.footer != (embed.footer.text or ""):
        yield "the footer"


def cut_from_menus(message, view):
    """A menu that cannot hold all its options must say how many there are."""
    items = [item for row in view.to_components() for item in row["components"]] if view else []
    assert len(items) == len(message.controls)
    menus = [control for control in message.controls if isinstance(control, Menu)]
    for menu, item in zip(menus, (item for item in items if "options" in item), strict=True):
        dropped = len(menu.options) > len(item["options"])
        if dropped and f"{len(menu.options):,}" not in item["placeholder"]:
            yield menu


async def make_character(who, name, stats):
    await who.type(f"/character set name:{name} stats:{stats}")
    while any(control.label == "Someone new" for control in who.offered()):  # names are much alike
        await who.tap("Someone new")


async def look_at(who, *commands):
    """Type each command, and go on through the menus, pages and forms that it offers to view."""
    for command in commands:
        await who.type(command)
        await look_further(who)


async def look_further(who):
    views = ("why", ".page", ".open", ".show", ".topic", ".read", ".edit", "replant", ".file")
    last_of_each = {c.action: c for c in who.offered() if c.action.endswith(views)}
    # A new page takes the place of the message, so it comes last.
    for control in sorted(last_of_each.values(), key=lambda c: c.action.endswith(".page")):
        await who.use(control)


@pytest.fixture
async def game(new_database):
    """Ann and Bob play characters with the longest of names."""
    names = {name: long(name) for name in ("Murdock", "Hilda")}
    names |= {crew: long(crew, CREW_NAME) for crew in ("Crew", "Host", "Mob")}
    async with new_game(new_database(), 0, spellings=names) as game:
        await hidden.seat(game)
        await game.gm.type(f"/campaign settings name:{long('Saga')}")
        yield game
        await look_at(game.gm, "/gm", "/log")
        await look_at(game.ann, "/log", "/me")
        await look_at(game.bob, "/inbox")
        entries = await game.gm.suggestions("/undo", "entry")
        await game.gm.type(f"/undo {entries[-1]['value']}")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.drawn
@pytest.mark.threaded  # so that every command is also seen to work off the event loop
async def test_every_scene_fits_with_the_longest_names(new_database, overflowed, seed):
    names = (
        "Murdock Hilda Spy Marta Pip Tam vault ward seal street cellar door "
        "wall ditch moat gate trapdoor fence mill arch Crypt Oracle Grimoire Diary Annals Copy "
        "Sequel"
    )
    questions = "trolls wargs tolls rivers stars moons dragons spells kings ships horses"
    spellings = {name: long(name) for name in names.split()}
    spellings |= {crew: long(crew, CREW_NAME) for crew in ("Cultists", "Masons", "Guards")}
    spellings |= {name: long(name, MODIFIER_NAME) for name in ("dark", "blessed", "oil")}
    spellings |= {words: long(words, topics.MAX_WORDS) for words in questions.split()}
    async with new_game(new_database(), seed, spellings=spellings) as game:
        await hidden.seat(game)
        await hidden.hide_everything(game)
        await scenes.play_all(game)
        await scenes.every_suggestion(game)
        await moves.try_everything(game, game.ann)
    assert not overflowed


@pytest.mark.drawn
async def test_the_largest_task_fits(game):
    gm, ann = game.gm, game.ann
    name, skill, words = long("wall"), long("Craft"), long("Lo", task.MAX_TEXT)
    await gm.type(f"/crew new name:Crew members:{task.MAX_WORKERS - 20} x {skill}-14 ST 20")
    await ann.type(f"/character set name:Murdock stats:{skill}-15")
    await gm.type(
        f"/task new name:{name} skill:{skill} attribute:ST points:5000 crew:Crew "
        f"ending:{words} setbacks:mild regeneration:1d lost_at:-100000 interval:day"
    )
    for helper in several(12, "Hand"):
        await make_character(gm, helper, f"ST 12, {skill}-13 npc:true")
        await gm.type(f"/task assign {helper}")
    for modifier in several(task.MAX_MODIFIERS, "mod", MODIFIER_NAME):
        await gm.type(f"/task modifier {modifier} +1")
    await gm.type("/task goals")
    await gm.fill("\n".join(f"{goal}: {words[:137]}" for goal in several(task.MAX_MARKS, "goal")))
    await gm.type("/task milestones")
    await gm.fill("\n".join(f"{n + 1}%: {words[:194]}" for n in range(task.MAX_MARKS)))
    (written,) = (await state(game.table))["tasks"]
    assert len(written["workers"]) == task.MAX_WORKERS - 20 + 12
    assert len(written["modifiers"]) == task.MAX_MODIFIERS
    assert len(written["goals"]) == len(written["milestones"]) == task.MAX_MARKS
    for form in ("/task goals", "/task milestones"):
        await gm.type(form)
        await gm.fill()
    (saved_again,) = (await state(game.table))["tasks"]
    assert all(saved_again[part] == written[part] for part in ("goals", "milestones"))
    await look_at(gm, "/task show", "/task odds")
    await look_at(game.bob, f"/lead task:wall modifier:{long('grim', MODIFIER_NAME)} -1")
    own, tool = (long(name, MODIFIER_NAME) for name in ("own", "tool"))
    await look_at(ann, f"/work task:wall modifier:{own} -1 bonus:{tool} +1")
    await look_at(ann, "/task show")
    await look_at(game.bob, "/lead task:wall rounds:60")
    await gm.press("why")
    await look_at(gm, "/task show wall", "/task reveal")


async def test_a_channel_full_of_tasks_fits(game):
    gm, ann = game.gm, game.ann
    await ann.type(f"/character set name:Murdock stats:{long('Craft')}-15")
    await gm.type(
        f"/task new name:model skill:{long('Craft')} attribute:ST points:{task.MAX_POINTS}"
    )
    for name in several(MAX_IN_CHANNEL - 1, "job"):
        await gm.type(f"/task save task:model name:{name}")
        game.table.dice.script(work=[18])
        await ann.type(f"/work {name}")
    await look_at(gm, "/task list", "/task show")
    await look_at(ann, "/task list", "/task show")
    assert len(await ann.suggestions("/work", "task")) == 25


async def test_the_largest_sheets_and_crews_fit(game):
    gm, ann = game.gm, game.ann
    stats = "ST 10, DX 10, IQ 10, HT 10\n" + ", ".join(
        f"{s}-12" for s in several(MAX_SKILLS, "Art")
    )
    for text in (stats, stats.replace("-12", "-13")):
        await ann.type("/character import name:Murdock", file=("sheet.txt", text.encode()))
    for name in several(MAX_CHARACTERS_A_PLAYER - 1, "Alt"):
        await make_character(ann, name, "IQ 10")
    await ann.type("/character use Murdock")
    await look_at(ann, "/character show", "/character list", "/roll Artaaz")
    kinds = (f"{MAX_CREW // 25} x {skill}-12, {long('Lore')}-9" for skill in several(25, "Trade"))
    await gm.type(f"/crew new name:Host members:{'; '.join(kinds)}")
    for name in several(30, "Band", CREW_NAME):
        await gm.type(f"/crew new name:{name} members:1 x IQ 10")
    await look_at(
        gm, "/crew show Host", "/crew list", "/character list", "/campaign regular Murdock"
    )
    await gm.type(f"/crew new name:Mob members:{MAX_MEMBERS - 2} x Per 11 Leadership-12")
    modifiers = ", ".join(f"{name} +1" for name in several(6, "mod", MODIFIER_NAME))
    await gm.type(f"/group new skill:Per name:{long('Hunt')} method:split modifier:{modifiers}")
    await ann.press("group.join", "Support")
    await ann.press("group.skill")
    await game.bob.press("group.join", "Lead")
    await look_at(gm, "/group add Mob", "/group odds")
    saved = await state(game.table)
    anns = [each for each in saved["characters"] if str(each.get("owner_id")) == str(ann.member.id)]
    assert len(anns) == MAX_CHARACTERS_A_PLAYER
    assert most("skills", anns) == MAX_SKILLS
    assert (len(saved["crews"]), most("members", saved["crews"])) == (32, MAX_CREW)
    assert most("signups", saved["group_checks"]) == MAX_MEMBERS
    await look_at(gm, "/group roll")
    await ann.press("why")


async def test_the_largest_source_fits(game):
    gm, ann = game.gm, game.ann
    skills = several(sources.MAX_SUBJECTS, "Lore")
    name, *aliases = several(topics.MAX_ALIASES + 1, "topic", topics.MAX_WORDS)
    subjects, answer = skills[: topics.MAX_TOPIC_SUBJECTS], long("So", topics.MAX_ANSWER)
    block = (
        f"Base time: 1h\nKnows: {', '.join(f'{skill}-14 [+1]' for skill in skills)}\n"
        f"Topics: {', '.join(several(topics.MAX_TOPICS - 10, 'entry', topics.MAX_WORDS))}\n"
        f"Series: {name} = {', '.join(several(topics.MAX_SERIES, 'find'))}"
    )
    await gm.type(f"/source import name:{long('Hall')}", file=("hall.txt", block.encode()))
    await ann.type(f"/character set name:Murdock stats:{', '.join(f'{s}-12' for s in subjects)}")
    for hidden_name in several(MAX_SOURCES - 1, "Book"):
        await gm.type(f"/source new name:{hidden_name} shape:reference")
    await gm.type(
        f"/source plant source:Hall topic:{name} answer:{answer} subject:{', '.join(subjects)} "
        f"aliases:{', '.join(aliases)} reveals:Bookaaa"
    )
    await look_further(gm)
    await gm.type(
        f"/source plant source:Hall topic:{long('plain', 100)} answer:{answer} subject:Loreaaa"
    )
    saved = await state(game.table)
    assert len(saved["sources"]) == MAX_SOURCES
    assert most("knows", saved["sources"]) == sources.MAX_SUBJECTS
    assert len(saved["source_topics"]) > topics.MAX_TOPICS - 10
    assert most("aliases", saved["source_topics"]) == topics.MAX_ALIASES
    await look_at(gm, "/source show Hall", "/source list", "/source export Hall")
    await gm.type(f"/source forget source:Hall topic:{long('plain', 100)}")
    await ann.type(f"/research topic:{aliases[0]} source:Hall")
    await gm.press("research.adjust")
    await gm.fill("", "*\n" * (topics.MAX_ANSWER // 2))
    await gm.press("research.release")
    await gm.press("why")
    await ann.type(f"/research topic:{long('entryaaaa', 100)} source:Hall")
    await gm.press("research.decide")
    await look_at(ann, "/discoveries", "/source list")


async def test_the_largest_topic_fits(game):
    gm, ann = game.gm, game.ann
    name, *aliases = several(lore.MAX_ALIASES + 1, "myth", lore.MAX_TOPIC_NAME)
    skills = several(lore.MAX_SKILLS, "Lore", MODIFIER_NAME)
    facts = several(ladder.MAX_FACTS, "fact", ladder.MAX_LADDER // ladder.MAX_FACTS - 6)
    for who in ["Murdock", *several(12, "Alt")]:
        await make_character(ann, who, f"IQ 12, {skills[0]}-15")
    await ann.type("/character use Murdock")
    await gm.type(f"/topic new {name}")
    await gm.fill(
        name, ", ".join(f"{skill} -1" for skill in skills),
        "\n".join(f"-20: {fact}" for fact in facts), "-1", ", ".join(aliases),
    )  # fmt: skip
    saved = (await state(game.table))["knowledge_topics"]
    assert most("facts", saved) == ladder.MAX_FACTS
    assert (most("skills", saved), most("aliases", saved)) == (lore.MAX_SKILLS, lore.MAX_ALIASES)
    await look_at(ann, f"/know {aliases[0]}")
    await ann.press("know.share")
    await look_at(gm, f"/topic roll {name}", f"/topic show {name}", "/topic list")
    await ann.press("know.mine")
    for question in several(10, "riddle", lore.MAX_TOPIC_NAME):
        await ann.type(f"/know {question}")
        await game.bob.type(f"/know {question}")


async def test_the_largest_downtime_fits(game):
    gm, ann = game.gm, game.ann
    skills = several(MAX_LINES * 3, "Art")
    stats = ", ".join(f"{skill} DX/A-13" for skill in skills)
    await gm.type("/campaign learning rust:on decay:true")
    await ann.type(f"/character set name:Murdock stats:{stats}")
    await game.bob.type(f"/character set name:Hilda stats:{stats.replace('-13', '-20')}")
    await gm.type("/crew new name:Host members:100 x DX 10, IQ 10")
    also = ", ".join(["20 on the job", "20 with Hilda", "20 alone"])
    await look_at(ann, f"/learn skill:{skills[0]} hours:200 teacher:Hilda also:{also}")
    await gm.type("/downtime open 2 years")
    for who, command in ((ann, "/downtime plan"), (gm, "/downtime plan Host")):
        await who.type(command)
        await who.fill("\n".join(f"{s} DX/A, 0.5 h, with Hilda" for s in skills[:MAX_LINES]))
        await who.type(command)
    plans = (await state(game.table))["downtime_plans"]
    assert [len(plan["lines"]) for plan in plans] == [MAX_LINES, MAX_LINES]
    await gm.type("/downtime preview")
    await gm.press("downtime.approve")
    await ann.press("why")
    await gm.press("why")
    await gm.type(f"/career skill:{skills[0]} who:Murdock years:100 level:20")


def test_a_card_that_overflows_has_all_its_words_in_a_file():
    rows = several(40, "row", 200)
    card = Message("\n".join(rows[:30]), "Title", [("Field", row * 6) for row in rows[30:]], "Foot")
    sent = wire.new_message(card, 1, 1)
    check_embed(sent["embed"].to_dict())
    assert sent["embed"].footer.text == f"Foot\n{wire.CUT_SHORT}"
    text = sent["files"][0].fp.read().decode()
    assert all(row in text for row in rows)


def test_a_text_file_over_ten_mebibytes_keeps_its_start_and_end_and_says_so():
    """A shift of 200 workers and 1,000 rounds has this many rolls."""
    rolls = "\n".join(f"Каменщик из Верхнего города {n}: 9 vs 12 → +3" for n in range(200_000))
    message = Message("Every roll", files=[File("rolls.txt", rolls.encode())])
    data = wire.new_message(message, 1, 1)["files"][0].fp.read()
    assert 9 * 2**20 < len(data) <= 10 * 2**20 < len(rolls.encode())
    start, end = data.decode().split("[The middle is left out")
    assert rolls.startswith(start.strip())
    assert end.endswith(rolls[-1000:])
