"""A source as a file, so that it can be carried to another campaign."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError

from readers.guesses import Guess
from readers.sources.blocks import propose_block
from readers.text_files import text_of
from rules.errors import Refusal
from rules.model import Frozen, Record
from rules.research.sources import Source
from rules.research.topics import MAX_TOPICS, SourceTopic, topic_key
from rules.stored.packed import Packed
from rules.stored.versions import upgraded
from rules.text.names import clean_name, fold, key_for

_AnySource = Annotated[Source, BeforeValidator(partial(upgraded, Source))]
_AnyTopic = Annotated[SourceTopic, BeforeValidator(partial(upgraded, SourceTopic))]


class SourceFile(Frozen):
    spadework_source: Literal[1]  # the version of this format
    source: _AnySource
    topics: Annotated[tuple[_AnyTopic, ...], Field(max_length=MAX_TOPICS)] = ()


class Library(NamedTuple):
    """What a file holds."""

    source: Source
    topics: Packed[SourceTopic]
    closes_in: int | None = None
    guess: Guess | None = None  # the lines of a block that must be confirmed
    title: str = ""

    def called(self, name: str) -> tuple[Source, Iterator[SourceTopic]]:
        """The same source under a name, with every key made afresh."""
        key = key_for(name)
        knows = {fold(subject.skill): subject for subject in self.source.knows}
        source = self.source.but(key=key, name=clean_name(name), knows=tuple(knows.values()))
        return source, (each.but(key=topic_key(key, each.name), source=key) for each in self.topics)


def write_source_file(source: Source, topics: Iterable[SourceTopic]) -> str:
    """A closing time and what characters have searched belong to the campaign, and stay there."""
    own = _briefly(source.but(closing=None, opening=0))
    rows = ",\n".join(map(_briefly, topics))
    return f'{{"spadework_source": 1,\n"source": {own},\n"topics": [\n{rows}\n]}}'


def _briefly(record: Record) -> str:
    """Without the fields that are at their defaults, but with its version."""
    fields: dict[str, Any] = record.model_dump(mode="json", exclude_defaults=True)
    fields |= record.model_dump(include={"version"})
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def read_upload(data: bytes, name: str | None, file_name: str) -> Library:
    text = text_of(data)
    if data and not text.strip():
        raise Refusal("That file holds no text. Save the block as UTF-8 and try again.")
    return read_library(text, name, file_name)


def read_library(text: str, name: str | None, file_name: str) -> Library:
    """Read an exported source, or a text file that holds a block."""
    if text.lstrip().startswith("{"):
        return read_source_file(text)
    block, guess, title = propose_block(text)
    name = clean_name(name or block.settings.get("Name") or file_name)
    source = block.source(key_for(name), name)
    topics = (each.planted_in(source, None).encode() for each in block.plantings.values())
    return Library(source, Packed(SourceTopic, topics), block.settings.get("Closes"), guess, title)


def read_source_file(text: str) -> Library:
    try:
        file = SourceFile.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:100]
        raise Refusal(
            f"That file is not a source that Spadework exported ({where or 'the file'}: "
            f"{first['msg'][:200]}). Export it again with /source export."
        ) from error
    topics = {fold(topic.name): topic.encode() for topic in file.topics}
    return Library(file.source, Packed(SourceTopic, topics.values()))
