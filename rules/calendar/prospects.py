"""The board's figures: what the trial games came to. Only the worker loads this module."""

from collections.abc import Callable, Collection, Iterator

import numpy as np

from rules.calendar.board import (
    GOODS_DAYS,
    SHARES,
    Finish,
    GoodProspect,
    ProjectProspect,
    Prospects,
    Shelf,
    Want,
    days_to_deadline,
    shelves_of,
)
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.trial_crews import Floats
from rules.calendar.trial_stores import TrialStores
from rules.calendar.trials import BoardTrials
from rules.checks import total
from rules.stores.courses import GoodCourse
from rules.tasks.task import Task

MOST_GAMES, FEWEST_GAMES = 1_000, 100
MOST_BOOKINGS = 175_000  # in all the games together, so a larger calendar gets fewer games
_PROJECT_COSTS, _GOOD_COSTS = 10, 5  # as much as so many bookings


def prospects_of(
    snapshot: CalendarSnapshot,
    deadline: int | None = None,
    between_steps: Callable[[], None] = lambda: None,
) -> Prospects:
    """`deadline`, in days, stands in for the projects' own, and goods are followed until then.

    One snapshot gives one board.
    """
    projects = snapshot.projects
    cost = sum(map(_cost, projects)) + sum(_GOOD_COSTS * len(u.uses) for u, _ in snapshot.kept)
    games = min(max(MOST_BOOKINGS // max(cost, 1), FEWEST_GAMES), MOST_GAMES)
    goes_on = snapshot.kept or any(each.repeats or shelves_of(each) for each in projects)
    goods_days = (deadline or GOODS_DAYS) if goes_on else 0
    trials = BoardTrials(snapshot, games, np.random.default_rng(0), goods_days)
    trials.play(between_steps)
    found = {}
    for at, project in enumerate(projects):
        due = days_to_deadline(project, snapshot.now) if deadline is None else deadline
        made = trials.batches.done if project.repeat else trials.made_in_time
        finish = _finish(trials.done_on[:, at], due if project.repeat else None)
        found[project.key] = ProjectProspect(
            finish,
            likely_start=_reached_by(trials.begun_after[:, at], 0.5),
            is_ever_staffed=bool(np.isfinite(trials.begun_after[:, at]).any()),
            loss_chance=float(trials.is_lost[:, at].mean()),
            batches=tuple(_reached_by(made[:, at], share) or 0 for share in SHARES),
            hold=trials.batches.hold_on(at, _reached_by(trials.batches.first_stall[:, at], 0.5)),
            want=_want(project, snapshot, trials.stores, finish.likely or goods_days),
        )
    everything = _finish(trials.done_on[:, trials.ends].max(axis=1, initial=0), deadline)
    scarce = {Shelf(p.store_in_use, hold.good) for p in projects if (hold := found[p.key].hold)}
    goods = list(_goods(trials.stores, goods_days, scarce)) if goods_days else []
    return Prospects(found, everything, games, goods, goods_days)


def _cost(project: Task) -> int:
    """In bookings. The people of one that can stall may be booked afresh every day."""
    people = len(project.workers) * (2 if project.uses else 1)
    return people + _PROJECT_COSTS + _GOOD_COSTS * len(shelves_of(project))


def _want(
    project: Task, snapshot: CalendarSnapshot, stores: TrialStores, last_day: int
) -> Want | None:
    people = {worker.character for worker in project.workers}
    wants = (
        Want(upkeep.who.name, day + 1)
        for at, (upkeep, heads) in enumerate(snapshot.kept)
        if total(upkeep.short) < 0 and not people.isdisjoint(heads)
        if (day := _reached_by(stores.first_short[:, at], 0.5)) is not None and day < last_day
    )
    return min(wants, key=lambda want: want.first_day, default=None)


def _goods(stores: TrialStores, last_day: int, scarce: Collection[Shelf]) -> Iterator[GoodProspect]:
    """A wait for the first delivery is no running out, unless the good stays `scarce`."""
    days, bands = list(stores.bands), np.array(list(stores.bands.values()))
    for shelf, column in stores.columns.items():
        low, likely, high = ([int(each) for each in band] for band in bands[:, :, column].T)
        stalls = stores.stalls_on[:, column]
        if shelf not in scarce:
            stalls = np.where(stalls > 1, stalls, np.inf)
        yield GoodProspect(
            shelf,
            GoodCourse(shelf.good, days, low, likely, high),
            _first_lack(stores.short_on[:, column], last_day),
            _first_lack(stalls, last_day),
        )


def _first_lack(days: Floats, last_day: int) -> Finish:
    within = days[days <= last_day]
    if not len(within):
        return Finish(None, None, None, 0)
    return _finish(within, None)._replace(chance=len(within) / len(days))


def _finish(days: Floats, deadline: int | None) -> Finish:
    quick, likely, slow = (_reached_by(days, share) for share in SHARES)
    in_time = None if deadline is None else float((days <= deadline).mean())
    return Finish(quick, likely, slow, float(np.isfinite(days).mean()), deadline, in_time)


def _reached_by(figures: Floats, share: float) -> int | None:
    figure = np.sort(figures)[int(share * (len(figures) - 1))]
    return int(figure) if np.isfinite(figure) else None
