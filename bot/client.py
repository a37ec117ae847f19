"""The bot itself: what it owns, and how it starts and stops."""

import asyncio
import hashlib
import json
from functools import partial

import discord
from discord import app_commands

from bot.core.delivery import network
from bot.core.interactions import offers, router
from bot.core.interactions.alarms import Alarms
from bot.core.interactions.responder import Responder
from bot.core.interactions.tree import Tree
from bot.core.runtime import discovery, upkeep
from bot.core.runtime.worker import WorkerProcess
from bot.runtime.config import Settings
from rules.dice import Dice
from storage import backups, bot_state

LAST_ANSWERS_SECONDS = 15


class Spadework(Responder):
    def __init__(
        self, settings: Settings, dice: Dice | None = None, worker: WorkerProcess | None = None
    ) -> None:
        super().__init__(settings, dice, worker, Tree)
        self._upkeep: asyncio.Task[None] | None = None
        self.alarms = Alarms(self)

    async def load_cogs(self) -> None:
        """Each folder of bot/cogs is an extension."""
        discovery.load_subjects()
        for subject in discovery.subjects():
            await self.load_extension(f"{subject}.cog")
        if self.settings.hide_gm_commands:
            offers.hide_from_players(self.tree)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        await backups.back_up_if_old(self.store.database, self.settings.backup_folder)
        await self.store.open()
        await self._register_commands()
        await self.courier.start()
        self.alarms.start()

    async def login(self, token: str) -> None:
        with network.deadlines(self.settings.patience):
            await super().login(token)

    async def connect(self, *, reconnect: bool = True) -> None:
        self._upkeep = self._upkeep or asyncio.create_task(upkeep.keep_up(self))
        await super().connect(reconnect=reconnect)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await router.dispatch(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.take_stock(self)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await upkeep.take_stock(self)

    async def close(self) -> None:
        if self._upkeep:
            self._upkeep.cancel()
            await asyncio.wait([self._upkeep])
        self.alarms.stop()
        await self.gate.close(LAST_ANSWERS_SECONDS)
        await self.courier.stop()
        await super().close()
        await self.worker_process.close()
        await self.store.close()

    async def _register_commands(self) -> None:
        """Only when they have changed, since Discord limits how often this may be done."""
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        name = f"{bot_state.COMMANDS}{self.application_id}"
        ids_name = f"{bot_state.COMMAND_IDS}{self.application_id}"
        ids = await self.store.inspect(partial(bot_state.recall, name=ids_name))
        if not ids or await self.store.inspect(partial(bot_state.recall, name=name)) != digest:
            ids = json.dumps({command.name: command.id for command in await self.tree.sync()})
            await self.store.chore(partial(bot_state.remember, name=ids_name, value=ids))
            await self.store.chore(partial(bot_state.remember, name=name, value=digest))
        self._note_command_ids(json.loads(ids))

    def _note_command_ids(self, ids: dict[str, int]) -> None:
        """Discord gives one id to a whole group, such as /task."""
        for command in self.tree.walk_commands():
            group = (command.root_parent or command).name
            if isinstance(command, app_commands.Command) and group in ids:
                self.command_ids[command.qualified_name] = ids[group]
