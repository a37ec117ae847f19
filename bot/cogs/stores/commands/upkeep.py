"""/upkeep."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands.options import searching
from bot.cogs.stores.actions import upkeep
from bot.cogs.stores.actions.upkeep import UpkeepOptions
from bot.cogs.stores.commands.stores import store_names
from bot.cogs.stores.gm_views import upkeep as views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from rules.stores.upkeep import Upkeep

cards.gm_card(Upkeep, lambda play, each: views.card(upkeep.standing(play, each)), views.REMOVED)


households = searching(upkeep.households)


class UpkeepCommands(Cog):
    @app_commands.command(
        name="upkeep", description="Say what people use up as time passes: meals, wages"
    )
    @app_commands.describe(
        who="A crew, a character or party, or several with commas between them",
        uses="For each of them, such as 3 meals, or $400",
        every="week, month, or such as 10 days, if not every day",
        store="secret, or a character for their purse, if not the common store",
        short="A modifier on their work while they go short, such as hungry -2",
    )
    @app_commands.autocomplete(who=households, store=store_names)
    async def set_upkeep(
        self,
        interaction: Interaction,
        who: str,
        uses: str,
        every: str | None = None,
        store: str | None = None,
        short: str | None = None,
    ) -> None:
        typed = UpkeepOptions(uses, every, store, short)
        await flow.act(
            interaction, lambda play: upkeep.set_up_each(play, who, typed), views.were_set
        )


@handles("upkeep.form")
async def open_form(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: upkeep.by_key(play, key), views.form)


@handles("upkeep.change")
async def change(interaction: Interaction, values: dict[str, str], key: str) -> None:
    typed = UpkeepOptions(**values)
    await flow.act(
        interaction,
        lambda play: upkeep.standing(play, upkeep.change(play, key, typed)),
        views.card,
        replace=True,
    )


@handles("upkeep.remove")
async def remove(interaction: Interaction, key: str) -> None:
    await flow.act(
        interaction, lambda play: upkeep.remove(play, key), lambda _: views.REMOVED, replace=True
    )
