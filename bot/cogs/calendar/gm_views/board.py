"""The GM's board in words: when each project is likely to end, and what a move would change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cogs.calendar.actions.board import NO_DEADLINE, BoardQuestion, WhatIf, held
from bot.cogs.calendar.gm_views.roster import transfer_rows, who_moves
from bot.cogs.characters.gm_views.conditions import people_rows
from bot.core.messages.overflow import whole
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Button, Chart, File, Form, Menu, Message, Option, Tone
from bot.core.messages.text import bold, dotted, fitted, lines, percent, plain, small
from rules.calendar.absences import states_in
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
ALL_PROJECTS = "all"  # in the menu of deadlines
WORTH_A_WARNING = 0.05

NO_PROJECTS = Message(
    "The calendar is empty. Make a project with `/project new`, or put a task on it with "
    "`/task set`."
)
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


def board(question: BoardQuestion, timeline: Timeline) -> Message:
    page = Page(timeline.entries, question.page, PROJECTS_A_PAGE)
    rows = [row(entry) for entry in page.items]
    if len(timeline.entries) > 1 and timeline.everything.likely is not None:
        parts = _finish_parts(timeline.everything, None, question.snapshot.dates)
        rows.append(dotted("**All of them**", *parts))
    rows += (
        [fitted(people, 600)] if (people := [*people_rows(states_in(question.snapshot))]) else []
    )
    deadlines = [
        Option("All of them: ask about one day", ALL_PROJECTS),
        *(Option(entry.project.name, entry.project.key) for entry in page.items),
    ]
    return _with_chart(rows, timeline, page.footer).but(
        title="Project board",
        tone=Tone.ATTENTION if any(entry.obstacle for entry in page.items) else Tone.PLAIN,
        controls=[
            Menu("Set a deadline", "board.deadline", deadlines),
            Button("Roster, and what if", "roster.open"),
            Button("Refresh", "board.page", [question.deadline or "", page.number]),
            *page.buttons("board.page", question.deadline or ""),
        ],
    )


def what_if(question: WhatIf, timeline: Timeline) -> Message:
    transfer = question.transfer
    rows = [f"Suppose that you move {who_moves(transfer)}.", *map(small, transfer_rows(transfer))]
    rows += map(row, timeline.entries)
    if timeline.everything.likely is not None and len(timeline.entries) > 1:
        parts = _finish_parts(
            timeline.everything, timeline.everything_before, question.before.dates
        )
        rows.append(dotted("**All of these**", *parts))
    return _with_chart(rows, timeline, "Nothing has changed yet").but(
        title="What if they move?",
        controls=[Button("Make the move", "board.move", held(transfer), "primary")],
    )


def _with_chart(rows: Sequence[str], timeline: Timeline, note: str) -> Message:
    message = whole(rows, "board.txt")
    has_dates = any(entry.dates.almanac.has_date for entry in timeline.entries)
    about = (
        f"Likely {'dates' if has_dates else 'days from now'}, and the 10–90% range, in "
        f"{timeline.games:,} trial games with mild setbacks and rising skills"
    )
    snapshot = File("board.png", timeline.chart.png, timeline.chart.alt)
    return message.but(footer=dotted(note, about), files=[snapshot, *message.files])


def row(entry: BoardLine) -> str:
    project, prospect, before = entry.project, entry.prospect, entry.before
    dates = entry.dates
    name = bold(project.name) + (" (hidden)" if project.status is Status.HIDDEN else "")
    if not entry.obstacle:
        start, why = prospect.likely_start, slowness_of(project, prospect)
        figures = dotted(
            name,
            *_finish_parts(prospect.finish, before, dates),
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


def _finish_parts(finish: Finish, before: Finish | None, dates: SpanDates) -> list[str | None]:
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


def deadline_form(project: Task | None) -> Form:
    note = f"A date, or game time from now. Only GMs see it. Say {NO_DEADLINE} to take it off."
    box = Box(
        "deadline",
        "Deadline",
        note=note if project else "A date, or game time from now.",
        example="3 weeks",
    )
    title = f"Deadline: {project.name}" if project else "What is done by then?"
    return Form(title, "board.due", [box], [project.key if project else ALL_PROJECTS])
