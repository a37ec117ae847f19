"""Text that holds several characters: whole stat blocks, or lines of "Ann: ST 11, Masonry-12"."""

import re
from collections.abc import Iterator

from readers.sheets.draft import tidy, within
from readers.sheets.entries import entries, masked, pieces
from readers.sheets.markup import normalized
from readers.sheets.text import HEADING, is_stat, is_title, read_text
from rules.characters import Sheet
from rules.errors import Refusal
from rules.names import fold
from rules.skills import known_skill

MAX_SHEETS = 200

_ATTRIBUTE = re.compile(r"\b(ST|DX|IQ|HT)[ :=]*\d+\**(?= ?[;,\[(]|\.?$| [A-Z]{2})", re.IGNORECASE)
_ATTRIBUTE_LINE = re.compile(rf"(?:(?:primary )?attributes: ?)?{_ATTRIBUTE.pattern}", re.IGNORECASE)
_NAME_THEN_SCORES = re.compile(r"(?i)([^:;]{1,60}?)[,-]? (?:- )?((?:ST|DX|IQ|HT)[ :=]*\d.*)")
_NAME_LINE = re.compile(r"(?i)(character )?name ?:")


def read_blocks(text: str) -> list[Sheet]:
    blocks = []
    for block in _blocks(_lines(normalized(text))):
        blocks.append(block)
        within(len(blocks), MAX_SHEETS, "stat blocks")
    sheets = []
    for block in blocks:
        try:
            sheets.append(read_text("\n".join(block)))
        except Refusal as refusal:
            if len(blocks) == 1:
                raise
            raise Refusal(f"In the block that starts “{tidy(block[0], 40)}”: {refusal}") from None
    return sheets


def _lines(text: str) -> Iterator[str]:
    """A command's option has no line breaks, so there "Ann: ST 11; Bo: ST 12" is two lines."""
    for line in _labelled(text.split("\n")):
        start = 0
        for cut in re.finditer(r"; ?(?=([^;]{1,200}))", masked(line)) if _label(line) else ():
            if _label(line[slice(*cut.span(1))]):
                yield line[start : cut.start()]
                start = cut.end()
        yield line[start:]


def _labelled(lines: list[str]) -> list[str]:
    """If every line is like "Ann - ST 11, Masonry-12" or "Ann ST 11", each is a character."""
    found = [_NAME_THEN_SCORES.fullmatch(line) for line in lines if line]
    named = [each for each in found if each and _is_name(each[1]) and not known_skill(each[1])]
    return [f"{each[1]}: {each[2]}" for each in named] if len(named) == len(found) else lines


def _is_name(text: str) -> bool:
    return is_title(text) and not is_stat(text)


def _blocks(lines: Iterator[str]) -> Iterator[list[str]]:
    block: list[str] = []
    attributes: set[str] = set()
    last_stats = -1  # the block's last line that holds stats
    headings: set[str] = set()
    skilled = False
    for line in lines:
        headed = bool(headings)
        heading = HEADING.match(masked(line))
        section = fold(heading[0]).strip(" :-") if heading and not heading["name"] else None
        label = None if headed else _label(line)
        stats = bool(label) or _holds_stats(line)
        opening = _ATTRIBUTE_LINE.match(line)
        cut = None
        if last_stats >= 0 and (label or _NAME_LINE.match(line)):
            cut = len(block)
        elif opening and opening[1].upper() in attributes:
            cut = _title_above(block, last_stats, or_gap=True)
        elif stats and last_stats >= 0 and not headed and block[-2:-1] == [""]:
            cut = _title_above(block, last_stats, or_gap=False) if opening or skilled else None
        elif section in headings and "skills" in str(section) and block[-2:-1] == [""]:
            # Below a character's attributes, a title only groups their skills.
            cut = None if attributes else _title_above(block, last_stats, or_gap=False)
        if cut is not None:
            yield block[:cut]
            block, attributes, last_stats = block[cut:], set(), -1
            headings, skilled = set(), False
        if label:
            block = [f"Name: {label}"]  # anything above the first such line is the list's title
            line = line.partition(":")[2].strip()
        block.append(line)
        if opening or label:
            attributes |= {name.upper() for name in _ATTRIBUTE.findall(line)}
        if stats or opening:
            last_stats = len(block) - 1
            skilled = skilled or not opening or bool(re.search(r"\w{3}-\d", line))
        if section is not None and not label:
            headings.add(section)
    yield block


def _holds_stats(line: str) -> bool:
    heading = HEADING.match(masked(line))
    if heading and heading["name"]:
        return False
    piece = next(pieces(line[heading.end() if heading else 0 :], wrapped=True), "")
    first = next(entries(piece), None)
    return first is not None and first.level is not None and not is_title(piece)


def _label(line: str) -> str | None:
    """The name in "Ann: ST 11, Masonry-12"."""
    label, colon, stats = (side.strip() for side in line.partition(":"))
    is_will = fold(label) == "will" and _ATTRIBUTE.match(stats)  # a name, before other scores
    if not colon or HEADING.match(masked(line)) or not (is_will or _is_name(label)):
        return None
    return label if stats[:1].isalpha() and _holds_stats(stats) else None


def _title_above(block: list[str], last_stats: int, *, or_gap: bool) -> int | None:
    """Where the next character starts: at a name that opens a paragraph, or on the line above."""
    nearest = range(len(block) - 1, max(last_stats, len(block) - 60), -1)
    titles = [at for at in nearest if is_title(block[at]) and not block[at].endswith(".")]
    for at in titles:
        if not block[at - 1]:
            return at
    if titles and titles[0] >= len(block) - 2:
        return titles[0]
    return len(block) if or_gap and not block[-1] else None
