"""`spadework simulate FILE --for SPAN`: an adventure file's economy, with no Discord."""

import argparse
import secrets
import sys
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.core.runtime.discovery import load_subjects
from bot.terminal.adventure import adventure_at
from bot.terminal.simulate import output
from bot.terminal.simulate.playing import Simulator
from bot.terminal.simulate.summary import summary_of
from rules.dice import SeededDice
from rules.errors import Refusal

MAX_RUNS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="an adventure, in Markdown, or a zip of notes")
    add("--for", dest="span", required=True, help='how long: "25 years", or "to 1 March"')
    add("--runs", type=int, default=1, metavar="N", help="play it N times, and give ranges")
    add("--seed", type=int, metavar="N", help="roll the same dice as another run with this seed")
    add("--json", action="store_true", help="print the results, and each good's course, as JSON")
    add("--csv", type=Path, metavar="FILE", help="write each good's course to a spreadsheet")
    add("--chart", type=Path, metavar="FILE", help="draw each good's course, as a PNG")


def run(options: argparse.Namespace) -> None:
    if not 1 <= options.runs <= MAX_RUNS:
        raise Refusal(f"Give --runs from 1 to {MAX_RUNS:,}.")
    for path in filter(None, (options.csv, options.chart)):
        _require_writable(path, options.file)
    load_subjects(with_commands=False)
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    simulator, dice = Simulator(adventure_at(options.file), options.span), SeededDice(seed)
    is_watched = sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=not is_watched) as bar:
        line = bar.add_task("Playing", total=options.runs)

        def show(runs_done: int, share: float) -> None:
            bar.update(line, completed=runs_done + share)

        runs = [simulator.play(dice, partial(show, done)) for done in range(options.runs)]
    summary = summary_of(simulator.file.name, seed, runs)
    print(output.as_json(summary) if options.json else "\n".join(output.as_text(summary)))
    for path, draw in ((options.csv, output.as_csv), (options.chart, output.as_png)):
        if path:
            try:
                path.write_bytes(draw(summary))
            except OSError as error:
                raise Refusal(f"Could not write {path}: {error.strerror}.") from None


def _require_writable(path: Path, adventure: Path) -> None:
    """Before a long run, so that it is not played in vain."""
    if path.resolve() == adventure.resolve():
        raise Refusal(f"{path} is the adventure itself. Give another name to write to.")
    if path.is_dir() or not path.parent.is_dir():
        raise Refusal(f"Could not write {path}. Give a file's name, in a folder that exists.")
