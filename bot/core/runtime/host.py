"""The connection to Discord, with what every part of the bot runs on."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from sqlalchemy.exc import SQLAlchemyError

from bot.core.runtime import memory
from bot.core.runtime.discord_insides import Bot
from bot.core.runtime.randomness import SystemDice
from bot.core.runtime.worker import WorkerProcess
from bot.runtime.config import Settings
from rules.dice import Dice
from storage.store import Store

LARGE_FILES_IN_HAND = 2  # each until its command ends, since what was read may wait to be saved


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
        self.large_files = asyncio.Semaphore(LARGE_FILES_IN_HAND)
        self.reading_a_file = asyncio.Lock()
        self._spare_memory = asyncio.Lock()
        self.store = Store(
            settings.database_url, settings.patience, self.spare_memory, settings.server_mib
        )
        self.command_ids: dict[str, int] = {}  # by whole name, such as "task new"

    @contextlib.asynccontextmanager
    async def spare_memory(self) -> AsyncIterator[None]:
        """There is room for one large file, or one action that holds much."""
        async with self._spare_memory:
            # Rolls that waited for the last huge action's commit must not wait for this as well.
            with contextlib.suppress(SQLAlchemyError):
                await self.store.chore(lambda _: None)
            memory.tidy()
            try:
                yield
            finally:
                memory.trim()
