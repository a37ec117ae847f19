"""The words of a line of Markdown, and writing words so that they read back the same.

A character that is written as a number, such as &#58; for a colon, is never punctuation. While a
line is taken apart it is *shielded* as a private character, and `bare` gives it back.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rules.text.names import DASHES

_SHIELD = 0x100000
_BARE = {_SHIELD + code: code for code in (*range(128), *map(ord, DASHES + "“”„‘’"))}
_MARKUP = re.compile(r"[\\*_`&<\[\n]|~~|=\\?=")
# Bold or italic words, and a backslash before a sign or a stop.
_USUAL_MARKUP = re.compile(r"(?<!\S)(\*{1,3})(\w[\w :]{0,80})(?<! )\1(?=[ .,:;]|$)|\\([-+.!#()\]])")
_NUMBERED = re.compile(r"&#([0-9]{1,4});")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
_WEB_LINK = re.compile(
    r"\[([^\[\]\n]{1,200})\]\((?:(https?://[^\s()]{1,500}))?(?:[^()\n]|\([^()\n]*\)){0,500}\)"
)
_BREAK = re.compile(r"(?i)<br ?/?>")
_STRUCK_OUT = re.compile(r"~~(?!\s)[^~]++(?<!\s)~~")
_HIGHLIGHT = re.compile(r"\\?=\\?=(?![\s=])([^=]++)(?<!\s)=\\?=")
_NEEDS_A_BACKSLASH = re.compile(r"[\\*`<]|_|&(?=[#\w])|\[(?=\[)|(?<=\])\(|~(?=~)")
# The marks of an aside or a highlight, which a backslash does not undo.
_NEEDS_A_NUMBER = re.compile(
    r"\|(?=\|)|=(?==)|%(?=%)|<(?=[A-Za-z/])|\^|(?<=[>\uff1e\[])!|!(?=[<\[])"
)


def _other_markup(state: StateInline, silent: bool) -> bool:
    """Links, struck text and numbered characters. markdown-it's links can be slow."""
    source, at = state.src, state.pos
    if found := _WIKI_LINK.match(source, at):
        text = found[2] or found[1].rpartition("#")[2]
    elif found := _WEB_LINK.match(source, at):
        text = f"{found[1]} ({found[2]})" if found[2] not in (None, found[1]) else found[1]
    elif found := _BREAK.match(source, at):
        text = chr(_SHIELD + ord("\n"))
    elif found := _STRUCK_OUT.match(source, at):
        text, state.pending = "", state.pending.removesuffix(" ")
    elif found := _NUMBERED.match(source, at):
        code = int(found[1]) or 0xFFFD
        text = chr(_SHIELD + code if _SHIELD + code in _BARE else code)
    else:
        return False
    if not silent:
        state.pending += text
    state.pos = found.end()
    return True


_parser = MarkdownIt("zero").enable(["newline", "escape", "backticks", "emphasis", "entity"])
_parser.inline.ruler.before("entity", "other_markup", _other_markup)


def shielded_words(markdown: str, line_break: str = " ") -> str:
    """The text without its bold, links and backslashes. A wrapped line ends in `line_break`."""
    if not _MARKUP.search(simple := _USUAL_MARKUP.sub(r"\2\3", markdown)):  # ten times as quick
        return simple.strip()
    breaks = {"softbreak": line_break, "hardbreak": "\n"}
    markdown = _HIGHLIGHT.sub(lambda found: found[1].removesuffix("\\"), markdown)
    tokens = _parser.inline.parse(markdown, _parser, {}, [])
    return "".join(breaks.get(token.type, token.content) for token in tokens).strip()


def bare(shielded: str) -> str:
    return shielded if shielded.isascii() else shielded.translate(_BARE)


def one_line(shielded: str) -> str:
    return " ".join(bare(shielded).split())


class Masked:
    """Shielded text for a command's own reader, which keeps only what can be printed.

    Each shielded character goes in as an ideograph that the text does not use.
    """

    def __init__(self, shielded: str) -> None:
        used = set(map(ord, shielded))
        spare = (code for code in range(0x4E00, 0x9FA5) if code not in used)
        masks = dict(zip(sorted(used & _BARE.keys()), spare, strict=False))
        self.text = shielded.translate(masks)
        self._meanings = {mask: _BARE[code] for code, mask in masks.items()}

    def unmask(self, read: str) -> str:
        return " ".join(read.translate(self._meanings).split())


def escaped(line: str, punctuation: str = "") -> str:
    """Markdown for exactly this text. `punctuation` is what would part it, where it is put."""
    numbered = (
        {at for at, letter in enumerate(line) if letter in punctuation} if punctuation else set()
    )
    numbered |= {found.start() for found in re.finditer(r"\s$|[^\S ]", line)}
    numbered |= {found.start() for found in _NEEDS_A_NUMBER.finditer(line)}
    if opening := re.match(r"[0-9]{1,9}[.)](?= |$)|[^\w\"'(“‘$]", line):  # it could start a block
        last = opening.end() - 1
        numbered |= {last} if ord(line[last]) < 0x2600 or line[last].isspace() else set()
    slashed = {found.start() for found in _NEEDS_A_BACKSLASH.finditer(line)}
    return "".join(
        f"&#{ord(letter)};" if at in numbered else f"\\{letter}" if at in slashed else letter
        for at, letter in enumerate(line)
    )
