"""What stands under one heading, sorted into fields or entries, a quotation and the GM's prose."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from readers.adventures import Mistakes
from readers.adventures.inline import bare
from readers.adventures.outline import HeadedText, MarkdownBlock, Text, first_row
from rules.errors import Refusal
from rules.text.names import fold, listed, near_matches, printable

BULLET = "• "
MAX_ITEM = 5_000


class ListItem(NamedTuple):
    line: int
    text: str  # still shielded


@dataclass
class Body:
    line: int
    items: list[ListItem] = field(default_factory=list)
    quotation: ListItem | None = None
    notes: list[str] = field(default_factory=list)


def field_name(typed: str) -> str:
    """ "Crew size", "crew-size" and "crew_size" are one name."""
    return " ".join(re.sub("[_-]", " ", fold(typed)).split())


def read_body(section: HeadedText, mistakes: Mistakes, is_item: Callable[[str], bool]) -> Body:
    """`is_item` tells a table's first row from the names of its columns, and a stray list from
    the GM's own."""
    body, has_list = Body(section.heading.line), False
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
                body.notes += notes_in([passage])
    return body


def _take_quotation(body: Body, passages: list[MarkdownBlock], mistakes: Mistakes) -> None:
    """Quotations in a row are paragraphs of one. A callout is a box apart, and often an aside."""
    apart = passages if any(each.is_callout for each in passages) else passages[:1]
    for second in apart if body.quotation else apart[1:]:
        mistakes.add(
            second.line,
            "This is a second quotation, and players would be told both. "
            "Join them, or make one prose.",
        )
    paragraphs = (text.words() for passage in passages for text in passage.texts)
    body.quotation = ListItem(passages[0].line, bare("\n\n".join(filter(None, paragraphs))))


def _take_list(
    body: Body, passage: MarkdownBlock, mistakes: Mistakes, is_item: Callable[[str], bool]
) -> None:
    """What is nested under "knows:" is its value. Under any other item, it is the GM's."""
    header = first_row(passage)
    items: list[tuple[int, str, list[str]]] = []
    for text in [header, *passage.texts] if header and is_item(header.words()) else passage.texts:
        words = text.words().replace("\n", " ")
        if len(words) > MAX_ITEM:
            mistakes.add(text.line, f"This item has over {MAX_ITEM:,} characters. Shorten it.")
        elif words and not text.depth:
            items.append((text.line, words, []))
        elif words and items and items[-1][1].endswith(":"):
            items[-1][2].append(words)
        elif words:
            body.notes.append(_tidy(words))
    for line, words, values in items:
        whole = f"{words} {', '.join(values)}".strip()
        if len(whole) > MAX_ITEM:
            mistakes.add(line, f"This item has over {MAX_ITEM:,} characters. Shorten it.")
        else:
            body.items.append(ListItem(line, whole))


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
        if passage.kind == "list":
            rows = [row.words() for row in filter(None, [first_row(passage), *passage.texts])]
            paragraphs.append("\n".join(BULLET + row for row in rows if row))
        elif passage.kind == "verbatim":
            paragraphs.append(passage.texts[0].markdown)
        else:
            paragraphs += map(Text.words, passage.texts)
    return list(filter(None, map(_tidy, paragraphs)))


def _tidy(prose: str) -> str:
    lines = bare(prose).split("\n")
    return "\n".join(line if line.isprintable() else printable(line) for line in lines).strip()


def names_a_field(text: str, names: Mapping[str, str]) -> bool:
    label, colon, _ = text.partition(":")
    return bool(colon) and field_name(label) in names


def read_fields(
    body: Body, names: Mapping[str, str], mistakes: Mistakes, repeatable: Iterable[str] = ()
) -> dict[str, ListItem]:
    """Each field's value. `names` gives the field for each way of writing its name."""
    fields: dict[str, ListItem] = {}
    for line, text in body.items:
        with mistakes.at(line):
            name, value = _field(text, names)
            if name not in fields:
                fields[name] = ListItem(line, value)
            elif name not in repeatable:
                raise Refusal(f"This field is on line {fields[name].line} too. Keep one.")
            elif len(fields[name].text) > MAX_ITEM:
                raise Refusal(f"This field has over {MAX_ITEM:,} characters in all. Shorten it.")
            else:
                fields[name] = ListItem(fields[name].line, f"{fields[name].text}, {value}")
    return {name: item for name, item in fields.items() if item.text}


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
