"""Options that several commands share."""

from collections.abc import Callable, Iterable

from discord import Interaction

from bot.cogs.characters.actions import cast, levels
from bot.cogs.characters.actions.skills import campaign_skills
from bot.core.interactions import flow
from bot.core.interactions.offers import gives_examples
from bot.core.play import Play
from bot.core.suggesting import Autocomplete, suggesting
from rules.checks import DIFFICULTY_WORDS

CHARACTER = "Who does it, if not your usual character"
DICE = "The total of real 3d6, if you rolled them yourself"
MODIFIER = "To the skill: -2, dark -3, or a difficulty such as very hard"


def searching(names: Callable[[Play, cast.Search], Iterable[str]]) -> Autocomplete:
    """Autocomplete from a kind that may number thousands. The database does the searching."""

    async def autocomplete(interaction: Interaction, typed: str) -> flow.Choices:
        search = cast.completing(typed)
        return await flow.suggest(interaction, typed, lambda play: names(play, search))

    return autocomplete


characters = searching(cast.playable_names)
characters_and_crews = searching(cast.character_and_crew_names)
any_skill = suggesting(campaign_skills)  # for a GM: the skills of everyone in the campaign
difficulties = gives_examples(suggesting(lambda _: DIFFICULTY_WORDS))


async def skills(interaction: Interaction, typed: str) -> flow.Choices:
    """The skills and attributes of the character that the command is for."""

    def names(play: Play) -> list[str]:
        named = interaction.namespace.character
        who = cast.character_meant(play, named)
        return levels.rollable_names(who)

    return await flow.suggest(interaction, typed, names)
