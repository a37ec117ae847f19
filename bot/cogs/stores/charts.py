"""A picture of goods: a strip for each, with its own scale, on one line of time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from bot.core.chart_style import BLUE, MUTED, PAPER, RED, date_ticks, finish, new_chart, short
from bot.core.messages.parts import Chart
from rules.dates.span_dates import SpanDates
from rules.stores.courses import GoodCourse

_STRIP_INCHES = 0.8
_PLOT = 0.52  # the share of a strip that is under its words


def goods_chart(title: str, courses: Sequence[GoodCourse], dates: SpanDates) -> Chart:
    """`courses` all have the same days. A band is drawn only where games differ."""
    last_day, has_date = max(courses[0].days[-1], 1), dates.almanac.has_date
    height = 1.4 + _STRIP_INCHES * len(courses)
    axes = new_chart(title, x="" if has_date else "Days from now", y="", height=height)
    axes.set(xlim=(0, last_day), ylim=(-len(courses) - 0.08, 0), yticks=[])
    axes.spines[["left", "bottom"]].set_visible(False)
    if has_date:
        date_ticks(axes, dates, last_day)
    is_forecast = any(each.low != each.high for each in courses)
    for place, course in enumerate(courses):
        _draw(axes, -place - 1, course)
    if is_forecast:
        axes.plot([], color=BLUE, label="Likely amount")
        axes.plot([], color=BLUE, alpha=0.3, lw=10, solid_capstyle="butt", label="10–90% range")
    if any(each.runs_out for each in courses):
        axes.plot([], "X", color=RED, mec=PAPER, ms=9, label="Runs out")
    facts = ". ".join(f"{each.name}: {_ends(each)}" for each in courses)
    return finish(axes, f"The amount of each good from now to {dates.day(last_day)}. {facts}.")


def _ends(course: GoodCourse) -> str:
    last = course.figure(course.likely[-1], is_exact=course.low[-1] == course.high[-1])
    return f"{course.figure(course.likely[0], is_exact=True)} → {last}"


def _draw(axes: Axes, floor: int, course: GoodCourse) -> None:
    top = max(course.high)
    low, likely, high = floor + np.array(course[2:5], float) * _PLOT / (top or 1)
    axes.axhline(floor, color=MUTED, lw=0.7)
    axes.fill_between(course.days, low, high, color=BLUE, alpha=0.3, lw=0)
    axes.plot(course.days, likely, color=BLUE, lw=1.5)
    if course.runs_out:
        mark: dict[str, Any] = {"color": RED, "mec": PAPER, "ms": 9, "zorder": 4}
        axes.plot(course.runs_out, floor, "X", clip_on=False, in_layout=False, **mark)
    text: dict[str, Any] = {
        "transform": axes.get_yaxis_transform(),
        "va": "center",
        "bbox": {"color": PAPER, "pad": 0},
        "in_layout": False,
    }
    y, ends = floor + _PLOT + 0.14, _ends(course)
    axes.text(0, y, short(course.name), color=RED if course.runs_out else None, **text)
    if top > 1.2 * max(course.likely[0], course.likely[-1]):  # else its ends give the scale
        ends = f"{ends}, up to {course.figure(top)}"
    axes.text(1, y, ends, ha="right", size=9, **text)
