"""A campaign as one JSON file: its records by kind, its log, and the names of its channels."""

import gzip
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from rules.characters import Character
from rules.errors import Refusal
from rules.model import Record
from rules.stored.versions import decode
from storage.compaction import events_of
from storage.effort import Workload, weight_of
from storage.journal import index
from storage.records import Address, Row
from storage.schema import journal, records
from storage.unit import Unit

VERSION = 3
MIB = 1 << 20
MAX_FILE = 10 * MIB  # what Discord lets a bot send anywhere
MAX_UPLOAD = 32 * MIB
MAX_TEXT = 64 * MIB  # once unzipped
FULL_AT = 16 * MIB  # past this, the oldest of the log is left out
LOG_FIELDS = ("id", "user_id", "channel_id", "audience", "subject", "once", "undone")
_PAGE = 500
TOO_LARGE = (
    "This campaign is too large to send. Save its largest sources with /source export and delete "
    "them, or ask the host for a backup."
)
_DISCORD_ID = re.compile(r"\d(?<![#\d]\d)\d{14,19}")  # but not a channel's mention in a text


@dataclass(frozen=True)
class Export:
    file_name: str
    data: bytes
    left_out: int  # entries of the log


@dataclass(frozen=True)
class Contents:
    """An archive, or a part of one, that has been checked, as rows to store."""

    rows: dict[Address, Row]
    # Oldest first, and still as JSON: as objects they would leave the bot's memory in holes.
    entries: list[bytes]
    gm_ids: tuple[int, ...]
    lost_channels: int  # those with no match here, whose tasks have been moved
    readers: Collection[tuple[int, int]] = ()  # of the entries with several audiences


def export(unit: Unit, channel_names: Mapping[int, str]) -> Export:
    ours = records.c.campaign_id == unit.campaign_id
    size = unit.query(sa.select(sa.func.sum(sa.func.length(records.c.body))).where(ours))[0][0] or 0
    if size > MAX_TEXT:
        raise Refusal(TOO_LARGE)
    sections: dict[str, list[str]] = {kind: [] for kind in sorted(Record.types)}
    # In one query, so that they are all of one moment.
    found = unit.query(sa.select(*records.c["key", "kind", "body"]).where(ours))
    for row in sorted(found, key=lambda row: row.key):
        sections[row.kind].append(row.body)
    size += sum(weight_of(body) - len(body) for body in sections[Character.stored_as])
    room = max(FULL_AT - size, FULL_AT // 16)
    log = sections["log"] = []
    for line in _log_newest_first(unit):
        if (room := room - len(line)) < 0:
            break
        log.append(line)
    log.reverse()
    lines = (line for each in sections.values() for line in each)
    used = {int(found[0]) for line in lines for found in _DISCORD_ID.finditer(line)}
    channels = {key: name for key, name in channel_names.items() if key in used}
    left_out = _log_length(unit) - len(log) if room < 0 else 0
    packed, length = _gzipped(_pieces(channels, sections, unit.effort))
    if length <= MAX_FILE:
        return Export("campaign.json", gzip.decompress(packed), left_out)
    return Export("campaign.json.gz", packed, left_out)


def _pieces(
    channels: Mapping[int, str], sections: Mapping[str, list[str]], effort: Workload
) -> Iterator[bytes]:
    """Rows are JSON already, and each says its own version. A character's omits many fields."""
    yield f'{{"version": {VERSION},\n"channels": {json.dumps(channels)}'.encode()
    for name, rows in sections.items():
        yield f',\n"{name}": ['.encode()
        for number, row in enumerate(rows):
            effort.add(weight_of(row))
            line = decode(Character, row).model_dump_json() if name == Character.stored_as else row
            yield f"{',' if number else ''}\n{line}".encode()
        yield b"\n]"
    yield b"}\n"


def _gzipped(pieces: Iterable[bytes]) -> tuple[bytes, int]:
    """Also gives their length unzipped."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as text:
        for piece in pieces:
            text.write(piece)
            if text.tell() > MAX_TEXT or packed.tell() > MAX_FILE:
                raise Refusal(TOO_LARGE)
        length = text.tell()
    if packed.tell() > MAX_FILE:
        raise Refusal(TOO_LARGE)
    return packed.getvalue(), length


def fill(unit: Unit, contents: Contents) -> None:
    """Put an archive's contents into a new campaign."""
    for address, row in contents.rows.items():
        unit.records.put(address, row)
    ours = {"campaign_id": unit.campaign_id}
    unit.bulk.append((journal.insert(), (json.loads(each) | ours for each in contents.entries)))
    index(unit, contents.readers)


def _log_newest_first(unit: Unit) -> Iterator[str]:
    newest = (
        sa.select(
            *(journal.c[name] for name in LOG_FIELDS), *journal.c["events", "compacted", "position"]
        )
        .where(journal.c.campaign_id == unit.campaign_id)
        .order_by(journal.c.position.desc())
        .limit(_PAGE)
    )
    page = unit.query(newest)
    while page:
        for row in page:
            fields = json.dumps(dict(zip(LOG_FIELDS, row, strict=False)))
            yield f'{fields[:-1]}, "events": {events_of(row)}}}'
        page = unit.query(newest.where(journal.c.position < page[-1].position))


def _log_length(unit: Unit) -> int:
    counting = sa.select(sa.func.count()).where(journal.c.campaign_id == unit.campaign_id)
    return int(unit.query(counting)[0][0])
