"""/work and /lead, and the buttons on the table's messages."""

from collections.abc import Callable

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.tasks.actions import find, luck, roster, work
from bot.cogs.tasks.actions.rebooking import leader_without_hours
from bot.cogs.tasks.gm_views import tasks as gm_views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.messages.text import lines, plain
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.tasks.progress import RealDice
from rules.tasks.task import Task
from storage.records import address_of

tasks_and_presets = suggesting(find.workable)
tasks_here = suggesting(find.here)


def card_if_any(task: Task | None) -> Message | None:
    return gm_views.card(task) if task else None


def with_warning(result: tuple[Task | None, str]) -> Message | None:
    card, warning = card_if_any(result[0]), result[1]
    if not warning:
        return card
    card = card or Message()
    return card.but(text=lines(card.text, f"⚠️ {plain(warning)}"))


async def run_crew(interaction: Interaction, action: Callable[[Play], Task]) -> None:
    """These buttons are on the table's posts, and also on the GM's card, which is kept fresh."""
    tapped = interaction.message
    in_private = tapped is not None and (tapped.flags.ephemeral or interaction.guild_id is None)

    def for_card(play: Play) -> Message | None:
        task = action(play)
        return cards.draw_for_gm(play, address_of(task)) if in_private and play.is_gm else None

    await flow.act(interaction, for_card, lambda card: card, replace=True)


class WorkCommands(Cog):
    @for_everyone
    @app_commands.command(
        name="work", description="Work on a task here, or start one from a preset"
    )
    @app_commands.describe(
        task="A task in this channel, or a preset such as lockpick",
        modifier=options.MODIFIER,
        bonus="To the progress score: +2, or drill +2",
        rounds="How many rounds to roll at once",
        character=options.CHARACTER,
        dice=options.DICE,
        progress="The result of real progress dice, with their adds",
        skill="Where the task allows several: the one to use from now on, if not your best",
    )
    @app_commands.autocomplete(
        task=tasks_and_presets, modifier=options.difficulties, character=options.characters
    )
    async def work_on(
        self,
        interaction: Interaction,
        task: str,
        modifier: str | None = None,
        bonus: str | None = None,
        rounds: int = 1,
        character: str | None = None,
        dice: int | None = None,
        progress: int | None = None,
        skill: str | None = None,
    ) -> None:
        attempt = work.WorkOptions(
            modifier, bonus, rounds, character, RealDice(dice, progress), skill
        )
        await flow.act(interaction, lambda play: work.work(play, task, attempt), card_if_any)

    @for_everyone
    @app_commands.command(description="Take the lead on a task, and run its crew")
    @app_commands.describe(
        task="A task in this channel",
        rounds="How many rounds to run now",
        modifier="To Leadership: -2, or a named one such as mutinous -3",
        character=options.CHARACTER,
    )
    @app_commands.autocomplete(
        task=tasks_here, modifier=options.difficulties, character=options.characters
    )
    async def lead(
        self,
        interaction: Interaction,
        task: str,
        rounds: int | None = None,
        modifier: str | None = None,
        character: str | None = None,
    ) -> None:
        def take_the_lead(play: Play) -> tuple[Task | None, str]:
            led = work.lead(play, find.named(play, task), rounds, modifier, character)
            return led if play.is_gm else None, leader_without_hours(play, led)

        await flow.act(interaction, take_the_lead, with_warning)


@handles("work")
async def work_again(
    interaction: Interaction, key: str, entry: str, character: str, rounds: str
) -> None:
    await flow.act(
        interaction,
        lambda play: work.work_again(play, key, entry, character, int(rounds)),
        likely_token=f"{entry} {character}",
    )


@handles("task.lead")
async def lead_button(interaction: Interaction, key: str) -> None:
    def take_the_lead(play: Play) -> tuple[Task | None, str]:
        led = work.lead(play, find.by_key(play, key), None, None, None)
        return None, leader_without_hours(play, led)

    await flow.act(interaction, take_the_lead, with_warning)


@handles("shift")
async def run_shift(interaction: Interaction, key: str, entry: str) -> None:
    await run_crew(interaction, lambda play: work.run_shift(play, key, entry, None))


@handles("shift.until")
async def run_until_news(interaction: Interaction, key: str, entry: str) -> None:
    await run_crew(interaction, lambda play: work.run_shift(play, key, entry, work.UNTIL_NEWS))


@handles("task.handover")
async def hand_over(interaction: Interaction, key: str, choice: str) -> None:
    await run_crew(interaction, lambda play: roster.hand_over(play, key, confer=choice == "confer"))


@handles("task.standing")
async def standing_order(interaction: Interaction, key: str) -> None:
    await flow.act(
        interaction, lambda play: roster.standing_order(play, find.by_key(play, key), None, on=True)
    )


@handles("task.skill")
async def pick_skill(interaction: Interaction, key: str, place: str) -> None:
    await flow.act(
        interaction, lambda play: roster.pick_skill(play, find.by_key(play, key), int(place))
    )


@handles("task.leave")
async def leave(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: roster.leave(play, find.by_key(play, key), None))


@handles("work.luck")
async def use_luck(interaction: Interaction, entry: str) -> None:
    await flow.act(interaction, lambda play: luck.use_luck(play, int(entry)))
