"""A scene's card, and the replies to its buttons."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bot.cogs.adventures.actions.lookup import ContentsPage, PieceInHand
from bot.cogs.adventures.actions.scenes import OpenScene, Tapped
from bot.cogs.adventures.gm_views import adventures
from bot.cogs.adventures.player_views.scenes import quoted
from bot.cogs.points.gm_views import points
from bot.cogs.rolls.gm_views import calls, rolls
from bot.cogs.stores.gm_views import stores
from bot.core.messages import events
from bot.core.messages.paging import Page
from bot.core.messages.parts import Button, Menu, Message
from bot.core.messages.text import bold, clip, dotted, lines, plain, unstyled
from rules.adventures.items import ITEM_KINDS
from rules.adventures.pieces import PieceName
from rules.adventures.records import ReadAloud, SceneReached, piece_key
from rules.text.names import fold
from rules.text.pages import in_parts

ROOM = 1500  # about two screens of a phone
BUTTONS_A_PAGE = 10
LABEL = 34


class _Row(NamedTuple):
    text: str
    button: Button | None = None
    is_heading: bool = False

    def holds(self, sought: str) -> bool:
        is_its_button = self.button is not None and sought in self.button.args
        return is_its_button or fold(sought) in fold(unstyled(self.text))


@events.line.register
def _reached(event: SceneReached) -> str:
    return f"Went on to {bold(event.scene)}, in {plain(event.adventure)}."


def any_card(found: ContentsPage | PieceInHand | OpenScene) -> Message:
    if isinstance(found, ContentsPage):
        return adventures.contents(found)
    return card(found) if isinstance(found, OpenScene) else adventures.piece_card(found)


def card(found: OpenScene) -> Message:
    pages = _pages(found)
    holding = (at for at, rows in enumerate(pages) if any(r.holds(found.sought) for r in rows))
    page = Page(pages, next(holding, 0) if found.sought else found.page, 1)
    (rows,), at = page.items, found.names.index(found.scene.name)
    onward = []
    for verb, name in zip(("Previous", "Next"), _beside(found.names, at), strict=True):
        if name:
            key = piece_key(found.adventure.key, PieceName("scene", name))
            onward.append(Button(clip(f"{verb}: {name}", LABEL), "scene.go", [key]))
    return Message(
        "\n\n".join(row.text for row in rows) or "Nothing is written here.",
        title=plain(found.scene.name),
        footer=dotted(
            f"Scene {at + 1:,} of {len(found.names):,}", page.footer, "only you see this"
        ),
        controls=[
            *(row.button for row in rows if row.button),
            *page.buttons("scene.page", found.key),
            *onward,
            Button("Contents", "adventure.page", [found.adventure.key, 0]),
        ],
    )


def _beside(names: list[str], at: int) -> tuple[str, str]:
    return names[at - 1] if at else "", "".join(names[at + 1 : at + 2])


def _pages(found: OpenScene) -> list[list[_Row]]:
    """A heading stays with what follows it."""
    pages: list[list[_Row]] = [[]]
    for row in _rows(found):
        rows = pages[-1]
        is_full = sum(len(each.text) + 2 for each in rows) + len(row.text) > ROOM
        is_full |= sum(bool(each.button) for each in (*rows, row)) > BUTTONS_A_PAGE
        if is_full and rows and not (len(rows) == 1 and rows[0].is_heading):
            pages.append([rows.pop()] if rows[-1].is_heading else [])
        pages[-1].append(row)
    return pages


def _rows(found: OpenScene) -> Iterator[_Row]:
    keys, scenes = iter(found.scene.buttons), set(map(str.casefold, found.names))
    for passage in found.scene.on_its_card:
        if not passage.has_button:
            is_heading = passage.kind == "heading"
            for paragraph in passage.text.split("\n\n"):
                for part in in_parts(plain(paragraph), ROOM):
                    yield _Row(f"**{part}**" if is_heading else part, is_heading=is_heading)
            continue
        if passage.kind == "quotation":
            verb, text = "Read:", quoted(plain(passage.text))
        else:
            is_a_way = passage.kind == "opens" and passage.text.casefold() in scenes
            verb = "Go to" if is_a_way else ITEM_KINDS[passage.kind].verb
            text = f"▸ **{verb}** {clip(plain(passage.text), ROOM)}"
        label = clip(f"{verb} {' '.join(passage.text[:200].split())}", LABEL)
        yield _Row(text, Button(label, "scene.tap", [found.key, next(keys)], "primary"))


def tapped(done: Tapped) -> Message:
    """The command's own reply, with the way back."""
    if isinstance(done.result, OpenScene):
        return card(done.result)
    if isinstance(done.result, ReadAloud):
        return _preview(done.result, [done.scene.key, done.passage_key])
    reply = REPLIES[done.kind](done.result)
    menus = sum(isinstance(each, Menu) for each in reply.controls)
    if 5 * menus + len(reply.controls) - menus >= 25:
        return reply
    back = Button("Back to the scene", "scene.at", [done.scene.key, done.passage_key])
    return reply.but(controls=[*reply.controls, back])


def _preview(read: ReadAloud, args: list[str]) -> Message:
    """The post itself, with its button straight under its last word."""
    return Message(
        lines("Not posted yet. The table would get all of this:", events.message(read).text),
        controls=[
            Button("Post it", "scene.read", args, "primary"),
            Button("Edit first", "scene.edit", args),
            Button("Cancel", "cancel"),
        ],
    )


REPLIES: dict[str, Callable[[Any], Message]] = {
    "nothing": lambda _: Message("Nothing was done."),
    "read": lambda _: Message("Read aloud. `/undo` takes it back."),
    "check": calls.made,
    "roll": lambda for_gm: rolls.own_roll(for_gm) or Message("Rolled."),
    "opens": adventures.opened,
    "stores": stores.changed,
    "award": points.awarded,
}
