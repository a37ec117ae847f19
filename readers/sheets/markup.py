"""Text as forums, wikis, chat and PDFs give it, made into plain lines."""

import re
from collections.abc import Callable

from readers.sheets.draft import within
from readers.sheets.headings import outlined
from readers.sheets.stat_names import PRIMARY_SCORE
from readers.sheets.tables import without_tables
from readers.sheets.words import in_any_language, in_english
from rules.errors import Refusal
from rules.text.names import plain_dashes, plain_spaces

MAX_TEXT = 200_000

_Replacement = str | Callable[[re.Match[str]], str]

_BASE = in_any_language("ST", "DX", "IQ", "HT", "Will", "Per")
_GRADE = in_any_language("E", "A", "H", "VH")
_SUBTOTAL = r"[ \t]*+(?:[\[(][^\[\]()\n]{1,20}[\])][ \t]*)?"


def _translated(found: re.Match[str]) -> str:
    return re.sub(r"[^\W\d]+", lambda word: in_english(word[0]), found[0])


# Each pattern, with what takes its place.
_MARKUP: dict[str, _Replacement] = {
    r"[\ufeff\u200b\u00ad¹²³⁴]|\[\^\w{1,9}\]|```[a-z]+\r?\n|`|\x1b\[[\d;]*m": "",
    r"(?<=[^\d\s]) ?\ufffd(?= ?\d)": "-",  # a dash that a bad save has spoilt
    r"(?i)\[/?(?:[biu]|code|quote|size|color|font|list|\*)(?:=[^\[\]]{0,30})?\]": "",
    r"(?i)</?(?:[biu]|em|strong)>|'{2,5}(?=[^\W\d])|(?<=[^\d'])'{2,5}": "",
    r"(?i)<br ?/?>": "\n",
    r"(?i)</?(?:p|h\d)>": "\n",
    r"!\[\[[^\[\]]{0,200}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)": "",  # a picture
    # Obsidian's callouts are headings, the inner ones deeper. Then the marks of quotation go.
    r"(?m)^> ?\[![^\[\]\n]{1,80}\][+-]?": "##### ",
    r"(?m)^(?:> ?){2,9}\[![^\[\]\n]{1,80}\][+-]?": "###### ",
    r"(?m)^(?:>[ \t]?)+": "",
    rf"(?m)^(={{1,6}}) ?([^=\n]{{1,80}}?) ?\1{_SUBTOTAL}$": lambda m: f"{'#' * len(m[1])} {m[2]}",
    rf"(?m)^ *(--+|~~+) ?([^\W\d][^\d\n]{{0,40}}?) ?\1{_SUBTOTAL}$": r"\2:",  # "-- Combat --"
    r"(?m)(?<=\S) {3}\((-?\d{1,4})\)$": r" [\1]",  # a trait's cost, as GCS exports it
    r"(?<![._])(?:\.{3,}+|_{3,}+) ?(?=\d)": " ",  # a leader: "Stealth ..... 13"
    r"(?<![_=─═])[_=─═]{3,}+(?![^\W_])": "\n",  # a rule, which may end a column's heading
    r"\[\[(?:[^\[\]|]{1,80}\|)?([^\[\]|]{1,80})\]\]": r"\1",  # a wiki's link
    r"(?<![\w*])(\*{1,3}|__)(\w[^*\n]{0,80}?)(?<! )\1(?![\d*])": r"\2",
    # What stands between a skill's name and its level: "/NT3 (M) Vont+1 [4]", or "DX/M".
    rf"(?i)/(?:{in_any_language('TL')})(?![^\W\d])|\((?:{_GRADE})\) (?:{_BASE})\b"
    rf"|\b(?:{_BASE})(?:/(?:{_GRADE})\b|(?=[+-]\d ?\[[^\[\]]{{1,9}}\] ?-))": _translated,
    r"(?<=[^\W\d]|\)) NH:? ?(?=\d)": "-",  # a level, in Portuguese
    r"\{( ?-?\d{1,4} ?)\}": r"[\1]",
}
_LAYOUT: dict[str, _Replacement] = {
    r"(?<=[\d\]]\.) (?=[*†‡] ?[A-Z])": "\n",  # a footnote, pasted into one line
    r"(?m)^[-=_*]{3,}$|^#+$": "",
    # Cells that were copied with nothing between them: "ST: 13HP: 14".
    r"(?:(?<=\d)|(?<=N/A))(?=[A-ZА-Я][^\W\d]{1,20}+(?: [^\W\d]{1,20}+)?[ :-]{0,2}\d"
    r"|[^\W\d]{2,20}+:)": " ",
    r"(?<=N/A) (?=[^\W\d]{2,20}:)": "; ",
    r"(?im)^(?:\w{1,20} )?(?:sub)?total(?: ?:| ?[\[(;]| -?\d)[^\n;]{0,80};?$": ";",
    r"(?im)^(?:#+ )?(?:(?:gurps )?(?:character sheet|stat ?block)|typical stats):?$": "",
    # A number in a list, unless it is a level that has wrapped.
    r"(?m)^(?:1|(?<![^\W\d]\n)(?<![-)]\n)\d{1,3})[.)] (?=[^\W\d])": "",
    r"(?m)^(\[ ?-?\d{1,4} ?\]) ([^\W\d].*)": r"\2 \1",  # points that come first
    # Copied from GCS's own page: "[20] 12 Strength (ST)" and "Stealth 13 DX+1 4 B222".
    r"(?m)^\[-?\d{1,4}\] (\d{1,3}) ([^\W\d].*)": r"\2 \1",
    r"(?m) (\d\d?) ([A-Za-z]{,4}[+-]\d\d?) (\d{1,3})(?: [A-Z]{1,5}[\d:]{1,6})?$": r" \2 [\3]-\1",
    r"(?im)^(?:combat|social|mental|physical|outdoors?|academic|misc|other): (?=[^\W\d])": "",
    r"(?m)(?<=:)\n(?=\d+\*?$)": " ",  # a web page's table, copied a cell to a line
    r"\b([A-Z][a-z]{1,20})-\n(?=[a-z])": r"\1",  # "Lock-picking", broken over two lines
    r"(?i)\b([HF]P:? )-?\d{1,9} ?/ ?(?=\d)": r"\1",  # current / maximum
}


def normalized(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That text is over {MAX_TEXT:,} characters long. Send only the stats.")
    if re.search(r'"(version|system|attr_id)" ?:|<\?xml |</character>', text):
        raise Refusal("That is the inside of a character file. Attach the file as it was saved.")
    lines, size = [], 0
    text = _without_front_matter("\n".join(plain_dashes(plain_spaces(text)).splitlines()))
    for line in without_tables(outlined(_replaced(text, _MARKUP).split("\n"))):
        lines.append(" ".join(line.split()))
        size += len(line)
        within(size, MAX_TEXT, "characters once its tables are written out")
    return _replaced("\n".join(lines), _LAYOUT).strip()


def _without_front_matter(text: str) -> str:
    """A page's front matter describes the page, unless the stats themselves are in it."""
    front = re.match(r"(?s)\s*+---\n++([\w-]+:.*?)\n---\n\s*+", text)
    if not front or re.search(rf"(?im){PRIMARY_SCORE}|^skills:", front[1]):
        return text
    page = text[front.end() :]
    name = re.search(r"(?im)^name: *+[\"']?(.*[^\"'\n])", front[1])
    return f"Name: {name[1]}\n{page}" if name and not page.startswith("#") else page


def _replaced(text: str, replacements: dict[str, _Replacement]) -> str:
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, replacement, text)
    return text
