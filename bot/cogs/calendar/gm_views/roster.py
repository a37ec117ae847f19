"""The GM's roster: who is where, for how many hours, and who is idle."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.cogs.calendar.actions.moving import Transfer
from bot.cogs.calendar.actions.roster import PeopleAtWork
from bot.cogs.calendar.gm_views.board_lines import leader_warning, project_name
from bot.cogs.calendar.gm_views.time_ahead import overbooked_text
from bot.cogs.calendar.player_views.roster import (
    LONGEST_ROW,
    ROWS_A_PAGE,
    move_menu,
    move_option,
    names_text,
)
from bot.cogs.characters.gm_views.conditions import people_rows
from bot.core.messages.paging import Page
from bot.core.messages.parts import Button, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, fitted, plain
from rules.calendar.moves import hours_on, may_move_crews
from rules.calendar.whereabouts import Booking, Manning, Squad
from rules.spans import hours_text
from rules.tasks.task import Status, Task, state_of
from rules.text.names import counted, listed


class _Row(NamedTuple):
    heading: str
    text: str
    move: Option | None = None


def roster(found: PeopleAtWork, page_number: int = 0) -> Message:
    rows = list(_rows(found))
    if not rows:
        return Message("There is nobody to put to work. Start with `/crew new` and `/project new`.")
    page, subject = Page(rows, page_number, ROWS_A_PAGE), found.subject
    text, heading = [], None
    for row in page.items:
        if row.heading != heading:
            heading = row.heading
            text += ["", heading]
        text.append(row.text)
    options = {row.move.value: row.move for row in page.items if row.move}
    return Message(
        "\n".join(clip(row, LONGEST_ROW) for row in text).strip(),
        title=f"Roster: {plain(subject.name)}" if subject else "Roster",
        footer=dotted("Hours a day", page.footer),
        controls=[
            *move_menu(list(options.values()) if found.whereabouts.projects else []),
            *_leaders_menu(found),
            Button("Refresh", "roster.page", [subject.key if subject else "", page.number]),
            *page.buttons("roster.page", subject.key if subject else ""),
        ],
    )


def _rows(found: PeopleAtWork) -> Iterator[_Row]:
    """Those who are idle come first, since they are what the GM can act on."""
    where = found.whereabouts

    def name(squad: Squad) -> str:
        if found.subject and squad.crew:
            return plain(f"{len(squad.names):,}: {names_text(squad.names, limit=4)}")
        return plain(_label(squad))

    for squad in where.idle:
        yield _Row("💤 **Idle**", name(squad), _option(squad, None))
    if where.idle_extras:
        yield _Row("💤 **Idle**", f"{counted(where.idle_extras, 'NPC')} in no crew")
    yield from (_Row("**Condition**", row) for row in people_rows(where.states))
    for carer, hours in where.carers:
        yield _Row("**Care of the hurt**", dotted(plain(carer), hours_text(hours)))
    for manning in where.projects:
        heading = _heading(manning)
        for booking in manning.bookings:
            text = dotted(name(booking.squad), _hours(booking))
            yield _Row(heading, text, _option(booking.squad, manning.project))
        if not (manning.bookings or found.subject):
            yield _Row(heading, "⚠️ Nobody")
    for spent in where.worked_already:
        text = dotted(name(spent.squad), plain(spent.project), f"{hours_text(spent.hours)} in all")
        yield _Row("⏩ **Worked by hand, ahead of the clock**", text, _option(spent.squad, None))
    for each in where.schooling:
        what = f"{'teaching ' if each.teaches else ''}{plain(each.skill)}"
        yield _Row("📖 **Study**", dotted(name(each.squad), what, hours_text(each.hours)))
    for free in where.free:
        text = dotted(name(free.squad), hours_text(free.hours))
        yield _Row("**Hours left for a project**", text, _option(free.squad, None))


def _label(squad: Squad) -> str:
    return f"{squad.crew} ×{len(squad.names):,}" if squad.crew else squad.names[0]


def _option(squad: Squad, source: Task | None) -> Option:
    key, name = (source.key, source.name) if source else ("", None)
    return move_option(_label(squad), squad.key, len(squad.names), key, name)


def _heading(manning: Manning) -> str:
    project = manning.project
    leader, state = project.worker(project.leader), state_of(project)
    if project.schedule and project.is_waiting:
        state = f"after {plain(listed(project.schedule.waits_for, limit=2))}"
    return dotted(
        project_name(project),
        None if manning.is_worked else state,
        f"led by {plain(leader.name)}" if leader else None,
        leader_warning(project),
    )


def _hours(booking: Booking) -> str:
    if booking.is_off:
        return f"off work, then {hours_text(booking.hours)}"
    if booking.given < booking.hours:
        return f"⚠️ only {hours_text(booking.given)} of {hours_text(booking.hours)}"
    return hours_text(booking.hours)


def _leaders_menu(found: PeopleAtWork) -> list[Menu]:
    options = [
        Option(f"Stop {leader.name} moving crews", f"{project.key}/", project.name)
        if may_move_crews(project)
        else Option(f"Let {leader.name} move crews", f"{project.key}/yes", project.name)
        for project in found.led_by_players
        if (leader := project.worker(project.leader))
    ]
    return [Menu("Let a leader move crews", "roster.let", options)] if options else []


def moved(transfer: Transfer) -> Message:
    notes = [f"⚠️ {plain(overbooked_text(each))}" for each in transfer.overbooked]
    text = fitted([f"Moved {who_moves(transfer)}.", *transfer_rows(transfer), *notes], 1800)
    return Message(text, footer="/undo takes it back.", controls=[Button("Roster", "roster.open")])


def who_moves(transfer: Transfer) -> str:
    move, names = transfer.move, [worker.name for worker in transfer.movers]
    count = f" ({len(names):,})" if len(names) > 1 else ""
    place = (
        f"to {bold(move.to.name)}" if move.to else move.source and f"off {bold(move.source.name)}"
    )
    return f"{plain(names_text(names))}{count} {place}"


def transfer_rows(transfer: Transfer) -> Iterator[str]:
    """What becomes of each project, and what may take the movers away again."""
    for key, after in transfer.after.items():
        before = transfer.before[key]
        hours: dict[float, int] = defaultdict(int)
        for worker in transfer.movers:
            hours[hours_on(after, worker.character)] += 1
        theirs = [f"{count:,} at {hours_text(each)}" for each, count in hours.items() if each]
        yield dotted(
            bold(after.name),
            f"{len(before.workers):,} → {counted(len(after.workers), 'person', 'people')}",
            f"of these, {listed(theirs)} a day" if theirs else None,
            leader_warning(after),
        )
    if (levels := transfer.untrained) and (to := transfer.move.to):
        at = listed([str(level) for level in sorted(set(levels))], "or")
        yield f"⚠️ {len(levels):,} untrained in {plain(to.skill or '')}, rolling at {at} by default."
    if (to := transfer.move.to) and to.schedule and (to.is_waiting or to.status is Status.PAUSED):
        why = f"waits for {plain(listed(to.schedule.waits_for))}" if to.is_waiting else "is paused"
        yield f"⚠️ {bold(to.name)} {why}, so they do no work there yet."
    for later in transfer.later_claims:
        yield f"⚠️ They are still on {bold(later.name)}, which gets them first once it starts."
