"""Lists that must arrive whole, however long they are."""

from collections.abc import Sequence

from bot.core.messages.parts import File, Message
from bot.core.messages.text import fitted, unstyled

ROOM = 3800  # a card's text, less a line or two that the inbox or Why may add
IN_THE_FILE = "more in the file"


def whole(rows: Sequence[str], file_name: str) -> Message:
    """The rows as a message. If they do not all fit, a file holds them too."""
    text = fitted(rows, ROOM, IN_THE_FILE)
    everything = "\n".join(rows)
    files = [] if text == everything else [File(file_name, unstyled(everything).encode())]
    return Message(text, files=files)
