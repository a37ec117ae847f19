"""Who writes a book, and how its project is set up unless the GM says otherwise."""

from dataclasses import replace

from bot.cogs.characters.actions import cast, crews
from bot.cogs.tasks.actions.options import Options, Sizing
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.characters import Character
from rules.errors import Refusal
from rules.research.books import USUAL_DAYS, WRITING, WRITING_GOES_BY

USUAL = {
    "duration": f"{USUAL_DAYS} days",
    "skill": WRITING,
    "attribute": WRITING_GOES_BY,
    "interval": "day",
}


def author_of(play: Play, sizing: Sizing) -> tuple[Character, Sizing]:
    """The named character, or a crew of one, or else whichever of the party the GM picks."""
    if sizing.character:
        return cast.character_named(play, sizing.character), sizing
    if sizing.crew and not crews.is_crew_line(sizing.crew):
        crew, members = cast.character_or_crew(play, sizing.crew)
        if crew is None:
            return members[0], replace(sizing, character=sizing.crew)
    party = {character.name: character for character in cast.party(play)}
    if sizing.crew or not party:
        raise Refusal("A book has one author. Name them with character; any crew helps them.")
    return party[ask_if_several(play, "Who writes it?", sorted(party))], sizing


def as_usual(options: Options, sizing: Sizing) -> tuple[Options, Sizing]:
    """Writing, on IQ, by the day, for 60 working days."""
    options = replace(
        options,
        skill=options.skill or USUAL["skill"],
        attribute=options.attribute or USUAL["attribute"],
        interval=options.interval or USUAL["interval"],
    )
    is_sized = sizing.duration or options.points is not None
    return options, sizing if is_sized else replace(sizing, duration=USUAL["duration"])
