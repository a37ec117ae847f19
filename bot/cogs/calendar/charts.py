"""The board's timeline: a row for each project, from its likely start to its likely finish."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from bot.cogs.calendar.gm_views.board_goods import good_lines
from bot.cogs.calendar.gm_views.board_lines import BoardLine, entries_of, row
from bot.cogs.calendar.gm_views.timeline import Timeline
from bot.cogs.stores.charts import goods_chart
from bot.core.chart_style import BLUE, INK, MUTED, PAPER, RED, date_ticks, finish, new_chart
from bot.core.messages.parts import Chart
from bot.core.messages.text import percent, unstyled
from bot.core.runtime.head_start import give_way
from rules.calendar.board import Finish, Prospects, affected_by, narrowed_to, shelves_of
from rules.calendar.prospects import prospects_of
from rules.calendar.snapshot import CalendarSnapshot
from rules.spans import DAY
from rules.text.names import listed, shortened

_ROW_INCHES = 0.42
_NAME_COLUMNS = 20
_BAR = 0.22  # a row's words are above its bar, so that both have the whole width of a phone
_LANES, _LANE = 3, 0.45  # lines for the names of events, and the height of each in rows
_LETTERS_ACROSS = 52
_MOST_REPEATS = 12
_FURTHEST = 2  # times the last likely finish: one long tail must not squeeze the other bars


def board_with_chart(
    snapshot: CalendarSnapshot, stores: Mapping[str, str], deadline: int | None, page: int
) -> Timeline:
    """`stores` has a name for each store but the common one."""
    prospects = prospects_of(snapshot, deadline, give_way)
    entries, goods = entries_of(snapshot, prospects), good_lines(prospects, stores)
    timeline = Timeline(entries, goods, _all_of(entries, prospects), prospects.games)
    return _with_charts("Project board", timeline, page, snapshot)


def what_if_with_chart(
    before: CalendarSnapshot,
    after: CalendarSnapshot,
    stores: Mapping[str, str],
    changed: Collection[str],
) -> Timeline:
    """Only what the move bears on, since the rest would differ by luck alone."""
    affected = affected_by(changed, before, after)
    before, after = narrowed_to(affected, before), narrowed_to(affected, after)
    was, prospects = (prospects_of(each, None, give_way) for each in (before, after))
    entries = [
        entry._replace(without=was.projects[entry.project.key])
        for entry in entries_of(after, prospects)
        if entry.project.key in affected
    ]
    entries.sort(key=lambda entry: entry.project.key not in changed)
    shelves = {shelf for entry in entries for shelf in shelves_of(entry.project)}
    goods = [each for each in good_lines(prospects, stores, was) if each.prospect.shelf in shelves]
    everything = _all_of(entries, prospects)
    timeline = Timeline(entries, goods, everything, prospects.games, was.everything)
    return _with_charts("What if they move?", timeline, 0, after)


def _all_of(entries: Sequence[BoardLine], prospects: Prospects) -> Finish | None:
    is_several = sum(not entry.is_endless for entry in entries) > 1
    return prospects.everything if is_several and prospects.everything.likely is not None else None


def _with_charts(title: str, timeline: Timeline, page: int, snapshot: CalendarSnapshot) -> Timeline:
    """Endless work has no finish to draw: the goods show what comes of it."""
    shown = timeline.on_page(page)
    entries = [entry for entry in shown.entries if not entry.is_endless]
    courses = [line.course for line in shown.goods]
    return timeline._replace(
        chart=timeline_chart(title, entries, snapshot) if entries else None,
        goods_chart=goods_chart("Goods", courses, snapshot.dates) if courses else None,
    )


def timeline_chart(title: str, entries: Sequence[BoardLine], snapshot: CalendarSnapshot) -> Chart:
    last_day, has_date = _last_day(entries), snapshot.almanac.has_date
    marks = _marks(snapshot, last_day)
    headroom = _LANE * (max(mark.lane for mark in marks) + 1) if marks else 0
    height = 1.5 + _ROW_INCHES * (len(entries) + headroom)
    axes = new_chart(title, x="" if has_date else "Days from now", y="", height=height)
    axes.set(xlim=(0, last_day), ylim=(len(entries) - 0.4, -0.55 - headroom), yticks=[])
    if has_date:
        date_ticks(axes, snapshot.dates, last_day)
    for mark in marks:
        _draw_mark(axes, mark, last_day)
    axes.spines["left"].set_visible(False)
    for place, entry in enumerate(entries):
        _write(axes, place, entry)
        _draw(axes, place + _BAR, entry, last_day)
    labelled = set()
    for line in axes.lines:
        if line.get_label() in labelled:
            line.set_label("_once is enough")
        labelled.add(line.get_label())
    facts = ". ".join(unstyled(row(entry)).replace("⚠️ ", "") for entry in entries)
    shown = f" Events: {listed(mark.name for mark in marks)}." if marks else ""
    return finish(axes, f"A timeline of likely finishes, with their 10–90% ranges. {facts}.{shown}")


class _Mark(NamedTuple):
    """An event on the timeline."""

    name: str
    days: list[tuple[int, int]]  # from and until, each time that it comes
    lasts: bool
    lane: int  # the line that its name is on, so that no two names overlap


def _marks(snapshot: CalendarSnapshot, last_day: float) -> list[_Mark]:
    """The soonest that there is room to name. One that comes too often would hide the bars."""
    today, almanac, found = snapshot.now // DAY, snapshot.almanac, []
    for event in snapshot.events:
        days: list[tuple[int, int]] = []
        when = event.now_or_next(today, almanac)
        while when and when.first - today < last_day and len(days) <= _MOST_REPEATS:
            days.append((max(when.first - today, 0), when.end - today))
            when = event.next_after(when.first, almanac)
        if 0 < len(days) <= _MOST_REPEATS:
            found.append(_Mark(_cut(event.name), days, bool(event.lasts), 0))
    marks, free_from = [], [0.0] * _LANES
    for mark in sorted(found, key=lambda mark: mark.days[0]):
        start, end = _label_room(mark, last_day)
        if lanes := [at for at, free in enumerate(free_from) if free <= start]:
            free_from[lanes[0]] = end
            marks.append(mark._replace(lane=lanes[0]))
    return marks


def _label_room(mark: _Mark, last_day: float) -> tuple[float, float]:
    width = (len(mark.name) + 2) / _LETTERS_ACROSS * last_day
    start = min(mark.days[0][0], last_day - width)
    return start, start + width


def _draw_mark(axes: Axes, mark: _Mark, last_day: float) -> None:
    for first, end in mark.days:
        if mark.lasts:
            axes.axvspan(first, end, color=MUTED, alpha=0.16, lw=0, zorder=0)
        else:
            axes.axvline(first, color=MUTED, ls=":", lw=1.3, zorder=1)
    x, y = _label_room(mark, last_day)[0], -0.55 - _LANE * (mark.lane + 0.5)
    axes.text(x, y, f" {mark.name}", va="center", size=8.5, style="italic", in_layout=False)


def _cut(name: str) -> str:
    return f"{shortened(name, _NAME_COLUMNS - 1).rstrip()}…" if len(name) > _NAME_COLUMNS else name


def _last_day(entries: Sequence[BoardLine]) -> float:
    finishes = [f for entry in entries for f in (entry.prospect.finish, entry.before) if f]
    furthest = _FURTHEST * max((each.likely or 0 for each in finishes), default=0)
    slowest = (each.slow or furthest for each in finishes if each.likely)
    days = [*slowest, *(each.deadline or 0 for each in finishes)]
    return 1.04 * max(min(max(days, default=0), furthest), 5)


def _write(axes: Axes, place: int, entry: BoardLine) -> None:
    name, own = _cut(entry.project.name), entry.prospect.finish
    text: dict[str, Any] = {
        "transform": axes.get_yaxis_transform(),
        "va": "center",
        "bbox": {"color": PAPER, "pad": 0},
        "in_layout": False,
    }
    axes.text(0, place - _BAR, name, **text)
    colour = RED if entry.obstacle else INK
    axes.text(1, place - _BAR, entry.in_brief, ha="right", color=colour, size=9, **text)
    if own.deadline and own.in_time is not None and 0 < own.deadline <= axes.get_xlim()[1]:
        axes.plot(
            own.deadline, place + _BAR, "|", color=RED, ms=13, mew=2.5, zorder=5, label="Deadline"
        )
        # On the side away from the likely finish, where there is room.
        share = own.deadline / axes.get_xlim()[1]
        side = -1 if share > 0.82 or (share > 0.18 and own.in_time < 0.5) else 1
        axes.annotate(
            percent(own.in_time),
            (own.deadline, place + _BAR),
            xytext=(7 * side, 0),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
            size=8.5,
            color=RED,
            fontweight="bold",
            bbox={"color": PAPER, "pad": 0.5, "alpha": 0.85},
            zorder=3,
            in_layout=False,
        )


def _draw(axes: Axes, y: float, entry: BoardLine, last_day: float) -> None:
    own: Finish = entry.prospect.finish
    if entry.before and entry.before.likely:
        axes.plot(
            entry.before.likely,
            y,
            "D",
            mfc="none",
            mec=MUTED,
            mew=1.3,
            zorder=4,
            label="Without the move",
        )
    if own.likely is None or own.quick is None:
        return
    start, slow = entry.prospect.likely_start or 0, own.slow or last_day + 1
    axes.plot([start, own.likely], [y, y], color=BLUE, lw=2.5, label="At work")
    axes.plot(
        [own.quick, slow],
        [y, y],
        color=BLUE,
        alpha=0.3,
        lw=10,
        solid_capstyle="butt",
        label="10–90% range",
    )
    axes.plot(own.likely, y, "o", color=BLUE, mec=PAPER, ms=9, zorder=4, label="Likely finish")
    if slow > last_day:
        axes.plot(last_day, y, ">", color=BLUE, clip_on=False, in_layout=False)
