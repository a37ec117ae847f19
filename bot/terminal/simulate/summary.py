"""What several runs come to. With one run, each range is a single figure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from bot.terminal.simulate.playing import Holding, Run, Work
from rules.dates.span_dates import SpanDates
from rules.stores.courses import GoodCourse
from rules.stores.records import COMMON
from rules.text.names import fold

T = TypeVar("T")


class RunRange(NamedTuple):
    """Figures that runs really had. A tenth of them are below `low`, and a tenth above `high`."""

    low: float
    likely: float
    high: float


class GoodOutcome(NamedTuple):
    course: GoodCourse
    came: RunRange
    went: RunRange


class ShortageOutcome(NamedTuple):
    """Its figures are of the runs that had it."""

    who: str
    of: GoodCourse
    runs: int
    first_day: RunRange
    times: RunRange
    missing: RunRange


class ProjectOutcome(NamedTuple):
    name: str
    batches: RunRange
    stalled_days: RunRange
    lacked: list[str]
    runs_done: int
    done_on: RunRange | None


class SkillOutcome(NamedTuple):
    who: str
    skill: str
    before: float | None
    after: RunRange


@dataclass(frozen=True)
class Summary:
    name: str
    seed: int
    runs: int
    dates: SpanDates
    days: Sequence[int]
    goods: list[GoodOutcome]
    shortages: list[ShortageOutcome]
    projects: list[ProjectOutcome]
    skills: list[SkillOutcome]  # those that changed
    notes: list[str]


def summary_of(name: str, seed: int, runs: Sequence[Run]) -> Summary:
    holdings = {each for run in runs for each in (*run.stock[-1], *(w[1] for w in run.wants))}
    in_order = sorted(holdings, key=lambda each: (each[0] != COMMON, each[0], fold(each[1])))
    goods = {holding: _good(holding, runs) for holding in in_order}
    shortages = [
        ShortageOutcome(
            who,
            goods[holding].course,
            len(wants),
            _spread(each.first_day for each in wants),
            _spread(each.times for each in wants),
            _spread(each.missing for each in wants),
        )
        for who, holding in _every(run.wants for run in runs)
        for wants in [[run.wants[who, holding] for run in runs if (who, holding) in run.wants]]
    ]
    skills = [
        SkillOutcome(*each, runs[0].levels_before.get(each), _spread(levels))
        for each in sorted(_every(run.levels for run in runs))
        for levels in [[run.levels[each] for run in runs if each in run.levels]]
        if set(levels) != {runs[0].levels_before.get(each)}
    ]
    return Summary(
        name,
        seed,
        len(runs),
        runs[0].dates,
        runs[0].days,
        list(goods.values()),
        sorted(shortages, key=lambda each: (each.first_day.likely, each.who)),
        [_project(each, runs) for each in _every(run.work for run in runs)],
        skills,
        _every(run.notes for run in runs),
    )


def _every(groups: Iterable[Iterable[T]]) -> list[T]:
    return list(dict.fromkeys(each for group in groups for each in group))


def _tenths(values: Sequence[object]) -> list[Any]:
    return list(np.quantile(np.array(values), (0.1, 0.5, 0.9), axis=0, method="nearest").tolist())


def _spread(values: Iterable[float]) -> RunRange:
    return RunRange(*_tenths(list(values)))


def _good(holding: Holding, runs: Sequence[Run]) -> GoodOutcome:
    store, good = holding
    low, likely, high = _tenths([[held.get(holding, 0) for held in run.stock] for run in runs])
    wanted = ([w.first_day for (_, of), w in run.wants.items() if of == holding] for run in runs)
    firsts = sorted(min(days) for days in wanted if days)
    runs_out = firsts[len(runs) // 2] if len(firsts) > len(runs) // 2 else None  # in most runs
    names = (run.store_names[store] for run in runs if store in run.store_names)
    title = "" if store == COMMON else next(names)
    return GoodOutcome(
        GoodCourse(good, runs[0].days, low, likely, high, title, runs_out),
        _spread(run.came[holding] for run in runs),
        _spread(run.went[holding] for run in runs),
    )


def _project(name: str, runs: Sequence[Run]) -> ProjectOutcome:
    work = [run.work.get(name, Work()) for run in runs]
    done = [each.done_on for each in work if each.done_on is not None]
    return ProjectOutcome(
        name,
        _spread(each.batches for each in work),
        _spread(each.stalled_days for each in work),
        sorted(_every(each.lacked for each in work)),
        len(done),
        _spread(done) if done else None,
    )
