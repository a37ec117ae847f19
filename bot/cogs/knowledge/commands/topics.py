"""/topic: the GM's questions and ladders of facts."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import cast
from bot.cogs.characters.commands import options
from bot.cogs.knowledge.actions import answering, topics
from bot.cogs.knowledge.actions.recalling import Approach
from bot.cogs.knowledge.actions.topics import TopicDraft
from bot.cogs.knowledge.gm_views import knowledge
from bot.cogs.knowledge.gm_views import topics as views
from bot.cogs.knowledge.gm_views.readings import noting_title
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.messages.text import UNDO_HINT, bold
from bot.core.play import Play
from rules.knowledge.inquiries import KnowledgeRolled
from rules.knowledge.ladder import MAX_LADDER

topic_group = CommandGroup(name="topic", description="GM: What there is to know")
TOPIC = "The topic, by any of its names"


topic_names = options.searching(topics.names)


async def _write(
    interaction: Interaction, draft: TopicDraft, key: str, *, in_option: bool = False
) -> None:
    await flow.act(
        interaction,
        lambda play: topics.overview(play, topics.write(play, draft, key, in_option=in_option)),
        lambda found: noting_title(views.overview(found), draft.facts, draft.name),
        replace=True,
        retry=views.form(draft, key),
    )


class TopicCommands(Cog):
    @topic_group.command(description="Write a question or a ladder of facts, in one form")
    @app_commands.describe(
        name="A subject or a question, such as: trolls",
        skills="Such as: Hidden Lore, Naturalist -3",
        facts="To skip the form: -2: They eat travellers; +1: They hoard gold",
        commonness="-7 to +6, or the share of locals who know, such as 25%",
    )
    @app_commands.autocomplete(skills=options.any_skill)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        skills: str = "",
        facts: app_commands.Range[str, 0, MAX_LADDER] = "",
        commonness: str = "",
    ) -> None:
        draft = TopicDraft(name, skills, facts, commonness)
        if skills and facts:
            await _write(interaction, draft, "", in_option=True)
        else:
            await flow.look(
                interaction,
                lambda play: topics.require_unused(play, name),
                lambda _: views.form(draft),
            )

    @topic_group.command(description="Change a topic; the rolls made on it are kept")
    @app_commands.describe(topic=TOPIC)
    @app_commands.autocomplete(topic=topic_names)
    async def edit(self, interaction: Interaction, topic: str) -> None:
        await flow.look(interaction, lambda play: topics.named(play, topic), views.edit_form)

    @topic_group.command(description="See a topic's facts, and who knows how many")
    @app_commands.describe(topic=TOPIC)
    @app_commands.autocomplete(topic=topic_names)
    async def show(self, interaction: Interaction, topic: str) -> None:
        await flow.look(
            interaction,
            lambda play: topics.overview(play, topics.named(play, topic)),
            views.overview,
        )

    @topic_group.command(name="list", description="List the topics")
    async def list_topics(self, interaction: Interaction) -> None:
        await turn_page(interaction, "0")

    @topic_group.command(description="Delete a topic and the rolls made on it")
    @app_commands.describe(topic=TOPIC)
    @app_commands.autocomplete(topic=topic_names)
    async def delete(self, interaction: Interaction, topic: str) -> None:
        await flow.act(
            interaction,
            lambda play: topics.delete(play, topic),
            lambda gone: Message(f"Deleted {bold(gone.name)}. {UNDO_HINT}"),
        )

    @topic_group.command(description="Roll for the whole party; each gets their own facts")
    @app_commands.describe(
        topic="The topic. Players see the name that you use here",
        character="Roll for just this character",
        skill="The skill to use, if not each one's best of the topic's",
        mismatch="The penalty for a skill that fits poorly, such as -3",
        linked="Up to ±2, after a roll on a closely linked topic",
        quietly="Post nothing, and tell only those who know something",
    )
    @app_commands.autocomplete(
        topic=topic_names, character=options.characters, skill=options.any_skill
    )
    async def roll(
        self,
        interaction: Interaction,
        topic: str,
        character: str | None = None,
        skill: str | None = None,
        mismatch: app_commands.Range[int, -50, 0] | None = None,
        linked: app_commands.Range[int, -2, 2] = 0,
        quietly: bool = False,
    ) -> None:
        def action(play: Play) -> KnowledgeRolled:
            play.require_gm()
            who = cast.character_named(play, character) if character else None
            return answering.roll(
                play, topic, who, Approach(skill, mismatch, linked), quietly=quietly
            )

        await flow.act(interaction, action, knowledge.result)


@handles("topic.write")
async def write(interaction: Interaction, typed: dict[str, str], key: str) -> None:
    await _write(interaction, TopicDraft(**typed), key)


@handles("topic.edit")
async def tap_to_edit(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: topics.by_key(play, key), views.edit_form)


@handles("topic.show")
async def pick_to_show(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction, lambda play: topics.overview(play, topics.by_key(play, key)), views.overview
    )


@handles("topic.page")
async def turn_page(interaction: Interaction, page: str) -> None:
    await flow.look(
        interaction,
        topics.every_topic,
        lambda found: views.listing(found, int(page)),
        replace=True,
    )


@handles("topic.party")
async def roll_for_the_party(interaction: Interaction, key: str) -> None:
    def action(play: Play) -> KnowledgeRolled:
        return answering.roll_for_the_party(play, topics.by_key(play, key))

    await flow.act(interaction, action, knowledge.result)
