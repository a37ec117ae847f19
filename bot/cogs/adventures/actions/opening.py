"""Bringing pieces into play, with whatever they name that is not in play yet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from bot.cogs.adventures.actions import checking, lookup, making, stores, task_previews, tasks
from bot.cogs.adventures.actions.checking import Tellable
from bot.cogs.adventures.actions.lookup import Live
from bot.cogs.characters.actions import cast
from bot.cogs.tasks.actions import find
from bot.cogs.tasks.actions.create import MAX_IN_CHANNEL
from bot.core.play import Play
from bot.core.questions import ask
from rules.adventures.pieces import (
    PieceName,
    SourcePiece,
    TaskPiece,
)
from rules.adventures.records import Adventure, AdventureHandled, PreparedPiece
from rules.errors import Refusal
from rules.tasks.task import Status, Task
from rules.text.names import fold, listed

BESIDE = "Bring mine in too, under another name"
MERGE = "Add what the file says to it"
KEEP = "Use the one in play, as it is"
BRING_TOO = "Bring that in here too"
DO_NOT_WAIT = "Start without waiting"
# Each may need those before it.
_ORDER = ("calendar", "npc", "crew", "lore", "source", "stores", "upkeep", "event")


@dataclass
class Opened:
    adventure: Adventure
    made: list[tuple[PieceName, Live]] = field(default_factory=list)
    not_made: list[str] = field(default_factory=list)  # of lines added to a namesake
    is_posted: bool = False
    task: Task | None = None  # if that is what was asked for


def open_named(play: Play, typed: str | None, part: str | None) -> Opened | Tellable:
    adventure = lookup.named(play, typed)
    if part:
        labels = [p for p in lookup.contents_of(play, adventure).pieces if not p.is_scene]
        return open_piece(play, lookup.piece_named(play, adventure, part, labels))
    return open_all(play, adventure)


def open_all(play: Play, adventure: Adventure) -> Opened | Tellable:
    """Its lore, sources, people, dates and goods. Tasks and projects wait for their moment."""
    if not adventure.is_checked:
        return checking.tellable(play, adventure)
    labels = [each for each in lookup.contents_of(play, adventure).pieces if each.is_setting]
    opened = Opened(adventure)
    pieces = lookup.prepared(play, adventure.key, labels)
    # An event leaves the calendar once it is over, and must not come a second time.
    _open_setting(play, opened, [p for p in pieces if not (p.piece.kind == "event" and p.made)])
    if not opened.made:
        raise Refusal(
            " ".join(opened.not_made)
            or f"{adventure.name} has no lore, sources or people left to open. "
            "Start a task or project from /adventure show."
        )
    return _logged(play, opened)


def open_piece(play: Play, piece: PreparedPiece) -> Opened | Tellable:
    opened = Opened(lookup.by_key(play, piece.adventure))
    if not opened.adventure.is_checked:
        return checking.tellable(play, opened.adventure)
    if piece.piece.label.is_work:
        _open_work(play, opened, piece)
    elif lookup.made_from(play, piece):
        raise Refusal(f"{piece.piece.name} is in play already. See /adventure show.")
    else:
        _open_setting(play, opened, [piece])
    return _logged(play, opened)


def open_quietly(play: Play, adventure: Adventure, labels: Iterable[PieceName]) -> list[str]:
    """Open those of these that are not in play, for the caller to log. Gives what was left out."""
    opened = Opened(adventure)
    if needed := lookup.prepared(play, adventure.key, labels):
        _open_setting(play, opened, [], needed)
    return opened.not_made


def _logged(play: Play, opened: Opened) -> Opened:
    first = opened.made[0][0].name
    play.log(
        AdventureHandled(
            name=opened.adventure.name, how="opened", pieces=len(opened.made), first=first
        )
    )
    return opened


def _open_setting(
    play: Play,
    opened: Opened,
    asked: Sequence[PreparedPiece],
    needed: Sequence[PreparedPiece] = (),
) -> None:
    """A source that comes in only because a topic reveals it is hidden until then."""
    lookup.fetch_what_they_made(play, asked)
    wanted = _with_needs(play, [*asked, *needed], lambda each: not lookup.made_from(play, each))
    namesakes = {each.key: found for each in wanted if (found := making.namesake(play, each.piece))}
    choice = BESIDE
    if namesakes:
        labels = {each.key: each.piece.label for each in wanted}
        names = listed(dict.fromkeys(lookup.name_of(labels[k], v) for k, v in namesakes.items()))
        choice = ask(play, f"This name is already in play: {names}.", [BESIDE, MERGE, KEEP])
    taken = {each.piece.label.identity for each in wanted}
    coming = {each.key: each.piece for each in wanted}
    for key in namesakes if choice == BESIDE else ():
        coming[key] = making.renamed(play, coming[key], taken)
    keys, maker = {each.key for each in asked}, making.Maker(play, opened.adventure.key, coming)
    for each in sorted(wanted, key=lambda each: _ORDER.index(each.piece.kind)):
        piece, live = coming[each.key], None if choice == BESIDE else namesakes.get(each.key)
        if isinstance(piece, SourcePiece) and each.key not in keys:
            piece = piece.but(hidden=True)
        if not (live and choice == KEEP):
            try:
                live = maker.put(piece, None, live)
            except Refusal as refusal:  # a date that has passed must not keep all the rest out
                if piece.kind != "event" or len(wanted) == 1:
                    raise
                opened.not_made.append(f"{piece.label} is not in play. {refusal}")
                continue
        play.records.save(each.having_made(live.key))
        opened.made.append((each.piece.label, live))
    maker.finish()
    opened.not_made += maker.not_made


def _with_needs(
    play: Play, pieces: Iterable[PreparedPiece], is_wanted: Callable[[PreparedPiece], bool]
) -> list[PreparedPiece]:
    wanted = list({each.key: each for each in pieces if is_wanted(each)}.values())
    seen = {each.key for each in wanted}
    for piece in wanted:  # which grows as it is read
        for need in lookup.prepared(play, piece.adventure, piece.piece.needs):
            if need.key not in seen and is_wanted(need):
                wanted.append(need)
            seen.add(need.key)
    return wanted


def _open_work(play: Play, opened: Opened, first: PreparedPiece) -> None:
    """A task's rivals come in with it. What it waits for or races must be there first."""
    lookup.require_a_channel(play)
    work = _work_to_open(play, first)
    for piece in list(work):
        rivals = (PieceName("task", name) for name in piece.rivals)
        work += [
            each for each in lookup.prepared(play, piece.adventure, rivals) if each not in work
        ]
    needs = [need for each in work for need in each.piece.needs if not need.is_work]
    _open_setting(play, opened, [], lookup.prepared(play, first.adventure, needs))
    by_name = {each.piece.name: each for each in work}
    graph = {
        name: [n.name for n in each.piece.needs if n.is_work] for name, each in by_name.items()
    }
    for name in TopologicalSorter(graph).static_order():
        if (each := by_name.get(name)) and isinstance(each.piece, TaskPiece):
            task = tasks.start(play, _as_in_play(play, each.adventure, each.piece))
            play.records.save(each.having_made(task.key))
            is_first = each.key == first.key
            opened.made.insert(0 if is_first else len(opened.made), (each.piece.label, task))
            if is_first:
                opened.task = task
    opened.task = opened.task and play.records.get(Task, opened.task.key)


def _work_to_open(play: Play, first: PreparedPiece) -> list[PreparedPiece]:
    def is_missing(each: PreparedPiece) -> bool:
        is_first = each.key == first.key
        return is_first or (each.piece.label.is_work and _latest_task(play, each) is None)

    work = _with_needs(play, [first], is_missing)
    if len(work) == 1:
        return work
    names, is_rival = listed(each.piece.name for each in work[1:]), getattr(first.piece, "races", 0)
    prompt = f"{first.piece.name} {'races' if is_rival else 'waits for'} {names}, not yet in play."
    if ask(play, prompt, [BRING_TOO] if is_rival else [BRING_TOO, DO_NOT_WAIT]) == DO_NOT_WAIT:
        return [first]
    if len(work) > MAX_IN_CHANNEL:
        raise Refusal(f"A channel can have {MAX_IN_CHANNEL} tasks. Open the earlier ones first.")
    return work


def _latest_task(play: Play, piece: PreparedPiece) -> Task | None:
    """The newest that is under way or done. One that failed might as well not have been opened."""
    made = [task for task in lookup.made_from(play, piece) if isinstance(task, Task)]
    return next((t for t in made[::-1] if not t.status.is_over or t.status is Status.DONE), None)


def _as_in_play(play: Play, adventure_key: str, piece: TaskPiece) -> TaskPiece:
    """With a name that is free here, and with each name in it as a command would be given it."""

    def name_of(label: PieceName, *, as_crew: bool = False) -> str | None:
        (prepared,) = lookup.prepared(play, adventure_key, [label])
        if label.is_work:
            task = _latest_task(play, prepared)
            named = find.reachable(play, lambda names: names.called(task.name if task else ""))
            return next(
                (name for name, each in named.items() if task and each.key == task.key), None
            )
        live = lookup.made_from(play, prepared)[-1]
        everyone = cast.character_and_crew_names if as_crew else cast.playable_names
        found = everyone(play, lambda names: names.called(lookup.name_of(label, live)))
        return next(name for name, each in found.items() if each.key == live.key)

    here = {  # a number after a name must not tell players of a hidden namesake
        fold(task.name)
        for task in find.in_channel(play, play.caller.channel_id)
        if task.status is not Status.HIDDEN or piece.hidden or piece.races
    }
    races = piece.races and name_of(PieceName("task", piece.races))
    if piece.races and not races:
        raise Refusal(f"{piece.races} is over, so there is nothing to race. Bring it in again.")
    preset = task_previews.preset_of(piece)
    return piece.but(
        name=next(name for name in making.names_after(piece.name) if fold(name) not in here),
        preset=preset and preset.name,
        crew=name_of(PieceName(piece.crew_kind, piece.crew or ""), as_crew=True)
        if piece.crew_kind
        else piece.crew,
        also=tuple(
            each.but(name=name_of(PieceName(each.kind, each.name), as_crew=True))
            for each in piece.also
        ),
        leader=piece.leader and name_of(PieceName("npc", piece.leader)),
        character=piece.character and name_of(PieceName("npc", piece.character)),
        after=tuple(filter(None, (name_of(PieceName("task", name)) for name in piece.after))),
        races=races,
        store=stores.store_in_play(piece.store, lambda label: name_of(label) or ""),
    )
