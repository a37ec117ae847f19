"""Answering one interaction: in time, and never showing a private message to the table."""

import asyncio
import contextlib
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.delivery import wire
from bot.delivery.network import NETWORK_ERRORS
from bot.views.parts import Form, Message

T = TypeVar("T")
PATIENCE_SECONDS = 2.0  # Discord allows 3
QUICK_UPLOAD = 200_000  # bytes; more might not be uploaded within those 3 s
TOO_LATE = (10062, 10015)  # Discord no longer knows the interaction
ALREADY_ANSWERED = 40060


class Reply:
    def __init__(self, interaction: discord.Interaction, campaign_id: int) -> None:
        self.interaction = interaction
        self.campaign_id = campaign_id
        self.is_thinking = False  # deferred, with a private placeholder to fill in
        self._is_answered = False

    @property
    def is_open(self) -> bool:
        return not (self._is_answered or self.interaction.response.is_done())

    async def defer(self) -> None:
        # Always privately: what fills the placeholder is shown to whoever could see it.
        if self.is_open:
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=True)
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:  # a retry, after a 5xx that had worked
                    raise
            self.is_thinking = self._is_answered = True

    async def in_time(self, work: Awaitable[T]) -> T:
        """Wait for work, and defer if it is slow."""
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            PATIENCE_SECONDS, lambda: deferrals.append(asyncio.create_task(self.defer()))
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
        if sum(len(file.data) for file in message.files) > QUICK_UPLOAD:
            await self.defer()
        if self.is_thinking:
            self.is_thinking = False
            await interaction.edit_original_response(**wire.edited_message(message, *ids))
        elif not self.is_open:
            await interaction.followup.send(**wire.new_message(message, *ids), ephemeral=True)
        elif replace and self._tapped_in_private():
            await interaction.response.edit_message(**wire.edited_message(message, *ids))
        else:
            parts = wire.new_message(message, *ids)
            await interaction.response.send_message(**parts, ephemeral=True)

    async def public(self, message: Message) -> int | None:
        """Show the table, and give the id of the message."""
        try:
            return await self._answer_in_public(message)
        except discord.NotFound as error:
            channel = self.interaction.channel
            if error.code not in TOO_LATE or not isinstance(channel, discord.abc.Messageable):
                raise
        # Discord has told them that it failed, so they would roll again if they did not see it.
        parts = wire.new_message(message, self.campaign_id, self.interaction.id)
        return (await channel.send(**parts)).id

    async def _answer_in_public(self, message: Message) -> int | None:
        interaction = self.interaction
        parts = wire.new_message(message, self.campaign_id, interaction.id)
        if self.is_open:
            try:
                return (await interaction.response.send_message(**parts)).message_id
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
                self._is_answered = True  # a retry, after a 5xx that had worked
                return None
        if self.is_thinking:
            await self.private(Message("Done."))
        # A follow-up would hang from the private answer, which to everyone else is a reply to a
        # message that cannot be loaded. It serves only where the bot may not post by itself.
        if self._may_post():
            with contextlib.suppress(discord.Forbidden):
                channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
                return (await channel.send(**parts)).id
            parts = wire.new_message(message, self.campaign_id, interaction.id)
        posted: discord.WebhookMessage = await interaction.followup.send(**parts, wait=True)
        return posted.id

    async def form(self, form: Form, route: str) -> None:
        await self.interaction.response.send_modal(wire.modal(form, route))

    @property
    def can_open_form(self) -> bool:
        return self.is_open and self.interaction.type is not discord.InteractionType.modal_submit

    def _may_post(self) -> bool:
        may = self.interaction.app_permissions
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        sends = may.send_messages_in_threads if in_thread else may.send_messages
        return sends and may.view_channel and may.embed_links and may.attach_files

    def _tapped_in_private(self) -> bool:
        tapped = self.interaction.message
        return tapped is not None and (tapped.flags.ephemeral or self.interaction.guild_id is None)
