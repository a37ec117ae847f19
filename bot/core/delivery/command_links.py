"""Commands in the bot's own words, made into links that start them with a tap.

A view writes a command in backticks. `plain` escapes those, so nobody else's text can be one.
"""

import re
from collections.abc import Mapping

from bot.core.delivery import wire
from bot.core.messages.parts import Message

_WORDS = r"[a-z]+(?: [a-z]+)?"
_IN_BACKTICKS = re.compile(rf"\\.|`/(?P<words>{_WORDS})(?P<rest>[^`\n]*)`|`[^`]*`")
_BARE = re.compile(rf"\\.|“[^”]*”|(?<![^\s(])/(?P<words>{_WORDS})(?P<rest>)(?![\w/])")


def linked(message: Message, command_ids: Mapping[str, int]) -> Message:
    """`command_ids` is by whole name, such as "task new". Titles and footers show no links."""
    pattern = _BARE if message.is_bare else _IN_BACKTICKS

    def link(found: re.Match[str]) -> str:
        words = found["words"] or ""
        name = words if words in command_ids else words.partition(" ")[0]
        if name not in command_ids:
            return found[0]
        rest = words.removeprefix(name) + found["rest"]
        if rest and not rest.startswith(" "):
            return found[0]
        options = f" `{rest.strip()}`" if rest and not message.is_bare else rest
        return f"</{name}:{command_ids[name]}>{options}"

    def with_links(text: str) -> str:
        return pattern.sub(link, text) if "/" in text else text

    text = with_links(message.text)
    fields = [(name, value and with_links(value)) for name, value in message.fields]
    if text == message.text and fields == list(message.fields):
        return message
    longer = message.but(text=text, fields=fields)
    return longer if wire.fits_as(longer, message) else message
