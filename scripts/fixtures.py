"""Writes this version's database and archive to tests/fixtures: python -m scripts.fixtures

Run it for each release, after raising the version in pyproject.toml. Every later version must
open what it wrote, so it never writes over a version's files.
"""

import asyncio
import gzip
import sys
import tempfile
import tomllib
from pathlib import Path

from bot.actions.play import Play
from bot.actions.undo import Retracted
from rules.model import Event, Told
from storage import backups, facts, journal
from storage.campaigns import server_place
from storage.events import dump_events
from storage.unit import Caller
from tests.everything import play_everything
from tests.tables import play_at, stored_rows

ROOT = Path(__file__).parents[1]


def log_what_players_were_told(play: Play) -> None:
    """These are stored only while they wait in the outbox, but must be readable all the same."""
    events = [event for entry in journal.newest(play.unit) for event in entry.events]
    told = {type(each): each for event in events if (each := event.told())}
    for event in (*told.values(), Retracted(told_events=dump_events(list(told.values())[:1]))):
        play.log(event)


async def record(scratch: Path) -> tuple[bytes, list[str]]:
    async with play_at(f"sqlite:///{scratch}/played.db") as table:
        await table.seat()
        await play_everything(table)
        store = table.bot.store
        caller = Caller(table.env.backend.snowflake(), 0, places=(server_place(table.guild.id),))
        await store.write(caller, lambda u: Play(u, table.bot.dice).run(log_what_players_were_told))
        (archive,) = (await table.gm.type("/campaign export")).files
        await store.chore(facts.forget_commands)
        await backups.back_up(store.database, scratch / "spadework.db")
        stored = str(await stored_rows(table))
        kinds = Event.types.keys() - {Told.stored_as}
        return await archive.read(), sorted(k for k in kinds if f'"type":"{k}"' not in stored)


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = ROOT / "tests/fixtures" / version
    if folder.exists():
        sys.exit(f"{version} has its fixtures. Delete them first only if it was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        archive, missing = asyncio.run(record(Path(scratch)))
        database = Path(scratch, "spadework.db").read_bytes()
    folder.mkdir(parents=True)
    for name, content in (("campaign.json.gz", archive), ("spadework.db.gz", database)):
        (folder / name).write_bytes(gzip.compress(content, mtime=0))
    print(f"Wrote {folder.relative_to(ROOT)}.")
    if missing:
        print(f"It has no event of these kinds; see tests/everything.py: {', '.join(missing)}")


if __name__ == "__main__":
    main()
