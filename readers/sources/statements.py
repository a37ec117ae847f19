"""Taking a source's stat block apart into labelled statements, however it was laid out."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum
from itertools import pairwise, zip_longest
from typing import NamedTuple

from readers.sources.labels import FIELDS, LABELS, LISTS, SWITCHES, TOPIC_LISTS, is_value_of
from readers.sources.run_ons import BULLET, cut_at_bullets
from rules.text.lists import blank_quotes, split_outside_brackets
from rules.text.names import fold, near_matches, plain_dashes, plain_spaces

# Single words such as "time" and "source" are too common in topics to start a line of their own.
_CLEAR_LABELS = [
    s for s, label in LABELS.items() if label != "Name" and (" " in s or s == fold(label))
]
_LABEL_IN_A_LINE = re.compile(rf"(?<!\S)(?:{'|'.join(_CLEAR_LABELS)}):", re.IGNORECASE)
_LABEL_AFTER_A_SEMICOLON = re.compile(rf"(?i)[;|]\s*{_LABEL_IN_A_LINE.pattern}")
_HEADINGS = [spelling for spelling in _CLEAR_LABELS if LABELS[spelling] in LISTS]
_SWITCH_WITHOUT_A_COLON = re.compile(rf"(?i)({'|'.join(SWITCHES)})[\s–—-]+(yes|no|true|false)\.?")
_ANSWER_ENDS = re.compile(
    rf'(?i)^\s*"_*"\.?\s*[;,|]|[;|]\s*(?:{"|".join(SWITCHES)})\W*(?:yes|no|true|false)?\.?$'
    rf"|\s(?:{'|'.join(SWITCHES)}):\s*(?:yes|no|true|false)\b"
)
_LIST_WITHOUT_A_COLON = re.compile(r"(Knows|Topics|Absent)\s+(?![\s:=]|(?i:topics)\s*[:=])")


class Doubt(Enum):
    """Why an entry must be confirmed."""

    BOUNDARY = "I had to guess where an answer ends. Each line below is one entry."
    DASH = "I took what follows a dash for the answer. Each line below is one entry."
    LABEL = "These may be labels, but I took them for topics. Each line below is one entry."


class BlockItem(NamedTuple):
    line: int
    text: str
    own_line: bool = False
    gap: str = "\n"  # what parts it from the item before
    lead: str = ""  # the indent and bullet of its line
    doubt: Doubt | None = None


class Statement(NamedTuple):
    line: int
    typed_label: str
    items: list[BlockItem]
    bulleted: bool = False
    is_heading: bool = False  # its entries are on the lines below

    @property
    def label(self) -> str | None:
        return LABELS.get(fold(self.typed_label))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number. A quoted answer may hold line breaks."""
    text = re.sub(r"\r\n?", "\n", plain_spaces(text)).replace("**", "").replace("```", "")
    number = 1
    for line in re.finditer(r"[^\n]*\n?", blank_quotes(text)):
        typed = text[line.start() : line.end()]
        yield number, typed.rstrip()
        number += typed.count("\n")


def _pieces(line: str) -> list[str]:
    return [piece for part in split_outside_brackets(line, ";|") for piece in _cut_at_labels(part)]


def _cut_at_labels(text: str) -> list[str]:
    """Discord turns the line breaks of a pasted option into spaces, so labels also start lines."""
    starts, in_topics, blanked = [0], False, blank_quotes(text)
    found = list(_LABEL_IN_A_LINE.finditer(blanked))
    for each, following in zip_longest(found, found[1:]):
        label = LABELS.get(fold(each[0][:-1]), "")
        value = text[each.end() : following.start() if following else None].strip(" ,.")
        if in_topics and label not in LISTS and not is_value_of(label, value):
            continue  # "Topics: the old language: It is lost."
        is_in_an_answer = in_topics and blanked.count(":", starts[-1], each.start()) > 1
        if is_in_an_answer and re.search(
            r"\w [a-z]$", blanked[each.start() - 2 : each.start() + 1]
        ):
            continue  # "Topics: maps: See the index: page 4."
        in_topics = label in TOPIC_LISTS
        starts += [each.start()] if each.start() else []
    cut = [text[start:end].rstrip(" ,.") for start, end in pairwise(starts)]
    return [*cut, text[starts[-1] :]]


def title_and_statements(text: str) -> tuple[str, list[Statement]]:
    """A first line that has no label is the title."""
    statements: list[Statement] = []
    rows = {line: re.sub(r"^\s*#+ ", "", typed) for line, typed in _lines(text) if typed}
    for line, row in rows.items():
        typed = row.lstrip()
        if bullet := re.match(BULLET, typed):
            _add(statements, line, typed[bullet.end() :], bulleted=True)
        elif typed[:1].isupper() and fold(typed) in _HEADINGS:
            statements.append(Statement(line, typed, [], is_heading=True))
        elif statements and (entry := _answered_entry(statements[-1], line, typed)):
            statements[-1].items.append(entry)
        else:
            for piece in _pieces(typed):
                _add(statements, line, piece, bulleted=False)
    has_title = bool(statements) and _is_title(statements[0])
    title = statements.pop(0).typed_label if has_title else ""
    return title, [each._replace(items=_with_gaps(each.items, rows)) for each in statements]


def statements_as_they_stand(text: str) -> list[Statement]:
    """A block that its writer has checked: each line is one setting, heading or entry."""
    statements: list[Statement] = []
    for line, row in _lines(text):
        typed = row.lstrip()
        bullet = re.match(BULLET, typed)
        label, value = _labelled(typed)
        if typed and (not statements or (not bullet and fold(label or "") in LABELS)):
            items = [BlockItem(line, value, own_line=True)] if value else []
            statements.append(Statement(line, label or typed, items))
        elif typed:
            entry = typed[bullet.end() :] if bullet else typed
            statements[-1].items.append(BlockItem(line, entry, own_line=True))
    return statements


def _with_gaps(items: list[BlockItem], rows: dict[int, str]) -> list[BlockItem]:
    found: list[BlockItem] = []
    end = 0
    for item in items:
        row, is_beside = rows[item.line], bool(found) and found[-1].line == item.line
        start = row.find(item.text, end if is_beside else 0)
        lead = re.findall(rf"^\s*(?:{BULLET})?", row)[0]
        found.append(item._replace(gap=row[end:start] if is_beside else "\n", lead=lead))
        end = start + len(item.text)
    return found


def _answered_entry(above: Statement, number: int, line: str) -> BlockItem | None:
    """A line such as "wargs: its answer" under a list, where the answer is the whole rest."""
    blanked = blank_quotes(line)
    name, colon, answer = blanked.partition(":")
    if above.label not in TOPIC_LISTS or not colon or _ANSWER_ENDS.search(answer):
        return None
    if len(split_outside_brackets(name, ",;|")) != 1 or _LABEL_AFTER_A_SEMICOLON.search(blanked):
        return None
    entry = _as_topic(above, BlockItem(number, line.rstrip(";"), own_line=True), name)
    if entry and _cut_at_labels(f"{above.label}: {line}")[1:]:
        return None if fold(name) in LABELS else entry._replace(doubt=Doubt.BOUNDARY)
    return entry


def _as_topic(above: Statement, item: BlockItem, typed_label: str) -> BlockItem | None:
    """An item with a colon as an entry of the list above it. None if it is a label and value."""
    value = item.text[len(typed_label) :].strip().lstrip(":=").strip()
    spelling = next(iter(get_close_matches(fold(typed_label), LABELS, n=1, cutoff=0.8)), "")
    label, is_exact = LABELS.get(spelling), spelling == fold(typed_label)
    if label is None or (label == "Name" and above.is_heading):
        may_be_a_label = not above.is_heading and not re.search(r"[(\[]", typed_label)
    elif label in LISTS:
        may_be_a_label = True
        lacks_levels = label == "Knows" != typed_label and re.fullmatch(r"\D+ \D+", value)
        if is_exact and not lacks_levels:  # "knowledge: It is power" is a topic
            return None
    elif is_value_of(label, value):
        return None
    else:
        may_be_a_label = is_exact
    return item._replace(doubt=Doubt.LABEL if may_be_a_label else None)


def _add(statements: list[Statement], line: int, piece: str, *, bulleted: bool) -> None:
    label, value = _labelled(piece)
    above = statements[-1] if statements and statements[-1].label in LISTS else None
    if above and above.is_heading and _LIST_WITHOUT_A_COLON.match(piece):
        label = None  # under a heading, "Absent heir" is a topic
    is_sub_item = above and bulleted and not (above.bulleted and fold(label or "") in LABELS)
    is_skill = above and above.label == "Knows" and above.is_heading and not _is_like_a_label(label)
    if above and (label is None or is_sub_item or is_skill):
        above.items.extend(_items(line, piece, bulleted and above.label != "Knows"))
    elif label is None:
        if piece:
            statements.append(Statement(line, piece, []))
    elif above and (entry := _topic_beside(above, BlockItem(line, piece), label)):
        first, *rest = _items(line, piece, whole=False)
        above.items.extend([first._replace(doubt=entry.doubt), *rest])
    else:
        is_list = LABELS.get(fold(label)) in LISTS
        items = [] if is_list and fold(value) == "none" else _items(line, value, not is_list)
        statements.append(Statement(line, label, items, bulleted, is_heading=not value))


def _topic_beside(above: Statement, item: BlockItem, label: str) -> BlockItem | None:
    """After a semicolon, a label that is spelt rightly is always one."""
    if above.label in TOPIC_LISTS and fold(label) not in LABELS:
        return _as_topic(above, item, label)
    return None


def _is_like_a_label(typed: str | None) -> bool:
    return bool(get_close_matches(fold(typed or ""), LABELS, n=1, cutoff=0.8))


def _is_title(first: Statement) -> bool:
    """A block may start with a title, but "Reserch -2" is a mistake."""
    if first.label or first.items:
        return False
    words = re.match(r"([A-Za-z ]{1,40})[-+0-9]", plain_dashes(first.typed_label))
    return not (words and near_matches(words[1], FIELDS, limit=1))


def _labelled(piece: str) -> tuple[str | None, str]:
    """Take "Teaching: 12", "Teaching-12" or "Teaching 12" apart."""
    if (switch := LABELS.get(fold(piece).rstrip(".,"))) in SWITCHES:
        return switch, "yes"
    if switched := _SWITCH_WITHOUT_A_COLON.fullmatch(piece):
        return switched[1], switched[2]
    if listing := _LIST_WITHOUT_A_COLON.match(piece):
        return listing[1], piece[listing.end() :]
    marked = re.match(r"([^:=\t\"“(\[,]{1,40})[:=\t]", piece)
    if marked:
        return marked[1].strip(), piece[marked.end() :].strip()
    bare = re.match(r"([A-Za-z ]{1,40})(?=[-+0-9])", plain_dashes(piece))
    if bare and LABELS.get(fold(bare[1]), "Knows") not in (*LISTS, "Name"):
        return bare[1].strip(), piece[bare.end() :]
    return None, piece


def _items(line: int, text: str, whole: bool) -> list[BlockItem]:
    if whole:
        return [BlockItem(line, text, own_line=True)]
    parts = cut_at_bullets(text) or split_outside_brackets(text, ",")
    return [BlockItem(line, part) for part in parts]
