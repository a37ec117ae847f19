"""Files that sheet programs export for virtual tabletops, with the faults that they really have."""

import json
from pathlib import Path

import pytest

from readers.sheets.files import read_file

EXPORT = (Path(__file__).parent / "samples" / "zoe-export.xml").read_text("utf-8")


def read(text):
    (sheet,) = read_file(text.encode(), "upload")
    return sheet


def npc(description="", abilities=(), name="Hob"):
    rows = "".join(
        f"<id-{at}><name>{title}</name><level>{level}</level></id-{at}>"
        for at, (title, level) in enumerate(abilities)
    )
    return (
        f"<name>{name}</name><traits><description>{description}</description></traits>"
        "<attributes><strength>9</strength></attributes>"
        f"<abilities><abilitieslist>{rows}</abilitieslist></abilities>"
    )


def test_utf8_is_read_as_utf8_though_the_file_declares_latin1():
    assert read(EXPORT.replace("utf-8", "iso-8859-1")).name == "Zoë Marrow"


@pytest.mark.parametrize(
    "name", ["Salt & Pepper", "R&D", "Ropes < Chains", "ST<DX", "I <3 Locks", "A <Pick one> B"]
)
def test_a_bare_ampersand_or_bracket_stays_in_its_name_and_spoils_nothing_else(name):
    sheet = read(EXPORT.replace("Fast-Talk", name).replace("Saltmarsh", "Salt &amp; Marsh"))
    assert [(skill.title, skill.level) for skill in sheet.skills] == [
        ("Lockpicking/TL3", 13),
        (name, 12),
        ("Area Knowledge (Salt & Marsh)", 12),
        ("Light", 10),
    ]


@pytest.mark.parametrize("note", ["one<br>two<br/>", "<![CDATA[a </text> b]]>", "<title>x</title>"])
def test_markup_in_a_note_does_no_harm(note):
    assert read(EXPORT.replace("Born to it", note)) == read(EXPORT)


def test_an_npcs_spells_are_told_from_its_skills():
    abilities = [("Crafts", ""), ("Spell: Haste", 14), ("Cooking", 12), ("Stealth", "-")]
    sheet = read(f"<root><npc>{npc(abilities=abilities)}</npc></root>")
    assert [(skill.title, skill.kind, skill.level) for skill in sheet.skills] == [
        ("Haste", "spell", 14),
        ("Cooking", "skill", 12),
        ("Stealth", "skill", None),
    ]


@pytest.mark.parametrize(
    "description",
    [
        r"Charisma (2)\rEidetic Memory (2)\rLuck\r",
        "\n  Charisma 2   (10)\\r\n  Eidetic Memory [Photographic]  (10)\\r\n  Luck  Once (15)\\r",
        "Charisma 2; Photographic Memory; Luck",
    ],
)
def test_an_npcs_traits_are_in_its_description(description):
    sheet = read(f"<root><npc>{npc(description)}</npc></root>")
    assert [trait.title for trait in sheet.traits] == ["Charisma 2", "Photographic Memory", "Luck"]


def test_a_module_may_hold_several_npcs():
    text = f"<root><npc><id-1>{npc()}</id-1><id-2>{npc(name='Ida')}</id-2></npc></root>"
    assert [sheet.name for sheet in read_file(text.encode(), "db.xml")] == ["Hob", "Ida"]


def roll20(**fields):
    return read(json.dumps({"CharacterName": "Ida", "StrengthPoints": 0.0} | fields))


def test_roll20_scores_are_worked_out_from_their_cost():
    sheet = roll20(
        StrengthPoints=27.0,
        Size=1,
        ApplySizeModifier=True,
        DexterityPoints=-20.0,
        IntelligencePoints=40.0,
        IntelligenceMod=1.0,
        WillpowerPoints=10.0,
        HealthPoints=7.0,
    )
    assert sheet.attributes == {"ST": 13, "DX": 9, "IQ": 13, "Will": 15}
    assert sheet.unread == ("HT [7]",)


def test_roll20_lists_are_read():
    sheet = roll20(
        RepeatingSkills=[
            {"Name": "Guns (Pistol)", "Tl": "8", "Difficulty": "DX/E", "Skill": 12.0},
            {"Name": "Hiking", "Base": "@{health}", "Difficulty": "A", "Skill": 11.0},
        ],
        RepeatingTechniquesrevised=[{"Name": "Kicking (Karate)", "Skill": 13.0}],
        RepeatingSpells=[{"Name": "Light", "Difficulty": "IQ/H", "Skill": 14.0}],
        RepeatingTraits=[{"Name": "Charisma", "TraitLevel": "3"}],
        Reactions="+3 from 'Charisma'\n+1 from 'Appearance'\nConditional:\n+2 from 'Fame'",
    )
    assert [(s.title, s.kind, s.attribute, s.level) for s in sheet.skills] == [
        ("Guns/TL8 (Pistol)", "skill", "DX", 12),
        ("Hiking", "skill", "HT", 11),
        ("Kicking (Karate)", "technique", None, 13),
        ("Light", "spell", "IQ", 14),
    ]
    assert ([trait.title for trait in sheet.traits], sheet.reaction) == (["Charisma 3"], 1)


def test_only_a_trait_that_has_levels_can_be_at_level_zero():
    traits = [
        {"name": "Whistles", "levels": "0"},
        {"name": "Magery", "levels": "0", "points_per_level": 10},
    ]
    scores = [{"attr_id": "st", "calc": {"value": 9}}]
    sheet = read(json.dumps({"profile": {}, "attributes": scores, "advantages": traits}))
    assert [trait.title for trait in sheet.traits] == ["Whistles", "Magery 0"]
