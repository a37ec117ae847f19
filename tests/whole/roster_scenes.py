"""Scenes of the roster and the board. They leave the calendar empty, for the other scenes' sake."""

import contextlib
import pickle
from unittest import mock

from bot.cogs.calendar import charts
from bot.core.messages.parts import Chart
from rules.calendar import prospects, trials

BUILDING = "skill:Masonry attribute:ST interval:day"


async def a_building_site(game):
    """The twins differ in totals, skills, deadlines, and whose hours a hidden project takes."""
    gm = game.gm
    await gm.type("/crew new name:Builders members:6 x Masonry-{12|14} ST {11|13}")
    await gm.type(f"/project new name:tower {BUILDING} points:{{300|500}} crew:Builders")
    await gm.type(f"/project new name:moat {BUILDING} points:{{200|90}} leader:Hilda")
    await gm.type(f"/project new name:{{crypt|dungeon}} {BUILDING} points:60 hidden:true")
    await gm.type("/task set task:{crypt|dungeon} order:1")
    await gm.type("/roster who:Builders count:{1|3} to:{crypt|dungeon}")
    await gm.press("answer.choice", "Neither")
    with _rough_boards(game):
        await _the_gm_plans(game)
    await _a_leader_moves_crews(game)
    for name in ("tower", "moat", "{crypt|dungeon}"):
        await gm.type(f"/task end {name}")
    await gm.type("/crew delete Builders")


@contextlib.contextmanager
def _rough_boards(game):
    """Only the GM sees them, so a few short trial games and no picture will do."""

    async def run_here(job, *arguments):
        copies = pickle.loads(pickle.dumps(arguments))  # as the worker gets them: with no database
        return getattr(charts, job.partition(":")[2])(*copies)

    with (
        mock.patch.object(game.table.bot.worker_process, "run", run_here),
        mock.patch.object(
            charts, "timeline_chart", return_value=Chart(b"no picture", "A timeline")
        ),
        mock.patch.object(charts, "goods_chart", return_value=Chart(b"no picture", "Goods")),
        mock.patch.multiple(prospects, MOST_GAMES=10, GOODS_DAYS=30),
        mock.patch.object(trials, "HORIZON", 90),
    ):
        yield


async def _the_gm_plans(game):
    gm = game.gm
    await gm.suggestions("/project board", "project")
    await gm.type("/project board project:tower deadline:{3 weeks|2 days}")
    await gm.press("board.page")
    await gm.press("board.deadline", "moat")
    await gm.fill("{1 month|none}")
    await gm.type("/roster who:Builders from:tower to:moat hours:2 what_if:true")
    if any(control.action == "answer.choice" for control in gm.offered()):
        await gm.press("answer.choice", "Neither")
    await gm.press("board.move")
    await gm.press("roster.open")
    await gm.type("/roster who:Hilda")
    await gm.press("roster.page")
    await gm.press("roster.let", "Let Hilda")


async def _a_leader_moves_crews(game):
    ann, bob = game.ann, game.bob
    await ann.type("/project board")
    await ann.press("roster.open")
    await ann.type("/roster who:Builders")
    with ann.trying():
        await ann.type("/roster who:Builders count:1 from:tower to:moat")
    for option in ("who", "to", "from"):
        await bob.suggestions("/roster", option)
    await bob.type("/roster who:Builders count:2 from:tower to:moat")
    await bob.type("/roster")
    await bob.press("roster.pick", "Builders ×6")
    await bob.fill("1", "tower", "1")
    with bob.trying():
        await bob.type("/roster who:Builders from:moat to:crypt")
    await ann.type("/log")
