"""Opening DM channels, so that a request that hangs holds up no other campaign's."""

import asyncio
from weakref import WeakValueDictionary

from bot.core.runtime.host import Host

SLOW_SECONDS = 1.0
REMEMBERED = 5000


class DmChannels:
    """A campaign's requests go one by one, and a slow one is left its queue to itself.

    If that was only waiting out a rate limit, the next gets a 429 and waits too, but only one a
    second joins it.
    """

    def __init__(self, bot: Host) -> None:
        self._bot = bot
        self._known: dict[int, int] = {}  # by user, the oldest first
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._queues_left = 0

    async def id_for(self, user_id: int, campaign_id: int) -> int:
        if user_id not in self._known:
            self._known[user_id] = await self._open(user_id, campaign_id)
            if len(self._known) > REMEMBERED:
                del self._known[next(iter(self._known))]
        return self._known[user_id]

    async def _open(self, user_id: int, campaign_id: int) -> int:
        turn = self._turns.setdefault(campaign_id, asyncio.Lock())
        async with turn:
            queue = campaign_id + self._queues_left
            opening = asyncio.create_task(self._bot.open_dm(user_id, queue))
            await asyncio.wait([opening], timeout=SLOW_SECONDS)
            self._queues_left += not opening.done()
        return await opening
