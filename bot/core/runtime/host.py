"""The connection to Discord, with what every part of the bot runs on."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.runtime import memory
from bot.core.runtime.randomness import SystemDice
from bot.core.runtime.worker import WorkerProcess
from bot.runtime.config import Settings
from rules.dice import Dice
from storage.store import Store

ARRIVED_AT = "arrived_at"  # in an interaction's extras, by the event loop's clock


class Host(commands.AutoShardedBot):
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
        self.worker = worker or WorkerProcess()
        self.store = Store(settings.database_url, settings.patience, self._make_room)
        self.command_ids: dict[str, int] = {}  # by whole name, such as "task new"

    def dispatch(self, event: str, /, *args: Any, **options: Any) -> None:
        if event == "interaction":  # on a busy bot, its handler starts a good while later
            args[0].extras[ARRIVED_AT] = asyncio.get_running_loop().time()
        super().dispatch(event, *args, **options)

    @contextlib.asynccontextmanager
    async def _make_room(self) -> AsyncIterator[None]:
        """A chart's peak of memory must not be added to a large action's."""
        async with self.worker.stopped():
            try:
                yield
            finally:
                memory.trim()
