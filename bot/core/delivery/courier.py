"""Delivering the outbox. A secret that cannot be sent waits; it never falls back to a channel."""

import asyncio
import contextlib
import logging
import time
from collections import defaultdict
from collections.abc import Iterator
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
from storage import deliveries
from storage.deliveries import Receipt
from storage.outbox import Letter, State
from storage.taking_back import Arrival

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
        self._withdrawn: set[int] = set()  # those of them that have been undone
        self._receipts: list[Receipt] = []
        # Replies make their own posts. These are the interactions whose replies are under way,
        # those whose replies have failed, and the posts that were made, by slot.
        self._replying: set[int] = set()
        self._given_up: set[int] = set()
        self._replied: dict[str, Arrival] = {}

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
                task.cancel()  # the next start finds out whether its letter arrived
        if self._receipts or self._replied or self._given_up:
            await self._exchange(requests=0)

    def wake(self) -> None:
        self._woken = True
        if not self._stopping and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._deliver_rounds())

    @contextlib.contextmanager
    def leaving_to_reply(self, entry_id: int) -> Iterator[None]:
        """Keep the lease on an action's own posts, however long its reply takes."""
        self._replying.add(entry_id)
        try:
            yield
        finally:
            self._replying.discard(entry_id)

    def note_reply(self, slot: str, arrival: Arrival) -> None:
        """Saved with the next round, so that a reply does not cost a commit of its own."""
        self._replied[slot] = arrival
        self.wake()

    def take_over(self, entry_id: int) -> None:
        """Make the posts that a reply has not, or someone who saw nothing would roll again."""
        self._replying.discard(entry_id)
        self._given_up.add(entry_id)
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
            # All that piles up behind a global rate limit goes at once when it lifts.
            self._woken = is_limited = self._bot.is_globally_limited
            queues: dict[int, list[tuple[Letter, Drawn]]] = defaultdict(list)
            for letter, drawn in await self._exchange(0 if is_limited else share):
                queues[letter.recipient].append((letter, drawn))
                self._in_hand.add(letter.id)
            for recipient, queue in queues.items():
                self._sending[recipient] = asyncio.create_task(self._deliver_all(recipient, queue))
            # Changes that come during the pause are merged into one edit of each card.
            await asyncio.sleep(settings.card_pause)

    async def _exchange(self, requests: int) -> list[tuple[Letter, Drawn]]:
        """Report how the last letters went, keep hold of the slow ones, and take more."""
        receipts, replied, given_up = self._receipts[:], dict(self._replied), set(self._given_up)
        busy, in_hand, replying = set(self._sending), set(self._in_hand), set(self._replying)
        store, dice, scale = self._bot.store, self._bot.dice, self._bot.settings.wait_scale

        def exchange(connection: sa.Connection) -> tuple[set[int], list[Letter]]:
            deliveries.settle(connection, receipts, time.time(), scale)
            deliveries.settle_replies(connection, replied, given_up)
            withdrawn = deliveries.renew(connection, in_hand, time.time(), scale, replying)
            return withdrawn, deliveries.lease(connection, time.time(), requests, busy, scale)

        try:
            self._withdrawn, taken = await store.chore(exchange)
            del self._receipts[: len(receipts)]
            self._given_up -= given_up
            for slot in replied:
                del self._replied[slot]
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
                    receipt = Receipt(letter, drawn)
                elif letter.id in self._withdrawn and not letter.is_withdrawn:
                    receipt = Receipt(letter, State.DUE)  # it was undone while it stood in line
                else:
                    receipt = await sending.deliver(self._bot, self._dms, letter, drawn)
                self._in_hand.discard(letter.id)
                self._receipts.append(receipt)
                self.wake()
        finally:
            del self._sending[recipient]
