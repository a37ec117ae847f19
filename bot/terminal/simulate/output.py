"""A simulation's results as text, JSON, a spreadsheet and a picture."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.core.messages.spreadsheets import csv_file
from bot.core.messages.text import dotted
from bot.terminal.simulate.summary import ProjectOutcome, RunRange, Summary
from rules.errors import Refusal
from rules.spans import DAY
from rules.stores.amounts import UNIT, goods_text
from rules.stores.courses import GoodCourse
from rules.stores.records import COMMON
from rules.text.names import counted

Wording = Callable[[Any], str]


def _title(summary: Summary) -> str:
    return f"{summary.name}: {summary.dates.reaching(summary.days[-1] * DAY)}"


def as_text(summary: Summary) -> Iterator[str]:
    ranges = " Brackets hold the middle 80% of them." if summary.runs > 1 else ""
    yield f"{_title(summary)}. {counted(summary.runs, 'run')}, with --seed {summary.seed}.{ranges}"
    yield from ("", *summary.notes) if summary.notes else ()  # first, since they change the rest
    goods = [
        (each.course.name, figure(each.course.likely[0]), *(_ranged(s, figure) for s in spreads))
        for each in summary.goods
        for figure, spreads in [(_figure(each.course), (each.came, each.went, _end(each.course)))]
    ]
    yield from _table(("Goods", "At the start", "Came", "Went", "At the end"), goods)
    shortages = [
        (
            f"{each.who}: {each.of.name}{_in_runs(each.runs, summary)}",
            _ranged(each.first_day, summary.dates.day, " to "),
            _ranged(each.times),
            _ranged(each.missing, _figure(each.of)),
        )
        for each in summary.shortages
    ]
    yield from _table(("Shortages", "First", "Times", "Missed"), shortages)
    yield from () if shortages else ("", "Nobody went short.")
    projects = [(each.name, _outcome(each, summary)) for each in summary.projects]
    yield from _table(("Projects", ""), projects)
    skills = [
        (f"{each.who}: {each.skill}", _level(each.before), _ranged(each.after, _level))
        for each in summary.skills
    ]
    yield from _table(("Mean skill", "At the start", "At the end"), skills)


def _outcome(project: ProjectOutcome, summary: Summary) -> str:
    done = project.done_on and _ranged(project.done_on, summary.dates.day, " to ")
    stalled = f"days stalled for {goods_text(project.lacked)}: {_ranged(project.stalled_days)}"
    parts = dotted(
        done and f"done on {done}{_in_runs(project.runs_done, summary)}",
        f"batches: {_ranged(project.batches)}" if project.batches.high > bool(done) else None,
        stalled if project.stalled_days.high else None,
    )
    return parts or "not done"


def _in_runs(runs: int, summary: Summary) -> str:
    return f", in {runs:,} of {summary.runs:,} runs" if runs < summary.runs else ""


def _figure(course: GoodCourse) -> Wording:
    return lambda hundredths: course.figure(hundredths, is_exact=True)


def _level(level: float | None) -> str:
    return "none" if level is None else f"{round(level, 1):g}"


def _end(course: GoodCourse) -> RunRange:
    return RunRange(course.low[-1], course.likely[-1], course.high[-1])


def _ranged(spread: RunRange, word: Wording = "{:,}".format, between: str = "–") -> str:
    low, likely, high = map(word, spread)
    return likely if low == high else f"{likely} ({low}{between}{high})"


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    for row in ((), heads, *rows) if rows else ():
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _units(hundredths: float) -> float:
    return hundredths / UNIT if hundredths % UNIT else int(hundredths // UNIT)


def _in_units(spread: RunRange) -> dict[str, float]:
    return RunRange(*map(_units, spread))._asdict()


def _named(course: GoodCourse) -> dict[str, str]:
    return {"good": course.good, "store": course.store or COMMON}


def as_json(summary: Summary) -> str:
    goods = [
        _named(course)
        | {"came": _in_units(came), "went": _in_units(went), "end": _in_units(_end(course))}
        | {"course": {name: list(map(_units, getattr(course, name))) for name in RunRange._fields}}
        for course, came, went in summary.goods
    ]
    shortages = [
        {"who": each.who, **_named(each.of), "runs": each.runs}
        | {"first_day": each.first_day._asdict(), "times": each.times._asdict()}
        | {"missed": _in_units(each.missing)}
        for each in summary.shortages
    ]
    projects, skills = (
        [
            {
                name: v._asdict() if isinstance(v, RunRange) else v
                for name, v in row._asdict().items()
            }
            for row in rows
        ]
        for rows in (summary.projects, summary.skills)
    )
    whole = {name: getattr(summary, name) for name in ("name", "seed", "runs", "notes", "days")}
    whole |= {"goods": goods, "shortages": shortages, "projects": projects, "skills": skills}
    return json.dumps(whole, indent=2)


def as_csv(summary: Summary) -> bytes:
    """What there is on the morning after so many days."""
    almanac, start = summary.dates.almanac, summary.dates.start
    dates = [
        almanac.day_text(start + day * DAY) if almanac.has_date else "" for day in summary.days
    ]
    rows = (
        (day, dates[at], *_named(course).values(), *(_units(each[at]) for each in amounts))
        for at, day in enumerate(summary.days)
        for course, *_ in summary.goods
        for amounts in [(course.likely, course.low, course.high)]
    )
    return csv_file("", ("days", "date", "good", "store", "amount", "low", "high"), rows).data


def as_png(summary: Summary) -> bytes:
    from bot.cogs.stores.charts import goods_chart  # Matplotlib takes a second to load

    if not summary.goods:
        raise Refusal("There is no chart, since no store ever held anything.")
    return goods_chart(_title(summary), [each.course for each in summary.goods], summary.dates).png
