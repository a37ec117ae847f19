"""The names of a source's topics: matching words to them without loading the topics."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

from rules.errors import Refusal
from rules.marks import RecordKey, Writing
from rules.model import Record
from rules.research.topics import MAX_TOPICS, SourceTopic
from rules.text.names import fold, key_for, near_matches

# Applied in order, these give a noun and its plural the same stem: "wolves" and "wolf".
_TO_STEM = ((r"(?<=\w\w)(?<!s)s$", ""), (r"(?<=[sxzho])e$", ""), (r"ie$", "y"), (r"ve$", "f"))
ARTICLES = ("the", "a", "an")
_SMALL_WORDS = {*ARTICLES, "of", "in", "on", "to", "and", "is", "who", "what", "where"}


class NamePage(Record, stored_as="source_names"):
    """One of up to 256 pages of a source's names. Names with the same gist share a page."""

    source: RecordKey
    topics: Mapping[Writing, Writing] = {}  # their keys, by name

    @property
    def shelf(self) -> str:
        return name_shelf(self.source)

    def topic_called(self, words: str) -> str | None:
        """The key for exactly this name. A prefix would let players fish for topics."""
        return next((key for name, key in self.topics.items() if fold(name) == fold(words)), None)

    def topic_meant(self, words: str) -> str | None:
        """The key for this name, or for the only one that differs by articles or punctuation."""
        bare = bare_words(words)
        alike = {key for name, key in self.topics.items() if bare and bare_words(name) == bare}
        return self.topic_called(words) or (alike.pop() if len(alike) == 1 else None)

    def topic_with_gist(self, words: str) -> str | None:
        return next((key for name, key in self.topics.items() if gist(name) == gist(words)), None)


def name_shelf(source_key: str) -> str:
    return f"names:{source_key}"


def blank_page(source_key: str, words: str) -> NamePage:
    """The page on which these words belong, with no names on it."""
    return NamePage(key=f"{source_key}.{key_for(gist(words))[:2]}", source=source_key)


def renamed(
    pages: Iterable[NamePage], old: Iterable[SourceTopic], new: Iterable[SourceTopic]
) -> list[NamePage]:
    """The pages without the old topics' names and with the new ones'. A name means one topic."""
    gone = {topic.key for topic in old}
    book = {
        page.key: page.but(topics={n: key for n, key in page.topics.items() if key not in gone})
        for page in pages
    }
    for topic in new:
        for name in topic.names:
            blank = blank_page(topic.source, name)
            page = book.get(blank.key, blank)
            if page.topic_called(name) not in (None, topic.key):
                raise Refusal(
                    f"“{name}” would mean both {topic.name} and another topic. Pick another name, "
                    "or drop one of them with /source forget."
                )
            book[page.key] = page.but(topics={**page.topics, name: topic.key})
    if len({key for page in book.values() for key in page.topics.values()}) > MAX_TOPICS:
        raise Refusal(f"A source can hold {MAX_TOPICS:,} topics. Drop some with /source forget.")
    return list(book.values())


def bare_words(words: str) -> list[str]:
    """Words without articles or punctuation."""
    return [word for word in re.findall(r"\w+", fold(words)) if word not in {*ARTICLES, "s"}]


def gist(words: str) -> str:
    """Words without articles, punctuation or plurals: "The dragons?" is "dragon"."""
    return " ".join(map(_stem, bare_words(words))) or fold(words)


def _stem(word: str) -> str:
    for ending, replacement in _TO_STEM:
        word = re.sub(ending, replacement, word)
    return word


def names_like(words: str, names: Iterable[str]) -> list[str]:
    """Near matches, likeliest first. A shared "the" or "of" is no likeness."""
    wanted = _telling_words(words)
    found = near_matches(wanted, names, limit=12)
    return [name for name in found if near_matches(wanted, [_telling_words(name)])]


def _telling_words(words: str) -> str:
    return " ".join(word for word in fold(words).split() if word not in _SMALL_WORDS) or words


def is_misspelling(words: str, other: str) -> bool:
    """Whether two phrases are so alike that one may be the other, retyped for a fresh roll."""
    first, second = gist(words), gist(other)
    reordered = sorted(first.split()) == sorted(second.split())
    return reordered or SequenceMatcher(None, first, second).ratio() >= 0.8
