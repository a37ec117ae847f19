"""An adventure, or all that the GM has made by commands, as pieces with nothing of the players."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.cogs.adventures.actions import checking, dates, lookup, making, stores
from bot.cogs.adventures.actions.lookup import Live
from bot.cogs.research.actions import sources
from bot.core.play import Play
from readers.adventures.typed import stat_block
from rules.adventures.pieces import (
    AdventureFile,
    CrewLine,
    CrewPiece,
    FurtherCrew,
    LorePiece,
    NpcPiece,
    Piece,
    SourcePiece,
    TaskPiece,
    TopicPart,
    by_identity,
)
from rules.adventures.records import PreparedPiece
from rules.calendar.events import CalendarEvent
from rules.characters import NPC_SHELF, Character, Crew
from rules.errors import Refusal
from rules.knowledge.topics import LoreTopic, TopicSkill
from rules.research.sources import Source
from rules.spans import DAY
from rules.stores.records import COMMON
from rules.tasks.goals import GoalEntry, MilestoneEntry, with_total
from rules.tasks.modifiers import modifier_typed
from rules.tasks.options import settings_typed
from rules.tasks.presets import PRESETS
from rules.tasks.skill_choices import skills_typed
from rules.tasks.task import (
    PROJECT_HOURS,
    Preset,
    Status,
    Task,
    TaskPlan,
    Worker,
)
from rules.text.names import fold, key_for

MAX_EXPORT_MIB = 8  # of pieces, which as Markdown are then within what Discord sends


class SizedFile(NamedTuple):
    file: AdventureFile
    size: int  # roughly, in bytes


def exported(play: Play, typed: str | None) -> SizedFile:
    play.require_gm()
    if not typed:
        return _made_by_commands(play)
    file = checking.file_of(play, lookup.named(play, typed))
    return SizedFile(file, sum(map(_size_of, file.pieces)))


def _made_by_commands(play: Play) -> SizedFile:
    """What came from an adventure is left out, unless something else names it."""
    opened = {
        (p.piece.label.identity[0], key)
        for p in play.records.all(PreparedPiece)
        if p.piece.kind != "stores"  # what they hold by now is the campaign's
        for key in p.made
    }
    made, pieces, size = [], [], 0
    for live, piece in _everything(play):
        made.append(piece)
        if (piece.label.identity[0], live.key) not in opened:
            pieces.append(piece)
            if (size := size + _size_of(piece)) > MAX_EXPORT_MIB << 20:
                raise Refusal(
                    f"That would be over {MAX_EXPORT_MIB} MiB, too much for one adventure. "
                    "Use /source export for each source, or /campaign export for everything."
                )
    everything, included = by_identity(made), set(by_identity(pieces))
    for piece in pieces:  # which grows as it is read
        for identity in (need.identity for need in piece.needs):
            if identity not in included:
                included.add(identity)
                pieces.append(everything[identity])
    if not pieces:
        raise Refusal(
            "You have made no tasks, lore, sources or NPCs by commands. "
            "To export an adventure, give its name."
        )
    return SizedFile(AdventureFile(name=play.campaign.name, pieces=tuple(pieces)), size)


def _size_of(piece: Piece) -> int:
    return len(piece.model_dump_json(exclude_defaults=True).encode())


def _everything(play: Play) -> Iterator[tuple[Live | Preset, Piece]]:
    records = play.records
    npcs = {npc.key: npc for npc in records.shelf(Character, NPC_SHELF)}
    crews = [crew for crew in records.all(Crew) if crew.members]
    tasks = [task for task in records.all(Task) if _is_the_gms(task, npcs)]
    presets, crew_names = records.all(Preset), {crew.name for crew in crews}
    names = _free_names({task.key: task.name for task in tasks} | {p.key: p.name for p in presets})
    if play.almanac.has_date:
        yield play.almanac, dates.calendar_piece(play.almanac, play.now)
    yield from _events(play, names)
    goods = [*stores.stores_pieces(play, npcs), *_upkeeps(play, npcs, crews)]
    yield from goods
    for task in tasks:
        yield task, _task(task, names, npcs, crew_names)
    for preset in presets:
        yield preset, as_piece(preset).but(name=names[preset.key])
    for topic in records.all(LoreTopic):
        yield topic, _lore(topic)
    for source in records.all(Source):
        yield source, _source(play, source)
    named = {key for task in tasks for key in _named_by(task, crew_names)}
    owners = {need.name for _, piece in goods for need in piece.needs if need.kind == "npc"}
    named |= {key for key, npc in npcs.items() if npc.name in owners}
    times_in_a_crew = Counter(key for crew in crews for key in crew.members)
    nameless = {
        key
        for crew in crews
        for key in crew.members
        if key not in named and times_in_a_crew[key] == 1
        if re.fullmatch(rf"{re.escape(crew.name)} [0-9]+", npcs[key].name)
    }
    for crew in crews:
        yield crew, _crew(crew, npcs, nameless)
    for npc in sorted(npcs.values(), key=lambda npc: fold(npc.name)):
        if npc.key not in nameless:
            yield npc, NpcPiece(kind="npc", name=npc.name, stats=stat_block(npc))


def _upkeeps(
    play: Play, npcs: Mapping[str, Character], crews: Sequence[Crew]
) -> Iterator[tuple[Live, Piece]]:
    found = dict(stores.upkeep_pieces(play, npcs, {crew.key: crew for crew in crews}))
    names = _free_names({live.key: piece.name for live, piece in found.items()})
    return ((live, piece.but(name=names[live.key])) for live, piece in found.items())


def _events(play: Play, task_names: Mapping[str, str]) -> Iterator[tuple[Live, Piece]]:
    """Those still to come. Only a task that is in the file can be opened by one."""
    every, day = play.records.all(CalendarEvent), play.now // DAY
    events = [each for each in every if each.now_or_next(day, play.almanac)]
    names = _free_names({event.key: event.name for event in events})
    for event in events:
        piece = dates.event_piece(event, play.almanac)
        yield event, piece.but(name=names[event.key], opens=task_names.get(event.opens_key))


def _is_the_gms(task: Task, npcs: Mapping[str, Character]) -> bool:
    """Not one that a player began from a preset, nor a player's book."""
    is_players = task.preset is None and task.name in PRESETS
    is_players |= task.makes is not None and task.makes.author not in npcs
    return task.status is not Status.ABANDONED and not is_players


def _named_by(task: Task, crews: Collection[str]) -> list[str | None]:
    alone = [worker.character for worker in task.workers if worker.crew not in crews]
    return [task.leader, task.store, task.makes.author if task.makes else None, *alone]


def _free_names(by_key: Mapping[str, str]) -> dict[str, str]:
    """Tasks in different channels may share a name, and pieces may not."""
    names, taken = {}, set()
    for key, name in by_key.items():
        names[key] = next(n for n in making.names_after(name) if fold(n) not in taken)
        taken.add(fold(names[key]))
    return names


def as_piece(plan: TaskPlan) -> TaskPiece:
    modifiers = (
        modifier_typed(each, each.on if each.on == "progress" else None) for each in plan.modifiers
    )
    skill, attribute = skills_typed(plan)
    return TaskPiece(
        kind="task",
        name=plan.name,
        skill=skill or "none",
        attribute=attribute,
        **settings_typed(plan),
        modifier=", ".join(modifiers) or None,
        milestones=tuple(
            MilestoneEntry(place=each.share or str(each.at), text=each.text)
            for each in plan.milestones
            if 0 < each.at < plan.points
        ),
        goals=tuple(
            GoalEntry(name=goal.name, points=goal.points, text="" if goal.false else goal.text)
            for goal in plan.goals
        ),
    )


def _task(
    task: Task, names: Mapping[str, str], npcs: Mapping[str, Character], crews: set[str]
) -> TaskPiece:
    """As it was before any work."""
    fresh = task.but(milestones=tuple(each.but(reached=False) for each in task.milestones))
    piece = as_piece(with_total(fresh, task.set_total)).but(name=names[task.key], notes=task.notes)
    author = npcs[task.makes.author] if task.makes else None
    on_it = _crews_on(task, npcs, crews)
    first = on_it.pop(0) if on_it and not author else None
    store = None if task.store == COMMON else stores.store_typed(task.store, npcs)
    piece = piece.but(also=tuple(on_it), store=store)
    if first:
        piece = piece.but(crew=first.name, crew_kind=first.kind)
    if task.race:
        return piece.but(races=names.get(task.race.against), hidden=task.race.against not in names)
    piece = piece.but(hidden=task.status is Status.HIDDEN or task.never_opened)
    if not task.schedule:
        return piece
    return piece.but(
        kind="project",
        hours=first.hours if first else _hours(task, task.worker(author.key if author else None)),
        leader=npcs[task.leader].name if task.leader and task.leader in npcs else None,
        after=tuple(names[key] for key in task.schedule.after if key in names),
        character=author and author.name,
        makes=task.makes and f"{task.makes.shape}: {', '.join(task.makes.skills)}".rstrip(": "),
    )


def _crews_on(task: Task, npcs: Mapping[str, Character], crews: set[str]) -> list[FurtherCrew]:
    """In the order in which they joined, and without a book's author."""
    found: dict[tuple[str, str], FurtherCrew] = {}
    author = task.makes and task.makes.author
    for worker in task.workers:
        if worker.works and worker.character in npcs and worker.character != author:
            each = FurtherCrew(name=npcs[worker.character].name, kind="npc")
            each = FurtherCrew(name=worker.crew) if worker.crew and worker.crew in crews else each
            found.setdefault((each.kind, each.name), each.but(hours=_hours(task, worker)))
    return list(found.values())


def _hours(task: Task, worker: Worker | None) -> float | None:
    return worker.hours if worker and task.schedule and worker.hours != PROJECT_HOURS else None


def _lore(topic: LoreTopic) -> LorePiece:
    return LorePiece(
        kind="lore",
        name=topic.name,
        skills=tuple(TopicSkill(title=each.title, mismatch=each.mismatch) for each in topic.skills),
        aliases=topic.aliases,
        commonness=topic.commonness,
        facts=topic.facts,
        notes=topic.notes,
    )


def _source(play: Play, source: Source) -> SourcePiece:
    """The topics that the source's own dice decided are rolls, and stay behind."""
    parts = []
    for topic in sources.topics_of(play, source):
        if topic.presence is None:
            part = TopicPart(**{name: getattr(topic, name) for name in TopicPart.model_fields})
            revealed = play.records.get(Source, key_for(topic.reveals)) if topic.reveals else None
            parts.append(part.but(reveals=revealed and revealed.name))
    settings = {name: value for name, value in source if name in SourcePiece.model_fields}
    closes = source.closing.open_for if source.closing else None
    return SourcePiece(kind="source", closes=closes or None, topics=tuple(parts), **settings)


def _crew(crew: Crew, npcs: Mapping[str, Character], nameless: set[str]) -> CrewPiece:
    alike = Counter(stat_block(npcs[key], ". ") for key in crew.members if key in nameless)
    return CrewPiece(
        kind="crew",
        name=crew.name,
        npcs=tuple(npcs[key].name for key in crew.members if key not in nameless),
        squads=tuple(CrewLine(count=count, stats=stats) for stats, count in alike.items()),
    )
