from collections import defaultdict
from collections.abc import Sequence

from bot.cogs.characters.player_views.conditions import absence_rows
from bot.cogs.learning.actions.downtime import Planned, Planner
from bot.cogs.learning.player_views.learning import points_text, sheet_text, ways_text
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import WHY, Box, Button, Form, Message, Option, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain, small, versus
from rules.checks import Check, signed
from rules.dates.span_dates import SpanDates
from rules.learning.downtime import DowntimePlan, ProjectLine
from rules.learning.events import CrewResult, Digest, DowntimeOpened, PlanEnded, ProgressTold
from rules.learning.plans import MAX_HOURS_A_DAY, Line
from rules.learning.previews import Rusting
from rules.learning.subjects import split_type
from rules.spans import DAY, hours_text
from rules.text.names import counted, listed

DECAY_ROLLS_SHOWN = 6
SHEET_NOTE = "✏️ marks what to change on your sheet."
FELL_BACK = "The teacher or source was of no help, so those hours were study alone."
PLAN_EXAMPLE = (
    "Lockpicking, 4 h, with Marta\nHistory, 2 h, from Annals, 30 days\nSomething else: visit Ma"
)


@events.line.register
def _opened_line(opened: DowntimeOpened) -> str:
    return f"A downtime of {opened.dates.length(opened.span)} is open for plans."


@events.message.register
def _opened(opened: DowntimeOpened) -> Message:
    days = opened.span // DAY
    return Message(
        f"How will you spend {'this day' if days == 1 else f'these {days:,} days'}? "
        "You can change your plan until the GM approves.",
        title=f"Downtime: {plain(opened.dates.reaching(opened.span))}",
        controls=[Button("Make my plan", "downtime.plan", [opened.key], "primary")],
    )


def plan_form(planner: Planner) -> Form:
    plan = planner.plan
    boxes = [
        Box(
            "plan",
            "A line for each skill or project: hours a day",
            value=plan.text if plan else "",
            note="How: job, alone, teacher, intensive, with NAME, from BOOK, or upkeep. "
            f"At most {MAX_HOURS_A_DAY} h a day.",
            example=PLAN_EXAMPLE,
            required=False,
            long=True,
        )
    ]
    if planner.owner_id is None:
        options = [Option("No, only the GM", "no"), Option("Yes, in the digest", "yes")]
        told = "yes" if plan and plan.announced else "no"
        boxes.append(Box("announced", "Tell the table how they get on?", told, options=options))
    spans = [Option("No, just this downtime", "no"), Option("Yes, whenever time passes", "yes")]
    carries_on = "yes" if plan and plan.carries_on else "no"
    boxes.append(Box("carries_on", "Carry on afterwards?", carries_on, options=spans))
    title = f"{counted(planner.downtime.days, 'day')} for {planner.name}"
    return Form(title, "downtime.submit", boxes, [planner.downtime.key, planner.key])


def plan_kept(planned: Planned) -> Message:
    planner = planned.planner
    rows = [_work_row(line, planner) for line in planned.work]
    rows += [_plan_row(line, planner) for line in planned.lines]
    rows += [f"✉️ For the GM: {plain(line)}" for line in planned.other]
    warnings = [f"⚠️ {plain(warning)}" for warning in planned.warnings]
    return Message(
        lines(
            fitted(rows, 2200) or "A rest, with no study.",
            fitted(warnings, 1000),
            _left_out(planned),
            _unconfirmed_teachers(planned.lines),
        ),
        title=f"Plan for {plain(planner.name)}",
        footer="It carries on after this downtime, until you change or stop it with /downtime plan."
        if planned.carries_on
        else "Kept until the GM approves the downtime.",
        tone=Tone.ATTENTION if warnings else Tone.GOOD,
        controls=[Button("Change it", "downtime.plan", [planner.downtime.key, planner.key])],
    )


def plan_or_form(found: Planner | DowntimePlan) -> Form | Message:
    if isinstance(found, Planner):
        return plan_form(found)
    return Message(
        fitted(plan_rows(found), 3800),
        title=f"Plan for {plain(found.name)}",
        footer="It is followed whenever time passes. It can be changed in the next downtime.",
        controls=[Button("Stop it", "downtime.stop", [found.key])],
    )


def plan_rows(plan: DowntimePlan) -> list[str]:
    rows = [_work_row(line, None) for line in plan.work]
    return rows + [_plan_row(line, None) for line in plan.lines]


def plan_stopped(plan: DowntimePlan) -> Message:
    return Message(
        f"{bold(plan.name)} no longer follows a plan. Hours of study that have had no roll "
        "count toward the next downtime in that skill."
    )


@events.line.register
def _plan_ended(ended: PlanEnded) -> str:
    return f"{plain(ended.name)} no longer follows a plan."


def _left_out(planned: Planned) -> str | None:
    quoted = [f"“{clip(plain(each.text), 50)}”" for each in planned.left_out]
    return small(f"Left out, having no hours: {listed(quoted)}") if quoted else None


def _unconfirmed_teachers(plan: Sequence[Line]) -> str | None:
    """The same words whether or not there is such an NPC."""
    names = [plain(line.way.teacher or "") for line in plan if line.teacher_needs_sheet]
    if not names:
        return None
    return small(
        f"Unless the GM has a sheet for {listed(dict.fromkeys(names), limit=2)}, those hours are "
        f"study alone. For a teacher with no sheet, write “taught by {names[0]}”."
    )


def _work_row(line: ProjectLine, planner: Planner | None) -> str:
    daily = f"{hours_text(line.hours)} a day on the project"
    return dotted(bold(line.name), daily, _in_all(line.hours, line.days, planner))


def _in_all(hours: float, days: int | None, planner: Planner | None) -> str | None:
    days = days or (planner.downtime.days if planner else 0)
    working = planner.almanac.usual_working_days(days) if planner else days
    noun = "day" if working == days else "working day"
    return f"{hours_text(hours * working)} in {counted(working, noun)}" if days else None


def _plan_row(line: Line, planner: Planner | None) -> str:
    way = line.way
    return dotted(
        bold(split_type(line.skill)[0]),
        f"{hours_text(way.hours)} a day {'of upkeep' if line.upkeep else plain(way.words)}",
        _in_all(way.hours, line.days, planner),
    )


def heading(span: int, dates: SpanDates, *, downtime: bool) -> str:
    return f"{'Downtime is over' if downtime else 'Time passes'}: {plain(dates.reaching(span))}"


@events.line.register
def _digest_line(digest: Digest) -> str:
    changed = [
        f"{plain(each.character)}'s {plain(each.change.skill)} {signed(each.change.gain)}"
        for each in digest.progress
        if each.change.gain
    ]
    points = f" Points: {listed(changed)}." if changed else ""
    return f"{heading(digest.span, digest.dates, downtime=digest.downtime)}.{points}"


def digest_rows(digest: Digest) -> list[str]:
    by_character: dict[str, list[str]] = defaultdict(list)
    for each in digest.progress:
        if each.ways or each.change.gain:
            by_character[each.character].append(_progress_row(each))
        if each.fell_back:
            by_character[each.character].append(small(FELL_BACK))
    for name, row in rust_rows(digest.rusting).items():
        by_character[name].append(row)
    rows = [row for name, own in by_character.items() for row in (bold(name), *own)]
    return [*rows, *map(crew_row, digest.crews), *absence_rows(digest.absences)]


@events.message.register
def digest_post(digest: Digest) -> Message:
    if not (rows := digest_rows(digest)):
        said = f"{heading(digest.span, digest.dates, downtime=digest.downtime)}."
        return Message(said, controls=[WHY] if digest.progress else [])
    changed = any(each.change.gain for each in digest.progress)
    return whole(rows, "digest.txt").but(
        title=heading(digest.span, digest.dates, downtime=digest.downtime),
        footer=SHEET_NOTE if changed else "",
        controls=[WHY],
    )


def _progress_row(progress: ProgressTold) -> str:
    change, skill = progress.change, plain(progress.change.skill)
    lost = progress.learned - change.gain
    decayed = f" ({lost} lost to decay)" if lost else ""
    if not change.gain:
        return f"▫️ {skill}: {'study goes on' if progress.goes_on else 'no new point'}{decayed}"
    return f"✏️ {skill}: {sheet_text(change)}{decayed if progress.learned else ' (decay)'}"


def rust_rows(rusting: Sequence[Rusting]) -> dict[str, str]:
    """One row for each character."""
    skills: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in rusting:
        skills[each.character][each.penalty].append(plain(each.skill))
    return {
        name: "▫️ " + "; ".join(f"Rust {signed(by)}: {listed(some)}" for by, some in own.items())
        for name, own in skills.items()
    }


def crew_row(crew: CrewResult) -> str:
    if crew.people == 1:
        levels = f"level {next(iter(crew.levels)) or 'none'}"
    else:
        counts = [
            f"{people} at level {level}" if level else f"{people} with no level"
            for level, people in crew.levels.items()
        ]
        levels = listed(counts, limit=8)
    return dotted(bold(crew.name), plain(crew.skill), points_text(crew.points), levels)


@events.why.register
def _why(digest: Digest) -> Message:
    return whole(working_rows(digest) or [_digest_line(digest)], "rolls.txt")


def working_rows(digest: Digest) -> list[str]:
    return [*map(_working_row, digest.progress), *absence_rows(digest.absences)]


def _working_row(progress: ProgressTold) -> str:
    learning, gain = progress.learning_rolls, progress.change.gain
    return dotted(
        bold(progress.character),
        plain(progress.change.skill),
        ways_text(progress.ways),
        "rolled for the GM" if learning is None else rolls_text(learning),
        _decay_text(progress.decay_rolls),
        points_text(gain) if gain or progress.ways else "kept",
    )


def _decay_text(rolls: Sequence[Check]) -> str | None:
    """An extreme skill rolls daily, so of many rolls only the failures are shown."""
    if len(rolls) <= DECAY_ROLLS_SHOWN:
        return f"decay {rolls_text(rolls)}" if rolls else None
    failed = rolls_text([check for check in rolls if not check.success])
    return f"{counted(len(rolls), 'decay roll')}, {f'failing {failed}' if failed else 'all made'}"


def rolls_text(rolls: Sequence[Check]) -> str:
    return ", ".join(map(versus, rolls))
