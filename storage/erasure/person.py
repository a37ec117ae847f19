"""Deleting one person's data from a campaign: its journal, its records and its mail."""

import contextlib
import json
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

import sqlalchemy as sa

from rules.campaigns import CAMPAIGN_SHELF
from rules.characters import user_shelf
from rules.stored.erasure import Traces
from storage import outbox as mail
from storage.engine import upsert
from storage.erasure.history import erase_history, events_without, row_without, whole_values
from storage.erasure.survey import Survey, holds, survey_of
from storage.records import Address, Row, bodies_in
from storage.schema import audiences, campaigns, drafts, former_names, journal, outbox, records
from storage.store import Store
from storage.unit import Unit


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
        | has(journal, (journal.c.user_id == user_id) | (journal.c.audience == user_id))
        | has(journal, journal.c.events.contains(str(user_id))),  # such as a GM for a while
    )
    return [row.id for row in unit.query(known)]


@contextlib.asynccontextmanager
async def erasing(store: Store, campaign_id: int, user_id: int) -> AsyncIterator[Survey]:
    """Take someone out of the journal, in many commits. Run `erase_present` in an action inside.

    Their keys and names are kept until the end, so that asking again finishes what a kill has cut.
    """
    survey = await survey_of(store, campaign_id, user_id)
    await store.chore(partial(_keep_names, campaign_id, survey))
    reached = await erase_history(store, campaign_id, survey)
    yield survey
    await erase_history(store, campaign_id, survey, reached)  # what was played meanwhile
    await store.chore(partial(_forget_names, campaign_id, survey))


def erase_present(unit: Unit, survey: Survey) -> None:
    """Take them out of the records, the mail and others' drafts."""
    traces = survey.traces_by_name()
    suspects = holds(records.c.body, whole_values(traces), in_json=False)
    theirs = records.c.shelf == user_shelf(traces.user_id)
    for found in unit.query(bodies_in(unit.campaign_id, suspects | theirs)):
        address, row = Address(found.kind, found.key), Row(found.shelf, found.body)
        if (left := row_without(traces, address, row)) != row:
            unit.records.put(address, left)
    mail.discard(unit, [traces.user_id])
    _blank_mail(unit, survey)
    mail.redraw_cards(unit)
    _blank_drafts(unit, traces)


def _blank_drafts(unit: Unit, traces: Traces) -> None:
    """Others' open questions and forms keep their typing, less the names that are surely theirs."""

    def unnamed(value: Any) -> Any:
        if isinstance(value, list):  # such as what was picked from a menu
            return list(map(unnamed, value))
        return traces.unnamed(value) if isinstance(value, str) else value

    def blanked(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: unnamed(value) for name, value in fields.items()}

    mentions = sa.select(drafts.c.user_id, drafts.c.token, drafts.c.body).where(
        drafts.c.campaign_id == unit.campaign_id, holds(drafts.c.body, traces.marks | traces.names)
    )
    for user_id, token, body in unit.query(mentions):
        left = json.dumps(json.loads(body, object_hook=blanked), ensure_ascii=False)
        # One that points to them is about their character, and so can lead nowhere now.
        change = drafts.delete() if traces.is_in(left) else drafts.update().values(body=left)
        unit.statements.append(change.where(drafts.c.user_id == user_id, drafts.c.token == token))


def _blank_mail(unit: Unit, survey: Survey) -> None:
    traces = survey.traces
    mentions = sa.select(outbox.c.id, outbox.c.event).where(
        outbox.c.campaign_id == unit.campaign_id, holds(outbox.c.event, traces.marks | traces.names)
    )
    rewritten = []
    for letter_id, event in unit.query(mentions):
        left = events_without(traces if traces.is_in(event) else survey.traces_by_name(), event)
        rewritten.append({"letter": letter_id, "event": left})
    unit.bulk.append((outbox.update().where(outbox.c.id == sa.bindparam("letter")), rewritten))


def _keep_names(campaign_id: int, survey: Survey, connection: sa.Connection) -> None:
    whose = {"campaign_id": campaign_id, "user_id": survey.traces.user_id}
    if rows := [whose | {"key": key, "name": name} for key, name in survey.characters]:
        connection.execute(
            upsert(connection.dialect.name, former_names).on_conflict_do_nothing(), rows
        )


def _forget_names(campaign_id: int, survey: Survey, connection: sa.Connection) -> None:
    user_id, keys = survey.traces.user_id, survey.traces.keys
    theirs = (former_names.c.user_id == user_id) | former_names.c.key.in_(keys)
    connection.execute(
        former_names.delete().where(former_names.c.campaign_id == campaign_id, theirs)
    )
    reader = (audiences.c.campaign_id == campaign_id) & (audiences.c.reader_id == user_id)
    connection.execute(audiences.delete().where(reader))
