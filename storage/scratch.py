"""A campaign in memory, for playing with no bot. It keeps records, and no journal or mail."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeVar

import sqlalchemy as sa

from storage.effort import Workload
from storage.records import Loaded, Records
from storage.schema import metadata, records
from storage.unit import Caller, Unit

T = TypeVar("T")
ONLY_ID = 1  # of its campaign, server, channel and user
_FIRST_INTERACTION = 10**18  # keys are made of these, and sort by age only if equally long


class ScratchCampaign:
    def __init__(self) -> None:
        self._connection = sa.create_engine("sqlite://", poolclass=sa.NullPool).connect()
        metadata.create_all(self._connection)
        self._interactions = count(_FIRST_INTERACTION)

    def close(self) -> None:
        self._connection.close()

    def write(self, action: Callable[[Unit], T]) -> T:
        """If the action raises, nothing that it did is kept."""
        caller, effort = Caller(next(self._interactions), ONLY_ID, ONLY_ID, ONLY_ID), Workload()
        staged = Records(ONLY_ID, Loaded(), self._query, effort)
        result = action(Unit(caller, staged, self._query, effort))
        for address, row in staged.changes.items():
            if row:
                self._connection.execute(_REPLACE, staged.columns_of(address))
            else:
                self._connection.execute(records.delete().filter_by(**address._asdict()))
        return result

    def _query(self, statement: sa.Executable) -> Sequence[Any]:
        return self._connection.execute(statement).all()


_REPLACE = records.insert().prefix_with("OR REPLACE")
