"""Each project's line on the board. The worker imports this, so it needs no action."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.core.messages.text import bold, dotted, lines, percent, plain, small
from rules.calendar.board import (
    Finish,
    Hindrance,
    ProjectProspect,
    Prospects,
    Slowness,
    Want,
    obstacle_to,
    slowness_of,
)
from rules.calendar.snapshot import LONGEST_SPAN, CalendarSnapshot
from rules.dates.span_dates import SpanDates
from rules.spans import calendar_text, hours_text
from rules.stores.amounts import amounts_text, good_text, roughly, times
from rules.tasks import team
from rules.tasks.task import Status, Task
from rules.text.names import counted, shortened

PROJECTS_A_PAGE = 20
WORTH_A_WARNING = 0.05
_HORIZON = calendar_text(LONGEST_SPAN)
# For each: a few words for the picture, and the whole reason.
_OBSTACLES = {
    Hindrance.HOPELESS: ("impossible", "will never {end}: a setback made it impossible"),
    Hindrance.PAUSED: ("paused", "is paused, and will not {end} until you resume it"),
    Hindrance.AWAITS_FAILED: ("cannot start", "will never start: it waits for {}, which is {}"),
    Hindrance.AWAITS_TASK: (
        "waits for a task",
        "has no date: it waits for {}, which is not on the calendar",
    ),
    Hindrance.AWAITS_STUCK: ("held up", "waits for {}, which is not expected to finish"),
    Hindrance.NOBODY: ("nobody on it", "will never {end}: nobody works on it"),
    Hindrance.NO_HOURS: (
        "gets no hours",
        "will never {end}: earlier projects keep all its people's hours",
    ),
    Hindrance.NO_GOODS: ("lacks goods", "is not expected to {end}"),
    Hindrance.LOST: ("likely lost", "is likely to be lost"),
    Hindrance.TOO_SLOW: (f"over {_HORIZON}", f"is not expected to {{end}} within {_HORIZON}"),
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
    dates: SpanDates
    goods_days: int
    without: ProjectProspect | None = None  # the move that is supposed

    @property
    def before(self) -> Finish | None:
        return self.without and self.without.finish

    @property
    def is_endless(self) -> bool:
        return self.project.repeat is None

    @property
    def in_brief(self) -> str:
        """The picture has room for one date, and its bar shows the range."""
        finish = self.prospect.finish
        if (hold := self.prospect.hold) and finish.likely is None:
            return f"short of {shortened(good_text(hold.good), 14)}"
        if self.obstacle:
            return _OBSTACLES[self.obstacle[0]][0]
        if self.dates.almanac.has_date and finish.likely:
            return self.dates.day(finish.likely)
        return days_text(finish, self.dates)


def entries_of(snapshot: CalendarSnapshot, prospects: Prospects) -> list[BoardLine]:
    return [
        BoardLine(
            each,
            prospects.projects[each.key],
            obstacle_to(each, snapshot, prospects),
            snapshot.dates,
            prospects.goods_days,
        )
        for each in snapshot.projects
    ]


def row(entry: BoardLine) -> str:
    project, prospect, before = entry.project, entry.prospect, entry.before
    dates = entry.dates
    name = project_name(project)
    if not entry.obstacle:
        start, why = prospect.likely_start, slowness_of(project, prospect)
        figures = dotted(
            name,
            *(_output(entry) if entry.is_endless else finish_parts(prospect.finish, before, dates)),
            _start_text(start, dates) if start else None,
            leader_warning(project),
            _held_back(entry),
            prospect.want and _want_text(prospect.want, dates),
            *_risks(entry),
        )
        return lines(figures, why and small(f"Why it may take so long: {_SLOWNESS[why]}."))
    obstacle, cause = entry.obstacle
    reason = _OBSTACLES[obstacle][1].format(
        cause and plain(cause.name),
        cause and cause.status,
        end="make anything" if entry.is_endless else "finish",
    )
    chance = prospect.finish.chance
    return dotted(
        f"⚠️ {name} {reason}",
        _held_back(entry) if prospect.hold else None,
        _batches_done(entry) if project.repeats and prospect.batches[1] else None,
        f"{percent(chance)} to finish" if chance else None,
        f"was {plain(days_text(before, dates))}" if before and before.likely else None,
        _deadline_text(prospect.finish, before, dates),
    )


def project_name(project: Task) -> str:
    return bold(project.name) + (" (hidden)" if project.status is Status.HIDDEN else "")


def leader_warning(project: Task) -> str | None:
    """Progress is halved in any round that a large crew works without its leader."""
    if not team.needs_leader(project):
        return None
    if not (leader := project.worker(project.leader)):
        return "⚠️ no leader"
    if all(each.hours <= leader.hours for each in project.workers):
        return None
    return (
        f"⚠️ {plain(leader.name)} leads for only {hours_text(leader.hours)} a day, "
        "and the other hours make half as much"
    )


def _output(entry: BoardLine) -> list[str]:
    """What endless work makes in the days for which goods are followed."""

    def made(prospect: ProjectProspect) -> str:
        likely = prospect.batches[1]
        goods = roughly(times(entry.project.yields, likely))
        return amounts_text(goods) if entry.project.yields else counted(likely, "batch", "batches")

    by = plain(entry.dates.day(entry.goods_days))
    was = [f"was {plain(made(entry.without))}"] if entry.without else []
    return [f"about {bold(made(entry.prospect))} by {by}", *was]


def _batches_done(entry: BoardLine) -> str:
    project = entry.project
    of = f" of {project.repeat:,}" if project.repeat else ""
    return f"stops at about {project.batches + entry.prospect.batches[1]:,}{of} batches"


def _held_back(entry: BoardLine) -> str | None:
    """Only work that makes or uses goods can be held back by anything but hands."""
    project, hold, dates = entry.project, entry.prospect.hold, entry.dates
    if not hold:
        is_hands = (project.uses or project.yields) and not entry.prospect.want
        return "held back only by hands" if is_hands else None
    text = f"held back by {bold(good_text(hold.good))}"
    first = hold.first_day
    since = f" from about {plain(dates.day(first))}" if first and first > 1 else ""
    return text + since + ("" if entry.obstacle else f", stalled {percent(hold.share)} of the time")


def _want_text(want: Want, dates: SpanDates) -> str:
    since = f" from about {plain(dates.day(want.first_day))}" if want.first_day > 1 else ""
    return f"slowed{since} by a shortage for {plain(want.who)}"


def day_range_text(days: Finish, dates: SpanDates) -> str:
    """Such as "day 23 (19–31)", or "23 March (19–31 March)"."""
    if dates.almanac.has_date or days.likely is None:
        return days_text(days, dates)
    spread = "" if days.quick == days.slow else f" ({days.quick:,}–{days.slow:,})"
    return dates.day(days.likely) + spread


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


def _risks(entry: BoardLine) -> Iterator[str]:
    prospect = entry.prospect
    if prospect.loss_chance >= WORTH_A_WARNING:
        yield f"⚠️ {percent(prospect.loss_chance)} to be lost"
    elif not entry.is_endless and 1 - prospect.finish.chance >= WORTH_A_WARNING:
        yield f"⚠️ {percent(1 - prospect.finish.chance)} not to finish"
