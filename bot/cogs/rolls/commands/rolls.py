"""/roll, Luck on it, and showing a secret roll."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import cast
from bot.cogs.characters.commands import options
from bot.cogs.rolls.actions import any_roll, checks, contests, reactions, rolls, secret_rolls
from bot.cogs.rolls.actions import dice as dice_actions
from bot.cogs.rolls.gm_views import rolls as gm_views
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone, gives_examples
from bot.core.interactions.router import handles
from bot.core.messages import events
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.checks import DIFFICULTY_WORDS
from rules.rolling.formulas import starts_as_dice
from rules.time_spent import BONUS_FOR_TIMES_AS_LONG

MODIFIER = "To the skill: -2, dark -3, very hard, extra time x4 or haste 50%"
WITH_NO_LEVEL = ("Thrust", "Swing", "Reaction")
VERSUS = "A Quick Contest: against a number or, for a GM, a skill such as Guard Per"


@gives_examples
@suggesting
def modifiers(_: Play) -> list[str]:
    times = [f"extra time x{times}" for times in BONUS_FOR_TIMES_AS_LONG]
    return [*DIFFICULTY_WORDS, *times, "haste 50%"]


async def rollable(interaction: Interaction, typed: str) -> flow.Choices:
    def names(play: Play) -> list[str]:
        if starts_as_dice(typed) and not typed.isalpha():
            return [typed]  # or a phone would send the first name that is offered
        who = cast.character_meant(play, interaction.namespace.character)
        return [*checks.rollable_names(who), *WITH_NO_LEVEL]

    return await flow.suggest(interaction, typed, names)


async def opponents(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lambda play: contests.opponents(play, typed))


class RollCommands(Cog):
    @for_everyone
    @app_commands.command(description="Roll a skill, an attribute, a defence, a weapon or any dice")
    @app_commands.describe(
        check="A skill, attribute, number, defence, weapon, Fright Check, reaction, or 2d+1 cut",
        modifier=MODIFIER,
        secret="Only the GM sees the result",
        character=options.CHARACTER,
        dice="The total of real dice, with nothing added, if you rolled them yourself",
        versus=VERSUS,
    )
    @app_commands.autocomplete(
        check=rollable, modifier=modifiers, character=options.characters, versus=opponents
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
        await flow.act(
            interaction,
            lambda play: any_roll.roll(
                play, check, modifier, character, dice, versus, secret=secret
            ),
            gm_views.own_roll,
        )


@handles("roll.damage")
async def roll_damage(interaction: Interaction, entry: str, place: str) -> None:
    await flow.act(
        interaction,
        lambda play: dice_actions.roll_damage(play, int(entry), int(place)),
        gm_views.own_roll,
    )


@handles("reaction.tick")
async def tick(interaction: Interaction, entry: str, place: str) -> None:
    await flow.act(
        interaction,
        lambda play: reactions.tick(play, int(entry), int(place)),
        events.message,
        replace=True,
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
