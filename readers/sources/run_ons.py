"""Where a line of a block may hold several entries. What is found here is only proposed.

Discord turns the line breaks of a pasted option into spaces. An answer that swallowed the next
entry would tell both secrets to whoever found the first.
"""

import re
from itertools import pairwise

from rules.text.lists import blank_quotes
from rules.text.names import plain_dashes

BULLET = r"(?:[-*•–]|[0-9]{1,4}[.)])\s+"

_NAME = r"\w[\w'’-]{0,40}(?: [\w'’-]{1,40}){0,2}"
_DETAIL = r"(?: ?\([A-Za-z+-](?:[^()]|\([^()]*\)){0,200}\)| ?\[[+-]?[0-9]+\])"
_COLON = r"(?:(?<![0-9]):|:(?![0-9]))(?!//)"  # and not that of 10:30 or a link
_BEFORE_AN_ENTRY = re.compile(
    rf"(?:(?<=[.!?])|(?<=_\")\.?|\s/)\s+(?={_NAME}{_DETAIL}{{0,2}}(?:{_COLON}| \"| - ))"
)
_DASH = re.compile(r"\s+[-–−]\s+|\s*—\s*")
_SWITCH_AT_THE_END = re.compile(r"\s(Hidden|Answers itself)\.?$")


def cut_at_bullets(text: str) -> list[str] | None:
    """The entries of "- a - b" or "1. a 2. b". None if it is no such list."""
    blanked = blank_quotes(text)
    if not (first := re.match(BULLET, blanked)):
        return None
    mark = r"[0-9]{1,4}[.)]" if first[0][0].isdigit() else re.escape(first[0][0])
    gaps = [first, *re.finditer(rf"\s+{mark}\s+(?![0-9]+\b(?! \w))", blanked)]
    return _between(text, gaps)


def runs_on(text: str, *, own_line: bool) -> bool:
    """Whether an entry has the marks of another inside it."""
    plain = blank_quotes(plain_dashes(text))
    if not own_line and _SWITCH_AT_THE_END.search(text):
        return True
    answer = plain[_end_of_name(plain) :].lstrip(": ")
    if re.fullmatch(r'"_*"\.?', answer):
        return False
    if own_line:  # there it may say anything, short of giving a subject and a second answer
        return bool(re.search(rf"[)\]]\s*{_COLON}", answer))
    return bool(re.search(rf'{_COLON}|[=•"(\[]|\s[-*/]\s|[.!?]\s', answer))


def cut_where_likely(text: str) -> tuple[list[str], str | None]:
    """The entries of a line that may run on, cut at each new name, and any switch at its end."""
    if switch := _SWITCH_AT_THE_END.search(text):
        text = text[: switch.start()]
    blanked = blank_quotes(plain_dashes(text))
    gaps = list(_BEFORE_AN_ENTRY.finditer(blanked, _end_of_name(blanked)))
    return [dash_as_colon(part) for part in _between(text, gaps)], switch[1] if switch else None


def dash_as_colon(text: str) -> str:
    """Read "trolls - They turn to stone." as a name and its answer."""
    blanked = blank_quotes(text)
    for dash in _DASH.finditer(blanked, 0, _end_of_name(blanked)):
        before = text[: dash.start()]
        if before and sum(map(before.count, "([")) == sum(map(before.count, ")]")):
            return f"{before}: {text[dash.end() :]}"
    return text


def _end_of_name(blanked: str) -> int:
    """Where an entry's answer starts, or else its end. The name itself may be in quotes."""
    return len(re.findall(r'^(?:"_*")?[^:"]*', blanked)[0])


def _between(text: str, gaps: list[re.Match[str]]) -> list[str]:
    edges = [(0, 0), *(gap.span() for gap in gaps), (len(text), 0)]
    parts = (text[start:end].strip(" ,") for (_, start), (end, _) in pairwise(edges))
    return [part for part in parts if part]
