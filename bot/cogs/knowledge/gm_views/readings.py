"""Telling a GM what a reader left out of their text."""

from bot.core.messages.parts import Message
from bot.core.messages.text import clip, plain
from readers.facts.ladder import title_left_out


def left_out(title: str) -> list[tuple[str, str]]:
    """A card's field, if a first line was taken for a title."""
    return [("Left out", f"I took “{plain(clip(title, 100))}” for a title.")] if title else []


def noting_title(message: Message, facts: str, name: str) -> Message:
    return message.but(fields=[*message.fields, *left_out(title_left_out(facts, name))])


def own_notes(notes: str) -> list[tuple[str, str]]:
    """The GM's prose from an adventure, as a field. The piece's own card has all of it."""
    return [("Your notes", clip(plain(notes), 500))] if notes else []
