"""The GM's full account of a span in which projects were worked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.calendar.actions.spans import Outlook, SpanReport, Ticket
from bot.cogs.calendar.gm_views.dates import came_rows
from bot.cogs.calendar.gm_views.preview import preview
from bot.cogs.calendar.gm_views.time_ahead import GO_ON, THE_REST, off_calendar_text, offer
from bot.cogs.calendar.player_views.calendar import dated_rows, output_text
from bot.cogs.campaigns.gm_views.campaigns import clock
from bot.cogs.learning.gm_views import downtime
from bot.cogs.learning.player_views.downtime import heading, rolls_text
from bot.cogs.learning.player_views.learning import points_text
from bot.cogs.stores.gm_views.spans import report_rows as store_rows
from bot.cogs.tasks.actions.setbacks import due
from bot.cogs.tasks.gm_views.races import rival_row
from bot.cogs.tasks.gm_views.work import setback_due
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import Button, File, Menu, Message, Option, Tone
from bot.core.messages.spreadsheets import csv_file
from bot.core.messages.text import bold, dotted, lines, plain, small
from rules.calendar.reports import ProjectReport, ProjectsWorked
from rules.dates.span_dates import SpanDates
from rules.learning.events import TimePassed
from rules.spans import project_time
from rules.tasks.progress import progress_text
from rules.tasks.task import Task
from rules.text.names import counted, listed

_LESSON_COLUMNS = (
    "Character", "Project", "Skill", "Learning rolls", "Points learned", "Level before",
    "Level after",
)  # fmt: skip


def result(outcome: SpanDates | Outlook | SpanReport, *, again: bool = False) -> Message:
    if isinstance(outcome, SpanDates):
        return Message(plain(clock(outcome.start, outcome.almanac)))
    if isinstance(outcome, Outlook):
        return preview(outcome, again=again)
    return (
        _in_full(outcome)
        if outcome.projects or outcome.stores or outcome.came
        else _in_brief(outcome)
    )


def _in_brief(span_report: SpanReport) -> Message:
    report, tasks = downtime.report(span_report.passed), span_report.off_calendar
    notes = [
        "Projects are worked as each day ends." if span_report.is_part_of_a_day else None,
        f"{plain(off_calendar_text(tasks))} To have this time count, `/undo` it first."
        if tasks
        else None,
    ]
    return report.but(text=lines(report.text, *notes), controls=offer(tasks, span_report.ticket))


def _in_full(span_report: SpanReport) -> Message:
    passed, reports = span_report.passed, [report for _, report in span_report.projects]
    dates, left = passed.dates, span_report.left
    rows = whole(
        [
            *came_rows(span_report.came),
            *_rows(reports, dates),
            *map(rival_row, span_report.rivals),
            *store_rows(span_report.stores),
            *downtime.report_rows(passed),
        ],
        "account.txt",
    )
    title = heading(passed.span, dates, downtime=passed.downtime)
    waiting = [task for task, _ in span_report.projects if task.awaits_setback]
    message = Message(
        lines(
            rows.text,
            f"{dates.almanac.span_text(passed.now, left)} still to go." if left else None,
            "`/undo` takes it all back.",
        ),
        title=f"The clock stops after {plain(dates.reaching(passed.span))}" if left else title,
        footer=clock(passed.now, dates.almanac),
        tone=Tone.ATTENTION if waiting or span_report.left else Tone.GOOD,
        controls=_swaps(span_report) if not waiting else [],
        files=[*rows.files, *_lesson_files(reports), *_study_files(passed)],
    )
    ticket = span_report.ticket if span_report.left else None
    if not waiting:
        return message.but(controls=[*_going_on(ticket), *message.controls])
    choice = setback_choice(waiting[0], ticket)
    return message.but(fields=[(choice.title, choice.text)], controls=choice.controls)


def setback_choice(project: Task, ticket: Ticket | None) -> Message:
    """With a ticket, the tap that settles the last setback also sets the clock going again."""
    choice = setback_due(due(project))
    if ticket is None:
        return choice
    buttons = [
        replace(each, action="time.set", args=[*ticket, *each.args]) for each in choice.controls
    ]
    rest = Button("Run the rest, setbacks mild", "time.go", [*ticket, THE_REST])
    return choice.but(
        text=lines(choice.text, "Once all are chosen, the clock goes on."),
        controls=[*buttons, *_going_on(ticket)[:1], rest],
    )


def _going_on(ticket: Ticket | None) -> list[Button]:
    if ticket is None:
        return []
    return [
        Button("Go on", "time.go", [*ticket, GO_ON], "primary"),
        Button("Run the rest", "time.go", [*ticket, THE_REST]),
    ]


def _swaps(span_report: SpanReport) -> list[Menu]:
    options = [
        Option(task.name, task.key, counted(report.tally.setbacks, "mild setback"))
        for task, report in span_report.projects
        if task.mishaps and report.tally.setbacks
    ]
    return [Menu("Swap a setback", "time.swap", options)] if options else []


def _rows(reports: Sequence[ProjectReport], dates: SpanDates) -> Iterator[str]:
    for report in reports:
        yield _project_row(report)
        news = [each for each in report.news if each.news.kind != "setback"]
        yield from dated_rows(report.task_name, news, dates)
        gains: dict[tuple[str, str], list[int]] = defaultdict(list)
        for each in report.lessons:
            gains[each.character if each.owner_id else "", each.change.skill].append(each.learned)
        for (name, skill), points in gains.items():
            who = plain(name) or counted(len(points), "NPC")
            gain = points_text(sum(points)) + (" in all" if len(points) > 1 else "")
            yield dotted(f"↗ {who}", f"{plain(skill)} on the job", gain)


def _project_row(report: ProjectReport) -> str:
    tally, output = report.tally, report.output
    grew = 0 if output and output.repeats else report.points - report.points_before
    setbacks = counted(tally.setbacks, "setback") + (f" (total +{grew:,})" if grew else "")
    spent = project_time(report.spent, report.interval) if tally.people else "nobody worked"
    is_stalled = output and output.stalled_days and not report.spent
    progress = f"{report.progress_before:,} → **{progress_text(report.progress, report.points)}**"
    return dotted(
        bold(report.task_name) + (" (hidden)" if report.is_hidden else ""),
        None if output and output.repeats and (output.batches or is_stalled) else progress,
        output_text(output) if output else None,
        f"{output.spoiled:,} spoiled" if output and output.spoiled else None,
        None if is_stalled else spent,
        f"progress halved in {counted(tally.halved, 'round')}" if tally.halved else None,
        f"won back {tally.won_back:,}" if tally.won_back else None,
        setbacks if tally.setbacks or grew else None,
    )


def _lesson_files(reports: Sequence[ProjectReport]) -> list[File]:
    lessons = [
        (
            *(each.character, report.task_name, each.change.skill, rolls_text(each.learning_rolls)),
            *(each.learned, each.change.level_before, each.change.level),
        )
        for report in reports
        for each in report.lessons
    ]
    return [csv_file("on-the-job.csv", _LESSON_COLUMNS, lessons)] if lessons else []


def _study_files(passed: TimePassed | None) -> list[File]:
    """A file fills a phone's screen, so there is none for a span in which study had no roll."""
    progress = passed.progress if passed else ()
    has_news = any(each.learning_rolls or each.decay_rolls or each.learned for each in progress)
    return downtime.report_files(passed) if passed and has_news else []


@events.line.register
def _line(worked: ProjectsWorked) -> str:
    standing = [
        f"{bold(each.task_name)} at {progress_text(each.progress, each.points)}"
        for each in worked.projects
        if each.seen().was_worked
    ]
    passed = worked.passed
    first = (
        events.line(passed) if passed else f"{heading(worked.span, worked.dates, downtime=False)}."
    )
    return f"{first} Worked: {listed(standing)}." if standing else first


@events.why.register
def _why(worked: ProjectsWorked) -> Message:
    """One Why joins those of every channel, so the projects add no files of their own."""
    rows = [row for report in worked.projects for row in _working(report, worked.dates)]
    rows += downtime.report_rows(worked.passed) if worked.passed else []
    healing = downtime.healing_files(worked.passed) if worked.passed else []
    return Message(lines(*rows), files=_study_files(worked.passed) or healing)


def _working(report: ProjectReport, dates: SpanDates) -> Iterator[str]:
    tally = report.tally
    yield _project_row(report)
    yield small(
        dotted(
            plain(f"{dates.past_day(report.first_day)} to {dates.past_day(report.last_day)}"),
            counted(tally.rounds, "round"),
            f"{tally.rolls - tally.failures:,} of {counted(tally.rolls, 'roll')} succeeded",
            f"{tally.gross:,} progress rolled",
        )
    )
    yield from dated_rows(report.task_name, report.news, dates)
    for each in report.lessons:
        who = f"{plain(each.character)}, {plain(each.change.skill)} on the job"
        yield dotted(who, rolls_text(each.learning_rolls), points_text(each.learned))
