"""The entries of a block whose ends or roles are a guess, and how they are put to its writer."""

import re
from itertools import takewhile

from readers.guesses import Guess
from readers.sources.labels import TOPIC_LISTS
from readers.sources.run_ons import (
    BULLET,
    cut_at_bullets,
    cut_where_likely,
    dash_as_colon,
    runs_on,
)
from readers.sources.statements import BlockItem, Doubt, Statement
from rules.text.lists import blank_quotes, split_outside_brackets
from rules.text.names import plain_dashes, plain_spaces

WORDS_IN_A_USUAL_NAME = 3
MAX_PIECES_OF_AN_ANSWER = 50
ENTRIES_THAT_SHOW_A_PATTERN = 12
MAX_OUT_OF_PATTERN = 5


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
    at, usual = 0, _in_a_pattern(items)
    while at < len(items):
        entry, following = items[at], items[at + 1 : at + MAX_PIECES_OF_AN_ANSWER]
        unsure = _may_carry_on(entry, following, usual)
        joined = _likely_rest(entry, unsure)
        if unsure or runs_on(entry.text, own_line=entry.own_line):
            entry = _in_doubt(entry)
        entries.append(_with_more(entry, joined))
        at += 1 + len(joined)
        items[at : at + len(unsure) - len(joined)] = map(_in_doubt, unsure[len(joined) :])
    return entries


def _in_a_pattern(items: list[BlockItem]) -> set[int]:
    """The lines of a long list, but for a few that alone start with a capital."""
    if len(items) < ENTRIES_THAT_SHOW_A_PATTERN:
        return set()
    lines = {item.line for item in items}
    capitals = {item.line for item in items if item.text[:1].isupper()}
    return lines - capitals if len(capitals) <= MAX_OUT_OF_PATTERN else lines


def _in_doubt(item: BlockItem) -> BlockItem:
    return item._replace(doubt=item.doubt or Doubt.BOUNDARY)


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
        return [item for item in following[:1] if not re.search("[,;|]", item.gap)]
    below = list(takewhile(lambda item: item.line == following[0].line, following))
    is_sentence = all(map(_is_bare, below)) and re.search(r"\s.*[.!]$", _joined(below).strip())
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
    has_colon = re.search(r"^[^.!?]*:(?![0-9/])", text)
    return bool(re.search(r"\[[+-]|\([A-Z]", text) or (has_colon and is_set_off))


def _layout(item: BlockItem) -> str:
    return re.sub("[0-9]", "", item.lead)


def _is_bare(item: BlockItem) -> bool:
    """Whether it has neither an answer nor a modifier, which only an entry would have."""
    first_sentence = re.split(r"[.!?]\s", blank_quotes(item.text))[0]
    return not re.search(r':(?![0-9/])|[\]"]\.?$', first_sentence)


def _likely_rest(entry: BlockItem, unsure: list[BlockItem]) -> list[BlockItem]:
    """What is proposed as more of the answer: all of it, but for names after a sentence's end."""
    if not _has_open_answer(entry):
        return [item for item in unsure if item.line != entry.line]
    rest = list(takewhile(lambda item: _is_bare(item) or _is_sub_item(item, entry), unsure))
    while rest and _is_name(rest[-1], [entry, *rest][-2], entry):
        rest.pop()
    return rest


def _is_sub_item(item: BlockItem, entry: BlockItem) -> bool:
    return len(_layout(item)) > len(_layout(entry)) and entry.text.endswith(":")


def _is_name(item: BlockItem, before: BlockItem, entry: BlockItem) -> bool:
    is_under = len(_layout(item)) > len(_layout(entry)) or entry.text.endswith(":")
    is_short = len(re.sub(r"\(.*\)", "", item.text).split()) <= WORDS_IN_A_USUAL_NAME
    is_parted = item.gap.strip(" ") in ("\n", ";") or before.text.endswith((".", "!"))
    is_like_one = is_short and not item.text.endswith((".", "!"))
    return is_like_one and not is_under and (is_parted or item.text.endswith(")"))


def _with_more(entry: BlockItem, rest: list[BlockItem]) -> BlockItem:
    colon = ":" if rest and not _has_open_answer(entry) else ""
    return entry._replace(text=entry.text + colon + _joined(rest))


def _joined(items: list[BlockItem]) -> str:
    """As one line, in which any bullets still show."""
    gaps = (f" {item.lead.lstrip()}" if item.gap == "\n" else item.gap for item in items)
    return "".join(gap + item.text for gap, item in zip(gaps, items, strict=True))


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
            is_run = runs_on(item.text, own_line=item.own_line)
            entries, switch = cut_where_likely(item.text) if is_run else ([item.text], None)
            lines += [f"- {entry}" for entry in entries]
            switches += [f"{switch}: yes"] if switch else []
    doubts = (item.doubt for statement in statements for item in statement.items if item.doubt)
    reason = next(doubts, Doubt.BOUNDARY).value
    return Guess("\n".join([*lines, *dict.fromkeys(switches)]), reason) if lines else None
