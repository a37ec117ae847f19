"""`spadework adventure FILE`: what an adventure file holds, or each of its mistakes."""

import argparse
import json
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from bot.cogs.adventures.actions import files, task_previews
from bot.cogs.adventures.gm_views.pieces import gist
from bot.cogs.tasks.gm_views import outlook
from bot.terminal.text_files import bytes_of
from readers.adventures import MAX_ZIP
from readers.adventures.people import squads_in
from readers.adventures.typed import npc_sheet
from rules.adventures.pieces import (
    AdventureFile,
    CrewPiece,
    NpcPiece,
    Piece,
    PieceName,
    TaskPiece,
    by_identity,
)
from rules.adventures.told import told_in
from rules.calendar.crews import level_in
from rules.characters import Character
from rules.checks import Level
from rules.errors import Refusal
from rules.learning.settings import Rust
from rules.sheets.merging import imported
from rules.tasks import team
from rules.tasks.asking import question_for
from rules.tasks.forecast import forecast
from rules.tasks.odds import Forecast
from rules.tasks.presets import TYPICAL, typical_worker
from rules.tasks.skill_choices import with_best_skill
from rules.tasks.task import MAX_WORKERS, Worker
from rules.text.names import counted, listed

Pieces = Mapping[tuple[str, str], Piece]
_forecast = cache(forecast)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="an adventure, in Markdown, or a zip of notes")
    parser.add_argument("--json", action="store_true", help="print the pieces as JSON")


def adventure_at(path: Path) -> AdventureFile:
    data = bytes_of(path, MAX_ZIP)
    try:
        file = files.read(data, path.name)
    except Refusal as refusal:
        raise Refusal(f"{path}:1: {refusal}") from None
    if isinstance(file, list):
        raise Refusal("\n".join(f"{path / m.file}:{m.line}: {m.cause}" for m in file))
    return file


def run(options: argparse.Namespace) -> None:
    file = adventure_at(options.file)
    print(json.dumps(_as_json(file), indent=2) if options.json else "\n".join(_as_text(file)))


def _as_json(file: AdventureFile) -> dict[str, Any]:
    whole = file.model_dump(mode="json")
    for piece, row in zip(file.pieces, whole["pieces"], strict=True):
        if isinstance(piece, NpcPiece):
            row["sheet"] = npc_sheet(piece.stats).model_dump(mode="json", exclude_defaults=True)
    return whole


def _as_text(file: AdventureFile) -> Iterator[str]:
    pieces = by_identity(file.pieces)
    yield f"{file.name}: {counted(len(file.pieces), 'piece')}"
    for piece in file.pieces:
        yield f"\n{piece.label}\n  {gist(piece)}"
        if isinstance(piece, TaskPiece):
            yield from (f"  {line}" for line in _outlook(piece, pieces))
        yield from (f"  Players could be told · {when}: {text}" for when, text in told_in(piece))
    if file.skipped:
        yield f"\nLeft out, as no notes: {', '.join(file.skipped)}"
    yield from (f"Not read, in {each}" for each in file.left_out)
    yield from (f"In {each}" for each in file.remarks)


def _outlook(piece: TaskPiece, pieces: Pieces) -> list[str]:
    if task_previews.is_sized_by_its_race(piece):
        return [f"It is sized when it is opened, to last as long as {piece.races}."]
    try:
        who, answer = _forecast_of(piece, pieces)
    except Refusal as refusal:
        return [f"No forecast: {refusal}"]
    figures = [f"  {label}: {value}" for label, value in outlook.figures(answer)]
    return [f"For {who}:", *figures, *(f"  {each}" for each in outlook.warnings(answer))]


def _forecast_of(piece: TaskPiece, pieces: Pieces) -> tuple[str, Forecast]:
    """For its own crew or, since the party is not known, for one typical worker."""
    task, sized_for = task_previews.sketch(piece), _crew_of(piece, pieces)
    further = (_crew_of(piece.but(crew=e.name, crew_kind=e.kind), pieces) for e in piece.also)
    crew = [*sized_for, *(npc for members in further for npc in members)][:MAX_WORKERS]
    workers = [Worker(character=str(number), name="") for number in range(len(crew) or 1)]
    levels = []
    for at, npc in enumerate(crew):
        workers[at] = with_best_skill(task, workers[at], npc, partial(_level, npc))
        asked, affecting, _ = task.rolled_by(workers[at])
        levels.append((_level(npc, asked), npc.attribute(affecting)))
    task = task.but(workers=tuple(workers))
    abilities = {
        worker.character: team.ability(task, worker, *numbers)
        for worker, numbers in zip(workers, levels or [typical_worker(task)], strict=True)
    }
    numbers = [team.true_numbers(task, each) for each in abilities.values()]
    task = task.but(points=task_previews.sketch(piece, numbers[: len(sized_for) or None]).points)
    leading = _crew_of(piece.but(crew=piece.leader, crew_kind="npc"), pieces)
    leadership = _level(leading[0], "Leadership") if leading else None
    who = f"a worker with {f'skill {TYPICAL} and ' if task.skill else ''}{task.attribute} {TYPICAL}"
    named = listed(filter(None, [piece.crew, *(each.name for each in piece.also)]))
    return named or who, _forecast(question_for(task, abilities, leadership))


def _level(npc: Character, skill: str | None) -> Level | None:
    return level_in(npc, skill, 0, Rust.OFF) if skill else None


def _crew_of(piece: TaskPiece, pieces: Pieces) -> list[Character]:
    def npc(stats: str) -> Character:
        return imported(Character(key="", name=""), npc_sheet(stats)).after

    def members(named: Piece) -> list[Character]:
        if isinstance(named, NpcPiece):
            return [npc(named.stats)]
        squads = named.squads if isinstance(named, CrewPiece) else ()
        unnamed = [each for squad in squads for each in [npc(squad.stats)] * squad.count]
        return unnamed + [each for need in named.needs for each in members(pieces[need.identity])]

    if piece.crew and piece.crew_kind:
        return members(pieces[PieceName(piece.crew_kind, piece.crew).identity])
    return members(CrewPiece(kind="crew", name="", squads=squads_in(piece.crew or "")))
