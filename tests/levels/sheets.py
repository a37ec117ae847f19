"""GCS sheets whose levels were worked out by hand, by GCS's rules."""

import json

from readers.sheets.gcs import read_gcs
from rules.characters import Character
from rules.learning.ladder import standing_in, with_points
from rules.learning.subjects import subject_of
from rules.sheets.merging import imported


def row(letter, name, difficulty, points, level, **fields):
    calc = {"calc": {"level": level}} if level else {}
    return {"id": letter + name, "name": name, "difficulty": difficulty, "points": points} | (
        fields | calc
    )


def from_skill(name, modifier, **fields):
    return {"type": "skill", "name": name, "modifier": modifier} | fields


def bought_from(name, modifier, saved):
    default = from_skill(name, modifier)
    return {"defaults": [default], "defaulted_from": default | {"points": saved}}


def bonus(amount, kind="skill_bonus", **criteria):
    """Each criterion is a comparison and a text, as in name=("is", "Survival")."""
    return {"type": kind, "amount": amount} | {
        key: {"compare": each[0], "qualifier": each[1]} if isinstance(each, tuple) else each
        for key, each in criteria.items()
    }


def trait(name, *features, **fields):
    return {"id": "t" + name, "name": name, "features": list(features)} | fields


def sheet(*skills, **parts):
    scores = {"st": 10, "dx": 12, "iq": 12, "ht": 11, "will": 12, "per": 12, "hp": 10}
    attributes = [
        {"attr_id": key, "adj": 0, "calc": {"value": score, "points": 0}}
        for key, score in (
            scores | {"fright_check": 12, "basic_speed": 5.75, "basic_move": 5}
        ).items()
    ]
    return {
        "version": 5,
        "id": "ATamsin",
        "total_points": 0,
        "profile": {"name": "Tamsin", "tech_level": "3"},
        "settings": {"attributes": [{"id": "fright_check", "name": "Fright Check"}]},
        "attributes": attributes,
        "skills": list(skills),
    } | parts


def pack(weight):
    return {"id": "e1", "description": "Pack", "quantity": 1, "calc": {"extended_weight": weight}}


def ranger():
    """At medium encumbrance, with a bonus or penalty of each kind on her skills."""
    outdoors = [bonus(1, name=("contains", name), per_level=True) for name in ("surviv", "track")]
    boots = {"description": "Soft boots", "features": [bonus(1, name=("is", "stealth"))]}
    return sheet(
        row("s", "Survival", "per/a", 1, 14, specialization="Desert"),
        row("s", "Tracking", "per/a", 4, 16),
        row("s", "Stealth", "dx/a", 4, 12, encumbrance_penalty_multiplier=1),
        row("s", "Swimming", "ht/e", 2, 8, encumbrance_penalty_multiplier=2),
        row("s", "Broadsword", "dx/a", 16, 15, tags=["Combat"]),
        row("s", "Shortsword", "dx/a", 4, 14, tags=["Combat"], **bought_from("Broadsword", -2, 8)),
        row("s", "Karate", "dx/h", 16, 12, tags=["Combat"], encumbrance_penalty_multiplier=1),
        row("q", "Kicking", "h", 2, 10, tags=["Combat"], default=from_skill("Karate", -2), limit=0),
        row("q", "Sweep Aside", "a", 1, 9, default=from_skill("Karate", -1, type="parry"), limit=2),
        row("s", "Physics", "iq/vh", 4, 12, optional_specialization="Optics"),
        row("s", "Sleuth!", "iq/w", 12, 11),
        traits=[
            trait("Outdoorsman", *outdoors, levels=3),
            trait("One Eye", bonus(-1, tags=("contains", "combat"))),
            trait("Trance", bonus(4, name=("is", "tracking"), switchable=True)),
        ],
        equipment=[
            pack("45 lb"),
            boots | {"quantity": 1, "equipped": True},
            boots | {"quantity": 1},
        ],
        calc={"basic_lift": "20 lb", "move": [5, 4, 3, 2, 1], "dodge": [8, 7, 6, 5, 4]},
    )


def priest():
    clerical = {"power_source": "Clerical"}
    gift = bonus(
        1, "spell_bonus", match="power_source_name", name=("is", "clerical"), per_level=True
    )
    ritual = {"base_skill": "Ritual Magic", "college": ["Air"], "prereq_count": 3}
    return sheet(
        row("s", "Ritual Magic", "iq/vh", 16, 14),
        spells=[
            row("p", "Lend Energy", "iq/h", 1, 13, college=["Healing"], **clerical),
            row("p", "Great Healing", "iq/vh", 4, 14, college=["Healing"], **clerical),
            row("r", "Gust", "h", 3, 10, **ritual, **clerical),
        ],
        traits=[trait("Power Investiture", gift, levels=3)],
    )


def attached(file):
    return "tamsin.gcs", json.dumps(file).encode()


def person(file, onto=None):
    return imported(onto or Character(key="k", name="Tamsin"), read_gcs(file)).after


def learned(character, title, gain):
    standing = standing_in(character, subject_of(character, title))
    return with_points(character, standing, standing.points + gain)[0]


def levels(character):
    return {skill.name: skill.level for skill in character.skills}
