"""Someone with no character starts anywhere, and answers each question in every allowed way."""

import random
from dataclasses import dataclass, field
from itertools import count, product

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.cogs.characters.actions import cast
from bot.core.delivery import wire
from bot.core.interactions import flow, resuming, waiting
from bot.core.interactions.offers import Users, users_of
from bot.demo.people import Answer, Person, controls_of
from tests.tables import restart

MOST_STEPS = 5
# True of nobody who has only answered what they were asked.
UNTRUE = (cast.NOT_YOURS, waiting.EXPIRED, flow.FAULT, flow.NOT_SAVED, resuming.ONLY_SAVED.text)
SCENE = (
    "/task new name:vault skill:Lockpicking attribute:DX points:90000",
    "/task new name:wall skill:Masonry attribute:ST points:90000",
    "/source new name:Library block:Base time: 1h; Knows: History-12",
    "/topic new name:trolls skills:History facts:0: They are big",
    "/group new skill:Search",
    "/downtime open 1 month",
)
# By the name of an option or a box. Any other is given something of its type.
WORDS = {
    "task": ["vault", "wall", "lockpick"],
    "check": ["Lockpicking", "Lokpicking", "Basketry", "Per"],
    "skill": ["Lockpicking", "lockp", "Stealth", "Kicking Karate-2/H"],
    "topic": ["trolls"],
    "source": ["Library"],
    "subject": ["History"],
    "stats": ["DX 12, Stealth-12"],
    "plan": ["Lockpicking 2h\nHistory 1h\nCarousing 1h"],
    "Its type": ["DX/A"],
    "hours": [100],
}
BY_KIND = {
    Kind.string: "Wren",
    Kind.integer: 1,
    Kind.number: 1.0,
    Kind.boolean: True,
    Kind.attachment: ("Wren.txt", b"Wren\nDX 12"),
}


@dataclass
class Newcomer:
    start: tuple  # a command with its options, or a button's label with its message
    ways: list[int]  # which way each question is to be answered; beyond these, the first
    person: Person
    latest: Answer = None
    step: int = 0
    given: list[str] = field(default_factory=list)  # the stats that they have typed
    left_empty: bool = False

    async def begin(self):
        what, detail = self.start
        if what.startswith("/"):
            return await self.person.type(what, **detail)
        (as_it_is_now,) = (each for each in self.person.sees() if each.id == detail.id)
        return await self.person.tap(what, on=as_it_is_now)

    def __str__(self):
        return f"{self.start[0]} answered {self.ways}: {self.person.answers}"


def commands_to_type(table, chance):
    """Each player's command with each word for its main option, and once with another option."""
    for command in table.bot.tree.walk_commands():
        if isinstance(command, app_commands.Group) or is_for_gms(command):
            continue
        words = {p.display_name: words_for(table, p) for p in command.parameters}
        main = [p.display_name for at, p in enumerate(command.parameters) if p.required or not at]
        for values in product(*(words[name] for name in main)):
            yield f"/{command.qualified_name}", dict(zip(main, values, strict=True))
        if others := sorted(words.keys() - set(main)):
            names = [*main, chance.choice(others)]
            yield f"/{command.qualified_name}", {n: chance.choice(words[n]) for n in names}


def is_for_gms(command):
    return users_of(command) is not Users.EVERYONE


def words_for(table, option):
    if option.choices:
        return [choice.value for choice in option.choices]
    by_kind = BY_KIND | {Kind.user: table.ann.member, Kind.channel: table.channel}
    return WORDS.get(option.display_name) or [option.min_value or by_kind[option.type]]


def buttons_to_tap(table):
    """One of each kind on the table's posts."""
    controls = [(c, m) for m in table.ann.sees() for c in controls_of(m) if hasattr(c, "label")]
    return {c.label: (c.label, m) for c, m in controls if not m.flags.ephemeral}.values()


def ways_to_answer(newcomer, answer):
    """Every menu option, or every choice of boxes to leave empty. None once it has ended."""
    if answer.form:
        entries = [entries_for(newcomer, *box) for box in answer.boxes.items()]
        return list(product(*entries))
    for control in (c for message in answer.messages for c in controls_of(message)):
        if wire.route_of(control.custom_id).action == "answer.choice":
            return [option.label for option in control.options]
    return None


def entries_for(newcomer, label, box):
    if "options" in box:
        return [option["label"] for option in box["options"]]
    usual = [newcomer.person.member.name] if box["custom_id"] == "name" else ["12"]
    words = WORDS.get(box["custom_id"]) or WORDS.get(label) or usual
    return words if box.get("required", True) else [*words, ""]


async def answer(newcomer, way):
    person, asked = newcomer.person, newcomer.latest
    if not asked.form:
        # Others play meanwhile, and a question that they have changed is asked anew.
        while ways_to_answer(newcomer, newcomer.latest) == ways_to_answer(newcomer, asked):
            text, newcomer.latest = newcomer.latest.text, await person.tap(way, on=newcomer.latest)
            assert newcomer.latest.text != text, f"asked again: {newcomer}"
        return
    ids = [box["custom_id"] for box in asked.boxes.values()]
    stats = [box for box, typed in zip(ids, way, strict=True) if typed and ":" in box]
    assert not set(stats) & set(newcomer.given), f"asked again: {newcomer}"
    newcomer.given += stats + [box for box in ids if box == "name" and stats_in(asked)]
    newcomer.left_empty |= "" in way
    newcomer.latest = await person.fill(*way)


async def check_ending(newcomer):
    """A refusal is true if asking afresh, with all that they told the bot, meets the same one."""
    ending = newcomer.latest
    assert ending.text or ending.files, str(newcomer)
    assert not any(text in ending.text for text in UNTRUE), str(newcomer)
    if ending.refused and newcomer.given:
        again = await newcomer.begin()
        is_other_question = ways_to_answer(newcomer, again) and not stats_in(again)
        assert is_other_question or again.text == ending.text, str(newcomer)


def stats_in(asked):
    return [box["custom_id"] for box in asked.boxes.values() if ":" in box["custom_id"]]


async def play_out(table, newcomers):
    """All answer in step, with a restart before each form. Gives the ways not yet tried."""
    untried = []
    for newcomer in newcomers:
        newcomer.latest = await newcomer.begin()
    while newcomers:
        await restart(table)
        going_on = []
        for newcomer in newcomers:
            if "Continue" in newcomer.latest.buttons:
                newcomer.latest = await newcomer.person.tap("Continue", on=newcomer.latest)
            if not (ways := ways_to_answer(newcomer, newcomer.latest)):
                await check_ending(newcomer)
                continue
            assert newcomer.step < MOST_STEPS, str(newcomer)
            if newcomer.step == len(newcomer.ways):
                untried += [(newcomer.start, [*newcomer.ways, n]) for n in range(1, len(ways))]
                newcomer.ways.append(0)
            await answer(newcomer, ways[newcomer.ways[newcomer.step]])
            newcomer.step += 1
            going_on.append(newcomer)
        newcomers = going_on
    return untried


@pytest.mark.parametrize("seed", [1])
async def test_every_way_of_answering_ends_in_a_result_or_a_true_refusal(table, seed):
    for command in SCENE:
        assert not (await table.gm.type(command)).refused, command
    await table.ann.type("/work vault")
    starts = [*commands_to_type(table, random.Random(seed)), *buttons_to_tap(table)]
    untried, numbers, everyone = [(start, []) for start in starts], count(1000), []
    while untried:
        wave = [Newcomer(*each, table.add_player(f"Cy {next(numbers)}")) for each in untried]
        untried = await play_out(table, wave)
        everyone += wave
    rolled = {each.start[0] for each in everyone if each.left_empty and each.latest.public}
    assert rolled >= {"/work", "/lead", "/roll", "/learn", "/research"}
