"""Reading an archive, which anyone may have written. All of it is checked before any is stored."""

import gzip
import io
import json
import math
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from rules.campaigns import MAX_GMS, ONLY, Campaign
from rules.errors import Refusal
from rules.marked import can_hold, fields_of, is_model, rewritten
from rules.marks import Ceiling, Holds
from rules.model import Event, Frozen, Record, Stored
from rules.names import MAX_NAME, fold
from rules.versions import CannotUpgrade, decode
from storage.archive import MAX_TEXT, MIB, VERSION, Contents
from storage.events import SEVERAL, Addressed, Audience, dump_addressed
from storage.records import Address, Row, address_of

M = TypeVar("M", bound=BaseModel)
S = TypeVar("S", bound=Stored)
MAX_VALUES = 3_000_000  # a real archive has one for about every 15 bytes
MAX_KEY = 80  # a key has to fit in a button
NOT_AN_ARCHIVE = "That is not a campaign file. Attach one that /campaign export made."

MAX_ITEMS = 5_000
MAX_WORDS = 20_000
NOWHERE = 0  # what was said in a channel that is not here stays out of every player's log
HIDDEN_CHANNEL = "___hidden___"  # what Discord calls every channel that the bot cannot see

Id = Annotated[int, Field(ge=0)]
Label = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]


class _Logged(Frozen):
    type: str
    to: tuple[Id, Id] | None = None
    data: dict[str, Any]


class _Entry(Frozen):
    id: Id
    user_id: Id
    channel_id: Id
    audience: Id
    subject: Label | None
    once: Label | None
    undone: bool
    events: Annotated[list[_Logged], Field(min_length=1)]


class _Header(Frozen):
    channels: dict[int, str]


@dataclass(frozen=True)
class Destination:
    """The server that an archive is coming to."""

    channel_id: int
    channel_names: Mapping[int, str]

    def matches(self, old_names: Mapping[int, str]) -> dict[int, int]:
        """Where old channels are now: under the same id, or the same name, or else nowhere."""
        found = {key: key for key in (*self.channel_names, self.channel_id)}
        named: dict[str, list[int]] = {}
        for key, name in self.channel_names.items():
            if name != HIDDEN_CHANNEL:
                named.setdefault(fold(name), []).append(key)
        for old, name in old_names.items():
            if name == HIDDEN_CHANNEL:
                continue
            same = named.get(fold(name), [])
            if len(same) == 1 or len(old_names) == 1:
                found.setdefault(old, same[0] if len(same) == 1 else self.channel_id)
        return found


def unpack(
    data: bytes, destination: Destination, text_of: Callable[[bytes], str] | None = None
) -> Contents:
    """`text_of` decodes the file. Without it, the file must be in Unicode, as JSON is."""
    sections = _sections(data, text_of)
    header = _checked(_Header, {"channels": sections.pop("channels", {})}, "the file")
    channels = destination.matches(header.channels)
    entries, readers = _entries(_listed("log", sections.pop("log", [])), channels)
    rows: dict[Address, Row] = {}
    lost: set[int] = set()
    campaign = None

    def home_of(old: int) -> int:
        """A channel of another server must never be kept, or the bot would post there."""
        if old not in channels:
            lost.add(old)
        return channels.get(old, destination.channel_id)

    for name, items in sections.items():
        if name not in Record.types:
            raise _damaged(f"it has a section that I do not know, “{name[:40]}”")
        for where, item in _listed(name, items):
            record = _checked(Record.types[name], item, where)
            _require_plausible(record, where)
            record = _moved(record, home_of)
            if address_of(record) in rows or not _has_usable_key(record):
                raise _damaged(f"{where} has a repeated or unusable key")
            rows[address_of(record)] = Row(record.shelf, record.encode())
            if isinstance(record, Campaign):
                campaign = _the_campaign(record)
    if campaign is None:
        raise _damaged("it has no campaign section")
    return Contents(rows, entries, campaign.gm_ids, len(lost), readers)


def _sections(data: bytes, text_of: Callable[[bytes], str] | None) -> dict[str, Any]:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_TEXT + 1)
        if len(data) > MAX_TEXT or sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
            raise Refusal(
                f"That holds over {MAX_TEXT // MIB} MiB or {MAX_VALUES:,} values, which is more "
                "than I can import. Attach the file as /campaign export made it."
            )
        try:
            text = text_of(data) if text_of else data
        except Refusal:
            raise Refusal(NOT_AN_ARCHIVE) from None
        sections = json.loads(text, parse_int=_whole, parse_float=_real, parse_constant=_real)
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise Refusal(NOT_AN_ARCHIVE) from None
        raise _damaged(f"its JSON breaks off or goes wrong at line {error.lineno}") from None
    except (ValueError, RecursionError, OSError, EOFError, zlib.error):
        raise Refusal(NOT_AN_ARCHIVE) from None
    if not isinstance(sections, dict) or "campaign" not in sections:
        raise Refusal(NOT_AN_ARCHIVE)
    version = sections.pop("version", None)
    if type(version) is not int or version < 1:
        raise Refusal(NOT_AN_ARCHIVE)
    if version > VERSION:
        raise Refusal("That file is from a newer Spadework. Ask the host to upgrade this one.")
    return sections


def _whole(digits: str) -> int:
    _real(digits)
    return int(digits)


def _real(digits: str) -> float:
    if not abs(number := float(digits)) < 2**63:  # which NaN is not
        raise _damaged("it holds a number that is too large to store")
    return number


def _listed(name: str, items: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(items, list):
        raise _damaged(f"{name} should be a list")
    return ((f"item {number} of {name}", item) for number, item in enumerate(items, start=1))


def _checked(kind: type[M], item: Any, where: str) -> M:
    try:
        # Strictly, so that an id written as text cannot slip past the limit on numbers.
        if issubclass(kind, Stored):
            return decode(kind, json.dumps(item), strict=True)
        return kind.model_validate_json(json.dumps(item), strict=True)
    except CannotUpgrade as cause:
        raise _damaged(f"{where} is wrong ({cause})") from None
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        field = ".".join(map(str, fault["loc"]))[:60] or "its form"
        raise _damaged(f"in {where}, {field} is wrong ({fault['msg'][:120]})") from None
    except RecursionError:
        raise _damaged(f"{where} is nested too deeply") from None


def _entries(
    log: Iterator[tuple[str, Any]], channels: Mapping[int, int]
) -> tuple[list[bytes], set[tuple[int, int]]]:
    """The log comes without its undo data or message ids, so it can only ever be read."""
    entries, readers, taken = [], set[tuple[int, int]](), set[object]()
    for where, item in log:
        entry = _checked(_Entry, item, where)
        unique = {entry.id, entry.once} - {None}
        if taken & unique or any(event.type not in Event.types for event in entry.events):
            raise _damaged(f"{where} is repeated, or of a kind that I do not know")
        taken |= unique
        events = [_addressed(event, channels, where) for event in entry.events]
        if entry.audience == SEVERAL:
            readers |= {(to.reader_id, entry.id) for _, to in events if to}
        elif any(to for _, to in events):
            raise _damaged(f"{where} has one audience, but its events have their own")
        channel_id = channels.get(entry.channel_id, NOWHERE)
        row = dict(entry) | {"events": dump_addressed(events), "channel_id": channel_id}
        entries.append(json.dumps(row).encode())
    return entries, readers


def _addressed(logged: _Logged, channels: Mapping[int, int], where: str) -> Addressed:
    def home_of(old: int) -> int:
        return channels.get(old, NOWHERE)

    event = _moved(_checked(Event.types[logged.type], logged.data, where), home_of)
    return event, Audience(logged.to[0], home_of(logged.to[1])) if logged.to else None


def _moved(stored: S, home_of: Callable[[int], int]) -> S:
    if not can_hold(type(stored), Holds.CHANNEL):
        return stored
    return rewritten(
        stored,
        lambda value, marked, _: home_of(value) if Holds.CHANNEL in marked.marks else value,
    )


@cache
def _ceilings(model: Any) -> dict[str, int]:
    return {
        name: ceiling.most
        for name, field in fields_of(model).items()
        for marked in field.with_all_items()
        if (ceiling := marked.mark(Ceiling))
    }


def _require_plausible(value: Any, where: str, field: str = "", most: float = math.inf) -> None:
    if isinstance(value, Frozen | tuple) and is_model(type(value)):
        ceilings = _ceilings(type(value))
        for name in fields_of(type(value)):
            _require_plausible(getattr(value, name), where, name, ceilings.get(name, most))
    elif isinstance(value, dict | tuple):
        if len(value) > MAX_ITEMS:
            raise _damaged(f"in {where}, {field} has over {MAX_ITEMS:,} items")
        for part in value.values() if isinstance(value, dict) else value:
            _require_plausible(part, where, field, most)
    elif isinstance(value, str) and len(value) > MAX_WORDS:
        raise _damaged(f"in {where}, {field} is over {MAX_WORDS:,} characters")
    elif isinstance(value, int | float) and abs(value) > most:
        raise _damaged(f"in {where}, {field} is over {most:,}")


def _has_usable_key(record: Record) -> bool:
    key, shelf = record.key, record.shelf
    return 0 < len(key) <= MAX_KEY and len(shelf) <= 2 * MAX_KEY and (key + shelf).isprintable()


def _the_campaign(campaign: Campaign) -> Campaign:
    if campaign.key != ONLY or len(campaign.gm_ids) > MAX_GMS or len(campaign.name) > MAX_NAME:
        raise _damaged("its campaign section is not as I wrote it")
    return campaign


def _damaged(how: str) -> Refusal:
    return Refusal(f"Nothing was imported: {how}. Mend the file, or export the campaign again.")
