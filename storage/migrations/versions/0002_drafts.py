"""The changes of 0.2.0, starting with a table for open questions and forms."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from rules.text.names import fold

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _list_names()
    _allow_compaction()
    op.drop_index("ix_outbox_state", "outbox")
    op.create_index("ix_outbox_state", "outbox", ["state", "campaign_id", "user_id"])
    op.create_index("ix_outbox_ready", "outbox", ["state", "not_before"])
    op.create_table(
        "drafts",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaigns.id", ondelete="CASCADE")),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("chain", sa.BigInteger, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("kept_at", sa.Double, nullable=False),
        sa.Index("ix_drafts_campaign", "campaign_id"),
    )
    op.create_index("ix_bindings_campaign", "bindings", ["campaign_id"])
    op.add_column("outbox", sa.Column("refusal", sa.Integer))
    op.create_index("ix_outbox_user", "outbox", ["user_id", "campaign_id"])
    op.add_column("journal", sa.Column("posts", sa.Text))
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "audiences",
        sa.Column("campaign_id", sa.BigInteger, campaign, primary_key=True),
        sa.Column("reader_id", sa.BigInteger, primary_key=True),
        sa.Column("entry_id", sa.BigInteger, primary_key=True),
    )


def _allow_compaction() -> None:
    """The running bot compacts the entries themselves, a few at a time."""
    op.add_column(
        "campaigns", sa.Column("compacted_to", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("journal", sa.Column("compacted", sa.LargeBinary))
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "former_names",
        sa.Column("campaign_id", sa.BigInteger, campaign, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
    )


def _list_names() -> None:
    """Copy each record's name, and the skills and scores of each sheet, to columns."""
    by_code_point = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.add_column("records", sa.Column("name", sa.Text))
    op.add_column("records", sa.Column("folded_name", by_code_point))
    op.add_column("records", sa.Column("keywords", sa.Text))
    address = ("campaign_id", "kind", "key")
    columns = (*address, "body", "name", "folded_name", "keywords")
    records = sa.table("records", *map(sa.column, columns))
    update = records.update().where(*(records.c[c] == sa.bindparam(f"at_{c}") for c in address))
    run = op.get_bind().execute
    for campaign_id, kind in run(sa.select(*records.c[address[:2]]).distinct()).all():
        ours = (records.c.campaign_id == campaign_id) & (records.c.kind == kind)
        listings = [
            {"at_campaign_id": campaign_id, "at_kind": kind, "at_key": key}
            | {"name": record["name"], "folded_name": fold(record["name"])}
            | {"keywords": _keywords(record) if kind == "characters" else None}
            for key, body in run(sa.select(records.c.key, records.c.body).where(ours))
            if "name" in (record := json.loads(body))
        ]
        if listings:
            run(update, listings)
    op.create_index("ix_records_name", "records", ["campaign_id", "kind", "folded_name", "key"])


def _keywords(character: dict[str, Any]) -> str | None:
    standard = ("ST", "DX", "IQ", "HT", "Will", "Per", "Vision", "Hearing")
    words = {f"a:{name}" for name in character["attributes"] if name not in standard}
    for skill in character["skills"]:
        tech_level = f"/TL{skill['tech_level']}" if skill["tech_level"] else ""
        base = None if skill["ritual"] or "(" in skill["name"] else skill["base"]
        detail = skill["specialization"] or base
        words.add(f"s:{skill['name']}{tech_level}" + (f" ({detail})" if detail else ""))
    return "\n".join(sorted(words)) or None
