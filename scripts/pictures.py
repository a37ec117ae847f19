"""Takes the README's pictures with the real bot: `python -m scripts.pictures`. Needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from bot.demo.scenes import colony
from bot.demo.table import demo_bot, open_table
from tests.browser.pages import Visitor, chromium, demo_process
from tests.dice import ScriptedDice

FOLDER = Path("docs/pictures")


async def take_board(database: Path) -> None:
    async with open_table(demo_bot(database, ScriptedDice())) as table:
        await table.seat()
        await colony.play(table)
        await table.gm.tap("Approve")
        *_, chart = (await table.gm.type("/project board")).files  # that of the goods
        (FOLDER / "board.png").write_bytes(await chart.read())
        await table.bot.worker_process.close()


def take_adventure() -> None:
    """The first scene of the adventure that ships with the bot."""
    with demo_process("empty") as address, chromium() as browser:
        visitor = Visitor(browser, address)
        visitor.become("GM")
        visitor.type("/campaign start")
        visitor.type("/adventure import")
        visitor.tap("Load the short adventure")
        (read,) = visitor.tap("Start: The reeve's offer")
        visitor.page.set_viewport_size({"width": 1500, "height": 1200})
        visitor.message(read).screenshot(path=FOLDER / "adventure.png")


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
        asyncio.run(take_board(Path(folder) / "board.db"))
    take_adventure()
    take_demo()
