from collections.abc import Sequence

from bot.core.messages import events
from bot.core.messages.parts import WHY, Message
from bot.core.messages.text import bold, dotted, fitted, lines, plain, small, versus
from rules.checks import Check, signed
from rules.learning.events import StudyDropped, StudyTold
from rules.learning.ladder import Change
from rules.learning.lessons import StudyRequest
from rules.learning.plans import Way
from rules.learning.study import BLOCK, MODES, LearningRoll, table_target
from rules.learning.subjects import split_type
from rules.spans import hours_text
from rules.text.names import counted

ROLLS_SHOWN = 3


def ways_text(ways: Sequence[Way]) -> str:
    return " + ".join(f"{hours_text(way.hours)} {plain(way.words)}" for way in ways)


def points_text(gain: int) -> str:
    return f"{signed(gain)} point{'' if abs(gain) == 1 else 's'}" if gain else "no point"


def sheet_text(change: Change) -> str:
    """What to write on the player's own sheet: "8 → 12 points, level 14 → **15**"."""
    if change.kind == "attribute":
        return f"{plain(change.skill)} {change.level_before} → **{change.level}**"
    if change.kind == "advantage":
        return f"To be added to the sheet by hand, at {counted(change.points, 'point')}"
    points = f"{change.points_before} → {counted(change.points, 'point')}"
    if change.level is None:
        return f"{points}, no level{' yet' if change.gain > 0 else ''}"
    if change.level == change.level_before:
        return f"{points}, level still {change.level}"
    was = "" if change.level_before is None else f"{change.level_before} → "
    return f"{points}, level {was}**{change.level}**" + ("" if change.points else " by default")


def next_level_text(change: Change) -> str:
    at = change.next_level_at
    return f"Next level at {at} points." if at else "That is its maximum."


def _rolls_text(study: StudyTold) -> str | None:
    if study.ledger:
        return None
    if study.attempts is None:
        return "rolled for the GM"
    checks = [Check(each.target, each.roll) for each in study.attempts if each.roll]
    if not checks:
        return None if study.ceiling else "too little for a roll"
    if len(checks) > ROLLS_SHOWN:
        return counted(len(checks), "roll")
    return ", ".join(versus(check, entered=study.entered) for check in checks)


@events.line.register
def study_line(study: StudyTold) -> str:
    return dotted(
        bold(study.character),
        plain(study.change.skill),
        ways_text(study.ways),
        _rolls_text(study),
        f"**{points_text(study.change.gain)}**",
    )


@events.message.register
def study_post(study: StudyTold) -> Message:
    change = study.change
    notes = [
        change.gain and change.new_type and f"It is {change.new_type}.",
        change.gain and change.assumed and "The sheet gave no points, so I took the fewest.",
        change.gain and not study.ceiling and next_level_text(change),
        study.banked is not None and f"Ledger: {hours_text(study.banked)} of the next {BLOCK}.",
        study.ceiling and plain(study.ceiling),
    ]
    note = " ".join(each for each in notes if isinstance(each, str))
    sheet = f"✏️ On the sheet: {plain(change.skill)} {sheet_text(change)}" if change.gain else None
    return Message(lines(study_line(study), sheet, note and small(note)), controls=[WHY])


@events.why.register
def _why(study: StudyTold) -> Message:
    if any(way.source for way in study.ways):
        hours = [f"{ways_text(study.ways)}. The working would show the source's levels."]
    else:
        rates = [MODES[way.mode].rate for way in study.ways]
        hours = rated_hours(study.ways, rates) if study.by_rate else [ways_text(study.ways)]
    return working_of(study, hours)


def rated_hours(ways: Sequence[Way], rates: Sequence[float]) -> list[str]:
    return [
        f"{ways_text([way])} × {'½' if rate < 1 else rate} = {hours_text(way.hours * rate)}"
        for way, rate in zip(ways, rates, strict=True)
    ]


def working_of(study: StudyTold, hours: Sequence[str]) -> Message:
    rolls = [_attempt_text(attempt, study.entered) for attempt in study.attempts or ()]
    return Message(
        lines(
            dotted(bold(study.character), plain(study.change.skill)),
            fitted(hours, 1000),
            f"Talent {study.talent}: {study.talent * 10}% less time" if study.talent else None,
            f"Every {BLOCK} h in the ledger is a point." if study.ledger else None,
            fitted(rolls, 2200, "more rolls"),
            f"In all: **{points_text(study.change.gain)}**",
            study.ceiling and plain(study.ceiling),
        )
    )


def _attempt_text(attempt: LearningRoll, entered: bool) -> str:
    steps = [f"{plain(each.name)} {signed(each.value)}" for each in attempt.modifiers]
    if teaching := attempt.teaching:
        steps.append(f"Teaching {signed(attempt.teaching_bonus)} ({versus(teaching)})")
    target = ", ".join([f"{hours_text(attempt.hours)} gives {table_target(attempt.hours)}", *steps])
    if attempt.roll is None:
        return f"{target}: too little for a roll"
    roll = versus(Check(attempt.target, attempt.roll), entered=entered)
    return f"{target}. Rolled {roll}: {'a point' if attempt.success else 'no point'}"


def request_line(request: StudyRequest) -> str:
    return dotted(bold(request.name), plain(split_type(request.skill)[0]), ways_text(request.ways))


def request_sent(request: StudyRequest) -> Message:
    return Message(
        lines(
            request_line(request),
            f"⏳ I have asked the GM. {plain(' '.join(request.reasons))}",
            small(
                "The result will be posted here. To change the request, `/learn` this skill again."
            ),
        )
    )


@events.line.register
def _dropped(dropped: StudyDropped) -> str:
    return (
        f"{bold(dropped.character)} cannot study {plain(split_type(dropped.skill)[0])} from "
        f"{plain(dropped.source)}, which is no longer there. No time was spent."
    )
