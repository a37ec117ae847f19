"""People's names for where Discord shows a mention as a bare id: menus, suggestions and files."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.core.interactions.context import bot_of
from bot.core.messages.parts import Menu, Message

PATIENCE = 1.0  # seconds, of the three that Discord allows for an answer
MAX_LOOKED_UP = 20
_MENTION = re.compile(r"<@([0-9]+)>")


async def named(interaction: discord.Interaction, texts: Sequence[str]) -> list[str]:
    """The texts with a name for each mention. Names are not stored, so Discord is asked."""
    wanted = dict.fromkeys(int(each) for text in texts for each in _MENTION.findall(text))
    names = {interaction.user.id: interaction.user.display_name}
    # During a global rate limit, each key typed would add to the requests that wait for its end.
    if (guild := interaction.guild) and not bot_of(interaction).is_globally_limited:
        others = [user_id for user_id in wanted if user_id not in names][:MAX_LOOKED_UP]
        asked = [asyncio.wait_for(guild.fetch_member(user_id), PATIENCE) for user_id in others]
        found = await asyncio.gather(*asked, return_exceptions=True)
        names |= {each.id: each.display_name for each in found if isinstance(each, discord.Member)}
    return [_MENTION.sub(lambda found: names.get(int(found[1]), "someone"), text) for text in texts]


async def with_names(interaction: discord.Interaction, message: Message) -> Message:
    """For a message whose menus, or files of text, may mention people."""
    controls = [
        await _menu_with_names(interaction, each) if isinstance(each, Menu) else each
        for each in message.controls
    ]
    texts = await named(interaction, [file.data.decode() for file in message.files])
    files = [
        replace(file, data=text.encode()) for file, text in zip(message.files, texts, strict=True)
    ]
    return message.but(controls=controls, files=files)


async def _menu_with_names(interaction: discord.Interaction, menu: Menu) -> Menu:
    labels = await named(interaction, [option.label for option in menu.options])
    options = [replace(each, label=label) for each, label in zip(menu.options, labels, strict=True)]
    return replace(menu, options=options)
