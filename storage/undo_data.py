"""The earlier rows that a journal entry keeps, so that it can be undone.

Each move of the clock changes every NPC who works, and their sheets are much alike, so those rows
are compressed. The others stay as text, which erasure searches for a player's traces.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping

from rules.characters import NPC_SHELF
from storage.records import Address, Row

_PACKED = "packed"  # stands where a row's kind does; the key is then the compressed rows
_WORTH_PACKING = 5


def dump_rows(rows: Mapping[Address, Row | None]) -> str:
    npcs = {at: row for at, row in rows.items() if row and row.shelf == NPC_SHELF}
    if len(npcs) < _WORTH_PACKING:
        return json.dumps([[*at, row] for at, row in rows.items()])
    packed = zlib.compress(json.dumps([[*at, row] for at, row in npcs.items()]).encode())
    others = [[*at, row] for at, row in rows.items() if at not in npcs]
    return json.dumps([*others, [_PACKED, base64.b64encode(packed).decode(), None]])


def load_rows(text: str) -> Iterator[tuple[Address, Row | None]]:
    for kind, key, row in json.loads(text):
        if kind == _PACKED:
            yield from load_rows(zlib.decompress(base64.b64decode(key)).decode())
        else:
            yield Address(kind, key), Row(*row) if row else None
