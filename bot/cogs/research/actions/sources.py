"""Finding sources and their topics. A hidden source exists only for players who found it."""

from collections.abc import Iterable, Sequence

from bot.cogs.characters.actions import cast
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.research.names import NamePage, blank_page, name_shelf, names_like, renamed
from rules.research.requests import WAITING_SHELF, Discovery, Request, notes_shelf
from rules.research.searches import Search, SearchResult
from rules.research.sources import Source
from rules.research.topics import SourceTopic, topic_shelf
from rules.text.asides import tellable
from rules.text.names import choose, fold, key_for

MAX_NEAR = 3
SETTLED_KEPT = 10


def visible(play: Play) -> dict[str, Source]:
    """The sources that the caller may know of, by name. Autocomplete offers these."""
    sources = sorted(play.records.all(Source), key=lambda source: fold(source.name))
    return {source.name: source for source in sources if _may_know(play, source)}


def _may_know(play: Play, source: Source) -> bool:
    return play.is_gm or source.is_known_to(cast.own_keys(play) if source.known_to else ())


def source_named(play: Play, typed: str) -> Source:
    advice = "Make it with /source new." if play.is_gm else "See /source list."
    keys = [each.key for each in play.records.names(Source).starting(typed)]
    starting = {s.name: s for s in play.records.many(Source, keys) if _may_know(play, s)}
    return choose(typed, starting or visible(play), "source", advice)


def source_at(play: Play, key: str) -> Source:
    """The source that a button or form was made for."""
    source = play.records.get(Source, key)
    if source is None or not _may_know(play, source):
        raise Refusal("That source is no longer there. See /source list.")
    return source


def let_know(play: Play, name: str | None, character_keys: Iterable[str]) -> None:
    """These characters have heard of a source in private."""
    if name and (source := play.records.get(Source, key_for(name))):
        play.records.save(source.found_by(character_keys))


def topics_of(play: Play, source: Source) -> Sequence[SourceTopic]:
    topics = play.records.packed(SourceTopic, topic_shelf(source.key))
    return topics.ordered_by(lambda topic: fold(topic.name))


def names_in(play: Play, source: Source) -> dict[str, str]:
    """Every name of every topic, with the topic's key."""
    pages = play.records.shelf(NamePage, name_shelf(source.key))
    return {name: key for page in pages for name, key in page.topics.items()}


def topic_in(play: Play, source: Source, words: str) -> SourceTopic | None:
    key = _page_for(play, source, words).topic_called(words)
    return play.records.get(SourceTopic, key) if key else None


def topic_meant(play: Play, source: Source, words: str) -> SourceTopic | None:
    """The topic that a search is for. "curse" finds "The curse", but "cur" does not."""
    key = _page_for(play, source, words).topic_meant(words)
    return play.records.get(SourceTopic, key) if key else None


def key_with_gist(play: Play, source: Source, words: str) -> str | None:
    return _page_for(play, source, words).topic_with_gist(words)


def _page_for(play: Play, source: Source, words: str) -> NamePage:
    blank = blank_page(source.key, words)
    return play.records.get(NamePage, blank.key) or blank


def topics_near(play: Play, source: Source, words: str) -> list[SourceTopic]:
    """The topics that these words might be another name for, likeliest first."""
    keys = names_in(play, source)
    alike = [key_with_gist(play, source, words), *map(keys.get, names_like(words, keys))]
    return play.records.many(SourceTopic, dict.fromkeys(filter(None, alike)))[:MAX_NEAR]


def save_topics(
    play: Play, source: Source, changed: Sequence[SourceTopic], dropped: Sequence[SourceTopic] = ()
) -> None:
    """Every change to a topic's names comes through here, to keep the source's pages true."""
    changed = list({topic.key: topic for topic in changed}.values())
    pages = {page.key: page for page in play.records.shelf(NamePage, name_shelf(source.key))}
    for page in renamed(pages.values(), [*changed, *dropped], changed):
        if not page.topics:
            play.records.delete(page)
        elif page != pages.get(page.key):
            play.records.save(page)
    play.records.delete(*dropped)
    play.records.save(*changed, packed=True)
    _pass_on_late_answers(play, source, changed)


def _pass_on_late_answers(play: Play, source: Source, topics: Sequence[SourceTopic]) -> None:
    """Whoever made a find while it had no answer is given the one that has now been written."""
    answers = {(t.key, find.name): find.answer for t in topics for find in t.finds if find.answer}
    names = {topic.key: topic.name for topic in topics}
    for search in play.records.shelf(Search, f"searches:{source.key}") if answers else ():
        if not any((search.topic, name) in answers for name in search.found):
            continue
        for note in play.records.shelf(Discovery, notes_shelf(search.character)):
            report, words = note.report, note.report.begun.words
            name = report.find or names[search.topic]
            if (
                report.outcome is SearchResult.FOUND
                and not report.answer
                and report.begun.source == source.name
                and _page_for(play, source, words).topic_meant(words) == search.topic
                and name in search.found
                and (answer := tellable(answers.get((search.topic, name), "")))
            ):
                _tell_finder(play, note.but(report=report.but(answer=answer)))


def _tell_finder(play: Play, note: Discovery) -> None:
    play.records.save(note)
    finder = play.records.get(Character, note.character)
    if finder and finder.owner_id:
        play.log(note.report, only_for=finder.owner_id)
        play.tell(finder.owner_id, note.report)


def waiting_on(play: Play, source: Source) -> list[Request]:
    waiting = play.records.shelf(Request, WAITING_SHELF)
    return [request for request in waiting if request.source == source.key]


def redraw_cards(play: Play, source: Source) -> None:
    """Keep the cards of waiting requests true to a source that has changed."""
    for request in waiting_on(play, source):
        if not request.by_gm:
            play.card(request)


def close_request(play: Play, request: Request) -> None:
    """Keep a settled request for its card, and drop that reader's oldest. The log has them all."""
    play.records.save(request)
    play.records.delete(*play.records.shelf(Request, request.shelf)[:-SETTLED_KEPT])
