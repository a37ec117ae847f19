"""Reading a downtime plan. Each line is used, handed back as a heading, or refused by name.

    ACTIVITY = SUBJECT, HOURS [, WAY] [, 5 days a week] [, for 30 days]  |  SUBJECT, upkeep
    HEADING  = a line with no hours that comes before every activity, or is marked as one
    OTHER    = "Something else:" and any words, which go to the GM as they are written

The parts of an activity come in any order, with or without commas, and a line may hold several
activities. `readers/ways.py` has HOURS and WAY. What a SUBJECT names is for the campaign to say.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from readers.ways import (
    CALENDAR_UNIT,
    EACH,
    EDGES,
    HOUR,
    MAX_LINE,
    hours_in,
    in_figures,
    read_hours,
    read_way,
    without,
)
from rules.errors import Refusal
from rules.learning.plans import MAX_HOURS_A_DAY, Line
from rules.learning.study import Mode
from rules.learning.subjects import split_type
from rules.spans import DAY, read_span
from rules.text.names import fold, matches, plain_dashes

MAX_LINES = 20
LINE_EXAMPLE = "Lockpicking, 4 h, with Marta"
NO_HOURS = f"It gives no hours a day. Write it like this: {LINE_EXAMPLE}"
OR_ELSE = "If it is no study or project, begin it with “Something else:”."

# The words that begin a WAY even with no comma before them: "Masonry on the job".
_WAY_BEGINS = r"(?:with(?:out)?|from|alone|intensive(?:ly)?|on the job|job(?=\)|$))\b"
_BEFORE_A_WAY = re.compile(rf"(?:[,;|]|\b(?={_WAY_BEGINS}))(?![^()]*\))", re.IGNORECASE)
_IN_BRACKETS = re.compile(
    rf"\(((?:[0-9.]+ ?(?:{HOUR}|{CALENDAR_UNIT})\b|{_WAY_BEGINS})[^()]*)\)", re.IGNORECASE
)
# A second activity on the same line: "Lockpicking 4 h; Masonry 8 h job".
_NEXT_ACTIVITY = re.compile(
    rf"(?:[,;+] ?| and )(?=[^\W\d][^,;]*?,? [0-9.]+ ?{HOUR}(?![a-z]))", re.IGNORECASE
)
_DAYS = re.compile(
    r"(?:\b(?:for(?: the first)?|first) |(?<=[\s,;|])(?=[-0-9]))"
    rf"(?P<span>(?:-?[0-9.]+ ?|an? ){CALENDAR_UNIT}|[0-9]+ ?d)"
    rf"(?=\.?$| ?[,;|]| +(?:{_WAY_BEGINS}|(?:at|on|[0-9]+h?)\b))",
    re.IGNORECASE,
)
_DAYS_A_WEEK = re.compile(rf"\b([1-7]) days? ?{EACH}week\b", re.IGNORECASE)
_VERB = re.compile(r"^(?:study|learn|practi[cs]e|train(?: in)?|of) (?=\w)", re.IGNORECASE)
_UPKEEP = re.compile(r"(?:^|[\s,;:|-]+)(?:upkeep|maintenance|maintain|keep up)\b", re.IGNORECASE)
_REST = re.compile(r"(?:rest(?:ing)?|nothing|none|no plan)\W*")
_OTHER = re.compile(r"(?i)(?:(?:something )?else|other) ?[:,;-] ?(?P<words>.*\w.*)")
_BULLET = re.compile(r"^(?:[-*•] ?|[0-9]{1,2}[.)] )")


class TypedLine(NamedTuple):
    number: int
    text: str

    def refused(self, cause: object) -> Refusal:
        return Refusal(f"Line {self.number}, “{self.text}”: {cause}")


class Activity(NamedTuple):
    typed: TypedLine
    line: Line
    in_doubt: bool  # what stands as its teacher may be something else


class PlanReading(NamedTuple):
    activities: list[Activity]
    headings: list[TypedLine]
    other: tuple[TypedLine, ...] = ()  # each with just the words for the GM

    @property
    def unmarked_headings(self) -> list[TypedLine]:
        """These may as well be activities whose hours were forgotten."""
        return [each for each in self.headings if not _is_marked(each.text)]


def read_activities(text: str, subjects: Collection[str] = ()) -> PlanReading:
    """`subjects` are names to be read whole, so that Speak with Animals names no teacher."""
    activities: list[Activity] = []
    headings: list[TypedLine] = []
    other: list[TypedLine] = []
    for number, raw in enumerate(text.splitlines(), start=1):
        typed, row = TypedLine(number, raw.strip()), " ".join(plain_dashes(raw).split())
        if len(row) > MAX_LINE:
            raise Refusal(f"Line {number} is too long. Keep it to {MAX_LINE} characters.")
        if found := _OTHER.fullmatch(plain_dashes(words := _BULLET.sub("", " ".join(raw.split())))):
            other.append(TypedLine(number, words[found.start("words") :]))
            continue
        row = _IN_BRACKETS.sub(r", \1", in_figures(_BULLET.sub("", row).strip("| ")))
        if not row.strip("-=_*|: "):  # blank, or a rule
            continue
        has_hours = hours_in(_DAYS.sub("", row)) or _UPKEEP.search(row)
        if not has_hours and (not activities or _is_marked(typed.text)):
            headings.append(typed)
            continue
        try:
            activities += [_read_activity(typed, each, subjects) for each in _split(row)]
        except Refusal as refusal:
            raise typed.refused(refusal) from None
    if headings and not (activities or other):
        if not _is_rest(headings[-1].text):
            raise headings[-1].refused(f"{NO_HOURS}\n{OR_ELSE}")
        headings.pop()
    if (count := len(activities) + len(other)) > MAX_LINES:
        raise Refusal(f"That plan has {count} lines. Keep it to {MAX_LINES}.")
    return PlanReading(activities, headings, tuple(other))


def _is_rest(text: str) -> bool:
    return bool(_REST.fullmatch(fold(_BULLET.sub("", text))))


def _is_marked(text: str) -> bool:
    """As no study: "# Winter", "Evenings:" and "Rest" are."""
    return text.startswith("#") or text.endswith(":") or _is_rest(text)


def _split(row: str) -> list[str]:
    hours = hours_in(row)
    cut = _NEXT_ACTIVITY.search(row, hours.end()) if hours and hours["unit"] else None
    return [row[: cut.start()], *_split(row[cut.end() :])] if cut else [row]


def _read_activity(typed: TypedLine, row: str, subjects: Collection[str]) -> Activity:
    """Take out the parts that have a shape of their own. The subject and the way are left."""
    days, days_a_week = None, 7
    if some := _DAYS_A_WEEK.search(row):
        days_a_week, row = int(some[1]), without(row, some)
    if spans := list(_DAYS.finditer(row)):
        days, row = read_span(spans[-1]["span"]) // DAY, without(row, spans[-1])
        if not days:
            raise Refusal("An activity lasts at least a day. Give more days, or drop the line.")
    if upkeep := _UPKEEP.search(row):
        row = without(row, upkeep)
    found = hours_in(row)
    if not found and not upkeep:
        raise Refusal(f"{NO_HOURS}\n{OR_ELSE}")
    before, after = (row[: found.start()], row[found.end() :]) if found else (row, "")
    subject, how = _subject_and_way(before, after, subjects)
    if not subject:
        raise Refusal(f"Begin with the skill, like this: {LINE_EXAMPLE}")
    split_type(subject)  # refuses a type that cannot be
    hours = read_hours(found) / (7 if found["weekly"] else 1) if found else 1
    if not 0 < hours <= MAX_HOURS_A_DAY:
        raise Refusal(
            f"Give the hours of one day, not the total: more than 0, and at most {MAX_HOURS_A_DAY}."
        )
    if upkeep and (hours < 1 or days_a_week < 7):
        raise Refusal("Upkeep takes an hour every day. Leave out its hours and days.")
    # Hours a week are the same hours, on however many days.
    share = 1 if found and found["weekly"] else days_a_week / 7
    way, in_doubt = read_way(hours * share, how)
    if upkeep and (way.source or way.mode in (Mode.TEACHER, Mode.INTENSIVE)):
        raise Refusal("Upkeep needs no teacher or source. Give any study a line of its own.")
    return Activity(typed, Line(skill=subject, way=way, days=days, upkeep=bool(upkeep)), in_doubt)


def _subject_and_way(before: str, after: str, subjects: Collection[str]) -> tuple[str, str]:
    """Sort out the words on either side of the hours."""
    before = re.sub(r"\s+for$", "", before.strip(EDGES))
    if matches(before, subjects):
        return before, after
    before = _VERB.sub("", before)
    if not before:
        before, after = _VERB.sub("", after.strip(EDGES)), ""
    for cut in _BEFORE_A_WAY.finditer(before):
        subject, way = before[: cut.start()].strip(EDGES), before[cut.end() :]
        if not split_type(f"skill {way}")[1]:  # a type ends a name: "Stealth, DX/A"
            return subject, f"{way} {after}"
    return before, after
