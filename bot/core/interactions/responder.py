"""What answering an interaction needs of the bot."""

from typing import Any

from discord import app_commands

from bot.core.delivery.courier import Courier
from bot.core.interactions.gate import Gate
from bot.core.interactions.newest_posts import NewestPosts
from bot.core.runtime.host import Host
from bot.core.runtime.worker import WorkerProcess
from bot.runtime.config import Settings
from rules.dice import Dice


class Responder(Host):
    def __init__(
        self,
        settings: Settings,
        dice: Dice | None,
        worker: WorkerProcess | None,
        tree: type[app_commands.CommandTree[Any]],
    ) -> None:
        super().__init__(settings, dice, worker, tree)
        self.courier = Courier(self)
        self.gate = Gate(settings)
        self.newest_posts = NewestPosts()
