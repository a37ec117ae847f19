"""Finding adventures and their pieces. All of it is for GMs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.adventures.pieces import Kind, Piece, PieceName
from rules.adventures.records import Adventure, AdventureContents, PreparedPiece, piece_key
from rules.calendar.events import CalendarEvent
from rules.characters import Character, Crew
from rules.dates.almanac import Almanac
from rules.errors import Refusal
from rules.knowledge.topics import LoreTopic
from rules.research.names import gist
from rules.research.sources import Source
from rules.stores.records import Storehouse
from rules.stores.upkeep import Upkeep
from rules.tasks.task import Task
from rules.text.names import choose, counted, fold, matches
from storage.records import Address, address_of

PIECES_A_PAGE = 15
Live = Task | LoreTopic | Source | Crew | Character | Almanac | CalendarEvent | Storehouse | Upkeep
LIVE_KINDS: dict[Kind, type[Live]] = {
    "task": Task,
    "project": Task,
    "lore": LoreTopic,
    "source": Source,
    "crew": Crew,
    "npc": Character,
    "calendar": Almanac,
    "event": CalendarEvent,
    "stores": Storehouse,
    "upkeep": Upkeep,
}
_NONE_YET = "There is no adventure here yet. Use /adventure import, which also gives a template."


@dataclass(frozen=True)
class PieceInHand:
    key: str
    adventure: str
    piece: Piece
    in_play: Sequence[Live]


@dataclass(frozen=True)
class ContentsPage:
    adventure: Adventure
    contents: AdventureContents
    number: int
    pieces: Sequence[PieceInHand]  # those on this page


def adventures(play: Play) -> dict[str, Adventure]:
    play.require_gm()
    found = sorted(play.records.all(Adventure), key=lambda adventure: fold(adventure.name))
    return {adventure.name: adventure for adventure in found}


def named(play: Play, typed: str | None) -> Adventure:
    known = adventures(play)
    if not known:
        raise Refusal(_NONE_YET)
    if typed:
        return choose(typed, known, "adventure", "See /adventure show.")
    return known[ask_if_several(play, "Which adventure?", list(known))]


def by_key(play: Play, key: str) -> Adventure:
    play.require_gm()
    adventure = play.records.get(Adventure, key)
    if adventure is None:
        raise Refusal("That adventure was deleted or undone. See /adventure show.")
    return adventure


def contents_of(play: Play, adventure: Adventure) -> AdventureContents:
    found = play.records.get(AdventureContents, adventure.key)
    return found or AdventureContents(key=adventure.key, pieces=())


def prepared(play: Play, adventure_key: str, labels: Iterable[PieceName]) -> list[PreparedPiece]:
    return play.records.many(PreparedPiece, [piece_key(adventure_key, each) for each in labels])


def piece_at(play: Play, key: str) -> PreparedPiece:
    play.require_gm()
    found = play.records.get(PreparedPiece, key)
    if found is None:
        raise Refusal("That piece is no longer in its adventure. See /adventure show.")
    return found


def require_a_channel(play: Play) -> None:
    """An adventure's card can be in a GM's DM, where there is no table."""
    if play.caller.guild_id is None:
        raise Refusal("Do that in the channel where you play, from /adventure show.")


def piece_names(play: Play, typed_adventure: str | None) -> dict[str, PieceName]:
    """By their headings, such as "Lore: The abbot", since an NPC may have that name too."""
    return {str(label): label for label in contents_of(play, named(play, typed_adventure)).pieces}


def labels_called(typed: str, labels: Sequence[PieceName]) -> list[PieceName]:
    every = [label.name for label in labels]
    names = set(matches(typed, every) or (name for name in every if gist(name) == gist(typed)))
    headings = () if names else set(matches(typed, map(str, labels)))
    return [label for label in labels if label.name in names or str(label) in headings]


def piece_named(
    play: Play, adventure: Adventure, typed: str, labels: Sequence[PieceName]
) -> PreparedPiece:
    headed = {str(label): label for label in labels}
    if meant := [str(label) for label in labels_called(typed, labels)]:
        label = headed[ask_if_several(play, f"Which piece is “{typed}”?", meant)]
    else:
        label = choose(typed, headed, f"piece of {adventure.name}", "See /adventure show.")
    return piece_at(play, piece_key(adventure.key, label))


def made_from(play: Play, piece: PreparedPiece) -> list[Live]:
    """What opening it has made, and is still there, oldest first."""
    return play.records.many(LIVE_KINDS[piece.piece.kind], piece.made) if piece.made else []


def name_of(label: PieceName, live: Live) -> str:
    """What a piece is called in play. Stores and upkeep have no name but the file's."""
    return label.name if isinstance(live, Storehouse | Upkeep) else live.name


def fetch_what_they_made(play: Play, pieces: Iterable[PreparedPiece]) -> None:
    """In a few queries, where `made_from` would otherwise make one for each piece."""
    play.records.load(
        [Address(LIVE_KINDS[p.piece.kind].stored_as, key) for p in pieces for key in p.made]
    )


def in_hand(play: Play, piece: PreparedPiece) -> PieceInHand:
    return PieceInHand(piece.key, piece.adventure, piece.piece, made_from(play, piece))


def contents_page(play: Play, adventure: Adventure, number: int = 0) -> ContentsPage:
    contents = contents_of(play, adventure)
    number = min(number, max(len(contents.pieces) - 1, 0) // PIECES_A_PAGE)
    labels = contents.pieces[number * PIECES_A_PAGE : (number + 1) * PIECES_A_PAGE]
    pieces = [in_hand(play, each) for each in prepared(play, adventure.key, labels)]
    return ContentsPage(adventure, contents, number, pieces)


@on_desk
def desk_items(play: Play) -> Iterable[DeskItem]:
    for adventure in adventures(play).values():
        status = f"adventure · {counted(adventure.pieces, 'piece')}"
        yield DeskItem(
            address_of(adventure),
            adventure.name,
            status if adventure.is_checked else "adventure · check what players could be told",
            needs_decision=not adventure.is_checked,
            is_prepared=adventure.is_checked,
        )
