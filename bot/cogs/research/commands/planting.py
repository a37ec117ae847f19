"""/source plant, absent, presence and forget: the single topics of a source."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.research.actions import deciding, planting
from bot.cogs.research.commands.options import source_names
from bot.cogs.research.commands.research import subjects
from bot.cogs.research.commands.sources import NAME, catalogue_at, group
from bot.cogs.research.gm_views import sources as views
from bot.cogs.research.gm_views.research import card
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.messages.text import UNDO_HINT, bold

TOPIC = "What it is about"
SUBJECT = "The skill that it falls under; commas between several"


async def topics(interaction: Interaction, typed: str) -> flow.Choices:
    source = interaction.namespace.source or ""
    return await flow.suggest(interaction, typed, lambda play: planting.topic_names(play, source))


by_topic = app_commands.autocomplete(source=source_names, topic=topics)


class PlantingCommands(Cog):
    @group.command(description="Put a topic in a source, or change one. Name it alone for a form")
    @app_commands.describe(
        source=NAME,
        topic=TOPIC,
        answer="What a researcher learns",
        subject=SUBJECT,
        modifier="To Research, such as +2",
        aliases="Other names for it, with commas between",
        indexed="The index lists it, so it needs no roll",
        reveals="A hidden source that finding it brings to light, or none",
    )
    @by_topic
    @app_commands.autocomplete(subject=subjects, reveals=source_names)
    async def plant(
        self,
        interaction: Interaction,
        source: str,
        topic: str,
        answer: str | None = None,
        subject: str | None = None,
        modifier: str | None = None,
        aliases: str | None = None,
        indexed: bool | None = None,
        reveals: str | None = None,
    ) -> None:
        details = {
            "answer": answer,
            "subject": subject,
            "modifier": modifier,
            "aliases": aliases,
            "reveals": reveals,
        }
        if indexed is None and not any(details.values()):
            await flow.look(
                interaction,
                lambda play: planting.draft(play, source, topic),
                lambda found: views.plant_form(found.source, found.topic),
            )
            return
        await flow.act(
            interaction,
            lambda play: planting.plant(play, source, topic, details, indexed=indexed),
            views.topic_card,
        )

    @group.command(description="Mark a topic as not in a source")
    @app_commands.describe(
        source=NAME, topic=TOPIC, subject=SUBJECT, modifier="To the Research roll that rules it out"
    )
    @by_topic
    @app_commands.autocomplete(subject=subjects)
    async def absent(
        self,
        interaction: Interaction,
        source: str,
        topic: str,
        subject: str | None = None,
        modifier: str | None = None,
    ) -> None:
        details = {"subject": subject, "modifier": modifier}
        await flow.act(
            interaction,
            lambda play: planting.plant(play, source, topic, details, present=False),
            views.topic_card,
        )

    @group.command(description="Roll now for whether a source holds a topic")
    @app_commands.describe(
        source=NAME,
        topic=TOPIC,
        subject=SUBJECT,
        commonness="-7 to +6, or the share of locals who know, such as 25%. Otherwise 0",
    )
    @app_commands.autocomplete(source=source_names, subject=subjects)
    async def presence(
        self,
        interaction: Interaction,
        source: str,
        topic: str,
        subject: str | None = None,
        commonness: str | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: planting.roll_for(play, source, topic, subject, commonness),
            views.topic_card,
        )

    @group.command(description="Drop a topic and all searches for it, so that it is new again")
    @app_commands.describe(source=NAME, topic=TOPIC)
    @by_topic
    async def forget(self, interaction: Interaction, source: str, topic: str) -> None:
        await flow.act(
            interaction,
            lambda play: planting.forget(play, source, topic),
            lambda gone: Message(
                f"Dropped {bold(gone.topic.name)} from {bold(gone.source.name)}. {UNDO_HINT}"
            ),
        )


@handles("source.plant")
async def open_blank_topic(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: catalogue_at(play, key).source, views.plant_form)


@handles("source.replant")
async def open_topic_form(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction,
        lambda play: planting.planted_at(play, key),
        lambda found: views.plant_form(found.source, found.topic),
    )


@handles("source.planted")
async def planted(interaction: Interaction, values: dict[str, str], key: str, topic: str) -> None:
    await flow.act(
        interaction, lambda play: planting.plant_by_form(play, key, values, topic), views.topic_card
    )


@handles("source.topic")
async def open_topic(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: planting.planted_at(play, key), views.topic_card)


@handles("research.overrule")
async def overrule(interaction: Interaction, key: str, ruling: str) -> None:
    present = ruling == deciding.HERE
    await flow.act(
        interaction, lambda play: deciding.overrule(play, key, present=present), card, replace=True
    )
