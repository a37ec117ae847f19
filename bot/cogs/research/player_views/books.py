"""What the table hears of a new book."""

from bot.core.messages import events
from bot.core.messages.text import bold, plain
from rules.research.books import SHAPE_WORDS, BookReleased


@events.line.register
def _released(book: BookReleased) -> str:
    return (
        f"📖 {bold(book.name)}, {SHAPE_WORDS[book.shape]} by {plain(book.author)}, can now be "
        "searched with `/research` and studied with `/learn`."
    )
