"""The changes of 0.3.0, starting with a count of each character's stats."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ABOUT_A_DELETED_ADVENTURE = (
    "Version 0.2.0 could take an adventure's callouts and nested lists for words to tell players. "
    "You have deleted an adventure, and what you opened from it is still in play. Please read it "
    "through with /task show, /topic show and /source show."
)


def upgrade() -> None:
    _count_stats()
    _add_parcels()
    _ask_gms_about_adventures()
    _index_alarms()


def _count_stats() -> None:
    op.add_column("records", sa.Column("stats", sa.Integer))
    records = sa.table("records", *map(sa.column, ("campaign_id", "kind", "key", "body", "stats")))
    is_character = records.c.kind == "characters"
    run = op.get_bind().execute
    for campaign_id, key in run(
        sa.select(*records.c["campaign_id", "key"]).where(is_character)
    ).all():
        this = is_character & (records.c.campaign_id == campaign_id) & (records.c.key == key)
        body = run(sa.select(records.c.body).where(this)).scalar_one()
        run(records.update().where(this).values(stats=_stats_of(json.loads(body))))
    counted = sa.text("stats IS NOT NULL")
    op.create_index(
        "ix_records_stats", "records", ["campaign_id", "key", "stats"], sqlite_where=counted
    )


def _add_parcels() -> None:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "parcels",
        sa.Column("campaign_id", sa.BigInteger, campaign, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("rows", sa.LargeBinary, nullable=False),
    )


def _stats_of(character: dict[str, Any]) -> int:
    traits = sum(1 + len(trait.get("bonuses") or ()) for trait in character.get("traits", ()))
    return len(character["attributes"]) + len(character["skills"]) + traits


def _index_alarms() -> None:
    op.add_column("records", sa.Column("alarm_at", sa.BigInteger))
    is_set = sa.text("alarm_at IS NOT NULL")
    op.create_index("ix_records_alarm", "records", ["alarm_at"], sqlite_where=is_set)


def _ask_gms_about_adventures() -> None:
    """0.2.0 could tell a GM's asides. Each adventure's card says so, and how to check it."""
    records = sa.table("records", *map(sa.column, ("campaign_id", "kind", "key")))
    found = sa.select(*records.c["campaign_id", "key"]).where(records.c.kind == "adventures")
    for campaign_id, key in op.get_bind().execute(found).all():
        _send_to_gms(campaign_id, f"adventures/{key}", None)
    notice = json.dumps([{"type": "noted", "data": {"text": _ABOUT_A_DELETED_ADVENTURE}}])
    for campaign_id in set(_campaigns_that_deleted_an_adventure()):
        _send_to_gms(campaign_id, "0.0", notice)


def _campaigns_that_deleted_an_adventure() -> Iterator[int]:
    journal = sa.table(
        "journal", *map(sa.column, ("position", "campaign_id", "events", "compacted"))
    )
    some, after = journal.select().order_by(journal.c.position).limit(200), 0
    while rows := op.get_bind().execute(some.where(journal.c.position > after)).all():
        after = rows[-1].position
        for row in rows:
            events = zlib.decompress(row.compacted).decode() if row.compacted else row.events
            if '"adventure.handled"' in events and '"how":"deleted"' in events:
                yield row.campaign_id


def _send_to_gms(campaign_id: int, slot: str, event: str | None) -> None:
    records = sa.table("records", *map(sa.column, ("campaign_id", "kind", "body")))
    run = op.get_bind().execute
    campaign = (records.c.campaign_id == campaign_id) & (records.c.kind == "campaign")
    for body in run(sa.select(records.c.body).where(campaign)).scalars().all():
        for gm_id in json.loads(body)["gm_ids"]:
            row = {"campaign_id": campaign_id, "slot": slot, "user_id": gm_id, "event": event}
            row |= {"entry_id": 0, "state": "due", "revision": 0, "tries": 0, "not_before": 0}
            run(sa.table("outbox", *map(sa.column, row)).insert().values(row))
