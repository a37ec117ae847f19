"""Keeping count of the hours that people have worked by hand, until the clock catches up."""

from collections.abc import Iterable, Sequence

from bot.core.play import Play
from rules.calendar.manual_hours import (
    HandShift,
    ManualHours,
    as_records,
    shifts_in,
    with_rounds_played,
)
from rules.tasks.reports import Worked
from rules.tasks.rounds import Order
from rules.tasks.task import Task


def note(play: Play, before: Task, after: Task, order: Order, worked: Worked) -> None:
    took_part = {
        *order.workers,
        *(w.character for w in after.workers if w.standing or w.character == after.leader),
    }
    booked = {key: hours for key, hours in order.hours.items() if key in took_part}
    own_rounds = {}
    if order.kind == "work" and order.actor:  # who is then the first of the hands
        rolls = (roll for played in worked.rounds for roll in played.effort.rolls)
        own_rounds[order.actor] = sum(roll.hand == 0 for roll in rolls)
    earlier = play.records.many(ManualHours, [after.key])
    _replace(
        play, earlier, with_rounds_played(shifts_in(earlier), before, after, booked, own_rounds)
    )


def outstanding(play: Play) -> tuple[HandShift, ...]:
    return shifts_in(sorted(play.records.all(ManualHours), key=lambda record: record.key))


def keep_only(play: Play, left: Iterable[HandShift]) -> None:
    _replace(play, play.records.all(ManualHours), left)


def _replace(play: Play, earlier: Sequence[ManualHours], shifts: Iterable[HandShift]) -> None:
    records = {record.key: record for record in as_records(shifts)}
    play.records.save(*(record for record in records.values() if record not in earlier))
    for record in earlier:
        if record.key not in records:
            play.records.delete(record)
