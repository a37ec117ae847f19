"""Released functions that the bot no longer calls. `rules/moved.py` leads their old names here."""

from collections.abc import Collection

from readers.plans import read_activities
from readers.ways import is_written_as_a_name, read_mixed_study
from rules.errors import Refusal
from rules.learning.plans import Line, Way


def read_plan(text: str, titles: Collection[str] = ()) -> tuple[Line, ...]:
    activities = read_activities(text, titles).activities
    return tuple(each.line.but(way=_on_trust(each.line.way, each.in_doubt)) for each in activities)


def read_ways(text: str | None) -> list[Way]:
    return [_on_trust(*typed) for typed in read_mixed_study(text)]


def _on_trust(way: Way, in_doubt: bool) -> Way:
    """With nobody to ask, a phrase such as "my tools" is refused."""
    name = way.teacher or ""
    if in_doubt and " " in name and not is_written_as_a_name(name):
        raise Refusal(
            f"“{name}” may be more than a teacher's name. If not, write “taught by {name}”."
        )
    return way
