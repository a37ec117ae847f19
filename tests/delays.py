"""Stopping the bot's messages at any moment of their delivery, while play goes on."""

import asyncio
import contextlib
import re
from functools import partial
from unittest import mock

from simcord.http.client import FakeHTTPClient

from bot.core.delivery.courier import Courier
from storage import deliveries
from tests.tables import restart

MOMENTS = (
    "in the outbox",
    "during a rate limit",
    "in flight",
    "after a failed try",
    "after an unacknowledged try",
    "in flight over a restart",
    "delivered",
)


@contextlib.asynccontextmanager
async def delivery_stopped(table, moment):
    """Each new message gets as far as this moment, and goes on once the block is over."""
    is_over, request = asyncio.Event(), FakeHTTPClient.request

    async def stopping(http, route, **options):
        send = partial(request, http, route, **options)
        if route.method != "POST" or not re.search(r"/channels/\d+/messages$", route.url):
            return await send()
        sent = await send() if re.search("flight|unacknowledged", moment) else None
        if "try" in moment:
            raise ConnectionResetError
        await table.env.external_wait(is_over.wait(), reason=moment)
        return sent or await send()

    with contextlib.ExitStack() as patches:
        if moment == "in the outbox":
            patches.enter_context(mock.patch.object(Courier, "wake"))
        elif moment != "delivered":
            patches.enter_context(mock.patch.object(FakeHTTPClient, "request", stopping))
        yield
    if "restart" in moment:
        with mock.patch.object(table.bot.courier, "wake"):  # a killed bot saves nothing more
            await restart(table)
    is_over.set()
    await table.env.settle()
    await table.bot.store.chore(deliveries.end_leases)  # as if the pause between tries were over
    with table.env._bot_scope():  # simcord waits only for tasks that the bot began
        table.bot.courier.wake()
    await table.env.settle()
