"""What the table hears of a new book."""

from bot.core.messages import events
from bot.core.messages.text import bold, plain
from rules.research.books import BookReleased

SHAPE_WORDS = {"reference": "a reference work", "textbook": "a textbook", "tutorial": "a tutorial"}


@events.line.register
def _released(book: BookReleased) -> str:
    return (
        f"📖 {bold(book.name)}, {SHAPE_WORDS[book.shape]} by {plain(book.author)}, can now be "
        "searched with `/research` and studied with `/learn`."
    )
