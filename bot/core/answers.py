"""The answers that someone has given to an action's questions. They are data, and can be stored."""

from bot.cogs.characters.actions import cast, characters
from bot.core.play import Play
from rules.model import Frozen
from rules.text.names import fold


class FormAnswer(Frozen):
    """What was typed or picked in reply to one question."""

    values: dict[str, str]
    # For a form of stats, the key of the character that it is about, or "" for a new one.
    character: str | None = None

    def __call__(self, play: Play) -> None:
        play.answers.update(self.values)
        if self.character is not None:
            _remember_stats(play, self.character, self.values)


def _remember_stats(play: Play, key: str, values: dict[str, str]) -> None:
    if not key:  # another form, opened at the same time, may have made them meanwhile
        name = fold(values["name"].strip())
        key = next((own.key for own in cast.own_characters(play) if fold(own.name) == name), "")
    # An attribute left empty is asked for again, if it turns out to be needed.
    given = {
        box: typed
        for box, typed in values.items()
        if typed.strip() or not box.startswith("attribute:")
    }
    characters.fill_in(play, key, given)
