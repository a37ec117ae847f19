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
    require_one_entry,
)
from readers.sources.statements import Doubt, Item, Statement
from rules.errors import Refusal
from rules.text.lists import blank_quotes, split_outside_brackets

WORDS_IN_A_USUAL_NAME = 3
MAX_PIECES_OF_AN_ANSWER = 50


def with_doubts(statement: Statement) -> Statement:
    """A list with its likeliest entries. A series starts with its own name, as an item."""
    if statement.label not in TOPIC_LISTS or not statement.items:
        return statement
    if statement.label != "Series":
        return statement._replace(items=_entries(statement.items))
    head, *members = series_items(statement.items)
    return statement._replace(items=[head, *_entries(members)])


def series_items(items: list[Item]) -> list[Item]:
    """Part the name of a series from any finds that follow its equals sign."""
    first = items[0]
    head = next(iter(split_outside_brackets(first.text, "=:")), "")
    rest = first.text[first.text.find(head) + len(head) :].strip().lstrip("=: ")
    finds = [Item(first.line, text, gap=" ") for text in cut_at_bullets(rest) or [rest] if text]
    return [first._replace(text=head), *finds, *items[1:]]


def _entries(items: list[Item]) -> list[Item]:
    items = [_with_colon(item) for item in items]
    entries: list[Item] = []
    at = 0
    while at < len(items):
        entry, following = items[at], items[at + 1 : at + MAX_PIECES_OF_AN_ANSWER]
        rest = _rest_of_answer(entry, following)
        if rest:
            gaps = [" " if each.gap == "\n" else each.gap for each in rest]
            gaps[0] = gaps[0] if _has_open_answer(entry) else ": "
            more = "".join(gap + each.text for gap, each in zip(gaps, rest, strict=True))
            entry = entry._replace(text=entry.text + more)
        is_cut = entries and _is_unsure_end(entries[-1], entry)
        if rest or is_cut or (following and _is_unsure_end(entry, following[0])):
            entry = entry._replace(doubt=entry.doubt or Doubt.BOUNDARY)
        entries.append(entry)
        at += 1 + len(rest)
    return entries


def _with_colon(item: Item) -> Item:
    text = dash_as_colon(item.text)
    return item if text == item.text else item._replace(text=text, doubt=Doubt.DASH)


def _has_open_answer(item: Item) -> bool:
    """Whether it has an answer with no quotes to show where that ends."""
    _, colon, answer = blank_quotes(item.text).partition(":")
    return bool(colon) and not re.fullmatch(r'\s*"_*"\.?', answer)


def _is_unsure_end(item: Item, following: Item) -> bool:
    is_parted = bool(re.search("[,;|]", following.gap))
    return following.gap != "\n" and (_has_open_answer(item) or not is_parted)


def _rest_of_answer(entry: Item, following: list[Item]) -> list[Item]:
    """The pieces after an entry, up to the last one that reads as a sentence and not a name."""
    if not _has_open_answer(entry):  # only a sentence on the line below can answer a bare name
        starts_a_line = following and following[0].gap == "\n"
        if not starts_a_line or '"' in blank_quotes(entry.text) or entry.text.endswith("."):
            return []
        below = list(takewhile(lambda i: i.line == following[0].line and _is_bare(i), following))
        is_long = sum(len(item.text.split()) for item in below) > WORDS_IN_A_USUAL_NAME
        return below if is_long and below[-1].text.endswith((".", "!")) else []
    bare = list(takewhile(_is_bare, following))
    ends = [count for count, item in enumerate(bare, 1) if _is_prose(item, entry)]
    return bare[: max(ends, default=1 if entry.text.endswith(":") else 0)]


def _is_bare(item: Item) -> bool:
    """Whether it has none of the marks of an entry: a bullet, brackets or an answer."""
    first_sentence = re.split(r"[.!?]\s", blank_quotes(item.text))[0]
    return not (item.own_line or re.search(r':(?![0-9/])|[\])"]\.?$', first_sentence))


def _is_prose(item: Item, entry: Item) -> bool:
    if item.line != entry.line:
        return item.text.endswith((".", "!"))
    is_long = len(item.text.split()) > WORDS_IN_A_USUAL_NAME
    is_in_a_number = item.gap == "," and item.text[0].isdigit()
    return is_long or is_in_a_number or bool(re.search(r"[.!](?:\s|$)", item.text))


def series_rows(text: str) -> list[str]:
    """The finds typed into a box of their own, one on each line."""
    return [re.sub(rf"^\s*{BULLET}", "", row) for row in text.splitlines() if row.strip()]


def series_with_dashes(text: str) -> Guess | None:
    rows = series_rows(text)
    mended = [dash_as_colon(row) for row in rows]
    return Guess("\n".join(mended), Doubt.DASH.value) if mended != rows else None


def runs_on(item: Item) -> bool:
    try:
        require_one_entry(item.text, own_line=item.own_line)
    except Refusal:
        return True
    return False


def guess_from(statements: list[Statement]) -> Guess | None:
    """Lists of unsure entries as a block that has one on each line."""
    lines, switches = [], []
    for statement in statements:
        items = list(statement.items)
        name = f" {items.pop(0).text}" if statement.label == "Series" else ""
        lines.append(f"{statement.label}:{name}")
        for item in items:
            entries, switch = cut_where_likely(item.text) if runs_on(item) else ([item.text], None)
            lines += [f"- {entry}" for entry in entries]
            switches += [f"{switch}: yes"] if switch else []
    doubts = (item.doubt for statement in statements for item in statement.items if item.doubt)
    reason = next(doubts, Doubt.BOUNDARY).value
    return Guess("\n".join([*lines, *dict.fromkeys(switches)]), reason) if lines else None
