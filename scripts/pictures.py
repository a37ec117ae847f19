"""Takes the README's pictures with the real bot: `python -m scripts.pictures`. Needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from bot.demo.table import demo_bot, open_table
from tests.browser.pages import Visitor, chromium, demo_process
from tests.dice import ScriptedDice
from tests.pictures import picture

FOLDER = Path("docs/pictures")
HEIGHT = 740


async def take(database: Path) -> None:
    dice = ScriptedDice(work=[9, 8, 18], progress=[4, 8])
    async with open_table(demo_bot(database, dice)) as table:
        await table.seat()
        await table.gm.type("/task new name:door preset:lockpick duration:6s")
        await table.gm.type("/task milestones")
        await table.gm.fill("40%: The first pin sets.")
        await table.ann.type("/work door")
        await table.ann.tap("Work again")
        await table.ann.tap("Work again")
        await picture(table.bob, FOLDER / "table.png", height=HEIGHT)
        await picture(table.gm, FOLDER / "gm.png", dms=True, height=HEIGHT)


def take_demo() -> None:
    """The demo's page, after three taps on Work again."""
    with demo_process(work=[9, 15, 10, 8], progress=[4, 3, 5]) as address, chromium() as browser:
        visitor = Visitor(browser, address)
        for _ in range(3):
            visitor.tap("Work again")
        visitor.page.mouse.move(0, 0)
        visitor.page.screenshot(path=FOLDER / "demo.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(take(Path(folder) / "pictures.db"))
    take_demo()
