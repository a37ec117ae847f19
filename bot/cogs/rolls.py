from discord import Interaction, app_commands

from bot.actions import rolls
from bot.cogs import options
from bot.interactions import flow
from bot.views import events


@app_commands.command(description="Roll against a skill, an attribute or a number")
@app_commands.describe(
    check="A skill, an attribute or a number",
    modifier=options.MODIFIER,
    secret="Only the GM sees the result",
    character=options.CHARACTER,
    dice=options.DICE,
)
@app_commands.autocomplete(
    check=options.skills, modifier=options.difficulties, character=options.characters
)
async def roll(
    interaction: Interaction,
    check: str,
    modifier: str | None = None,
    secret: bool = False,
    character: str | None = None,
    dice: int | None = None,
) -> None:
    await flow.act(
        interaction,
        lambda play: rolls.roll(play, check, modifier, character, dice, secret=secret),
        lambda for_gm: events.message(for_gm) if for_gm else None,
    )
