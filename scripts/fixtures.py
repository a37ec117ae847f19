"""Writes this version's database, archive and events to tests/fixtures.

Run `python -m scripts.fixtures` for each release, after raising the version in pyproject.toml.
Every later version must open what it wrote, so it never writes over a version's files.
"""

import asyncio
import gzip
import sys
import tempfile
import tomllib
from pathlib import Path

from bot.core.play import Play
from rules.model import Retracted
from storage import backups, bot_state, journal
from storage.campaigns import server_place
from storage.events import dump_events
from storage.unit import Caller
from tests.everything import ids_as_in_the_fixtures, play_everything
from tests.tables import play_at
from tests.whole import hidden, scenes
from tests.whole.game import events_made, new_game

ROOT = Path(__file__).parents[1]


def log_what_players_were_told(play: Play) -> None:
    """These are stored only while they wait in the outbox, but must be readable all the same."""
    events = [event for entry in journal.newest(play.unit) for event in entry.events]
    told = {type(each): each for event in events if (each := event.told())}
    for event in (*told.values(), Retracted(told_events=dump_events(list(told.values())[:1]))):
        play.log(event)


async def record(scratch: Path) -> bytes:
    async with play_at(f"sqlite:///{scratch}/played.db") as table:
        await table.seat()
        await play_everything(table)
        store = table.bot.store
        caller = Caller(table.env.backend.snowflake(), 0, places=(server_place(table.guild.id),))
        await store.write(caller, lambda u: Play(u, table.bot.dice).run(log_what_players_were_told))
        (archive,) = (await table.gm.type("/campaign export")).files
        await store.chore(bot_state.forget_commands)
        await backups.back_up(store.database, scratch / "spadework.db")
        return await archive.read()


async def an_event_of_every_kind(scratch: Path) -> bytes:
    """The fullest of each that a whole game brings about, which a test holds to be all kinds."""
    with events_made() as made:
        async with new_game(f"sqlite:///{scratch}/whole.db", seed=0) as game:
            await hidden.seat(game)
            await hidden.hide_everything(game)
            await scenes.play_all(game)
    events = [*made, *filter(None, [event.told() for event in list(made)])]
    fullest = {type(each): each for each in sorted(events, key=lambda each: len(each.encode()))}
    return dump_events(sorted(fullest.values(), key=lambda each: each.stored_as)).encode()


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = ROOT / "tests/fixtures" / version
    if folder.exists():
        sys.exit(f"{version} has its fixtures. Delete them first only if it was never released.")
    with tempfile.TemporaryDirectory() as scratch, ids_as_in_the_fixtures():
        files = {
            "campaign.json.gz": asyncio.run(record(Path(scratch))),
            "spadework.db.gz": Path(scratch, "spadework.db").read_bytes(),
            "events.json.gz": asyncio.run(an_event_of_every_kind(Path(scratch))),
        }
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(gzip.compress(content, mtime=0))
    print(f"Wrote {folder.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
