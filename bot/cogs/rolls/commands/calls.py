"""/ask, and the controls on its cards."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.rolls.actions import called_rolls, calling, posted_calls
from bot.cogs.rolls.commands import rolls as roll_options
from bot.cogs.rolls.gm_views import calls as gm_views
from bot.cogs.rolls.player_views import calls as views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.suggesting import suggesting
from rules.rolling.calls import Call, CallMode
from rules.waits import DUE_OPTION

cards.table_card(Call, lambda _, call: call.seen())
cards.gm_card(Call, lambda _, call: gm_views.panel(call))


async def people(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lambda play: calling.who_to_offer(play, typed))


callable_rolls = suggesting(calling.what_to_offer)


class CallCommands(Cog):
    @app_commands.command(description="Call for a roll: each player taps once")
    @app_commands.describe(
        check="A skill, an attribute, a defence, Fright Check, or a trait with self-control",
        who="Characters or crews, with commas between them; the whole party if left out",
        modifier=roll_options.MODIFIER,
        mode="each: for themselves, if left out. all: all must pass. any: one is enough",
        secret="Roll for everyone at once, and show the table nothing",
        versus="A Quick Contest: against a number, or a skill such as Guard Per",
        due=f"{DUE_OPTION}. The missing rolls are then made",
    )
    @app_commands.autocomplete(
        check=callable_rolls,
        who=people,
        modifier=roll_options.modifiers,
        versus=roll_options.opponents,
    )
    async def ask(
        self,
        interaction: Interaction,
        check: str,
        who: str | None = None,
        modifier: str | None = None,
        mode: Literal["each", "all", "any"] = "each",
        secret: bool = False,
        versus: str | None = None,
        due: str | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: calling.call_for(
                play, check, who, modifier, CallMode(mode), versus, secret=secret, due=due
            ),
            gm_views.made,
        )


@handles("ask.roll")
async def roll_own(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: called_rolls.roll_own(play, key), views.own_rolls)


@handles("ask.luck")
async def use_luck(interaction: Interaction, key: str) -> None:
    await flow.act(
        interaction, lambda play: called_rolls.use_luck(play, key), views.own_rolls, replace=True
    )


@handles("ask.rest")
@handles("ask.for")
async def roll_for_absent(interaction: Interaction, key: str, character: str | None = None) -> None:
    await flow.act(
        interaction,
        lambda play: calling.roll_for_absent(play, key, character),
        gm_views.panel,
        replace=True,
    )


@handles("ask.close")
async def close(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: calling.close(play, key), gm_views.panel, replace=True)


@handles("ask.why")
async def why(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction, lambda play: posted_calls.as_the_caller_sees(play, key), gm_views.why
    )
