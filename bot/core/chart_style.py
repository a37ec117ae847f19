"""One look for every chart.

A chart brings its own pale background, so it reads the same in Discord's light and dark themes.
It is drawn 4 inches wide, so 10-point text is still 10 to 12 pixels high on a phone.

    axes = new_chart("Door", x="Time", y="Points")
    axes.plot(times, points, label="Progress", **series(0))
    return finish(axes, alt="Progress on Door rose to 180 points in 58 s.")
"""

import io
import textwrap
import warnings
from typing import Any, cast

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.core.messages.parts import MAX_ALT_TEXT, Chart
from rules.dates.span_dates import SpanDates
from rules.text.names import shortened

PAPER = "#f6f5f1"
INK = "#1f2328"
MUTED = "#5b616b"
GRID = "#dcdad3"
# Okabe and Ito's colours, which stay apart with any kind of colour blindness.
BLUE, RED, GREEN, PURPLE, AMBER = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"

_COLOURS = (BLUE, RED, GREEN, PURPLE, AMBER, INK)
_DASHES = ("solid", (0, (4, 1.5)), (0, (1, 1)), (0, (4, 1, 1, 1)), (0, (7, 2)))
_WIDTH_INCHES = 4.0
_TITLE_COLUMNS = 36
_LABEL_COLUMNS = 20

# A letter that the font lacks is drawn as a box. The alt text still has it.
warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
mpl.rcParams.update(
    {
        "text.parse_math": False,  # a task called "$5 or $6" is not a formula
        "font.size": 10,
        "text.color": INK,
        "figure.facecolor": PAPER,
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.07,
        "axes.facecolor": PAPER,
        "axes.edgecolor": MUTED,
        "axes.labelcolor": MUTED,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": GRID,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "lines.linewidth": 2,
        "legend.frameon": False,
        "legend.fontsize": 9,
        "savefig.dpi": 200,
    }
)


def new_chart(title: str, x: str, y: str, height: float = 3.2) -> Axes:
    """An empty chart with its title, axis labels and whole-number ticks. `height` is in inches."""
    figure = Figure(figsize=(_WIDTH_INCHES, height), layout="constrained")
    heading = textwrap.fill(title, _TITLE_COLUMNS, max_lines=3, placeholder="…")
    figure.suptitle(heading, x=0.02, ha="left", fontsize=11, fontweight="bold")
    axes = figure.add_subplot(xlabel=x, ylabel=y)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(_tick))
    return axes


def date_ticks(axes: Axes, dates: SpanDates, last_day: float) -> None:
    """A day's work ends at its number, so that is where its date stands."""
    days = sorted({max(round(last_day * share), 1) for share in (0.1, 0.37, 0.63, 0.9)})
    axes.set_xticks(days, [textwrap.fill(dates.day(day), 13) for day in days], size=8.5)


def series(index: int) -> dict[str, Any]:
    """How to draw a chart's n-th line. Lines differ in their dashes as well as their colour."""
    return {"color": _COLOURS[index % len(_COLOURS)], "linestyle": _DASHES[index % len(_DASHES)]}


def short(label: str) -> str:
    """A name cut to fit a legend or a note. The space stops Matplotlib hiding "_this"."""
    cut = (
        label
        if len(label) <= _LABEL_COLUMNS
        else f"{shortened(label, _LABEL_COLUMNS - 1).rstrip()}…"
    )
    return f" {cut}" if cut.startswith("_") else cut


def finish(axes: Axes, alt: str) -> Chart:
    """The picture, with a legend below it if anything has a label. `alt` says what it shows."""
    figure = cast(Figure, axes.figure)
    if axes.get_legend_handles_labels()[1]:
        figure.legend(loc="outside lower center", ncols=2, columnspacing=1.2)
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return Chart(png.getvalue(), alt if len(alt) <= MAX_ALT_TEXT else f"{alt[: MAX_ALT_TEXT - 1]}…")


def _tick(value: float, _position: int) -> str:
    return f"{value:,.10g}".replace("-", "−")
