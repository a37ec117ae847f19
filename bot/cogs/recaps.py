"""/recap and its Post button."""

from discord import Interaction, app_commands

from bot.actions import recaps
from bot.interactions import flow
from bot.interactions.router import handles
from bot.views.parts import Message
from bot.views.player import recaps as views


@app_commands.command(description="The story in this channel since the last recap, ready to post")
async def recap(interaction: Interaction) -> None:
    await flow.look(interaction, recaps.so_far, views.preview, long=True)


@handles("recap.post")
async def post(interaction: Interaction) -> None:
    posted = Message("Posted. The next `/recap` starts from here.")
    await flow.act(interaction, recaps.post, lambda _: posted, long=True, replace=True)
