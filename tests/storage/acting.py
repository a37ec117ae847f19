"""Running small actions straight on a store."""

import asyncio
import itertools

from bot.core.play import Play
from rules.model import Noted
from storage import campaigns
from storage.effort import SMALL_ACTION
from storage.unit import Caller

interactions = itertools.count(1000)


async def start(store, *servers):
    """Each server's campaign has the server's own id."""
    for server in servers:
        await store.write(Caller(server, 5, server), campaigns.create)


def do(run, action, *, server=1, undoable=True, dice=None):
    def logged(play):
        play.log(Noted(text="Done."))
        play.undoable = undoable
        return action(play)

    caller = Caller(next(interactions), 5, server, campaign_id=server)
    return run(caller, lambda unit: Play(unit, dice).run(logged))


def saving(*records):
    return lambda play: play.records.save(*records)


def large(action):
    def run(play):
        play.unit.effort.add(SMALL_ACTION + 1)
        return action(play)

    return run


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.001)
