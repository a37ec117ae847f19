"""Options that several commands share."""

from collections.abc import Callable, Iterable

from discord import Interaction

from bot.cogs.characters.actions import cast, levels
from bot.cogs.characters.actions.skills import campaign_skills
from bot.core.interactions import flow
from bot.core.interactions.offers import gives_examples
from bot.core.play import Play
from rules.checks import DIFFICULTY_WORDS

CHARACTER = "Who does it, if not your usual character"
DICE = "The total of real 3d6, if you rolled them yourself"
MODIFIER = "To the skill: -2, dark -3, or a difficulty such as very hard"


async def suggest_names(
    interaction: Interaction, typed: str, names: Callable[[Play, cast.Search], Iterable[str]]
) -> flow.Choices:
    """Autocomplete from a kind that may number thousands. The database does the searching."""
    return await flow.suggest(interaction, typed, lambda play: names(play, cast.completing(typed)))


async def characters(interaction: Interaction, typed: str) -> flow.Choices:
    return await suggest_names(interaction, typed, cast.playable_names)


async def characters_and_crews(interaction: Interaction, typed: str) -> flow.Choices:
    return await suggest_names(interaction, typed, cast.character_and_crew_names)


async def skills(interaction: Interaction, typed: str) -> flow.Choices:
    """The skills and attributes of the character that the command is for."""

    def names(play: Play) -> list[str]:
        named = interaction.namespace.character
        who = cast.character_meant(play, named)
        return levels.rollable_names(who)

    return await flow.suggest(interaction, typed, names)


async def any_skill(interaction: Interaction, typed: str) -> flow.Choices:
    """For a GM: the skills of everyone in the campaign."""
    return await flow.suggest(interaction, typed, campaign_skills)


@gives_examples
async def difficulties(interaction: Interaction, typed: str) -> flow.Choices:
    return await flow.suggest(interaction, typed, lambda _: DIFFICULTY_WORDS)
