"""The projects' part in the GM's preview of a span."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.cogs.calendar.actions.spans import Ticket
from bot.cogs.calendar.gm_views.board_lines import project_name
from bot.cogs.calendar.gm_views.goods import circle_text, output_text
from bot.core.messages.parts import Button, Menu, Option
from bot.core.messages.text import dotted, percent, plain
from rules.calendar.concerns import Concerns, Idle, Overbooked, Unworked
from rules.calendar.expectations import CLUMSY, Expectation, ExpectedLesson, ExpectedWork
from rules.calendar.projects import round_length, time_in_hand
from rules.dates.span_dates import SpanDates
from rules.spans import WORKING_DAY, hours_text, span_text
from rules.tasks.odds import passing_chance
from rules.tasks.progress import progress_text
from rules.tasks.shifts import needs_handover
from rules.tasks.task import Status, Task
from rules.text.names import counted, listed, number_text

# The ways to move the clock: from a preview, and from the account of a stop.
WHOLE_SPAN, UNTIL_NEWS = "all", "stop"
THE_REST, GO_ON = "rest", "on"


def go_buttons(ticket: Ticket) -> list[Button]:
    return [
        Button("Approve", "time.go", [*ticket, WHOLE_SPAN], "primary"),
        Button("Until something happens", "time.go", [*ticket, UNTIL_NEWS]),
    ]


def project_rows(expected: Expectation, concerns: Concerns, dates: SpanDates) -> list[str]:
    rows = [_work_row(each, expected.days, dates) for each in expected.work]
    rows += [dotted(project_name(each.project), _why_unworked(each)) for each in concerns.unworked]
    return rows + list(_lesson_rows(expected.lessons))


def _work_row(work: ExpectedWork, days: int, dates: SpanDates) -> str:
    project = work.project
    if work.last_day:
        verb = "done" if work.status is Status.DONE else "lost"
        outcome = f"**{verb}** about {plain(dates.day(work.last_day))}"
    else:
        outcome = "" if project.repeats else _progress_text(work)
    ahead, decimals = -time_in_hand(project), 1 if work.setbacks < 10 else 0
    return dotted(
        project_name(project),
        f"from {plain(dates.day(work.first_day))}" if work.first_day > 1 else None,
        f"{work.people:,} at work" if work.people else None,
        outcome,
        output_text(work),
        f"{work.setbacks:,.{decimals}f} setbacks expected" if work.setbacks >= 0.05 else None,
        f"{span_text(min(ahead, days * WORKING_DAY))} already worked by hand"
        if ahead >= round_length(project)
        else None,
    )


def _progress_text(work: ExpectedWork) -> str:
    """Its total counts setbacks, so say how it comes from the one on the project's card."""
    project, total = work.project, round(work.points)
    text = f"{project.progress:,} → about {progress_text(round(work.progress), total)}"
    added = total - project.points
    return f"{text} ({project.points:,} + {added:,} from setbacks)" if added else text


def _why_unworked(unworked: Unworked) -> str:
    if unworked.project.status is Status.PAUSED:
        return "paused"
    return f"waits for {plain(listed([task.name for task in unworked.awaited]))}"


def _lesson_rows(lessons: Sequence[ExpectedLesson]) -> Iterator[str]:
    """Each of the party by name, and NPCs together by skill."""
    groups: dict[tuple[str, str], list[ExpectedLesson]] = defaultdict(list)
    for each in lessons:
        if each.rolls and each.gain:
            groups[each.character if each.owner_id else "", each.skill].append(each)
    for (name, skill), alike in groups.items():
        gain = sum(each.gain or 0 for each in alike)
        who = plain(name) or counted(len(alike), "NPC")
        points = f"**+{gain:,.1f}** points" + (" in all" if len(alike) > 1 else "")
        yield dotted(f"↗ {who}", f"{plain(skill)} on the job", points)


def things_amiss(
    expected: Expectation | None, concerns: Concerns, dates: SpanDates
) -> Iterator[str]:
    """In plain text, the gravest first."""
    if concerns.circle:
        yield circle_text(concerns.circle)
    if expected:
        for unworked in concerns.unworked:
            yield from _held_up(unworked)
        for work in expected.work:
            yield from _amiss(work)
    yield from map(overbooked_text, concerns.overbooked)
    if (
        untyped := {each.skill for each in expected.lessons if each.gain is None}
        if expected
        else ()
    ):
        yield (
            f"Work cannot teach {listed(sorted(untyped))} until the sheet gives its type and "
            "numbers. The hours are kept. See /character set."
        )
    if expected and concerns.idle:
        yield f"Idle: {listed([_idle(each, dates) for each in concerns.idle], limit=8)}."


def _held_up(unworked: Unworked) -> Iterator[str]:
    name = unworked.project.name
    for task in unworked.awaited:
        if task.status.is_over or task.hopeless:
            state = "secretly impossible" if task.hopeless else task.status.value
            yield (
                f"{name} waits for {task.name}, which is {state}, so it will never start. "
                "Change that with the “after” option of /task set."
            )
        elif not task.schedule:
            yield f"{name} waits for {task.name}, which is not on the calendar. Play it by hand."


def _amiss(work: ExpectedWork) -> Iterator[str]:
    project, name = work.project, work.project.name
    if not (work.people or work.stalled_days):
        yield f"Nobody has hours on {name}. Put a crew on it with /task assign."
    if work.is_unled and project.leader:
        yield f"{name} is without its leader for some or all hours, when progress is halved."
    elif work.is_unled:
        yield f"{name} has no leader, so progress is halved. Name one with /lead."
    if work.leadership is not None and (halved := 1 - passing_chance(work.leadership)) > 0.5:
        yield (
            f"With {work.people:,} people, the leader of {name} rolls against "
            f"{number_text(work.leadership)}, so {percent(halved)} of rounds are halved. "
            "Find a better one, or move some people."
        )
    if work.clumsy and work.setbacks:
        yield (
            f"{counted(work.clumsy, 'worker')} on {name} will roll against {CLUMSY} or less, "
            "which brings many setbacks. See /roster to move them."
        )
    if project.awaits_setback:
        yield f"A setback on {name} waits for your choice. If you go on, it counts as mild."
    if needs_handover(project):
        yield f"The crew of {name} has changed, so they will confer for 30 min."
    if project.hopeless:
        yield f"{name} is secretly impossible, and will never be done."


def overbooked_text(overbooked: Overbooked) -> str:
    short, who = overbooked.shortfall, listed(overbooked.names, limit=3)
    hours = f"{hours_text(short.given)} of {hours_text(short.wanted)}"
    if short.kind == "project" and short.by_hand:
        return (
            f"At first {who} can give {short.what} {hours} a day, having worked those hours by "
            f"hand on {listed(short.by_hand)}."
        )
    if short.kind == "project":
        return (
            f"Overbooked: {who} can give {short.what} {hours} a day, since the order of projects "
            f"puts {listed(short.taken_by)} first."
        )
    if short.kind == "teaching":
        return (
            f"Overbooked: {who} can teach {short.what} for {hours} a day. The rest is study alone."
        )
    return f"Overbooked: {who} can study {short.what} for {hours} a day."


def _idle(idle: Idle, dates: SpanDates) -> str:
    who = f"{idle.people:,} of {idle.name}" if idle.people else idle.name
    return who + (f" (from {dates.day(idle.from_day)})" if idle.from_day > 1 else "")


def off_calendar_text(tasks: Sequence[Task]) -> str:
    names = listed([task.name for task in tasks])
    verb, them = ("is", "it") if len(tasks) == 1 else ("are", "them")
    return f"{names} {verb} not on the calendar, so the clock does not work {them}."


def offer(tasks: Sequence[Task], ticket: Ticket | None) -> list[Button | Menu]:
    """To put crewed tasks on the calendar, and then see the same span again if it is to come."""
    if not (tasks and ticket):
        return []
    args = [ticket.span, ticket.moment]
    if len(tasks) == 1:
        return [Button("Put it on the calendar", "project.adopt", [*args, tasks[0].key])]
    options = [Option(task.name, task.key) for task in tasks]
    return [
        Button("Put them on the calendar", "project.adopt", args),
        Menu("Put just one on the calendar", "project.adopt", options, args),
    ]
