"""The changes of 0.2.0, starting with a table for open questions and forms."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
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
    op.add_column("journal", sa.Column("posts", sa.Text))
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "audiences",
        sa.Column("campaign_id", sa.BigInteger, campaign, primary_key=True),
        sa.Column("reader_id", sa.BigInteger, primary_key=True),
        sa.Column("entry_id", sa.BigInteger, primary_key=True),
    )
