"""Small GCS characters of versions 4 and 5, laid out as GCS writes them."""

import json
import uuid

LETTERS = {
    "skill": "s", "technique": "q", "spell": "p", "ritual_magic_spell": "r", "skill_container": "S",
    "trait": "t", "character": "A",
}  # fmt: skip


def zoe(version=5):
    def row(kind, name, **fields):
        if version == 4:
            return {
                "id": str(uuid.uuid5(uuid.NAMESPACE_OID, name)),
                "type": kind,
                "name": name,
            } | fields
        return {
            "id": LETTERS[kind] + uuid.uuid5(uuid.NAMESPACE_OID, name).hex[:16],
            "name": name,
        } | fields

    def skill(name, difficulty, points, level, rsl, kind="skill", **fields):
        calc = {"level": level, "rsl": rsl}
        return row(kind, name, difficulty=difficulty, **fields, points=points, calc=calc)

    scores = {"st": 10, "dx": 12, "iq": 13, "ht": 10, "will": 13, "per": 13, "fright_check": 13}
    kick = {"type": "skill", "name": "Karate", "modifier": -2}
    magery = {"type": "spell_bonus", "match": "all_colleges", "amount": 1, "per_level": True}
    thief = [
        skill("Lockpicking", "iq/a", 8, 15, "IQ+2", tech_level="3"),
        skill("Stealth", "dx/a", 2, 11, "DX+0", encumbrance_penalty_multiplier=1),
    ]
    return {
        "version": version,
        "id": row("character", "Zoë")["id"],
        "total_points": 150,
        "points_record": [
            {"when": "2020-03-01T19:00:00+01:00", "points": 150, "reason": "Initial points"}
        ],
        "profile": {"name": "Zoë", "title": "<the> Quick & Quiet"},
        "settings": {"attributes": [{"id": "fright_check", "name": "Fright Check"}]},
        "attributes": [
            {"attr_id": key, "adj": 0, "calc": {"value": score, "points": 0}}
            for key, score in scores.items()
        ],
        "traits": [row("trait", "Magery", levels=1, features=[magery], calc={"points": 15})],
        "skills": [
            row("skill_container", "Thievery", children=thief),
            skill("Karate", "dx/h", 4, 12, "DX+0"),
            skill("Kicking", "h", 2, 11, "-1", "technique", default=kick, limit=0),
            skill("Poetry", "iq/a", 1, 12, "IQ-1"),
            skill("Ritual Magic", "iq/vh", 8, 13, "IQ+0"),
            row("skill", "Alchemy", difficulty="iq/vh"),
        ],
        "spells": [
            skill("Light", "iq/h", 1, 12, "IQ-1", "spell"),
            skill("Haze", "h", 2, 12, "+1", "ritual_magic_spell", base_skill="Ritual Magic"),
        ],
        "equipment": [{"description": "Picks", "value": 1.5}],
    }


def saved(file, indent="\t", newline="\n"):
    """With a number and an escape that `json.dumps` would spell otherwise."""
    text = json.dumps(file, indent=indent, ensure_ascii=False) + "\n"
    return text.replace("1.5", "1.50").replace("&", "\\u0026").replace("\n", newline).encode()


def row_named(file, name):
    listed = [*file["skills"], *file["skills"][0]["children"], *file.get("spells", ())]
    return next(row for row in listed if row["name"] == name)
