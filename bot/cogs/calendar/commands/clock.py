"""Moving the clock: /campaign time, /downtime preview, and the buttons of previews and reports."""

from collections.abc import Callable

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.calendar.actions import clock, dates, projects, snapshot
from bot.cogs.calendar.actions.spans import OnDay, Ticket
from bot.cogs.calendar.gm_views import calendar as views
from bot.cogs.calendar.gm_views import projects as project_views
from bot.cogs.calendar.gm_views.preview import preview
from bot.cogs.calendar.gm_views.time_ahead import GO_ON, UNTIL_NEWS, WHOLE_SPAN
from bot.cogs.campaigns.commands.campaigns import campaign
from bot.cogs.learning.commands import downtime
from bot.cogs.tasks.actions import setbacks
from bot.cogs.tasks.gm_views.work import setback_due
from bot.core.interactions import flow, router
from bot.core.interactions.progress import reporting
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from bot.core.suggesting import suggesting
from rules.errors import Refusal
from rules.tasks.setbacks import Setback


async def _run_days(
    interaction: Interaction, action: Callable[[Play, OnDay], Message], *, replace: bool
) -> None:
    """The result is drawn in the action's thread, being long."""
    async with reporting(interaction, "⏳ Day {:,} of {:,}…".format) as progress:

        async def shown(message: Message) -> Message:
            await progress.stop()
            return message

        await flow.act(
            interaction, lambda play: action(play, progress.note), shown, replace=replace
        )


@suggesting
def stops_ahead(play: Play) -> list[str]:
    names = list(dates.events_ahead(play))
    return [f"to {name}" for name in (dates.NEXT_EVENT, *names) if names]


class ClockCommands(Cog):
    @campaign.command(description="See the campaign's clock, or move it on")
    @app_commands.describe(
        advance="How much game time passes, such as 3 days; or to 1 March, to Winter, to next event"
    )
    @app_commands.autocomplete(advance=stops_ahead)
    async def time(self, interaction: Interaction, advance: str | None = None) -> None:
        await flow.act(
            interaction,
            lambda play: views.result(clock.advance_clock(play, advance)),
            lambda message: message,
        )

    @downtime.group.command(
        name="preview", description="See the expected gains and losses, then approve"
    )
    async def preview_downtime(self, interaction: Interaction) -> None:
        await show_preview(interaction)


@handles("downtime.preview")
async def show_preview(interaction: Interaction, key: str | None = None) -> None:
    await flow.look(
        interaction,
        lambda play: preview(clock.preview_downtime(play, key)),
        lambda message: message,
    )


@handles("downtime.approve")
async def approve(interaction: Interaction, key: str, terms: str) -> None:
    def approved(play: Play) -> Message:
        return views.result(clock.approve_downtime(play, key, terms), again=True)

    await flow.act(interaction, approved, lambda message: message, replace=True)


@handles("time.confirm")
async def confirm_time(interaction: Interaction, span: str, terms: str) -> None:
    await flow.act(
        interaction,
        lambda play: views.result(clock.confirm_time(play, int(span), terms)),
        lambda message: message,
        replace=True,
    )


@handles("time.catch_up")
async def catch_up(interaction: Interaction) -> None:
    await flow.act(
        interaction, lambda play: views.result(clock.catch_up(play)), lambda message: message
    )


@handles("time.go")
async def go(interaction: Interaction, span: str, moment: str, terms: str, how: str) -> None:
    ticket = Ticket(int(span), moment, terms)

    def went(play: Play, on_day: OnDay) -> Message:
        outcome = clock.go_on(play, ticket, on_day, until_news=how in (UNTIL_NEWS, GO_ON))
        return views.result(outcome, again=True)

    # A preview gives way to the account, but an earlier account is kept.
    await _run_days(interaction, went, replace=how in (WHOLE_SPAN, UNTIL_NEWS))


@handles("time.set")
async def settle_and_go(
    interaction: Interaction, span: str, moment: str, terms: str, key: str, number: str, chosen: str
) -> None:
    """Choose a setback that stopped the clock and, if it was the last, go on."""
    ticket = Ticket(int(span), moment, terms)
    if chosen == Setback.OTHER or (
        chosen == Setback.WRONG
        and await flow.peek(interaction, lambda play: setbacks.needs_false_text(play, key))
    ):  # these need words, and the clock waits for Go on
        await router.handlers["setback"](interaction, key, number, chosen)
        return

    def settled(play: Play, on_day: OnDay) -> Message:
        if not clock.is_current(play, ticket):
            raise Refusal(clock.MOVED_ON)
        setbacks.choose(play, key, int(number), Setback(chosen))
        for project in snapshot.projects(play):
            if project.awaits_setback:
                return views.setback_choice(project, ticket)
        return views.result(clock.go_on(play, ticket, on_day, until_news=True), again=True)

    await _run_days(interaction, settled, replace=False)


@handles("time.swap")
async def swap(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: setbacks.pending(play, key), setback_due)


@handles("project.adopt")
async def adopt(interaction: Interaction, span: str, moment: str, key: str | None = None) -> None:
    def adopted(play: Play) -> Message:
        tasks = projects.adopt(play, key)
        outlook = clock.preview_again(play, Ticket(int(span), moment, ""))
        return views.result(outlook) if outlook else project_views.adopted(tasks)

    await flow.act(interaction, adopted, lambda message: message)
