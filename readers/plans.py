"""Reading how someone means to study: the lines of a downtime plan, or the hours of one /learn."""

import re
from collections.abc import Collection
from math import copysign

from rules.errors import Refusal
from rules.learning.plans import (
    MAX_HOURS_A_DAY,
    Line,
    Way,
    require_hours,
    way_of,
)
from rules.learning.study import Mode
from rules.learning.subjects import split_type
from rules.names import clean_name, fold, matches, plain_dashes
from rules.spans import DAY, read_span

MAX_LINES = 20
MAX_LINE = 250
LINE_EXAMPLE = "Lockpicking, 4 h, with Marta"

_TEACHER = r"(?:teacher|tutor|instructor|mentor|trainer|coach)s?"
_MODE_WORDS = {
    Mode.JOB: r"(?:on[ -]the[ -])?job|(?:at )?work(?:ing)?|otj",
    Mode.ALONE: r"(?:study(?:ing)? )?alone|self(?:[ -](?:study|taught))?|solo|by (?:my|him|her)self"
    r"|on (?:my|his|her) own|practi[cs]e"
    r"|(?:with|from) (?:an? |my |some )?(?:(?:text)?book|manual)s?$",
    Mode.INTENSIVE: r"intensive(?:ly| training)?",
    Mode.TEACHER: rf"(?:with )?(?:an? |my )?{_TEACHER}|taught(?: by)?",
}
_NO_TEACHER = re.compile(
    rf"\(?\b(?:(?:with no|without(?: an?| any)?|no) (?:{_TEACHER}|help)"
    r"|(?:with|teacher:?) (?:nobody|no[ -]?one|none|(?:my|him|her)self))\b\)?",
    re.IGNORECASE,
)
# Words that are no part of a teacher's name. Most count only in lower case, to spare Dr. No.
_NOT_A_NAME = re.compile(
    r"(?i:\b(?:on[ -]the[ -]job|otj|at work|alone)\b|[,;|(-] ?(?:job|work|solo)\b)"
    r"|\b(?:job|work(?:ing)?|self|own|from|reading|books?|no|not|without|or|but|then|if|when|while"
    r"|until|during|once|twice|every|each|per|for|on|at|in|times|total|altogether|daily|weekly"
    r"|hours?|days?|weeks?|weekends|months?|years?)\b(?!-[A-Z])|[,(] ?[0-9]"
)
_A_THING = re.compile(r"(?i:an?|my|his|her|our|their|some) [a-z]")  # "with my tools"
_EDGES = " \t,;:|=-"
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:[.,][0-9]+)?|\.[0-9]+"
_HOUR = r"h(?:ours?|rs?)?"
_EACH = r"(?:/ ?|a |per |each |every )"
_HOURS = re.compile(
    rf"(?:^|(?<=[\s,;:|=]))(?P<number>-?(?:{_NUMBER})) ?"
    rf"(?P<unit>{_HOUR}(?: ?(?P<minutes>[0-5][0-9])(?: ?min(?:ute)?s?|(?<=h..)))?|min(?:ute)?s?)?"
    rf"(?: ?{_EACH}d(?:ay)?| daily|(?P<weekly> ?{_EACH}w(?:ee)?k| weekly))?"
    r"\.?(?=$|[\s,;:|])(?![^()]*\))",
    re.IGNORECASE,
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"half an": 0.5, "an": 1} | {word: n for n, word in enumerate(_NUMBER_WORDS, start=1)}
_HOURS_IN_WORDS = re.compile(rf"\b({'|'.join(_COUNTS)}) hours?\b", re.IGNORECASE | re.ASCII)
_IN_BRACKETS = re.compile(
    rf"\(((?:[0-9.]+ ?{_HOUR}|with|from|alone|job|intensive)\b[^()]*)\)", re.IGNORECASE
)
# A second activity on the same line: "Lockpicking 4 h; Masonry 8 h job".
_NEXT_ACTIVITY = re.compile(
    rf"(?:[,;+] ?| and )(?=[^\W\d][^,;]*?,? [0-9.]+ ?{_HOUR}(?![a-z]))", re.IGNORECASE
)
_DAYS = re.compile(
    r"(?:\b(?:for(?: the first)?|first) |(?<=[\s,;|])(?=[-0-9]))"
    r"(?P<span>(?:-?[0-9.]+ ?|an? |one )(?:days?|weeks?|months?|years?)|[0-9]+ ?d)"
    r"(?=\.?$| ?[,;|]| +(?:with|from|at|on|alone|intensive|[0-9]+h?)\b)",
    re.IGNORECASE,
)
# Where the way to study begins, if it runs on from the skill: "Masonry on the job".
_HOW = re.compile(
    r"[,;|](?![^()]*\))"
    r"|\b(?=(?:with(?:out)?|from|alone|intensive(?:ly)?|on the job|job$)\b(?![^()]*\)))",
    re.IGNORECASE,
)
_DAYS_A_WEEK = re.compile(rf"\b([1-7]) days? ?{_EACH}week\b", re.IGNORECASE)
_VERB = re.compile(r"^(?:study|learn|practi[cs]e|train(?: in)?|of) (?=\w)", re.IGNORECASE)
_UPKEEP = re.compile(r"(?:^|[\s,;:|-]+)(?:upkeep|maintenance|maintain|keep up)\b", re.IGNORECASE)
_REST = re.compile(r"(?:rest(?:ing)?|nothing|none|no plan)\W*")
_TITLE = re.compile(r"#.*|[^0-9]*:|[-=_*\s]+|.*\b(?:plan|downtime)\b.*|skills?\b.*\bhours?\b.*")


def read_ways(text: str | None) -> list[Way]:
    """Read the rest of a mixed study: "200 on the job, 50 with Marta"."""
    if not text:
        return []
    ways = []
    tidy = clean_name(plain_dashes(text), "mixed study", MAX_LINE)
    for part in re.split(r"(?:[;+]|,(?![0-9]{3}\b)|\band) *(?=-?[0-9])", tidy):
        found = _HOURS.search(part)
        if not found:
            raise Refusal(f"“{part}” gives no hours. Try 200 on the job, 50 with Marta.")
        hours = _read_hours(found)
        require_hours(hours)
        ways.append(_read_way(hours, f"{part[: found.start()]} {part[found.end() :]}"))
    return ways


def read_plan(text: str, titles: Collection[str] = ()) -> tuple[Line, ...]:
    """Read one activity a line, such as "Lockpicking, 4 h, with Marta, for 30 days".

    `titles` are the skills on the sheet, so that Speak with Animals is not taken to name a teacher.
    """
    lines: list[Line] = []
    for number, raw in enumerate(plain_dashes(text).splitlines(), start=1):
        row = re.sub(r"^(?:[-*•] ?|[0-9]{1,2}[.)] )", "", " ".join(raw.split())).strip("| ")
        if len(row) > MAX_LINE:
            raise Refusal(f"Line {number} is too long. Keep it to {MAX_LINE} characters.")
        row = _HOURS_IN_WORDS.sub(lambda found: f"{_COUNTS[fold(found[1])]} h", row)
        row = _IN_BRACKETS.sub(r", \1", row)
        if not row or _is_title(row) or _REST.fullmatch(fold(row)):
            continue
        try:
            lines += [_read_line(each, titles) for each in _activities(row)]
        except Refusal as refusal:
            raise Refusal(f"Line {number}, “{raw.strip()}”: {refusal}") from None
    if len(lines) > MAX_LINES:
        raise Refusal(f"That plan has {len(lines)} lines. Keep it to {MAX_LINES}.")
    return tuple(lines)


def _is_title(row: str) -> bool:
    hours = _HOURS.search(_DAYS.sub("", row))
    return not hours and not _UPKEEP.search(row) and bool(_TITLE.fullmatch(fold(row)))


def _activities(row: str) -> list[str]:
    hours = _hours_in(row)
    cut = _NEXT_ACTIVITY.search(row, hours.end()) if hours and hours["unit"] else None
    return [row[: cut.start()], *_activities(row[cut.end() :])] if cut else [row]


def _hours_in(row: str) -> re.Match[str] | None:
    """A number with a unit comes before a bare one, which may be a level: "Lockpicking 14, 4 h"."""
    found = list(_HOURS.finditer(row))
    return next((each for each in found if each["unit"]), found[0] if found else None)


def _skill_and_way(before: str, after: str, titles: Collection[str]) -> tuple[str, str]:
    """Sort out the words on either side of the hours."""
    before = re.sub(r"\s+for$", "", before.strip(_EDGES))
    if matches(before, titles):
        return before, after
    before = _VERB.sub("", before)
    if not before:
        before, after = _VERB.sub("", after.strip(_EDGES)), ""
    for cut in _HOW.finditer(before):
        skill, way = before[: cut.start()].strip(_EDGES), before[cut.end() :]
        if not split_type(f"skill {way}")[1]:  # a type ends a name: "Stealth, DX/A"
            return skill, f"{way} {after}"
    return before, after


def _read_line(row: str, titles: Collection[str]) -> Line:
    days, days_a_week = None, 7
    if some := _DAYS_A_WEEK.search(row):
        days_a_week, row = int(some[1]), row.replace(some[0], "")
    if spans := list(_DAYS.finditer(row)):
        span = spans[-1]
        days = read_span(span["span"]) // DAY
        if not days:
            raise Refusal("An activity lasts at least a day. Give more days, or drop the line.")
        row = f"{row[: span.start()]} {row[span.end() :]}"
    upkeep = _UPKEEP.search(row)
    if upkeep:
        row = row[: upkeep.start()] + row[upkeep.end() :]
    found = _hours_in(row)
    if not found and not upkeep:
        raise Refusal(f"It gives no hours a day. Write it like this: {LINE_EXAMPLE}")
    before, after = (row[: found.start()], row[found.end() :]) if found else (row, "")
    skill, how = _skill_and_way(before, after, titles)
    if not skill:
        raise Refusal(f"Begin with the skill, like this: {LINE_EXAMPLE}")
    split_type(skill)
    hours = _read_hours(found) / (7 if found["weekly"] else 1) if found else 1
    if not 0 < hours <= MAX_HOURS_A_DAY:
        raise Refusal(
            f"Give the hours of one day, not the total: more than 0, and at most {MAX_HOURS_A_DAY}."
        )
    if upkeep and (hours < 1 or days_a_week < 7):
        raise Refusal("Upkeep takes an hour every day. Leave out its hours and days.")
    way = _read_way(hours if upkeep else hours * days_a_week / 7, how)
    return Line(skill=skill, way=way, days=days, upkeep=bool(upkeep))


def _read_hours(found: re.Match[str]) -> float:
    digits = re.sub(r",(?=[0-9]{3}\b)", "", found["number"]).replace(",", ".")
    if fold(found["unit"] or "").startswith("m"):
        return float(digits) / 60
    return float(digits) + copysign(int(found["minutes"] or 0) / 60, float(digits))


def _read_way(hours: float, text: str) -> Way:
    text, untaught = _NO_TEACHER.subn("", text)
    way = _way_in(hours, text)
    if untaught and way.mode in (Mode.TEACHER, Mode.INTENSIVE):
        raise Refusal("That way to study needs a teacher. With none, write alone or job.")
    return way


def _way_in(hours: float, text: str) -> Way:
    text = re.sub(r"(?i)^(.*\w)[ ,;|]+(intensive(?:ly)?)\W*$", r"\2 \1", text.strip(_EDGES + "."))
    rest, mode = text, None
    for each, words in _MODE_WORDS.items():
        if found := re.match(rf"(?:{words})(?=$|[\s,;:|(.])", rest, re.IGNORECASE):
            rest, mode = rest[found.end() :].strip(_EDGES + "."), each
            break
    if not rest:
        return way_of(hours, mode, None, None)
    if book := re.fullmatch(r"(?:from|book|source|reading)\b[ :]*(.+)", rest, re.IGNORECASE):
        return way_of(hours, mode, None, clean_name(book[1].strip('"“”'), "source"))
    named = re.fullmatch(r"(?:with|under|teacher)\b[ :]*(.+)", rest, re.IGNORECASE)
    if named or mode in (Mode.TEACHER, Mode.INTENSIVE):
        teacher = clean_name(re.sub(r"^\((.*)\)$", r"\1", named[1] if named else rest), "teacher")
        if fold(teacher) == "a teacher":
            return way_of(hours, mode, None, None)
        _require_a_teacher(teacher, said_so=mode is not None)
        return way_of(hours, mode, teacher, None)
    raise Refusal(
        f"“{rest}” is not a way to study. Try job, alone, teacher, intensive, with and a "
        "teacher's name, or from and a source's name."
    )


def _require_a_teacher(words: str, *, said_so: bool) -> None:
    """A teacher doubles the hours, so words that may mean something else are never one."""
    if _NOT_A_NAME.search(words):
        raise Refusal(
            f"“{words}” is more than a teacher's name. Give the hours of one day and one way to "
            "study, as in 4 h, with Marta, 3 days a week, for 2 months."
        )
    if not said_so and _A_THING.match(words):
        raise Refusal(
            f"I cannot tell whether “{words}” is a teacher. If so, write “taught by {words}”. "
            "If not, write alone or job."
        )
