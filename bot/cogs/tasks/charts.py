"""A task before it is played, and after."""

from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from bot.cogs.tasks.gm_views import outlook
from bot.cogs.tasks.player_views.reveal import story
from bot.core.chart_style import BLUE, GREEN, INK, MUTED, PAPER, RED, finish, new_chart, series
from bot.core.messages.parts import Chart
from bot.core.messages.text import percent
from rules.checks import signed
from rules.spans import DAY, HOUR, MINUTE
from rules.tasks.forecast import forecast
from rules.tasks.odds import Forecast, ForecastQuestion
from rules.tasks.reveal import Revealed


def forecast_with_chart(name: str, question: ForecastQuestion) -> tuple[Forecast, Chart | None]:
    """One job for the worker. A task that never ends either way has nothing to draw."""
    answer = forecast(question)
    ends = answer.finish_chance + answer.loss_chance >= 0.01
    return answer, forecast_chart(name, answer) if ends else None


def forecast_chart(name: str, answer: Forecast) -> Chart:
    """The chance that the task is done by each time, with the likely times marked."""
    question, curve = answer.question, answer.curve
    last = curve[-1].rounds
    shows_deadline = question.deadline is not None and question.deadline <= 2 * last
    if shows_deadline and not answer.horizon:
        last = max(last, question.deadline or 0)
    unit, scale = _time_axis(last, question.interval)
    axes = new_chart(f"Forecast: {name}", x=f"{unit} from now", y="Chance by then", height=3)
    axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))

    left = _first_worth_showing(answer)
    right = last + 0.04 * (last - left)
    times = [*(moment.rounds * scale for moment in curve), right * scale]
    drawn = (*curve, curve[-1])
    # Progress comes at the end of a round, which shows only when the rounds are few.
    steps = "steps-post" if last <= 40 else "default"
    axes.plot(
        times, [100 * at.finished for at in drawn], drawstyle=steps, label="Done", **series(0)
    )
    if answer.loss_chance:
        axes.plot(
            times, [100 * at.lost for at in drawn], drawstyle=steps, label="Lost", **series(1)
        )
    _mark_likely_times(axes, answer, scale)
    if shows_deadline and question.deadline and answer.deadline_chance is not None:
        label = f"Deadline: {percent(answer.deadline_chance)}"
        axes.axvline(question.deadline * scale, color=INK, ls=":", lw=1.5, label=label)
    axes.set(xlim=(left * scale, right * scale), ylim=(-2, 103))
    return finish(axes, f"The chance that {name} is done, over time. {outlook.summary(answer)}")


def reveal_chart(told: Revealed) -> Chart:
    """The progress over time, against the total."""
    unit, per_round = _time_axis(told.elapsed / told.interval, told.interval)
    scale = per_round / told.interval
    axes = new_chart(f"How it went: {told.name}", x=unit, y="Points")
    times = [step.elapsed * scale for step in told.steps]
    axes.plot(times, [step.progress for step in told.steps], label="Progress", **series(0))
    totals = [step.points for step in told.steps]
    label = f"Total: {told.points:,}"
    axes.plot(times, totals, drawstyle="steps-post", color=INK, ls="--", lw=1.5, label=label)
    if told.lost_at is not None:
        label = f"Lost at {signed(told.lost_at)}"
        axes.axhline(told.lost_at, color=RED, ls=":", lw=1.5, label=label)
    passed = [
        (step.elapsed * scale, step.progress)
        for mark in told.marks
        for step in islice((step for step in told.steps if step.progress >= mark.at), 1)
    ]
    if passed:
        ring: dict[str, Any] = {
            "mfc": "none",
            "mec": GREEN,
            "mew": 2,
            "ms": 11,
        }  # a setback may lie inside it
        axes.plot(*zip(*passed, strict=True), "o", label="Milestone or goal", **ring)
    if told.struck:
        struck = [(step.elapsed * scale, step.progress) for step in told.struck]
        axes.plot(*zip(*struck, strict=True), "X", color=RED, mec=PAPER, ms=9, label="Setback")
    axes.set_xlim(left=0)
    return finish(axes, f"Progress on {told.name} over time. {' '.join(story(told))}")


def _mark_likely_times(axes: Axes, answer: Forecast, scale: float) -> None:
    quick, median, slow = answer.quick_rounds, answer.median_rounds, answer.slow_rounds
    if answer.finish_chance < 0.01:
        return
    if quick and slow and quick < slow:
        axes.axvspan(
            quick * scale, slow * scale, color=BLUE, alpha=0.13, lw=0, label="10–90% range"
        )
    if median:
        label = f"Median: {outlook.time_text(median, answer.question.interval)}"
        axes.axvline(median * scale, color=MUTED, lw=1, label=label)


def _first_worth_showing(answer: Forecast) -> int:
    """A long task ends within a narrow span, which would be a bare upright line from 0."""
    quiet = max(at.rounds for at in answer.curve if at.finished + at.lost < 0.01)
    last = answer.curve[-1].rounds
    start = quiet - (last - quiet)
    return min(start, answer.question.deadline or start) - 1 if start > last / 2 > 20 else 0


def _time_axis(rounds: float, interval: int) -> tuple[str, float]:
    """The unit that suits a span of rounds, and how many of it make a round."""
    if interval % DAY == 0:  # hours of work never add up to days, which would mislead
        return "Days", interval / DAY
    for size, unit in ((HOUR, "Hours"), (MINUTE, "Minutes")):
        if interval >= size or rounds * interval >= 3 * size:
            return unit, interval / size
    return "Seconds", interval
