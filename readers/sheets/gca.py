"""GURPS Character Assistant 5's own files, and the XML exported for Foundry and Fantasy Grounds."""

import re
from xml.etree.ElementTree import Element

from readers.sheets.draft import (
    LISTS,
    SKILL_KINDS,
    Draft,
    exported_skill,
    graded,
    tidy,
    trait_named,
    whole,
    within,
)
from readers.sheets.entries import split_outside_brackets, written_trait
from readers.sheets.gca_arms import add_exported_arms, add_gca5_arms
from readers.sheets.markup import MAX_TEXT
from rules.characters import Sheet, Trait, standard_attribute
from rules.rolling.nerve import WITH_SELF_CONTROL, self_control_in
from rules.skills import Skill, SkillKind, known_skill
from rules.text.names import fold

_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")
_POOLS = {"hitpoints": "HP", "fatiguepoints": "FP"}
# Of GCA's 170 "attributes", these are on the front of every sheet and are never rolled against.
_NEVER_ROLLED = re.compile(r"move|speed|size|level|money|gear|status|living|pay|^\W*$")
_USED_BY_RULES = re.compile(
    f"charisma|(eidetic|photographic) memory|unfazeable|combat reflexes|({WITH_SELF_CONTROL})$"
)
# GCS describes an NPC's trait as "Name [modifiers] notes (points)", with the spaces always there.
_TRAIT_FROM_GCS = re.compile(r"(.{1,200}?)(?:  | \[)(.*)\(-?\d+\)")
_MAX_TRAIT_WORDS = 8


def read_gca5(character: Element) -> Sheet:
    draft = Draft(name=character.findtext("name"))
    for kind in LISTS:
        for row in character.iterfind(f"traits/{kind}s/trait"):
            if not _hidden(row) and not _is_group(row, row.findtext("childkeylist")):
                draft.add_skill(_gca5_skill(row, kind))
    _add_gca5_attributes(draft, character)
    for group in _TRAIT_LISTS:
        for row in character.iterfind(f"traits/{group}/trait"):
            name, detail = tidy(row.findtext("name")) or "", tidy(row.findtext("nameext"))
            # A racial template hides its traits, which apply all the same.
            if not _hidden(row) or _USED_BY_RULES.match(fold(name)):
                level = whole(row.findtext("level"))
                name = f"{name} ({detail})" if detail else name
                trait = Trait(name=name, level=1 if level is None else level)
                draft.add_trait(trait.but(self_control=_gca5_self_control(row)))
    add_gca5_arms(draft, character)
    return draft.sheet()


def _gca5_self_control(row: Element) -> int | None:
    """It is a modifier, such as "12 or less" of the group Self-Control."""
    modifiers = row.iterfind("modifiers/modifier")
    written = (f"{each.findtext('group')} {each.findtext('shortname')}" for each in modifiers)
    return self_control_in("; ".join(written))


def _hidden(row: Element) -> bool:
    return bool(tidy(row.findtext("hide")))


def _is_group(row: Element, has_children: object) -> bool:
    """Whether a row only heads others. It may carry the sum of their points."""
    grade = tidy(row.findtext("type") or row.findtext("difficulty")) or ""
    no_level = (whole(row.findtext("level")) or 0) <= 0
    ungraded = fold(grade) in ("group", "n/a") or not (grade or known_skill(_name_of(row)))
    return no_level and (bool(has_children) or ungraded)


def _name_of(row: Element) -> str:
    return tidy(row.findtext("name"), 200) or ""


def _gca5_skill(row: Element, kind: SkillKind) -> Skill:
    skill = Skill(
        name=row.findtext("name", ""),
        specialization=row.findtext("nameext"),
        tech_level=row.findtext("tl"),
        level=whole(row.findtext("level")),
        points=whole(row.findtext("points")),
        default_points=whole(row.findtext("calcs/defpoints")) or 0,
        kind=kind,
    )
    skill = graded(skill, row.findtext("type"), row.findtext("stepoff"))
    return skill.but(base=row.findtext("calcs/deffrom")) if skill.ritual else skill


def _add_gca5_attributes(draft: Draft, character: Element) -> None:
    bases = {skill.attribute for skill in draft.skills}
    reactions = []
    for row in character.iterfind("traits/attributes/trait"):
        name = tidy(row.findtext("name")) or ""
        pool = _POOLS.get(fold(name).replace(" ", ""))
        on_front = row.findtext("ref/mainwin") or row.findtext("mainwin")
        custom = on_front and not _hidden(row) and not _NEVER_ROLLED.search(fold(name))
        if name in ("Reaction", "Unappealing"):
            reactions.append(row.findtext("bonuslist", ""))
            draft.add_bonus_list(row.findtext("conditionallist", ""), are_conditional=True)
        elif standard_attribute(name) or pool or custom or name in bases:
            draft.add_attribute(pool or name, row.findtext("score"))
    draft.add_bonus_list(", ".join(reactions))


def read_export(character: Element) -> Sheet:
    draft = Draft(name=character.findtext("name"))
    for score in character.iterfind("attributes/*"):
        if name := standard_attribute(score.tag) or _POOLS.get(score.tag):
            draft.add_attribute(name, score.text)
    for kind in LISTS:
        rows = character.findall(f"abilities/{kind}list/*")
        if kind == "skill":  # Fantasy Grounds keeps an NPC's skills and spells in one list
            rows += character.findall("abilities/abilitieslist/*")
        parents = {tidy(row.findtext("parentuuid")) for row in rows} - {None}
        for row in rows:
            if not _is_group(row, tidy(row.findtext("uuid")) in parents):
                draft.add_skill(_exported_row(row, kind))
    for group in ("adslist", "disadslist"):
        for row in character.iterfind(f"traits/{group}/*"):
            notes = next(filter(None, map(row.findtext, ("notes", "text/p", "text"))), None)
            draft.add_trait(trait_named(row.findtext("name")), notes)
    if character.find("abilities/abilitieslist") is not None or character.tag != "character":
        _add_described_traits(draft, character.findtext("traits/description", ""))
    for row in character.iterfind("reactions/*"):
        draft.add_reaction(row.findtext("modifier"), row.findtext("situation"))
    draft.add_bonus_list(character.findtext("traits/reactionmodifiers", ""))
    add_exported_arms(draft, character)
    return draft.sheet()


def _exported_row(row: Element, kind: SkillKind) -> Skill:
    name = _name_of(row)
    prefix, colon, rest = name.partition(":")
    if colon and fold(prefix) in SKILL_KINDS:  # "Spell: Light"
        name, kind = rest, SKILL_KINDS[fold(prefix)]
    level, points, relative = map(row.findtext, ("level", "points", "relativelevel"))
    grade = row.findtext("type") or row.findtext("difficulty")
    return exported_skill(kind, name, level, points, grade, relative)


def _add_described_traits(draft: Draft, description: str) -> None:
    """An NPC's traits are the lines of its description, which end in a written-out "\\r"."""
    within(len(description), MAX_TEXT, "characters in a description")
    for line in map(str.strip, re.split(r"\\[rn]|\n", description)):
        if from_gcs := _TRAIT_FROM_GCS.fullmatch(line):
            draft.add_trait(trait_named(from_gcs[1]), from_gcs[2].strip())
            continue
        for piece in split_outside_brackets(line, "[;,]"):
            if len(piece.partition("(")[0].split()) > _MAX_TRAIT_WORDS:
                draft.unread.append(piece)
            elif "memory" in fold(piece):  # whose number may be its cost
                draft.add_trait(written_trait(piece.strip()))
            else:
                draft.add_trait(trait_named(piece))
