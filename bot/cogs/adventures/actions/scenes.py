"""Reading a scene, finding one by a word, and what its buttons do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.cogs.adventures.actions import lookup, opening
from bot.cogs.adventures.actions.checking import Tellable
from bot.cogs.adventures.actions.lookup import ContentsPage, PieceInHand
from bot.cogs.adventures.actions.opening import Opened
from bot.cogs.points.actions import awarding
from bot.cogs.research.actions import source_upkeep
from bot.cogs.rolls.actions import any_roll, calling
from bot.cogs.stores.actions import stores
from bot.core.play import Play
from bot.core.questions import Blank, ask, ask_if_several, ask_text
from rules.adventures.items import Item, read_item
from rules.adventures.pieces import Passage, PieceName, ScenePiece
from rules.adventures.records import Adventure, PreparedPiece, ReadAloud, SceneReached
from rules.adventures.told import may_hold_a_note
from rules.errors import Refusal
from rules.research.sources import Source
from rules.rolling.calls import CallMode
from rules.stores.records import is_purse
from rules.text.asides import tellable
from rules.text.names import fold, matches, starts_with_words
from storage import journal

AGAIN, NOT_AGAIN = "Do it again", "Leave it"
REVEAL, KEEP_HIDDEN = "Tell the players of it", "Keep it hidden until it is found"


@dataclass(frozen=True)
class OpenScene:
    key: str
    adventure: Adventure
    scene: ScenePiece
    names: list[str]  # of all the adventure's scenes, in order
    page: int = 0
    sought: str = ""  # the page to show is the first that has these words, or this button


class Tapped(NamedTuple):
    scene: OpenScene
    passage_key: str
    kind: str
    result: object  # what the command's action gave, or the post that a quotation would be


def shown(play: Play, name: str | None, part: str | None) -> ContentsPage | PieceInHand | OpenScene:
    """A name that is no adventure's is taken for a part, and a part for a word in a scene."""
    if name and not part and not matches(name, lookup.adventures(play)):
        name, part = None, name
    adventure = lookup.named(play, name)
    if not part:
        return lookup.contents_page(play, adventure)
    labels = lookup.contents_of(play, adventure).pieces
    if not lookup.labels_called(part, labels) and (found := _mentioning(play, adventure, part)):
        prompt = f"“{part}” is in these scenes:"
        return _opened(play, found[ask_if_several(play, prompt, list(found))], sought=part)
    return card_at(play, lookup.piece_named(play, adventure, part, labels).key)


def _mentioning(play: Play, adventure: Adventure, words: str) -> dict[str, PreparedPiece]:
    labels = [each for each in lookup.contents_of(play, adventure).pieces if each.is_scene]
    labels.sort(key=lambda label: fold(words) not in fold(label.name))
    return {
        each.piece.name: each
        for each in lookup.prepared(play, adventure.key, labels)
        if isinstance(each.piece, ScenePiece) and each.piece.mentions(words)
    }


def card_at(play: Play, key: str, page: int = 0, sought: str = "") -> PieceInHand | OpenScene:
    piece = lookup.piece_at(play, key)
    if piece.piece.label.is_scene:
        return _opened(play, piece, page, sought)
    return lookup.in_hand(play, piece)


def _opened(play: Play, piece: PreparedPiece, page: int = 0, sought: str = "") -> OpenScene:
    assert isinstance(piece.piece, ScenePiece)  # noqa: S101
    adventure = lookup.by_key(play, piece.adventure)
    names = lookup.contents_of(play, adventure).scenes
    return OpenScene(piece.key, adventure, piece.piece, names, page, sought)


def go_to(play: Play, key: str) -> OpenScene:
    """Move the GM's place, as any of the scene's buttons does. Only reading a scene does not."""
    found = _opened(play, lookup.piece_at(play, key))
    if found.adventure.scene != found.scene.name:
        play.records.save(found.adventure.but(scene=found.scene.name))
        play.log(SceneReached(adventure=found.adventure.name, scene=found.scene.name))
    return found


def tap(play: Play, key: str, passage_key: str) -> Tapped:
    found, passage = _behind_button(play, key, passage_key)
    if passage.kind == "quotation":
        if may_hold_a_note(passage.text):
            return Tapped(found, passage_key, passage.kind, ReadAloud(text=passage.text))
        return read_aloud(play, key, passage_key, edit_first=False)
    if not _goes_ahead(play, found, passage_key):
        return Tapped(found, passage_key, "nothing", None)
    result = ACTIONS[passage.kind](play, found.adventure, read_item(passage.kind, passage.text))
    if not isinstance(result, OpenScene):
        go_to(play, key)
    return Tapped(found, passage_key, passage.kind, result)


def read_aloud(play: Play, key: str, passage_key: str, *, edit_first: bool) -> Tapped:
    found, passage = _behind_button(play, key, passage_key)
    if not _goes_ahead(play, found, passage_key):
        return Tapped(found, passage_key, "nothing", None)
    play.announce(ReadAloud(text=_edited(play, passage.text) if edit_first else passage.text))
    go_to(play, key)
    return Tapped(found, passage_key, "read", None)


def _edited(play: Play, quotation: str) -> str:
    blank = Blank("For the table", "Your notes stay as they are.", "", value=quotation, long=True)
    if text := tellable(ask_text(play, "Read aloud", {"text": blank})["text"]):
        return text
    raise Refusal("Nothing is left for the table, so nothing was posted.")


def _behind_button(play: Play, key: str, passage_key: str) -> tuple[OpenScene, Passage]:
    """A button holds a digest of its words, so an old card never tells what it did not show."""
    found = _opened(play, lookup.piece_at(play, key))
    lookup.require_a_channel(play)
    if passage := found.scene.buttons.get(passage_key):
        return found, passage
    raise Refusal("That has changed since this card was shown. See /adventure show.")


def _goes_ahead(play: Play, found: OpenScene, passage_key: str) -> bool:
    """A second tap must not double an award or a roll. The way to a scene is always open."""
    token, passage = f"scene:{found.key}:{passage_key}", found.scene.buttons[passage_key]
    if not journal.is_spent(play.unit, token):
        play.once(token)
        return True
    labels = lookup.contents_of(play, found.adventure).pieces
    meant = lookup.labels_called(passage.text, labels) if passage.kind == "opens" else []
    if meant and all(label.is_scene for label in meant):
        return True
    return ask(play, "You have done that already.", [AGAIN, NOT_AGAIN]) == AGAIN


def _check(play: Play, adventure: Adventure, item: Item) -> object:
    """Notes often go on, as in "Per to notice the trap", and a call would post those words."""
    who, versus = item.options.get("who"), item.options.get("versus")
    _bring_in(play, adventure, [*(who or "").split(","), versus or ""])
    if not item.is_secret and (skill := calling.unheard_of(play, item.value, who)):
        prompt = f"Nobody has a skill called “{skill}”. The table would read those words."
        if ask(play, prompt, ["Call for it", NOT_AGAIN]) == NOT_AGAIN:
            raise Refusal("Nothing was called for. Use /ask, or shorten that item in your file.")
    mode, modifier = CallMode(fold(item.options.get("mode", "each"))), item.options.get("modifier")
    return calling.call_for(play, item.value, who, modifier, mode, versus, secret=item.is_secret)


def _roll(play: Play, adventure: Adventure, item: Item) -> object:
    character, modifier = item.options.get("character"), item.options.get("modifier")
    _bring_in(play, adventure, [character or ""])
    return any_roll.roll(play, item.value, modifier, character, secret=item.is_secret)


def _award(play: Play, _adventure: Adventure, item: Item) -> object:
    points = int(item.value.split()[0])
    return awarding.award(play, points, item.options.get("who"), item.options.get("reason"))


def _stores(play: Play, adventure: Adventure, item: Item) -> object:
    store = item.options.get("store")
    _bring_in(play, adventure, [store] if store and is_purse(fold(store)) else [])
    return stores.change(play, item.value, store, item.options.get("reason"))


def _open(play: Play, adventure: Adventure, item: Item) -> OpenScene | Opened | Tellable:
    labels = lookup.contents_of(play, adventure).pieces
    piece = lookup.piece_named(play, adventure, item.value, labels)
    if piece.piece.label.is_scene:
        return go_to(play, piece.key)
    label, live = piece.piece.label, lookup.made_from(play, piece)
    is_unfound = any(isinstance(each, Source) and each.hidden for each in live)
    opened = (
        Opened(adventure, [(label, live[-1])]) if is_unfound else opening.open_piece(play, piece)
    )
    if isinstance(opened, Opened):
        _offer_to_reveal(play, opened, label)
        if is_unfound and not opened.is_posted:
            raise Refusal(f"{label.name} stays hidden until it is found.")
    return opened


def _offer_to_reveal(play: Play, opened: Opened, asked: PieceName) -> None:
    for at, (label, source) in enumerate(opened.made):
        if label == asked and isinstance(source, Source) and source.hidden:
            prompt = f"{source.name} is a hidden source."
            opened.is_posted = ask(play, prompt, [REVEAL, KEEP_HIDDEN]) == REVEAL
            if opened.is_posted:
                source_upkeep.set_hidden(play, source.name, hidden=False)
                opened.made[at] = label, source.but(hidden=False)


def _bring_in(play: Play, adventure: Adventure, typed: Iterable[str]) -> None:
    """Open the NPCs and crews that these start with, as "Ilse Merchant" starts with Ilse."""
    people = [p for p in lookup.contents_of(play, adventure).pieces if p.kind in ("npc", "crew")]
    named: list[PieceName] = []
    for words in filter(str.strip, typed):
        whole = [each for each in people if starts_with_words(words, each.name)]
        named += whole or lookup.labels_called(words.split()[0], people)
    opening.open_quietly(play, adventure, named)


ACTIONS: dict[str, Callable[[Play, Adventure, Item], object]] = {
    "check": _check,
    "roll": _roll,
    "opens": _open,
    "stores": _stores,
    "award": _award,
}
