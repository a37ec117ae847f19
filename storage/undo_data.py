"""The earlier rows that a journal entry keeps, so that it can be undone.

Each move of the clock changes every NPC who works, and their sheets are much alike, so those rows
are compressed. The others stay as text, which erasure searches for a player's traces.
"""

import base64
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping

from rules.characters import NPC_SHELF
from rules.slices import in_slices
from storage.records import Address, Row

_PACKED = "packed"  # stands where a row's kind does; the key is then the compressed rows
_WORTH_PACKING = 5
_PACKED_TOGETHER = 200

Rows = dict[Address, Row | None]


def dump_rows(rows: Mapping[Address, Row | None]) -> str:
    npcs = {at: row for at, row in rows.items() if row and row.shelf == NPC_SHELF}
    if len(npcs) < _WORTH_PACKING:
        return json.dumps([[*at, row] for at, row in rows.items()])
    packed = [_packed(some) for some in in_slices(npcs.items(), _PACKED_TOGETHER)]
    others = [[*at, row] for at, row in rows.items() if at not in npcs]
    return json.dumps([*others, *packed])


def _packed(rows: Iterable[tuple[Address, Row | None]]) -> list[str | None]:
    packed = zlib.compress(json.dumps([[*at, row] for at, row in rows]).encode())
    return [_PACKED, base64.b64encode(packed).decode(), None]


def load_rows(text: str, *, with_npcs: bool = True) -> Iterator[tuple[Address, Row | None]]:
    for kind, key, row in json.loads(text):
        if kind != _PACKED:
            yield Address(kind, key), Row(*row) if row else None
        elif with_npcs:
            yield from load_rows(zlib.decompress(base64.b64decode(key)).decode())


def rewrite_rows(text: str, change: Callable[[Rows], Rows], *, with_npcs: bool) -> str:
    """The compressed rows are opened a few at a time, and only `with_npcs`."""
    rewritten = [[*at, row] for at, row in change(dict(load_rows(text, with_npcs=False))).items()]
    packs = [item for item in json.loads(text) if item[0] == _PACKED]
    if with_npcs:
        changed = (change(dict(load_rows(json.dumps([pack])))) for pack in packs)
        packs = [_packed(rows.items()) for rows in changed if rows]
    return json.dumps([*rewritten, *packs])
