"""Of a series of posts, such as one character's rolls on a task, only the newest keeps its buttons.

This is only tidying, so it is done after the reply and left undone wherever it would cost anything.
"""

import contextlib
from typing import NamedTuple

import discord

from bot.core.delivery.network import NETWORK_ERRORS

TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes
MOST_SERIES = 2000


class _Post(NamedTuple):
    # An edit through its own interaction takes nothing from the bot's requests a second.
    webhook: discord.Webhook
    message_id: int
    made_at: float


class NewestPosts:
    def __init__(self) -> None:
        self._posts: dict[tuple[int | None, str], _Post] = {}  # the oldest first

    async def follow(
        self, interaction: discord.Interaction, series: str, message_id: int | None, *, tidy: bool
    ) -> None:
        """Note a series' new post. `message_id` is None unless it was the interaction's answer."""
        key, now = (interaction.channel_id, series), interaction.created_at.timestamp()
        earlier = self._posts.pop(key, None)
        if message_id:
            self._posts[key] = _Post(interaction.followup, message_id, now)
        if len(self._posts) > MOST_SERIES:
            del self._posts[next(iter(self._posts))]
        if tidy and earlier and now - earlier.made_at < TOKEN_SECONDS:
            with contextlib.suppress(*NETWORK_ERRORS):
                await earlier.webhook.edit_message(earlier.message_id, view=None)
