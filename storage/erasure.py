"""Deleting one person's data from a campaign: its records, its journal and its mail."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa

from rules.campaigns import CAMPAIGN_SHELF
from rules.characters import Character, user_shelf
from rules.model import Record
from rules.slices import in_slices
from rules.stored.erasure import Traces, without
from rules.stored.versions import decode
from storage import outbox as mail
from storage.compaction import compacted, events_of, players_characters_in
from storage.events import Addressed, dump_addressed, load_addressed
from storage.records import bodies_in
from storage.rereading import ONLY_A_SEARCH
from storage.schema import audiences, campaigns, drafts, former_names, journal, outbox, records
from storage.unit import Unit

_SEARCHED_AT_ONCE = 500
_COMPACTED = sa.select(*journal.c["position", "events", "compacted"]).where(
    journal.c.compacted.is_not(None)
)


def campaigns_knowing(unit: Unit, guild_id: int | None) -> list[int]:
    """The campaigns in which the caller has played, in one server or in all."""
    user_id = unit.caller.user_id

    def has(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> sa.Exists:
        return sa.exists().where(table.c.campaign_id == campaigns.c.id, *conditions)

    known = sa.select(campaigns.c.id).where(
        campaigns.c.guild_id == guild_id if guild_id else sa.true(),
        has(records, records.c.shelf == user_shelf(user_id))
        | has(records, records.c.shelf == CAMPAIGN_SHELF, records.c.body.contains(str(user_id)))
        | has(outbox, outbox.c.user_id == user_id)
        | has(former_names, former_names.c.user_id == user_id)
        | has(audiences, audiences.c.reader_id == user_id)
        | has(journal, (journal.c.user_id == user_id) | (journal.c.audience == user_id)),
    )
    return [row.id for row in unit.query(known)]


def erase(unit: Unit) -> None:
    """Take the caller out of the campaign for good."""
    traces = _traces(unit)
    _erase_records(unit, traces)
    _erase_journal(unit, traces)
    _blank_compacted(unit, traces)
    _blank_drafts(unit, traces)
    unit.statements.append(
        former_names.delete().where(
            former_names.c.campaign_id == unit.campaign_id,
            (former_names.c.user_id == traces.user_id) | _holds(former_names.c.key, traces.marks),
        )
    )
    mail.discard(unit, [traces.user_id])
    _blank(unit, traces, outbox.c.id, outbox.c.event)
    mail.redraw_cards(unit)


def _traces(unit: Unit) -> Traces:
    """Their characters' keys and names, with those that were deleted or renamed."""
    user_id = unit.caller.user_id
    shelf = user_shelf(user_id)
    theirs = {(own.key, own.name) for own in unit.records.shelf(Character, shelf)}
    history = sa.select(journal.c.earlier).where(
        journal.c.campaign_id == unit.campaign_id,
        journal.c.earlier.contains(f'"{shelf}"'),
    )
    for (earlier,) in unit.query(history):
        theirs |= {
            (k, name) for owner, k, name in players_characters_in(earlier) if owner == user_id
        }
    older = sa.select(former_names.c.key, former_names.c.name).where(
        former_names.c.campaign_id == unit.campaign_id, former_names.c.user_id == user_id
    )
    theirs |= {(row.key, row.name) for row in unit.query(older)}
    now = unit.records.many(Character, {key for key, _ in theirs})
    passed_on = {character.key for character in now if character.owner_id != user_id}
    names = frozenset(name for key, name in theirs if key not in passed_on)
    return Traces(user_id, frozenset(key for key, _ in theirs) - passed_on, names)


def _erase_records(unit: Unit, traces: Traces) -> None:
    suspects = bodies_in(unit.campaign_id, _holds(records.c.body, traces.marks | traces.names))
    for row in unit.query(suspects):
        record = decode(Record.types[row.kind], row.body)
        left = without(record, traces)
        if left is None:
            unit.records.delete(record)
        elif left != record:
            unit.records.save(left)


def _erase_journal(unit: Unit, traces: Traces) -> None:
    ours = journal.c.campaign_id == unit.campaign_id
    theirs = (
        (journal.c.user_id == traces.user_id)
        | (journal.c.audience == traces.user_id)
        | _holds(journal.c.subject, traces.marks)
    )
    involved = (
        theirs
        | _holds(journal.c.earlier, traces.marks)
        | _holds(journal.c.touched, traces.marks)
        | _holds(journal.c.events, traces.marks | traces.names)
    )
    last = unit.query(sa.select(sa.func.max(journal.c.position)).where(ours, involved))[0][0]
    unit.statements += [
        audiences.delete().where(
            audiences.c.campaign_id == unit.campaign_id,
            (audiences.c.reader_id == traces.user_id)
            | audiences.c.entry_id.in_(sa.select(journal.c.id).where(ours, theirs)),
        ),
        journal.delete().where(ours, theirs),
        # Undoing anything up to their last trace could bring them back.
        journal.update()
        .where(ours, journal.c.position <= (last or 0), journal.c.touched.is_not(None))
        .values(touched=None, earlier=None),
        journal.update().where(ours, _holds(journal.c.once, traces.marks)).values(once=None),
    ]
    _blank(unit, traces, journal.c.position, journal.c.events, journal.c.user_id != traces.user_id)


def _blank(
    unit: Unit,
    traces: Traces,
    key: sa.Column[int],
    events: sa.Column[str],
    *conditions: sa.ColumnElement[bool],
) -> None:
    """Rewrite the events that mention them, in what belongs to other people."""
    table = key.table
    mentions = sa.select(key, events).where(
        table.c.campaign_id == unit.campaign_id,
        _holds(events, traces.marks | traces.names),
        *conditions,
    )
    left = {row_key: _events_without(traces, text) for row_key, text in unit.query(mentions)}
    rewritten = [
        {"row": row, events.name: dump_addressed(kept)} for row, kept in left.items() if kept
    ]
    emptied = [{"row": row} for row, kept in left.items() if not kept]
    unit.bulk.append((table.update().where(key == sa.bindparam("row")), rewritten))
    unit.bulk.append((table.delete().where(key == sa.bindparam("row")), emptied))


def _blank_drafts(unit: Unit, traces: Traces) -> None:
    """Others' open questions and forms keep their typing, less the person's names."""

    def blanked(fields: dict[str, Any]) -> dict[str, Any]:
        texts = {name: text for name, text in fields.items() if isinstance(text, str)}
        return fields | {name: traces.unnamed(text) for name, text in texts.items()}

    mentions = sa.select(drafts.c.user_id, drafts.c.token, drafts.c.body).where(
        drafts.c.campaign_id == unit.campaign_id, _holds(drafts.c.body, traces.marks | traces.names)
    )
    for user_id, token, body in unit.query(mentions):
        this = (drafts.c.user_id == user_id) & (drafts.c.token == token)
        left = json.dumps(json.loads(body, object_hook=blanked), ensure_ascii=False)
        # One that still points to them is about their character, and so can lead nowhere now.
        is_about_them = traces.is_in(left) or traces.unnamed(left) != left
        change = drafts.delete() if is_about_them else drafts.update().values(body=left)
        unit.statements.append(change.where(this))


def _blank_compacted(unit: Unit, traces: Traces) -> None:
    """As `_blank`, for the entries that the database cannot search."""
    rewritten, emptied = [], []
    for positions in in_slices(_compacted_mentions(unit, traces), _SEARCHED_AT_ONCE):
        for row in unit.query(_COMPACTED.where(journal.c.position.in_(positions))):
            if kept := _events_without(traces, events_of(row)):
                rewritten.append({"row": row.position} | compacted(dump_addressed(kept)))
            else:
                emptied.append({"row": row.position})
    each = journal.c.position == sa.bindparam("row")
    unit.bulk += [
        (journal.update().where(each), rewritten),
        (journal.delete().where(each), emptied),
    ]


def _compacted_mentions(unit: Unit, traces: Traces) -> Iterator[int]:
    words = [word.lower() for word in _as_in_json(traces.marks | traces.names)]
    others = (
        _COMPACTED.where(journal.c.campaign_id == unit.campaign_id)
        .where(journal.c.user_id != traces.user_id)
        .order_by(journal.c.position)
        .limit(_SEARCHED_AT_ONCE)
        .execution_options(**ONLY_A_SEARCH)
    )
    after = 0
    while page := unit.query(others.where(journal.c.position > after)):
        for row in page:
            text = events_of(row).lower()
            if any(word in text for word in words):
                yield row.position
        after = page[-1].position


def _events_without(traces: Traces, text: str) -> list[Addressed]:
    """What was told to them alone goes, and the rest no longer names them."""
    return [
        (traces.blanked(event), audience)
        for event, audience in load_addressed(text)
        if not (audience and audience.who == traces.user_id)
    ]


def _holds(column: sa.Column[Any], words: Iterable[str]) -> sa.ColumnElement[bool]:
    return sa.or_(*(column.contains(word, autoescape=True) for word in _as_in_json(words)))


def _as_in_json(words: Iterable[str]) -> list[str]:
    return [json.dumps(word, ensure_ascii=False)[1:-1] for word in words]
