"""What players could be told from an adventure, exactly as they would get it."""

from collections.abc import Iterable

from bot.cogs.adventures.actions.checking import Tellable
from bot.core.messages.paging import Page
from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import bold, lines, plain
from rules.adventures.pieces import Piece
from rules.adventures.told import told_in
from rules.text.pages import in_pages

TITLE = "What players could be told"
NOTHING = "Nothing but the names of what you open."
ACCEPT = "Players may be told all this"
UNCHECKED = (
    "⚠️ Version 0.2.0 imported this, and could tell players your spoilers, callouts and nested "
    "lists, even from what is in play now. Nothing more of it opens until you import its file "
    f"again, or read **{TITLE}** and accept that."
)
ROOM = 2500


def rows_of(pieces: Iterable[Piece]) -> list[str]:
    rows = []
    for piece in pieces:
        if told := told_in(piece):
            rows.append(bold(str(piece.label)))
            rows += [f"{plain(each.when)}: {plain(each.text)}" for each in told]
    return rows


def button(adventure_key: str) -> Button:
    return Button(TITLE, "adventure.told", [adventure_key, 0])


def page_of(tellable: Tellable, number: int = 0) -> Message:
    adventure = tellable.adventure
    page = Page(in_pages(rows_of(tellable.file.pieces) or [NOTHING], ROOM), number, 1)
    controls = page.buttons("adventure.told", adventure.key)
    if not adventure.is_checked and page.number + 1 == page.count:
        controls.append(Button(ACCEPT, "adventure.checked", [adventure.key], "primary"))
    return Message(
        lines(None if adventure.is_checked else f"{UNCHECKED}\n", *page.items[0]),
        title=f"{TITLE}: {plain(adventure.name)}",
        footer=page.footer,
        tone=Tone.PLAIN if adventure.is_checked else Tone.ATTENTION,
        controls=[*controls, Button("Contents", "adventure.page", [adventure.key, 0])],
    )
