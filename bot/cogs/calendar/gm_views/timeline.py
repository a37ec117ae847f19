"""What the worker gives back for a board."""

from typing import NamedTuple

from bot.cogs.calendar.gm_views.board_goods import GOODS_A_PAGE, GoodLine
from bot.cogs.calendar.gm_views.board_lines import PROJECTS_A_PAGE, BoardLine
from bot.core.messages.paging import Page
from bot.core.messages.parts import Chart
from rules.calendar.board import Finish


class Timeline(NamedTuple):
    entries: list[BoardLine]
    goods: list[GoodLine]
    everything: Finish | None  # if more than one project has an end
    games: int
    everything_before: Finish | None = None
    chart: Chart | None = None
    goods_chart: Chart | None = None

    def page(self, number: int) -> Page[int]:
        """Projects and goods turn together, and either may come to an end first."""
        longest = max(len(self.entries) * GOODS_A_PAGE, len(self.goods) * PROJECTS_A_PAGE)
        return Page(range(longest), number, PROJECTS_A_PAGE * GOODS_A_PAGE)

    def on_page(self, number: int) -> "Timeline":
        at = self.page(number).number
        return self._replace(
            entries=self.entries[at * PROJECTS_A_PAGE :][:PROJECTS_A_PAGE],
            goods=self.goods[at * GOODS_A_PAGE :][:GOODS_A_PAGE],
        )
