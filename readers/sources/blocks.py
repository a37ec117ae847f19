"""The stat block of a source: "Base time: 4h; Research: -2; Knows: History-14; Topics: trolls"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from readers.guesses import Guess
from readers.sources.entries import TopicEntry, read_series, read_subject, read_topic
from readers.sources.guesses import guess_from, series_items, with_doubts
from readers.sources.labels import FIELDS, LISTS, OTHER_SPELLINGS, TOPIC_LISTS, read_setting
from readers.sources.statements import (
    BlockItem,
    Statement,
    statements_as_they_stand,
    title_and_statements,
)
from rules.errors import Refusal
from rules.research.sources import MAX_SUBJECTS, SHAPES, Source, Subject
from rules.research.topics import MAX_TOPICS, SourceTopic, new_topic, subjects_in
from rules.spans import HOUR, span_text
from rules.text.lists import blank_quotes
from rules.text.names import fold, near_matches

MAX_MISTAKES_SHOWN = 4
MAX_ENTRY = 2_500
MAX_BLOCK = 1_000_000
MAX_ENTRIES = 50_000  # the finds of series count, as well as topics

_ALL_LABELS = "Start it with Base time, Research, Teaching, Knows, Topics or another from /help."
_ENTRY_TOO_LONG = f"One entry has over {MAX_ENTRY:,} characters. Put commas between entries."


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


class BlockReading(NamedTuple):
    block: SourceBlock  # what is sure
    guess: Guess | None  # the rest
    title: str


def propose_block(text: str) -> BlockReading:
    """Read what is sure, and set apart the entries that must be confirmed."""
    if len(text) > MAX_BLOCK:
        raise Refusal(f"That block has over {MAX_BLOCK:,} characters. Split the source in two.")
    title, statements = title_and_statements(text)
    if sum(len(statement.items) for statement in statements) > MAX_ENTRIES:
        raise Refusal(f"That block has over {MAX_ENTRIES:,} entries. Split the source in two.")
    sure, unsure = [], []
    for statement in map(with_doubts, statements):
        entries = statement.items if statement.label in TOPIC_LISTS else []
        doubted = [item for item in entries if _needs_confirming(item)]
        if doubted and statement.label == "Series":  # its order matters, so it stays whole
            unsure.append(statement)
            continue
        unsure += [statement._replace(items=doubted)] if doubted else []
        left_out = set(doubted)
        sure.append(statement._replace(items=[i for i in statement.items if i not in left_out]))
    block = _read_all(SourceBlock(), sure)
    return BlockReading(block, guess_from(unsure), title or block.settings.get("Name", ""))


def with_confirmed(block: SourceBlock, text: str) -> SourceBlock:
    """The block, and the lines that its writer has checked. Their settings come last, and win."""
    added = SourceBlock({}, dict(block.knows), dict(block.plantings))
    _read_all(added, statements_as_they_stand(text))
    return replace(added, settings=block.settings | added.settings)


def _needs_confirming(item: BlockItem) -> bool:
    return len(item.text) <= MAX_ENTRY and bool(item.doubt)


def _read_all(block: SourceBlock, statements: list[Statement]) -> SourceBlock:
    """A refusal names the line of each mistake."""
    mistakes = list(islice(_read_into(block, statements), MAX_MISTAKES_SHOWN + 1))
    if len(mistakes) > MAX_MISTAKES_SHOWN:
        mistakes[-1] = "There are more after these."
    if mistakes:
        raise Refusal("\n".join(mistakes))
    return block


def _read_into(block: SourceBlock, statements: list[Statement]) -> Iterator[str]:
    """Fill in the block, and give each mistake on the way."""
    for statement in statements:
        label = statement.label
        if label is None:
            yield f"Line {statement.line}: {_shortened(_not_a_label(statement.typed_label))}"
            continue
        for count, item in enumerate(statement.items):
            try:
                if len(item.text) > MAX_ENTRY:
                    raise Refusal(_ENTRY_TOO_LONG)
                if label != "Series":
                    _read_item(block, label, item.text)
                elif count == len(statement.items) - 1:
                    _add_planting(block, _read_series_line(statement.items))
            except Refusal as mistake:
                yield f"Line {item.line} ({label}): {_shortened(str(mistake))}"


def _shortened(message: str) -> str:
    return message if len(message) <= 190 else f"{message[:45]}…{message[-140:]}"


def _not_a_label(typed: str) -> str:
    near = near_matches(typed[:40], OTHER_SPELLINGS, limit=1)
    advice = f"Did you mean {near[0]}?" if near else _ALL_LABELS
    return f"“{typed}” is not a label. {advice}"


def _read_item(block: SourceBlock, label: str, text: str) -> None:
    if label == "Knows":
        add_subject(block.knows, read_subject(text))
    elif label in LISTS:
        fields = {"present": label != "Absent"}
        if label != "Topics":  # which leaves an earlier topic in the index, or out of it
            fields["indexed"] = label == "Index"
        _add_planting(block, Planting(read_topic(text), fields))
    elif label in block.settings:
        raise Refusal(f"{label} is given twice. Keep one.")
    elif text:
        block.settings[label] = read_setting(label, text)


def add_subject(knows: dict[str, Subject], subject: Subject) -> None:
    if fold(subject.skill) in knows:
        raise Refusal(f"{subject.skill} is given twice. Keep one.")
    knows[fold(subject.skill)] = subject


def _read_series_line(items: list[BlockItem]) -> Planting:
    """Read `spells (Thaumatology) [-1] = Fireball, Ward [-3], no more [+1]`."""
    head, *members = series_items(items)
    entry = read_topic(head.text)
    if not members:
        raise Refusal("List what the series holds, as in Series: spells = Fireball, Ward [-2].")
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
    aliases, answer = (
        index.entry.aliases + series.entry.aliases,
        index.entry.answer or series.entry.answer,
    )
    return Planting(index.entry._replace(subjects=subjects, aliases=aliases, answer=answer), fields)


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


def knows_text(knows: Iterable[Subject]) -> str:
    return ", ".join(
        f"{each.skill}-{each.level}" + (f" [{each.modifier:+}]" if each.modifier else "")
        for each in knows
    )


def block_text(source: Source) -> str:
    """A source's own lines, as `propose_block` takes them. Topics are left out."""
    lines = {
        "Base time": span_text(source.base_time).replace(",", ""),
        "Research": f"{source.modifier:+}",
        "Teaching": source.teaching or "none",
        "Language": source.language_penalty,
        "Hidden": "yes" if source.hidden else "no",
        "Answers itself": "yes" if source.answers_itself else "no",
        "Knows": knows_text(source.knows),
    }
    return "\n".join(f"{label}: {value}".rstrip() for label, value in lines.items() if value != 0)
