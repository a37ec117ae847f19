"""The tables. A change here needs a migration in storage/migrations/versions."""

import sqlalchemy as sa

metadata = sa.MetaData()
# SQLite numbers rows by itself only for a plain INTEGER key.
_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# In this order, the names that start alike are one range of an index.
_BY_CODE_POINT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _campaign_id(*, primary_key: bool = False) -> sa.Column[int]:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column(
        "campaign_id", sa.BigInteger, campaign, nullable=False, primary_key=primary_key
    )


campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
    sa.Column("removed_at", sa.Double),  # when the bot was found to have left the server
    sa.Column("compacted_to", sa.BigInteger, nullable=False, server_default="0"),  # a position
)

bindings = sa.Table(
    "bindings",
    metadata,
    sa.Column("place", sa.Text, primary_key=True),  # "server:ID" or "channel:ID"
    _campaign_id(),
    sa.Index("ix_bindings_campaign", "campaign_id"),
)

records = sa.Table(
    "records",
    metadata,
    _campaign_id(primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("shelf", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    # Copied from the body, so that names can be found without it. See storage/names.py.
    sa.Column("name", sa.Text),
    sa.Column("folded_name", _BY_CODE_POINT),
    sa.Column("keywords", sa.Text),
    sa.Column("stats", sa.Integer),
    sa.Column("alarm_at", sa.BigInteger),
    # With `postgresql_where`, these two would load that dialect, which is 2 MiB, for every host.
    sa.Index("ix_records_alarm", "alarm_at", sqlite_where=sa.text("alarm_at IS NOT NULL")),
    sa.Index(
        "ix_records_stats", "campaign_id", "key", "stats", sqlite_where=sa.text("stats IS NOT NULL")
    ),
    sa.Index("ix_records_shelf", "campaign_id", "shelf"),
    sa.Index("ix_records_name", "campaign_id", "kind", "folded_name", "key"),
)

# Changed records that are committed but not yet in `records`. See storage/parcels.py. A migration
# that changes that table must see to these too, since a kill may have left some.
parcels = sa.Table(
    "parcels",
    metadata,
    _campaign_id(primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("rows", sa.LargeBinary, nullable=False),
)

journal = sa.Table(
    "journal",
    metadata,
    sa.Column("position", _SERIAL, primary_key=True),
    _campaign_id(),
    # The interaction's id. Unlike a serial number, it tells players nothing of hidden entries.
    sa.Column("id", sa.BigInteger, nullable=False),
    sa.Column("once", sa.Text),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("audience", sa.BigInteger, nullable=False),
    sa.Column("subject", sa.Text),
    sa.Column("events", sa.Text, nullable=False),
    sa.Column("touched", sa.Text),
    sa.Column("earlier", sa.Text),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("posts", sa.Text),  # its messages, as " channel/message" or " DM/message/user"
    sa.Column("compacted", sa.LargeBinary),  # the events, once the entry is past undo's reach
    sa.Index("ix_journal_id", "id", "campaign_id", unique=True),
    sa.Index("ix_journal_once", "campaign_id", "once", unique=True),
    sa.Index("ix_journal_campaign", "campaign_id", "position"),
    sa.Index("ix_journal_subject", "campaign_id", "subject", "position"),
)

# Whose /log has a part of an entry that has several audiences. Other entries need no row here.
audiences = sa.Table(
    "audiences",
    metadata,
    _campaign_id(primary_key=True),
    sa.Column("reader_id", sa.BigInteger, primary_key=True),  # a channel or a player
    sa.Column("entry_id", sa.BigInteger, primary_key=True),
)

# What players' characters were called in the undo data that compaction drops. Erasure needs them.
former_names = sa.Table(
    "former_names",
    metadata,
    _campaign_id(primary_key=True),
    sa.Column("user_id", sa.BigInteger, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
)

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", _SERIAL, primary_key=True),
    _campaign_id(),
    sa.Column("slot", sa.Text, nullable=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("entry_id", sa.BigInteger, nullable=False),
    sa.Column("event", sa.Text),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("not_before", sa.Double, nullable=False),
    sa.Column("refusal", sa.Integer),  # Discord's code, while the letter waits to be fetched
    sa.Index("ix_outbox_slot", "campaign_id", "slot", "user_id", unique=True),
    sa.Index("ix_outbox_state", "state", "campaign_id", "user_id"),
    sa.Index("ix_outbox_ready", "state", "not_before"),
    sa.Index("ix_outbox_user", "user_id", "campaign_id"),
    sqlite_autoincrement=True,  # or a late receipt could settle a new letter with a reused id
)

# Open questions and forms. They are no part of a game, so undo and archives leave them alone.
drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("user_id", sa.BigInteger, primary_key=True),
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaigns.id", ondelete="CASCADE")),
    sa.Column("guild_id", sa.BigInteger),
    sa.Column("chain", sa.BigInteger, nullable=False),  # the interaction that began it all
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("kept_at", sa.Double, nullable=False),
    sa.Index("ix_drafts_campaign", "campaign_id"),
)

facts = sa.Table(
    "facts",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
