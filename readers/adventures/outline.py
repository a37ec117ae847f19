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
from readers.adventures.inline import shielded_words
from rules.adventures.pieces import KIND_TITLES
from rules.text.asides import COMMENTS, SPOILER_START, TO_THE_END, Parted, closing_tags, parted
from rules.text.names import DASHES, plain_spaces

MAX_LINES = 100_000
MAX_TOKENS = 200_000  # five make an item of a list
MAX_NESTING = 30  # two make a level of a list
MAX_PARAGRAPH = 20_000
MAX_MARKS = 200_000  # of bold, links and the like, which are slow to read

# What word processors and hurried typing make of the start of a line.
_RESPELLINGS = [
    (re.compile(pattern, re.MULTILINE), markdown)
    for pattern, markdown in (
        (r"^( {0,8})\\([>*+-])(?=\s)", r"\1\2"),
        (r"^(?:\\#|#){1,6}(?=\s)", lambda found: found[0].replace("\\", "")),
        (rf"^([ \t]{{0,12}})[•◦▪●○{DASHES}][ \t]", r"\1- "),
        (r"^(#{2,3})(?=[^\W\d])|^(-)(?=[A-Za-z][A-Za-z _]{1,20}:)", r"\1\2 "),
        # Spoilers, whose marks would be taken for a quotation's or a table's.
        (r"^([ \t>*+0-9.)-]{0,40}?)>(?=\\?!(?!\[)|!\[.{0,2000}!<)", rf"\1{SPOILER_START}"),
        (r"(?<![\\|])\|\|(?![ :-]*+\|)([^|\n]++)\|\|", r"\\|\\|\1\\|\\|"),
    )
]
_ANCHOR = re.compile(r"\{#[^{}\s]{0,200}\}$")
# The only callouts that can be told, and only with no title.
_TOLD_CALLOUT = re.compile(r"(?i)\\?\[\\?!(?:quote|cite|read[ _-]?aloud)\\?\]\+?[ \t]*(?:\n|$)")
BULLET = "•"
_TITLE = re.compile(r"(?im)^title:(.*)")
_PIECE = re.compile(rf"(?im)^## \W*(?:{'|'.join(KIND_TITLES)}):")  # which must not be swallowed
# An editor that wraps lines ends them between these widths. Any other line was meant to end.
_MEANT_BREAK = re.compile(r"(?m)^(.{1,59}|.{121,})(?<!\\)\n[ \t]*")
_BREAKS = re.compile(r"<br>(?:\s*+<br>)+\s*")


class Text(NamedTuple):
    """A paragraph, an item or a cell."""

    line: int
    markdown: str
    parts: Parted
    depth: int = 0  # in a list: 0 for an item, and more for what stands under one
    bullet: str = ""  # such as "•" or "2.", if it starts an item
    is_row: bool = False  # of a table
    is_covered: bool = False  # by a mark that was opened above it, so that it cannot be told

    def words(self, line_break: str = " ") -> str:
        """Without what is marked as the GM's."""
        if len(self.parts.open) > MAX_PARAGRAPH:
            raise Unreadable(
                self.line, f"This paragraph has over {MAX_PARAGRAPH:,} characters. Split it."
            )
        return shielded_words(self.parts.open, line_break)

    def in_full(self) -> str:
        return _for_gm(self.parts.whole)

    def asides(self) -> list[str]:
        return [words for each in self.parts.asides if (words := _for_gm(each))]


def _for_gm(markdown: str) -> str:
    """A paragraph that would be slow to read keeps its marks."""
    if len(markdown) > MAX_PARAGRAPH:
        return markdown
    return shielded_words(_BREAKS.sub("<br><br>", _MEANT_BREAK.sub(r"\1<br>", markdown)))


@dataclass
class MarkdownBlock:
    kind: Literal["list", "quotation", "prose", "verbatim"]
    texts: list[Text]
    line: int
    header: Text | None = None  # a table's first row, which may name the columns or be an item
    is_unmarked: bool = False  # prose straight after a list or quotation, with no blank line
    is_callout: bool = False


@dataclass
class HeadedText:
    level: int  # of its heading; 0 for what stands above the first
    heading: Text  # above the first, the title in the front matter
    passages: list[MarkdownBlock] = field(default_factory=list)

    @property
    def lists(self) -> list[MarkdownBlock]:
        return [each for each in self.passages if each.kind == "list"]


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
    opener = next((each for each in COMMENTS if state.src.startswith(each, start)), None)
    if opener is None or state.level:
        return False
    closes = state.src.find(COMMENTS[opener], start + len(opener))
    if closes < 0 and _PIECE.search(state.src, start):
        raise Unreadable(line + 1, f"This comment never ends. Close it with {COMMENTS[opener]}.")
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
    text = re.sub(r"\r\n?", "\n", plain_spaces(text)).lstrip("\ufeff").replace("\0", "\ufffd")
    if text.count("\n") > MAX_LINES:
        raise Unreadable(MAX_LINES, f"A file can have {MAX_LINES:,} lines. Split it in two.")
    if extra := next(islice(re.finditer(r"[*_`&<\[%\\]|~~", text), MAX_MARKS, None), None):
        line = text.count("\n", 0, extra.start()) + 1
        raise Unreadable(line, "By here the file has too much formatting. Split it in two.")
    for pattern, markdown in _RESPELLINGS:
        text = pattern.sub(markdown, text)
    tokens = _Tokens()
    _parser.block.parse(text, _parser, {}, tokens)
    rows, sections = text.split("\n"), [HeadedText(0, Text(1, "", parted("")))]
    reader = _BlockReader(text)
    starts = [at for at, token in enumerate(tokens) if not token.level and token.nesting >= 0]
    for start, end in pairwise([*starts, len(tokens)]):
        first = tokens[start]
        if first.type == "heading_open" and not _is_prose_above_a_rule(first, tokens[start + 1]):
            sections.append(HeadedText(int(first.tag[1]), reader.heading(tokens[start + 1])))
        elif first.type == "front_matter" and (title := _TITLE.search(first.content)):
            sections[0].heading = Text(1, "", parted(title[1].strip().strip("\"'")))
        elif first.type not in ("hr", "front_matter"):
            is_joined = bool(rows[_line_of(first) - 2].strip())
            _add(sections[-1].passages, reader.block(tokens[start:end], is_joined), is_joined)
    return sections


def _is_prose_above_a_rule(heading: Token, inline: Token) -> bool:
    """Markdown makes a heading of any text that has --- straight under it."""
    return heading.markup == "-" and bool(re.search(r"\n|[.!?][\"”]?$|-[0-9]+$", inline.content))


def _add(passages: list[MarkdownBlock], new: MarkdownBlock, is_joined: bool) -> None:
    """Lists that differ only in their bullets are one list."""
    last = passages[-1].kind if passages else None
    if last == new.kind == "list" and not new.header:
        passages[-1].texts += new.texts
        return
    if new.kind == "prose" and last in ("list", "quotation"):
        new.is_unmarked = is_joined
    passages.append(new)


class _BlockReader:
    """Takes the file's blocks in order, since a mark may open in one and close in another."""

    def __init__(self, file: str) -> None:
        self.closed = closing_tags(file) | {mark for mark in ("!<", "-->") if mark in file}
        self.closed |= {"%%"} if file.count("%%") > 1 else set()
        self.closed |= {end for start, end in COMMENTS.items() if f"\n{start}" in f"\n{file}"}
        self.awaited: tuple[str, ...] = ()
        self.is_in_callout = False

    def heading(self, inline: Token) -> Text:
        """It ends a spoiler, and an element that is never closed."""
        self.is_in_callout = False
        self.awaited = tuple(each for each in self.awaited if each in self.closed and each != "!<")
        return self._text(_line_of(inline), _ANCHOR.sub("", inline.content))

    def block(self, tokens: Sequence[Token], is_joined: bool) -> MarkdownBlock:
        """A line with no > does not end a callout. Only a blank line, or a list, does."""
        goes_on = is_joined and tokens[0].type in ("paragraph_open", "blockquote_open")
        if goes_on and self.is_in_callout:
            self.awaited += (TO_THE_END,)
        block = self._block(tokens)
        if not (goes_on and self.is_in_callout):
            self.is_in_callout = any(TO_THE_END in text.parts.awaited for text in block.texts)
        return block

    def _block(self, tokens: Sequence[Token]) -> MarkdownBlock:
        first, line = tokens[0], _line_of(tokens[0])
        if first.type == "fence":
            lines = first.map[1] - first.map[0] if first.map else 0
            if first.content.count("\n") != lines - 2 and _PIECE.search(first.content):
                raise Unreadable(line, f"This block never ends. Close it with {first.markup}.")
            content = first.content.strip()
            return MarkdownBlock("verbatim", [Text(line, content, parted(""))], line)
        if first.type == "table_open":
            header, *rows = self._rows(tokens)
            return MarkdownBlock("list", rows, line, header)
        if first.type == "blockquote_open":
            return self._quotation(tokens)
        texts = []
        for text in _paragraphs(tokens):
            texts.append(self._text(*text))
            self._end_paragraph()
        return MarkdownBlock("list" if "list" in first.type else "prose", texts, line)

    def _quotation(self, tokens: Sequence[Token]) -> MarkdownBlock:
        """Any other callout is an aside that runs to the end of the quotation."""
        paragraphs = list(_paragraphs(tokens))
        callout = _TOLD_CALLOUT.match(paragraphs[0].markdown) if paragraphs else None
        if callout:
            paragraphs[0] = paragraphs[0]._replace(markdown=paragraphs[0].markdown[callout.end() :])
        texts = [self._text(*each) for each in paragraphs]
        self._end_paragraph()
        is_told = any(text.parts.open.strip(" *_") for text in texts if not text.is_covered)
        kind: Literal["quotation", "prose"] = "quotation" if is_told else "prose"
        return MarkdownBlock(kind, texts, _line_of(tokens[0]), is_callout=bool(callout))

    def _rows(self, tokens: Sequence[Token]) -> Iterator[Text]:
        """Each as an item, with colons between its cells."""
        cells: list[Token] = []
        for token in tokens:
            if token.type == "inline":
                cells.append(token)
            elif token.type == "tr_close":
                first = re.sub(r":(?=[*_]{0,2}$)", "", cells[0].content)
                item = ": ".join(filter(None, [first, *(cell.content for cell in cells[1:])]))
                yield self._text(_line_of(cells[0]), item, bullet=BULLET)._replace(is_row=True)
                self._end_paragraph()
                cells = []

    def _text(self, line: int, markdown: str, depth: int = 0, bullet: str = "") -> Text:
        parts, before = parted(markdown, closed=self.closed), self.awaited
        self.awaited = parts.awaited
        if before:
            carried = parted(markdown, before, self.closed)
            parts, self.awaited = parts._replace(whole=carried.whole), carried.awaited
        return Text(line, markdown, parts, depth, bullet, is_covered=bool(before))

    def _end_paragraph(self) -> None:
        ending = {TO_THE_END, *({"!<", *COMMENTS.values()} - self.closed)}
        self.awaited = tuple(each for each in self.awaited if each not in ending)


class _Paragraph(NamedTuple):
    line: int
    markdown: str
    depth: int
    bullet: str


def _paragraphs(tokens: Sequence[Token]) -> Iterator[_Paragraph]:
    """An item's first paragraph is the item. All else in it is deeper."""
    items = 0
    for at, token in enumerate(tokens):
        items += token.nesting if token.tag == "li" else 0
        if token.type in ("inline", "fence"):
            above = tokens[at - 2]
            is_item = above.type == "list_item_open" and tokens[at - 1].type != "blockquote_open"
            bullet = (f"{above.info}." if above.info else BULLET) if is_item else ""
            yield _Paragraph(_line_of(token), token.content, items - is_item, bullet)


def _line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1
