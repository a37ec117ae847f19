"""Settling what follows "with": a source, a teacher, or neither."""

from collections.abc import Collection

from bot.cogs.research.actions import sources
from bot.core.play import Play
from bot.core.questions import ask_whether
from readers.ways import TypedWay, is_written_as_a_name
from rules.learning.lessons import Faculty
from rules.learning.plans import Way
from rules.text.names import fold


def way_meant(
    play: Play, typed: TypedWay, faculty: Faculty, confirmed: Collection[str] = ()
) -> TypedWay:
    """The way with its names in full, since the start of a name might later fit someone else.

    A name stays in doubt if only the GM's cast can settle it: to ask about some names and not
    others would tell a player which NPCs exist.
    """
    way = typed.way
    if book := way.source or (way.teacher and _source_called(play, way.teacher)):
        return TypedWay(Way(hours=way.hours, source=faculty.source(book).name))
    if way.teacher and (teacher := faculty.teacher(way.teacher)):
        return TypedWay(way.but(teacher=teacher.name))
    if not way.teacher or not typed.in_doubt or way.teacher in confirmed:
        return TypedWay(way)
    if is_written_as_a_name(way.teacher):
        return typed
    prompt = f"Is “{way.teacher}” a teacher? Only a teacher doubles the hours."
    is_a_teacher = ask_whether(play, prompt, "Yes, a teacher", "No, study alone")
    return TypedWay(way if is_a_teacher else Way(hours=way.hours))


def _source_called(play: Play, words: str) -> str | None:
    books = {fold(name).removeprefix("the "): name for name in sources.visible(play)}
    return books.get(fold(words).removeprefix("the "))
