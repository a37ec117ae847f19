"""What answering an interaction needs of the bot."""

from bot.delivery.courier import Courier
from bot.interactions.gate import Gate
from bot.interactions.invocations import Invocation
from bot.interactions.pending import Pending
from bot.runtime.config import Settings
from bot.runtime.host import Host
from bot.runtime.worker import WorkerProcess
from bot.views.parts import Form
from rules.dice import Dice


class Responder(Host):
    def __init__(self, settings: Settings, dice: Dice | None, worker: WorkerProcess | None) -> None:
        super().__init__(settings, dice, worker)
        self.courier = Courier(self)
        self.gate = Gate(settings)
        self.asked: Pending[Invocation] = Pending()
        self.forms: Pending[Form] = Pending()
