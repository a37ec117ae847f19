"""What a task makes, if it is the writing of a book."""

from bot.core.messages.text import dotted, plain
from rules.research.books import SHAPE_WORDS, Manuscript
from rules.text.names import counted, listed


def manuscript_line(manuscript: Manuscript) -> str:
    held = len(manuscript.discoveries)
    return dotted(
        f"📖 Makes {SHAPE_WORDS[manuscript.shape]} by {plain(manuscript.author_name)}",
        plain(listed(manuscript.skills)),
        counted(held, "discovery", "discoveries") if held else None,
    )
