"""Taking a person out of the journal: its events, and the earlier rows that undo would put back."""

import asyncio
import json
from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa

from rules.characters import user_shelf
from rules.model import Record
from rules.stored.erasure import ActionErased, Traces, without
from rules.stored.versions import decode
from storage.batch import lock_campaigns
from storage.compaction import compacted, events_of
from storage.erasure.pieces import pieces_of, rows_of
from storage.erasure.survey import Survey, as_in_json
from storage.events import GMS_ONLY, dump_addressed, dump_events, load_addressed
from storage.journal import dump_posts, load_posts
from storage.outbox import IS_NOTICE
from storage.records import Address, Row
from storage.schema import audiences, journal, outbox
from storage.store import Store
from storage.undo_data import Earlier, Rows, SheetPatch, rewrite_rows

NOBODY = 0
_STAND_IN = {"user_id": NOBODY, "audience": GMS_ONLY} | dict.fromkeys(
    ["once", "subject", "message_id", "posts"]
)

Changes = dict[str, Any] | None  # to an entry's columns. None deletes it.


async def erase_history(store: Store, campaign_id: int, survey: Survey, after: int = 0) -> int:
    """Go through the entries past a position, and give that of the last one that is left."""
    for piece in await pieces_of(store, campaign_id, after):
        is_done = False
        while not is_done:
            entries = await rows_of(store, journal.select().where(piece))
            planned = await asyncio.to_thread(_plan, survey, entries)
            changed = [(entry, changes) for entry, changes in planned if changes != {}]
            is_done = not changed or await store.chore(partial(_carry_out, campaign_id, changed))
        # SQLite gives the positions of the newest entries to others, once those are deleted.
        after = max([after, *(entry.position for entry, changes in planned if changes is not None)])
    return after


def _plan(survey: Survey, entries: Sequence[Any]) -> list[tuple[Any, Changes]]:
    return [(entry, _changes(survey, entry)) for entry in entries]


def _carry_out(
    campaign_id: int, changed: list[tuple[Any, Changes]], connection: sa.Connection
) -> bool:
    """False, with nothing done, if an undo or a post has changed one of them since it was read."""
    lock_campaigns(connection, [campaign_id])
    chosen = journal.c.position.in_([entry.position for entry, _ in changed])
    if set(connection.execute(journal.select().where(chosen))) != {entry for entry, _ in changed}:
        return False
    for entry, changes in changed:
        change = journal.delete() if changes is None else journal.update().values(changes)
        connection.execute(change.where(journal.c.position == entry.position))
    untold = [entry.id for entry, changes in changed if changes is None or "audience" in changes]
    for rows in (
        audiences.delete().where(audiences.c.entry_id.in_(untold)),
        outbox.delete().where(outbox.c.entry_id.in_(untold), IS_NOTICE),
    ):
        connection.execute(rows.where(rows.table.c.campaign_id == campaign_id))
    return True


def _changes(survey: Survey, entry: Any) -> Changes:
    user_id, events = survey.traces.user_id, events_of(entry)
    columns = _undo_data_without(survey, entry) if entry.earlier else {}
    left = (
        None if survey.is_theirs(entry) else events_without(survey.traces_in(entry, events), events)
    )
    if left is None:
        if columns.get("earlier") in (None, "[]"):
            return None
        columns |= _STAND_IN | {"events": dump_events([ActionErased()])}
    else:
        if left != events:
            columns |= compacted(left) if entry.compacted else {"events": left}
        if survey.traces.is_in(entry.once):
            columns["once"] = None
        if survey.traces.is_in(entry.posts):
            columns["posts"] = dump_posts(
                p for p in load_posts(entry.posts) if p.user_id != user_id
            )
    return {name: value for name, value in columns.items() if value != getattr(entry, name)}


def events_without(traces: Traces, text: str) -> str | None:
    """What was told to them alone goes, and the rest no longer names them. None if none is left."""
    if not any(word in text for word in as_in_json(traces.marks | traces.names)):
        return text
    events = load_addressed(text)
    left = [
        (traces.blanked(event), audience)
        for event, audience in events
        if not (audience and audience.who == traces.user_id)
    ]
    if left == events:
        return text
    return dump_addressed(left) if left else None


def row_without(traces: Traces, address: Address, row: Row) -> Row | None:
    """None if the record is theirs."""
    if row.shelf == user_shelf(traces.user_id) or traces.is_in(address.key):
        return None
    if not any(word in row.body for word in whole_values(traces)):
        return row
    record = decode(Record.types[address.kind], row.body)
    left = without(record, traces)
    if left is None:
        return None
    return row if left == record else Row(left.shelf, left.encode())


def whole_values(traces: Traces) -> list[str]:
    """What a record's JSON has if it holds a trace. No record has a name inside a sentence."""
    return [*traces.marks, *(json.dumps(name, ensure_ascii=False) for name in traces.names)]


def _undo_data_without(survey: Survey, entry: Any) -> dict[str, Any]:
    """Undo then puts back all that it would have, less the person."""
    traces = survey.traces_by_name()
    gone: set[Address] = set()

    def kept(at: Address, row: Earlier) -> Earlier:
        if isinstance(row, SheetPatch):  # of a sheet, which is theirs or holds nothing of them
            return None if traces.is_in(str(row)) else row
        return row and row_without(traces, at, row)

    def change(rows: Rows) -> Rows:
        left = {at: kept(at, row) for at, row in rows.items()}
        gone.update(
            at for at, row in rows.items() if traces.is_in(at.key) or (row and not left[at])
        )
        return {at: row for at, row in left.items() if at not in gone}

    earlier = rewrite_rows(entry.earlier, change, with_npcs=traces.is_in(entry.touched))
    if any(at.key in survey.passed_on for at in gone):  # which cannot be given back to them
        return {"touched": None, "earlier": None}
    names = set(map(str, gone))
    touched = [
        each for each in json.loads(entry.touched) if not (each in names or traces.is_in(each))
    ]
    return {"touched": json.dumps(touched), "earlier": earlier}
