"""A campaign as one JSON file: its records by kind, its log, and the names of its channels."""

import gzip
import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from rules.errors import Refusal
from rules.model import Record
from storage.compaction import events_of
from storage.journal import index
from storage.records import Address, Row
from storage.schema import journal, records
from storage.unit import Unit

VERSION = 2
MIB = 1 << 20
MAX_FILE = 10 * MIB  # what Discord lets a bot send anywhere
MAX_TEXT = 32 * MIB
FULL_AT = 16 * MIB  # past this, the oldest of the log is left out
LOG_FIELDS = ("id", "user_id", "channel_id", "audience", "subject", "once", "undone")
_PAGE = 500
_DISCORD_ID = re.compile(rb"(?<![#\d])\d{15,20}")  # but not a channel's mention in a text


@dataclass(frozen=True)
class Export:
    file_name: str
    data: bytes
    left_out: int  # entries of the log


@dataclass(frozen=True)
class Contents:
    """An archive that has been checked, as rows to store."""

    rows: dict[Address, Row]
    # Oldest first, and still as JSON: as objects they would leave the bot's memory in holes.
    entries: list[bytes]
    gm_ids: tuple[int, ...]
    lost_channels: int  # those with no match here, whose tasks have been moved
    readers: Collection[tuple[int, int]] = ()  # of the entries with several audiences


def export(unit: Unit, channel_names: Mapping[int, str]) -> Export:
    # Rows are JSON already, so they are joined and never parsed. Each says its own version.
    sections: dict[str, list[bytes]] = {kind: [] for kind in sorted(Record.types)}
    ours = records.select().where(records.c.campaign_id == unit.campaign_id)
    for row in sorted(unit.query(ours), key=lambda row: row.key):
        sections[row.kind].append(row.body.encode())
    room = FULL_AT - sum(len(line) for lines in sections.values() for line in lines)
    log = sections["log"] = []
    for line in _log_newest_first(unit):
        if (room := room - len(line)) < 0:
            break
        log.append(line)
    log.reverse()
    lists = b",\n".join(
        b'"%s": [\n%s\n]' % (name.encode(), b",\n".join(lines)) for name, lines in sections.items()
    )
    used = {int(found[0]) for found in _DISCORD_ID.finditer(lists)}
    channels = json.dumps({key: name for key, name in channel_names.items() if key in used})
    text = b'{"version": %d,\n"channels": %s,\n%s}\n' % (VERSION, channels.encode(), lists)
    left_out = _log_length(unit) - len(log) if room < 0 else 0
    if len(text) <= MAX_FILE:
        return Export("campaign.json", text, left_out)
    packed = gzip.compress(text, compresslevel=6)
    if len(packed) > MAX_FILE or len(text) > MAX_TEXT:
        raise Refusal("This campaign is too large to send. Ask the host for a backup instead.")
    return Export("campaign.json.gz", packed, left_out)


def fill(unit: Unit, contents: Contents) -> None:
    """Put an archive's contents into a new campaign."""
    for address, row in contents.rows.items():
        unit.records.put(address, row)
    ours = {"campaign_id": unit.campaign_id}
    unit.bulk.append((journal.insert(), (json.loads(each) | ours for each in contents.entries)))
    index(unit, contents.readers)


def _log_newest_first(unit: Unit) -> Iterator[bytes]:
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
            yield f'{fields[:-1]}, "events": {events_of(row)}}}'.encode()
        page = unit.query(newest.where(journal.c.position < page[-1].position))


def _log_length(unit: Unit) -> int:
    counting = sa.select(sa.func.count()).where(journal.c.campaign_id == unit.campaign_id)
    return int(unit.query(counting)[0][0])
