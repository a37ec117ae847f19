"""The stat block of a source: "Base time: 4h; Research: -2; Knows: History-14; Topics: trolls"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from readers.sources.entries import (
    TopicEntry,
    read_adjustment,
    read_level,
    read_series,
    read_subject,
    read_topic,
)
from readers.sources.run_ons import cut_at_bullets, require_one_entry
from readers.sources.statements import (
    FIELDS,
    LISTS,
    OTHER_SPELLINGS,
    Item,
    Statement,
    statements_in,
)
from rules.errors import Refusal
from rules.lists import blank_quotes, split_outside_brackets
from rules.names import fold, listed, near_matches, plain_dashes
from rules.research.sources import MAX_SUBJECTS, SHAPES, Source, Subject
from rules.research.topics import MAX_TOPICS, SourceTopic, new_topic, subjects_in
from rules.spans import HOUR, read_span, span_text

MAX_MISTAKES_SHOWN = 4
MAX_ENTRY = 2_500
MAX_BLOCK = 1_000_000


class Planting(NamedTuple):
    """A topic that a block lists, and the fields that its line decides."""

    entry: TopicEntry
    fields: dict[str, Any]

    def planted_in(self, source: Source, earlier: SourceTopic | None) -> SourceTopic:
        """The topic as the block has it. What its line leaves out stays as it was."""
        topic, entry = earlier or new_topic(source, self.entry.name), self.entry
        for alias in entry.aliases:
            topic = topic.also_called(alias)
        if entry.subjects is not None:
            topic = topic.but(subjects=subjects_in(source, entry.subjects))
        if entry.modifier is not None or topic.present != self.fields["present"]:
            topic = topic.but(modifier=entry.modifier or 0, presence=None)
        return topic.but(answer=entry.answer or topic.answer, **self.fields)


@dataclass
class SourceBlock:
    """All that a block says."""

    settings: dict[str, Any] = field(default_factory=dict)
    knows: dict[str, Subject] = field(default_factory=dict)
    plantings: dict[str, Planting] = field(default_factory=dict)

    def source(self, key: str, name: str) -> Source:
        """A new source. Only the base time is required."""
        if not self.settings.keys() & {"Base time", "Shape"}:
            raise Refusal("A source needs a base time. Add a line such as Base time: 4h.")
        return self.applied_to(Source(key=key, name=name, base_time=HOUR))

    def applied_to(self, source: Source) -> Source:
        """The source with this block's lines changed, and the rest as it was."""
        if "Shape" in self.settings:
            source = source.but(**SHAPES[self.settings["Shape"]]._asdict())
        knows = {fold(subject.skill): subject for subject in source.knows} | self.knows
        if len(knows) > MAX_SUBJECTS:
            raise Refusal(f"A source can know {MAX_SUBJECTS} skills. Split it in two.")
        said = {FIELDS[label]: value for label, value in self.settings.items() if label in FIELDS}
        return source.but(knows=tuple(knows.values()), **said)


def read_block(text: str) -> SourceBlock:
    """Read a whole block. A refusal names the line of each mistake."""
    if len(text) > MAX_BLOCK:
        raise Refusal(f"That block has over {MAX_BLOCK:,} characters. Split the source in two.")
    block = SourceBlock()
    mistakes = list(islice(_read_into(block, text), MAX_MISTAKES_SHOWN + 1))
    if len(mistakes) > MAX_MISTAKES_SHOWN:
        mistakes[-1] = "There are more after these."
    if mistakes:
        raise Refusal("\n".join(mistakes))
    return block


def _read_into(block: SourceBlock, text: str) -> Iterator[str]:
    """Fill in the block, and give each mistake on the way."""
    for statement in statements_in(text):
        for item in statement.items if statement.label != "Series" else statement.items[:1]:
            try:
                _read_item(block, statement, item)
            except Refusal as mistake:
                where = f" ({statement.label})" if statement.label else ""
                yield f"Line {item.line}{where}: {_shortened(str(mistake))}"


def _shortened(message: str) -> str:
    return message if len(message) <= 190 else f"{message[:45]}…{message[-140:]}"


def _read_item(block: SourceBlock, statement: Statement, item: Item) -> None:
    label, text = statement.label, item.text
    if label is None:
        near = near_matches(statement.typed_label[:40], OTHER_SPELLINGS, limit=1)
        advice = f"Did you mean {near[0]}?" if near else _ALL_LABELS
        raise Refusal(f"“{statement.typed_label}” is not a label. {advice}")
    if len(text) > MAX_ENTRY:
        raise Refusal(f"One entry has over {MAX_ENTRY:,} characters. Put commas between entries.")
    if label == "Knows":
        _add_subject(block, read_subject(text))
    elif label == "Series":
        _add_planting(block, _read_series_line(statement.items))
    elif label in LISTS:
        require_one_entry(text, own_line=item.own_line)
        fields = {"present": label != "Absent"}
        if label != "Topics":  # which leaves an earlier topic in the index, or out of it
            fields["indexed"] = label == "Index"
        _add_planting(block, Planting(read_topic(text), fields))
    elif label in block.settings:
        raise Refusal(f"{label} is given twice. Keep one.")
    elif text:
        block.settings[label] = _read_setting(label, text.rstrip(".,"))


_ALL_LABELS = "Start it with Base time, Research, Teaching, Knows, Topics or another from /help."


def _read_setting(label: str, text: str) -> Any:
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
            return None if word in {"none", "no"} else read_level(plain_dashes(text).lstrip("- "))
        case "Shape":
            return _one_of(text, {shape: shape for shape in SHAPES})
        case "Hidden" | "Answers itself":
            return _one_of(text, {"yes": True, "no": False, "true": True, "false": False})
    return text


def _one_of(text: str, meanings: dict[str, Any]) -> Any:
    if fold(text) not in meanings:
        raise Refusal(f"“{text}” does not fit here. Write {listed(meanings, 'or')}.")
    return meanings[fold(text)]


def _add_subject(block: SourceBlock, subject: Subject) -> None:
    if fold(subject.skill) in block.knows:
        raise Refusal(f"{subject.skill} is given twice. Keep one.")
    block.knows[fold(subject.skill)] = subject


def _read_series_line(items: list[Item]) -> Planting:
    """Read `spells (Thaumatology) [-1] = Fireball, Ward [-3], no more [+1]`."""
    head, *first = split_outside_brackets(items[0].text, "=:") or [""]
    entry = read_topic(head)
    rest = ": ".join(first)
    beside = [Item(items[0].line, text) for text in cut_at_bullets(rest) or [rest] if text]
    members = [*beside, *items[1:]]
    if not members:
        raise Refusal("List what the series holds, as in Series: spells = Fireball, Ward [-2].")
    for member in members:
        require_one_entry(member.text[:MAX_ENTRY], own_line=member.own_line)
    series, last_modifier = read_series([member.text for member in members], entry.modifier or 0)
    if not series:
        return Planting(entry._replace(modifier=last_modifier), {"present": False, "series": ()})
    return Planting(entry, {"present": True, "series": series, "last_modifier": last_modifier})


def _add_planting(block: SourceBlock, planting: Planting) -> None:
    name = planting.entry.name
    if earlier := block.plantings.get(fold(name)):
        planting = _index_with_series(earlier, planting)
    elif len(block.plantings) == MAX_TOPICS:
        raise Refusal(f"A source can hold {MAX_TOPICS:,} topics. Split it in two.")
    block.plantings[fold(name)] = planting


def _index_with_series(*both: Planting) -> Planting:
    """A topic may be listed twice only to say what its index shows and what that leaves out."""
    index, series = sorted(both, key=lambda planting: "series" in planting.fields)
    if not index.fields.get("indexed") or "series" not in series.fields.keys() - index.fields:
        raise Refusal(f"“{index.entry.name}” is listed twice. Keep one.")
    subjects = series.entry.subjects if index.entry.subjects is None else index.entry.subjects
    fields = {"last_modifier": series.entry.modifier or 0} | series.fields | index.fields
    return Planting(index.entry._replace(subjects=subjects), fields)


def split_block(text: str, limit: int) -> tuple[str, str]:
    """Cut a block between two entries, so that its first part fits a form's box."""
    if len(text) <= limit:
        return text, ""
    blanked = blank_quotes(text)
    cuts = (
        at
        for at in range(limit - 1, 0, -1)
        if blanked[at] in ",;\n" and blanked.count("(", 0, at) <= blanked.count(")", 0, at)
    )
    cut = next(cuts, limit - 1) + 1
    return text[:cut], text[cut:]


def block_text(source: Source) -> str:
    """A source's own lines, as `read_block` takes them. Topics are left out."""
    knows = ", ".join(
        f"{each.skill}-{each.level}" + (f" [{each.modifier:+}]" if each.modifier else "")
        for each in source.knows
    )
    lines = {
        "Base time": span_text(source.base_time).replace(",", ""),
        "Research": f"{source.modifier:+}",
        "Teaching": source.teaching or "none",
        "Language": source.language_penalty,
        "Hidden": "yes" if source.hidden else "no",
        "Answers itself": "yes" if source.answers_itself else "no",
        "Knows": knows,
    }
    return "\n".join(f"{label}: {value}".rstrip() for label, value in lines.items() if value != 0)
