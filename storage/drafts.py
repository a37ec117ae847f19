"""Open questions and forms, each kept for one person, so that a restart loses no typing."""

from typing import NamedTuple

import sqlalchemy as sa

from storage.schema import campaigns, drafts
from storage.unit import Unit

MAX_DRAFTS = 100  # for one person; their oldest makes way
KEEP_DAYS = 7
_KEEP_SECONDS = KEEP_DAYS * 86400


class StoredDraft(NamedTuple):
    user_id: int
    token: str  # what its control or form sends back
    campaign_id: int | None
    guild_id: int | None
    chain: int  # the interaction that began it, which all the steps of one action share
    body: str
    kept_at: float


def keep(connection: sa.Connection, draft: StoredDraft) -> None:
    theirs = drafts.c.user_id == draft.user_id
    connection.execute(drafts.delete().where(theirs, drafts.c.token == draft.token))
    if_any = sa.select(campaigns.c.id).where(campaigns.c.id == draft.campaign_id).scalar_subquery()
    connection.execute(drafts.insert().values(draft._asdict() | {"campaign_id": if_any}))
    newest = sa.select(drafts.c.token).where(theirs).order_by(drafts.c.kept_at.desc())
    connection.execute(
        drafts.delete().where(theirs, drafts.c.token.not_in(newest.limit(MAX_DRAFTS)))
    )


def find(connection: sa.Connection, user_id: int, token: str, now: float) -> StoredDraft | None:
    found = drafts.select().where(
        drafts.c.user_id == user_id, drafts.c.token == token, drafts.c.kept_at > now - _KEEP_SECONDS
    )
    return next((StoredDraft(*row) for row in connection.execute(found)), None)


def is_open(unit: Unit, draft: StoredDraft) -> bool:
    same = (drafts.c.user_id == draft.user_id) & (drafts.c.token == draft.token)
    return bool(unit.query(sa.select(drafts.c.token).where(same)))


def settle(unit: Unit, draft: StoredDraft) -> None:
    """End a draft's whole chain as the unit commits."""
    chain = (drafts.c.user_id == draft.user_id) & (drafts.c.chain == draft.chain)
    unit.statements.append(drafts.delete().where(chain))


def erase(connection: sa.Connection, user_id: int, guild_id: int | None) -> None:
    """Delete someone's drafts in one server, with those from its DM cards, or in all."""
    of_server = sa.select(campaigns.c.id).where(campaigns.c.guild_id == guild_id)
    there = (drafts.c.guild_id == guild_id) | drafts.c.campaign_id.in_(of_server)
    connection.execute(
        drafts.delete().where(drafts.c.user_id == user_id, there if guild_id else sa.true())
    )


def sweep(connection: sa.Connection, now: float) -> None:
    connection.execute(drafts.delete().where(drafts.c.kept_at <= now - _KEEP_SECONDS))
