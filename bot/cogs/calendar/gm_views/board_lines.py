"""Each project's line on the board. The worker imports this, so it needs no action."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.core.messages.parts import Chart
from bot.core.messages.text import bold, dotted, lines, percent, plain, small
from rules.calendar.board import (
    Finish,
    Hindrance,
    ProjectProspect,
    Prospects,
    Slowness,
    obstacle_to,
    slowness_of,
)
from rules.calendar.snapshot import LONGEST_SPAN, CalendarSnapshot
from rules.dates.span_dates import SpanDates
from rules.spans import calendar_text
from rules.tasks import team
from rules.tasks.task import Status, Task
from rules.text.names import counted

PROJECTS_A_PAGE = 20
WORTH_A_WARNING = 0.05
_HORIZON = calendar_text(LONGEST_SPAN)
# For each: a few words for the picture, and the whole reason.
_OBSTACLES = {
    Hindrance.HOPELESS: ("impossible", "will never finish: a setback made it impossible"),
    Hindrance.PAUSED: ("paused", "is paused, and will not finish until you resume it"),
    Hindrance.AWAITS_FAILED: ("cannot start", "will never start: it waits for {}, which is {}"),
    Hindrance.AWAITS_TASK: (
        "waits for a task",
        "has no date: it waits for {}, which is not on the calendar",
    ),
    Hindrance.AWAITS_STUCK: ("held up", "waits for {}, which is not expected to finish"),
    Hindrance.NOBODY: ("nobody on it", "will never finish: nobody works on it"),
    Hindrance.NO_HOURS: (
        "gets no hours",
        "will never finish: earlier projects keep all its people's hours",
    ),
    Hindrance.LOST: ("likely lost", "is likely to be lost"),
    Hindrance.TOO_SLOW: (f"over {_HORIZON}", f"is not expected to finish within {_HORIZON}"),
}
_SLOWNESS = {
    Slowness.REGENERATION: "it wins back progress each round",
    Slowness.OTHER_WORK: "it waits for other work, which may run late",
}


class BoardLine(NamedTuple):
    """One project on the board."""

    project: Task
    prospect: ProjectProspect
    obstacle: tuple[Hindrance, Task | None] | None
    before: Finish | None = None  # without the move that is supposed
    dates: SpanDates = SpanDates()

    @property
    def in_brief(self) -> str:
        """The picture has room for one date, and its bar shows the range."""
        finish = self.prospect.finish
        if self.obstacle:
            return _OBSTACLES[self.obstacle[0]][0]
        if self.dates.almanac.has_date and finish.likely:
            return self.dates.day(finish.likely)
        return days_text(finish, self.dates)


class Timeline(NamedTuple):
    """What the worker gives back."""

    entries: list[BoardLine]
    everything: Finish
    games: int
    chart: Chart
    everything_before: Finish | None = None


def entries_of(snapshot: CalendarSnapshot, prospects: Prospects) -> list[BoardLine]:
    return [
        BoardLine(
            each,
            prospects.projects[each.key],
            obstacle_to(each, snapshot, prospects),
            dates=snapshot.dates,
        )
        for each in snapshot.projects
    ]


def row(entry: BoardLine) -> str:
    project, prospect, before = entry.project, entry.prospect, entry.before
    dates = entry.dates
    name = bold(project.name) + (" (hidden)" if project.status is Status.HIDDEN else "")
    if not entry.obstacle:
        start, why = prospect.likely_start, slowness_of(project, prospect)
        figures = dotted(
            name,
            *finish_parts(prospect.finish, before, dates),
            _start_text(start, dates) if start else None,
            "⚠️ no leader" if team.needs_leader(project) and not project.leader else None,
            *_risks(prospect),
        )
        return lines(figures, why and small(f"Why it may take so long: {_SLOWNESS[why]}."))
    obstacle, cause = entry.obstacle
    reason = _OBSTACLES[obstacle][1].format(cause and plain(cause.name), cause and cause.status)
    chance = prospect.finish.chance
    return dotted(
        f"⚠️ {name} {reason}",
        f"{percent(chance)} to finish" if chance else None,
        f"was {plain(days_text(before, dates))}" if before and before.likely else None,
        _deadline_text(prospect.finish, before, dates),
    )


def _start_text(days: int, dates: SpanDates) -> str:
    if dates.almanac.has_date:
        return f"starts about {plain(dates.day(days + 1))}"
    return f"starts in about {counted(days, 'day')}"


def days_text(finish: Finish, dates: SpanDates) -> str:
    """Such as "23 days (19–31)", or "23 March (19–31 March)"."""
    quick, likely, slow = finish[:3]
    if quick is None or likely is None:
        return "no end in sight"
    if dates.almanac.has_date:
        spread = f"{dates.day(quick)} or later" if slow is None else dates.days(quick, slow)
        return dates.day(likely) + ("" if quick == slow else f" ({spread})")
    spread = f"{quick:,} or more" if slow is None else f"{quick:,}–{slow:,}"
    return counted(likely, "day") + ("" if quick == slow else f" ({spread})")


def finish_parts(finish: Finish, before: Finish | None, dates: SpanDates) -> list[str | None]:
    return [
        bold(days_text(finish, dates)),
        before and f"was {plain(days_text(before, dates))}",
        _deadline_text(finish, before, dates),
    ]


def _deadline_text(finish: Finish, before: Finish | None, dates: SpanDates) -> str | None:
    if finish.deadline is None or finish.in_time is None:
        return None
    if finish.deadline < 1:
        return "⚠️ past its deadline"
    was = f", was {percent(before.in_time)}" if before and before.in_time is not None else ""
    due = (
        dates.day(finish.deadline)
        if dates.almanac.has_date
        else f"in {counted(finish.deadline, 'day')}"
    )
    return f"deadline {plain(due)}: **{percent(finish.in_time)}**{was}"


def _risks(prospect: ProjectProspect) -> Iterator[str]:
    if prospect.loss_chance >= WORTH_A_WARNING:
        yield f"⚠️ {percent(prospect.loss_chance)} to be lost"
    elif 1 - prospect.finish.chance >= WORTH_A_WARNING:
        yield f"⚠️ {percent(1 - prospect.finish.chance)} not to finish"
