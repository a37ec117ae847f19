"""All that the bot needs of discord.py's private parts.

pyproject.toml allows only the versions with which this file is tested.
"""

import asyncio
from datetime import timedelta
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks
from discord.http import Route

ARRIVED_AT = "arrived_at"  # in an interaction's extras, by the event loop's clock


def suggester_of(option: app_commands.Parameter) -> Any:
    """The function behind an option's autocomplete, or None."""
    return option.command._params[option.name].autocomplete


def put_off(loop: tasks.Loop[Any], seconds: float) -> None:
    """Move a running loop's timetable, from which it counts all its later turns."""
    if due := loop.next_iteration:
        loop._next_iteration = due + timedelta(seconds=seconds)  # type: ignore[assignment]


class Bot(commands.AutoShardedBot):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._requests: set[asyncio.Task[Any]] = set()
        self._plain_request = self.http.request
        self.http.request = self._request_to_its_end  # type: ignore[method-assign]

    async def _request_to_its_end(self, route: Route, **options: Any) -> Any:
        """A caller may stop waiting, but no request is ever cancelled.

        Cancelled while it waits out a global rate limit, one would leave all later ones waiting
        for good. Answers to interactions are outside that limit, and do not come this way.
        """
        request = asyncio.create_task(self._plain_request(route, **options))
        self._requests.add(request)
        request.add_done_callback(self._requests.discard)
        return await asyncio.shield(request)

    @property
    def is_globally_limited(self) -> bool:
        is_over = self.http._global_over  # which is missing until the bot has logged in
        return bool(is_over) and not is_over.is_set()

    async def open_dm(self, user_id: int, queue: int) -> int:
        """Give the id of someone's DM channel. `create_dm` has one queue for everybody."""
        # The path has no place for a channel, so that only chooses the rate bucket.
        route = Route("POST", "/users/@me/channels", channel_id=queue)
        return int((await self.http.request(route, json={"recipient_id": user_id}))["id"])

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """`fetch_member` needs the server, which may be on another process's shard."""
        try:
            await self.http.get_member(guild_id, user_id)
        except discord.NotFound:
            return True
        return False

    def dispatch(self, event: str, /, *args: Any, **options: Any) -> None:
        if event == "interaction":  # on a busy bot, its handler starts a good while later
            args[0].extras[ARRIVED_AT] = asyncio.get_running_loop().time()
        super().dispatch(event, *args, **options)

    async def run_command(self, interaction: discord.Interaction, typed: dict[str, Any]) -> None:
        """Run a command from what Discord sent for an earlier interaction."""
        command: Any = self.tree.get_command(typed["name"])
        options = typed.get("options", [])
        while isinstance(command, app_commands.Group):
            (chosen,) = options
            command, options = command.get_command(chosen["name"]), chosen.get("options", [])
        given = app_commands.Namespace(interaction, typed.get("resolved", {}), options)
        await command._invoke_with_namespace(interaction, given)
