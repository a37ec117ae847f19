from math import inf

from bot.core.messages.parts import Chart, File, Message
from bot.core.messages.text import dotted, lines, percent, plain
from rules.learning.careers import DAYS_A_YEAR
from rules.learning.projections import Band, CareerGoal, CareerQuestion, Projection
from rules.learning.settings import LearningSettings, StudyMethod
from rules.learning.study import MODES
from rules.spans import hours_text
from rules.text.names import counted

MAX_ROWS = 9


def career(inquiry: CareerQuestion, projection: Projection, chart: Chart) -> Message:
    goal = inquiry.goal
    return Message(
        lines(
            _goal_text(goal, len(inquiry.people), projection) if goal else None,
            f"After {counted(projection.years, 'year')}: {_level_text(projection.levels[-1])}",
            _balance_text(inquiry, projection),
            f"With idle years this often, they balance at {projection.idle_balance}."
            if projection.idle_balance not in (None, 0, projection.balance)
            else None,
            _table(projection),
            plain(_assumed(inquiry)),
        ),
        title=plain(f"{inquiry.skill}: {inquiry.who}"),
        footer=dotted(
            f"{projection.lives:,} careers", *_rules(inquiry.settings), "nothing was changed"
        ),
        files=[File("career.png", chart.png, chart.alt)],
    )


def _level_text(band: Band) -> str:
    level = f"**level {band.median}**" if band.median else "**no level**"
    return level if band.low == band.high else f"{level} (10–90%: {_range(band)})"


def _range(band: Band) -> str:
    low, high = band.low or "none", band.high or "none"
    return f"{low}" if low == high else f"{low}–{high}"


def _goal_text(goal: CareerGoal, people: int, projection: Projection) -> str:
    who = f"{goal.people} of {people} reach" if people > 1 else "Reaches"
    reached = projection.reached
    if reached is None or reached.median == inf:
        chance = f"only {percent(projection.chance)}" if projection.chance else "no"
        return f"{who} {goal.level}: **{chance} chance** in {counted(projection.years, 'year')}."
    if not reached.high:
        return f"{who} {goal.level}: **already there**."
    high = _time_text(reached.high) if reached.high < inf else "longer than this"
    spread = (
        "" if reached.low == reached.high else f" (10–90%: {_time_text(reached.low)} to {high})"
    )
    return f"{who} {goal.level} after **{_time_text(reached.median)}**{spread}."


def _time_text(years: float) -> str:
    return counted(round(years * DAYS_A_YEAR), "day") if years < 1 else f"{years:.1f} years"


def _balance_text(inquiry: CareerQuestion, projection: Projection) -> str:
    balance = projection.balance
    if balance is None:
        if inquiry.settings.decay:
            return "Learning outruns decay, so the skill keeps rising."
        return "Decay is off and this learning has no ceiling, so the skill keeps rising."
    if not balance:
        return "This life never gets the skill to a lasting level."
    if not inquiry.settings.decay:
        level = max(balance, projection.levels[-1].median)  # a master may have taught more
        return f"Decay is off, so it settles at {'the ceiling: ' * (level == balance)}**{level}**."
    return f"Learning and decay balance at **{balance}**."


def _table(projection: Projection) -> str:
    """By month for a short career, and otherwise by year."""
    years, technique = projection.years, projection.technique
    unit, per_year = ("Month", 12) if years <= 2 and not technique else ("Year", 1)
    last = years * per_year
    step = next(
        step
        for step in ((1, 2, 3) if per_year > 1 else (1, 2, 5, 10, 20))
        if last / step < MAX_ROWS
    )
    rows = [f"{unit:>5} Level 10–90%" + " Tech." * bool(technique)]
    for at in (*range(0, last, step), last):
        band = projection.levels[at * projection.per_year // per_year]
        trick = f" {technique[at - 1].median or '–':>5}" if technique and at else ""
        rows.append(
            f"{at:>5} {band.median or '–':>5} {_range(band) if band.high else '–':>6}{trick}"
        )
    return lines("```", *rows, "```")


def _assumed(inquiry: CareerQuestion) -> str:
    career = inquiry.career
    first = f"Up to {counted(career.apprenticeship, 'year')} with a teacher, then "
    parts = [
        f"{first * bool(career.apprenticeship)}{hours_text(career.hours)} a day "
        f"{MODES[career.mode].words}, {counted(career.days, 'day')} a year."
    ]
    if inquiry.settings.decay and (off := DAYS_A_YEAR - career.days):
        parts.append(f"The skill lies unused for the other {counted(off, 'day')}, in one stretch.")
    if career.master:
        parts.append(f"The teacher's level is {career.master}.")
    if career.practice:
        parts.append(f"Of each day, {hours_text(career.practice)} is set aside for practice.")
    if technique := inquiry.technique:
        parts.append(f"{hours_text(career.technique_hours)} a day goes to {technique.skill.name}.")
    if career.idle:
        parts.append(f"Idle for {counted(career.idle, 'year')}, after year {career.idle_from}.")
    return " ".join(parts)


def _rules(settings: LearningSettings) -> list[str]:
    method = ["ledger"] if settings.method is StudyMethod.LEDGER else []
    return [*method, f"work ceiling: {settings.work_ceiling}"]
