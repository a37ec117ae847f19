"""A player's roster, and what a leader needs to move crews."""

from collections.abc import Iterator, Sequence

from bot.cogs.calendar.actions.moving import Choices, MoveSeen
from bot.cogs.characters.player_views.conditions import state_rows
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Form, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, lines, plain
from rules.calendar.whereabouts import BookingSeen, ManningSeen, RosterSeen
from rules.spans import hours_text
from rules.text.names import key_for, listed

ROWS_A_PAGE = 20
LONGEST_ROW = 160
MOST_OPTIONS = 25
MOVE_NOW, WHAT_IF = "move", "ask"


def roster(seen: RosterSeen, page_number: int = 0) -> Message:
    rows = [row for project in seen.projects for row in _project_rows(project)]
    for plan in seen.plans:
        rows.append(f"**{plain(plan.name)}'s plan**")
        rows += [dotted(plain(what), hours_text(hours)) for what, hours in plan.lines]
    rows += [f"💤 {plain(name)} is not at work on a project." for name in seen.idle]
    rows += [dotted(bold(name), row) for name, state in seen.states for row in state_rows(state)]
    if not rows:
        return Message("No project is under way here. Ask for one with `/project propose`.")
    page = Page(rows, page_number, ROWS_A_PAGE)
    options = list(_movable(seen))
    return Message(
        lines(*(clip(row, LONGEST_ROW) for row in page.items)),
        title="Roster",
        footer=dotted("Hours a day", page.footer),
        controls=[*move_menu(options), *page.buttons("roster.page", "")],
    )


def _project_rows(project: ManningSeen) -> Iterator[str]:
    yield dotted(
        bold(project.name),
        project.state if project.state != "live" else None,
        project.leader and f"led by {plain(project.leader)}",
    )
    for booking in project.bookings:
        off = f"{booking.off:,} off work" if booking.count else "off work"
        yield dotted(
            plain(booked_name(booking)), hours_text(booking.hours), off * bool(booking.off)
        )
    if not project.bookings:
        yield "Nobody"


def booked_name(booking: BookingSeen) -> str:
    return f"{booking.name} ×{booking.count}" if booking.count else booking.name


def _movable(seen: RosterSeen) -> Iterator[Option]:
    for project in seen.projects if seen.leads else ():
        crews = {booking.name for booking in project.bookings if booking.count}
        for name in sorted(crews):
            count = sum(each.count or 0 for each in project.bookings if each.name == name)
            yield move_option(f"{name} ×{count}", key_for(name), count, project.key, project.name)


def move_option(label: str, who: str, count: int, source: str, source_name: str | None) -> Option:
    return Option(label, f"{who}/{source}/{count}", f"on {source_name}" if source else "free")


def move_menu(options: Sequence[Option]) -> list[Menu]:
    return [Menu("Move people", "roster.pick", options)] if options else []


def move_form(choices: Choices) -> Form:
    """With too many projects for a list, the name is typed."""
    places = [Option(name, name) for name in choices.destinations]
    count = Box("count", "How many", str(choices.count), f"Up to {choices.count}.")
    hours = "Leave empty for all their hours. Give fewer to share their day."
    when = [Option("Move them now", MOVE_NOW), Option("What if? Forecast it first", WHAT_IF)]
    boxes = [
        *([count] if choices.count > 1 else []),
        Box("to", "To which project", options=places if len(places) <= MOST_OPTIONS else ()),
        Box("hours", "Hours a day", note=hours, example="4", required=False),
        *([Box("when", "Then", MOVE_NOW, options=when)] if choices.is_for_gm else []),
    ]
    return Form(f"Move {choices.name}", "roster.move", boxes, [choices.who, choices.source])


def moved(seen: MoveSeen) -> Message:
    daily = f" for {hours_text(seen.hours)} a day" if seen.hours else ""
    waits = f"\n⚠️ {bold(seen.to)} is waiting to start, so they do no work there yet."
    return Message(
        f"Moved {len(seen.names):,} from {bold(seen.source)} to {bold(seen.to)}{daily}: "
        f"{plain(names_text(seen.names))}.{waits if seen.is_waiting else ''}"
    )


def names_text(names: Sequence[str], limit: int = 12) -> str:
    """People by name, with three or more in a row as "Masons 13–20"."""
    runs: list[list[str]] = []
    for name in names:
        stem, _, number = name.rpartition(" ")
        if runs and number.isdecimal() and runs[-1][-1] == f"{stem} {int(number) - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    spans = ([f"{run[0]}–{run[-1].rpartition(' ')[2]}"] if len(run) > 2 else run for run in runs)
    return listed([part for span in spans for part in span], limit=limit)
