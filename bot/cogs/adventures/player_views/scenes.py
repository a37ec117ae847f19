"""What the table hears of a scene."""

from bot.core.messages import events
from bot.core.messages.parts import Message
from bot.core.messages.text import clip, plain
from rules.adventures.records import ReadAloud


@events.line.register
def _line(read: ReadAloud) -> str:
    return f"Read aloud: {clip(plain(' '.join(read.text.split())), 200)}"


@events.message.register
@events.why.register
def _post(read: ReadAloud) -> Message:
    return Message(quoted(plain(read.text)))


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.split("\n"))
