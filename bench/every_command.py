"""Typing every command that the bot has registered, so that a new one is in the mix at once."""

import random
from collections.abc import Iterator
from typing import Any

from discord import AppCommandOptionType as Kind

from bench import large
from bench.capped import PATIENCE, done, is_refused
from tests.loopback import Interaction, Person, Server, Upload, payloads
from tests.loopback.people import AUTOCOMPLETE, COMPONENT
from tests.loopback.process import ROOT

Option = dict[str, Any]
TRIES = 4
FIXTURES = ROOT / "tests/fixtures"
# By an option's name, for those that neither list nor suggest their values.
WORDS: dict[str, Any] = {
    **dict.fromkeys(["span", "when", "advance", "after", "time", "deadline", "duration"], "1 week"),
    **dict.fromkeys(["skill", "skills", "check"], "Masonry"),
    "stats": large.SHEET,
    "members": "2 x ST 11",
    "modifier": "dark -2",
    "block": "Base time: 2h; Knows: History-12; Topics: gold",
    "facts": "-3: They bite; +2: They swim",
    "plan": "Masonry, 8 h, job",
    "points": 1,
    "type": "IQ/A",
}
FILES = {
    "character import": Upload("Dai.txt", f"Dai\n{large.SHEET}".encode()),
    "source import": Upload("Rolls.txt", WORDS["block"].encode()),
    "adventure import": Upload("Mill.md", b"## The gate\n\n> It is open.\n\n## NPC: Tam\n\nST 9"),
    "skill load": Upload(
        "Own.skl", b'{"rows": [{"id": "s1", "name": "Dowsing", "difficulty": "iq/a"}]}'
    ),
    "campaign import": Upload("old.json.gz", (FIXTURES / "0.2.0/campaign.json.gz").read_bytes()),
}


def commands_in(definitions: list[Option], start: str = "") -> Iterator[tuple[str, list[Option]]]:
    for each in definitions:
        name, options = f"{start}{each['name']}", each.get("options", [])
        if options and Kind(options[0]["type"]) in (Kind.subcommand, Kind.subcommand_group):
            yield from commands_in(options, f"{name} ")
        else:
            yield name, options


class Typist:
    """Types each command in one server, and taps one of the buttons that its answer offers."""

    def __init__(self, server: Server, seed: int) -> None:
        self.server, self.random = server, random.Random(seed)
        self.accepted: set[str] = set()

    async def type_all(self, share: float = 1) -> None:
        await self._furnish()
        commands = sorted(commands_in(self.server.discord.commands))
        chosen = self.random.sample(commands, round(share * len(commands)))
        for name, options in sorted(chosen, key=lambda command: _stage_of(command[0])):
            for attempt in range(TRIES):
                if name.startswith("group ") and attempt == 2:
                    await self._open_group()
                who = self.server.player if attempt == 1 else self.server.gm
                if not is_refused(answer := await self._type(who, name, options, attempt)):
                    self.accepted.add(name)
                    await self._go_on(answer)
                    break

    async def _furnish(self) -> None:
        """What many commands need, and random options seldom make."""
        gm = self.server.gm
        await done(gm, "source new", name="Annals", block=WORDS["block"])
        await done(gm, "adventure import", file=FILES["adventure import"])
        await done(gm, "task new", name="gate", attribute="ST", points=50)
        await done(gm, "work", task="gate", character="Murdock")
        await done(gm, "task end", task="gate")
        await done(gm, "source new", name="Sealed", block=WORDS["block"])
        await done(gm, "source hide", name="Sealed")
        await done(gm, "crew new", name="Hands", members="3 x ST 11")
        await done(gm, "skill load", file=FILES["skill load"])

    async def _open_group(self) -> None:
        """The channel's last check may have been rolled. A refusal here changes nothing."""
        await self.server.gm.begin("group new", skill="Research").answer(PATIENCE)
        await self.server.gm.begin("group add", who="Murdock").answer(PATIENCE)

    async def _type(
        self, who: Person, name: str, options: list[Option], attempt: int
    ) -> Interaction:
        """The third try has only the required options, and the last also those in `WORDS`."""
        given: dict[str, Any] = {}
        chance = 1.2 / (len(options) + 1) if attempt < 2 else 0
        for option in options:
            is_wanted = option.get("required") or self.random.random() < chance
            is_wanted = is_wanted or (attempt == TRIES - 1 and option["name"] in WORDS)
            if is_wanted and Kind(option["type"]) is not Kind.channel:
                given[option["name"]] = await self._value(who, name, option, given)
        return await who.begin(name, **given).answer(PATIENCE)

    async def _value(self, who: Person, name: str, option: Option, given: Option) -> Any:
        offered = option.get("choices")
        if option.get("autocomplete") and Kind(option["type"]) is Kind.string:
            offered = await suggestions(who, name, option["name"], "", **given)
        if offered:
            return self.random.choice(offered)["value"]
        word = WORDS.get(option["name"])
        usual = {
            Kind.string: word if isinstance(word, str) else f"Name {self.random.randrange(999)}",
            Kind.integer: int(word if isinstance(word, int) else option.get("max_value", 10)),
            Kind.number: float(option.get("max_value", 10)),
            Kind.boolean: self.random.random() < 0.5,
            Kind.user: self.server.player,
            Kind.attachment: FILES.get(name, FILES["character import"]),
        }
        return usual[Kind(option["type"])]

    async def _go_on(self, answer: Interaction) -> None:
        if answer.form:
            boxes = [p for p in payloads.parts(answer.form["components"]) if p.get("type") == 4]
            await answer.submit(*(b.get("value") or WORDS.get(b["custom_id"], "") for b in boxes))
        elif answer.messages and (buttons := _harmless_buttons(message := answer.messages[-1])):
            data = {"component_type": 2, "custom_id": self.random.choice(buttons)}
            await Interaction(answer.person, COMPONENT, data, message).answer(PATIENCE)


async def suggestions(who: Person, path: str, option: str, typed: str, /, **given: Any) -> Any:
    typing = who.begin(path, **given, **{option: typed})
    typing.kind = AUTOCOMPLETE
    for part in payloads.parts(typing.data["options"]):
        if part["name"] == option and "value" in part:
            part["focused"] = True
    return (await typing.answer(PATIENCE)).choices


def _harmless_buttons(message: Option) -> list[str]:
    """A red one may leave no campaign for the commands that follow."""
    parts = payloads.parts(message["components"])
    return [part["custom_id"] for part in parts if part.get("style") in (1, 2, 3)]


def _stage_of(name: str) -> int:
    """What makes things comes first, and what takes them away or changes campaigns comes last."""
    verb = name.split()[-1]
    if name.startswith("campaign ") and verb in ("start", "bind", "unbind", "import", "gm"):
        return 3
    return 0 if verb in ("new", "open") else 2 if verb in ("delete", "end", "cancel") else 1
