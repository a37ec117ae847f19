"""Released functions that the bot no longer needs. Each calls its successor."""

from typing import Generic, NamedTuple, TypeVar

from bot.actions import cast, desk, inbox, leaving
from bot.actions.learning.faculty import teacher_keys
from bot.actions.play import Play
from rules.characters import Character, Crew
from rules.learning.downtime import DowntimePlan, Passage
from rules.research.sources import Source
from storage import outbox

T = TypeVar("T")
MAX_PENDING = 300


def playable(play: Play) -> dict[str, Character]:
    return _sheets(play, {name: each.key for name, each in cast.playable_names(play).items()})


def characters_and_crews(play: Play) -> dict[str, Character | Crew]:
    names = cast.character_and_crew_names(play)
    people = {name: each.key for name, each in names.items() if not cast.is_crew(each)}
    return {**cast.crews(play), **_sheets(play, people)}


def teachers(play: Play) -> dict[str, Character]:
    return _sheets(play, teacher_keys(play))


def waiting_letters(play: Play) -> list[outbox.Letter]:
    return inbox.notices_in(play, inbox.tray_of(play), most=None).oldest


def first_letter(play: Play) -> inbox.Waiting | None:
    return desk.undelivered(play).notice


def _sheets(play: Play, keys: dict[str, str]) -> dict[str, Character]:
    return dict(zip(keys, play.records.many(Character, keys.values()), strict=True))


def delete_source(play: Play, typed: str) -> Source:
    return leaving.delete_source(play, typed).source


class Traveller(NamedTuple):
    """One character's way through a span. The bot now plays spans with rules.calendar.engine."""

    character: Character
    plan: DowntimePlan | None
    passage: Passage


class Pending(Generic[T]):
    """The newest few of something, in memory. The bot now keeps such things in storage.drafts."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, str], T] = {}

    def keep(self, user_id: int, token: object, value: T) -> None:
        self._kept.pop((user_id, str(token)), None)
        self._kept[user_id, str(token)] = value
        if len(self._kept) > MAX_PENDING:
            del self._kept[next(iter(self._kept))]

    def find(self, user_id: int, token: object) -> T | None:
        return self._kept.get((user_id, str(token)))

    def take(self, user_id: int, token: object) -> T | None:
        return self._kept.pop((user_id, str(token)), None)
