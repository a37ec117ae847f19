"""Taking a source's stat block apart into labelled statements, however it was laid out."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from readers.sources.run_ons import BULLET, cut_after_answers, cut_at_bullets
from rules.lists import blank_quotes, split_outside_brackets
from rules.names import fold, near_matches, plain_dashes

OTHER_SPELLINGS = {
    "Base time": ("time", "base", "base research time", "research time"),
    "Research": ("research modifier", "modifier"),
    "Teaching": ("teaching level", "teaching skill"),
    "Language": ("language penalty",),
    "Shape": ("type", "kind"),
    "Closes": ("closes in", "closing", "closing time", "open for"),
    "Hidden": (),
    "Answers itself": ("automatic", "auto"),
    "Knows": ("knowledge", "knowledge base", "skills", "subjects"),
    "Topics": ("topic", "content", "contents", "specific content"),
    "Absent": ("absent topics",),
    "Index": ("indexed",),
    "Series": ("hidden series",),
    "Name": ("title", "source"),
}
_LABELS = {
    fold(spelling): label
    for label, others in OTHER_SPELLINGS.items()
    for spelling in (label, *others)
}
FIELDS = {
    "Base time": "base_time",
    "Research": "modifier",
    "Teaching": "teaching",
    "Language": "language_penalty",
    "Hidden": "hidden",
    "Answers itself": "answers_itself",
}
LISTS = ("Knows", "Topics", "Absent", "Index", "Series")
_SWITCHES = ("Hidden", "Answers itself")
# Single words such as "time" and "source" are too common in topics to start a line of their own.
_CLEAR_LABELS = [
    s for s, label in _LABELS.items() if label != "Name" and (" " in s or s == fold(label))
]
_LABEL_IN_A_LINE = re.compile(rf"(?<!\S)(?:{'|'.join(_CLEAR_LABELS)}):", re.IGNORECASE)
_SWITCH_WITHOUT_A_COLON = re.compile(rf"(?i)({'|'.join(_SWITCHES)})[\s–—-]+(yes|no|true|false)\.?")
_ANSWER_ENDS = re.compile(
    rf'(?i)^\s*"_*"\.?\s*[;,|]|[;|]\s*(?:{"|".join(_SWITCHES)})\W*(?:yes|no|true|false)?\.?$'
    rf"|\s(?:{'|'.join(_SWITCHES)}):\s*(?:yes|no|true|false)\b"
)
_LIST_WITHOUT_A_COLON = re.compile(r"(Knows|Topics|Absent)\s+(?![\s:=]|(?i:topics)\s*[:=])")


class Item(NamedTuple):
    line: int
    text: str
    own_line: bool = False


class Statement(NamedTuple):
    line: int
    typed_label: str
    items: list[Item]
    bulleted: bool = False
    is_heading: bool = False  # its entries are on the lines below

    @property
    def label(self) -> str | None:
        return _LABELS.get(fold(self.typed_label))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number. A quoted answer may hold line breaks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("**", "").replace("```", "")
    number = 1
    for line in re.finditer(r"[^\n]*\n?", blank_quotes(text)):
        typed = text[line.start() : line.end()]
        yield number, typed.strip()
        number += typed.count("\n")


def _pieces(line: str) -> list[str]:
    return [piece for part in split_outside_brackets(line, ";|") for piece in _cut_at_labels(part)]


def _cut_at_labels(text: str) -> list[str]:
    """Discord turns the line breaks of a pasted option into spaces, so labels also start lines."""
    starts = sorted(
        {0, *(label.start() for label in _LABEL_IN_A_LINE.finditer(blank_quotes(text)))}
    )
    cut = [text[start:end].rstrip(" ,.") for start, end in pairwise(starts)]
    return [*cut, text[starts[-1] :]]


def statements_in(text: str) -> list[Statement]:
    statements: list[Statement] = []
    is_first = True
    for line, typed in _lines(text):
        bullet = re.match(BULLET, typed)
        if bullet:
            _add(statements, line, typed[bullet.end() :], is_first=is_first, bulleted=True)
        elif statements and _is_answered_entry(statements[-1], typed):
            statements[-1].items.append(Item(line, typed.rstrip(";"), own_line=True))
        else:
            for count, piece in enumerate(_pieces(typed)):
                _add(statements, line, piece, is_first=is_first and not count, bulleted=False)
        is_first = is_first and not typed
    return statements


def _is_answered_entry(above: Statement, line: str) -> bool:
    """Whether this is "wargs: its answer" under a heading, where the answer is the whole rest."""
    if not above.is_heading or above.label not in LISTS or above.label == "Knows":
        return False
    blanked = blank_quotes(line)
    name, colon, answer = blanked.partition(":")
    if not colon or len(split_outside_brackets(name, ",;|")) != 1 or _ANSWER_ENDS.search(answer):
        return False
    is_label = _is_like_a_label(name) and _LABELS.get(fold(name)) != "Name"
    return not (is_label or re.search(rf"(?i)[;|]\s*{_LABEL_IN_A_LINE.pattern}", blanked))


def _add(
    statements: list[Statement], line: int, piece: str, *, is_first: bool, bulleted: bool
) -> None:
    label, value = _labelled(piece)
    above = statements[-1] if statements and statements[-1].label in LISTS else None
    if above and above.is_heading and _LIST_WITHOUT_A_COLON.match(piece):
        label = None  # under a heading, "Absent heir" is a topic
    is_sub_item = above and bulleted and not (above.bulleted and fold(label or "") in _LABELS)
    is_answered = above and above.is_heading and label and not _is_like_a_label(label)
    if above and (label is None or is_sub_item or is_answered):
        above.items.extend(_items(line, piece, bulleted and above.label != "Knows"))
    elif label is not None:
        is_list = _LABELS.get(fold(label)) in LISTS
        items = [] if is_list and fold(value) == "none" else _items(line, value, not is_list)
        statements.append(Statement(line, label, items, bulleted, is_heading=not value))
    elif not (is_first and _is_title(piece)):
        statements.append(Statement(line, piece, [Item(line, "")]))


def _is_like_a_label(typed: str) -> bool:
    return bool(get_close_matches(fold(typed), _LABELS, n=1, cutoff=0.8))


def _is_title(first_piece: str) -> bool:
    """A block may start with a title, but "Reserch -2" is a mistake."""
    words = re.match(r"([A-Za-z ]{1,40})[-+0-9]", plain_dashes(first_piece))
    return not (words and near_matches(words[1], FIELDS, limit=1))


def _labelled(piece: str) -> tuple[str | None, str]:
    """Take "Teaching: 12", "Teaching-12" or "Teaching 12" apart."""
    if (switch := _LABELS.get(fold(piece).rstrip(".,"))) in _SWITCHES:
        return switch, "yes"
    if switched := _SWITCH_WITHOUT_A_COLON.fullmatch(piece):
        return switched[1], switched[2]
    if listing := _LIST_WITHOUT_A_COLON.match(piece):
        return listing[1], piece[listing.end() :]
    marked = re.match(r"([^:=\t\"“(\[,]{1,40})[:=\t]", piece)
    if marked:
        return marked[1].strip(), piece[marked.end() :].strip()
    bare = re.match(r"([A-Za-z ]{1,40})(?=[-+0-9])", plain_dashes(piece))
    if bare and _LABELS.get(fold(bare[1]), "Knows") not in (*LISTS, "Name"):
        return bare[1].strip(), piece[bare.end() :]
    return None, piece


def _items(line: int, text: str, whole: bool) -> list[Item]:
    if whole:
        return [Item(line, text, own_line=True)]
    parts = cut_at_bullets(text) or split_outside_brackets(text, ",")
    return [Item(line, entry) for part in parts for entry in cut_after_answers(part)]
