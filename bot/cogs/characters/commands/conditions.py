from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import conditions
from bot.cogs.characters.actions.conditions import ConditionOptions
from bot.cogs.characters.commands import options
from bot.cogs.characters.gm_views import conditions as views
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from rules.people.changes import ConditionChange


class ConditionCommands(Cog):
    @app_commands.command(description="Injury, absence, a personal modifier or a death")
    @app_commands.describe(
        who="A character or a crew, or several with commas. With nothing else, shows how they are",
        hurt="HP lost. They rest, and heal as days pass",
        heal="HP regained at once",
        away="Such as: 2 weeks, or until 9 May",
        modifier="On all their rolls, such as: shock -2. Lift it with: shock 0",
        lasts="How long the modifier lasts, such as: 1s. Leave out for until you lift it",
        dead="They keep their sheet, and leave every task, crew and plan",
    )
    @app_commands.autocomplete(who=options.characters_and_crews)
    async def condition(
        self,
        interaction: Interaction,
        who: str,
        hurt: int | None = None,
        heal: int | None = None,
        away: str | None = None,
        modifier: str | None = None,
        lasts: str | None = None,
        dead: bool | None = None,
    ) -> None:
        typed = ConditionOptions(hurt, heal, away, modifier, lasts, dead)
        await flow.act(interaction, lambda play: conditions.as_typed(play, who, typed), views.card)


@handles("condition.work")
async def work_or_rest(interaction: Interaction, subject: str, works: str) -> None:
    await _change(interaction, subject, ConditionChange(sent_back=works == "1"))


@handles("condition.care")
async def give_care(interaction: Interaction, subject: str, carer: str) -> None:
    await _change(interaction, subject, ConditionChange(carer=carer.removeprefix(views.NOBODY)))


@handles("condition.lift")
async def lift(interaction: Interaction, subject: str, mark: str) -> None:
    await flow.act(
        interaction, lambda play: conditions.lift(play, subject, mark), views.card, replace=True
    )


@handles("condition.tell")
async def tell_table(interaction: Interaction, entry: str) -> None:
    await flow.act(
        interaction,
        lambda play: conditions.tell_table(play, int(entry)),
        lambda _: Message("The table has been told, with no numbers."),
    )


async def _change(interaction: Interaction, subject: str, change: ConditionChange) -> None:
    await flow.act(
        interaction,
        lambda play: conditions.by_button(play, subject, change),
        views.card,
        replace=True,
    )
