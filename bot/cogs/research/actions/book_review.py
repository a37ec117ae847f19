"""The GM sees a finished book, and may change it, before anyone can use it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.cogs.research.actions import source_upkeep, sources
from bot.cogs.research.actions.source_upkeep import Catalogue
from bot.core.desk import DeskItem, on_desk
from bot.core.lookups import existing
from bot.core.play import Play
from readers.sources.entries import read_answer, read_subject, read_words
from rules.errors import Refusal
from rules.research.books import BookReleased, BookReviewed, NewBook
from rules.research.sources import MAX_SUBJECTS, Source
from rules.research.topics import SourceTopic, new_topic
from rules.text.lists import split_outside_brackets
from storage.records import address_of


@dataclass(frozen=True)
class Review:
    book: NewBook
    contents: Catalogue


def by_key(play: Play, key: str) -> Review:
    play.require_gm()
    gone = "That book has been dealt with, or undone. See /source list."
    book = existing(play, NewBook, key, gone)
    return Review(book, source_upkeep.catalogue(play, sources.source_at(play, key)))


def rewrite(play: Play, key: str, text: str) -> Review:
    review = by_key(play, key)
    play.card(review.book)
    return replace(review, contents=source_upkeep.rewrite(play, key, text))


def falsify(play: Play, key: str, claims: str, skills: str) -> Review:
    """`claims` has a topic on each line, and then what the book wrongly says of it."""
    review = by_key(play, key)
    source = review.contents.source
    knows = tuple(map(read_subject, split_outside_brackets(skills, ",;\n")))
    if len(knows) > MAX_SUBJECTS:
        raise Refusal(f"A source can know {MAX_SUBJECTS} skills. Leave some out.")
    topics = [_false_topic(play, source, line) for line in claims.splitlines() if line.strip()]
    source_upkeep.make(play, source.but(knows=knows), topics)
    play.records.save(review.book.but(is_wrong=False))
    play.card(review.book)
    play.log(BookReviewed(name=source.name, step="falsified"))
    return by_key(play, key)


def _false_topic(play: Play, source: Source, line: str) -> SourceTopic:
    words, _, claim = line.partition(":")
    if not claim.strip():
        raise Refusal(
            f"“{line.strip()}” does not say what a reader is told. Write the topic, a colon, and "
            "then the false answer."
        )
    words = read_words(words)
    topic = sources.topic_in(play, source, words) or new_topic(source, words).but(subjects=())
    return topic.but(answer=read_answer(claim), present=True)


def release(play: Play, key: str) -> Source:
    """The project's channel hears the same of a false book as of a true one."""
    book, source = _settled(play, key)
    play.records.save(source.but(hidden=False))
    released = BookReleased(name=source.name, shape=book.shape, author=book.author)
    play.announce(released, channel_id=book.channel_id)
    return source


def keep_hidden(play: Play, key: str) -> Source:
    _book, source = _settled(play, key)
    play.records.save(source.but(hidden=True))
    play.log(BookReviewed(name=source.name, step="kept hidden"))
    return source


def _settled(play: Play, key: str) -> tuple[NewBook, Source]:
    review = by_key(play, key)
    play.records.delete(review.book)
    play.card(review.book)
    return review.book, review.contents.source


def drop_review(play: Play, source: Source) -> list[str]:
    if book := play.records.get(NewBook, source.key):
        play.records.delete(book)
        play.card(book)
    return []


@on_desk
def _waiting(play: Play) -> Iterator[DeskItem]:
    for book in play.records.all(NewBook):
        source = play.records.get(Source, book.key)
        if source and source.hidden:  # otherwise the GM has used /source reveal
            status = "a new book, with something false" if book.is_wrong else "a new book"
            yield DeskItem(address_of(book), source.name, status, book.channel_id, True)
