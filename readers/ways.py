"""Reading some hours and the way that they are spent, in a plan or in the `also` of /learn.

    HOURS = 4 | 4 h | 1h30 | 30 min | two hours, then perhaps "a day" or "a week"
    WAY   = job | alone | teacher [NAME] | intensive [NAME] | with NAME | from SOURCE

Anything else is refused by name. "With" does not say whether a teacher, a book or a tool follows,
so that is left for the campaign or the writer to settle.
"""

import re
from math import copysign
from typing import NamedTuple

from rules.errors import Refusal
from rules.learning.plans import Way, require_hours, way_of
from rules.learning.study import Mode
from rules.text.names import clean_name, fold, plain_dashes
from rules.text.numerals import NUMERAL, value_of

MAX_LINE = 250
EDGES = " \t,;:|=-"
HOUR = r"h(?:ours?|rs?)?"
EACH = r"(?:/ ?|a |per |each |every )"
CALENDAR_UNIT = r"(?:day|week|month|year)s?"

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:[.,][0-9]+)?|\.[0-9]+"
_HOURS = re.compile(
    rf"(?:^|(?<=[\s,;:|=]))(?P<number>-?(?:{_NUMBER})) ?"
    rf"(?P<unit>{HOUR}(?: ?(?P<minutes>[0-5][0-9])(?: ?min(?:ute)?s?|(?<=h..)))?|min(?:ute)?s?)?"
    rf"(?: ?{EACH}d(?:ay)?| daily|(?P<weekly> ?{EACH}w(?:ee)?k| weekly))?"
    r"\.?(?=$|[\s,;:|])(?![^()]*\))",
    re.IGNORECASE,
)
_SPELT_OUT = re.compile(
    rf"{NUMERAL}(?= (?:hours?|minutes?|(?-i:{CALENDAR_UNIT}))\b)"
    rf"|(?<=for ){NUMERAL}(?= {CALENDAR_UNIT}\b)",
    re.IGNORECASE,
)
_TEACHER = r"(?:teacher|tutor|instructor|mentor|trainer|coach)s?"
_MODE_SPELLINGS = {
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
# A second way, or a time, after a name. Only in lower case, to spare Han Solo and Doris Day.
_PAST_A_NAME = re.compile(
    rf"\b(?:{_MODE_SPELLINGS[Mode.JOB]}|{_MODE_SPELLINGS[Mode.ALONE]}|from|{CALENDAR_UNIT})\b"
    rf"|[0-9] ?{HOUR}\b"
)


class TypedWay(NamedTuple):
    way: Way
    in_doubt: bool = False  # what stands as its teacher may be something else


def in_figures(text: str) -> str:
    """ "Two hours" is "2 hours". Seven Years in Tibet, with its capital, is left as a name."""
    text = _SPELT_OUT.sub(lambda found: str(value_of(found[0])), text)
    return re.sub(r"(?i)\b(half )?an hour\b", lambda found: "0.5 h" if found[1] else "1 h", text)


def hours_in(text: str) -> re.Match[str] | None:
    """A number with a unit comes before a bare one, which may be a level: "Lockpicking 14, 4 h"."""
    found = list(_HOURS.finditer(text))
    return next((each for each in found if each["unit"]), found[0] if found else None)


def without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}".strip()


def read_hours(found: re.Match[str]) -> float:
    digits = re.sub(r",(?=[0-9]{3}\b)", "", found["number"]).replace(",", ".")
    if fold(found["unit"] or "").startswith("m"):
        return float(digits) / 60
    return float(digits) + copysign(int(found["minutes"] or 0) / 60, float(digits))


def read_mixed_study(text: str | None) -> list[TypedWay]:
    """Read the rest of a mixed study: "200 on the job, 50 with Marta"."""
    if not text:
        return []
    ways = []
    tidy = clean_name(plain_dashes(text), "mixed study", MAX_LINE)
    for part in re.split(r"(?:[;+]|,(?![0-9]{3}\b)|\band) *(?=-?[0-9])", tidy):
        found = hours_in(part)
        if not found:
            raise Refusal(f"“{part}” gives no hours. Try 200 on the job, 50 with Marta.")
        if not found[0].rstrip(". ").endswith(found["unit"] or found["number"]):
            raise Refusal(f"Give the hours in all, not “{found[0]}”. Try 200 on the job.")
        hours = read_hours(found)
        require_hours(hours)
        ways.append(read_way(hours, without(part, found)))
    return ways


def read_way(hours: float, text: str) -> TypedWay:
    text, untaught = _NO_TEACHER.subn("", text)
    typed = _way_in(hours, text)
    if untaught and typed.way.mode in (Mode.TEACHER, Mode.INTENSIVE):
        raise Refusal("That way to study needs a teacher. With none, write alone or job.")
    return typed


def _way_in(hours: float, text: str) -> TypedWay:
    mode, rest = _mode_and_rest(text)
    if not rest:
        return TypedWay(way_of(hours, mode, None, None))
    if book := re.fullmatch(r"(?:from|book|source|reading)\b[ :]*(.+)", rest, re.IGNORECASE):
        return TypedWay(way_of(hours, mode, None, clean_name(book[1].strip('"“”'), "source")))
    named = re.fullmatch(r"(?:with|under|teacher)\b[ :]*(.+)", rest, re.IGNORECASE)
    if not named and mode not in (Mode.TEACHER, Mode.INTENSIVE):
        raise Refusal(
            f"“{rest}” is not a way to study. Try job, alone, teacher, intensive, with and a "
            "teacher's name, or from and a source's name."
        )
    name = clean_name(re.sub(r"^\((.*)\)$", r"\1", named[1] if named else rest), "teacher")
    if fold(name) == "a teacher":
        return TypedWay(way_of(hours, mode, None, None))
    if _PAST_A_NAME.search(name) or any(_PAST_A_NAME.match(each) for each in _later_parts(name)):
        raise Refusal(
            f"“{name}” is more than a teacher's name. Give the hours of one day and one way to "
            "study, as in 4 h, with Marta, 3 days a week, for 2 months."
        )
    trails_off = name[0].isupper() and not is_written_as_a_name(name)  # "Marta sometimes"
    return TypedWay(way_of(hours, mode, name, None), in_doubt=mode is None or trails_off)


def _mode_and_rest(text: str) -> tuple[Mode | None, str]:
    """The mode comes first, though intensive may follow its teacher."""
    text = re.sub(r"(?i)^(.*\w)[ ,;|]+(intensive(?:ly)?)\W*$", r"\2 \1", text.strip(EDGES + "."))
    for mode, spellings in _MODE_SPELLINGS.items():
        if found := re.match(rf"(?:{spellings})(?=$|[\s,;:|(.])", text, re.IGNORECASE):
            return mode, text[found.end() :].strip(EDGES + ".")
    return None, text


def _later_parts(text: str) -> list[str]:
    return re.split(r"(?:[,;|(]| -) ?", fold(text))[1:]


def is_written_as_a_name(words: str) -> bool:
    """With a capital first and last, as Marta the Fence is."""
    return words[0].isupper() and not words.split()[-1][0].islower()
