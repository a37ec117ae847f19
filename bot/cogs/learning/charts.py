"""A career's course over the years."""

from bot.core.chart_style import BLUE, INK, MUTED, finish, new_chart, series, short
from bot.core.messages.parts import Chart
from rules.dice import SeededDice
from rules.learning.projections import CareerQuestion, Projection, project
from rules.text.names import counted


def projection_with_chart(inquiry: CareerQuestion) -> tuple[Projection, Chart]:
    """One job for the worker."""
    projection = project(inquiry, SeededDice(0))  # so asking again gives the same
    return projection, career_chart(inquiry, projection)


def career_chart(inquiry: CareerQuestion, projection: Projection) -> Chart:
    career, levels = inquiry.career.but(years=projection.years), projection.levels
    unit, scale = ("Months", 12) if career.years <= 2 else ("Years", 1)
    axes = new_chart(f"{inquiry.skill}: {inquiry.who}", x=unit, y="Level", height=3.3)
    times = [index * scale / projection.per_year for index in range(len(levels))]
    # Having no level is not level 0, so it is left blank and not drawn at the floor.
    middle, high = ([band[at] or float("nan") for band in levels] for at in (1, 2))
    lowest = min((level for band in levels for level in band if level), default=0)
    floor = [band.low or lowest - 0.5 for band in levels]
    axes.plot(times, middle, drawstyle="steps-post", label="Median", **series(0))
    axes.fill_between(times, floor, high, step="post", color=BLUE, alpha=0.2, lw=0, label="10–90%")
    if inquiry.technique:
        years = [year * scale for year in range(1, career.years + 1)]
        medians = [band.median or float("nan") for band in projection.technique]
        name = short(inquiry.technique.skill.name)
        axes.plot(years, medians, drawstyle="steps-post", label=name, **series(1))
    # A balance far above the course would squash it flat.
    if projection.balance and projection.balance <= max(band.high for band in levels) + 2:
        label = f"{'Balance' if inquiry.settings.decay else 'Ceiling'}: {projection.balance}"
        axes.axhline(projection.balance, color=INK, ls=":", lw=1.2, label=label)
    if career.idle:
        idle = (career.idle_from * scale, (career.idle_from + career.idle) * scale)
        axes.axvspan(*idle, fill=False, hatch="//", color=MUTED, alpha=0.3, lw=0, label="Idle")
    if inquiry.goal and projection.reached and 0 < projection.reached.median <= career.years:
        label = f"Goal of {inquiry.goal.level} met"
        axes.axvline(projection.reached.median * scale, color=MUTED, lw=1, label=label)
    axes.set_xlim(0, career.years * scale)
    first, last = levels[0], levels[-1]
    return finish(
        axes,
        f"{inquiry.skill} over {counted(career.years, 'year')}. The median goes from "
        f"{first.median or 'no level'} to {last.median or 'no level'}; at the end, 8 in 10 are "
        f"between {last.low or 'no level'} and {last.high or 'no level'}.",
    )
