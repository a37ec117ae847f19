"""Answering one interaction: in time, once, and never showing a private message to the table."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import discord

from bot.core.delivery import permissions, wire
from bot.core.delivery.command_links import linked
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.delivery.sending import reply_nonce
from bot.core.messages.parts import Form, Message
from bot.core.messages.text import lines, small
from bot.core.runtime.discord_insides import ARRIVED_AT
from bot.core.runtime.host import Host
from storage.outbox import reply_slot

T = TypeVar("T")
Callback = Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]

ALLOWED_SECONDS = 3.0  # by Discord, for the first answer and for the journey both ways
PATIENCE_SECONDS = 1.5
TOO_LATE = (10062, 10015, 10008)  # Discord knows no such interaction, or no answer to it
ALREADY_ANSWERED = 40060


class Seat(NamedTuple):
    """The channel in which someone acts from the bot's DM, as if they had typed there."""

    guild_id: int
    channel_id: int
    places: tuple[str, ...]


class Reply:
    def __init__(self, interaction: discord.Interaction, campaign_id: int) -> None:
        self.interaction = interaction
        self.campaign_id = campaign_id
        self.seat: Seat | None = None
        self.is_thinking = False  # deferred, with a private placeholder to fill in
        self._is_answered = False  # or it may be, or it is too late
        self._posts = 0
        self._loop = asyncio.get_running_loop()
        self._arrived_at: float = interaction.extras.get(ARRIVED_AT) or self._loop.time()

    @property
    def is_open(self) -> bool:
        return not (self._is_answered or self.interaction.response.is_done())

    @property
    def tag(self) -> str:
        """For the controls and forms of a private answer, so that they keep the seat."""
        return wire.seat_tag(self.seat.channel_id) if self.seat else ""

    async def defer(self) -> None:
        await self._defer(in_place=False)

    async def in_time(self, work: Awaitable[T]) -> T:
        """Wait for work, and defer if the interaction grows old meanwhile."""
        deferrals: list[asyncio.Task[None]] = []
        timer = self._loop.call_at(
            self._arrived_at + PATIENCE_SECONDS,
            lambda: deferrals.append(asyncio.create_task(self.defer())),
        )
        try:
            return await work
        finally:
            timer.cancel()
            for deferral in deferrals:
                with contextlib.suppress(*NETWORK_ERRORS):  # the result may still get through
                    await deferral

    async def private(self, message: Message, *, replace: bool = False) -> None:
        """Show the caller alone. `replace` reuses the message they tapped, if that is private."""
        interaction = self.interaction
        ids = self.campaign_id, interaction.id
        in_place = replace and self._tapped_in_private()
        edit = wire.edited_message(self._linked(message), *ids, self.tag)
        if edit["attachments"]:
            await self._defer(in_place=in_place)
        if self.is_thinking:
            self.is_thinking = False
            await interaction.edit_original_response(**edit)
        elif not self.is_open:
            await interaction.followup.send(**wire.as_new(edit), ephemeral=True)
        elif in_place:
            await self._call_back(partial(interaction.response.edit_message, **edit))
        else:
            send = interaction.response.send_message
            await self._call_back(partial(send, **wire.as_new(edit), ephemeral=True))

    async def public(self, message: Message) -> int | None:
        """Show the table, and give the id of the message."""
        number = self._posts
        self._posts += 1
        if self.seat:
            where = small(f"Posted in <#{self.seat.channel_id}>")
            await self.private(message.but(text=lines(message.text, where), controls=()))
            return await self._post(message, number)
        try:
            return await self._answer_in_public(message, number)
        except discord.NotFound as error:
            if error.code not in TOO_LATE or not self.interaction.channel_id:
                raise
        # Discord has told them that it failed, so they would roll again if they did not see it.
        return await self._post(message, number)

    async def form(self, form: Form, route: str) -> None:
        send = self.interaction.response.send_modal
        await self._call_back(partial(send, wire.modal(form, route)))

    @property
    def can_open_form(self) -> bool:
        return self.is_open and self.interaction.type is not discord.InteractionType.modal_submit

    async def _defer(self, *, in_place: bool) -> None:
        # Always privately: what fills the placeholder is shown to whoever could see it.
        if self.is_open:
            send = self.interaction.response.defer
            self.is_thinking = True  # even if we never hear, since it may have worked
            await self._call_back(partial(send, ephemeral=True, thinking=not in_place))

    async def _answer_in_public(self, message: Message, number: int) -> int | None:
        interaction = self.interaction
        if self.is_open:
            parts = self._parts(message)
            if "files" not in parts:
                return await self._call_back(partial(interaction.response.send_message, **parts))
            await self.defer()
        if self.is_thinking:
            async with self._at_most(1):
                await self.private(Message("Done."))
        # A follow-up would hang from the private answer, which to everyone else is a reply to a
        # message that cannot be loaded. It serves only where the bot may not post by itself.
        if not permissions.lacking_here(interaction):
            with contextlib.suppress(discord.Forbidden):
                return await self._post(message, number)
        posted: discord.WebhookMessage = await interaction.followup.send(
            **self._parts(message), wait=True
        )
        return posted.id

    async def _post(self, message: Message, number: int) -> int:
        interaction = self.interaction
        channel_id = self.seat.channel_id if self.seat else interaction.channel_id
        channel = interaction.client.get_partial_messageable(channel_id or 0)
        nonce = reply_nonce(reply_slot(interaction.id, number))
        return (await channel.send(**self._parts(message), nonce=nonce)).id

    async def _call_back(self, send: Callback, *, may_repeat: bool = True) -> int | None:
        """Give the first answer, and the id of its message. Discord takes one at most."""
        self._is_answered = True
        try:
            async with self._at_most(1):
                response = await send()
        except discord.HTTPException as error:
            if error.code not in (ALREADY_ANSWERED, *TOO_LATE):
                self._is_answered = self.is_thinking = False
                raise
            return await self._find_answer(is_sure=error.code == ALREADY_ANSWERED)
        except NETWORK_ERRORS:  # we never heard, so it may have worked
            if may_repeat and self._loop.time() - self._arrived_at < ALLOWED_SECONDS:
                return await self._call_back(send, may_repeat=False)
            return await self._find_answer(is_sure=False)
        return response.message_id if response else None

    async def _find_answer(self, *, is_sure: bool) -> int | None:
        """Ask Discord whether an answer took effect. It raises NotFound if none did."""
        try:
            async with self._at_most(1 / 4):
                return (await self.interaction.original_response()).id
        except NETWORK_ERRORS:
            if is_sure:
                return None
            raise

    def _at_most(self, share_of_patience: float) -> asyncio.Timeout:
        """For the interaction's own requests, which discord.py would repeat for 25 s.

        These really stop, so that none can arrive after the courier has posted in its place.
        """
        patience = cast(Host, self.interaction.client).settings.patience
        return asyncio.timeout(patience * share_of_patience)

    def _parts(self, message: Message) -> dict[str, Any]:
        """Made afresh for each request, which uses up their files."""
        return wire.new_message(self._linked(message), self.campaign_id, self.interaction.id)

    def _linked(self, message: Message) -> Message:
        if self.interaction.guild_id is None:  # commands cannot be used in a DM
            return message
        return linked(message, cast(Host, self.interaction.client).command_ids)

    def _tapped_in_private(self) -> bool:
        tapped = self.interaction.message
        return tapped is not None and (tapped.flags.ephemeral or self.interaction.guild_id is None)
