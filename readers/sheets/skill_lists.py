"""Lists of skills, among which people also write subheadings, notes and prose.

A name that the Basic Set has is believed. Any other must be written like a skill.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, pairwise

from readers.sheets.entries import StatEntry, entries, items, masked, pieces
from readers.sheets.stat_names import attribute_named, is_figure, is_stat, is_trait
from rules.skills import known_skill

_USUAL_LEVELS = range(5, 31)
_MAX_WORDS, _MAX_WORDS_IF_MARKED = 4, 7
_NOTE = re.compile(r"(?<=[\d\])*])(?: -{1,2} |: )([^\W\d][^;\n]*)")
_LEVEL_OF_A_SKILL = re.compile(r"(?:[^\W\d]|[)\]]) ?-\d\d")
_SUBHEADING = re.compile(r"([^\W\d][^\d:;,(]{0,30}):(?: |$)")


def could_be_skill(entry: StatEntry) -> bool:
    """Whether an entry with a level is a skill, and not a phrase that ends in a number."""
    if known_skill(entry.title):
        return True
    words = entry.name.split()
    if not words or re.search(r"[=?\"“”]|\w{4}\. |^(?:ST|DX|IQ|HT|Will|Per)/", entry.name):
        return False
    if entry.is_marked:
        return len(words) <= (_MAX_WORDS_IF_MARKED if entry.level in _USUAL_LEVELS else _MAX_WORDS)
    is_phrase = re.search(r"(?i) (?:is|at|to|of) \d", entry.text) or {*words} & {"HT", "DX", "IQ"}
    return len(words) <= _MAX_WORDS and entry.level in _USUAL_LEVELS and not is_phrase


def without_notes(line: str, remarks: list[str]) -> str:
    """Read "Sling 12 - Range 60/100, 1d pi" as "Sling 12", and add the rest to `remarks`."""
    kept, at = [], 0
    for note in _NOTE.finditer(masked(line)):
        head = next(entries(line[at : note.start()].rpartition(";")[2].lstrip("•*- ")), None)
        if head and head.level:
            rest = list(pieces(line[slice(*note.span(1))].replace(" - ", ";"), wrapped=True))
            kept += [line[at : note.start()], *filter(_is_more_stats, rest)]
            remarks.append(", ".join(filterfalse(_is_more_stats, rest)))
        else:
            kept.append(line[at : note.end()])
        at = note.end()
    return "; ".join(kept) + line[at:]


def _is_more_stats(piece: str) -> bool:
    return all(
        entry.level
        and (entry.is_marked or known_skill(entry.title) or attribute_named(entry.title))
        for entry in entries(piece)
    )


def sorted_out(
    body: str, kind: str, remarks: list[str], *, is_first_list: bool
) -> Iterator[StatEntry | str]:
    """Each entry of a list of skills, techniques or spells, or as text what is not one."""
    lines = [without_notes(line, remarks) for line in body.split("\n") if line]
    listed = [list(entries(piece)) for piece in _sharing_levels(items(_ungrouped(lines)))]
    has_capitals = any(found[0].level and found[0].text[0].isupper() for found in listed)
    listed = [[_unlabelled(entry) for entry in found] for found in listed]
    has_levels = "|" in body or any(entry.level for found in listed for entry in found)
    has_levels |= kind == "skill" and not is_first_list
    in_prose = False  # where the words between two commas are no skill
    for found, following in pairwise([*listed, []]):
        if len(found) == 1 and found[0].level is None:
            fits = _lacks_only_a_level(found[0], following, has_levels, in_prose=in_prose)
            count = int(fits)
        elif has_capitals and _is_a_remark(found[0]):
            count = 0
        else:
            count = _leading_skills(found, kind, in_prose=in_prose)
        yield from found[:count]
        rest = " ".join(entry.text for entry in found[count:])
        if rest:
            yield rest
        in_prose = bool(rest) and (in_prose or _is_sentence(rest))


def _is_a_remark(entry: StatEntry) -> bool:
    """Where skills have capitals, "at 14" and "in the dark 12" are talk about them."""
    return entry.title[:1].islower() and not entry.is_marked and not known_skill(entry.title)


def _unlabelled(entry: StatEntry) -> StatEntry:
    """Read "Social: Diplomacy-12" as Diplomacy, but leave "Hobby Skill: Cooking-12"."""
    label, _, title = entry.title.partition(": ")
    is_label = entry.level and "(" not in label and known_skill(title) and not known_skill(label)
    return entry._replace(title=title) if is_label and not _is_sentence(label) else entry


def _is_sentence(text: str) -> bool:
    return len(masked(text).split()) > _MAX_WORDS


def _lacks_only_a_level(
    entry: StatEntry, following: Sequence[StatEntry], has_levels: bool, *, in_prose: bool
) -> bool:
    if not entry.title or (in_prose and entry.text[0].islower()):
        return False
    if re.search(r"[^\W\d]", re.sub(r"\[.*\]", "", entry.details)) or entry.skill().difficulty:
        return len(entry.name.split()) <= _MAX_WORDS_IF_MARKED  # "Law (A) IQ-1 [1]"
    if following and following[0].level is None and _is_sentence(following[0].text):
        return False  # a heading over prose, even if it is "Tactics"
    is_known = known_skill(entry.title) or is_trait(entry.title)
    return bool(is_known) or (not has_levels and len(entry.name.split()) <= 3)


def _leading_skills(found: Sequence[StatEntry], kind: str, *, in_prose: bool) -> int:
    """How many of an item's entries are skills, before it turns into something else."""
    for at, entry in enumerate(found):
        prose_follows = at + 1 < len(found) and found[at + 1].level is None
        if kind == "skill" and is_figure(entry.title):
            return at
        if entry.level is None:
            fits = entry.is_marked and not prose_follows and known_skill(entry.title) is not None
        elif entry.is_marked or not (prose_follows or in_prose):
            is_other = kind == "skill" and (is_stat(entry.title) or is_trait(entry.title))
            fits = is_other or could_be_skill(entry)
        else:
            fits = not prose_follows and known_skill(entry.title) is not None
        if not fits:
            return at
    return len(found)


def _ungrouped(lines: Sequence[str]) -> str:
    """The list, with each subheading and remark set apart so that it joins no skill's name."""
    done, in_rows = [], _is_in_rows(lines)
    for line, below in pairwise([*lines, ""]):
        label = _SUBHEADING.match(line)
        rest = line[label.end() :] if label else line
        if label and not rest and not below[:1].isdecimal():
            done.append(";")
        elif label and not known_skill(label[1]) and _is_a_group(rest):
            done.append(f";{rest}")
        else:
            done.append(f"{line};" if _ends_before(line, below, in_rows) else line)
    return "\n".join(done)


def _is_in_rows(lines: Sequence[str]) -> bool:
    """Whether no line has two skills, as it would in a list that wraps."""
    counts = [len(_LEVEL_OF_A_SKILL.findall(masked(line))) for line in lines]
    return max(counts, default=0) == 1 and sum(counts) > 1


def _ends_before(line: str, below: str, in_rows: bool) -> bool:
    """Whether the last words of a line are a remark or a subheading, and start no skill's name."""
    tail = re.split(r"[;,\d()\[\]]", line)[-1].strip()
    if not line[-1:].isalnum() or (tail and _starts_with_a_known_skill(f"{tail} {below}")):
        return False
    if _starts_with_a_known_skill(below) and (tail == line or tail[:1].islower()):
        return True
    return in_rows and below.lstrip("•*- ")[:1].isupper() and bool(_LEVEL_OF_A_SKILL.search(below))


def _is_a_group(text: str) -> bool:
    """Whether what follows a label is a list, and not the rest of "Hobby: Juggling-12"."""
    return len(re.findall(r"[^\W\d]-\d\d?[,;]", text)) > 1


def _starts_with_a_known_skill(text: str) -> bool:
    first = next(entries(text[:200]), None)
    return first is not None and known_skill(first.title) is not None


def _sharing_levels(listed: Iterable[str]) -> list[str]:
    """Read "Light, Haste, both at 13" as "Light 13, Haste 13"."""
    done: list[str] = []
    bare: list[str] = []
    for item in listed:
        if bare and (shared := re.fullmatch(r"(?i)(?:all|both|each)(?: at)?(\W.{,30}\d\W*)", item)):
            names = (re.sub(r"(?i)^(?:and|or) ", "", each) for each in bare)
            done += [name + shared[1] for each in names for name in each.split(" or ")]
        elif re.search(r"(?<!TL)\d", masked(item)):
            done += [*bare, item]
        else:
            bare.append(item)
            continue
        bare = []
    return done + bare
