"""Stat blocks as they are published, posted or exported, and lines such as "DX 13, Stealth-14"."""

import re
from itertools import takewhile

from readers.sheets.attack_lines import take_attacks, take_figures
from readers.sheets.draft import SKILL_KINDS, Draft, tidy, whole
from readers.sheets.entries import (
    StatEntry,
    entries,
    items,
    pieces,
    split_outside_brackets,
    written_trait,
)
from readers.sheets.headings import depth_of
from readers.sheets.markup import normalized
from readers.sheets.sections import last_group, sections
from readers.sheets.skill_lists import could_be_skill, sorted_out, without_notes
from readers.sheets.stat_names import (
    PRIMARY_SCORE,
    attribute_named,
    has_scores_after_dashes,
    is_figure,
    is_modifier,
    is_stat,
    is_trait,
)
from readers.sheets.titles import is_motto, is_title, without_motto, without_points
from readers.sheets.words import in_english
from rules.arms import Arms
from rules.characters import Sheet, defence_named
from rules.errors import Refusal
from rules.skills import Skill, known_skill
from rules.text.names import fold, listed

EXAMPLE = "Write each as a name and a level, like this: DX 13, IQ 12, Lockpicking-14."

_REACTION = re.compile(r"(?i)(?:reactions? ?)?([+-]\d\d?|0)\b ?(.*)")
_SCORE = r"\b(?:ST|DX|IQ|HT|HP|FP|Will|Per)[ :=]*\d"
# One score might be the end of "Lifting ST 2", wrapped.
_LINE_OF_SCORES = re.compile(rf"(?m)^({_SCORE}[^a-zA-Z\n]*{_SCORE}.*)")
# What follows a trait's cost to the end of its line, unless that has another cost.
_EXPLANATION = re.compile(
    r"(?m)(?<=\d\])(?::| --?| (?=[a-z]))(?:[^\[\]\n]|\[[^\W\d][^\[\]\n]{0,20}\])*+$"
)
_REMARK_ON_A_BULLET = re.compile(
    r"(?m)^([*•-] [^:(\n]{1,40}?)(?::| --?) (?:[^\s\[]++ ){2}[^\[\n]*$"
)


def read_text(text: str) -> Sheet:
    """One character. What cannot be read is refused in a typed line, and named in a block."""
    draft = Draft()
    text = take_attacks(draft, normalized(text))
    found = list(sections(text))
    reader = _Reader(draft, text, kinds={section.kind for section in found})
    for kind, body in found:
        reader.read(kind, body)
    sheet = reader.sheet()
    has_stats = sheet.attributes or sheet.skills or sheet.traits or sheet.arms != Arms()
    if not has_stats and sheet.reaction is None:
        raise Refusal(f"There are no attributes or skills in that text. {EXAMPLE}")
    return sheet.but(set_apart=_first_listed_in(last_group(text), text, sheet))


def _first_listed_in(group: str, text: str, sheet: Sheet) -> tuple[str, ...]:
    """The titles of the skills that are in this part of the text, and not above it."""

    def names(part: str) -> set[str]:
        found = (entry for piece in pieces(part, wrapped=False) for entry in entries(piece))
        return {fold(entry.skill().title) for entry in found if entry.level and entry.title}

    new = names(group) - names(text[: text.rfind(group.strip())]) if group else set()
    return tuple(skill.title for skill in sheet.skills if fold(skill.title) in new)


def _has_level(entry: StatEntry) -> bool:
    """In "Stealth -2" there is a modifier, and no level."""
    return bool(entry.level) and not re.search(r"[^\]] -[1-5]$", entry.text)


def _is_plain_skill(entry: StatEntry) -> bool:
    """Outside a list, "Bite: Brawling-14" may be an attack, or somebody else's skill."""
    label, colon, _ = entry.name.partition(":")
    return could_be_skill(entry) and (not colon or known_skill(label) is not None)


class _Reader:
    def __init__(self, draft: Draft, text: str, kinds: set[str]) -> None:
        one_line = "\n" not in text
        self.draft = draft
        self.typed = one_line and kinds == {"top"}
        self.may_have_title = "name" not in kinds and not self.typed
        # Around a list of skills, a block has prose and attacks, which are rightly passed over.
        self.expects_prose = not one_line and bool(kinds & {"skill", "spell"})
        self.skills_in_prose: list[StatEntry] = []
        self.remarks: list[str] = []  # after a skill or a trait
        self.dash_gives_score = self.typed or has_scores_after_dashes(text)
        self.levels: dict[object, int | None] = {}  # of the skills so far

    def read(self, kind: str, body: str) -> None:
        if kind == "name":
            self._read_top(self._take_name(body))
        elif kind == "top":
            self._read_top(self._take_title(body))
        elif kind == "attributes":
            self._read_attributes(body)
        elif kind == "scores":
            self._read_scores(body)
        elif kind == "traits":
            self._read_traits(body)
        elif kind == "reactions":
            for piece in split_outside_brackets(body, r"[;\n]|, (?=[+-]\d)"):
                if reaction := _REACTION.match(piece.strip()):
                    self.draft.add_reaction(*reaction.groups())
        elif kind in SKILL_KINDS:
            self._read_skills(body, kind)

    def sheet(self) -> Sheet:
        had = {fold(skill.name) for skill in self.draft.skills}
        passed_over = (e.text for e in self.skills_in_prose if fold(e.skill().name) not in had)
        self.draft.unread += dict.fromkeys(passed_over)
        # A reply names only the first few, so what looks like a stat goes ahead of prose.
        self.draft.unread.sort(key=lambda piece: len(piece.split()) > 4)
        self.draft.unread += dict.fromkeys(each.strip(" :-.") for each in self.remarks)
        return self.draft.sheet()

    def _take_name(self, line: str) -> str:
        """Take the name from the start of a line, and give back the rest."""
        name = next(split_outside_brackets(line, rf"[;|]|(?i:{PRIMARY_SCORE})"))
        self.draft.name = self.draft.name or without_points(without_motto(name.strip()))
        return line[len(name) :]

    def _take_title(self, body: str) -> str:
        """The name is the first heading above the stats, or else the first line but a motto."""
        if not self.may_have_title:
            return body
        self.may_have_title = False
        lines = [line for line in body.split("\n") if line and not is_motto(line)] or [""]
        above = takewhile(lambda line: not re.search(_SCORE, line), lines)
        at = next((at for at, line in enumerate(above) if depth_of(line) and is_title(line)), 0)
        first = lines[at]
        if is_title(first) or is_title(re.sub(r"(?i) ST:? ?\d.*", "", first)):
            lines[at] = self._take_name(first)
        # "Unit 731" can only be a name when the skills have a heading of their own.
        elif (
            self.expects_prose
            and len(first.split()) < 5
            and first[:1].isalpha()
            and ":" not in first
            and not any(is_stat(entry.title) for entry in entries(first))
        ):
            self.draft.name = without_points(first)
        return "\n".join(lines)

    def _read_top(self, body: str) -> None:
        """What stands under no heading: attributes among prose, or all of a short block."""
        body = take_figures(self.draft, body)
        if not self.typed:
            lines = (line for line in body.split("\n") if not depth_of(line))
            remarks = [] if self.expects_prose else self.remarks
            body = "\n".join(without_notes(line, remarks) for line in lines)
        found = [(piece, list(entries(piece))) for piece in pieces(body, wrapped=False)]
        # Prose that mentions "ST 20" must not get in ahead of the line of attributes.
        found.sort(key=lambda item: item[1][0].level is None)
        left = [
            (piece if len(rest) == len(each) else " ".join(one.text for one in rest), rest)
            for piece, each in found
            if (rest := self._take_piece(piece, each))
        ]
        if self.typed:
            if failed := [piece for piece, _ in left if not is_figure(piece)]:
                quoted = listed(f"“{tidy(piece, 40) or '?'}”" for piece in failed)
                raise Refusal(f"I could not read {quoted}. {EXAMPLE}")
            self.draft.unread += [piece for piece, _ in left]
        elif not self.expects_prose:
            self.draft.unread += [
                piece
                for piece, rest in left
                if not is_figure(rest[0].title) or any(known_skill(one.title) for one in rest)
            ]

    def _take_piece(self, piece: str, found: list[StatEntry]) -> list[StatEntry]:
        """File an item that is under no heading, and give back the entries that have no place."""
        if self.expects_prose and self.draft.skills and self.draft.traits:
            found = [entry for entry in found if not is_trait(entry.title)]  # only talk of them
        elif is_trait(written_trait(piece).name):  # "Charisma +2"
            self.draft.add_trait(written_trait(piece))
            return []
        if fold(piece).startswith("reaction") and (reaction := _REACTION.match(piece)):
            self.draft.add_reaction(*reaction.groups())
            return []
        whole = all(
            is_trait(entry.title)
            or is_stat(entry.title)
            or (_has_level(entry) and (self.typed or _is_plain_skill(entry)))
            for entry in found
        )
        if self.expects_prose:
            self.draft.unread += [entry.text for entry in found if entry.is_planned]
            known = (entry for entry in found if known_skill(entry.title) and not entry.is_planned)
            self.skills_in_prose += known if whole else []
        skills = whole and not self.expects_prose
        return [entry for entry in found if not self._take(entry, skills=skills)]

    def _take(self, entry: StatEntry, *, skills: bool) -> bool:
        """File an entry by what its name is. False if it has no place."""
        if is_trait(entry.title):
            self.draft.add_trait(written_trait(entry.text))
        elif _has_level(entry) and (defence := defence_named(in_english(entry.title))):
            self.draft.add_attribute(defence, entry.level)
        elif entry.level is None or is_figure(entry.title):
            return False
        elif attribute := attribute_named(entry.title):
            if self._is_modifier(entry):
                return False
            if self.draft.attributes.get(attribute, entry.level) != entry.level:
                if self.typed:
                    raise Refusal(f"{attribute} is given twice, with two scores. Give it once.")
                return False
            self.draft.add_attribute(attribute, entry.level)
        elif skills:
            self._add_skill(entry, entry.skill())
        else:
            return False
        return True

    def _is_modifier(self, entry: StatEntry) -> bool:
        return is_modifier(entry, dash_gives_score=self.dash_gives_score)

    def _add_skill(self, entry: StatEntry, skill: Skill) -> None:
        """Further down a sheet, a skill's other level is a plan or an example."""
        first = self.levels.get(skill.identity)
        is_repeat = not self.typed and first and skill.level != first
        if is_repeat or entry.is_planned:
            self.draft.unread.append(entry.text)
        else:
            self.levels[skill.identity] = skill.level
            self.draft.add_skill(skill)

    def _read_attributes(self, body: str) -> None:
        for piece in pieces(take_figures(self.draft, body), wrapped=False):
            found = list(entries(piece))
            for entry in found:
                custom = len(found) == 1 and not is_stat(entry.title) and entry.title != "Basic"
                if self._is_modifier(entry):
                    self.draft.unread.append(entry.text)
                elif not self._take(entry, skills=False) and custom and len(entry.name.split()) < 4:
                    self.draft.add_attribute(entry.title, entry.level)

    def _read_scores(self, body: str) -> None:
        """Each is kept under its own name, even one that is elsewhere passed over."""
        for piece in split_outside_brackets(body.strip().removesuffix("."), r"[;\n]"):
            name, _, score = piece.strip().rpartition(" ")
            if name and whole(score) is not None:
                self.draft.add_attribute(name, score)
            elif score:
                self.draft.unread.append(piece)

    def _read_traits(self, body: str) -> None:
        for scores in _LINE_OF_SCORES.findall(body):
            self._read_attributes(scores)
        body = _LINE_OF_SCORES.sub(";", body)
        self.remarks += _EXPLANATION.findall(body)
        body = _EXPLANATION.sub(";", body)
        self.remarks += [found[0][len(found[1]) :] for found in _REMARK_ON_A_BULLET.finditer(body)]
        for piece in items(_REMARK_ON_A_BULLET.sub(r"\1;", body)):
            is_prose = re.match(r"\d+ |\(|[^(]* = ", piece)  # or a sum
            if is_prose or self._is_modifier(next(entries(piece))._replace(text=piece)):
                self.draft.unread.append(piece)
            else:
                self.draft.add_trait(written_trait(piece))

    def _read_skills(self, body: str, kind: str) -> None:
        for entry in sorted_out(body, kind, self.remarks, is_first_list=not self.draft.skills):
            if fold(entry if isinstance(entry, str) else entry.text) == "none":
                continue
            if isinstance(entry, str):
                self.draft.unread.append(entry)
            elif kind != "skill":
                self._add_skill(entry, entry.skill().but(kind=kind))
            elif attribute_named(entry.title):
                self.draft.unread += [] if self._take(entry, skills=False) else [entry.text]
            elif not self._take(entry, skills=False):
                self._add_skill(entry, entry.skill())
