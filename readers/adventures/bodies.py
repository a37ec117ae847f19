"""What stands under one heading, sorted into fields or entries, a quotation and the GM's prose."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from readers.adventures import Mistakes
from readers.adventures.inline import bare, one_line
from readers.adventures.outline import BULLET, HeadedText, MarkdownBlock, Text
from rules.errors import Refusal
from rules.text.asides import COMMENTS
from rules.text.names import DASHES, fold, listed, near_matches, printable

MAX_ITEM = 5_000
TOLD_FIELDS = ("ending", "answer", "text")
INDENT = "    "
_TOO_LONG = f"This item has over {MAX_ITEM:,} characters. Shorten it."
_SIGNED = re.compile(f"[+{DASHES}-][0-9]")


class ListItem(NamedTuple):
    line: int
    text: str  # still shielded
    asides: tuple[str, ...] = ()  # what is marked as the GM's
    nested: tuple[Text, ...] = ()  # what stands under it
    is_covered: bool = False

    @property
    def for_gm(self) -> list[str]:
        return [*self.asides, *(text.in_full() for text in self.nested)]


@dataclass
class Body:
    line: int
    items: list[ListItem] = field(default_factory=list)
    quotation: ListItem | None = None
    notes: list[str] = field(default_factory=list)
    about: str = ""  # the part that it is, to put before its notes

    def note(self, *prose: str) -> None:
        self.notes += [f"{self.about}: {each}" if self.about else each for each in tidied(prose)]

    def entries(self, *, need_text: bool = False) -> Iterator[ListItem]:
        """The items, as players may be told them. All the rest goes to the notes."""
        for item in self.items:
            is_empty = not item.text or (need_text and item.text.endswith(":") and item.for_gm)
            is_empty = is_empty and item.text.count(":") <= 1
            if item.is_covered or is_empty:
                self.note(item.text, *item.for_gm)
            else:
                self.note(*item.for_gm)
                yield item


def field_name(typed: str) -> str:
    """ "Crew size", "crew-size" and "crew_size" are one name."""
    return " ".join(re.sub("[_-]", " ", fold(typed)).split())


def read_body(
    section: HeadedText, body: Body, mistakes: Mistakes, is_item: Callable[[str], bool]
) -> Body:
    """`is_item` tells a table's first row from the names of its columns, and a stray list from
    the GM's own."""
    has_list = False
    body.note(*section.heading.asides())
    _require_comments_closed(section, mistakes)
    for kind, group in groupby(section.passages, lambda passage: passage.kind):
        passages = list(group)
        if kind == "quotation":
            _take_quotation(body, passages, mistakes)
            continue
        for passage in passages:
            if kind == "list" and not has_list:
                has_list = True
                _take_list(body, passage, mistakes, is_item)
            else:
                _require_no_strays(passage, mistakes, is_item)
                body.note(*notes_in([passage]))
    return body


def _require_comments_closed(section: HeadedText, mistakes: Mistakes) -> None:
    """The fields that such a comment covers would still be read."""
    for text in (text for passage in section.passages for text in passage.texts):
        for closer in set(text.parts.awaited) & set(COMMENTS.values()):
            if not text.is_covered:
                mistakes.add(
                    text.line,
                    f"This comment does not end in its paragraph. Close it with {closer}, "
                    "or start it on a line of its own, outside any list or quotation.",
                )


def _take_quotation(body: Body, passages: list[MarkdownBlock], mistakes: Mistakes) -> None:
    """Quotations in a row are paragraphs of one. A callout is a box apart, and often an aside."""
    apart = passages if any(each.is_callout for each in passages) else passages[:1]
    for second in apart if body.quotation else apart[1:]:
        mistakes.add(
            second.line,
            "This is a second quotation, and players would be told both. "
            "Join them, or make one prose.",
        )
    told, kept = quoted([text for passage in passages for text in passage.texts])
    body.note(*kept)
    body.quotation = ListItem(passages[0].line, told)


def quoted(texts: Iterable[Text]) -> tuple[str, list[str]]:
    """What a quotation tells, and what in it is the GM's. A list in it stays a list."""
    told, kept, was_item = "", [], False
    for text in texts:
        if text.is_covered or text.depth:
            kept.append(text.in_full())
            continue
        kept += text.asides()
        if words := bare(text.words()).strip():
            gap = "\n" if was_item and text.bullet else "\n\n"
            told += f"{gap}{text.bullet} {words}" if text.bullet else f"{gap}{words}"
            was_item = bool(text.bullet)
    return told.strip(), kept


def in_lines(quotation: str) -> list[str]:
    """Its paragraphs run together, but each item of a list has a line."""
    item = r"(?:•|[0-9]{1,9}\.) "
    parts = re.split(rf"(?m)^({item}.*)" if "\n" in quotation else "$^", quotation)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _take_list(
    body: Body, passage: MarkdownBlock, mistakes: Mistakes, is_item: Callable[[str], bool]
) -> None:
    header = passage.header
    items: list[tuple[Text, list[Text]]] = []
    for text in [header, *passage.texts] if header and is_item(header.words()) else passage.texts:
        if not text.depth:
            items.append((text, []))
        elif items:
            items[-1][1].append(text)
        else:
            body.note(text.in_full())
    for text, nested in items:
        words, asides = text.words().replace("\n", " "), tuple(text.asides())
        if len(words) > MAX_ITEM:
            mistakes.add(text.line, _TOO_LONG)
        elif words or asides or nested:
            body.items.append(ListItem(text.line, words, asides, tuple(nested), text.is_covered))


def _require_no_strays(
    passage: MarkdownBlock, mistakes: Mistakes, is_item: Callable[[str], bool]
) -> None:
    if passage.is_unmarked and passage.texts and passage.texts[0].markdown[:1].islower():
        mistakes.add(
            passage.line,
            "This line could go on from the one above, or be your own prose. "
            "Join it to that line, or put a blank line between them.",
        )
    strays = (text for text in passage.texts if not text.depth and is_item(text.words()[:MAX_ITEM]))
    if passage.kind == "list" and (stray := next(strays, None)):
        mistakes.add(
            stray.line,
            "Only the first list under a heading is read. Move this up into it or, if it is "
            "for you alone, put it under ### Notes.",
        )


def notes_in(passages: Iterable[MarkdownBlock]) -> list[str]:
    """The GM's prose as plain paragraphs."""
    paragraphs = []
    for passage in passages:
        if passage.kind == "verbatim":
            paragraphs.append(passage.texts[0].markdown)
            continue
        texts = [passage.header, *passage.texts] if passage.header else passage.texts
        for is_list, group in groupby(texts, lambda text: bool(text.bullet or text.depth)):
            if is_list:
                paragraphs.append("\n".join(filter(None, map(row_of, group))))
            else:
                paragraphs += [text.in_full() for text in group]
    return tidied(paragraphs)


def row_of(item: Text) -> str:
    words = one_line(item.in_full())
    return words and f"{INDENT * item.depth}{item.bullet or BULLET} {words}"


def tidied(paragraphs: Iterable[str]) -> list[str]:
    def tidy(prose: str) -> str:
        lines = bare(prose).split("\n")
        return "\n".join(line if line.isprintable() else printable(line) for line in lines).strip()

    return list(filter(None, map(tidy, paragraphs)))


def names_a_field(text: str, names: Mapping[str, str]) -> bool:
    label, colon, _ = text.partition(":")
    return bool(colon) and field_name(label) in names


def read_fields(
    body: Body,
    names: Mapping[str, str],
    mistakes: Mistakes,
    repeatable: Iterable[str],
    told: str | None = None,
) -> dict[str, ListItem]:
    """Each field's value. `names` gives the field for each way of writing its name.

    A quotation is the field `told`, if there is such a field.
    """
    fields: dict[str, ListItem] = {}
    for item in body.items:
        line = item.line
        with mistakes.at(line):
            if not (item.text or any(names_a_field(each, names) for each in item.asides)):
                body.note(*item.for_gm)
                continue
            name, value = _field(item.text or item.asides[0], names)
            value = _without_asides(body, item, name, value if item.text else "")
            if name not in fields:
                fields[name] = ListItem(line, value)
            elif name not in repeatable:
                raise Refusal(f"This field is on line {fields[name].line} too. Keep one.")
            elif len(fields[name].text) > MAX_ITEM:
                raise Refusal(f"This field has over {MAX_ITEM:,} characters in all. Shorten it.")
            else:
                fields[name] = ListItem(fields[name].line, f"{fields[name].text}, {value}")
    fields = {name: item for name, item in fields.items() if item.text}
    if told and body.quotation and body.quotation.text:
        if told in fields:
            mistakes.add(body.quotation.line, f"The {told} is given as a field too. Keep one.")
        fields[told] = body.quotation
    return fields


def _without_asides(body: Body, item: ListItem, name: str, value: str) -> str:
    """What is nested under a bare "knows:" is its value. Under any other item, it is the GM's."""
    if name in TOLD_FIELDS:
        body.note(*([value] if item.is_covered else []), *item.for_gm)
        return "" if item.is_covered else value
    if not value and item.nested:
        value = ", ".join(filter(None, (text.words() for text in item.nested)))
        asides = (*item.asides, *(each for text in item.nested for each in text.asides()))
        item = item._replace(asides=asides, nested=())
        if len(value) > MAX_ITEM:
            raise Refusal(_TOO_LONG)
    is_modifier = name == "modifier" and any(map(_SIGNED.search, item.asides))
    if item.asides and (is_modifier or not value):
        raise Refusal(
            "What is marked as yours here would not count in play. Take the marks off. "
            "To hide a task's modifier, write (hidden) after it."
        )
    body.note(*item.for_gm)
    return value


def _field(text: str, names: Mapping[str, str]) -> tuple[str, str]:
    label, colon, value = text.partition(":")
    if not colon:
        raise Refusal(
            f"“{bare(text)[:60]}” is not a field. Write a name, a colon and a value. "
            "A list of your own goes after the fields, under ### Notes."
        )
    if field_name(label) in names:
        return names[field_name(label)], value.removeprefix(":").strip()
    usual = {name: spelling for spelling, name in reversed(list(names.items()))}
    near = near_matches(field_name(label)[:40], names, limit=1)
    advice = (
        f"Did you mean {near[0]}?" if near else f"Use {listed(sorted(usual.values()), 'or', 30)}."
    )
    raise Refusal(f"“{bare(label)[:40]}” is not a field here. {advice}")


def entries_in(value: str) -> list[str]:
    """The parts of a value that lists several things."""
    return [bare(part.strip()) for part in re.split("[,;]", value) if part.strip()]


def yes_or_no(value: str) -> bool:
    meanings = {"yes": True, "true": True, "no": False, "false": False}
    if (word := fold(value).rstrip(".")) not in meanings:
        raise Refusal(f"“{value}” does not fit here. Write yes or no.")
    return meanings[word]
