"""Servers, their members, and what those members do."""

import asyncio
import contextlib
import time
from dataclasses import dataclass

from tests.loopback import payloads

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5


@dataclass
class Upload:
    name: str
    content: bytes


class Server:
    def __init__(self, discord, guild_id):
        self.discord = discord
        self.id = guild_id
        self.channel = payloads.snowflake()
        self.channels = [self.channel]
        self.channel_names = {}  # where one is not "table"
        self.threads = {}  # each one's channel. They are public, and the bot has not cached them.
        self.has_bot = True
        self.available = True
        self.bot_permissions = payloads.BOT_PERMISSIONS
        self.gm = Person(self, "gm", payloads.MEMBER_PERMISSIONS | payloads.MANAGE_SERVER)
        self.player = Person(self, "player")

    @property
    def posts(self):
        """What everyone in the channel can read."""
        seen = self.discord.channels[self.channel].values()
        return [message for message in seen if not message["flags"] & payloads.EPHEMERAL]

    async def remove_bot(self):
        self.has_bot = False
        await self.discord.gateway.dispatch(self.id, "GUILD_DELETE", {"id": str(self.id)})

    async def invite_bot(self):
        self.has_bot = True
        joined = payloads.guild(self) | {"unavailable": None}
        await self.discord.gateway.dispatch(self.id, "GUILD_CREATE", joined)

    async def go_down(self):
        self.available = False
        outage = {"id": str(self.id), "unavailable": True}
        await self.discord.gateway.dispatch(self.id, "GUILD_DELETE", outage)


class Person:
    def __init__(self, server, name, permissions=payloads.MEMBER_PERMISSIONS):
        self.server = server
        self.discord = server.discord
        self.id = payloads.snowflake()
        self.dm = payloads.snowflake()
        self.account = payloads.user(self.id, name)
        self.member = payloads.member(self.account, permissions)
        self.discord.people[self.id] = self

    @property
    def dms(self):
        return list(self.discord.channels[self.dm].values())

    async def command(self, path, /, **options):
        return await self.begin(path, **options).answer()

    def begin(self, path, /, **options):
        """A slash command that has not been sent yet."""
        name, *subcommands = path.split()
        resolved = {}
        given = [self._option(key, value, resolved) for key, value in options.items()]
        for depth, subcommand in enumerate(reversed(subcommands), start=1):
            given = [{"type": depth, "name": subcommand, "options": given}]
        data = {"id": "3", "type": 1, "name": name, "options": given, "resolved": resolved}
        return Interaction(self, COMMAND, data)

    async def click(self, message, label):
        return await self.begin_tap(message, label).answer()

    def begin_tap(self, message, label):
        """A tap on a button, or a pick from a menu, that has not been sent yet."""
        taps = {}
        for control in payloads.parts(message["components"]):
            if "custom_id" in control:
                data = {"component_type": control["type"], "custom_id": control["custom_id"]}
                taps[control.get("label")] = data
                for option in control.get("options", ()):
                    taps[option["label"]] = data | {"values": [option["value"]]}
        return Interaction(self, COMPONENT, taps[label], message)

    def _option(self, name, value, resolved):
        if isinstance(value, Upload):
            attachment = self.discord.host(value)
            resolved.setdefault("attachments", {})[attachment["id"]] = attachment
            return {"type": 11, "name": name, "value": attachment["id"]}
        if isinstance(value, Person):
            resolved.setdefault("users", {})[str(value.id)] = value.account
            resolved.setdefault("members", {})[str(value.id)] = value.member
            return {"type": 6, "name": name, "value": str(value.id)}
        kind = {str: 3, int: 4, bool: 5, float: 10}[type(value)]
        return {"type": kind, "name": name, "value": value}


class Interaction:
    """One command, click or form, and all that the bot answered."""

    def __init__(self, person, kind, data, source=None):
        self.id = payloads.snowflake()
        self.person = person
        self.kind = kind
        self.data = data
        self.source = source
        self.channel = int(source["channel_id"]) if source else person.server.channel
        self.sent_at = None
        self.latency = None
        self.deferred = False
        self.original = None
        self.messages = []
        self.form = None
        self.choices = None  # of an autocomplete
        self.answered = asyncio.Event()
        self.posted = asyncio.Event()

    @property
    def text(self):
        return "\n".join(payloads.text_of(message) for message in self.messages)

    @property
    def awaits_post(self):
        return self.deferred and self.text == "Done."

    @property
    def private(self):
        return all(message["flags"] & payloads.EPHEMERAL for message in self.messages)

    @property
    def file(self):
        [attachment] = [file for message in self.messages for file in message["attachments"]]
        return self.person.discord.files[attachment["id"]]

    async def send(self):
        """Deliver it to the bot. A second call repeats the very same interaction."""
        person, server = self.person, self.person.server
        payload = {
            "id": str(self.id),
            "application_id": str(payloads.APPLICATION),
            "type": self.kind,
            "token": str(self.id),
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel),
            "attachment_size_limit": 10 << 20,
            "app_permissions": str(server.bot_permissions),
        }
        if self.source:
            payload["message"] = self.source
        if self.channel == person.dm:
            payload |= {"context": 1, "user": person.account}
            payload["channel"] = payloads.dm_channel(person)
        else:
            payload |= {"context": 0, "guild_id": str(server.id), "member": person.member}
            payload["channel"] = payloads.channel(self.channel, server)
        person.discord.interactions[self.id] = self
        self.sent_at = time.monotonic()
        guild_id = int(payload.get("guild_id", 0))
        await person.discord.gateway.dispatch(guild_id, "INTERACTION_CREATE", payload)

    async def answer(self, patience=60):
        await self.send()
        async with asyncio.timeout(patience):
            await self.answered.wait()
        if self.awaits_post:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.posted.wait(), 10)
        return self

    async def submit(self, *values):
        """Fill in the form that this opened, top to bottom."""
        inputs = [part for part in payloads.parts(self.form["components"]) if part.get("type") == 4]
        rows = [
            {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": value}}
            for box, value in zip(inputs, values, strict=True)
        ]
        data = {"custom_id": self.form["custom_id"], "components": rows}
        return await Interaction(self.person, FORM, data, self.source).answer()
