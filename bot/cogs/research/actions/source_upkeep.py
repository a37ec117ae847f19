"""Making, changing and moving whole sources. All of it is for GMs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.cogs.research.actions import sources
from bot.core.confirming import confirmed
from bot.core.play import Play
from readers.guesses import Guess
from readers.sources.blocks import SourceBlock, propose_block, with_confirmed
from readers.sources.files import Library, write_source_file
from rules.errors import Refusal
from rules.model import Noted
from rules.research.sources import Source
from rules.research.topics import SourceTopic
from rules.slices import in_slices
from rules.spans import read_span, span_text
from rules.text.names import clean_name, counted, fold, key_for

MAX_SOURCES = 200
TOPICS_AT_ONCE = 250  # so that a whole library is never in memory as models


@dataclass(frozen=True)
class Catalogue:
    source: Source
    topics: Sequence[SourceTopic]
    now: int
    left_out: str = ""  # a line that was taken for the title of the block


def catalogue(play: Play, source: Source) -> Catalogue:
    play.require_gm()
    return Catalogue(source, sources.topics_of(play, source), play.now)


def for_gm(play: Play, typed: str) -> Source:
    play.require_gm()
    return sources.source_named(play, typed)


def free_name(play: Play, typed: str) -> str:
    play.require_gm()
    name = clean_name(typed)
    if play.records.get(Source, key_for(name)):
        raise Refusal(f"There is already a source called {name}. Pick another, or /source edit it.")
    if len(sources.visible(play)) >= MAX_SOURCES:
        raise Refusal(f"A campaign can have {MAX_SOURCES} sources. Use /source delete first.")
    return name


def new(play: Play, typed_name: str, text: str, shape: str | None = None) -> Catalogue:
    name = free_name(play, typed_name)
    block, guess, title = propose_block(text)
    if shape:
        block.settings.setdefault("Shape", shape)
    block.source(key_for(name), name)  # what is missing is said before a guess is put
    block = _with_guess_confirmed(play, block, guess)
    made = _save(play, block.source(key_for(name), name), block)
    play.log(Noted(text=f"Made the source {name}, with {counted(len(made.topics), 'topic')}."))
    return _noting(made, title)


def make(play: Play, source: Source, topics: Iterable[SourceTopic]) -> None:
    """Save a source and plant topics in it, for the caller to log. Its other topics stay."""
    play.require_gm()
    play.records.save(source)
    for some in in_slices(topics, TOPICS_AT_ONCE):
        sources.save_topics(play, source, some)
    sources.redraw_cards(play, source)


def change(play: Play, typed: str, text: str) -> Catalogue:
    """Change the lines that are given, and keep the rest."""
    source = for_gm(play, typed)
    block, guess, title = propose_block(text)
    block = _with_guess_confirmed(play, block, guess)
    play.log(Noted(text=f"Changed the source {source.name}."))
    return _noting(_save(play, block.applied_to(source), block), title)


def rewrite(play: Play, key: str, text: str) -> Catalogue:
    """Replace all of a source's own lines. Its topics and closing time stay."""
    play.require_gm()
    old = sources.source_at(play, key)
    block, guess, title = propose_block(text)
    block = _with_guess_confirmed(play, block, guess)
    source = block.source(key, old.name).but(
        closing=old.closing, opening=old.opening, notes=old.notes, known_to=old.known_to
    )
    hidden = block.settings.get("Hidden", old.hidden)  # a deleted line must not give it away
    play.log(Noted(text=f"Changed the source {source.name}."))
    return _noting(_save(play, source.but(hidden=hidden), block), title)


def _with_guess_confirmed(play: Play, block: SourceBlock, guess: Guess | None) -> SourceBlock:
    if guess is None:
        return block
    return with_confirmed(block, confirmed(play, "The unclear lines; the rest are read", guess))


def _noting(shown: Catalogue, title: str) -> Catalogue:
    return shown if fold(title) == fold(shown.source.name) else replace(shown, left_out=title)


def _save(play: Play, source: Source, block: SourceBlock) -> Catalogue:
    if "Closes" in block.settings:
        source = source.closing_in(block.settings["Closes"], play.now)
    known = {
        fold(name): topic
        for topic in sources.topics_of(play, source)
        for name in topic.names
        if fold(name) in block.plantings
    }
    planted = (each.planted_in(source, known.get(name)) for name, each in block.plantings.items())
    make(play, source, planted)
    return catalogue(play, source)


def close(play: Play, typed: str, after: str) -> Source:
    """Say how much longer a source stays open: a span, "now" or "never"."""
    source, word = for_gm(play, typed), fold(after).removeprefix("in ")
    if word == "never":
        span, news = None, "no longer has a closing time"
    elif word == "now":
        span, news = 0, "has closed"
    else:
        span = read_span(word)
        news = f"closes in {span_text(span)}"
    source = source.closing_in(span, play.now)
    play.records.save(source)
    sentence = f"{source.name} {news}."
    play.announce(Noted(text=sentence, said=None if source.hidden else sentence))
    sources.redraw_cards(play, source)
    return source


def set_hidden(play: Play, typed: str, *, hidden: bool) -> Source:
    source = for_gm(play, typed)
    if source.hidden == hidden and not (hidden and source.known_to):
        other = "reveal" if hidden else "hide"
        state = "hidden" if hidden else "known to players"
        raise Refusal(f"{source.name} is already {state}. Use /source {other} to change that.")
    play.records.save(source.but(hidden=hidden, known_to=()))
    found = f"A new source can be searched with /research: {source.name}."
    done = f"{'Hid' if hidden else 'Revealed'} the source {source.name}."
    play.announce(Noted(text=done, said=None if hidden else found))
    return source


def export(play: Play, typed: str) -> tuple[Source, bytes]:
    source = for_gm(play, typed)
    return source, write_source_file(source, sources.topics_of(play, source)).encode()


def load(play: Play, file: Library, name: str | None) -> Catalogue:
    source, topics = file.called(free_name(play, name or file.source.name))
    if file.closes_in is not None:
        source = source.closing_in(file.closes_in, play.now)
    unclear = _with_guess_confirmed(play, SourceBlock(), file.guess)
    make(play, source, topics)
    play.log(Noted(text=f"Loaded the source {source.name} from a file."))
    if file.guess:
        return _noting(_save(play, unclear.applied_to(source), unclear), file.title)
    return _noting(catalogue(play, source), file.title)
