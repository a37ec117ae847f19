"""The GM's board in words: when each project is likely to end, and what a move would change."""

from collections.abc import Iterator, Sequence

from bot.cogs.calendar.actions.board import NO_DEADLINE, BoardQuestion, WhatIf, held
from bot.cogs.calendar.gm_views.board_goods import good_row
from bot.cogs.calendar.gm_views.board_lines import finish_parts, row
from bot.cogs.calendar.gm_views.roster import transfer_rows, who_moves
from bot.cogs.calendar.gm_views.timeline import Timeline
from bot.cogs.characters.gm_views.conditions import people_rows
from bot.core.messages.overflow import whole
from bot.core.messages.parts import Box, Button, File, Form, Menu, Message, Option, Tone
from bot.core.messages.text import dotted, fitted, plain, small
from rules.calendar.absences import states_in
from rules.dates.span_dates import SpanDates
from rules.tasks.task import Task

ALL_PROJECTS = "all"  # in the menu of deadlines

NO_PROJECTS = Message(
    "The calendar is empty. Make a project with `/project new`, or put a task on it with "
    "`/task set`."
)


def board(question: BoardQuestion, timeline: Timeline) -> Message:
    page, shown = timeline.page(question.page), timeline.on_page(question.page)
    dates = question.snapshot.dates
    rows = list(_rows(shown, "All of them", dates))
    rows += (
        [fitted(people, 600)] if (people := [*people_rows(states_in(question.snapshot))]) else []
    )
    deadlines = [
        Option("All of them: ask about one day", ALL_PROJECTS),
        *(
            Option(entry.project.name, entry.project.key)
            for entry in shown.entries
            if not entry.is_endless
        ),
    ]
    is_amiss = any(e.obstacle for e in shown.entries) or any(
        g.leaves_people_short for g in shown.goods
    )
    return _with_charts(rows, timeline, page.footer, dates).but(
        title="Project board",
        tone=Tone.ATTENTION if is_amiss else Tone.PLAIN,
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
    dates = question.before.dates
    rows += _rows(timeline, "All of these", dates)
    return _with_charts(rows, timeline, "Nothing has changed yet", dates).but(
        title="What if they move?",
        controls=[Button("Make the move", "board.move", held(transfer), "primary")],
    )


def _rows(timeline: Timeline, all_of_them: str, dates: SpanDates) -> Iterator[str]:
    """A coming shortage is at the top, where no long list of projects can push it out."""
    yield from (good_row(each, dates) for each in timeline.goods if each.leaves_people_short)
    yield from map(row, timeline.entries)
    if timeline.everything:
        parts = finish_parts(timeline.everything, timeline.everything_before, dates)
        yield dotted(f"**{all_of_them}**", *parts)
    yield from (good_row(each, dates) for each in timeline.goods if not each.leaves_people_short)
    if timeline.goods:
        last_day = timeline.goods[0].course.days[-1]
        yield small(f"Goods: what there is now → at the end of {plain(dates.day(last_day))}.")


def _with_charts(rows: Sequence[str], timeline: Timeline, note: str, dates: SpanDates) -> Message:
    message, has_dates = whole(rows, "board.txt"), dates.almanac.has_date
    about = (
        f"Likely {'dates' if has_dates else 'days from now'}, and the 10–90% range, in "
        f"{timeline.games:,} trial games with mild setbacks and rising skills"
    )
    charts = {"board.png": timeline.chart, "goods.png": timeline.goods_chart}
    pictures = [File(name, chart.png, chart.alt) for name, chart in charts.items() if chart]
    return message.but(footer=dotted(note, about), files=[*pictures, *message.files])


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
