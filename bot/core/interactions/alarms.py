"""Running reminders and deadlines when their time comes. They are actions that nobody typed."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from functools import partial

import discord
from discord.ext import tasks
from sqlalchemy.exc import SQLAlchemyError

from bot.core import deadlines
from bot.core.interactions.context import places_of
from bot.core.interactions.responder import Responder
from bot.core.play import Play
from bot.core.questions import Question
from rules.errors import Refusal
from rules.slices import in_slices
from storage import real_time
from storage.places import CampaignPlaces, ControlPlace
from storage.real_time import Alarm
from storage.unit import Caller, Unit

log = logging.getLogger(__name__)

LOOK_SECONDS = 15
AT_ONCE = 10  # for each round of the courier, or after an outage their mail would pile up


class Alarms:
    def __init__(self, bot: Responder) -> None:
        self._bot = bot

    def start(self) -> None:
        self._watch.change_interval(seconds=LOOK_SECONDS * self._bot.settings.wait_scale)
        self._watch.start()

    def stop(self) -> None:
        self._watch.cancel()

    @tasks.loop(seconds=LOOK_SECONDS)
    async def _watch(self) -> None:
        if not self._bot.is_ready():  # until then, no channel is known
            return
        try:
            await self.ring_those_due()
        except SQLAlchemyError:
            log.exception("Deadlines could not be run; the next look tries again")

    async def ring_those_due(self) -> None:
        bot, now = self._bot, discord.utils.utcnow().timestamp()
        due = await bot.store.inspect(partial(real_time.ringing, now=now))
        ours = [alarm for alarm in due if bot.settings.serves(alarm.guild_id)]
        for some in in_slices(ours, AT_ONCE):
            await asyncio.gather(*map(self._ring, some))
            bot.courier.wake()
            await asyncio.sleep(bot.settings.card_pause)

    async def _ring(self, alarm: Alarm) -> None:
        """One that cannot be saved holds up no other."""
        try:
            await self._act_or_give_up(alarm)
        except Refusal:  # the server's share of the disk is full, so it waits for room
            pass
        except Exception:
            log.exception("A deadline could not be saved; the next look tries again")

    async def _act_or_give_up(self, alarm: Alarm) -> None:
        channel = self._bot.get_channel(alarm.channel_id)
        there = places_of(channel, alarm.channel_id, alarm.guild_id) if channel else ()
        standing = await self._bot.store.whereabouts.of(ControlPlace(alarm.campaign_id, there))
        is_played = standing is CampaignPlaces.IN_PLAY
        give_up = partial(deadlines.give_up, about=alarm.key)
        try:
            await self._run(alarm, partial(deadlines.ring, about=alarm.key, is_played=is_played))
        except SQLAlchemyError:
            raise
        except Question:
            await self._run(alarm, partial(give_up, why="question"))
        except Refusal as refusal:
            await self._run(alarm, partial(give_up, why="refusal", refusal=str(refusal)))
        except Exception:
            log.exception("A deadline failed")
            await self._run(alarm, partial(give_up, why="fault"))

    async def _run(self, alarm: Alarm, action: Callable[[Play], None]) -> None:
        entry_id = discord.utils.time_snowflake(discord.utils.utcnow()) + secrets.randbits(22)
        caller = Caller(
            entry_id, 0, alarm.guild_id, alarm.channel_id, campaign_id=alarm.campaign_id
        )

        def run(unit: Unit) -> None:
            Play.unattended(unit, self._bot.dice).run(action)

        await self._bot.store.write(caller, run)
