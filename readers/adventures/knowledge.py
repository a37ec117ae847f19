"""Reading lore, and a source with its topics."""

import re
from collections.abc import Callable
from typing import Any

from readers.adventures.bodies import (
    entries_in,
    field_name,
    in_lines,
    names_a_field,
    read_fields,
    yes_or_no,
)
from readers.adventures.drafts import Heading, PieceDraft
from readers.adventures.inline import Masked, bare, one_line
from readers.adventures.outline import BULLET, HeadedText
from readers.facts.ladder import is_too_long
from readers.facts.margins import MAX_MARGIN, opening_mark
from readers.sources import entries
from readers.sources.blocks import SourceBlock, add_subject
from readers.sources.labels import LABELS, TOPIC_LISTS, read_setting
from rules.adventures.pieces import LorePiece, SourcePiece, TopicPart
from rules.errors import Refusal
from rules.knowledge.commonness import read_commonness
from rules.knowledge.ladder import MAX_FACTS, MAX_LADDER, Fact
from rules.knowledge.topics import read_aliases, read_topic_skills
from rules.research.sources import Source, Subject
from rules.research.topics import Find
from rules.text.lists import split_outside_brackets
from rules.text.names import DASHES, clean_name, fold, plain_dashes

_ALIASES = dict.fromkeys(("also called", "aliases", "other names", "aka"), "aliases")
LORE_FIELDS = {"skills": "skills", "skill": "skills", "commonness": "commonness", **_ALIASES}
SOURCE_FIELDS = {
    field_name(spelling): label
    for spelling, label in LABELS.items()
    if label not in (*TOPIC_LISTS, "Name")
}
TOPIC_FIELDS = {name: name for name in ("subject", "modifier", "indexed", "reveals", "answer")}
TOPIC_FIELDS |= {"subjects": "subject", **_ALIASES}
SOURCE_SETTINGS = [name for name in SourcePiece.model_fields if name in Source.model_fields]

_FIND = re.compile(r"(?P<name>.*?)(?:[\[(] ?(?P<modifier>[+±-]? ?[0-9]{1,3}) ?[\])])?")


def read_lore(draft: PieceDraft) -> LorePiece | None:
    mistakes, values = draft.mistakes, dict[str, Any]()
    body, fields = draft.fields(LORE_FIELDS, repeatable=("skills", "aliases"))
    readers: dict[str, Callable[[str], object]] = {
        "skills": read_topic_skills,
        "commonness": read_commonness,
        "aliases": lambda text: read_aliases(text, draft.name),
    }
    for name, (line, text, *_) in fields.items():
        with mistakes.at(line):
            values[name] = readers[name](bare(text))
    if "skills" not in fields:
        mistakes.add(body.line, "Lore needs skills. Add an item such as - skills: History.")
    facts = [fact for _, section in draft.parts("facts") for fact in _facts(draft, section)]
    if body.quotation and facts:
        mistakes.add(body.quotation.line, "Give lore facts, or one answer, but not both.")
    elif body.quotation and body.quotation.text:
        lines = in_lines(body.quotation.text)  # facts are told as a list
        facts = [Fact(margin=0, text=line.removeprefix(f"{BULLET} ")) for line in lines]
    if is_too_long(facts):
        mistakes.add(
            body.line, f"Lore can have {MAX_FACTS} facts and {MAX_LADDER:,} characters. Split it."
        )
    return draft.finished(LorePiece, values | {"facts": sorted(facts, key=lambda f: f.margin)})


def _facts(draft: PieceDraft, section: HeadedText) -> list[Fact]:
    body, facts = draft.body(section, lambda text: bool(opening_mark(text))), []
    if body.quotation:
        draft.mistakes.add(body.quotation.line, "Write each fact as an item: - +2: The fact.")
    for line, text, *_ in body.entries(need_text=True):
        mark = opening_mark(text)
        if not mark or not mark.after or not mark.is_sure:
            draft.mistakes.add(line, "A fact is a margin and then its text, as in -2: The fact.")
        elif abs(mark.margin) > MAX_MARGIN:
            draft.mistakes.add(line, f"Keep a fact's margin within ±{MAX_MARGIN}.")
        else:
            facts.append(Fact(margin=mark.margin, text=one_line(mark.after)))
    return facts


def read_source(draft: PieceDraft) -> SourcePiece | None:
    mistakes, block = draft.mistakes, SourceBlock()
    body, fields = draft.fields(SOURCE_FIELDS, repeatable=("Knows",))
    if body.quotation:
        draft.notes.append(body.quotation.text)  # it answers no topic, so nobody is told it
    for label, (line, text, *_) in fields.items():
        with mistakes.at(line):
            if label == "Knows":
                block.knows = _knows(text)
            else:
                block.settings[label] = read_setting(label, bare(text))
    if fields.keys() & {"Base time", "Shape"} and "Shape" not in block.settings:
        block.settings.setdefault("Base time", 1)  # if it is wrong, that has been said
    source = Source(key="", name=draft.name, base_time=1)
    with mistakes.at(body.line):
        source = block.source("", draft.name)
    values = {name: getattr(source, name) for name in SOURCE_SETTINGS if name != "notes"}
    values |= {"closes": block.settings.get("Closes"), "topics": _topics(draft)}
    return draft.finished(SourcePiece, values)


def _knows(text: str) -> dict[str, Subject]:
    masked, knows = Masked(text), dict[str, Subject]()
    for part in split_outside_brackets(masked.text, ",;"):
        subject = entries.read_subject(part)
        add_subject(knows, subject.but(skill=masked.unmask(subject.skill)))
    return knows


def _topics(draft: PieceDraft) -> list[TopicPart]:
    """A topic may be headed twice: once for its fields, and once for its series."""
    topics: dict[str, dict[str, Any]] = {}
    headed: dict[tuple[str, bool], int] = {}
    for heading, section in draft.parts("topic", "absent", "series"):
        line, is_series = section.heading.line, heading.kind == "series"
        with draft.mistakes.at(line):
            name = entries.read_words(heading.name)
            if (first := headed.setdefault((fold(name), is_series), line)) != line:
                raise Refusal(f"“{name}” is on line {first} too. Keep one.")
            draft.lines.setdefault(f"topic {fold(name)}", line)
            topic = topics.setdefault(fold(name), {"name": name})
            topic |= _series(draft, section, name) if is_series else _topic(draft, heading, section)
    parts, names = [], {folded: folded for folded in topics}
    for folded, topic in topics.items():
        line = draft.line_of(f"topic {folded}")
        for alias in topic.get("aliases", ()):
            if names.setdefault(fold(alias), folded) != folded:
                draft.mistakes.add(line, f"“{alias}” names another topic here too. Keep one.")
        usual = topic.get("modifier", 0)
        topic["series"] = [Find(**{"modifier": usual} | find) for find in topic.get("series", ())]
        parts.append(draft.checked(TopicPart, topic, line))
    return [part for part in parts if part]


def _topic(draft: PieceDraft, heading: Heading, section: HeadedText) -> dict[str, Any]:
    body = draft.body(section, lambda text: names_a_field(text, TOPIC_FIELDS), heading.name)
    fields = read_fields(body, TOPIC_FIELDS, draft.mistakes, ("aliases", "subject"), told="answer")
    topic: dict[str, Any] = {"present": heading.kind != "absent"}
    for name, (line, text, *_) in fields.items():
        with draft.mistakes.at(line):
            topic |= _topic_field(name, text)
    if "reveals" in fields:
        draft.lines[f"reveals {fold(heading.name)}"] = fields["reveals"].line
    return topic


def _topic_field(name: str, text: str) -> dict[str, Any]:
    return {"subjects" if name == "subject" else name: _topic_value(name, text)}


def _topic_value(name: str, text: str) -> Any:
    match name:
        case "subject":
            masked = Masked(text)
            return tuple(map(masked.unmask, entries.read_subject_names(masked.text)))
        case "modifier":
            return entries.read_adjustment(bare(text))
        case "aliases":
            return entries.read_aliases(entries_in(text))
        case "indexed":
            return yes_or_no(bare(text))
        case "reveals":
            return clean_name(bare(text))
    return entries.read_answer(bare(text))


def _series(draft: PieceDraft, section: HeadedText, name: str) -> dict[str, Any]:
    body = draft.body(section, lambda text: bool(re.search(r"[0-9]", text)), name)
    if body.quotation:
        draft.mistakes.add(body.quotation.line, "Put a find's answer after its name and a colon.")
    topic: dict[str, Any] = {}
    finds: dict[str, dict[str, Any]] = {}
    for item in body.entries():
        with draft.mistakes.at(item.line):
            if names_a_field(item.text, TOPIC_FIELDS):
                label, _, text = item.text.partition(":")
                topic |= _topic_field(TOPIC_FIELDS[field_name(label)], text.strip())
                continue
            typed, find = _find(item.text)
            if fold(typed) == entries.END_OF_SERIES:
                topic["last_modifier"] = find.get("modifier", 0)
            elif finds.setdefault(fold(find["name"]), find) is not find:
                raise Refusal(f"“{find['name']}” is in the series twice. Keep one.")
    if not (body.items or topic):
        draft.mistakes.add(body.line, "List what the series holds, as in - Seek Water [-1].")
    return topic | {"series": list(finds.values())}


def _find(text: str) -> tuple[str, dict[str, Any]]:
    """Read "Seek Water-13 [-1]: the answer". Also gives the name as it was typed."""
    head, _, answer = text.partition(":")
    if not answer and (quoted := re.search(r"(?<=[\])] )[\"“](.*)[\"”]$", text)):
        head, answer = text[: quoted.start()], quoted[1]
    head = head.strip()
    found = _FIND.fullmatch(plain_dashes(head))
    typed = head[: found.end("name")] if found else head
    if re.fullmatch(r"\[ ?[+-][0-9]+ ?\]|[+-][0-9]+", plain_dashes(answer.strip())):
        return _find(f"{typed} [{answer.strip(' []')}]")  # a table's second column
    name = re.sub(rf"(?<=\S)[{DASHES}](?=[0-9]+ ?$)", "-", typed)  # before a spell's level
    find = {"name": entries.read_words(bare(name)), "answer": entries.read_answer(bare(answer))}
    modifier = found and found["modifier"]
    return typed, find | ({"modifier": entries.read_adjustment(modifier)} if modifier else {})
