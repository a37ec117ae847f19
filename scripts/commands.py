"""Writes docs/commands.md from the command tree: `python -m scripts.commands`."""

import asyncio
from functools import cache
from pathlib import Path

from discord import app_commands

from bot.client import Spadework
from bot.runtime.config import Settings

PAGE = Path("docs/commands.md")
HEAD = """# Commands

Made from the command tree by `make docs`. An option in [brackets] may be left out.
"""


@cache
def command_tree() -> app_commands.CommandTree[Spadework]:
    bot = Spadework(Settings())
    asyncio.run(bot.load_cogs())
    return bot.tree


def reference() -> str:
    tree = command_tree()
    parts = [HEAD]
    for top in sorted(tree.get_commands(), key=lambda command: command.name):
        parts.append(f"## /{top.name}\n")
        leaves = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        parts += [entry(leaf) for leaf in sorted(leaves, key=lambda command: command.name)]
    return "\n".join(parts)


def entry(command: app_commands.Command) -> str:
    options = command.parameters
    usage = [o.display_name if o.required else f"[{o.display_name}]" for o in options]
    rows = [f"**`{' '.join([f'/{command.qualified_name}', *usage])}`**: {command.description}\n"]
    for option in options:
        choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
        rows.append(f"- `{option.display_name}`: {option.description}{choices and f' ({choices})'}")
    return "\n".join(rows).rstrip() + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
