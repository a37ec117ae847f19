"""A simulated server with the real bot, a GM and two players."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import Spadework
from bot.core.runtime.discord_insides import put_off
from bot.demo.people import Person, text_of
from bot.runtime.config import Settings
from rules.caching import cached_property
from rules.dice import Dice

SETTLE_SECONDS = 60.0  # room for a chart on a slow machine
LOOK_AGAIN_SECONDS = 0.005


class _Simulator(simcord.Env):
    """Looks sooner whether the bot has come to rest. simcord's own 50 ms was a third of a scene."""

    async def _settle_internal(self, **options: Any) -> None:
        options["idle"] = LOOK_AGAIN_SECONDS
        await super()._settle_internal(**options)


class Table:
    def __init__(self, env: simcord.Env, bot: Spadework) -> None:
        self.env = env
        self.bot = bot
        self.guild = env.create_guild("The Ashford Job")
        self.channel = self.guild.create_text_channel("table")
        self.channels = [self.channel]  # those that people look at
        manager = self.guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.gm = Person(self, self.guild.add_member(env.create_user("GM"), roles=[manager]))
        self.ann = self.add_player("Ann")
        self.bob = self.add_player("Bob")

    def add_player(self, name: str) -> Person:
        return Person(self, self.guild.add_member(self.env.create_user(name)))

    @cached_property
    def aside(self) -> simcord.ChannelHandle:
        """A second channel, made when it is first wanted."""
        self.channels.append(self.guild.create_text_channel("aside"))
        return self.channels[-1]

    def jump_ahead(self, seconds: float) -> None:
        """Move real time in one jump, since the simulator would run every timer on the way."""
        for loop in (self.bot.alarms._watch, self.bot.courier._sweep):
            put_off(loop, seconds)  # or it would make up for every turn that it has missed
        self.env.backend.advance_clock(seconds)

    async def let_pass(self, seconds: float) -> None:
        self.jump_ahead(seconds)
        with self.env._bot_scope():  # where discord.py reads the simulator's clock
            await self.bot.alarms.ring_those_due()
        await self.env.settle()

    async def seat(self) -> None:
        """Start the campaign, and give Ann and Bob their characters."""
        await self.gm.type("/campaign start")
        await self.ann.type(
            "/character set name:Murdock stats:ST 10, DX 13, IQ 12, HT 11, "
            "Lockpicking-14, Streetwise-13, Research-12"
        )
        await self.bob.type(
            "/character set name:Hilda stats:ST 12, DX 10, IQ 11, HT 12, "
            "Leadership-14, Masonry-13, Carousing-13"
        )

    def posts(self) -> list[str]:
        """What everyone can read in the channel, oldest first."""
        return [
            text_of(message) for message in self.channel.history() if not message.flags.ephemeral
        ]


def demo_bot(database: Path, dice: Dice | None = None) -> Spadework:
    """A scene is played faster than people type, so nothing here is paced or limited."""
    settings = Settings(
        database_url=f"sqlite:///{database}", card_pause=0, user_rate=0, server_rate=0
    )
    return Spadework(settings, dice)


@contextlib.asynccontextmanager
async def open_table(bot: Spadework) -> AsyncIterator[Table]:
    env = _Simulator(bot, settle_timeout=SETTLE_SECONDS)
    env.backend.bot_user.name = "Spadework"
    await env.start()
    table = Table(env, bot)
    try:
        await env.settle()
        yield table
    finally:
        await env.shutdown()
        await table.bot.store.close()  # simcord never closes a bot
    env.raise_errors()
