"""Delivering the outbox. A secret that cannot be sent waits; it never falls back to a channel."""

import asyncio
import logging
import time
from collections import defaultdict
from functools import partial

import discord
import sqlalchemy as sa
from discord.ext import tasks
from sqlalchemy.exc import SQLAlchemyError

from bot.actions.play import Play
from bot.delivery import cards, wire
from bot.delivery.drawings import illustrated
from bot.delivery.network import NETWORK_ERRORS
from bot.runtime.host import Host
from bot.runtime.logs import described
from bot.views import events
from bot.views.parts import Message
from rules.errors import Refusal
from rules.model import Told
from rules.names import key_for
from storage import deliveries, journal, outbox
from storage.deliveries import Receipt
from storage.outbox import Letter, State
from storage.unit import Caller, Unit

log = logging.getLogger(__name__)

REQUESTS_A_ROUND = 40  # with a second between rounds, this stays under Discord's 50 a second
SWEEP_SECONDS = 15
SENDING_SECONDS = deliveries.LEASE_SECONDS - 15
STOPPING_SECONDS = 5
UNKNOWN_MESSAGE = 10008
OPENING_DMS_TOO_FAST = 40003

Drawn = Message | State  # a letter's message, or what becomes of a letter that has none


class Courier:
    def __init__(self, bot: Host) -> None:
        self._bot = bot
        self._woken = False
        self._stopping = False
        self._task: asyncio.Task[None] | None = None
        # Each recipient has a task of their own, so that a slow one holds up nobody else.
        self._sending: dict[int, asyncio.Task[None]] = {}
        self._receipts: list[Receipt] = []
        self._posted: list[tuple[int, int]] = []

    async def start(self) -> None:
        if self._bot.store.database.file:  # SQLite has one bot, so any lease is a dead one's
            await self._bot.store.chore(deliveries.end_leases)
        self._sweep.start()

    async def stop(self) -> None:
        self._stopping = True
        self._sweep.cancel()
        if self._task is None:
            return
        await self._task
        if sending := list(self._sending.values()):
            await asyncio.wait(sending, timeout=STOPPING_SECONDS)
            for task in sending:
                task.cancel()
        await self._exchange(requests=0)

    def wake(self) -> None:
        self._woken = True
        if not self._stopping and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._deliver_rounds())

    def note_posted(self, entry_id: int, message_id: int) -> None:
        """Saved with the next round, so that a reply does not cost a commit of its own."""
        self._posted.append((entry_id, message_id))
        self.wake()

    async def can_reach(self, user_id: int, greeting: Message) -> bool:
        try:
            channel = await self._bot.create_dm(discord.Object(user_id))
            await channel.send(**wire.new_message(greeting, 0, 0))
        except NETWORK_ERRORS:
            return False
        return True

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def _sweep(self) -> None:
        """Picks up retries, and whatever a stopped process left behind."""
        self.wake()

    async def _deliver_rounds(self) -> None:
        settings = self._bot.settings
        # Discord's limit is on the whole bot, so each process takes its shards' share.
        requests = max(2, REQUESTS_A_ROUND * len(settings.shards) // settings.shard_count)
        while self._woken and not self._stopping:
            self._woken = False
            queues: dict[int, list[tuple[Letter, Drawn]]] = defaultdict(list)
            for letter, drawn in await self._exchange(requests):
                queues[letter.recipient].append((letter, drawn))
            for recipient, queue in queues.items():
                self._sending[recipient] = asyncio.create_task(self._deliver_all(recipient, queue))
            # Changes that come during the pause are merged into one edit of each card.
            await asyncio.sleep(settings.card_pause)

    async def _exchange(self, requests: int) -> list[tuple[Letter, Drawn]]:
        """Report how the last letters went, and take more."""
        receipts, posted, busy = self._receipts[:], self._posted[:], set(self._sending)

        def exchange(connection: sa.Connection) -> list[Letter]:
            deliveries.settle(connection, receipts, time.time())
            journal.note_messages(connection, posted)
            return deliveries.lease(connection, time.time(), requests, busy)

        store = self._bot.store
        try:
            letters = await store.chore(exchange)
            del self._receipts[: len(receipts)], self._posted[: len(posted)]
            drawn = await store.read_each([(_reader(x), partial(self._draw, x)) for x in letters])
        except SQLAlchemyError:
            log.exception("The outbox could not be read; the next sweep tries again")
            return []
        return list(zip(letters, drawn, strict=True))

    def _draw(self, letter: Letter, unit: Unit) -> Drawn:
        try:
            return _draw(Play(unit, self._bot.dice), letter)
        except Refusal:  # they are no longer a GM
            return State.SENT
        except SQLAlchemyError:
            raise
        except Exception:
            log.exception("A message could not be drawn, and will be tried again")
            return State.DUE

    async def _deliver_all(self, recipient: int, queue: list[tuple[Letter, Drawn]]) -> None:
        deadline = asyncio.get_running_loop().time() + SENDING_SECONDS  # before the lease ends
        try:
            for letter, drawn in queue:
                receipt = await self._deliver(letter, drawn, deadline)
                self._receipts.append(receipt)
        finally:
            del self._sending[recipient]
            self.wake()

    async def _deliver(self, letter: Letter, drawn: Drawn, deadline: float) -> Receipt:
        if isinstance(drawn, State):
            return Receipt(letter, drawn)
        try:
            async with asyncio.timeout_at(deadline):
                return await self._send(letter, await illustrated(drawn, self._bot.worker))
        except discord.HTTPException as error:
            passing = error.status >= 500 or error.status == 429
            if not passing and error.code != OPENING_DMS_TOO_FAST:
                if error.status == 400:  # not a closed door, but a message that we got wrong
                    log.warning("Discord refused a message: %s", described(error))
                only_a_mark = letter.message_id and not letter.card
                return Receipt(letter, State.SENT if only_a_mark else State.FAILED)
        except NETWORK_ERRORS:
            log.warning("Discord could not be reached; a message will be tried again")
        except Exception:
            log.exception("A message could not be delivered, and will be tried again")
        return Receipt(letter, State.DUE)

    async def _send(self, letter: Letter, message: Message) -> Receipt:
        ids = letter.campaign_id, letter.entry_id
        channel_id = letter.channel_id
        if channel_id is None:
            channel_id = (await self._bot.create_dm(discord.Object(letter.user_id))).id
        channel = self._bot.get_partial_messageable(channel_id)
        if letter.message_id:
            try:
                shown = channel.get_partial_message(letter.message_id)
                await shown.edit(**wire.edited_message(message, *ids))
                return Receipt(letter, State.SENT, channel_id, letter.message_id)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE or not letter.card:
                    raise
        # The same nonce after a crash makes Discord return the first message, not send another.
        nonce = key_for(letter.campaign_id, letter.id, letter.slot, letter.message_id)
        sent = await channel.send(**wire.new_message(message, *ids), nonce=nonce)
        if letter.card and letter.tries > 1:  # so this may be that first, older message
            await sent.edit(**wire.edited_message(message, *ids))
        if letter.user_id == outbox.CHANNEL and not letter.card:
            self.note_posted(letter.entry_id, sent.id)
        return Receipt(letter, State.SENT, channel_id, sent.id)


def _reader(letter: Letter) -> Caller:
    return Caller(0, letter.user_id, campaign_id=letter.campaign_id, likely_record=letter.card)


def _draw(play: Play, letter: Letter) -> Message:
    if letter.card:
        draw = cards.draw_for_table if letter.user_id == outbox.CHANNEL else cards.draw_for_gm
        return draw(play, letter.card)
    (event,) = letter.events
    if not isinstance(event, Told):
        play.require_gm()
    return events.message(event)
