"""The labels of a source's stat block, and the values of those that are not lists."""

import re
from typing import Any

from readers.sources.entries import read_adjustment, read_level
from rules.errors import Refusal
from rules.research.sources import SHAPES
from rules.spans import read_span
from rules.text.names import fold, listed

OTHER_SPELLINGS = {
    "Base time": ("time", "base", "base research time", "research time", "research base time"),
    "Research": ("research modifier", "modifier"),
    "Teaching": ("teaching level", "teaching skill", "pedagogical value"),
    "Language": ("language penalty",),
    "Shape": ("type", "kind"),
    "Closes": ("closes in", "closing", "closing time", "open for"),
    "Hidden": (),
    "Answers itself": ("automatic", "auto"),
    "Knows": ("knowledge", "knowledge base", "skills", "subjects"),
    "Topics": ("topic", "content", "contents", "specific content"),
    "Absent": ("absent topics",),
    "Index": ("indexed",),
    "Series": ("hidden series",),
    "Name": ("title", "source"),
}
LABELS = {
    fold(spelling): label
    for label, others in OTHER_SPELLINGS.items()
    for spelling in (label, *others)
}
FIELDS = {
    "Base time": "base_time",
    "Research": "modifier",
    "Teaching": "teaching",
    "Language": "language_penalty",
    "Hidden": "hidden",
    "Answers itself": "answers_itself",
}
LISTS = ("Knows", "Topics", "Absent", "Index", "Series")
SWITCHES = ("Hidden", "Answers itself")
TOPIC_LISTS = ("Topics", "Absent", "Index", "Series")
_REMARK = re.compile(r"(?<=\S) ?\([^()0-9]*\)$")  # as in "-2 (messy)"


def read_setting(label: str, text: str) -> Any:
    text = text.rstrip(".,")
    if label != "Name":
        text = _REMARK.sub("", text)
    word = fold(text)
    match label:
        case "Base time":
            return read_span(text)
        case "Closes":
            return None if word == "never" else read_span(word.removeprefix("in "))
        case "Research":
            return read_adjustment(text)
        case "Language":
            return -abs(read_adjustment(text))
        case "Teaching":
            level = word.removeprefix("teaching").lstrip("- ")
            return None if word in {"none", "no"} else read_level(level)
        case "Shape":
            return _one_of(text, {shape: shape for shape in SHAPES})
        case "Hidden" | "Answers itself":
            return _one_of(text, {"yes": True, "no": False, "true": True, "false": False})
    return text


def _one_of(text: str, meanings: dict[str, Any]) -> Any:
    if fold(text) not in meanings:
        raise Refusal(f"“{text}” does not fit here. Write {listed(meanings, 'or')}.")
    return meanings[fold(text)]


def is_value_of(label: str, text: str) -> bool:
    """Whether this was meant for a setting. "The elves speak it" is no Language penalty."""
    try:
        read_setting(label, text)
    except Refusal:
        return bool(re.fullmatch(r"[-+]?[0-9]*", fold(text)))
    return True
