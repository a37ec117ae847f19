"""Prints every table of docs/performance.md. Linux only, since it reads /proc."""

import argparse
import asyncio
import os
import platform
import re
import tomllib
import traceback
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path

from bench import costs, deadlines, economy, mix, process
from bench.process import Row, Table
from bench.scenes import Scale

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/performance.md"
PART_SECONDS = 1800

Part = Callable[[], AsyncIterator[Row]]
GOALS = Table("Case|Measured|At most|Met")
FAILED = Table("This part failed")


def conditions(scale: Scale) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    scaled = "".join(f" `--{name}={n:g}`" for name, n in scale._asdict().items() if n != 1)
    return (
        f"Spadework {version}{scaled and f', run with{scaled}'}, on {os.cpu_count()} cores of "
        f"{model[1] if model else platform.machine()} with Python {platform.python_version()} and "
        f"SQLite, from a load average of {os.getloadavg()[0]:.1f}.\n"
    )


async def goal_rows(*cases: Callable[[], AsyncIterator[costs.Figure]]) -> AsyncIterator[Row]:
    for case in cases:
        async for figure in case():
            yield GOALS, str(figure)


def parts(scale: Scale, seconds: float | None = None) -> dict[str, Part]:
    return {
        "work": process.work,
        "mix": partial(goal_rows, partial(mix.mix, scale, seconds)),
        "servers": partial(process.servers, scale.size),
        "endurance": partial(process.endurance, scale.length),
        "costs": partial(goal_rows, costs.names, costs.disk, costs.clutter),
        "economy": partial(goal_rows, economy.in_the_bot, economy.simulated),
        "deadlines": partial(goal_rows, deadlines.deadlines),
    }


def measure(name: str, part: Part) -> dict[Table, list[str]]:
    """Each part has a bot of its own. One that fails keeps the rows that it had given."""
    tables: dict[Table, list[str]] = defaultdict(list)

    async def run() -> None:
        async with asyncio.timeout(PART_SECONDS):
            async for table, row in part():
                tables[table].append(row)
                print(f"{name}: {row.replace('|', ' | ')}", flush=True)

    try:
        asyncio.run(run())
    except Exception as error:  # noqa: BLE001 - the other parts must still run
        traceback.print_exc()
        cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        tables[FAILED].append(repr(cause).replace("|", "/")[:200])
    return tables


def with_figures(page: str, name: str, figures: str) -> str:
    """The page, with these under the heading that names their part."""
    section = re.compile(rf"(^### .*\(`{name}`\)\n\n)(?s:.*?)(?=^##)", re.MULTILINE)
    page, found = section.subn(lambda old: f"{old[1]}{figures}\n", page)
    assert found == 1, f"the page needs one heading that ends in (`{name}`)"
    return page


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"only these, of: {', '.join(parts(Scale(1, 1)))}")
    parser.add_argument("--size", type=float, default=1.0, help="under 1 for smaller campaigns")
    parser.add_argument("--length", type=float, default=1.0, help="under 1 to repeat things less")
    parser.add_argument("--seconds", type=float, help="stop the mix after so long")
    parser.add_argument("--write", action="store_true", help="put the tables in the page too")
    arguments = parser.parse_args()
    scale = Scale(arguments.size, arguments.length)
    known, has_failed = parts(scale, arguments.seconds), False
    if unknown := set(arguments.parts) - known.keys():
        parser.error(f"there is no part called {min(unknown)}")
    for name in arguments.parts or known:
        preface, tables = conditions(scale), measure(name, known[name])
        figures = "\n".join([preface, *(table.holding(rows) for table, rows in tables.items())])
        print(f"\n{figures}")
        if arguments.write:
            PAGE.write_text(with_figures(PAGE.read_text(), name, figures))
        has_failed |= FAILED in tables
    raise SystemExit(has_failed)


if __name__ == "__main__":
    main()
