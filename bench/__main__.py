"""Prints every table of docs/performance.md. Linux only, since it reads /proc."""

import argparse
import asyncio
import os
import platform
import re
import traceback
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path

from bench import colony, costs, deadlines, learning, process, tasks
from bench.process import Row, Table

PAGE = Path(__file__).parents[1] / "docs/performance.md"
PART_SECONDS = 300

COSTS = Table("Large campaigns", "Case|Measured|At most|Met")
LONG = Table("Long actions", "Action|Seconds|Slowest other roll meanwhile, ms")
FAILED = Table("Parts that failed", "Part|Cause")


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()}, with "
        f"Python {platform.python_version()} and SQLite. The load average was "
        f"{os.getloadavg()[0]:.1f} at the start.\n"
    )


async def long_actions() -> AsyncIterator[Row]:
    def row(timing: tasks.Timing | learning.Timing) -> Row:
        return LONG, f"{timing.name}|{timing.seconds:.2f}|{1000 * timing.slowest_roll:.0f}"

    async for timing in tasks.measure():
        yield row(timing)
    for each in await learning.measure():
        yield row(each)


async def cost_rows(case: Callable[[], AsyncIterator[costs.Figure]]) -> AsyncIterator[Row]:
    async for figure in case():
        yield COSTS, str(figure)


def parts(scale: float) -> dict[str, Callable[[], AsyncIterator[Row]]]:
    return {
        **{part.__name__: partial(part, scale) for part in process.PARTS},
        "long": long_actions,
        **{
            case.__name__: partial(cost_rows, case)
            for case in (*costs.CASES, *colony.CASES, deadlines.deadlines)
        },
    }


def measure(chosen: dict[str, Callable[[], AsyncIterator[Row]]]) -> dict[Table, list[str]]:
    """Each part has a bot of its own. One that fails keeps the rows that it had given."""
    tables: dict[Table, list[str]] = defaultdict(list)

    async def run(name: str) -> None:
        async with asyncio.timeout(PART_SECONDS):
            async for table, row in chosen[name]():
                tables[table].append(row)
                print(f"{name}: {row.replace('|', ' | ')}", flush=True)

    for name in chosen:
        try:
            asyncio.run(run(name))
        except Exception as error:  # noqa: BLE001 - the other parts must still run
            traceback.print_exc()
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            tables[FAILED].append(f"{name}|{repr(cause).replace('|', '/')[:200]}")
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"only these, of: {', '.join(parts(1))}")
    parser.add_argument("--scale", type=float, default=1.0, help="under 1 for shorter runs")
    parser.add_argument("--write", action="store_true", help="put the tables in the page too")
    arguments = parser.parse_args()
    known = parts(arguments.scale)
    if unknown := set(arguments.parts) - known.keys():
        parser.error(f"there is no part called {min(unknown)}")
    if arguments.write and arguments.parts:
        parser.error("--write replaces every table, so it needs every part")
    preface = machine()
    tables = measure({name: known[name] for name in arguments.parts or known})
    figures = "\n".join([preface, *(table.holding(rows) for table, rows in tables.items())])
    print(f"\n{figures}")
    if arguments.write:
        before, heading, rest = PAGE.read_text().partition("## Figures\n\n")
        PAGE.write_text(before + heading + figures + rest[rest.index("\n## ") :])
    raise SystemExit(FAILED in tables)


if __name__ == "__main__":
    main()
