"""GURPS Character Assistant 5's own files, and the XML exported for Foundry and Fantasy Grounds."""

import re
from xml.etree.ElementTree import Element

from readers.sheets.draft import (
    LISTS,
    Draft,
    Kind,
    exported_skill,
    graded,
    tidy,
    trait_named,
    whole,
)
from rules.characters import Sheet, Trait, standard_attribute
from rules.names import fold
from rules.skills import Skill

_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")
_POOLS = {"hitpoints": "HP", "fatiguepoints": "FP"}
# Of GCA's 170 "attributes", these are on the front of every sheet and are never rolled against.
_NEVER_ROLLED = re.compile(r"move|speed|size|level|money|gear|status|living|pay|^\W*$")
_USED_BY_RULES = re.compile("charisma|(eidetic|photographic) memory")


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
                draft.add_trait(Trait(name=name, level=1 if level is None else level))
    return draft.sheet()


def _hidden(row: Element) -> bool:
    return bool(tidy(row.findtext("hide")))


def _is_group(row: Element, has_children: object) -> bool:
    """Whether a row only heads others. It may carry the sum of their points."""
    grade = tidy(row.findtext("type") or row.findtext("difficulty")) or ""
    no_level = (whole(row.findtext("level")) or 0) <= 0
    return no_level and (bool(has_children) or fold(grade) in ("", "group", "n/a"))


def _gca5_skill(row: Element, kind: Kind) -> Skill:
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
                name, level, points, relative = (
                    row.findtext(tag) for tag in ("name", "level", "points", "relativelevel")
                )
                grade = row.findtext("type") or row.findtext("difficulty")
                draft.add_skill(exported_skill(kind, name, level, points, grade, relative))
    for group in ("adslist", "disadslist"):
        for row in character.iterfind(f"traits/{group}/*"):
            notes = next(filter(None, map(row.findtext, ("notes", "text/p", "text"))), None)
            draft.add_trait(trait_named(row.findtext("name")), notes)
    for row in character.iterfind("reactions/*"):
        draft.add_reaction(row.findtext("modifier"), row.findtext("situation"))
    draft.add_bonus_list(character.findtext("traits/reactionmodifiers", ""))
    return draft.sheet()
