"""Stat blocks as they are published, posted or exported, and lines such as "DX 13, Stealth-14"."""

import re
from collections.abc import Iterable, Iterator

from readers.sheets.draft import Draft, tidy
from readers.sheets.entries import (
    MARKS,
    StatEntry,
    entries,
    masked,
    pieces,
    split_outside_brackets,
    written_trait,
)
from readers.sheets.markup import normalized
from rules.characters import Sheet, defence_named, standard_attribute
from rules.errors import Refusal
from rules.names import fold, listed

EXAMPLE = "Write each as a name and a level, like this: DX 13, IQ 12, Lockpicking-14."

_SECTIONS = {
    "name": "(?:character )?name",
    "attributes": "(?:primary |secondary |basic )?(?:attributes|characteristics|stats)|point pools",
    "skill": r"(?:[a-z]{3,12} )??skills(?: ?(?:and|&|/) ?(?:techniques|spells))?",
    "technique": "techniques",
    "spell": "(?:[a-z]{3,12} )??spells|grimoire",
    "traits": "traits|(?:dis)?advantages(?: ?(?:and|&|/) ?(?:perks|quirks|disadvantages))?"
    "|(?:dis)?ads|perks|quirks|features|powers",
    "reactions": "reactions?(?: modifiers)?",
    "other": "(?:other |carried )?equipment|gear|notes?|languages|(?:melee |ranged )?weapons"
    "|(?:melee |ranged )?attacks|armou?r(?!(?: ?\\(_*\\))?[ :-]+\\d\\d)"
    "|conditional modifiers|class|description|appearance"
    "|(?:social )?background|cultural familiarit(?:y|ies)|player(?: name)?|race|possessions"
    "|templates(?: and meta-traits)?|points? summary|encumbrance|hit locations?"
    "|inventory|items|loot|money|melee|ranged|backstory|personality|design notes",
}
_ANY_SECTION = "|".join(f"(?P<{kind}>{names})" for kind, names in _SECTIONS.items())
HEADING = re.compile(
    rf"(?<![^\s.;,])(?:{_ANY_SECTION})"
    r"(?: ?[\[(]_*[\])]|[ :-]{1,3}-?\d{1,4} ?(?:points|pts)\b)?(?: ?(?P<colon>:)| - (?=[^\W\d])|$)",
    re.IGNORECASE | re.MULTILINE,
)
_ONE_LINE_SECTIONS = ("name", "player", "player name", "character name", "race", "class")
_ALSO_TRAITS = re.compile("appearance|languages|cultural familiarit")
_WEAPON_SKILLS = re.compile(
    r"(?i:melee|ranged|weapons)[^\d\n:]{0,10}[:\s]+[^\d\n:;,]{0,40}[a-z)] ?-\d\d?\b(?! ?[(:])"
)
_TRAIT = re.compile(
    r"charisma|(eidetic|photographic) memory|magery|acute \w+|night vision|single-minded|voice"
    r"|status|(\w+ )?rank|reputation|(extraordinary |ridiculous )?luck"
)
_REACTION = re.compile(r"(?i)(?:reactions? ?)?([+-]\d\d?|0)\b ?(.*)")
_OTHER_NAMES = {
    "hp": "HP",
    "hit points": "HP",
    "fp": "FP",
    "fatigue points": "FP",
    "str": "ST",
    "dex": "DX",
    "int": "IQ",
    "willpower": "Will",
    "perc": "Per",
}
_SCORE = r"\b(?:ST|DX|IQ|HT|HP|FP|Will|Per)[ :=]*\d"
# One score might be the end of "Lifting ST 2", wrapped.
_LINE_OF_SCORES = re.compile(rf"(?m)^({_SCORE}[^a-zA-Z\n]*{_SCORE}.*)")
_FIGURE = re.compile(
    r"((basic )?(speed|move|lift)|dodge|parry|block|dr|sm|size modifier|bl|dmg|damage|thr|sw|tl"
    r"|fright check|reach|height|weight|age|points|total|cost|level)\b(?![- ][a-z])"
)


def read_text(text: str) -> Sheet:
    """One character. What cannot be read is refused in a typed line, and named in a block."""
    text = normalized(text)
    sections = list(_sections(text))
    reader = _Reader(one_line="\n" not in text, kinds={kind for kind, _ in sections})
    for kind, body in sections:
        reader.read(kind, body.strip())
    sheet = reader.draft.sheet()
    if not (sheet.attributes or sheet.skills or sheet.traits) and sheet.reaction is None:
        raise Refusal(f"There are no attributes or skills in that text. {EXAMPLE}")
    return sheet


def is_stat(name: str) -> bool:
    return bool(standard_attribute(name) or fold(name) in _OTHER_NAMES or _FIGURE.match(fold(name)))


def is_title(line: str) -> bool:
    """Whether a line could name a character. "Guard 2" could, and "Stealth 12" could not."""
    line = _without_points(line)
    first = next(entries(line.lstrip("\"'“‘")), None)
    if not first or not first.title or HEADING.match(masked(line)) or len(line.split()) > 8:
        return False
    if first.level is None:
        return not _TRAIT.fullmatch(fold(line)) and not re.search(r"[;:]|,.*\d", masked(line))
    small = first.level < 6 and first.text == line and not re.search(r"-\d", line)
    return small and not is_stat(first.title) and not _is_trait(first)


def _without_points(line: str) -> str:
    total = r"(?i)(?:[\[(]-?\d{1,5}(?: ?(?:points?|pts|cp)\.?)?[\])]|\d{1,5} (?:points|pts))$"
    return re.sub(total, "", line).strip(" :,-=*#")


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Each heading's kind, with the text under it. A heading has a colon or a line to itself."""
    kind, at, one_line = "top", 0, False
    for heading in (*HEADING.finditer(masked(text)), None):
        start = heading.start() if heading else len(text)
        if heading:
            mid_line = start > 0 and text[start - 1] != "\n" and not heading["colon"]
            if mid_line or (kind == "traits" and _ALSO_TRAITS.match(fold(heading[0]))):
                continue
        body = _without_footnotes(text[at:start])
        if one_line:
            first, _, rest = body.strip().partition("\n")
            yield from ((kind, first), ("top", rest))
        else:
            yield kind, body
        if heading:
            named = next(each for each in _SECTIONS if heading[each])
            at, one_line = heading.end(), fold(heading[named]) in _ONE_LINE_SECTIONS
            if not (kind == "skill" and _WEAPON_SKILLS.match(text, start)):  # only a subheading
                kind = named


def _without_footnotes(text: str) -> str:
    """A footnote starts with a mark and is a sentence. A bullet has one entry after it."""
    kept, in_note = [], False
    for line in text.split("\n"):
        if line[:1] in tuple(MARKS):
            found = list(entries(line.lstrip(f"{MARKS} ")))
            in_note = len(found) != 1 or len(found[0].title.partition("(")[0].split()) > 4
        elif line and in_note:
            first = next(entries(line))
            in_note = first.level is None or not re.search(r"\[|\D-\d+$", first.text)
        if not in_note and not re.match(r"(?i)includes:? [+-]\d|conditional:", line):
            kept.append(line)
    return "\n".join(kept)


def _items(body: str) -> Iterator[str]:
    """The items of a section, which is either one to a line or a list that wraps."""
    breaks = len(re.findall("\n+", body))
    return pieces(body, wrapped=len(re.findall("[;,]", masked(body))) * 2 > breaks)


def _is_trait(entry: StatEntry) -> bool:
    return bool(_TRAIT.fullmatch(fold(entry.title.partition("(")[0])))


def _has_level(entry: StatEntry) -> bool:
    """In "Stealth -2" there is a modifier, and no level."""
    return bool(entry.level) and not re.search(r"[^\]] -[1-5]$", entry.text)


def _is_skill(entry: StatEntry, *, alone: bool, prose_follows: bool) -> bool:
    if entry.level is not None:
        return not prose_follows or bool(re.search(r"[-\[]", entry.text))
    named = alone and len(entry.title.partition("(")[0].split()) <= 3
    return bool(entry.title) and (named or bool(entry.details))


def _sharing_levels(items: Iterable[str]) -> list[str]:
    """Read "Light, Haste, both at 13" as "Light 13, Haste 13"."""
    done: list[str] = []
    bare: list[str] = []
    for item in items:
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


class _Reader:
    def __init__(self, *, one_line: bool, kinds: set[str]) -> None:
        self.draft = Draft()
        self.typed = one_line and kinds == {"top"}
        self.may_have_title = "name" not in kinds and not self.typed
        # Above a list of skills, a block has prose and attacks, which are rightly passed over.
        self.expects_prose = not one_line and bool(kinds & {"skill", "spell"})

    def read(self, kind: str, body: str) -> None:
        if kind == "name":
            self._read_top(self._take_name(body))
        elif kind == "top":
            self._read_top(self._take_title(body))
        elif kind == "attributes":
            self._read_attributes(body)
        elif kind == "traits":
            for scores in _LINE_OF_SCORES.findall(body):
                self._read_attributes(scores)
            for piece in _items(_LINE_OF_SCORES.sub(";", body)):
                self.draft.add_trait(written_trait(piece))
        elif kind == "reactions":
            for piece in split_outside_brackets(body, r"[;\n]|, (?=[+-]\d)"):
                if reaction := _REACTION.match(piece.strip()):
                    self.draft.add_reaction(*reaction.groups())
        elif kind != "other":
            self._read_skills(body, kind)

    def _take_name(self, line: str) -> str:
        """Take the name from the start of a line, and give back the rest."""
        name = next(split_outside_brackets(line, r"[;|]|(?i:\b(?:ST|DX|IQ|HT)[ :=]*\d)"))
        self.draft.name = self.draft.name or _without_points(name.strip())
        return line[len(name) :]

    def _take_title(self, body: str) -> str:
        first, _, rest = body.partition("\n")
        if not self.may_have_title:
            return body
        self.may_have_title = False
        if is_title(first) or is_title(re.sub(r"(?i) ST:? ?\d.*", "", first)):
            return f"{self._take_name(first)}\n{rest}"
        # "Unit 731" can only be a name when the skills have a heading of their own.
        found = list(entries(first))
        if (
            self.expects_prose
            and len(first.split()) < 5
            and not any(is_stat(e.title) for e in found)
        ):
            self.draft.name = _without_points(first) if first[:1].isalpha() else None
        return body

    def _read_top(self, body: str) -> None:
        """What stands under no heading: attributes among prose, or all of a short block."""
        items = [(piece, list(entries(piece))) for piece in pieces(body, wrapped=False)]
        unread = []
        # Prose that mentions "ST 20" must not get in ahead of the line of attributes.
        for piece, found in sorted(items, key=lambda item: item[1][0].level is None):
            if _TRAIT.fullmatch(fold(written_trait(piece).name)):  # "Charisma +2"
                self.draft.add_trait(written_trait(piece))
                continue
            if fold(piece).startswith("reaction") and (reaction := _REACTION.match(piece)):
                self.draft.add_reaction(*reaction.groups())
                continue
            whole = all(
                _has_level(entry) or _is_trait(entry) or is_stat(entry.title) for entry in found
            )
            taken = [self._take(one, skills=whole and not self.expects_prose) for one in found]
            if not all(taken):
                unread.append(piece)
        failed = [piece for piece in unread if not _FIGURE.match(fold(piece))]
        if failed and self.typed:
            quoted = listed(f"“{tidy(piece, 40) or '?'}”" for piece in failed)
            raise Refusal(f"I could not read {quoted}. {EXAMPLE}")
        if not self.expects_prose:
            self.draft.unread += unread if self.typed else failed

    def _take(self, entry: StatEntry, *, skills: bool) -> bool:
        """File an entry by what its name is. False if it has no place."""
        name = fold(entry.title.partition("(")[0])
        if _is_trait(entry):
            self.draft.add_trait(written_trait(entry.text))
        elif self.typed and _has_level(entry) and (defence := defence_named(entry.title)):
            self.draft.add_attribute(defence, entry.level)
        elif entry.level is None or _FIGURE.match(name):
            return False
        elif attribute := standard_attribute(name) or _OTHER_NAMES.get(name):
            if self.draft.attributes.get(attribute, entry.level) != entry.level:
                if self.typed:
                    raise Refusal(f"{attribute} is given twice, with two scores. Give it once.")
                return False
            self.draft.add_attribute(attribute, entry.level)
        elif skills:
            self.draft.add_skill(entry.skill())
        else:
            return False
        return True

    def _read_attributes(self, body: str) -> None:
        for piece in pieces(body, wrapped=False):
            found = list(entries(piece))
            for entry in found:
                custom = len(found) == 1 and not is_stat(entry.title) and entry.title != "Basic"
                if not self._take(entry, skills=False) and custom:
                    self.draft.add_attribute(entry.title, entry.level)

    def _read_skills(self, body: str, kind: str) -> None:
        in_prose = False  # where the words between two commas are no skill
        for piece in _sharing_levels(_items(body)):
            found = list(entries(piece))
            if in_prose and piece[0].islower() and not any(entry.level for entry in found):
                self.draft.unread.append(piece)
            else:
                in_prose = not self._take_skills(found, kind)

    def _take_skills(self, found: list[StatEntry], kind: str) -> bool:
        """False if some of the entries were left out."""
        for at, entry in enumerate(found):
            prose_follows = at + 1 < len(found) and found[at + 1].level is None
            figure = kind == "skill" and _FIGURE.match(fold(entry.title))
            if figure or not _is_skill(entry, alone=len(found) == 1, prose_follows=prose_follows):
                self.draft.unread.append(" ".join(rest.text for rest in found[at:]))
                return False
            if kind != "skill":
                self.draft.add_skill(entry.skill().but(kind=kind))
            elif fold(entry.text) != "none" and not self._take(entry, skills=False):
                self.draft.add_skill(entry.skill())
        return True
