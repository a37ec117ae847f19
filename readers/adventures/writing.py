"""An adventure as the Markdown that reads back as the same pieces."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from readers.adventures.bodies import INDENT, field_name
from readers.adventures.inline import escaped
from readers.adventures.knowledge import TOPIC_FIELDS
from readers.adventures.outline import BULLET, MAX_NESTING
from readers.adventures.stores import UPKEEP_FIELDS
from readers.adventures.tasks import PROJECT_FIELDS
from readers.sources.blocks import knows_text
from readers.sources.entries import END_OF_SERIES
from rules.adventures.items import ITEM_KINDS
from rules.adventures.pieces import (
    KIND_TITLES,
    NAMELESS,
    AdventureFile,
    CalendarPiece,
    CrewPiece,
    EventPiece,
    LorePiece,
    Piece,
    ScenePiece,
    SourcePiece,
    StoresPiece,
    TaskPiece,
    TopicPart,
    UpkeepPiece,
)
from rules.calendar.event_options import EventOptions
from rules.dates.describing import CalendarOptions
from rules.spans import span_typed
from rules.tasks.goals import GoalEntry
from rules.text.names import DASHES, fold

_IN_A_HEADING = "#{"
_SIGN = r"[\[+‐-―−-]"
_IN_A_LIST = ",;"
_ITEM = re.compile(rf"((?:{INDENT})*)({BULLET}|[0-9]{{1,2}}\.) (\S+(?: \S+)*)")


def write_adventure(file: AdventureFile) -> str:
    revealed = {need for piece in file.pieces for need in piece.needs}
    passages = [f"# {escaped(file.name, _IN_A_HEADING)}", *_prose(file.notes)]
    for piece in file.pieces:
        name = "" if piece.kind in NAMELESS else f": {escaped(piece.name, _IN_A_HEADING)}"
        passages.append(f"## {KIND_TITLES[piece.kind]}{name}")
        passages += _piece(piece, is_revealed=piece.label in revealed)
        if piece.notes:
            passages += ["### Notes", *_prose(piece.notes)]
    return "\n\n".join(filter(None, passages)) + "\n"


def _piece(piece: Piece, *, is_revealed: bool) -> Iterable[str]:
    if isinstance(piece, TaskPiece):
        return _task(piece)
    if isinstance(piece, ScenePiece):
        return _scene(piece)
    if isinstance(piece, CalendarPiece):
        return [
            _fields({name: _typed(getattr(piece, name)) for name in CalendarOptions.model_fields})
        ]
    if isinstance(piece, EventPiece):
        names = (name for name in EventOptions.model_fields if name != "text")
        fields = _fields({name: _typed(getattr(piece, name)) for name in names})
        return [fields, _quotation(piece.text or "")]
    if isinstance(piece, StoresPiece):
        return [_list(escaped(str(line)) for line in piece.lines)]
    if isinstance(piece, UpkeepPiece):
        given = piece.but(who="") if piece.who == piece.name else piece
        return [_fields({name: _typed(getattr(given, name)) for name in UPKEEP_FIELDS})]
    if isinstance(piece, LorePiece):
        return _lore(piece)
    if isinstance(piece, SourcePiece):
        return _source(piece, is_revealed=is_revealed)
    if isinstance(piece, CrewPiece):
        squads = (f"{squad.count} x {escaped(squad.stats)}" for squad in piece.squads)
        names = (_with_first_numbered(name, _IN_A_LIST + ":", r"[0-9]") for name in piece.npcs)
        return [_list([*squads, *names])]
    return [_list(map(escaped, piece.stats.split("\n")))] if piece.stats else []


def _scene(piece: ScenePiece) -> Iterator[str]:
    for is_item, passages in groupby(piece.passages, lambda each: each.kind in ITEM_KINDS):
        if is_item:
            yield _list(f"{each.kind}: {escaped(each.text)}" for each in passages)
        for passage in () if is_item else passages:
            if passage.kind == "heading":
                is_like_a_piece = re.match(rf"(?i)[\W\d]*({'|'.join(KIND_TITLES)})", passage.text)
                marks = _IN_A_HEADING + (":-–—" if is_like_a_piece else "")
                yield f"### {escaped(passage.text, marks)}"
            elif passage.kind == "quotation":
                yield _quotation(passage.text)
            else:
                yield from _prose(passage.text)


def _task(piece: TaskPiece) -> Iterator[str]:
    fields = {name: getattr(piece, name) for name in PROJECT_FIELDS if name != "ending"}
    yield _fields({name: _typed(value) for name, value in fields.items()})
    yield _quotation(piece.ending or "")
    if piece.milestones:
        yield "### Milestones"
        rows = (
            f"{each.place}: {_with_first_numbered(each.text, '', '[:=.,|–—-]')}"
            for each in piece.milestones
        )
        yield _list(rows)
    if piece.goals:
        yield "### Goals"
        yield _list(map(_goal, piece.goals))


def _typed(value: object) -> object:
    if isinstance(value, tuple):
        return _several(map(str, value))
    if isinstance(value, str):
        return escaped(value)
    return f"{value:.15g}" if type(value) in (int, float) else value


def _goal(goal: GoalEntry) -> str:
    name = escaped(goal.name, ":([" if re.search(r"[0-9]", goal.name) else ":")
    points = f" ({goal.points})" if goal.points else ""
    has_dash = re.search(r" [-–—|=]", goal.name)  # with no colon, it would end the name
    return name + points + (f": {escaped(goal.text)}".rstrip() if goal.text or has_dash else "")


def _lore(piece: LorePiece) -> Iterator[str]:
    skills = (
        escaped(each.title) + (f" {each.mismatch}" if each.mismatch else "")
        for each in piece.skills
    )
    yield _fields(
        {
            "skills": ", ".join(skills),
            "also called": _several(piece.aliases),
            "commonness": piece.commonness and f"{piece.commonness:+}",
        }
    )
    if piece.facts:
        yield "### Facts"
        yield _list(
            f"{fact.margin and format(fact.margin, '+')}: {escaped(fact.text)}"
            for fact in piece.facts
        )


def _source(piece: SourcePiece, *, is_revealed: bool) -> Iterator[str]:
    yield _fields(
        {
            "base time": span_typed(piece.base_time),
            "research": piece.modifier and f"{piece.modifier:+}",
            "teaching": piece.teaching,
            "language": piece.language_penalty,
            "knows": knows_text(each.but(skill=_skill(each.skill)) for each in piece.knows),
            "hidden": piece.hidden or (is_revealed and "no"),
            "answers itself": piece.answers_itself,
            "closes": piece.closes and span_typed(piece.closes),
        }
    )
    for topic in piece.topics:
        yield from _topic(topic)


def _skill(title: str) -> str:
    is_simple = re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*(?: \([^\W\d]+(?: [^\W\d]+)*\))?", title)
    if fold(title) == "none":
        return _with_first_numbered(title, "", ".")
    return escaped(title, "" if is_simple else f',;()[]"“”„‘’+-:=.{DASHES}')


def _topic(topic: TopicPart) -> Iterator[str]:
    name = escaped(topic.name, _IN_A_HEADING)
    subjects = "none" if topic.subjects == () else ", ".join(map(_skill, topic.subjects or ()))
    fields = _fields(
        {
            "subject": subjects,
            "modifier": topic.modifier and f"{topic.modifier:+}",
            "also called": _several(topic.aliases),
            "indexed": topic.indexed,
            "reveals": escaped(topic.reveals or ""),
        }
    )
    has_series = topic.series or topic.last_modifier
    if fields or topic.answer or not (has_series and topic.present):
        yield f"### {'Topic' if topic.present else 'Absent'}: {name}"
        yield from (fields, _quotation(topic.answer))
    if has_series:
        finds = [
            f"{_find_name(find.name)} [{find.modifier:+}]"
            + (f": {_with_first_numbered(find.answer, '', _SIGN)}" if find.answer else "")
            for find in topic.series
        ]
        end = [f"{END_OF_SERIES} [{topic.last_modifier:+}]"] if topic.last_modifier else []
        yield from (f"### Series: {name}", _list([*finds, *end]))


def _find_name(name: str) -> str:
    is_reserved = fold(name) == END_OF_SERIES or field_name(name) in TOPIC_FIELDS
    return _with_first_numbered(name, f':"{DASHES}', "." if is_reserved else "$^")


def _with_first_numbered(text: str, punctuation: str, first: str) -> str:
    """Escaped, and with its first character as a number if that would be taken for a mark."""
    if re.match(first, text):
        return f"&#{ord(text[0])};{escaped(text[1:], punctuation)}"
    return escaped(text, punctuation)


def _several(names: Iterable[str]) -> str:
    return ", ".join(escaped(name, _IN_A_LIST) for name in names)


def _fields(fields: Mapping[str, object]) -> str:
    given = {field_name(name): "yes" if each is True else each for name, each in fields.items()}
    return _list(f"{name}: {value}" for name, value in given.items() if value)


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _quotation(text: str) -> str:
    if not text:
        return ""
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(_prose(text, 0)).split("\n"))


def _prose(text: str, deepest: int = MAX_NESTING // 2 - 2) -> Iterator[str]:
    """A single line break is a backslash. Any other run of them is written in numbers."""
    was_list = False
    for paragraph in re.split(r"(?<=\S)\n\n(?=\S)", text) if text else ():
        items = "" if was_list else _as_list(paragraph, deepest)  # two in a row would read as one
        was_list = bool(items)
        lines = re.split(r"(?<=\S)\n(?=\S)", paragraph)
        yield items or "\\\n".join(escaped(line, "|") for line in lines)


def _as_list(paragraph: str, deepest: int) -> str:
    """Empty unless every line is an item, at most one level deeper than the line above."""
    rows: list[str] = []
    depth = -1
    for line in paragraph.split("\n"):
        item = _ITEM.fullmatch(line)
        if not item or len(item[1]) > len(INDENT) * min(depth + 1, deepest):
            return ""
        if rows and item[2] not in (BULLET, "1.") and len(item[1]) > len(INDENT) * depth:
            rows.append("")  # or Markdown would add it to the line above
        depth = len(item[1]) // len(INDENT)
        has_no_button = fold(item[3].partition(":")[0]) in ITEM_KINDS
        words = escaped(item[3], ":" if has_no_button else "")
        rows.append(f"{item[1]}{item[2].replace(BULLET, '-')} {words}")
    return "\n".join(rows)
