"""Reading a crew or an NPC, whose text is a stat block."""

import re
from collections.abc import Callable

from readers.adventures.bodies import entries_in, notes_in, tidied
from readers.adventures.drafts import PieceDraft
from readers.adventures.inline import bare
from readers.adventures.outline import MarkdownBlock
from readers.adventures.typed import npc_sheet
from readers.sheets.text import read_text
from rules.adventures.pieces import CrewLine, CrewPiece, NpcPiece
from rules.characters import Sheet
from rules.errors import Refusal
from rules.text.names import listed, plain_dashes, shortened

MAX_STATS = 20_000
LEAST_COST = 20  # of reading any block, in characters
SQUAD = r"[0-9]{1,6} ?[x×](?![a-z])"
SCORE = re.compile(r"\b(?:ST|DX|IQ|HT)\W{0,6}[0-9]")
_LEVEL = re.compile(r"[\w)\]]-[0-9]|:$")  # or the label of a list of them
_SENTENCES = re.compile(r"|[^0-9:]*[.!?…][\"”’)]?")  # with no figure or label, they are no stats
_SQUAD = re.compile(r"(?i)([0-9]{1,6}) ?(?:[x×](?![a-z])|\*)[ :]*(.*)")
_NEXT_SQUAD = re.compile(rf"(?i)[;,] ?(?={SQUAD})")


def _sheet(draft: PieceDraft, stats: str, read: Callable[[str], Sheet]) -> Sheet | None:
    """None once the file's allowance is spent."""
    allowance = draft.allowance
    if len(stats) > MAX_STATS:
        raise Refusal(f"A stat block can have {MAX_STATS:,} characters. Shorten it.")
    if stats not in allowance.read and (allowance.characters > 0 or not stats):
        allowance.characters -= len(stats) + LEAST_COST
        allowance.read[stats] = read(stats)
        if allowance.characters <= 0:
            draft.left_out.append("the stat blocks after this one, until they are opened")
    return allowance.read.get(stats)


def read_npc(draft: PieceDraft) -> NpcPiece | None:
    """A paragraph or an item that adds nothing to the sheet is the GM's prose."""
    parts: list[str] = []
    draft.notes += tidied(draft.section.heading.asides())
    for passage in draft.section.passages:
        rows = [text for _, text in _rows(passage)]
        if passage.kind != "list" and _SENTENCES.fullmatch(" ".join(rows)):
            draft.notes += notes_in([passage])
        else:
            draft.lines.setdefault("stats", passage.line)
            draft.notes += tidied(each for text in passage.texts for each in text.asides())
            parts += rows if passage.kind == "list" else ["\n".join(rows)]
    with draft.mistakes.at(draft.line_of("stats")):
        parts = _without_prose(draft, parts)
    list(draft.parts())
    return draft.finished(NpcPiece, {"stats": "\n".join(parts)})


def _without_prose(draft: PieceDraft, parts: list[str]) -> list[str]:
    def stats_of(some: list[str]) -> object:
        sheet = _sheet(draft, "\n".join(some), npc_sheet)
        return sheet and (sheet.attributes, sheet.skills, sheet.traits, sheet.reaction)

    whole, prose = stats_of(parts), []
    for part in [each for each in parts if not (SCORE.search(each) or _LEVEL.search(each))]:
        rest = [each for each in parts if each is not part]
        if whole and stats_of(rest) == whole:
            parts = rest
            prose.append(part)
    if prose:
        draft.notes += prose
        quoted = listed((f"“{shortened(' '.join(each.split()), 40)}”" for each in prose), limit=3)
        draft.remarks.append(f"kept as your notes, and not as stats: {quoted}.")
    sheet = _sheet(draft, "\n".join(parts), npc_sheet)
    draft.left_out += sheet.unread if sheet else ()
    return parts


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
                        sheet = _sheet(draft, squad.stats, read_text)
                        draft.left_out += sheet.unread if sheet else ()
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
