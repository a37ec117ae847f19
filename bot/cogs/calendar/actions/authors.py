"""Who writes a book, and how its project is set up unless the GM says otherwise."""

from typing import TypeVar

from bot.cogs.characters.actions import cast, crews
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.characters import Character
from rules.errors import Refusal
from rules.research.books import USUAL_DAYS, WRITING, WRITING_GOES_BY
from rules.tasks.options import TaskOptions

Typed = TypeVar("Typed", bound=TaskOptions)
USUAL = {
    "duration": f"{USUAL_DAYS} days",
    "skill": WRITING,
    "attribute": WRITING_GOES_BY,
    "interval": "day",
}


def author_of(play: Play, options: TaskOptions) -> tuple[Character, TaskOptions]:
    """The named character, or a crew of one, or else whichever of the party the GM picks."""
    if options.character:
        return cast.character_named(play, options.character), options
    if options.crew and not crews.is_crew_line(options.crew):
        crew, members = cast.character_or_crew(play, options.crew)
        if crew is None:
            return members[0], options.but(character=options.crew)
    party = {character.name: character for character in cast.party(play)}
    if options.crew or not party:
        raise Refusal("A book has one author. Name them with character; any crew helps them.")
    return party[ask_if_several(play, "Who writes it?", sorted(party))], options


def as_usual(options: Typed) -> Typed:
    """Writing, on IQ, by the day, for 60 working days."""
    usual = options.but(**{name: getattr(options, name) or value for name, value in USUAL.items()})
    return usual if options.points is None else usual.but(duration=options.duration)
