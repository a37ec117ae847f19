"""The connection to Discord, with what every part of the bot runs on."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.runtime import memory
from bot.core.runtime.discord_insides import Bot
from bot.core.runtime.randomness import SystemDice
from bot.core.runtime.worker import WorkerProcess
from bot.runtime.config import Settings
from rules.dice import Dice
from storage.store import Store


class Host(Bot):
    def __init__(
        self,
        settings: Settings,
        dice: Dice | None,
        worker: WorkerProcess | None,
        tree: type[app_commands.CommandTree[Any]],
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # never used: the bot is sent no messages
            help_command=None,
            tree_cls=tree,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shards,
        )
        self.settings = settings
        self.dice = dice or SystemDice()
        self.worker_process = worker or WorkerProcess()
        self.spare_memory = asyncio.Lock()  # for a large file, or an action that has read much
        self.store = Store(
            settings.database_url,
            settings.patience,
            self._make_room,
            settings.server_mib,
            self.worker_process.stopped,
        )
        self.command_ids: dict[str, int] = {}  # by whole name, such as "task new"

    @contextlib.asynccontextmanager
    async def _make_room(self) -> AsyncIterator[None]:
        async with self.spare_memory:
            try:
                yield
            finally:
                memory.trim()
