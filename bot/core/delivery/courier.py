"""Delivering the outbox. A secret that cannot be sent waits; it never falls back to a channel."""

import asyncio
import logging
import time
from collections import defaultdict
from functools import partial

import sqlalchemy as sa
from discord.ext import tasks
from sqlalchemy.exc import SQLAlchemyError

from bot.core.delivery import letters, sending, wire
from bot.core.delivery.dm_channels import DmChannels
from bot.core.delivery.letters import Drawn
from bot.core.delivery.network import NETWORK_ERRORS, refusal_code
from bot.core.inbox import Obstacle
from bot.core.messages.parts import Message
from bot.core.runtime.host import Host
from storage import deliveries, journal, outbox
from storage.deliveries import Receipt
from storage.outbox import Letter, State

log = logging.getLogger(__name__)

REQUESTS_A_ROUND = 40  # with a second between rounds, this stays under Discord's 50 a second
SWEEP_SECONDS = deliveries.LEASE_SECONDS / 4  # often enough to renew leases
STOPPING_SECONDS = 5


class Courier:
    def __init__(self, bot: Host) -> None:
        self._bot = bot
        self._dms = DmChannels(bot)
        self._woken = False
        self._stopping = False
        self._task: asyncio.Task[None] | None = None
        # Each recipient has a task of their own, so that a slow one holds up nobody else.
        self._sending: dict[int, asyncio.Task[None]] = {}
        self._in_hand: set[int] = set()  # the ids of the letters that those tasks still have
        self._receipts: list[Receipt] = []
        self._posted: list[tuple[int, int, int]] = []

    async def start(self) -> None:
        if self._bot.store.database.file:  # SQLite has one bot, so any lease is a dead one's
            await self._bot.store.chore(deliveries.end_leases)
        self._sweep.change_interval(seconds=SWEEP_SECONDS * self._bot.settings.wait_scale)
        self._sweep.start()

    async def stop(self) -> None:
        self._stopping = True
        self._sweep.cancel()
        if self._task is None:
            return
        await self._task
        if unfinished := list(self._sending.values()):
            await asyncio.wait(unfinished, timeout=STOPPING_SECONDS)
            for task in unfinished:
                task.cancel()  # safe only because nothing more will be sent
        if self._receipts or self._posted:
            await self._exchange(requests=0)

    def wake(self) -> None:
        self._woken = True
        if not self._stopping and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._deliver_rounds())

    def note_posted(self, entry_id: int, message_id: int, channel_id: int | None = None) -> None:
        """Saved with the next round, so that a reply does not cost a commit of its own."""
        self._posted.append((entry_id, message_id, channel_id or 0))
        self.wake()

    async def greet(self, user_id: int, greeting: Message) -> Obstacle | None:
        """Send a DM at once, without storing it, and give what stopped it."""
        try:
            channel = self._bot.get_partial_messageable(await self._dms.id_for(user_id, user_id))
            await channel.send(**wire.new_message(greeting, 0, 0))
        except NETWORK_ERRORS as error:
            sending.log_failure(error)
            return Obstacle(None, refusal_code(error))
        return None

    async def can_reach(self, user_id: int, greeting: Message) -> bool:
        return await self.greet(user_id, greeting) is None

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def _sweep(self) -> None:
        """Picks up retries, and whatever a stopped process left behind."""
        self.wake()

    async def _deliver_rounds(self) -> None:
        settings = self._bot.settings
        # Discord's limit is on the whole bot, so each process takes its shards' share.
        share = REQUESTS_A_ROUND * len(settings.shards) // settings.shard_count
        share = max(share, deliveries.MOST_REQUESTS_A_LETTER)
        while self._woken and not self._stopping:
            self._woken = False
            # All that piles up behind a global rate limit goes at once when it lifts.
            room = max(0, REQUESTS_A_ROUND - len(self._sending))
            queues: dict[int, list[tuple[Letter, Drawn]]] = defaultdict(list)
            for letter, drawn in await self._exchange(min(share, room)):
                queues[letter.recipient].append((letter, drawn))
                self._in_hand.add(letter.id)
            for recipient, queue in queues.items():
                self._sending[recipient] = asyncio.create_task(self._deliver_all(recipient, queue))
            # Changes that come during the pause are merged into one edit of each card.
            await asyncio.sleep(settings.card_pause)

    async def _exchange(self, requests: int) -> list[tuple[Letter, Drawn]]:
        """Report how the last letters went, keep hold of the slow ones, and take more."""
        receipts, posted = self._receipts[:], self._posted[:]
        busy, in_hand = set(self._sending), set(self._in_hand)
        store, dice, scale = self._bot.store, self._bot.dice, self._bot.settings.wait_scale

        def exchange(connection: sa.Connection) -> list[Letter]:
            deliveries.settle(connection, receipts, time.time(), scale)
            journal.note_messages(connection, posted)
            deliveries.renew(connection, in_hand, time.time(), scale)
            return deliveries.lease(connection, time.time(), requests, busy, scale)

        try:
            taken = await store.chore(exchange)
            del self._receipts[: len(receipts)], self._posted[: len(posted)]
            drawn = await store.read_each(
                [(letters.reader_of(each), partial(letters.draw, each, dice)) for each in taken]
            )
        except SQLAlchemyError:
            log.exception("The outbox could not be read; the next sweep tries again")
            return []
        return list(zip(taken, drawn, strict=True))

    async def _deliver_all(self, recipient: int, queue: list[tuple[Letter, Drawn]]) -> None:
        try:
            for letter, drawn in queue:
                if isinstance(drawn, State):
                    self._note(Receipt(letter, drawn))
                else:
                    self._note(await sending.deliver(self._bot, self._dms, letter, drawn))
        finally:
            del self._sending[recipient]
            self.wake()

    def _note(self, receipt: Receipt) -> None:
        letter = receipt.letter
        self._in_hand.discard(letter.id)
        self._receipts.append(receipt)
        is_a_post = letter.user_id == outbox.CHANNEL and not (letter.card or letter.message_id)
        if is_a_post and receipt.message_id:
            self.note_posted(letter.entry_id, receipt.message_id, letter.channel_id)
