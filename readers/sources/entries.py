"""Reading and writing one entry of a source block: a skill, a topic or a series."""

import re
from typing import NamedTuple

from rules.checks import read_modifier, take_hidden_mark
from rules.errors import Refusal
from rules.research.sources import MAX_SOURCE_LEVEL, Subject
from rules.research.topics import (
    MAX_ALIASES,
    MAX_ANSWER,
    MAX_SERIES,
    MAX_TOPIC_SUBJECTS,
    MAX_WORDS,
    Find,
)
from rules.text.lists import QUOTED, blank_quotes, split_outside_brackets
from rules.text.names import clean_name, fold, plain_dashes, plain_spaces, printable

END_OF_SERIES = "no more"
_NAMES_RESEARCH = re.compile(r"(?i)(?:\bto )?research(?: modifier)?:?")  # as in [+2 research]


def read_adjustment(text: str) -> int:
    """Players see none of a source's numbers, so a mark that hides one changes nothing."""
    compact = "".join(_figure(take_hidden_mark(text)[0]).split()).strip("[]()").replace("±", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", compact):
        raise Refusal(f"“{text.strip()}” is not a modifier. Try +2 or -1.")
    return read_modifier(compact).value


def _figure(text: str) -> str:
    return _NAMES_RESEARCH.sub("", plain_dashes(text)).strip()


def read_level(text: str) -> int:
    digits = text.strip()
    if not re.fullmatch(r"[0-9]{1,6}", digits) or not 1 <= int(digits) <= MAX_SOURCE_LEVEL:
        raise Refusal(f"“{digits}” is not a level. Give one from 1 to {MAX_SOURCE_LEVEL}.")
    return int(digits)


def read_subject(text: str) -> Subject:
    """Read "History (Shire)-14" or "Hidden Lore 8 [+1]"."""
    tidy = " ".join(plain_dashes(text).split()).rstrip(".")
    found = re.fullmatch(r"(.{0,200}?[^-:= ]) ?[-:= ] ?([0-9]+) ?(\[.*\]|\([^()]*\))?", tidy)
    if not found or re.search(r"[\[\]]|-[0-9]", found[1]):
        raise Refusal(
            f"“{text}” is not a skill with a level. Write it as Hidden Lore-8 or "
            "Hidden Lore-8 [+1], with commas between skills."
        )
    return Subject(
        skill=clean_name(found[1], "skill"),
        level=read_level(found[2]),
        modifier=read_adjustment(found[3] or "0"),
    )


def read_subject_names(text: str) -> tuple[str, ...]:
    """Read "Carousing, Savoir-Faire". "None" is a topic that needs no subject roll."""
    if fold(text) == "none":
        return ()
    listing = plain_spaces(text).replace(" + ", ",")
    names = [clean_name(part, "subject") for part in split_outside_brackets(listing, ",;")]
    if not 1 <= len(names) <= MAX_TOPIC_SUBJECTS:
        raise Refusal(f"Give a topic from 1 to {MAX_TOPIC_SUBJECTS} subjects, or write none.")
    return tuple(names)


def read_words(text: str) -> str:
    return clean_name(text, "topic", MAX_WORDS)


def read_aliases(names: list[str]) -> tuple[str, ...]:
    if len(names) > MAX_ALIASES:
        raise Refusal(f"A topic can have {MAX_ALIASES} other names. Drop some of the {len(names)}.")
    return tuple(read_words(name) for name in names)


def read_answer(text: str) -> str:
    answer = "\n".join(printable(line).rstrip() for line in text.splitlines()).strip()
    if len(answer) > MAX_ANSWER:
        raise Refusal(f"That answer has {len(answer):,} characters. Keep it to {MAX_ANSWER:,}.")
    return answer


class TopicEntry(NamedTuple):
    """A topic as typed. What was left out is None or empty."""

    name: str
    aliases: tuple[str, ...] = ()
    subjects: tuple[str, ...] | None = None
    modifier: int | None = None
    answer: str = ""


def read_entry(text: str) -> TopicEntry:
    """Read `wargs aka wolves (Hidden Lore) [+2] "They hunt with goblins."`."""
    rest, answer = _take_answer(plain_spaces(text).strip())
    modifier, subjects = None, None
    while rest.endswith(("]", ")")):
        before, inside = _take_brackets(rest)
        is_modifier = rest.endswith("]") or re.fullmatch(r"[-+][0-9 ]+", _figure(inside))
        if is_modifier and modifier is None:
            modifier = read_adjustment(inside)
        elif not is_modifier and subjects is None:
            subjects = read_subject_names(inside)
        else:
            break
        rest = before
    if re.fullmatch(QUOTED, rest):
        return TopicEntry(read_words(rest[1:-1]), (), subjects, modifier, answer)
    unpaired = rest.count("(") != rest.count(")")
    if unpaired or not rest or re.search(r'[\[\]=:"“”]|\s[-+][0-9]+$', plain_dashes(rest)):
        raise Refusal(
            f'“{text}” is not a topic. Write it as wargs (Hidden Lore) [+2] "the answer", '
            "where only the name is needed, with commas between topics."
        )
    name, *aliases = re.split(r"\saka\s", rest, flags=re.IGNORECASE)
    return TopicEntry(read_words(name), read_aliases(aliases), subjects, modifier, answer)


_ENDS_IN_A_MODIFIER = re.compile(r"[+-] ?[0-9]+\]?$")


def read_topic(text: str) -> TopicEntry:
    """An entry whose round brackets hold subjects, so that a slip there must not pass for one."""
    entry = read_entry(text)
    for subject in entry.subjects or ():
        if fold(subject) == "absent":
            raise Refusal(f"“{subject}” is not a subject. List {entry.name} on an Absent: line.")
        if not any(map(str.isalpha, subject)) or _ENDS_IN_A_MODIFIER.search(plain_dashes(subject)):
            raise Refusal(
                f"“{subject}” is not a subject. Put a modifier in square brackets, and a name "
                "that has brackets in quotes."
            )
    return entry


def _take_answer(text: str) -> tuple[str, str]:
    """An answer ends the entry. It is in quotes, or follows a colon."""
    blanked = blank_quotes(text)
    if (colon := blanked.find(":")) > 0:
        answer = text[colon + 1 :].strip()
        in_quotes = re.fullmatch(rf"({QUOTED})\.?", answer)
        unquoted = in_quotes[1][1:-1] if in_quotes else answer
        return text[:colon].strip(), read_answer(unquoted)
    quoted = re.search(r'"_*"\.?$', blanked)
    if quoted and quoted.start():
        answer = text[quoted.start() :].removesuffix(".")[1:-1]
        return text[: quoted.start()].rstrip(" ="), read_answer(answer)
    return re.sub(r"(?<=[\])])\.$", "", text), ""


def _take_brackets(text: str) -> tuple[str, str]:
    """What comes before the last pair of brackets, and what is inside it."""
    depth = 0
    for at in reversed(range(len(text))):
        depth += (text[at] in ")]") - (text[at] in "([")
        if not depth:
            return text[:at].rstrip(), text[at + 1 : -1].strip()
    raise Refusal(f"“{text}” closes a bracket that it never opened. Add the missing one.")


def read_series(items: list[str], usual_modifier: int) -> tuple[tuple[Find, ...], int]:
    """The finds of a hidden series, and the modifier of the search that shows there are no more."""
    finds: dict[str, Find] = {}
    last_modifier = 0
    for entry in map(read_entry, items):
        if fold(entry.name) == END_OF_SERIES:
            last_modifier = entry.modifier or 0
            continue
        if fold(entry.name) in finds:
            raise Refusal(f"“{entry.name}” is in the series twice. Keep one.")
        # The series has one subject, so brackets here belong to the name: Resist (Fire).
        detail = f" ({', '.join(entry.subjects)})" if entry.subjects else ""
        name = read_words(" aka ".join((entry.name, *entry.aliases)) + detail)
        modifier = usual_modifier if entry.modifier is None else entry.modifier
        finds[fold(name)] = Find(name=name, modifier=modifier, answer=entry.answer)
    if len(finds) > MAX_SERIES:
        raise Refusal(f"A series can hold {MAX_SERIES} finds. Split these {len(finds)} in two.")
    return tuple(finds.values()), last_modifier


def series_text(series: tuple[Find, ...], last_modifier: int) -> str:
    """A series with one find on each line, as `read_series` takes them."""
    needs_quotes = re.compile(r"[\[\]()=:—]|\s[-+][0-9]+$|\s[-–]\s")
    lines = [
        (f'"{find.name}"' if needs_quotes.search(find.name) else find.name)
        + f" [{find.modifier:+}]"
        + (f": {' '.join(find.answer.split())}" if find.answer else "")
        for find in series
    ]
    return "\n".join([*lines, f"{END_OF_SERIES} [{last_modifier:+}]"] if lines else [])
