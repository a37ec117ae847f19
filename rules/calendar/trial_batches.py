"""Every project's batches in many trial games at once.

Each starts as `rules.tasks.batches` has it. The goods then move on arrays, a day at a time, and
tests hold that to the engine's games.
A cell is one project in one game. Lists of goods have a row for each place in the longest list.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from rules.calendar.board import Hold, Shelf
from rules.calendar.trial_crews import Claim, Floats
from rules.calendar.trial_skills import Places
from rules.calendar.trial_stores import TrialStores
from rules.stores.amounts import Amounts
from rules.stores.stock import Stock
from rules.tasks.batches import Batches, is_spoiled
from rules.tasks.task import Task

Flags = NDArray[np.bool_]
Cells = tuple[Places, Places]  # games and projects

HELD_BACK = 0.05  # the share of its time that a project must lose for a good to be named


def turns_together(projects: Sequence[Task], claims: Sequence[Claim]) -> tuple[list[Flags], Flags]:
    """Sets of projects that can be played at once, with the same result as in the GM's order;
    and which projects have people who would go to a later one."""
    people = [{worker.character for worker in claim.workers} for claim in claims]
    uses = [{Shelf(p.store_in_use, good) for good, _ in p.uses} for p in projects]
    waves, lends = np.zeros(len(projects), int), np.zeros(len(projects), bool)
    for earlier, later in combinations(range(len(projects)), 2):
        if uses[earlier] & uses[later]:
            waves[later] = max(waves[later], waves[earlier] + 1)
        if uses[earlier] and people[earlier] & people[later]:
            waves[later], lends[earlier] = max(waves[later], waves[earlier]), True
    return [waves == wave for wave in np.unique(waves)], lends


class TrialBatches:
    def __init__(self, projects: Sequence[Task], stores: TrialStores, games: int) -> None:
        self._projects, self._stores = projects, stores
        self._used, self._uses = self._listed([each.uses for each in projects])
        self._made, self._yields = self._listed([each.yields for each in projects])
        # A project may use its own yield at once, so a batch after another takes only the rest.
        alike = self._used[:, None] == self._made[None, :]
        reused = alike * np.minimum(self._uses[:, None], self._yields[None, :])
        self._further_uses = self._uses - reused.sum(axis=1)
        self._further_yields = self._yields - reused.sum(axis=0)

        def each_game(values: Sequence[float]) -> Floats:
            return np.tile(np.array(values, float), (games, 1))

        self.uses_goods = self._uses.any(axis=0)
        in_hand = [Batches(project, Stock()) for project in projects]
        self.left = each_game([each.left for each in in_hand])
        self.done = np.zeros_like(self.left)
        self.must_take = each_game([each.must_take for each in in_hand]) > 0
        self._is_spoiled = each_game([is_spoiled(project) for project in projects]) > 0
        self.first_stall = np.full_like(self.left, np.inf)
        # Days, over all the games: those on which each had a turn, and those lost for each good.
        self._turns, self._lost = np.zeros(len(projects)), np.zeros_like(self._uses)

    def _listed(self, lists: Sequence[Amounts]) -> tuple[Places, Floats]:
        shape = max(map(len, lists), default=0) or 1, len(lists)
        columns, amounts = np.full(shape, len(self._stores.columns)), np.zeros(shape)
        for at, (project, goods) in enumerate(zip(self._projects, lists, strict=True)):
            for place, (good, amount) in enumerate(goods):
                columns[place, at] = self._stores.columns[Shelf(project.store_in_use, good)]
                amounts[place, at] = amount
        return columns, amounts

    def lacks_goods(self, cells: Cells, batches: Floats | int = 1) -> Flags:
        lacks: Flags = self.must_take[cells] & (self._lasts(cells, self._uses) < batches).any(
            axis=0
        )
        return lacks

    def note_turns(self, cells: Cells, days: Floats) -> None:
        self._turns += np.bincount(cells[1], days, len(self._turns))

    def note_stalls(self, cells: Cells, day: int, lost: Floats, *, is_midday: bool = False) -> None:
        """These lose so many days, and the good that they have least of takes the blame."""
        games, projects = cells
        uses = self._further_uses if is_midday else self._uses
        places = self._lasts(cells, uses).argmin(axis=0)
        np.add.at(self._lost, (places, projects), lost)
        self.first_stall[cells] = np.minimum(self.first_stall[cells], day)
        np.minimum.at(self._stores.stalls_on, (games, self._used[places, projects]), day)

    def begin(self, cells: Cells) -> None:
        """Those that have still to take their goods do so. They are known to be there."""
        if (takes := self.must_take[cells]).any():
            games, projects = cells[0][takes], cells[1][takes]
            self._stores.held[games, self._used[:, projects]] -= self._uses[:, projects]
            self.must_take[games, projects] = False

    def end(self, cells: Cells, enough_work_for: Floats) -> tuple[Floats, Flags]:
        """End as many batches as goods allow. Gives how many, and whether the next has begun."""
        games, projects = cells
        further = np.floor(self._lasts(cells, self._further_uses).min(axis=0))
        begun = np.minimum(np.minimum(enough_work_for, further), self.left[cells] - 1)
        ended = np.minimum(enough_work_for, begun + 1)
        made = begun * self._further_yields[:, projects]
        made += (ended - begun - self._is_spoiled[cells]) * self._yields[:, projects]
        self._stores.held[games, self._used[:, projects]] -= begun * self._further_uses[:, projects]
        np.add.at(self._stores.on_the_way, (games, self._made[:, projects]), np.maximum(made, 0))
        self.done[cells] += ended
        self.left[cells] -= ended
        self.must_take[cells], self._is_spoiled[cells] = ended > begun, False
        return ended, ended == begun

    def hold_on(self, at: int, first_day: int | None) -> Hold | None:
        lost = self._lost[:, at] / max(self._turns[at], 1)
        if lost.sum() < HELD_BACK:
            return None
        return Hold(self._projects[at].uses[lost.argmax()].good, float(lost.sum()), first_day)

    def _lasts(self, cells: Cells, uses: Floats) -> Floats:
        """For how many batches there is enough of each good."""
        games, projects = cells
        held, wanted = self._stores.held[games, self._used[:, projects]], uses[:, projects]
        lasts = np.full(held.shape, np.inf)
        np.divide(held, wanted, out=lasts, where=wanted > 0)
        return lasts
