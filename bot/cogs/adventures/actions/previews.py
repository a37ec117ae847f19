"""What importing an edited file would do, in words."""

from collections.abc import Collection, Sequence

from rules.adventures.pieces import Piece, PieceName
from rules.adventures.revisions import Revision, edits

_FIELD_TITLES = {
    "squads": "members",
    "npcs": "members",
    "crew_kind": "crew",
    "aliases": "names",
    "passages": "text",
    "lines": "goods",
    "who_kind": "who",
}


def preview(
    name: str, changes: Revision, in_play: Collection[PieceName], not_made: Sequence[str]
) -> str:
    def row(verb: str, piece: Piece, detail: str = "", if_live: str = "") -> str:
        return f"• {verb} {piece.label}{detail}{if_live if piece.label in in_play else ''}"

    rows = [
        row("Change", new, _differences(old, new), " (in play)") for old, new in changes.changed
    ]
    rows += [row("Drop", piece, if_live=" (what is in play stays)") for piece in changes.removed]
    rows += [row("Add", piece) for piece in changes.added]
    return "\n".join(
        [
            f"{name} is here already.",
            *(f"⚠️ {each}" for each in not_made),
            "Apart from that, this file would:" if not_made else "This file would:",
            *(rows or ["Change its introduction, or the order of its pieces"]),
            "Progress, rolls, discoveries and what you have added by commands are kept.",
        ]
    )


def _differences(old: Piece, new: Piece) -> str:
    """Such as ": points 120 → 150; notes"."""
    described = []
    for name, value in edits(old, new).items():
        if name == "crew_kind" and getattr(old, "crew", None) != getattr(new, "crew", None):
            continue
        was, now = _in_brief(getattr(old, name)), _in_brief(value)
        title = _FIELD_TITLES.get(name, name.replace("_", " "))
        is_short = was and now and name not in ("base_time", "closes", "notes")
        described.append(f"{title} {was} → {now}" if is_short else title)
    return f": {'; '.join(dict.fromkeys(described))}"


def _in_brief(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int | str) and len(str(value)) < 20 else ""
