"""XML as exporters really write it, with a bare & or < wherever a name or a note has one.

Parsers of XML refuse such a file, or recover by dropping the text around the fault. The standard
library's HTML parser keeps that text, and has no way to define an entity or to fetch anything.
"""

from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element

from readers.sheets.draft import MAX_NESTING, MAX_PARTS, within
from rules.errors import Refusal

_MAX_TAG = 2**18


def parse_xml(text: str) -> Element:
    """The document, with its tags in lower case. An element's `text` is all of its own text."""
    within(text.count("=") + text.count("&"), MAX_PARTS, "values")
    within(text.count("<") // 2, MAX_PARTS, "elements")
    tree = _TreeBuilder()
    try:
        for at in range(0, len(text), _MAX_TAG):
            tree.feed(text[at : at + _MAX_TAG])
            # The parser builds a tag's attributes all at once, so it must not meet an endless tag.
            if len(tree.rawdata) > _MAX_TAG and not tree.rawdata.startswith("<!"):
                raise tree.damaged()
    except (AssertionError, ValueError):  # how the parser rejects "<![x" and endless numbers
        raise tree.damaged() from None
    if tree.root is None:
        raise tree.damaged()
    return tree.root


class _OpenTag(NamedTuple):
    element: Element
    written: str
    text: list[str]


class _TreeBuilder(HTMLParser):
    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]  # no tag is special

    def __init__(self) -> None:
        super().__init__()
        self.root: Element | None = None
        self.open: list[_OpenTag] = []

    def damaged(self) -> Refusal:
        return Refusal(
            f"That XML file is damaged or cut short at line {self.getpos()[0]:,}. Send the GCA5 or "
            "GCS file that it was exported from, or paste the character's stats as text."
        )

    def handle_decl(self, decl: str) -> None:
        if "<!ENTITY" in decl.upper():
            raise Refusal("That XML file defines entities, which no sheet needs. Export it again.")

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data.removeprefix("CDATA["))

    def handle_data(self, data: str) -> None:
        if self.open:
            self.open[-1].text.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        written = self.get_starttag_text() or ""
        text, closes, end_tag = written.rpartition("</")
        if closes:  # "ST<DX</name>"
            self.handle_data(text)
            self.handle_endtag(end_tag.removesuffix(">").strip().lower())
        elif tag == "br":
            self.handle_data("\n")
        else:
            self.open.append(_OpenTag(Element(tag.rpartition(":")[2]), written, []))
            within(len(self.open), MAX_NESTING, "levels of nesting")

    def handle_endtag(self, tag: str) -> None:
        if tag == "br":
            return
        while self.open and self.open[-1].element.tag != tag.rpartition(":")[2]:
            never_closed = self.open.pop()  # so it was text, as in "Hobby (<Pick>)"
            if len(never_closed.element):
                raise self.damaged()
            self.handle_data(never_closed.written + "".join(never_closed.text))
        if not self.open:
            raise self.damaged()
        element, _, text = self.open.pop()
        element.text = "".join(text)
        if self.open:
            self.open[-1].element.append(element)
        elif self.root is None:
            self.root = element
