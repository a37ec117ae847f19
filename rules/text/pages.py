"""Long text in pages, with nothing left out."""

from collections.abc import Iterable, Iterator


def in_parts(text: str, room: int) -> Iterator[str]:
    """Cut at a line's end if it can be, or else between words."""
    start = 0
    while len(text) - start > room:
        cuts = (text.rfind(gap, start + room // 2, start + room) for gap in "\n ")
        cut = next((each for each in cuts if each > 0), None)
        yield text[start : cut or start + room]
        start = cut + 1 if cut else start + room
    yield text[start:]


def in_pages(rows: Iterable[str], room: int) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for part in (part for row in rows for part in in_parts(row, room)):
        if pages[-1] and used + len(part) > room:
            pages.append([])
            used = 0
        pages[-1].append(part)
        used += len(part) + 1
    return pages
