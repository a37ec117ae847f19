"""What answering an interaction needs of the bot."""

from typing import Any

from discord import app_commands

from bot.delivery.courier import Courier
from bot.interactions.gate import Gate
from bot.runtime.config import Settings
from bot.runtime.host import Host
from bot.runtime.worker import WorkerProcess
from rules.dice import Dice


class Responder(Host):
    tree: app_commands.CommandTree[Any]

    def __init__(self, settings: Settings, dice: Dice | None, worker: WorkerProcess | None) -> None:
        super().__init__(settings, dice, worker)
        self.courier = Courier(self)
        self.gate = Gate(settings)
