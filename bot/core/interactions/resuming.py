"""An answer arrives: the command or control that led to the question is run again with it."""

from collections.abc import Callable

import discord

from bot.core.interactions import flow, router, waiting
from bot.core.messages.parts import Message
from bot.core.play import Play

ONLY_SAVED = Message(
    "Saved. That question was old, so I did nothing else. "
    "If `/log` lacks your result, type the command again."
)


async def resume(
    interaction: discord.Interaction,
    token: str,
    answer: Callable[[Play], None],
    *,
    worth_saving: bool = False,
) -> None:
    """Apply every answer in order and run the action that asked, in one transaction.

    Only a `FormAnswer` is stored, and so outlasts a further question.
    """
    found = await flow.reply_to(interaction).in_time(waiting.take_up(interaction, token, answer))
    if found and "custom_id" in found.origin:
        await router.serve(interaction, found.origin)
    elif found:
        await flow.bot_of(interaction).run_command(interaction, found.origin)
    elif worth_saving:
        await flow.act(interaction, answer, lambda _: ONLY_SAVED)
    else:
        await flow.refuse(interaction, waiting.EXPIRED)
