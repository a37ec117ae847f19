"""Each good's line on the board. The worker imports this, so it needs no action."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.cogs.calendar.gm_views.board_lines import WORTH_A_WARNING, day_range_text
from bot.core.messages.text import bold, dotted, percent, plain
from rules.calendar.board import Finish, GoodProspect, Prospects
from rules.dates.span_dates import SpanDates
from rules.stores.courses import GoodCourse
from rules.text.names import fold

GOODS_A_PAGE = 10


class GoodLine(NamedTuple):
    """One good of one store."""

    prospect: GoodProspect
    before: GoodProspect | None = None  # without the move that is supposed

    @property
    def course(self) -> GoodCourse:
        """With a mark on the day that its line warns of."""
        lacks = (self.prospect.shortage, self.prospect.stall)
        day = next((each.likely for each in lacks if each.chance >= WORTH_A_WARNING), None)
        return self.prospect.course._replace(runs_out=day)

    @property
    def leaves_people_short(self) -> bool:
        return self.prospect.shortage.chance >= WORTH_A_WARNING


def good_lines(
    prospects: Prospects, stores: Mapping[str, str], without: Prospects | None = None
) -> list[GoodLine]:
    """What people will lack comes first, the soonest of it at the top; then what work will lack.

    `stores` has a name for each store but the common one.
    """
    before = {each.shelf: each for each in without.goods} if without else {}

    def line(each: GoodProspect) -> GoodLine:
        course = each.course._replace(store=stores.get(each.shelf.store, ""))
        return GoodLine(each._replace(course=course), before.get(each.shelf))

    def urgency(each: GoodLine) -> tuple[object, ...]:
        course = each.course
        is_safe = course.runs_out is None
        return (
            not each.leaves_people_short,
            is_safe,
            course.runs_out,
            course.store,
            fold(course.good),
        )

    return sorted(map(line, prospects.goods), key=urgency)


def good_row(line: GoodLine, dates: SpanDates) -> str:
    own, before = line
    course = own.course
    shortage = _lack("runs out", own.shortage, before and before.shortage, dates)
    stall = _lack("too little for the work from", own.stall, before and before.stall, dates)
    name = ("⚠️ " if line.leaves_people_short else "") + bold(course.name)
    now, end = course.figure(course.likely[0], is_exact=True), _at_the_end(course)
    was = before and f"was {_at_the_end(before.course)}"
    if own.shortage.chance > 0.5 and course.likely[-1]:
        return dotted(name, f"{now} now", shortage, f"then back up to {end}", was)
    return dotted(
        name, f"{now} → {end}", was, shortage, None if line.leaves_people_short else stall
    )


def _at_the_end(course: GoodCourse) -> str:
    is_sure = course.low[-1] == course.high[-1]
    low, likely, high = (course.figure(band[-1], is_exact=is_sure) for band in course[2:5])
    return likely if low == high else f"{likely} ({low}–{high})"


def _lack(words: str, lack: Finish, before: Finish | None, dates: SpanDates) -> str | None:
    was = None
    if before and (before.likely, percent(before.chance)) != (lack.likely, percent(lack.chance)):
        when = f", {plain(dates.day(before.likely))}" if before.likely else ""
        was = f"was {percent(before.chance)}{when}"
    if not lack.chance:
        return f"**enough**, where the risk {was}" if was else None
    text = f"{words} {plain(day_range_text(lack, dates))}: **{percent(lack.chance)}**"
    return f"{text}, {was}" if was else text
