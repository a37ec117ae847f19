"""Counting an action's work as it goes, so that a large one can be stopped and moved to a thread.

The unit is one character of JSON that is read, parsed or saved. The other costs are in proportion.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

SMALL_ACTION = 750_000  # a few hundredths of a second
QUERY, ROW, STEP = 5_000, 200, 3_000  # a step is a roll, with the rule that goes round it
RECORD, PART, LIST = 1_000, 220, 100  # what each adds by being parsed; a skill is a part
HEAVY_RECORD = 200_000  # such as a sheet of 800 skills
_FETCHED_AT_ONCE = 50
_PACKING = 10  # about how much smaller the compressed part of the log is


class Outgrown(Exception):
    """The action is too large for where it runs. Nothing of it is kept, and it starts again."""


class Workload:
    """One action's work, through all of its tries."""

    def __init__(self) -> None:
        self.spent, self.limit = 0, math.inf
        self.held, self.room = 0, math.inf  # what it has read and parsed, and so keeps in memory
        self.give_way: Callable[[], None] | None = None  # while it runs in a thread
        # The results of each kind of roll, and how many of them this try has used.
        self.rolled: dict[Any, list[int]] = defaultdict(list)
        self.rolls_used: dict[Any, int] = defaultdict(int)

    def restart(self, limit: float = math.inf, room: float = math.inf) -> None:
        self.spent, self.limit = 0, limit
        self.held, self.room = 0, room
        self.rolls_used.clear()

    def add(self, cost: int) -> None:
        self.spent += cost
        if self.spent > self.limit:
            raise Outgrown
        if self.give_way:
            self.give_way()

    def hold(self, size: int) -> None:
        self.held += size
        if self.held > self.room:
            raise Outgrown
        self.add(size)

    def parse(self, body: str) -> None:
        """The rules go through a heavy record many times, and nothing counts them as they do."""
        self.hold(RECORD + (weight := weight_of(body)))
        if weight > HEAVY_RECORD:
            self.add(SMALL_ACTION)


def weight_of(body: str) -> int:
    return len(body) + PART * body.count("{")


def fetch(connection: sa.Connection, statement: sa.Executable, effort: Workload) -> Sequence[Any]:
    """A query's rows, taken a few at a time, so that a huge one is stopped early."""
    effort.add(QUERY)
    rows: list[Any] = []
    with connection.execute(statement, execution_options={"yield_per": _FETCHED_AT_ONCE}) as found:
        while True:
            rows += (some := found.fetchmany(_FETCHED_AT_ONCE))
            effort.hold(sum(_size_of(part) for row in some for part in row) + ROW * len(some))
            if len(some) < _FETCHED_AT_ONCE:
                return rows


def _size_of(column: object) -> int:
    """A shift's rolls are short lists, which take far more once they are parsed."""
    if isinstance(column, str):
        return len(column) + LIST * column.count("[")
    return len(column) * _PACKING if isinstance(column, bytes) else 0
