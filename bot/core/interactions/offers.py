"""Whom each command is offered to: in its description, in Discord's picker, and on the desks.

A command is the GM's unless it says otherwise. This grants nothing: its action checks the caller.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from discord import Permissions, app_commands

Command = app_commands.Command[Any, ..., None]
Suggester = TypeVar("Suggester", bound=Callable[..., Any])


class Users(Enum):
    """Each value is how the descriptions of their commands begin."""

    EVERYONE = ""
    GMS = "GM: "
    MANAGERS = "Manage Server: "
    GMS_OR_MANAGERS = "GM or Manage Server: "


def offered_to(users: Users, *, gm_options: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Goes above a command's other decorators. `gm_options` are left off a player's forms."""

    def declare(command: Command) -> Command:
        command.extras |= {"users": users, "gm_options": gm_options}
        described = {
            each.name: each.description + " (GM)" * (each.display_name in gm_options)
            for each in command.parameters
        }
        return app_commands.describe(**described)(command)

    return declare


for_everyone = offered_to(Users.EVERYONE)


def users_of(command: Command) -> Users:
    return Users(command.extras.get("users", Users.GMS))


def is_offered(command: Command, *, is_gm: bool, manages_server: bool) -> bool:
    return {
        Users.EVERYONE: True,
        Users.GMS: is_gm,
        Users.MANAGERS: manages_server,
        Users.GMS_OR_MANAGERS: is_gm or manages_server,
    }[users_of(command)]


def options_of(command: Command, *, is_gm: bool) -> list[app_commands.Parameter]:
    withheld = () if is_gm else command.extras.get("gm_options", ())
    return [each for each in command.parameters if each.display_name not in withheld]


def commands_in(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    """By whole name, such as "task new"."""
    found = tree.walk_commands()
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def hide_from_players(tree: app_commands.CommandTree[Any]) -> None:
    """Discord can hide only a whole group, so one that has any GM's command goes.

    It cannot tell who is a GM either, so the GM's desk stays.
    """
    for name, command in commands_in(tree).items():
        if users_of(command) is not Users.EVERYONE and name != "gm":
            (command.root_parent or command).default_permissions = Permissions(manage_guild=True)


only_examples: set[Callable[..., Any]] = set()


def gives_examples(suggester: Suggester) -> Suggester:
    """For an autocomplete whose option is mostly typed, as a modifier is. A form has no menu."""
    only_examples.add(suggester)
    return suggester
