"""/date, /event and /campaign calendar."""

from discord import Attachment, Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.calendar.actions import dates, events
from bot.cogs.calendar.gm_views import dates as views
from bot.cogs.calendar.player_views import dates as table_views
from bot.cogs.campaigns.commands.campaigns import campaign
from bot.core.delivery import cards
from bot.core.interactions import flow, uploads
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from bot.core.suggesting import suggesting
from readers.simple_calendar import MAX_FILE_MIB
from rules.calendar.event_news import DateSeen
from rules.calendar.event_options import EventOptions
from rules.calendar.events import CalendarEvent
from rules.dates.describing import CalendarOptions
from rules.errors import Refusal

cards.gm_card(
    CalendarEvent, lambda play, event: views.card(events.shown(play, event)), gone=views.GONE
)


prepared_names = suggesting(lambda play: [each.name for each in events.openable(play)])


class DateCommands(Cog):
    @for_everyone
    @app_commands.command(description="See today's date, the season, and the events ahead")
    async def date(self, interaction: Interaction) -> None:
        await turn_page(interaction, "0")

    @campaign.command(description="Give the campaign a date, rest days or its own months")
    @app_commands.describe(
        date="Today, such as 1 March 2989. No time passes",
        rest="Weekdays or festivals with no work or study, such as Sunday; or none",
        file="An export of Foundry's Simple Calendar",
    )
    async def calendar(
        self,
        interaction: Interaction,
        date: str | None = None,
        rest: str | None = None,
        file: Attachment | None = None,
    ) -> None:
        typed = CalendarOptions(date=date, rest=rest)
        if file:
            await _load_calendar(interaction, typed, file)
        elif date or rest:
            await flow.act(
                interaction, lambda play: dates.describe(play, typed), views.calendar_set
            )
        else:
            await edit_calendar(interaction)

    @app_commands.command(description="Put an event or a season on the calendar")
    @app_commands.describe(
        name="What it is called",
        when="A date such as 9 May, or a span from now such as 3 weeks",
        every="How often it comes again, such as year or 10 days",
        lasts="How long it lasts, such as 3 months; otherwise one day",
        text="What the table is told when it comes",
        secret="Players hear only its text, when it comes. Its modifier is hidden",
        modifier="On projects while it lasts, such as frost -2",
        projects="The projects that the modifier is on, if not all of them",
        stores="Its change to the common store, such as +300 meals, -$40",
        opens="A piece of an adventure, or a hidden task, to bring into play",
    )
    @app_commands.autocomplete(opens=prepared_names)
    async def event(
        self,
        interaction: Interaction,
        name: str,
        when: str,
        every: str | None = None,
        lasts: str | None = None,
        text: str | None = None,
        secret: bool = False,
        modifier: str | None = None,
        projects: str | None = None,
        stores: str | None = None,
        opens: str | None = None,
    ) -> None:
        typed = EventOptions(
            when=when,
            every=every,
            lasts=lasts,
            text=text,
            secret=secret,
            modifier=modifier,
            projects=projects,
            stores=stores,
            opens=opens,
        )
        await flow.act(interaction, lambda play: events.make(play, name, typed), views.card)


async def _load_calendar(
    interaction: Interaction, typed: CalendarOptions, file: Attachment
) -> None:
    if not await flow.peek(interaction, lambda play: play.is_gm):  # refuse before any download
        await flow.look(interaction, Play.require_gm, lambda _: Message("Attach the file again."))
        return
    async with flow.slow_start(interaction):
        if file.size > MAX_FILE_MIB * 2**20:
            raise Refusal(f"That file is over {MAX_FILE_MIB} MiB. Export it without its notes.")
        reader = "readers.simple_calendar:read_simple_calendar"
        found = await uploads.read_with(reader, interaction, file)
        await flow.act(
            interaction, lambda play: dates.describe(play, typed, found), views.calendar_set
        )


@handles("date.page")
async def turn_page(interaction: Interaction, page: str) -> None:
    def drawn(found: DateSeen | dates.DateInFull) -> Message:
        if isinstance(found, DateSeen):
            return table_views.today(found)
        return views.today(found, int(page))

    await flow.look(interaction, dates.today, drawn, replace=True)


@handles("calendar.edit")
async def edit_calendar(interaction: Interaction) -> None:
    await flow.look(interaction, dates.current, views.calendar_form)


@handles("calendar.save")
async def save_calendar(interaction: Interaction, values: dict[str, str]) -> None:
    typed = CalendarOptions(**values)
    await flow.act(interaction, lambda play: dates.describe(play, typed), views.calendar_set)


@handles("event.open")
async def open_event(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: events.by_key(play, key), views.card)


@handles("event.edit")
async def edit_event(interaction: Interaction, key: str, part: str) -> None:
    await flow.look(
        interaction,
        lambda play: events.by_key(play, key),
        lambda shown: views.event_form(shown, part),
    )


@handles("event.save")
async def save_event(interaction: Interaction, values: dict[str, str], key: str) -> None:
    typed = EventOptions.model_validate(
        {box: text for box, text in values.items() if box != "name"}
    )
    await flow.act(
        interaction,
        lambda play: events.change(play, key, values.get("name"), typed),
        views.card,
        replace=True,
    )


@handles("event.delete")
async def delete_event(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: events.delete(play, key), views.deleted, replace=True)
