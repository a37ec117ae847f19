"""/research, the GM's card for it, and /discoveries."""

from collections.abc import Callable
from functools import partial

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.groups.commands.groups import REAL_DICE, group
from bot.cogs.research.actions import deciding, discoveries, planting, searching, showing, together
from bot.cogs.research.actions.deciding import Card
from bot.cogs.research.commands.options import source_names
from bot.cogs.research.gm_views import research as gm_views
from bot.cogs.research.gm_views.research_forms import adjust_form, decide_form
from bot.cogs.research.player_views import research as views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import Users, for_everyone, offered_to
from bot.core.interactions.router import handles
from bot.core.messages import events
from bot.core.messages.parts import Message
from bot.core.play import Play
from rules.research.requests import Request

cards.gm_card(Request, lambda play, request: gm_views.card(deciding.card(play, request)))


def show(reply: searching.Reply) -> Message | None:
    if isinstance(reply, Card):
        return gm_views.card(reply)
    return events.message(reply) if reply else None


async def topics(interaction: Interaction, typed: str) -> flow.Choices:
    source = interaction.namespace.source
    return await flow.suggest(interaction, typed, lambda play: searching.topic_names(play, source))


async def subjects(interaction: Interaction, typed: str) -> flow.Choices:
    """The source's own skills for a GM. To a player they would hint at what it holds."""
    source = interaction.namespace.source or ""
    own = await flow.suggest(interaction, typed, lambda play: planting.subject_names(play, source))
    return own or await options.skills(interaction, typed)


what_to_search = app_commands.describe(
    topic="What you want to find out",
    source="Where to look, if there is more than one",
    hours="How long to look. Leave it out for as long as it takes",
    subject="The skill that the topic falls under, such as History",
    commonness="For a new topic: -7 to +6, or the share of locals who know, such as 25%",
)


async def _on_card(interaction: Interaction, action: Callable[[Play], Card]) -> None:
    await flow.act(interaction, action, gm_views.card, replace=True)


class SearchCommands(Cog):
    @offered_to(Users.EVERYONE, gm_options=("dice", "commonness"))
    @app_commands.command(name="research", description="Search a book, a library or a crowd")
    @what_to_search
    @app_commands.describe(
        character=options.CHARACTER,
        dice="The total of real 3d6 for the Research roll",
        private="Keep the search and its result from the table",
    )
    @app_commands.autocomplete(
        topic=topics, source=source_names, subject=subjects, character=options.characters
    )
    async def search(
        self,
        interaction: Interaction,
        topic: str,
        source: str | None = None,
        hours: float | None = None,
        subject: str | None = None,
        character: str | None = None,
        dice: int | None = None,
        commonness: str | None = None,
        private: bool | None = None,
    ) -> None:
        asking = searching.Asking(
            topic, source, hours, subject, character, dice, commonness, private
        )
        await flow.act(interaction, lambda play: searching.research(play, asking), show)

    @group.command(name="research", description="Roll this channel's Research check as a search")
    @what_to_search
    @app_commands.describe(dice=REAL_DICE)
    @app_commands.autocomplete(topic=topics, source=source_names, subject=subjects)
    async def search_together(
        self,
        interaction: Interaction,
        topic: str,
        source: str | None = None,
        hours: float | None = None,
        subject: str | None = None,
        commonness: str | None = None,
        dice: str | None = None,
    ) -> None:
        asking = searching.Asking(topic, source, hours, subject, commonness=commonness)
        await flow.act(interaction, lambda play: together.search_together(play, asking, dice), show)

    @for_everyone
    @app_commands.command(
        name="discoveries", description="What you have found by research or on tasks, and ruled out"
    )
    @app_commands.describe(character="Who, if not your usual character")
    @app_commands.autocomplete(character=options.characters)
    async def list_discoveries(
        self, interaction: Interaction, character: str | None = None
    ) -> None:
        await flow.look(
            interaction,
            lambda play: discoveries.notebook(play, character),
            lambda book: views.notebook(book, 0),
        )


@handles("research.more")
async def keep_looking(
    interaction: Interaction, key: str, entry: str, *, to_the_end: bool = False
) -> None:
    action = partial(searching.keep_looking, key=key, entry_id=int(entry), to_the_end=to_the_end)
    await flow.act(interaction, action, show)


@handles("research.all")
async def look_to_the_end(interaction: Interaction, key: str, entry: str) -> None:
    await keep_looking(interaction, key, entry, to_the_end=True)


@handles("research.release")
async def release(interaction: Interaction, key: str) -> None:
    await _on_card(interaction, lambda play: deciding.release(play, key))


@handles("research.roll")
async def roll_search(interaction: Interaction, key: str) -> None:
    await _on_card(interaction, lambda play: deciding.roll(play, key))


@handles("research.same")
async def same_topic(interaction: Interaction, key: str, topic: str) -> None:
    await _on_card(interaction, lambda play: deciding.take_for(play, key, topic))


@handles("research.drop")
async def set_aside(interaction: Interaction, key: str) -> None:
    await _on_card(interaction, lambda play: deciding.set_aside(play, key))


@handles("research.subject")
async def pick_subject(interaction: Interaction, key: str, picked: str) -> None:
    await decided(interaction, {"subject": picked}, key)


@handles("research.decide")
async def open_decision(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction, lambda play: deciding.card_at(play, key), decide_form, replace=True
    )


@handles("research.decided")
async def decided(interaction: Interaction, values: dict[str, str], key: str) -> None:
    await _on_card(interaction, lambda play: deciding.decide(play, key, values))


@handles("research.adjust")
async def open_adjustment(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction, lambda play: deciding.card_at(play, key), adjust_form, replace=True
    )


@handles("research.adjusted")
async def adjusted(interaction: Interaction, values: dict[str, str], key: str) -> None:
    await _on_card(interaction, lambda play: deciding.adjust(play, key, values))


@handles("discoveries.page")
async def turn_page(interaction: Interaction, character: str, page: str) -> None:
    await flow.look(
        interaction,
        lambda play: discoveries.notebook_of(play, character),
        lambda book: views.notebook(book, int(page)),
        replace=True,
    )


@handles("discoveries.read")
async def read_discovery(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction,
        lambda play: discoveries.discovery(play, key),
        lambda found: Message(views.in_full(found)),
    )


@handles("discoveries.show")
async def show_discovery(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: showing.show(play, key), events.message)
