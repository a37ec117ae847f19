"""Making a source from its piece, or bringing one up to date with it."""

from collections.abc import Callable, Collection, Iterable, Sequence

from bot.cogs.adventures.actions import renames
from bot.cogs.research.actions import planting, source_upkeep, sources
from bot.core.play import Play
from rules.adventures.pieces import SourcePiece, TopicPart
from rules.adventures.revisions import edits, merged, under_new_names
from rules.research.searches import Search
from rules.research.sources import MAX_SUBJECTS, Source
from rules.research.topics import (
    MAX_ALIASES,
    MAX_SERIES,
    SourceTopic,
    new_topic,
    subjects_in,
    topic_key,
)
from rules.text.names import fold, key_for, listed

_SETTINGS = (SourcePiece.model_fields.keys() & Source.model_fields.keys()) - {
    "name", "notes", "knows",
}  # fmt: skip


def put_source(
    play: Play,
    new: SourcePiece,
    old: SourcePiece | None,
    live: Source | None,
    name_in_play: Callable[[str], str],
    left: list[str],
) -> Source:
    """`left` is given whatever could not be done."""
    source = live or Source(
        key=key_for(source_upkeep.free_name(play, new.name)), name=new.name, base_time=new.base_time
    )
    changes = edits(old, new, _SETTINGS)
    if live and not old:  # adding a file's lines to a source neither hides nor reveals it
        del changes["hidden"]
    if old and old.name != new.name and key_for(new.name) == source.key:
        changes["name"] = new.name
    knows = merged(source.knows, old.knows if old else (), new.knows, lambda s: fold(s.skill))
    if len(knows) > MAX_SUBJECTS:
        left.append(f"has no room for {listed(each.skill for each in knows[MAX_SUBJECTS:])}")
    source = source.but(knows=knows[:MAX_SUBJECTS], notes=new.notes_in_brief, **changes)
    if new.closes != (old.closes if old else None):
        source = source.closing_in(new.closes, play.now)
    earlier = _topics_that_stay(play, source, old.topics, new.topics, left) if old else ()
    was = {fold(part.name): part for part in earlier}
    planted = []
    for part in new.topics:
        if (before := was.get(fold(part.name))) != part:
            found = sources.topic_in(play, source, part.name) if live else None
            if found and old and not before and fold(found.name) != fold(part.name):
                found = None  # what was another name of that topic is now a topic of its own
            topic = _planted(source, part, before, found, name_in_play)
            if len(topic.series) > MAX_SERIES or len(topic.aliases) > MAX_ALIASES:
                left.append(f"has no room for all the names and finds of “{topic.name}”")
            planted.append(
                topic.but(series=topic.series[:MAX_SERIES], aliases=topic.aliases[:MAX_ALIASES])
            )
    source_upkeep.make(
        play, source, _with_no_clash(play, source, planted, left) if live else planted
    )
    return source


def _topics_that_stay(
    play: Play, source: Source, old: Sequence[TopicPart], new: Sequence[TopicPart], left: list[str]
) -> list[TopicPart]:
    """Rename and drop topics and finds. Gives the old parts that remain, under their new names."""
    found: dict[str, set[str]] = {}
    for search in play.records.shelf(Search, f"searches:{source.key}"):
        found.setdefault(search.topic, set()).update(map(fold, search.found))
    names = renames.asked(
        play,
        f"which has been searched for in {source.name}",
        old,
        new,
        lambda part: topic_key(source.key, part.name) in found,
    )
    now, staying, dropped = {fold(part.name): part for part in new}, [], []
    for was in old:
        part = now.get(fold(names.get(fold(was.name), was.name)))
        topic = None if part == was else sources.topic_in(play, source, was.name)
        finds: dict[str, str] = {}
        if topic and part:
            finds = _renamed_finds(play, was, part, found.get(topic.key, ()))
            name = names.get(fold(was.name), topic.name)
            if finds or name != topic.name:
                topic = planting.rename(play, source, topic, name, finds)
                sources.save_topics(play, source, _with_no_clash(play, source, [topic], left))
        elif topic and topic.key in found:
            left.append(f"keeps “{topic.name}”, which has been searched for")
        elif topic:
            dropped.append(topic)
        if part:
            staying.append(was.but(name=part.name, series=under_new_names(was.series, finds)))
    sources.save_topics(play, source, [], dropped)
    return staying


def _renamed_finds(
    play: Play, old: TopicPart, new: TopicPart, found: Collection[str]
) -> dict[str, str]:
    about = f"which has been found under {new.name}"
    return renames.asked(play, about, old.series, new.series, lambda f: fold(f.name) in found)


def _planted(
    source: Source,
    new: TopicPart,
    old: TopicPart | None,
    live: SourceTopic | None,
    name_in_play: Callable[[str], str],
) -> SourceTopic:
    topic = live or new_topic(source, new.name)
    old = old if old and live else TopicPart(name=new.name, present=topic.present)
    changes = edits(old, new)
    changes.pop("name", None)
    changes["aliases"] = merged(topic.aliases, old.aliases, new.aliases, fold)
    changes["series"] = merged(topic.series, old.series, new.series, lambda find: fold(find.name))
    if changes.get("subjects"):
        changes["subjects"] = subjects_in(source, changes["subjects"])
    if changes.get("reveals"):
        changes["reveals"] = name_in_play(changes["reveals"])
    if changes.keys() & {"present", "modifier"}:  # the file overrules the source's own roll
        changes |= {"presence": None, "modifier": new.modifier}
    return topic.but(**changes)


def _with_no_clash(
    play: Play, source: Source, planted: Iterable[SourceTopic], left: list[str]
) -> list[SourceTopic]:
    """A name means one topic. A topic's own name wins, and then the one that had it first."""
    topics = {topic.key: topic for topic in planted}
    for key in list(topics):
        for name in topics[key].names:
            holder = sources.topic_in(play, source, name)
            holder = holder and topics.get(holder.key, holder)
            if holder and holder.key != key and fold(name) in map(fold, holder.names):
                winner = topics[key] if name == topics[key].name else holder
                loser = holder if name == topics[key].name else topics[key]
                aliases = tuple(each for each in loser.aliases if fold(each) != fold(name))
                topics[loser.key] = loser.but(aliases=aliases)
                left.append(f"takes “{name}” to mean “{winner.name}”, and not “{loser.name}”")
    return list(topics.values())
