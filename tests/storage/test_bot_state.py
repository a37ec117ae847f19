import asyncio
import contextlib
from functools import partial

from storage import bot_state
from storage.store import Store


async def test_two_processes_may_remember_one_fact_at_once(new_database):
    url = new_database()
    async with contextlib.AsyncExitStack() as stack:
        stores = [Store(url), Store(url)]
        for store in stores:
            stack.push_async_callback(store.close)
            await store.open()
        for name in map(str, range(20)):
            remember = partial(bot_state.remember, name=name, value="first")
            await asyncio.gather(*(store.chore(remember) for store in stores))
        await stores[0].chore(partial(bot_state.remember, name="0", value="second"))
        assert await stores[1].inspect(partial(bot_state.recall, name="0")) == "second"
