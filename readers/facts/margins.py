"""The ways in which GMs write a fact's margin, and finding them in a line."""

import re
from enum import Enum, auto
from typing import NamedTuple

from rules.text.lists import blank_spoilers
from rules.text.names import plain_dashes

MAX_MARGIN = 20

_FAILED = r"(?:fail(?:s|ed|ure)? by|miss(?:es|ed)? by|mof) ?"
_MADE = r"(?:succe(?:ss|eds?|eded)(?: by)?|ma[dk]e(?: it)? by|margin(?: of)?|mos) ?"
_NUMBER = r"[+±-]?[0-9]{1,3}"
_MARK = re.compile(
    rf"""(?P<open>[\[(])?
    (?:
        (?P<words>(?:on\ an?\ )?(?:
            (?-x:{_FAILED})(?P<failed>[0-9]{{1,3}})|(?-x:{_MADE})(?P<made>{_NUMBER})|success\b
        ))
        |(?P<number>[+-]\ [0-9]{{1,3}}|{_NUMBER})
    )
    (?![0-9])(?P<or_more>\+|\ or\ (?:better|more))?
    (?(open)(?P<close>[\])])(?:\s*[:=]|\s*\|(?!\|)|\s+-(?=\s))?|(?:
        (?P<colon>\ *(?:=>|[:=\t]|\|(?!\|)))
        |(?P<dash>\s*(?:->|→|-(?![0-9])(?:(?=\s)|(?<=\s-)|(?=(?-i:[A-Z])))))
        |(?P<stop>\)|[.,;](?=\s))
        |(?=[\s.,;]|$)(?![.,][0-9])
    ))""",
    re.IGNORECASE | re.VERBOSE,
)
_MARK_IN_A_LINE = re.compile(
    rf"(?:(?<![^\s,;|/.!?*_`])(?<![0-9][.,/])|(?=\[)){_MARK.pattern}", _MARK.flags
)
# An inch mark follows a digit, so it opens nothing.
_QUOTATION = re.compile(r'(?<!\w)"[^"]*"(?!\w)|“[^“”]*”')


class Style(Enum):
    SQUARE = auto()  # [-2] text
    ROUND = auto()  # (-2) text
    COLON = auto()  # -2: text
    DASH = auto()  # -2 - text
    STOP = auto()  # -2. text
    SPACE = auto()  # -2 text


class MarginMark(NamedTuple):
    """Something that could be a margin, and the text on each side of it."""

    margin: int
    style: Style
    typed: str
    in_words: bool  # "Fail by 2"
    explicit: bool  # it has a sign, or words, or is 0, so it is no count of things
    before: str
    after: str

    @property
    def start(self) -> int:
        return len(self.before)

    @property
    def is_bracketed(self) -> bool:
        return self.style in (Style.SQUARE, Style.ROUND)

    @property
    def is_bare(self) -> bool:
        """Whether it is written like the 3 of "3 trolls live there"."""
        return self.style is Style.SPACE and not self.explicit

    @property
    def is_sure(self) -> bool:
        """Whether, at the start of a line, it can be nothing but a margin."""
        return self.explicit or self.style is Style.COLON


def masked(line: str) -> str:
    """Text of the same length, with plain dashes and with nothing to find inside quotes."""
    plain = blank_spoilers(plain_dashes(line))
    return _QUOTATION.sub(lambda quoted: f'"{"Q" * (len(quoted[0]) - 2)}"', plain)


def marks_in(line: str) -> list[MarginMark]:
    marks = (_mark(found, line) for found in _MARK_IN_A_LINE.finditer(masked(line)))
    return [mark for mark in marks if mark]


def opening_mark(line: str) -> MarginMark | None:
    found = _MARK.match(plain_dashes(line))
    mark = _mark(found, line) if found else None
    # "Success is rare" is prose.
    is_prose = mark and mark.in_words and mark.style in (Style.SPACE, Style.STOP)
    return None if is_prose else mark


def closing_mark(line: str) -> MarginMark | None:
    """The margin of "text [-2]"."""
    last = [mark for mark in marks_in(line)[-1:] if mark.is_bracketed and mark.before.strip()]
    return last[0] if last and last[0].after in ("", ".") else None


def _mark(found: re.Match[str], line: str) -> MarginMark | None:
    figure = found["number"] or found["made"] or f"-{found['failed'] or 0}"
    is_time = found[0].endswith(":") and line[found.end() :][:1].isdigit()
    if is_time and figure.isdigit() and (figure != "0" or line[found.end() :][:2].isdigit()):
        return None
    groups = {"colon": Style.COLON, "dash": Style.DASH, "stop": Style.STOP}
    style = next((style for name, style in groups.items() if found[name]), Style.SPACE)
    if found["open"]:
        style = Style.SQUARE if found["open"] == "[" else Style.ROUND
    return MarginMark(
        margin=int(figure.replace(" ", "").lstrip("±")),
        style=style,
        typed=line[found.start() : found.end()],
        in_words=bool(found["words"]),
        explicit=bool(found["words"] or found["or_more"]) or figure == "0" or not figure.isdigit(),
        before=line[: found.start()],
        after=line[found.end() :].strip(),
    )
