"""Reading an archive, which anyone may have written. All of it is checked before any is stored."""

import json
import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from rules.campaigns import MAX_GMS, ONLY, Campaign
from rules.errors import Refusal
from rules.marks import Ceiling, Holds
from rules.model import Event, Frozen, Record, Stored
from rules.stored.marked import can_hold, fields_of, is_model, rewritten
from rules.stored.versions import CannotUpgrade, decode
from rules.text.names import MAX_NAME, fold
from storage.archive import VERSION, Contents
from storage.archive_counts import ArchiveCounts
from storage.effort import weight_of
from storage.events import SEVERAL, Addressed, Audience, dump_addressed
from storage.records import Address, Row, address_of
from storage.sections import MAX_VALUES as MAX_VALUES
from storage.sections import NOT_AN_ARCHIVE, Decode, damaged, sections

M = TypeVar("M", bound=BaseModel)
S = TypeVar("S", bound=Stored)
PART_SIZE = 250_000  # characters
MAX_KEY = 80  # a key has to fit in a button

MAX_ITEMS = 5_000
MAX_WORDS = 20_000
NOWHERE = 0  # what was said in a channel that is not here stays out of every player's log
HIDDEN_CHANNEL = "___hidden___"  # what Discord calls every channel that the bot cannot see

Id = Annotated[int, Field(ge=0)]
Label = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]


class _Logged(Frozen):
    type: str
    to: tuple[Id, Id] | None = None
    data: dict[str, Any]  # checked by itself, since it may be too large to hold twice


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


def parts_of(
    data: bytes, destination: Destination, decode_text: Decode | None = None
) -> Iterator[Contents]:
    """An archive in small parts. The last is the campaign's own record, its GMs and lost channels.

    `decode_text` decodes a file that is not gzipped. Otherwise it must be in Unicode, as JSON is.
    """
    channels = destination.matches(_header(sections(data, decode_text)).channels)
    addresses: set[Address] = set()
    entry_marks: set[object] = set()
    lost: set[int] = set()
    campaign, counts = None, ArchiveCounts()

    def home_of(old: int) -> int:
        """A channel of another server must never be kept, or the bot would post there."""
        if old not in channels:
            lost.add(old)
        return channels.get(old, destination.channel_id)

    rows, entries, readers, size = {}, [], set[tuple[int, int]](), 0
    for name, where, item in _items(sections(data, decode_text)):
        if name == "log":
            entry, its_readers = _entry(item, where, channels, entry_marks)
            entries.append(entry)
            readers |= its_readers
            size += len(entry)
        else:
            record = _checked(Record.types[name], json.dumps(item), where)
            _require_plausible(record, where)
            record = _moved(record, home_of)
            if address_of(record) in addresses or not _has_usable_key(record):
                raise damaged(f"{where} has a repeated or unusable key")
            addresses.add(address_of(record))
            counts.add(record)
            if isinstance(record, Campaign):
                campaign = _the_campaign(record)
                continue
            rows[address_of(record)] = row = Row(record.shelf, record.encode())
            size += weight_of(row.body)
        if size > PART_SIZE:
            yield Contents(rows, entries, (), 0, readers)
            rows, entries, readers, size = {}, [], set(), 0
    if campaign is None:
        raise damaged("it has no campaign section")
    yield Contents(rows, entries, (), 0, readers)
    own = {address_of(campaign): Row(campaign.shelf, campaign.encode())}
    yield Contents(own, [], campaign.gm_ids, len(lost))


def _header(found: Iterator[tuple[str, Any]]) -> _Header:
    """An export begins with these, but an editor may have sorted the sections."""
    wanted: dict[str, Any] = {}
    for name, value in found:
        if name in ("version", "channels", "campaign"):
            wanted[name] = [] if isinstance(value, Iterator) else value
            if len(wanted) == 3:
                break
    version = wanted.get("version")
    if "campaign" not in wanted or type(version) is not int or version < 1:
        raise Refusal(NOT_AN_ARCHIVE)
    if version > VERSION:
        raise Refusal("That file is from a newer Spadework. Ask the host to upgrade this one.")
    return _checked(_Header, json.dumps({"channels": wanted.get("channels", {})}), "the file")


def _items(found: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, str, Any]]:
    """Each with the name of its section, and its place in words."""
    for name, items in found:
        if name in ("version", "channels"):
            continue
        if name != "log" and name not in Record.types:
            raise damaged(f"it has a section that I do not know, “{name[:40]}”")
        if not isinstance(items, Iterator):
            raise damaged(f"{name} should be a list")
        for number, item in enumerate(items, start=1):
            yield name, f"item {number} of {name}", item


def _checked(kind: type[M], text: str, where: str) -> M:
    try:
        # Strictly, so that an id written as text cannot slip past the limit on numbers.
        if issubclass(kind, Stored):
            return decode(kind, text, strict=True)
        return kind.model_validate_json(text, strict=True)
    except CannotUpgrade as cause:
        raise damaged(f"{where} is wrong ({cause})") from None
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        field = ".".join(map(str, fault["loc"]))[:60] or "its form"
        raise damaged(f"in {where}, {field} is wrong ({fault['msg'][:120]})") from None
    except RecursionError:
        raise damaged(f"{where} is nested too deeply") from None


def _entry(
    item: Any, where: str, channels: Mapping[int, int], taken: set[object]
) -> tuple[bytes, set[tuple[int, int]]]:
    """The log comes without its undo data or message ids, so it can only ever be read."""
    contents = _take_out_data(item)
    entry = _checked(_Entry, json.dumps(item), where)
    unique = {entry.id, entry.once} - {None}
    if taken & unique or any(event.type not in Event.types for event in entry.events):
        raise damaged(f"{where} is repeated, or of a kind that I do not know")
    taken |= unique
    events = [_addressed(event, contents.popleft(), channels, where) for event in entry.events]
    readers = {(to.reader_id, entry.id) for _, to in events if to}
    if readers and entry.audience != SEVERAL:
        raise damaged(f"{where} has one audience, but its events have their own")
    channel_id = channels.get(entry.channel_id, NOWHERE)
    row = dict(entry) | {"events": dump_addressed(events), "channel_id": channel_id}
    return json.dumps(row).encode(), readers


def _take_out_data(item: Any) -> deque[str]:
    """Each event's data as JSON. Whatever is not as an entry should be is left for its check."""
    contents = deque[str]()
    match item:
        case {"events": list(events)}:
            for event in events:
                match event:
                    case {"data": dict()}:
                        contents.append(json.dumps(event["data"]))
                        event["data"] = {}
    return contents


def _addressed(logged: _Logged, data: str, channels: Mapping[int, int], where: str) -> Addressed:
    def home_of(old: int) -> int:
        return channels.get(old, NOWHERE)

    event = _moved(_checked(Event.types[logged.type], data, where), home_of)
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
            if part := getattr(value, name):  # most fields are empty
                _require_plausible(part, where, name, ceilings.get(name, most))
    elif isinstance(value, dict | tuple):
        if len(value) > MAX_ITEMS:
            raise damaged(f"in {where}, {field} has over {MAX_ITEMS:,} items")
        for part in value.values() if isinstance(value, dict) else value:
            _require_plausible(part, where, field, most)
    elif isinstance(value, str) and len(value) > MAX_WORDS:
        raise damaged(f"in {where}, {field} is over {MAX_WORDS:,} characters")
    elif isinstance(value, int | float) and abs(value) > most:
        raise damaged(f"in {where}, {field} is over {most:,}")


def _has_usable_key(record: Record) -> bool:
    key, shelf = record.key, record.shelf
    return 0 < len(key) <= MAX_KEY and len(shelf) <= 2 * MAX_KEY and (key + shelf).isprintable()


def _the_campaign(campaign: Campaign) -> Campaign:
    if campaign.key != ONLY or len(campaign.gm_ids) > MAX_GMS or len(campaign.name) > MAX_NAME:
        raise damaged("its campaign section is not as I wrote it")
    return campaign
