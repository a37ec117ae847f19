"""How someone means to study, and whether it fits their days."""

from collections.abc import Sequence
from typing import Annotated

from rules.errors import Refusal
from rules.learning.study import Mode, way_words
from rules.marks import AMOUNT_CEILING, CharacterName, SkillName, Writing
from rules.model import Frozen
from rules.spans import hours_text
from rules.text.names import counted

MAX_HOURS = 20_000
MAX_HOURS_A_DAY = 16


class Way(Frozen):
    """Some hours and how they are spent, with names as they were typed."""

    hours: Annotated[float, AMOUNT_CEILING]
    mode: Mode = Mode.ALONE
    teacher: CharacterName | None = None
    source: Writing | None = None

    @property
    def words(self) -> str:
        return way_words(self.mode, self.teacher, self.source)


class Line(Frozen):
    """One line of a plan. Its way gives the hours of one day."""

    skill: SkillName
    way: Way
    days: int | None = None  # from the start of the downtime; None for all of it
    upkeep: bool = False  # practice that keeps the skill and is not study
    teacher_needs_sheet: bool = False  # nobody has said that the name is a teacher's
    fell_back: bool = False  # to study alone, since its teacher or source cannot serve
    then_alone: bool = False  # it goes on as study alone once its teacher or source is outgrown

    def studied_alone(self) -> "Line":
        return self.but(way=Way(hours=self.way.hours), teacher_needs_sheet=False)


def require_hours(hours: float) -> None:
    if not hours > 0:
        raise Refusal("Hours of study must be more than 0. Try 100, or 8 for one working day.")
    if hours > MAX_HOURS:
        raise Refusal(
            f"That is more than {MAX_HOURS:,} hours, years of study. Give fewer, or ask the GM "
            "for a downtime."
        )


def way_of(hours: float, mode: Mode | None, teacher: str | None, source: str | None) -> Way:
    """Put the options together. Naming a teacher is enough to study with one."""
    if source and (teacher or mode not in (None, Mode.ALONE)):
        raise Refusal(
            "The same hours cannot be spent with a source and in another way. Give each its own "
            "hours."
        )
    if teacher and mode in (Mode.JOB, Mode.ALONE):
        raise Refusal(
            "A named teacher goes with the mode teacher or intensive. Choose one of those."
        )
    mode = mode or (Mode.TEACHER if teacher else Mode.ALONE)
    return Way(hours=hours, mode=mode, teacher=teacher, source=source)


def busiest_day(lines: Sequence[tuple[float, int | None]]) -> float:
    """The fewest hours that a day must hold for every line to get its turn.

    Each line is its hours a day and, if it has them, its own days.
    """
    daily = sum(hours for hours, days in lines if not days)
    return daily + max((hours for hours, days in lines if days), default=0)


def require_fit(lines: Sequence[Line], days: int) -> None:
    """Refuse a plan that does not fit the days. A day holds 16 hours of work and study."""
    for line in lines:
        if line.days and line.days > days:
            raise Refusal(
                f"{line.skill} is planned for {counted(line.days, 'day')}, but the downtime lasts "
                f"{counted(days, 'day')}. Shorten it."
            )
    busiest = busiest_day([(line.way.hours, line.days) for line in lines])
    if busiest > MAX_HOURS_A_DAY:
        raise Refusal(
            f"That plan needs {hours_text(busiest)} in one day, and a day holds "
            f"{MAX_HOURS_A_DAY} h of work and study. Cut {hours_text(busiest - MAX_HOURS_A_DAY)}, "
            "or give lines their own days, as in “for 30 days”."
        )
    planned = sum(line.way.hours * (line.days or days) for line in lines)
    if planned > MAX_HOURS_A_DAY * days:
        raise Refusal(
            f"That plan needs {hours_text(planned)}, and there is room for "
            f"{hours_text(MAX_HOURS_A_DAY * days)} in {counted(days, 'day')} at "
            f"{MAX_HOURS_A_DAY} h a day. Cut {hours_text(planned - MAX_HOURS_A_DAY * days)}."
        )
