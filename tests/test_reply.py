"""When a reply defers."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.core.interactions.reply import PATIENCE_SECONDS, Reply
from bot.core.interactions.tree import Tree
from bot.core.runtime.discord_insides import ARRIVED_AT
from bot.core.runtime.host import Host
from bot.runtime.config import Settings


@pytest.mark.parametrize(("queued_for", "defers"), [(PATIENCE_SECONDS, True), (-60, False)])
async def test_the_wait_before_deferring_counts_from_arrival(tmp_path, queued_for, defers):
    async def defer(**how):
        deferrals.append(how)

    deferrals = []
    settings = Settings(database_url=f"sqlite:///{tmp_path}/a.db")
    async with Host(settings, None, None, Tree) as bot:
        response = SimpleNamespace(defer=defer, is_done=lambda: False)
        interaction = SimpleNamespace(client=bot, extras={}, response=response)
        bot.dispatch("interaction", interaction)
        interaction.extras[ARRIVED_AT] -= queued_for
        await Reply(interaction, 1).in_time(asyncio.sleep(0.01))
    assert deferrals == ([{"ephemeral": True, "thinking": True}] if defers else [])
