"""The GM's board in words: when each project is likely to end, and what a move would change."""

from collections.abc import Sequence

from bot.cogs.calendar.actions.board import NO_DEADLINE, BoardQuestion, WhatIf, held
from bot.cogs.calendar.gm_views.board_lines import PROJECTS_A_PAGE, Timeline, finish_parts, row
from bot.cogs.calendar.gm_views.roster import transfer_rows, who_moves
from bot.cogs.characters.gm_views.conditions import people_rows
from bot.core.messages.overflow import whole
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Button, File, Form, Menu, Message, Option, Tone
from bot.core.messages.text import dotted, fitted, small
from rules.calendar.absences import states_in
from rules.tasks.task import Task

ALL_PROJECTS = "all"  # in the menu of deadlines

NO_PROJECTS = Message(
    "The calendar is empty. Make a project with `/project new`, or put a task on it with "
    "`/task set`."
)


def board(question: BoardQuestion, timeline: Timeline) -> Message:
    page = Page(timeline.entries, question.page, PROJECTS_A_PAGE)
    rows = [row(entry) for entry in page.items]
    if len(timeline.entries) > 1 and timeline.everything.likely is not None:
        parts = finish_parts(timeline.everything, None, question.snapshot.dates)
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
        parts = finish_parts(timeline.everything, timeline.everything_before, question.before.dates)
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
