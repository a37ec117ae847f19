"""What a journal entry keeps of each record that it changed, so that it can be undone.

Of a large sheet it keeps only what changed. Other rows are kept whole, since erasure may have to
take a person out of them. Each move of the clock changes every NPC who works, all much alike, so
theirs are compressed. The rest stay as text, which erasure searches for a player's traces.
"""

import base64
import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from rules.characters import NPC_SHELF, Character
from rules.errors import Refusal
from rules.slices import in_slices
from storage.effort import ROW, Workload
from storage.json_patches import patch_between, patched
from storage.records import Address, Row

_PACKED = "packed"  # stands where a row's kind does; the key is then the compressed rows
_WORTH_PACKING = 5
_PACKED_TOGETHER = 200
_WORTH_PATCHING = range(4_000, 1_000_000)  # characters; parsing more would take too much memory


class SheetPatch(NamedTuple):
    """The way back to a sheet's earlier row, from the body that has this checksum."""

    shelf: str
    name: str  # as it was, since erasure needs every name that a character has had
    checksum: int
    patch: list[Any]


Earlier = Row | SheetPatch | None
Rows = dict[Address, Earlier]


def dump_rows(
    rows: Mapping[Address, Row | None], now: Mapping[Address, Row | None], effort: Workload
) -> str:
    npcs = {at for at, row in rows.items() if row and row.shelf == NPC_SHELF}
    to_pack = npcs if len(npcs) >= _WORTH_PACKING else set()

    def kept(*, packed: bool) -> Iterator[list[Any]]:
        for at, row in rows.items():
            if (at in to_pack) is packed:
                effort.add(ROW)
                yield [*at, _shortened(row, now[at]) if at.kind == Character.stored_as else row]

    return json.dumps(
        [*kept(packed=False), *map(_packed, in_slices(kept(packed=True), _PACKED_TOGETHER))]
    )


def load_rows(text: str, *, with_npcs: bool = True) -> Iterator[tuple[Address, Earlier]]:
    for kind, key, row in json.loads(text):
        if kind != _PACKED:
            yield Address(kind, key), (Row if len(row) == 2 else SheetPatch)(*row) if row else None
        elif with_npcs:
            yield from load_rows(zlib.decompress(base64.b64decode(key)).decode())


def rewrite_rows(text: str, change: Callable[[Rows], Rows], *, with_npcs: bool) -> str:
    """The compressed rows are opened a few at a time, and only `with_npcs`."""
    rewritten = [[*at, row] for at, row in change(dict(load_rows(text, with_npcs=False))).items()]
    packs = [item for item in json.loads(text) if item[0] == _PACKED]
    if with_npcs:
        changed = (change(dict(load_rows(json.dumps([pack])))) for pack in packs)
        packs = [_packed([[*at, row] for at, row in rows.items()]) for rows in changed if rows]
    return json.dumps([*rewritten, *packs])


def restored(earlier: Earlier, now: Row | None) -> Row | None:
    if not isinstance(earlier, SheetPatch):
        return earlier
    if now is None or _checksum(now) != earlier.checksum:
        raise Refusal("A player's data has since been deleted from that, so change it by hand.")
    return Row(earlier.shelf, _text_of(patched(json.loads(now.body), earlier.patch)))


def _shortened(was: Row | None, now: Row | None) -> Earlier:
    if not (was and now and len(was.body) in _WORTH_PATCHING and len(now.body) in _WORTH_PATCHING):
        return was
    start, goal = json.loads(now.body), json.loads(was.body)
    patch = patch_between(start, goal)
    if _text_of(patched(start, patch)) != was.body:  # Python spells a few numbers in its own way
        return was
    return SheetPatch(was.shelf, goal["name"], _checksum(now), patch)


def _text_of(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _checksum(row: Row) -> int:
    return zlib.crc32(row.body.encode())


def _packed(rows: list[list[Any]]) -> list[str | None]:
    return [_PACKED, base64.b64encode(zlib.compress(json.dumps(rows).encode())).decode(), None]
