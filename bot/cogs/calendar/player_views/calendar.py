"""What a channel hears of its projects when time has passed."""

from collections.abc import Iterable, Iterator

from bot.cogs.characters.player_views.conditions import absence_rows
from bot.cogs.learning.player_views.downtime import (
    SHEET_NOTE,
    digest_rows,
    heading,
    rolls_text,
    working_rows,
)
from bot.cogs.learning.player_views.learning import sheet_text
from bot.cogs.tasks.player_views.tasks import news_lines
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import WHY, Message
from bot.core.messages.text import bold, dotted, lines, plain, small
from rules.calendar.proposals import Proposal, ProposalDeclined, Proposed
from rules.calendar.reports import ChannelDigest, DatedNews, Output, ProjectSeen
from rules.dates.span_dates import SpanDates
from rules.learning.events import ProgressTold
from rules.spans import project_time, task_time
from rules.stores.amounts import NOTHING, amounts_text, goods_text
from rules.text.names import counted, listed


def title_of(digest: ChannelDigest) -> str:
    return heading(digest.span, digest.dates, downtime=bool(digest.study and digest.study.downtime))


@events.line.register
def _line(digest: ChannelDigest) -> str:
    names = [bold(project.task_name) for project in digest.projects if project.was_worked]
    ends = [
        row
        for project in digest.projects
        for row in dated_rows(
            project.task_name,
            (each for each in project.news if each.news.kind in ("done", "lost")),
            digest.dates,
        )
    ]
    first = events.line(digest.study) if digest.study else f"{title_of(digest)}."
    return lines(f"{first} Worked: {listed(names)}." if names else first, *ends)


@events.message.register
def _post(digest: ChannelDigest) -> Message:
    parts = [list(_project_rows(project, digest.dates)) for project in digest.projects]
    parts.append(digest_rows(digest.study) if digest.study else [])
    rows = [row for part in parts if part for row in ("", *part)][1:]
    return whole(rows, "digest.txt").but(
        title=title_of(digest),
        footer=SHEET_NOTE if any(row.startswith("✏️") for row in rows) else "",
        controls=[WHY],
    )


def _project_rows(project: ProjectSeen, dates: SpanDates) -> Iterator[str]:
    """Setbacks are routine, so several are only counted."""
    made = output_text(project.output) if project.output else ""
    if project.output and project.output.repeats and project.spent and not project.output.batches:
        made = dotted("no batch finished" if project.people else _result(project), made)
    is_all = made and project.output and (project.output.repeats or not project.spent)
    yield dotted(bold(project.task_name), None if is_all else _result(project), made)
    if project.people and project.spent:
        yield small(_effort(project, dates))
    setbacks = project.setbacks or 0
    news = [each for each in project.news if each.news.kind != "setback" or setbacks == 1]
    if setbacks > 1:
        yield f"💥 {setbacks:,} setbacks."
    yield from dated_rows(project.task_name, news, dates)
    if project.waits_for_gm:
        yield small("Work waits for the GM's ruling.")
    yield from absence_rows(project.absences)
    yield from map(_lesson_row, project.lessons)


def _result(project: ProjectSeen) -> str:
    if not project.people:
        return "nobody worked"
    if not project.spent:
        return "no new round"
    if project.gross is not None:
        return f"**+{project.gross:,}** progress"
    if project.rolls:
        return f"{project.successes:,} of {counted(project.rolls, 'roll')} succeeded"
    return "worked on"


def output_text(output: Output) -> str:
    came = amounts_text((each for each in output.goods if each.hundredths > 0), signed=True)
    went = amounts_text((each for each in output.goods if each.hundredths < 0), signed=True)
    lack = f" for want of {plain(goods_text(output.lacked))}" if output.lacked else ""
    return dotted(
        bold(came) if came != NOTHING else None,
        plain(went) if went != NOTHING else None,
        counted(output.batches, "batch", "batches") if output.repeats and output.batches else None,
        f"stalled for {counted(output.stalled_days, 'day')}{lack}" if output.stalled_days else None,
    )


def _effort(project: ProjectSeen, dates: SpanDates) -> str:
    start = f" from {plain(dates.past_day(project.first_day))}" if project.first_day > 1 else ""
    return dotted(
        project_time(project.spent, project.interval) + start,
        f"{project.people:,} at work",
        f"progress halved in {counted(project.halved, 'round')}" if project.halved else None,
        listed([f"{plain(name)} +{made:,}" for name, made in project.party]),
    )


def dated_rows(task_name: str, items: Iterable[DatedNews], dates: SpanDates) -> Iterator[str]:
    for day, news in items:
        for row in news_lines(task_name, [news]):
            mark, _, words = row.partition(" ")
            named = plain(dates.past_day(day))
            yield f"{mark} {named[0].upper()}{named[1:]}: {words}"


def _lesson_row(lesson: ProgressTold) -> str:
    who = f"{plain(lesson.character)}, {plain(lesson.change.skill)} on the job"
    if not lesson.change.gain:
        return f"▫️ {who}: no new point"
    return f"✏️ {who}: {sheet_text(lesson.change)}"


@events.why.register
def _why(digest: ChannelDigest) -> Message:
    rows = [row for project in digest.projects for row in _working(project, digest.dates)]
    return whole([*rows, *(working_rows(digest.study) if digest.study else ())], "rolls.txt")


def _working(project: ProjectSeen, dates: SpanDates) -> Iterator[str]:
    yield dotted(
        bold(project.task_name),
        f"{project_time(project.spent, project.interval)} in rounds of "
        f"{task_time(project.interval, project.interval)}",
        f"{project_time(project.elapsed, project.interval)} so far",
        f"{project.successes:,} of {counted(project.rolls, 'roll')} succeeded"
        if project.rolls
        else None,
        f"halved for want of leadership in {counted(project.halved, 'round')}"
        if project.halved
        else None,
        f"+{project.gross:,} progress" if project.gross else None,
    )
    yield from dated_rows(project.task_name, project.news, dates)
    for lesson in project.lessons:
        rolls = rolls_text(lesson.learning_rolls or ())
        yield dotted(plain(lesson.character), f"{plain(lesson.change.skill)} on the job", rolls)


@events.line.register
def _proposed(proposed: Proposed) -> str:
    return f"{bold(proposed.character)} proposes a project: {bold(proposed.name)}."


def proposal_sent(proposal: Proposal) -> Message:
    return Message(
        f"The GM has your proposal for {bold(proposal.name)}. If they allow it, it is posted here "
        f"with {plain(proposal.character_name)} on it."
    )


@events.line.register
def _declined(declined: ProposalDeclined) -> str:
    return f"The GM says not now to {plain(declined.character)}'s project, {bold(declined.name)}."
