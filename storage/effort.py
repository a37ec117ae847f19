"""Counting an action's work as it goes, so that a large one can be stopped and moved to a thread.

The unit is one character of JSON that is read, parsed or saved. The other costs are in proportion.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

ON_THE_LOOP = 750_000  # a few hundredths of a second
QUERY, ROW, STEP = 5_000, 200, 3_000  # a step is a roll, with the rule that goes round it
HEAVY_RECORD = 200_000  # such as a sheet of 800 skills
_FETCHED_AT_ONCE = 50


class Outgrown(Exception):
    """The action is too large for where it runs. Nothing of it is kept, and it starts again."""


class Workload:
    """One action's work, through all of its tries."""

    def __init__(self) -> None:
        self.spent, self.limit = 0, math.inf
        self.give_way: Callable[[], None] | None = None  # while it runs in a thread
        # The results of each kind of roll, and how many of them this try has used.
        self.rolled: dict[Any, list[int]] = defaultdict(list)
        self.rolls_used: dict[Any, int] = defaultdict(int)

    def restart(self, limit: float = math.inf) -> None:
        self.spent, self.limit = 0, limit
        self.rolls_used.clear()

    def add(self, cost: int) -> None:
        self.spent += cost
        if self.spent > self.limit:
            raise Outgrown
        if self.give_way:
            self.give_way()


def cost_of_using(body: str) -> int:
    """The rules go through a heavy record many times, and nothing counts them as they do."""
    return len(body) + (ON_THE_LOOP if len(body) > HEAVY_RECORD else 0)


def fetch(
    connection: sa.Connection, statement: sa.Executable, count: Callable[[int], None]
) -> Sequence[Any]:
    """A query's rows, taken a few at a time, so that `count` can stop a huge one early."""
    count(QUERY)
    rows: list[Any] = []
    with connection.execute(statement, execution_options={"yield_per": _FETCHED_AT_ONCE}) as found:
        while True:
            rows += (some := found.fetchmany(_FETCHED_AT_ONCE))
            text = sum(len(part) for row in some for part in row if isinstance(part, str | bytes))
            count(text + ROW * len(some))
            if len(some) < _FETCHED_AT_ONCE:
                return rows
