"""Campaigns at the stated limits, made through the commands where that is quick enough."""

import gzip
import json
import random
import string
import time
from functools import cache

from bench.capped import Stage, done
from rules.characters import MAX_SKILLS
from storage.archive import MIB, VERSION
from tests.loopback import Server, Upload
from tests.sheets import gcs_files

CREW = 500
TOPICS = 5_000
SKILLS = (
    "Acting, Armoury, Axe/Mace, Bow, Brawling, Broadsword, Camouflage, Carousing, Carpentry, "
    "Climbing, Cooking, Farming, Fishing, Forgery, Gambling, Hiking, Knife, Leadership, "
    "Lockpicking, Masonry, Merchant, Naturalist, Observation, Running, Shield, Singing, Spear, "
    "Stealth, Swimming, Tracking"
)
SHEET = "ST 11, DX 11, IQ 11, HT 11, " + ", ".join(f"{name}-13" for name in SKILLS.split(", "))


def word(number: int) -> str:
    """A made-up name, unlike the others. It has no digits, which would be read as a level."""
    return "".join(random.Random(number).choices(string.ascii_lowercase, k=6)).title()


LARGEST_SHEET = "ST 11, " + ", ".join(f"{word(n + 10_000)}-12" for n in range(MAX_SKILLS - 1))


async def add_npcs(server: Server, count: int) -> list[str]:
    """NPCs of 34 stats. Gives their crews' names: Town A, Town B and so on."""
    crews = []
    for letter, first in zip(string.ascii_uppercase, range(0, count, CREW), strict=False):
        crews.append(f"Town {letter}")
        members = f"{min(CREW, count - first)} x {SHEET}"
        await done(server.gm, "crew new", name=crews[-1], members=members)
    return crews


async def hire_hundred(server: Server) -> None:
    await done(server.player, "character set", name="Murdock", stats="Leadership-14")
    task = {"skill": "Masonry", "attribute": "ST", "points": 1_000_000, "setbacks": "ignore"}
    await done(server.gm, "task new", name="tower", crew="100 x Masonry-12 ST 11", **task)


def make_files() -> None:
    """Beforehand, since making one would hold up the loopback Discord."""
    for make in (full_source, largest_gcs_file, endless_name, crowd):
        make()


@cache
def largest_gcs_file() -> Upload:
    """9.3 MiB of notes on equipment. One emoji makes Python keep four bytes for each letter."""
    packs = [{"description": f"Pack {n}", "notes": "a" * 934} for n in range(9_800)]
    packs[0]["notes"] = "😀"
    return Upload("zoe.gcs", gcs_files.saved(gcs_files.zoe() | {"equipment": packs}))


@cache
def endless_name() -> Upload:
    return _archive(campaign=[{"name": "😀" + "a" * 60 * MIB}])


@cache
def crowd() -> Upload:
    npcs = [{"key": str(n), "name": word(n)} for n in range(8_358)]
    return _archive(campaign=[], characters=npcs)


def _archive(**sections: object) -> Upload:
    text = json.dumps({"version": VERSION, "channels": {}, **sections}, ensure_ascii=False)
    return Upload("campaign.json.gz", gzip.compress(text.encode()))


@cache
def full_source() -> Upload:
    """7.6 MiB: the most topics, each with nearly the longest answer."""
    pick = random.Random(0)
    words = ["".join(pick.choices(string.ascii_lowercase, k=5)) for _ in range(2_000)]
    topics = [
        {"key": str(n), "source": "vast", "name": f"topic {n}", "subjects": ["History"]}
        | {"answer": " ".join(pick.choices(words, k=248))}
        for n in range(TOPICS)
    ]
    source = {"key": "vast", "name": "Vast", "base_time": 14_400}
    file = {"spadework_source": 1, "source": source, "topics": topics}
    return Upload("vast.json", json.dumps(file).encode())


def copy_records(stage: Stage, server: Server, kind: str, shelf: str, copies: int) -> None:
    """Multiply the records on a shelf, under new keys."""
    with stage.database() as file:
        columns = [row[1] for row in file.execute("PRAGMA table_info(records)")]
        changed = {
            "key": "key || '.' || n",
            "body": """replace(body, '{"key":"' || key, '{"key":"' || key || '.' || n)""",
        }
        values = ", ".join(changed.get(column, column) for column in columns)
        ours = f"campaign_id = {_CAMPAIGN} AND kind = :kind AND shelf LIKE :shelf"
        chosen = {"server": server.id, "kind": kind, "shelf": shelf}
        file.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM records WHERE {ours}", chosen)
        pause_at = 0.0
        for number in range(copies):
            file.execute(
                f"INSERT INTO records SELECT {values} FROM originals, (SELECT ? AS n)", [number]
            )
            if time.monotonic() > pause_at:  # one long transaction would lock the bot out
                file.commit()
                time.sleep(0.2)
                pause_at = time.monotonic() + 0.2


def add_undelivered(stage: Stage, server: Server, count: int) -> None:
    """Secrets for the GM: half were refused, and half wait for their next try."""
    with stage.database() as file:
        file.execute(
            f"{_COUNTING} INSERT INTO outbox (campaign_id, slot, user_id, entry_id, event, state,"
            f" revision, tries, not_before) SELECT {_CAMPAIGN}, n || '.0', :gm, n, :event,"
            " iif(n % 2, 'failed', 'due'), 0, 9, 1e11 FROM copies",
            {"count": count, "server": server.id, "gm": server.gm.id, "event": _SECRET},
        )


_COUNTING = "WITH RECURSIVE copies(n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < :count)"
_CAMPAIGN = "(SELECT id FROM campaigns WHERE guild_id = :server)"
_SECRET = json.dumps([{"type": "said", "data": {"text": "A secret. " * 80}}])
