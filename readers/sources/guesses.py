"""The entries of a block whose ends or roles are unsure, and how they are put to its writer.

They are shown as they were typed, cut only at explicit marks. Full stops and capitals can raise a
doubt, but never say where an entry ends.
"""

import re
from itertools import takewhile

from readers.guesses import Guess
from readers.sources.labels import TOPIC_LISTS
from readers.sources.run_ons import (
    BULLET,
    SWITCH_AT_THE_END,
    cut_after_quotes,
    cut_at_bullets,
    dash_as_colon,
    runs_on,
)
from readers.sources.statements import BlockItem, Doubt, Statement
from rules.text.lists import blank_quotes, split_outside_brackets
from rules.text.names import plain_dashes, plain_spaces

MAX_PIECES_OF_AN_ANSWER = 50
ENTRIES_THAT_SHOW_A_PATTERN = 12
MAX_OUT_OF_PATTERN = 5

_SUBJECT_OR_MODIFIER = re.compile(r"\[[+-]|\([A-Z]")
_NAME_AND_COLON = re.compile(r"[^.!?]*:(?![0-9/])")


def with_doubts(statement: Statement) -> Statement:
    """A list with its likeliest entries. A series starts with its own name, as an item."""
    if statement.label not in TOPIC_LISTS or not statement.items:
        return statement
    if statement.label != "Series":
        return statement._replace(items=_entries(statement.items))
    head, *members = series_items(statement.items)
    return statement._replace(items=[head, *_entries(members)])


def series_items(items: list[BlockItem]) -> list[BlockItem]:
    """Part the name of a series from any finds that follow its equals sign."""
    first = items[0]
    head = next(iter(split_outside_brackets(first.text, "=:")), "")
    rest = first.text[first.text.find(head) + len(head) :].strip().lstrip("=: ")
    finds = [
        first._replace(text=text, own_line=False, gap=" ")
        for text in cut_at_bullets(rest) or [rest]
        if text
    ]
    return [first._replace(text=head), *finds, *items[1:]]


def _entries(items: list[BlockItem]) -> list[BlockItem]:
    """An answer with no quotes has no sure end, so all that might carry it on is put in doubt."""
    items = [_with_colon(item) for item in items]
    entries: list[BlockItem] = []
    usual, doubted_until = _in_a_pattern(items), 0
    for at, item in enumerate(items):
        may_be_more = at < doubted_until
        if may_be_more and _is_typed_as_more(item, entries[-1]):
            entries[-1] = entries[-1]._replace(text=entries[-1].text + _as_typed(item))
            continue
        unsure = _may_carry_on(item, items[at + 1 : at + MAX_PIECES_OF_AN_ANSWER], usual)
        doubted_until = max(doubted_until, at + 1 + len(unsure))
        if may_be_more or unsure or runs_on(item.text, own_line=item.own_line):
            item = item._replace(doubt=item.doubt or Doubt.BOUNDARY)
        entries.append(item)
    return entries


def _in_a_pattern(items: list[BlockItem]) -> set[int]:
    """The lines of a long list, but for a few that alone start with a capital.

    Asking about every one of them would overflow the form.
    """
    if len(items) < ENTRIES_THAT_SHOW_A_PATTERN:
        return set()
    lines = {item.line for item in items}
    capitals = {item.line for item in items if item.text[:1].isupper()}
    return lines - capitals if len(capitals) <= MAX_OUT_OF_PATTERN else lines


def _with_colon(item: BlockItem) -> BlockItem:
    text = dash_as_colon(item.text)
    return item if text == item.text else item._replace(text=text, doubt=Doubt.DASH)


def _has_open_answer(item: BlockItem) -> bool:
    """Whether it has an answer with no quotes to show where that ends."""
    _, colon, answer = blank_quotes(item.text).partition(":")
    return bool(colon) and not re.fullmatch(r'\s*"_*"\.?', answer)


def _may_carry_on(entry: BlockItem, following: list[BlockItem], usual: set[int]) -> list[BlockItem]:
    """The items after an entry that could be its answer, or more of it."""
    if _has_open_answer(entry):
        return list(takewhile(lambda item: not _is_plainly_new(item, entry, usual), following))
    if not following or following[0].gap != "\n":
        return [item for item in following[:1] if not _follows_a_separator(item)]
    below = list(takewhile(lambda item: item.line == following[0].line, following))
    typed = "".join(map(_as_typed, below)).strip()
    is_sentence = all(map(_is_bare, below)) and re.search(r"\s.*[.!]$", typed)
    is_sibling = entry.lead.strip() and _layout(below[0]) == _layout(entry)
    is_finished = '"' in blank_quotes(entry.text) or entry.text.endswith(".")
    return below if is_sentence and not (is_sibling or is_finished) else []


def _is_plainly_new(item: BlockItem, entry: BlockItem, usual: set[int]) -> bool:
    """On a like line of its own, with a modifier, a subject or a colon.

    "Warning: they bite" has a colon too. So that needs a bullet, a blank line above it, or a long
    list of lines that start alike.
    """
    if item.gap != "\n" or _layout(item) != _layout(entry):
        return False
    text = plain_dashes(item.text)
    is_set_off = bool(item.lead.strip()) or item.line > entry.line + 1 or item.line in usual
    return bool(_SUBJECT_OR_MODIFIER.search(text) or (is_set_off and _NAME_AND_COLON.match(text)))


def _is_typed_as_more(item: BlockItem, entry: BlockItem) -> bool:
    """Whether it has no mark of an entry, and stands on this entry's line or is nested under it."""
    if not _is_bare(item):
        return False
    if item.gap == "\n":
        return _has_open_answer(entry) and len(_layout(item)) > len(_layout(entry))
    return _follows_a_separator(item) and (_has_open_answer(entry) or _is_bare(entry))


def _is_bare(item: BlockItem) -> bool:
    """Whether it has no answer, and does not end in a subject or a modifier."""
    text = blank_quotes(item.text)
    return not (_NAME_AND_COLON.match(text) or re.match(r'[^.!?]*(?:[\]"]\.?|\([A-Z].*\))$', text))


def _follows_a_separator(item: BlockItem) -> bool:
    return bool(re.search("[,;|]", item.gap))


def _layout(item: BlockItem) -> str:
    return re.sub("[0-9]", "", item.lead)


def _as_typed(item: BlockItem) -> str:
    """With what parts it from the item before. A line break is a space, and a bullet stays."""
    return (f" {item.lead.lstrip()}" if item.gap == "\n" else item.gap) + item.text


def series_rows(text: str) -> list[str]:
    """The finds typed into a box of their own, one on each line."""
    rows = plain_spaces(text).splitlines()
    return [re.sub(rf"^\s*{BULLET}", "", row) for row in rows if row.strip()]


def series_with_dashes(text: str) -> Guess | None:
    rows = series_rows(text)
    mended = [dash_as_colon(row) for row in rows]
    return Guess("\n".join(mended), Doubt.DASH.value) if mended != rows else None


def guess_from(statements: list[Statement]) -> Guess | None:
    """Lists of unsure entries as a block that has one on each line."""
    lines, switches = [], []
    for statement in statements:
        items = list(statement.items)
        name = f" {items.pop(0).text}" if statement.label == "Series" else ""
        lines.append(f"{statement.label}:{name}")
        for item in items:
            text = item.text
            if runs_on(text, own_line=item.own_line) and (switch := SWITCH_AT_THE_END.search(text)):
                text = text[: switch.start()].rstrip(" ,")
                switches.append(f"{switch[1]}: yes")
            lines += [f"- {entry}" for entry in cut_after_quotes(text)]
    doubts = (item.doubt for statement in statements for item in statement.items if item.doubt)
    reason = next(doubts, Doubt.BOUNDARY).value
    return Guess("\n".join([*lines, *dict.fromkeys(switches)]), reason) if lines else None
