"""The answers that someone has given to an action's questions. They are data, and can be stored."""

from collections.abc import Callable

from bot.core.play import Play
from bot.core.reactions import Reactions
from rules.model import Frozen

# Each is given the character's key, and the boxes of the form.
on_stats_given = Reactions[Callable[[Play, str, dict[str, str]], None]]()


class FormAnswer(Frozen):
    """What was typed or picked in reply to one question."""

    values: dict[str, str]
    # For a form of stats, the key of the character that it is about, or "" for a new one.
    character: str | None = None

    def __call__(self, play: Play) -> None:
        play.answers.update(self.values)
        if self.character is not None:
            for react in on_stats_given:
                react(play, self.character, self.values)
