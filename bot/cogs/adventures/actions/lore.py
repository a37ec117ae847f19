"""Making a lore topic or a source from its piece, or bringing one up to date with it."""

from collections.abc import Callable

from bot.cogs.knowledge.actions import topics
from bot.cogs.research.actions import source_upkeep, sources
from bot.core.play import Play
from rules.adventures.pieces import LorePiece, SourcePiece, TopicPart
from rules.adventures.revisions import edits, merged
from rules.knowledge.topics import LoreTopic, name_key
from rules.research.searches import Search
from rules.research.sources import MAX_SUBJECTS, Source
from rules.research.topics import MAX_ALIASES, SourceTopic, new_topic, subjects_in
from rules.text.names import fold, key_for

_SETTINGS = ("base_time", "modifier", "teaching", "language_penalty", "answers_itself")


def put_lore(
    play: Play,
    new: LorePiece,
    old: LorePiece | None,
    live: LoreTopic | None,
    batch: topics.TopicBatch,
) -> LoreTopic:
    """Another name that some other topic has taken is left out."""
    old = old or LorePiece(kind="lore", name=new.name)
    was = live or old
    aliases = merged(was.aliases, old.aliases, new.aliases, name_key)
    return topics.make(
        play,
        live.name if live else new.name,
        merged(was.skills, old.skills, new.skills, lambda skill: fold(skill.title)),
        merged(was.facts, old.facts, new.facts, lambda fact: fact),
        commonness=was.commonness if new.commonness == old.commonness else new.commonness,
        aliases=tuple(
            alias
            for alias in aliases
            if topics.find(play, alias) in (None, live) and name_key(alias) != name_key(was.name)
        ),
        old=live,
        batch=batch,
        notes=new.notes_in_brief,
    )


def put_source(
    play: Play,
    new: SourcePiece,
    old: SourcePiece | None,
    live: Source | None,
    name_in_play: Callable[[str], str],
) -> Source:
    """Whether a source in play is hidden is a matter of what has been found, so that stays."""
    source = live or Source(
        key=key_for(source_upkeep.free_name(play, new.name)),
        name=new.name,
        base_time=new.base_time,
        hidden=new.hidden,
    )
    knows = merged(source.knows, old.knows if old else (), new.knows, lambda s: fold(s.skill))
    source = source.but(
        knows=knows[:MAX_SUBJECTS], notes=new.notes_in_brief, **edits(old, new, _SETTINGS)
    )
    if new.closes != (old.closes if old else None):
        source = source.closing_in(new.closes, play.now)
    was = {fold(part.name): part for part in old.topics} if old else {}
    planted = []
    for part in new.topics:
        if (earlier := was.pop(fold(part.name), None)) != part:
            found = sources.topic_in(play, source, part.name) if live else None
            planted.append(_planted(source, part, earlier, found, name_in_play))
    if was:
        _drop_unsought(play, source, list(was))
    source_upkeep.make(play, source, planted)
    return source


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
    changes["aliases"] = merged(topic.aliases, old.aliases, new.aliases, fold)[:MAX_ALIASES]
    changes["series"] = merged(topic.series, old.series, new.series, lambda find: fold(find.name))
    if changes.get("subjects"):
        changes["subjects"] = subjects_in(source, changes["subjects"])
    if changes.get("reveals"):
        changes["reveals"] = name_in_play(changes["reveals"])
    if changes.keys() & {"present", "modifier"}:  # the file overrules the source's own roll
        changes |= {"presence": None, "modifier": new.modifier}
    return topic.but(**changes)


def _drop_unsought(play: Play, source: Source, names: list[str]) -> None:
    """A topic that has left the file stays if anyone has searched for it."""
    sought = {search.topic for search in play.records.shelf(Search, f"searches:{source.key}")}
    found = (sources.topic_in(play, source, name) for name in names)
    sources.save_topics(
        play, source, [], [each for each in found if each and each.key not in sought]
    )
