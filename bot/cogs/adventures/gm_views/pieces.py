"""A piece of an adventure in words: in one line, and in full."""

from collections.abc import Iterator

from bot.cogs.tasks.actions.options import is_plain_labour
from bot.core.messages.text import bold, clip, dotted, plain
from rules.adventures.pieces import (
    CalendarPiece,
    CrewPiece,
    EventPiece,
    LorePiece,
    NpcPiece,
    Piece,
    ScenePiece,
    SourcePiece,
    StoresPiece,
    TaskPiece,
    TopicPart,
    UpkeepPiece,
)
from rules.checks import signed
from rules.knowledge.commonness import commonness_text
from rules.knowledge.topics import skills_text
from rules.spans import calendar_text
from rules.text.names import counted, listed

_SHOWN_APART = ("kind", "name", "notes", "crew_kind", "who_kind", "ending", "milestones", "goals")


def gist(piece: Piece) -> str:
    """Plain text, for a menu or a terminal too."""
    if isinstance(piece, TaskPiece):
        return dotted(
            "plain labour" if is_plain_labour(piece.skill or "") else piece.skill or piece.preset,
            counted(piece.points, "point") if piece.points else piece.duration,
            piece.makes and f"makes a {piece.makes.partition(':')[0]}",
            piece.crew,
            piece.yields and f"yields {piece.yields}",
            piece.races and f"races {piece.races}",
            f"after {listed(piece.after, limit=3)}" if piece.after else None,
            _some(len(piece.goals), "goal"),
            _some(len(piece.milestones), "milestone"),
        )
    if isinstance(piece, LorePiece):
        return dotted(skills_text(piece.skills), _some(len(piece.facts), "fact"))
    if isinstance(piece, SourcePiece):
        return dotted(
            calendar_text(piece.base_time),
            _some(len(piece.knows), "skill"),
            _some(len(piece.topics), "topic"),
            "hidden until it is found" if piece.hidden else None,
        )
    if isinstance(piece, CrewPiece):
        return counted(len(piece.npcs) + sum(squad.count for squad in piece.squads), "member")
    if isinstance(piece, CalendarPiece):
        return dotted(piece.date, piece.rest and f"rest: {piece.rest}")
    if isinstance(piece, EventPiece):
        every, secret = piece.every and f"every {piece.every}", "secret" if piece.secret else None
        return dotted(piece.when, every, secret)
    if isinstance(piece, StoresPiece):
        return listed((line.goods for line in piece.lines), limit=4)
    if isinstance(piece, UpkeepPiece):
        who = None if piece.who == piece.name else piece.who
        return dotted(who, f"{piece.uses} each", piece.every or "daily")
    if isinstance(piece, ScenePiece):
        return _some(len(piece.buttons), "button") or "your notes"
    return clip(" ".join(piece.stats.split()), 80) or "no stats yet"


def _some(count: int, noun: str) -> str | None:
    return counted(count, noun) if count else None


def details(piece: Piece) -> list[str]:
    if isinstance(piece, TaskPiece):
        return list(_task(piece))
    if isinstance(piece, StoresPiece):
        return [plain(str(line)) for line in piece.lines]
    if isinstance(piece, CalendarPiece | EventPiece | UpkeepPiece):
        return list(_fields(piece))
    if isinstance(piece, LorePiece):
        return list(filter(None, _lore(piece)))
    if isinstance(piece, SourcePiece):
        topics = (row for topic in piece.topics for row in ("", *_topic(topic)))
        return [*filter(None, _source(piece)), *topics]
    if isinstance(piece, CrewPiece):
        squads = (f"{squad.count} × {squad.stats}" for squad in piece.squads)
        return [plain(row) for row in (*squads, *piece.npcs)]
    return plain(piece.stats).split("\n") if isinstance(piece, NpcPiece) else []


def _fields(piece: Piece) -> Iterator[str]:
    for name, value in piece:
        if value and name not in _SHOWN_APART:
            text = "yes" if value is True else value
            text = listed(map(str, value)) if isinstance(value, tuple) else text
            yield f"{name.replace('_', ' ').capitalize()}: {plain(str(text))}"


def _task(piece: TaskPiece) -> Iterator[str]:
    yield from _fields(piece)
    yield from (f"At {each.place}: {plain(each.text)}" for each in piece.milestones)
    for goal in piece.goals:
        points = counted(goal.points, "point") if goal.points else None
        yield dotted(f"Goal: {bold(goal.name)}", points, plain(goal.text))
    if piece.ending:
        yield from (f"> {line}" for line in plain(piece.ending).split("\n"))


def _lore(piece: LorePiece) -> Iterator[str]:
    yield f"Skills: {plain(skills_text(piece.skills))}"
    yield f"Also called: {plain(', '.join(piece.aliases))}" if piece.aliases else ""
    yield f"Commonness: {commonness_text(piece.commonness)}" if piece.commonness else ""
    yield from (f"**{signed(fact.margin)}** {plain(fact.text)}" for fact in piece.facts)


def _source(piece: SourcePiece) -> Iterator[str]:
    yield dotted(
        f"Base time {calendar_text(piece.base_time)}",
        f"Research {signed(piece.modifier)}",
        f"Teaching {piece.teaching}" if piece.teaching else None,
        f"language {signed(piece.language_penalty)}" if piece.language_penalty else None,
        f"closes after {calendar_text(piece.closes)}" if piece.closes else None,
        "answers itself" if piece.answers_itself else None,
        "hidden until it is found" if piece.hidden else None,
    )
    knows = ", ".join(f"{each.skill}-{each.level}" for each in piece.knows)
    yield f"Knows: {plain(knows)}" if knows else ""


def _topic(topic: TopicPart) -> Iterator[str]:
    yield dotted(
        bold(topic.name),
        None if topic.present else "absent",
        plain(", ".join(topic.subjects or ())),
        signed(topic.modifier) if topic.modifier else None,
        "in the index" if topic.indexed else None,
        topic.reveals and f"reveals {plain(topic.reveals)}",
    )
    yield from (f"> {line}" for line in plain(topic.answer).split("\n") if line)
    for find in topic.series:
        yield dotted(f"• {plain(find.name)} {signed(find.modifier)}", plain(find.answer))
