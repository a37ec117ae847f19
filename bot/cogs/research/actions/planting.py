"""The GM's say over single topics: planting, ruling out, rolling for and forgetting them."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.cogs.research.actions import sources, subjects, wording
from bot.cogs.research.actions.source_upkeep import for_gm
from bot.core.confirming import confirmed
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.questions import ask_if_several
from readers.sources import entries
from readers.sources.guesses import series_rows, series_with_dashes
from rules.errors import Refusal
from rules.knowledge.commonness import read_commonness
from rules.model import Noted
from rules.research.requests import TopicDecided, ruling_on
from rules.research.searches import Reader, Search, new_search
from rules.research.sources import Source
from rules.research.topics import SourceTopic, new_topic, roll_presence, subjects_in
from rules.text.lists import split_outside_brackets
from rules.text.names import choose, fold

MAX_TO_PICK_FROM = 25


@dataclass(frozen=True)
class Planted:
    source: Source
    topic: SourceTopic


def topic_names(play: Play, typed_source: str) -> list[str]:
    return sorted(sources.names_in(play, for_gm(play, typed_source)), key=fold)


def subject_names(play: Play, typed_source: str) -> list[str]:
    return [subject.skill for subject in for_gm(play, typed_source).knows]


def draft(play: Play, typed_source: str, words: str) -> Planted:
    """The topic with this name as it stands, or a blank one."""
    return _draft(play, for_gm(play, typed_source), words)


def planted_at(play: Play, topic_key: str) -> Planted:
    play.require_gm()
    gone = "That topic is no longer there. See /source show."
    topic = existing(play, SourceTopic, topic_key, gone)
    return Planted(sources.source_at(play, topic.source), topic)


def plant(
    play: Play,
    typed_source: str,
    words: str,
    details: Mapping[str, str | None],
    *,
    present: bool = True,
    indexed: bool | None = None,
) -> Planted:
    """Plant a topic or mark it absent. Details that are None stay as they were."""
    found = draft(play, typed_source, words)
    return _plant(play, found, details, present=present, indexed=indexed)


def plant_by_form(
    play: Play, source_key: str, values: Mapping[str, str], opened_key: str = ""
) -> Planted:
    """`opened_key` is the topic that the form showed. Its first line may give that a new name."""
    play.require_gm()
    source = sources.source_at(play, source_key)
    name, *aliases = values["names"].strip().splitlines() or [""]
    opened = play.records.get(SourceTopic, opened_key)
    topic = rename(play, source, opened, name, {}) if opened else _draft(play, source, name).topic
    if not opened:  # the form did not show what this topic holds, so an empty box erases nothing
        values = {box: typed for box, typed in values.items() if typed.strip()}
        aliases = [*topic.aliases, *aliases]
    others = {fold(alias): alias for alias in aliases if fold(alias) not in ("", fold(topic.name))}
    topic = topic.but(aliases=entries.read_aliases(list(others.values())))
    return _plant(play, Planted(source, topic), values, present=True)


def rename(
    play: Play, source: Source, topic: SourceTopic, typed: str, finds: Mapping[str, str]
) -> SourceTopic:
    """Give it, for the caller to save. `finds` has new names in its series, by the old, folded.

    A topic's key follows its name, so its searches move with it. What they found stays found.
    """
    blank = new_topic(source, entries.read_words(typed))
    renamed = topic.but(
        key=blank.key,
        name=blank.name,
        aliases=tuple(each for each in topic.aliases if fold(each) != fold(blank.name)),
        series=tuple(each.but(name=finds.get(fold(each.name), each.name)) for each in topic.series),
    )
    if renamed.key != topic.key:
        if play.records.get(SourceTopic, renamed.key):
            raise Refusal(
                f"{source.name} already has a topic called {blank.name}. Pick another name."
            )
        sources.save_topics(play, source, [], dropped=[topic])
    names = {was.name: now.name for was, now in zip(topic.finds, renamed.finds, strict=True)}
    for search in _searches_for(play, topic):
        play.records.delete(search)
        key = new_search(renamed, search.character).key
        found = tuple(names.get(name, name) for name in search.found)
        play.records.save(search.but(key=key, topic=renamed.key, found=found))
    return renamed


def _searches_for(play: Play, topic: SourceTopic) -> list[Search]:
    searches = play.records.shelf(Search, f"searches:{topic.source}")
    return [search for search in searches if search.topic == topic.key]


def roll_for(
    play: Play, typed_source: str, words: str, subject: str | None, commonness: str | None
) -> Planted:
    """Roll a topic's presence during prep."""
    found = draft(play, typed_source, words)
    source, topic = found.source, found.topic
    if play.records.get(SourceTopic, topic.key):
        raise Refusal(
            f"{source.name} has already decided on {topic.name}, and that is for good. To change "
            "it, use /source plant, /source absent or /source forget."
        )
    rarity = read_commonness(commonness or "0")
    named = subjects.named_by_gm(play, source, subject or _which_subject(play, source))
    topic = topic.but(subjects=subjects_in(source, named))
    return Planted(source, decide(play, source, roll_presence(source, topic, rarity, play.dice)))


def decide(
    play: Play, source: Source, topic: SourceTopic, channel_id: int | None = None
) -> SourceTopic:
    """Store for good whether the source holds a topic."""
    sources.save_topics(play, source, [topic])
    play.log(
        TopicDecided(source=source.name, ruling=ruling_on(topic, source)), channel_id=channel_id
    )
    sources.redraw_cards(play, source)
    return topic


def forget(play: Play, typed_source: str, typed: str) -> Planted:
    """Drop a topic and every search for it, so that it is new again."""
    source = for_gm(play, typed_source)
    key = choose(
        typed, sources.names_in(play, source), f"topic in {source.name}", "See /source show."
    )
    topic = planted_at(play, key).topic
    searches = _searches_for(play, topic)
    for reader in play.records.shelf(Reader, f"readers:{source.key}") if searches else ():
        wording.close_searches(play, source, topic, reader.character)
    sources.save_topics(play, source, [], dropped=[topic])
    play.records.delete(*searches)
    play.log(Noted(text=f"Dropped the topic {topic.name} from {source.name}."))
    sources.redraw_cards(play, source)
    return Planted(source, topic)


def _draft(play: Play, source: Source, words: str) -> Planted:
    name = entries.read_words(words)
    return Planted(source, sources.topic_in(play, source, name) or new_topic(source, name))


def _which_subject(play: Play, source: Source) -> str:
    skills = [subject.skill for subject in source.knows]
    if not 1 <= len(skills) <= MAX_TO_PICK_FROM:
        raise Refusal("Say which skill the topic falls under, with the subject option.")
    return ask_if_several(play, "Which subject is it?", skills)


def _plant(
    play: Play,
    found: Planted,
    details: Mapping[str, str | None],
    *,
    present: bool,
    indexed: bool | None = None,
) -> Planted:
    source, topic = found.source, found.topic
    if topic.present != present:  # a modifier to find it says nothing about ruling it out
        topic = topic.but(present=present, modifier=0, presence=None)
    if indexed is not None:
        topic = topic.but(indexed=indexed)
    for detail, typed in details.items():
        if typed is not None:
            topic = _with_detail(play, source, topic, detail, typed.strip())
    sources.save_topics(play, source, [topic])
    done = f"Planted {topic.name} in" if present else f"Marked {topic.name} absent from"
    play.log(Noted(text=f"{done} {source.name}."))
    sources.redraw_cards(play, source)
    return Planted(source, topic)


def _with_detail(
    play: Play, source: Source, topic: SourceTopic, detail: str, typed: str
) -> SourceTopic:
    match detail:
        case "subject":
            named = subjects_in(source, entries.read_subject_names(typed)) if typed else None
            return topic.but(subjects=named)
        case "modifier" if (modifier := entries.read_adjustment(typed or "0")) != topic.modifier:
            return topic.but(modifier=modifier, presence=None)
        case "answer":
            return topic.but(answer=entries.read_answer(typed))
        case "aliases":
            return topic.but(aliases=entries.read_aliases(split_outside_brackets(typed, ",;")))
        case "series":
            if guess := series_with_dashes(typed):
                typed = confirmed(play, "Hidden series", guess)
            series, last_modifier = entries.read_series(series_rows(typed), topic.modifier)
            return topic.but(series=series, last_modifier=last_modifier)
        case "reveals":
            name = None if fold(typed) == "none" else sources.source_named(play, typed).name
            return topic.but(reveals=name)
    return topic
