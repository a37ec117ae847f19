"""/roll, Luck on it, and showing a secret roll."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.rolls.actions import contests, rolls, secret_rolls
from bot.cogs.rolls.gm_views import rolls as gm_views
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.messages import events
from rules.checks import DIFFICULTY_WORDS
from rules.time_spent import BONUS_FOR_TIMES_AS_LONG

MODIFIER = "To the skill: -2, dark -3, very hard, extra time x4 or haste 50%"
VERSUS = "A Quick Contest: against a number or, for a GM, a skill such as Guard Per"


async def modifiers(interaction: Interaction, typed: str) -> flow.Choices:
    times = [f"extra time x{times}" for times in BONUS_FOR_TIMES_AS_LONG]
    return await flow.suggest(
        interaction, typed, lambda _: [*DIFFICULTY_WORDS, *times, "haste 50%"]
    )


async def opponents(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lambda play: contests.opponents(play, typed))


class RollCommands(Cog):
    @app_commands.command(description="Roll against a skill, an attribute or a number")
    @app_commands.describe(
        check="A skill, an attribute or a number",
        modifier=MODIFIER,
        secret="Only the GM sees the result",
        character=options.CHARACTER,
        dice=options.DICE,
        versus=VERSUS,
    )
    @app_commands.autocomplete(
        check=options.skills, modifier=modifiers, character=options.characters, versus=opponents
    )
    async def roll(
        self,
        interaction: Interaction,
        check: str,
        modifier: str | None = None,
        secret: bool = False,
        character: str | None = None,
        dice: int | None = None,
        versus: str | None = None,
    ) -> None:
        if versus:
            await flow.act(
                interaction,
                lambda play: contests.roll(
                    play, check, versus, modifier, character, dice, secret=secret
                ),
                lambda for_gm: events.message(for_gm) if for_gm else None,
            )
        else:
            await flow.act(
                interaction,
                lambda play: rolls.roll(play, check, modifier, character, dice, secret=secret),
                lambda for_gm: gm_views.own_roll(for_gm) if for_gm else None,
            )


@handles("roll.luck")
async def use_luck(interaction: Interaction, entry: str) -> None:
    await flow.act(interaction, lambda play: rolls.use_luck(play, int(entry)))


@handles("secret.table")
async def show_table(interaction: Interaction, entry: str) -> None:
    await flow.act(
        interaction, lambda play: secret_rolls.show_table(play, int(entry)), gm_views.shown_in
    )


@handles("secret.players")
@handles("secret.player")
async def show_players(interaction: Interaction, entry: str, character: str | None = None) -> None:
    await flow.act(
        interaction,
        lambda play: secret_rolls.show_players(play, int(entry), character),
        gm_views.shown_to,
    )
