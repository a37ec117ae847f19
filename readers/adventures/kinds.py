"""The kinds of piece: how each is read, and how to tell it from notes under a like heading."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from readers.adventures.bodies import field_name
from readers.adventures.dates import CALENDAR_FIELDS, is_an_event, read_calendar, read_event
from readers.adventures.drafts import PieceDraft, misspelt
from readers.adventures.knowledge import LORE_FIELDS, SOURCE_FIELDS, read_lore, read_source
from readers.adventures.outline import HeadedText
from readers.adventures.people import SCORE, SQUAD, read_crew, read_npc
from readers.adventures.scenes import read_scene
from readers.adventures.stores import lists_amounts, read_stores, read_upkeep
from readers.adventures.tasks import FIELDS, read_task
from rules.adventures.pieces import Kind, Piece


class PieceReader(NamedTuple):
    read: Callable[[PieceDraft], Piece | None]
    # A section with this was meant as a piece, so a mistake in it stops the import.
    has_fields: Callable[[HeadedText], bool]
    parts: tuple[str, ...] = ()
    # Notes often have such a heading, so one with no fields, or one like it, is only a scene.
    is_common_word: bool = False


def _naming(fields: Collection[str]) -> Callable[[HeadedText], bool]:
    def has_fields(section: HeadedText) -> bool:
        items = (text for each in section.lists for text in (each.header, *each.texts) if text)
        labels = (each.in_full().partition(":") for each in items if not each.depth)
        return any(colon and misspelt(field_name(label[:40]), fields) for label, colon, _ in labels)

    return has_fields


def _holding(pattern: re.Pattern[str]) -> Callable[[HeadedText], bool]:
    return lambda section: any(
        pattern.search(text.markdown) for passage in section.passages for text in passage.texts
    )


READERS: dict[Kind, PieceReader] = {
    "task": PieceReader(read_task, _naming(FIELDS), ("milestones", "goals")),
    "project": PieceReader(read_task, _naming(FIELDS), ("milestones", "goals")),
    "lore": PieceReader(read_lore, _naming(LORE_FIELDS), ("facts",)),
    "source": PieceReader(read_source, _naming(SOURCE_FIELDS), ("topic", "absent", "series")),
    "crew": PieceReader(read_crew, _holding(re.compile(f"(?im)^{SQUAD}"))),
    "npc": PieceReader(read_npc, _holding(SCORE)),
    "calendar": PieceReader(read_calendar, _naming(CALENDAR_FIELDS), is_common_word=True),
    "event": PieceReader(read_event, is_an_event, is_common_word=True),
    "stores": PieceReader(read_stores, lists_amounts, is_common_word=True),
    "upkeep": PieceReader(read_upkeep, _naming(["uses"])),
    "scene": PieceReader(read_scene, lambda _: False),
}
KINDS: dict[str, Kind] = {kind: kind for kind in READERS}
