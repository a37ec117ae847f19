"""What a GM has marked as theirs inside a paragraph: spoilers, footnotes, embeds and HTML.

A mark counts even after a backslash, since word processors add those. It needs no Markdown parser,
so the bot can import it.
"""

import re
from collections.abc import Container
from typing import NamedTuple

SPOILER_START = "\uff1e"  # stands for the > of >!, which Markdown would take for a quotation
COMMENTS = {"<!--": "-->", "%%": "%%"}
TO_THE_END = ""  # what closes a callout or a footnote's text: only the end of its block

_MARK = re.compile(
    r"(?P<comment>(?<!\\)<!--|(?<!\\)%%)"
    r"|(?P<bars>\\?\|\\?\|)"
    rf"|(?P<opens>\\?[>{SPOILER_START}]\\?!(?!\[\[))"
    r"|(?P<closes>\\?!\\?<(?![a-z/!]))"
    r"|\\?!\\?\[\\?\[(?P<embed>[^\]\n]{0,300})\]\\?\]"
    r"|\\?!\\?\[(?P<picture>[^\]\n]{0,300})\]\((?:[^()\n]|\([^()\n]*+\))*+\)?"
    r"|(?P<footnote>\\?\^\\?\[)"
    r"|(?P<rest>\\?\[\\?![^\]\n]{1,100}\][+-]?|\\?\[\\?\^[^\]\s]{1,100}\]:)"
    r"|(?P<dropped>\\?\[\\?\^[^\]\s]{1,100}\]|(?<!\S)\^[a-z0-9-]{1,100}(?=[ \t]*+$))"
    r"|\\?<(?P<end>/?)(?P<tag>[a-z][a-z0-9-]{0,30})(?P<attributes>(?:\s[^<>]{0,1000}?)?)/?\\?>",
    re.IGNORECASE | re.MULTILINE,
)
# An element is the GM's unless it is plain formatting. A class or an id could mean anything.
_FORMATTING = {"a", "b", "big", "cite", "em", "font", "i", "mark", "q", "small", "span", "strong"}
_FORMATTING |= {"sub", "sup", "u", "code"}
_LAYOUT = {"blockquote", "br", "center", "div", "hr", "li", "ol", "p", "ul", "table", "tbody"}
_LAYOUT |= {"thead", "tr", *(f"h{level}" for level in range(1, 7))}
_CELLS = {"td", "th"}
_HIDING = {"details", "dm", "gm", "hidden", "private", "secret", "spoiler"}  # even if never closed
_HARMLESS = re.compile(
    r"""(?ix) (?:\s+ (?:
        (?:href|color|align|size|face) = (?:"[^"]*"|'[^']*'|[^\s"']+)
        | style = ["'] (?:\s* (?:color|font-weight|font-style|text-align) :[^;"']*;?)*+ \s* ["']
    ))*+ \s*"""
)
_EMPTY_EMPHASIS = re.compile(r" ?(?<!\S)(?:\*\*|__){1,3}(?![^\s.,;!?])")  # it was round an aside


class Parted(NamedTuple):
    open: str  # what may be told
    asides: tuple[str, ...]
    whole: str  # for the GM: all but comments and HTML tags
    awaited: tuple[str, ...] = ()  # what would close the marks that are still open, outermost first


def closing_tags(text: str) -> set[str]:
    return {f"</{tag.lower()}>" for tag in re.findall(r"</([A-Za-z][A-Za-z0-9-]{0,30})", text)}


def parted(text: str, awaited: tuple[str, ...] = (), closed: Container[str] = ()) -> Parted:
    """`awaited` is left from the paragraph before, and `closed` has the file's closing tags."""
    if not awaited and not _MARK.search(text):
        return Parted(text, (), text)
    return _Parting(text, awaited, closed).run()


def tellable(text: str) -> str:
    """A GM's stored text as players get it, however it came in."""
    return parted(text).open.strip()


class _Parting:
    def __init__(self, text: str, awaited: tuple[str, ...], closed: Container[str]) -> None:
        self.text, self.awaited, self.closed = text, list(awaited), closed
        self.own_closed = closing_tags(text)
        self.open: list[str] = []
        self.whole: list[str] = []
        self.asides: list[list[str]] = [[]]

    def run(self) -> Parted:
        at = 0
        if self.awaited and self.awaited[-1] in COMMENTS.values():
            end = self.text.find(self.awaited[-1])
            self._add(self.text[:end] if end >= 0 else self.text)
            at = end + len(self.awaited.pop()) if end >= 0 else len(self.text)
        while mark := _MARK.search(self.text, at):
            self._add(self.text[at : mark.start()])
            at = self._take(mark)
        self._add(self.text[at:])
        asides = tuple(filter(None, ("".join(each).strip() for each in self.asides)))
        told = _EMPTY_EMPHASIS.sub("", "".join(self.open)) if asides else "".join(self.open)
        return Parted(told, asides, "".join(self.whole), tuple(self.awaited))

    def _add(self, words: str) -> None:
        self.whole.append(words)
        (self.asides[-1] if self.awaited else self.open).append(words)

    def _take(self, mark: re.Match[str]) -> int:
        """Gives the place from which to read on."""
        kind = mark.lastgroup
        if kind == "comment":
            self._close_gap(self.whole)
            self._close_gap(self.open)
            return self._past_comment(COMMENTS[mark[0]], mark.end())
        if kind == "footnote":
            end = self._closing_bracket(mark.end())
            self._aside(self.text[mark.end() : end])
            if end == len(self.text):
                self._start(TO_THE_END, "")
            return end + 1
        if kind in ("embed", "picture"):
            name = mark[kind].partition("|")[0].strip("\\")
            self._aside(f"embedded: {name or 'a picture'}")
        elif kind == "dropped":
            self._close_gap(self.open)
        elif kind == "rest":
            self._start(TO_THE_END, mark[0])
        elif kind == "bars" and "||" in self.awaited:
            self._end("||", "||")
        elif kind in ("bars", "opens"):
            self._start("||" if kind == "bars" else "!<", "||")
        elif kind == "closes":
            if not self.awaited:  # its > was taken for a quotation's
                self.asides.append(self.open)
                self.open = []
            self._end("!<", "||")
        else:
            self._take_tag(mark)
        return mark.end()

    def _take_tag(self, mark: re.Match[str]) -> None:
        tag = mark["tag"].lower()
        closer, is_usual = f"</{tag}>", tag in _FORMATTING or tag in _LAYOUT or tag in _CELLS
        is_element = is_usual or tag in _HIDING or "=" in mark["attributes"]
        if not (is_element or closer in self.own_closed or closer in self.closed):
            self._add(mark[0])  # such as <name>
            return
        if tag == "br" or (tag in _LAYOUT and bool(mark["end"])):
            self._add("<br>")
        elif tag in _CELLS and mark["end"]:
            self._add(" · ")
        if mark["end"]:
            self._end(closer, "")
        elif tag == "img":
            self._aside("embedded: a picture")
        elif tag not in ("br", "hr") and (
            closer in self.awaited or not (is_usual and _HARMLESS.fullmatch(mark["attributes"]))
        ):
            self._start(closer, "")

    def _start(self, closer: str, shown: str) -> None:
        if not self.awaited:
            self._close_gap(self.open)
            self.asides.append([])
        if len(self.awaited) > 100:  # no writer nests so deep, and nothing after it is told
            self.awaited = [TO_THE_END]
        self.awaited.append(closer)
        self.whole.append(shown)

    def _end(self, closer: str, shown: str) -> None:
        self.whole.append(shown)
        if closer in self.awaited:
            del self.awaited[-1 - self.awaited[::-1].index(closer)]

    def _aside(self, words: str) -> None:
        self._close_gap(self.whole)
        self.whole.append(f" ({words})")
        if self.awaited:
            self.asides[-1].append(f" ({words})")
        else:
            self._close_gap(self.open)
            self.asides += [[words], []]

    @staticmethod
    def _close_gap(parts: list[str]) -> None:
        if parts:
            parts[-1] = parts[-1].removesuffix(" ")

    def _past_comment(self, closer: str, start: int) -> int:
        end = self.text.find(closer, start)
        if end >= 0:
            return end + len(closer)
        self._start(closer, " ")  # it may be no comment at all, so the GM still reads it
        self._add(self.text[start:])
        return len(self.text)

    def _closing_bracket(self, start: int) -> int:
        depth = 1
        for bracket in re.compile(r"[\[\]]").finditer(self.text, start):
            depth += 1 if bracket[0] == "[" else -1
            if not depth:
                return bracket.start()
        return len(self.text)
