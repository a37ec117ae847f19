"""Going through a whole journal in little memory, with others' rolls between the pieces."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from storage.schema import journal
from storage.store import Store

CHARACTERS_AT_ONCE = 1_000_000
_ENTRIES_AT_ONCE = 200
_COMPACTED_BY = 10
_SIZE = (
    sa.func.length(journal.c.events)
    + sa.func.coalesce(sa.func.length(journal.c.earlier), 0)
    + sa.func.coalesce(sa.func.length(journal.c.compacted), 0) * _COMPACTED_BY
)

Piece = sa.ColumnElement[bool]  # chooses some neighbouring entries


async def pieces_of(store: Store, campaign_id: int, after: int = 0) -> list[Piece]:
    """Those past a position, oldest first."""
    ours = journal.c.campaign_id == campaign_id
    pieces: list[Piece] = []
    sizes = sa.select(journal.c.position, _SIZE).where(ours).order_by(journal.c.position)
    while page := await rows_of(store, sizes.where(journal.c.position > after), _ENTRIES_AT_ONCE):
        total = 0
        for position, size in page:
            total += size
            if total >= CHARACTERS_AT_ONCE or position == page[-1].position:
                pieces.append(ours & journal.c.position.between(after + 1, position))
                after, total = position, 0
    return pieces


async def rows_of(store: Store, wanted: sa.Select[Any], most: int | None = None) -> Sequence[Any]:
    return await store.inspect(lambda connection: connection.execute(wanted.limit(most)).all())
