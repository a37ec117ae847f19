"""The tree of slash commands, in which several cogs may add to one group."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands
from discord.utils import MISSING

from bot.core.interactions import offers, router
from bot.core.interactions.context import take_turns_as


@dataclass(frozen=True)
class CommandGroup:
    """A group such as /campaign. discord.py's own `Group` can belong to only one cog."""

    name: str
    description: str

    def command(
        self, *, name: str = MISSING, description: str
    ) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
        """Make a method of any cog one of this group's subcommands."""
        return app_commands.command(name=name, description=description, extras={"group": self})


class Tree(app_commands.CommandTree[Any]):
    def add_command(self, command: Any, /, **options: Any) -> None:
        command.description = offers.users_of(command).value + command.description
        if wanted := command.extras.get("group"):
            self._group(wanted).add_command(command)
        else:
            super().add_command(command, **options)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        take_turns_as(interaction)
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await router.report_fault(interaction, error)

    def _group(self, wanted: CommandGroup) -> app_commands.Group:
        group = self.get_command(wanted.name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(name=wanted.name, description=wanted.description)
            super().add_command(group)
        return group
