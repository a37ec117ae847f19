"""Where a line of a block may hold several entries. What is found here is only proposed.

Discord turns the line breaks of a pasted option into spaces. An answer that swallowed the next
entry would tell both secrets to whoever found the first.
"""

import re
from itertools import pairwise

from rules.errors import Refusal
from rules.text.lists import QUOTED, blank_quotes
from rules.text.names import plain_dashes

BULLET = r"(?:[-*•–]|[0-9]{1,4}[.)])\s+"

_NAME = r"[\w'’-]{1,40}(?: [\w'’-]{1,40}){0,2}"
_DETAIL = r"(?: ?\([A-Za-z+-](?:[^()]|\([^()]*\)){0,200}\)| ?\[[+-]?[0-9]+\])"
_NEXT_ENTRY = re.compile(
    rf"(?<=[.!?])\s+(?={_NAME}{_DETAIL}{{1,2}}(?::| \"))"
    rf"|(?<=_\")\.?\s+(?={_NAME}{_DETAIL}{{0,2}}:? \")"
)
_COLON = r"(?:(?<![0-9]):|:(?![0-9]))(?!//)"  # and not that of 10:30 or a link
# On a line of its own an answer may say anything, short of giving a subject and a second answer.
_SIGNS = (rf"\([A-Z][^()]*\)+(?: ?\[[+-]?[0-9]+\])?\s*{_COLON}", rf"\[[+-][0-9]+\]\s*{_COLON}")
_SIGNS_IN_A_LIST = (
    _COLON,
    r"=|•",
    r'[\])]\s*"',
    r"\[[+-]?[0-9]+\]",
    r'^"_*".*"',
    rf"[.;!?]\s+{_NAME} \([A-Z][^()]*\)$",
    rf"[.,!?]\s+{_NAME}{_DETAIL}* \"_*\"\.?$",
    rf"[.!?]\s+{_NAME}{_DETAIL}* - ",
    r"\([A-Z][^()]*\) (?:- |[A-Z])",
)
_LIKELY_ENTRY = re.compile(rf"(?:(?<=[.!?])|\s/)\s+(?={_NAME}{_DETAIL}{{0,2}}(?:{_COLON}| \"| - ))")
_DASH = re.compile(r"\s+[-–−]\s+|\s*—\s*")
_DASH_FOR_A_COLON = re.compile(r"[\])] - ")
_SWITCH_AT_THE_END = re.compile(r"\s(Hidden|Answers itself)\.?$")


def cut_at_bullets(text: str) -> list[str] | None:
    """The entries of "- a - b" or "1. a 2. b". None if it is no such list."""
    blanked = blank_quotes(text)
    if not (first := re.match(BULLET, blanked)):
        return None
    mark = r"[0-9]{1,4}[.)]" if first[0][0].isdigit() else re.escape(first[0][0])
    gaps = [first, *re.finditer(rf"\s+{mark}\s+(?![0-9]+\b(?! \w))", blanked)]
    return _between(text, gaps)


def cut_after_answers(text: str) -> list[str]:
    """Cut "a (History): Its answer. b (Law): Its answer." before b."""
    blanked = blank_quotes(plain_dashes(text))
    answer = re.search(r'(?<=.)[:"]', blanked)
    return _between(text, list(_NEXT_ENTRY.finditer(blanked, answer.start())) if answer else [])


def cut_where_likely(text: str) -> tuple[list[str], str | None]:
    """The entries of a line that may run on, cut at each new name, and any switch at its end."""
    if switch := _SWITCH_AT_THE_END.search(text):
        text = text[: switch.start()]
    blanked = blank_quotes(plain_dashes(text))
    gaps = list(_LIKELY_ENTRY.finditer(blanked, max(blanked.find(":"), 0)))
    return [dash_as_colon(part) for part in _between(text, gaps)], switch[1] if switch else None


def dash_as_colon(text: str) -> str:
    """Read "trolls - They turn to stone." as a name and its answer."""
    name = re.split(r':|(?<=.)"', blank_quotes(text) + " ")[0]
    for dash in _DASH.finditer(name):
        before = text[: dash.start()]
        if before and sum(map(before.count, "([")) == sum(map(before.count, ")]")):
            return f"{before}: {text[dash.end() :]}"
    return text


def _between(text: str, gaps: list[re.Match[str]]) -> list[str]:
    edges = [(0, 0), *(gap.span() for gap in gaps), (len(text), 0)]
    parts = (text[start:end].strip(" ,") for (_, start), (end, _) in pairwise(edges))
    return [part for part in parts if part]


def require_one_entry(text: str, *, own_line: bool) -> None:
    """Refuse an entry whose unquoted answer may run on into another entry."""
    if not own_line and (switch := _SWITCH_AT_THE_END.search(text)):
        raise Refusal(
            f"“{switch[1]}” may be a line of its own. Put a semicolon before it, or put what it "
            "belongs to in double quotes."
        )
    colon = blank_quotes(text).find(":")
    if _DASH_FOR_A_COLON.search(re.split(r'[:"]', blank_quotes(plain_dashes(text)))[0]):
        raise Refusal("Put a colon, not a dash, between a name and its answer.")
    answer = text[colon + 1 :].strip()
    if colon < 0 or re.fullmatch(rf"(?:{QUOTED})\.?", answer):
        return
    signs = _SIGNS if own_line else _SIGNS_IN_A_LIST
    if found := re.search("|".join(signs), blank_quotes(plain_dashes(answer))):
        near = answer[max(found.end() - 25, 0) : found.end()].strip()
        raise Refusal(
            f"An answer may run into the next entry, at “{near}”. Give each entry its own line, "
            "or put each answer in double quotes."
        )
