"""Reading a crew or an NPC, whose text is a stat block."""

import re

from readers.adventures.bodies import entries_in, notes_in, tidied
from readers.adventures.drafts import PieceDraft
from readers.adventures.inline import bare
from readers.adventures.outline import MarkdownBlock
from readers.sheets.text import read_text
from rules.adventures.pieces import CrewLine, CrewPiece, NpcPiece
from rules.errors import Refusal
from rules.text.names import plain_dashes

MAX_STATS = 20_000
LEAST_COST = 20  # of reading any block, in characters
_SQUAD = re.compile(r"(?i)([0-9]{1,6}) ?(?:[x×](?![a-z])|\*)[ :]*(.*)")
_NEXT_SQUAD = re.compile(r"(?i)[;,] ?(?=[0-9]{1,6} ?[x×](?![a-z]))")


def _check_stats(draft: PieceDraft, stats: str) -> None:
    allowance = draft.allowance
    if len(stats) > MAX_STATS:
        raise Refusal(f"A stat block can have {MAX_STATS:,} characters. Shorten it.")
    if stats not in allowance.read and (allowance.characters > 0 or not stats):
        allowance.characters -= len(stats) + LEAST_COST
        allowance.read[stats] = read_text(stats).unread
        if allowance.characters <= 0:
            draft.left_out.append("the stat blocks after this one, until they are opened")
    draft.left_out += allowance.read.get(stats, ())


def read_npc(draft: PieceDraft) -> NpcPiece | None:
    """A paragraph of sentences with no figure or label in it cannot be stats, so it is prose."""
    rows = []
    for passage in draft.section.passages:
        lines = [text for _, text in _rows(passage)]
        if passage.kind == "prose" and re.fullmatch(r"|[^0-9:]*[.!?…][\"”’)]?", " ".join(lines)):
            draft.notes += notes_in([passage])
        else:
            draft.lines.setdefault("stats", passage.line)
            draft.notes += tidied(each for text in passage.texts for each in text.asides())
            rows += lines
    stats = "\n".join(rows)
    with draft.mistakes.at(draft.line_of("stats")):
        _check_stats(draft, stats)
    list(draft.parts())
    return draft.finished(NpcPiece, {"stats": stats})


def read_crew(draft: PieceDraft) -> CrewPiece | None:
    """Its first list has NPCs by name, and lines such as "4 x ST 11". Those need no bullet."""
    squads, npcs, has_list = [], [], False
    for passage in draft.section.passages:
        rows = _rows(passage, shielded=True)
        is_first_list = passage.kind == "list" and not has_list
        has_list |= is_first_list
        if not (is_first_list or any(_SQUAD.match(text) for _, text in rows)):
            draft.notes += notes_in([passage])
            continue
        draft.notes += tidied(each for text in passage.texts for each in text.asides())
        for line, row in rows:
            with draft.mistakes.at(line):
                row = re.sub(r"(?i)^members ?: ?", "", row)
                if _SQUAD.match(row):
                    for squad in squads_in(plain_dashes(bare(row))):
                        squads.append(squad)
                        _check_stats(draft, squad.stats)
                    continue
                for name in entries_in(row):
                    draft.lines[f"npc {name}"] = line
                    npcs.append(name)
    list(draft.parts())
    return draft.finished(CrewPiece, {"squads": squads, "npcs": npcs})


def squads_in(line: str) -> tuple[CrewLine, ...]:
    """Read "4 x ST 11, Masonry-10; 2 x ST 12"."""
    found = [_SQUAD.match(part) for part in _NEXT_SQUAD.split(line) if part]
    if not all(each and int(each[1]) for each in found):
        raise Refusal("Say how many there are, from 1 up, as in 4 x ST 11, Masonry-10.")
    return tuple(CrewLine(count=int(each[1]), stats=each[2]) for each in found if each)


def _rows(passage: MarkdownBlock, *, shielded: bool = False) -> list[tuple[int, str]]:
    """Each line of a passage, since a stat block's line breaks matter."""
    header = passage.header
    texts = [header] if header and re.search("[0-9]", header.markdown) else []
    return [
        (text.line + number, row.strip() if shielded else plain_dashes(bare(row)).strip())
        for text in [*texts, *passage.texts]
        for number, row in enumerate(
            (text.markdown if passage.kind == "verbatim" else text.words("\n")).split("\n")
        )
        if row.strip()
    ]
