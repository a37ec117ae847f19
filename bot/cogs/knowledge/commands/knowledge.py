"""/know, and the controls on a player's answer and on the GM's card."""

from collections.abc import Callable

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.knowledge.actions import answering, asking
from bot.cogs.knowledge.actions.answering import Unwritten
from bot.cogs.knowledge.actions.recalling import Approach
from bot.cogs.knowledge.actions.topics import TopicDraft
from bot.cogs.knowledge.gm_views import knowledge as gm_views
from bot.cogs.knowledge.gm_views.readings import noting_title
from bot.cogs.knowledge.player_views import knowledge as views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import Users, offered_to
from bot.core.interactions.router import handles
from bot.core.messages import events
from bot.core.messages.parts import Message
from bot.core.play import Play
from rules.knowledge.inquiries import Inquiry, KnowledgeRolled, Knows

cards.gm_card(Inquiry, lambda play, asked: gm_views.question_card(answering.case(play, asked)))


async def askable(interaction: Interaction, typed: str) -> flow.Choices:
    character = interaction.namespace.character
    return await flow.suggest(interaction, typed, lambda play: asking.askable(play, character))


class KnowledgeCommands(Cog):
    @offered_to(Users.EVERYONE, gm_options=("dice",))
    @app_commands.command(description="Ask, in private, what your character knows")
    @app_commands.describe(
        topic="A subject or a question, such as: trolls",
        skill="The skill to use, if not your best for this",
        character=options.CHARACTER,
        dice="The total of real 3d6",
    )
    @app_commands.autocomplete(topic=askable, skill=options.skills, character=options.characters)
    async def know(
        self,
        interaction: Interaction,
        topic: str,
        skill: str | None = None,
        character: str | None = None,
        dice: int | None = None,
    ) -> None:
        def recall(play: Play) -> Knows | KnowledgeRolled | Unwritten:
            if play.is_gm:
                return answering.know(play, topic, Approach(skill, entered=dice), character)
            return asking.know(play, topic, skill, character, dice)

        await flow.act(
            interaction,
            recall,
            lambda found: (
                views.answer(found) if isinstance(found, Knows) else gm_views.result(found)
            ),
        )


@handles("know.mine")
async def fetch(interaction: Interaction, words_key: str) -> None:
    await flow.look(interaction, lambda play: asking.fetch(play, words_key), views.fetched)


@handles("know.share")
async def share(interaction: Interaction, inquiry: str, seen: str) -> None:
    await flow.act(
        interaction,
        lambda play: asking.share(play, inquiry, seen),
        lambda result: views.after_sharing(result, in_channel=bool(interaction.guild_id)),
    )


async def _rule(
    interaction: Interaction, action: Callable[[Play], KnowledgeRolled], facts: str = ""
) -> None:
    def show(rolled: KnowledgeRolled) -> Message:
        return noting_title(events.message(rolled), facts, rolled.words)

    # A DM card is redrawn by the courier, so only a copy opened from /gm is replaced.
    await flow.act(interaction, action, show, replace=bool(interaction.guild_id))


@handles("know.write")
async def write_and_roll(
    interaction: Interaction, typed: dict[str, str], character: str, entered: str
) -> None:
    def action(play: Play) -> KnowledgeRolled:
        approach = _linked(typed)._replace(entered=int(entered) if entered else None)
        return answering.write_and_roll(play, _draft(typed), character, approach)

    await _rule(interaction, action, typed.get("facts", ""))


@handles("know.terms")
async def open_terms(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction,
        lambda play: answering.case(play, answering.waiting(play, key)),
        gm_views.terms_form,
    )


@handles("know.new")
async def answer_new(interaction: Interaction, typed: dict[str, str], key: str) -> None:
    await _rule(
        interaction,
        lambda play: answering.answer_new(play, key, _draft(typed), _linked(typed)),
        typed.get("facts", ""),
    )


@handles("know.quick")
async def answer_quickly(interaction: Interaction, key: str, commonness: str) -> None:
    draft = TopicDraft(commonness=commonness)
    await _rule(interaction, lambda play: answering.answer_new(play, key, draft, Approach()))


@handles("know.roll")
async def answer(interaction: Interaction, typed: dict[str, str], key: str) -> None:
    await _rule(
        interaction, lambda play: answering.answer(play, key, answering.read_approach(**typed))
    )


@handles("know.specialised")
async def rule_on_specialisation(interaction: Interaction, key: str) -> None:
    def action(play: Play) -> KnowledgeRolled:
        return answering.answer(play, key, Approach(answering.waiting(play, key).skill))

    await _rule(interaction, action)


@handles("know.same")
async def same_as(interaction: Interaction, key: str, topic: str) -> None:
    await _rule(interaction, lambda play: answering.same_as(play, key, topic))


@handles("know.release")
async def release(interaction: Interaction, key: str) -> None:
    await _rule(interaction, lambda play: answering.release(play, key))


def _draft(typed: dict[str, str]) -> TopicDraft:
    return TopicDraft(*(typed.get(field, "") for field in TopicDraft._fields))


def _linked(typed: dict[str, str]) -> Approach:
    return answering.read_approach(linked=typed.get("linked", ""))
