"""Of a series of posts, such as one character's rolls on a task, only the newest keeps its buttons.

This is only tidying, so it is done after the reply and left undone wherever it would cost anything.
"""

import contextlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import discord

from bot.core.delivery import wire
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.messages.parts import Button, Menu, Message

TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes
MOST_SERIES = 2000
POSTS_KEPT = 3  # of a series, for an undo to go back to


class SeriesPost(NamedTuple):
    campaign_id: int
    message_id: int | None  # None unless it was the interaction's answer
    controls: Sequence[Button | Menu]


class _Made(NamedTuple):
    post: SeriesPost
    entry_id: int
    # An edit through its own interaction takes nothing from the bot's requests a second.
    webhook: discord.Webhook
    made_at: float


class NewestPosts:
    def __init__(self) -> None:
        self._series: dict[tuple[int | None, str], list[_Made]] = {}  # the oldest first

    async def follow(
        self, interaction: discord.Interaction, series: str, post: SeriesPost, *, tidy: bool
    ) -> None:
        """Note a series' new post."""
        key, now = (interaction.channel_id, series), interaction.created_at.timestamp()
        earlier = self._series.pop(key, [])
        made = _Made(post, interaction.id, interaction.followup, now)
        self._series[key] = [*earlier, made][-POSTS_KEPT:]
        if len(self._series) > MOST_SERIES:
            del self._series[next(iter(self._series))]
        if tidy and earlier:
            await _show_controls(earlier[-1], (), now)

    async def go_back(self, interaction: discord.Interaction, undone: Collection[int]) -> None:
        """Where an undo has taken a series' newest post, the one before gets its buttons again."""
        newest_again = []
        for key, posts in list(self._series.items()):
            if left := [each for each in posts if each.entry_id not in undone]:
                self._series[key] = left
                newest_again += [] if left[-1] is posts[-1] else left[-1:]
            else:
                del self._series[key]
        for made in newest_again:
            await _show_controls(made, made.post.controls, interaction.created_at.timestamp())


async def _show_controls(made: _Made, controls: Sequence[Button | Menu], now: float) -> None:
    campaign_id, message_id, _ = made.post
    if message_id and now - made.made_at < TOKEN_SECONDS:
        edit = wire.edited_message(Message("", controls=controls), campaign_id, made.entry_id)
        with contextlib.suppress(*NETWORK_ERRORS):
            await made.webhook.edit_message(message_id, view=edit["view"])
