"""Reading a typed date or span within an action, which can ask what "3/4" means."""

from functools import partial

from bot.core.play import Play
from bot.core.questions import ask
from rules.dates.reading import read_moment


def moment_ahead(play: Play, typed: str) -> int:
    """The end of a span such as "2 weeks", or the start of a day such as "until 9 May"."""
    return read_moment(typed, play.almanac, play.now, partial(ask, play))
