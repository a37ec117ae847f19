"""What messages and forms are made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Literal, NamedTuple

from rules.waits import Mention

ENTRY = "{entry}"  # as a control's argument: the journal entry that its message shows
BOX_SIZE = 4000  # characters that one box of a form can hold
MAX_ALT_TEXT = 1024  # Discord's limit on an attachment's description


class Tone(Enum):
    """A card's colour. It only ever repeats what the words say."""

    PLAIN = 0x5865F2
    GOOD = 0x2E9E5B
    ATTENTION = 0xE09F1F
    BAD = 0xD64545
    OVER = 0x80848E


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # the name of a handler in bot/cogs
    args: Sequence[object] = ()
    style: Literal["secondary", "primary", "danger"] = "secondary"


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    note: str | None = None


@dataclass(frozen=True)
class Menu:
    """A list to pick one thing from. The value picked is its handler's last argument."""

    prompt: str
    action: str
    options: Sequence[Option]
    args: Sequence[object] = ()


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


class Chart(NamedTuple):
    png: bytes
    alt: str


@dataclass(frozen=True)
class Drawing:
    """A chart for a post, which the worker makes as the post is sent."""

    name: str
    target: str  # "module:function"
    args: Sequence[object]


@dataclass(frozen=True)
class Message:
    """With a title or fields it is shown as a card (an embed); otherwise as plain lines."""

    text: str = ""
    title: str = ""
    fields: Sequence[tuple[str, str]] = ()
    footer: str = ""
    tone: Tone = Tone.PLAIN
    controls: Sequence[Button | Menu] = ()
    files: Sequence[File] = ()
    drawing: Drawing | None = None
    is_bare: bool = False  # an action's sentence, whose commands have no backticks around them
    series: str = ""  # of the replies in a channel that share one, only the newest keeps buttons
    mentions: Sequence[Mention] = ()  # which go before a new post; nothing else ever notifies

    def but(self, **changes: Any) -> "Message":
        return replace(self, **changes)


@dataclass(frozen=True)
class Box:
    """One question on a form: typed text or, given options, a pick from a list.

    Several picks are answered as one text, with a line for each. A file, a person or a channel is
    answered as its id.
    """

    id: str
    label: str
    value: str = ""
    note: str | None = None
    example: str | None = None
    required: bool = True
    long: bool = False
    options: Sequence[Option] = ()
    takes_several: bool = False
    kind: Literal["text", "file", "person", "channel"] = "text"
    channel_types: Sequence[int] = ()  # as Discord numbers them


@dataclass(frozen=True)
class Form:
    """Its handler is given a dict of the answers by box id, and then `args`."""

    title: str
    action: str
    boxes: Sequence[Box]
    args: Sequence[object] = ()

    def filled(self, values: Mapping[str, str]) -> "Form":
        boxes = [replace(box, value=values.get(box.id, box.value)) for box in self.boxes]
        return replace(self, boxes=boxes)


WHY = Button("Why?", "why", [ENTRY])


def about_entry(control: Button | Menu, entry_id: int) -> Button | Menu:
    """For a control that is shown away from its own message, as under Why or in the inbox."""
    return replace(control, args=[entry_id if arg == ENTRY else arg for arg in control.args])
