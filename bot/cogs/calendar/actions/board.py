"""The board: what the worker needs to forecast the calendar, deadlines, and a player's board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.cogs.calendar.actions import moving, roster
from bot.cogs.calendar.actions.moving import Move, Transfer
from bot.cogs.calendar.actions.snapshot import projects, snapshot_of
from bot.cogs.characters.actions.levels import skill_book
from bot.cogs.stores.actions import keeping
from bot.cogs.tasks.actions import find, saving
from bot.core.dates import dates_from_now, moment_ahead
from bot.core.play import Play
from rules.calendar.board import HORIZON, BoardSeen, ProjectShown
from rules.calendar.moves import Room, excusing, rebooked_between
from rules.calendar.projects import days_in, schedule_of
from rules.calendar.snapshot import LONGEST_SPAN, CalendarSnapshot, self_contained
from rules.characters import Character
from rules.dates.reading import is_a_span
from rules.errors import Refusal
from rules.spans import DAY, calendar_text
from rules.stores.records import COMMON, SECRET, is_purse
from rules.tasks.task import Task
from rules.text.names import choose, fold, key_for

NO_DEADLINE = "none"
CHANGED = "That move has been made, or the roster has changed since. See /roster."


@dataclass(frozen=True)
class BoardQuestion:
    snapshot: CalendarSnapshot
    stores: Mapping[str, str]  # a name for each but the common one
    deadline: int | None = None  # in days; asked of every project, in place of their own
    page: int = 0


@dataclass(frozen=True)
class WhatIf:
    transfer: Transfer
    before: CalendarSnapshot
    after: CalendarSnapshot
    stores: Mapping[str, str]


class HeldMove(NamedTuple):
    """A move as its button holds it. Two projects' keys would not fit, so it has their tags."""

    who: str
    source: str
    to: str
    people: str
    hours: str
    room: str
    fingerprint: str


def look(play: Play, deadline: str | None, page: int = 0) -> BoardQuestion | BoardSeen:
    if play.is_gm or deadline:
        play.require_gm()
        days = days_in(play.now, _span_ahead(play, deadline)) if deadline else None
        return _question(play, days, page)
    return BoardSeen(
        projects=tuple(_shown(play, each) for each in roster.known_projects(play)),
        goods=keeping.store_of(play, COMMON).goods,
    )


def _question(play: Play, deadline: int | None = None, page: int = 0) -> BoardQuestion:
    snapshot = self_contained(snapshot_of(play), skill_book(play))
    return BoardQuestion(snapshot, _store_names(play, snapshot), deadline, page)


def _store_names(play: Play, snapshot: CalendarSnapshot) -> dict[str, str]:
    keys = {each.store_in_use for each in snapshot.projects}
    keys |= {each.upkeep.store for each in snapshot.kept}
    owners = play.records.many(Character, sorted(filter(is_purse, keys)))
    return {SECRET: "secret store"} | {each.key: each.name for each in owners}


def _shown(play: Play, project: Task) -> ProjectShown:
    seen = find.seen(play, project)
    return ProjectShown(
        name=seen.name,
        state=seen.state,
        interval=seen.interval,
        elapsed=seen.elapsed,
        people=len(project.workers),
        own_totals=seen.own_totals,
        making=seen.making,
    )


def _span_ahead(play: Play, typed: str) -> int:
    """Work on the day of a deadline is in time."""
    span = moment_ahead(play, typed) - play.now
    span += 0 if is_a_span(typed) else DAY
    if not DAY <= span <= HORIZON * DAY:
        raise Refusal(f"Give a deadline from 1 day to {calendar_text(LONGEST_SPAN)} from now.")
    return span


def set_deadline(play: Play, project: Task, typed: str) -> BoardQuestion:
    """It is for the GM alone, and changes nothing but the board."""
    play.require_gm()
    if not project.schedule:
        raise Refusal(f"{project.name} is no longer on the calendar. See /project board.")
    if project.repeat is None and fold(typed) not in ("", NO_DEADLINE):
        raise Refusal(f"{project.name} repeats without end, so it can have no deadline.")
    span = None if fold(typed) in ("", NO_DEADLINE) else _span_ahead(play, typed)
    schedule = schedule_of(project).but(deadline=span and play.now + span)
    due = span and dates_from_now(play).day(days_in(play.now, span))
    when = due if play.almanac.has_date else f"{calendar_text(span or 0)} ahead"
    text = f"Set its deadline, {when}." if span else "Took its deadline off."
    saving.change(play, project.but(schedule=schedule), text)
    return _question(play)


def set_named_deadline(play: Play, name: str, typed: str | None) -> BoardQuestion:
    play.require_gm()
    project = choose(name, moving.nameable(play), "project", moving.NOT_A_PROJECT)
    if not typed:
        raise Refusal(f"Give {project.name} a deadline too, such as 3 weeks, or {NO_DEADLINE}.")
    return set_deadline(play, project, typed)


def what_if(play: Play, move: Callable[[Play], Move]) -> WhatIf:
    play.require_gm()
    transfer, before = moving.worked_out(play, move(play)), snapshot_of(play)
    movers = play.records.many(Character, transfer.keys)
    routines = dict(before.routines)
    for at, project in transfer.after.items():
        for key in routines.keys() & rebooked_between(transfer.before[at], project):
            routines[key] = routines[key]._replace(work=excusing(routines[key].work, at, [key]))
    after = before.but(
        projects=tuple(transfer.after.get(each.key, each) for each in before.projects),
        people={**before.people, **{each.key: each for each in movers}},
        routines=routines,
    )
    stores, book = _store_names(play, before), skill_book(play)
    return WhatIf(transfer, self_contained(before, book), self_contained(after, book), stores)


def held(transfer: Transfer) -> HeldMove:
    move = transfer.move
    return HeldMove(
        move.who.key,
        _tag(move.source),
        _tag(move.to),
        str(len(transfer.movers)),
        f"{move.hours:.4g}" if move.hours else "",
        move.room or Room.NONE,
        transfer.fingerprint,
    )


def make_held(play: Play, button: HeldMove) -> Transfer:
    """Make the very move that was forecast, or none. So a second tap moves nobody else."""
    who = roster.subject_by_key(play, button.who)
    tagged: dict[str, Task | None] = {_tag(project): project for project in projects(play)}
    tagged[_tag(None)] = None
    if not {button.source, button.to} <= tagged.keys():
        raise Refusal(CHANGED)
    hours = float(button.hours) if button.hours else None
    source, to = tagged[button.source], tagged[button.to]
    move = Move(who, source, to, int(button.people), hours, Room(button.room))
    try:
        transfer = moving.worked_out(play, move)
    except Refusal as refusal:
        raise Refusal(CHANGED) from refusal
    if transfer.fingerprint != button.fingerprint:
        raise Refusal(CHANGED)
    return moving.made(play, transfer)


def _tag(project: Task | None) -> str:
    return key_for(project.key)[:8] if project else ""
