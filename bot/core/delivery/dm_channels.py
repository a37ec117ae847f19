"""Opening DM channels, so that a request that hangs holds up nobody else's."""

import asyncio

import discord
from discord.http import Route

SLOW_SECONDS = 1.0
REMEMBERED = 5000


class DmChannels:
    """discord.py queues all these requests in one rate bucket, behind any that is stuck.

    Here they go one by one, and a slow one is left the bucket to itself. If it was only waiting out
    a rate limit, the next gets a 429 and waits too, but only one a second joins it.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: dict[int, int] = {}  # by user, the oldest first
        self._turn = asyncio.Lock()
        self._bucket = 0

    async def id_for(self, user_id: int) -> int:
        if user_id not in self._known:
            self._known[user_id] = await self._open(user_id)
            if len(self._known) > REMEMBERED:
                del self._known[next(iter(self._known))]
        return self._known[user_id]

    async def _open(self, user_id: int) -> int:
        async with self._turn:
            # The path has no place for a channel, so that only chooses the bucket.
            route = Route("POST", "/users/@me/channels", channel_id=self._bucket)
            opening = asyncio.create_task(
                self._client.http.request(route, json={"recipient_id": user_id})
            )
            try:
                await asyncio.wait([opening], timeout=SLOW_SECONDS)
            except asyncio.CancelledError:  # the bot is stopping
                opening.cancel()
                raise
            if not opening.done():
                self._bucket += 1
        return int((await opening)["id"])
