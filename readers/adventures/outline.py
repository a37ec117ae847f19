"""A Markdown file as headings, each with the lists, quotations and prose that stand under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from readers.adventures import Unreadable
from readers.adventures.inline import OpenComment, shielded_words

MAX_LINES = 100_000
MAX_TOKENS = 200_000  # five make an item of a list
MAX_NESTING = 14  # two make a level of a list
MAX_PARAGRAPH = 20_000
MAX_MARKS = 200_000  # of bold, links and the like, which are slow to read

# What word processors and hurried typing make of the start of a line.
_RESPELLINGS = [
    (re.compile(pattern, re.MULTILINE), markdown)
    for pattern, markdown in (
        (r"^( {0,8})\\([>*+-])(?=\s)", r"\1\2"),
        (r"^(?:\\#|#){1,6}(?=\s)", lambda found: found[0].replace("\\", "")),
        (r"^([ \t]{0,12})[•◦▪●○‐‑‒–—―−][ \t\xa0]", r"\1- "),
        (r"^([ \t]{0,12}(?:#{1,6}|[*+>-]))\xa0", r"\1 "),
        (r"^(#{2,3})(?=[^\W\d])|^(-)(?=[A-Za-z][A-Za-z _]{1,20}:)", r"\1\2 "),
        (r"^[ \t\xa0]*+$(?<=\xa0)", ""),
    )
]
_ANCHOR = re.compile(r"\{#[^{}\s]{0,200}\}$")
_CALLOUT = re.compile(r"\\?\[\\?!([\w |-]{1,60})\\?\][+-]? *(.*)\n?")
# The kind or title of a callout that is the GM's alone. "The secret door" is not such a title.
_PRIVATE_CALLOUT = re.compile(r"(?i)\b[gd]m|^\W*(secret|spoiler)s?\W*$")
_COMMENTS = {"<!--": "-->", "%%": "%%"}


class Text(NamedTuple):
    line: int
    markdown: str
    depth: int = 0  # in a list: 0 for an item, and more for what stands under one

    def words(self, line_break: str = " ") -> str:
        if len(self.markdown) > MAX_PARAGRAPH:
            raise Unreadable(
                self.line, f"This paragraph has over {MAX_PARAGRAPH:,} characters. Split it."
            )
        try:
            return shielded_words(self.markdown, line_break)
        except OpenComment as closer:
            raise Unreadable(
                self.line,
                f"This comment does not end in its paragraph. Close it with {closer}, "
                "or start it on a line of its own, outside any list or quotation.",
            ) from None


@dataclass
class MarkdownBlock:
    kind: Literal["list", "quotation", "prose", "verbatim"]
    texts: list[Text]
    line: int
    header: list[Text] = field(default_factory=list)  # a table's first row
    is_unmarked: bool = False  # prose straight after a list or quotation, with no blank line
    is_callout: bool = False


@dataclass
class HeadedText:
    level: int  # of its heading; 0 for what stands above the first
    heading: Text
    passages: list[MarkdownBlock] = field(default_factory=list)


class _Tokens(list[Token]):
    """Stops the parser at the limits, before a file has cost much time or memory."""

    line = 1

    def append(self, token: Token) -> None:
        if self and self[-1].map:
            self.line = self[-1].map[0] + 1
        if len(self) >= MAX_TOKENS:
            raise Unreadable(self.line, "By here the file has too many items. Split it in two.")
        if token.level > MAX_NESTING:
            raise Unreadable(self.line, "This is nested too deeply. Use fewer levels.")
        super().append(token)


def _unmarked_line(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """Markdown would add such a line to the item or quotation above, and players would hear it."""
    return silent and (state.parentType == "blockquote" or state.sCount[line] < state.blkIndent)


def _comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A comment of several lines, which may hold headings and blank lines."""
    start = state.bMarks[line] + state.tShift[line]
    opener = next((each for each in _COMMENTS if state.src.startswith(each, start)), None)
    if opener is None or state.level:
        return False
    closes = state.src.find(_COMMENTS[opener], start + len(opener))
    if closes < 0:
        raise Unreadable(line + 1, f"This comment never ends. Close it with {_COMMENTS[opener]}.")
    if closes < state.eMarks[line]:
        return False
    if not silent:
        state.line = min(line + state.src.count("\n", start, closes) + 1, end)
    return True


_parser = MarkdownIt("zero", {"maxNesting": 2 * MAX_NESTING}).use(front_matter_plugin)
_parser.enable(["table", "fence", "blockquote", "hr", "list", "heading", "lheading"])
_parser.block.ruler.before(
    "table", "unmarked", _unmarked_line, {"alt": ["paragraph", "blockquote"]}
)
_parser.block.ruler.before("table", "comment", _comment, {"alt": ["paragraph"]})


def outline(text: str) -> list[HeadedText]:
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").replace("\0", "\ufffd")
    if text.count("\n") > MAX_LINES:
        raise Unreadable(MAX_LINES, f"A file can have {MAX_LINES:,} lines. Split it in two.")
    if extra := next(islice(re.finditer(r"[*_`&<\[%\\]|~~", text), MAX_MARKS, None), None):
        line = text.count("\n", 0, extra.start()) + 1
        raise Unreadable(line, "By here the file has too much formatting. Split it in two.")
    for pattern, markdown in _RESPELLINGS:
        text = pattern.sub(markdown, text)
    tokens = _Tokens()
    _parser.block.parse(text, _parser, {}, tokens)
    rows, sections = text.split("\n"), [HeadedText(0, Text(1, ""))]
    starts = [at for at, token in enumerate(tokens) if not token.level and token.nesting >= 0]
    for start, end in pairwise([*starts, len(tokens)]):
        first = tokens[start]
        if first.type == "heading_open" and not _is_prose_above_a_rule(first, tokens[start + 1]):
            heading = _ANCHOR.sub("", tokens[start + 1].content)
            sections.append(HeadedText(int(first.tag[1]), Text(_line_of(first), heading)))
        elif first.type not in ("hr", "front_matter"):
            _add(sections[-1].passages, _passage(tokens[start:end]), rows)
    return sections


def _is_prose_above_a_rule(heading: Token, inline: Token) -> bool:
    """Markdown makes a heading of any text that has --- straight under it."""
    return heading.markup == "-" and bool(re.search(r"\n|[.!?][\"”]?$|-[0-9]+$", inline.content))


def _add(passages: list[MarkdownBlock], new: MarkdownBlock, rows: Sequence[str]) -> None:
    """Lists that differ only in their bullets are one list."""
    last = passages[-1].kind if passages else None
    if last == new.kind == "list" and not new.header:
        passages[-1].texts += new.texts
        return
    if new.kind == "prose" and last in ("list", "quotation"):
        new.is_unmarked = bool(rows[new.line - 2].strip())
    passages.append(new)


def _passage(tokens: Sequence[Token]) -> MarkdownBlock:
    first, line = tokens[0], _line_of(tokens[0])
    if first.type == "fence":
        if first.map and first.content.count("\n") != first.map[1] - first.map[0] - 2:
            raise Unreadable(line, f"This block never ends. Close it with {first.markup}.")
        return MarkdownBlock("verbatim", [Text(line, first.content.strip())], line)
    if first.type == "table_open":
        header, *rows = _rows(tokens)
        return MarkdownBlock("list", [_as_item(row) for row in rows], line, header)
    if first.type == "blockquote_open":
        return _quotation(list(_texts(tokens)), line)
    return MarkdownBlock("list" if "list" in first.type else "prose", list(_texts(tokens)), line)


def _texts(tokens: Sequence[Token]) -> Iterator[Text]:
    """An item's first paragraph is the item. All else in it is deeper."""
    for at, token in enumerate(tokens):
        if token.type in ("inline", "fence"):
            is_item = token.level == 3 and tokens[at - 2].type == "list_item_open"
            yield Text(_line_of(token), token.content, depth=0 if is_item else 1)


def _quotation(texts: list[Text], line: int) -> MarkdownBlock:
    """A callout's first line is its title, unless that is all that it has."""
    callout = _CALLOUT.match(texts[0].markdown) if texts else None
    if not callout:
        return MarkdownBlock("quotation", _with_no_callout(texts), line)
    rest = texts[0].markdown[callout.end() :]
    title = Text(line, callout[2])
    body = [Text(line, rest), *texts[1:]] if rest else texts[1:]
    labels = [*re.split("[ |_-]", callout[1]), title.markdown if body else ""]
    if any(map(_PRIVATE_CALLOUT.search, labels)):
        return MarkdownBlock("prose", [title, *body], line)
    return MarkdownBlock("quotation", _with_no_callout(body or [title]), line, is_callout=True)


def _with_no_callout(told: list[Text]) -> list[Text]:
    for text in told:
        if any(_CALLOUT.match(row.lstrip()) for row in text.markdown.split("\n")):
            raise Unreadable(
                text.line,
                "This quotation has a callout in it, which players would be told. "
                "Move that out, with a blank line before it.",
            )
    return told


def _rows(tokens: Sequence[Token]) -> list[list[Text]]:
    rows: list[list[Text]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(Text(_line_of(token), token.content))
    return rows


def _as_item(cells: Sequence[Text]) -> Text:
    filled = [re.sub(r":(?=[*_]{0,2}$)", "", cells[0].markdown), *(c.markdown for c in cells[1:])]
    return Text(cells[0].line, ": ".join(filter(None, filled)))


def first_row(passage: MarkdownBlock) -> Text | None:
    """A table's first row as an item. It may name the columns, or be an item like the rest."""
    return _as_item(passage.header) if passage.header else None


def _line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1
