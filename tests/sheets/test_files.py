"""Every sample is the same character, written in another format."""

import json
import random
import re
from pathlib import Path

import pytest

from readers.sheets.files import read_file
from rules.errors import Refusal
from rules.sheets.reports import gaps

SAMPLES = {path.name: path.read_text("utf-8") for path in Path(__file__).parent.glob("samples/*")}
TEXTS = sorted(name for name in SAMPLES if name.endswith(".txt"))
LEVELS = {"lockpicking/tl3": 13, "fast-talk": 12, "area knowledge (saltmarsh)": 12, "light": 10}


def read(content, filename="upload"):
    if isinstance(content, dict):
        content = json.dumps(content)
    (sheet,) = read_file(content.encode() if isinstance(content, str) else content, filename)
    return sheet


def gcs(**changes):
    return json.loads(SAMPLES["zoe.gcs"]) | changes


def assert_is_zoe(sheet):
    assert sheet.name.lower() == "zoë marrow"
    scores = [sheet.attributes[name] for name in ("ST", "DX", "IQ", "HT", "Will", "Per")]
    assert scores == [11, 13, 12, 10, 12, 13]
    assert [(skill.title.lower(), skill.level) for skill in sheet.skills] == list(LEVELS.items())
    assert [skill.kind for skill in sheet.skills] == ["skill", "skill", "skill", "spell"]
    assert [(t.name, t.level) for t in sheet.traits] == [("Charisma", 3), ("Eidetic Memory", 1)]
    assert not sheet.reaction
    assert not sheet.unread


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_every_format_gives_the_same_character_and_nothing_of_the_player(name):
    sheet = read(SAMPLES[name], "misleading.pdf")
    assert_is_zoe(sheet)
    points = [None] * 4 if name == "zoe-short.txt" else [4, 2, 1, 1]
    assert [skill.points for skill in sheet.skills] == points  # a container's are not counted
    assert not re.search("Player|UE9SVFJBSVQ", sheet.model_dump_json())


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_file_saved_again_on_windows_reads_the_same(name):
    text = SAMPLES[name]
    for saved in ("\ufeff" + text, text.replace("\n", "\r\n"), "\n\n" + text.replace("\n", "\n\n")):
        assert_is_zoe(read(saved))


@pytest.mark.parametrize("name", TEXTS)
def test_case_dashes_and_spacing_do_not_matter_in_text(name):
    text = SAMPLES[name]
    for typed in (
        text.upper(),
        text.lower(),
        text.replace("-", "–"),
        text.replace(" ", "\u00a0"),
        text.replace(" ", "\t"),
        text.replace(";", ","),
        f"```ansi\n\x1b[1m{text}\x1b[0m```",
    ):
        assert_is_zoe(read(typed))


def test_text_that_is_not_utf8_keeps_its_numbers():
    sheet = read("Zoë\nST 11\nSkills: Stealth–13; Traps–12".encode("cp1252"))
    assert [(skill.name, skill.level) for skill in sheet.skills] == [("Stealth", 13), ("Traps", 12)]


@pytest.mark.parametrize("name", sorted(SAMPLES))
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_saved_in_another_encoding_reads_the_same(name, encoding):
    assert_is_zoe(read(SAMPLES[name].lstrip("\ufeff").encode(encoding)))


def test_a_damaged_letter_is_never_taken_for_a_dash():
    sheet = read("Andr\ufffd\n100 points\nST 11\nSkills: Stealth \ufffd 13")
    assert (sheet.name, sheet.skills[0].title) == ("Andr\ufffd", "Stealth")
    assert "Save the file as UTF-8" in " ".join(gaps(sheet, ()))


def actor(items=(), **system):
    return read(
        {"name": "Ida", "items": items, "system": {"attributes": {"ST": {"import": 9}}} | system}
    )


def test_foundry_items_are_read_in_their_newer_shapes():
    guns = {"importedLevel": 13, "specialization": "Pistol", "techlevel": "8", "difficulty": "DX/E"}
    sheet = actor(
        [
            {"type": "skill", "name": "Guns", "system": guns},
            {"type": "skillV2", "name": "Judo", "system": {"ski": {"name": "", "import": 12}}},
            {"type": "skillV2", "name": "Combat", "system": {"isContainer": True, "ski": {"a": 1}}},
            {"type": "featureV2", "name": "Charisma", "system": {"fea": {"level": 2}}},
            {"type": "feature", "name": "Voice", "system": {"disabled": True}},
        ]
    )
    assert [(s.title, s.level) for s in sheet.skills] == [("Guns/TL8 (Pistol)", 13), ("Judo", 12)]
    assert [trait.title for trait in sheet.traits] == ["Charisma 2"]


def test_a_damaged_foundry_score_is_missing_and_not_a_stale_ten():
    scores = {"ST": {"import": None, "value": 10}, "DX": {"value": 12}}
    assert actor(attributes=scores).attributes == {"DX": 12}


def test_foundry_traits_lose_their_folders_and_show_a_level_once():
    talent = {"name": "Talent (Healer) 2", "level": 2, "points": 20}
    sheet = actor(ads={"00000": {"name": "Gifts", "points": "0", "contains": {"00000": talent}}})
    assert [trait.title for trait in sheet.traits] == ["Talent (Healer) 2"]


def test_a_foundry_actor_who_came_from_gca_keeps_their_reaction():
    listed = [("+2", "Appearance"), ("+4", "Appearance"), ("+3", "Charisma 3"), ("-1", "Odd")]
    rows = [{"modifier": amount, "situation": f"from '{source}'"} for amount, source in listed]
    assert actor(reactions=rows).reaction == 1


def test_an_export_from_gca_has_a_traits_level_in_brackets():
    sheet = read(SAMPLES["zoe-export.xml"].replace("Charisma 3 <", "Charisma (5)<"))
    assert sheet.traits[0].title == "Charisma 5"


def test_a_fantasy_grounds_npc_is_read():
    sheet = read(
        "<root><npc><name>Ogre</name><attributes><strength>19</strength></attributes><abilities>"
        "<abilitieslist><id-1><name>Brawling</name><level>12</level></id-1></abilitieslist>"
        "</abilities></npc></root>"
    )
    assert (sheet.name, sheet.attributes, sheet.skills[0].level) == ("Ogre", {"ST": 19}, 12)


def test_a_declared_encoding_is_honoured():
    assert_is_zoe(read(SAMPLES["zoe-export.xml"].replace("utf-8", "iso-8859-1").encode("latin-1")))


@pytest.mark.parametrize("version", [2, 3, 4])
def test_older_gcs_rows_take_their_kind_from_their_type(version):
    skills = [
        {"id": "S-like-a-container", "type": "skill", "name": "Judo", "calc": {"level": 12}},
        {"type": "skill_container", "name": "Empty"},
        {"type": "technique", "name": "Arm Lock", "default": {"type": "skill", "name": "Judo"}},
    ]
    advantages = [{"type": "advantage", "name": "Charisma", "levels": "2"}]
    sheet = read(gcs(version=version, skills=skills, spells=[], traits=None, advantages=advantages))
    assert [(s.title, s.kind, s.points) for s in sheet.skills] == [
        ("Judo", "skill", 0),
        ("Arm Lock (Judo)", "technique", 0),
    ]
    assert sheet.traits[0].level == 2


def test_one_technique_on_two_specialisations_is_two_entries_with_plain_names():
    def technique(weapon, level):
        name, detail = ({"compare": "is", "qualifier": text} for text in ("Guns", weapon))
        default = {"type": "skill", "name": name, "specialization": detail}
        return {"id": "q", "name": "Quick-Shot", "default": default, "calc": {"level": level}}

    sheet = read(gcs(skills=[technique("Pistol", 12), technique("Rifle", 9)], spells=[]))
    assert [(s.base, s.level) for s in sheet.skills] == [("Guns (Pistol)", 12), ("Guns (Rifle)", 9)]


def test_an_optional_specialisation_makes_a_skill_one_step_easier():
    row = {"id": "s", "name": "Biology", "specialization": "Earthlike", "difficulty": "IQ/VH"}
    skill = read(gcs(skills=[row | {"optional_specialization": "Botany"}])).skills[0]
    assert (skill.title, skill.difficulty) == ("Biology (Earthlike, Botany)", "H")


def test_custom_attributes_are_kept_and_missing_ones_are_not_guessed():
    attributes = [row for row in gcs()["attributes"] if row["attr_id"] != "dx"]
    sheet = read(gcs(attributes=attributes, skills=[{"name": "Dreaming", "difficulty": "san/h"}]))
    assert "DX" not in sheet.attributes
    assert sheet.attributes["Sanity"] == read(SAMPLES["zoe.gca5"]).attributes["Sanity"] == 9
    assert sheet.skills[0].attribute == "Sanity"


def test_a_skill_with_no_level_is_kept_without_one():
    assert read(gcs(skills=[{"id": "s", "name": "Alchemy"}])).skills[0].level is None
    for name, level in (("zoe-export.xml", "<level>13"), ("zoe-foundry.json", '"import": "13"')):
        head, _, tail = SAMPLES[name].rpartition(level)
        first = read(head + level.replace("13", "") + tail).skills[0]
        assert (first.name, first.level) == ("Lockpicking", None)


def test_photographic_memory_has_one_name_however_it_is_stored():
    for name, old, new in (
        ("zoe.gcs", '"Photographic",\n     "disabled": true', '"Photographic"'),
        ("zoe.gca5", "Memory</name><level>1", "Memory</name><level>2"),
        ("zoe-export.xml", "Memory</name>", "Memory</name><notes>Photographic</notes>"),
        ("zoe-short.txt", "Memory", "Memory (Photographic)"),
    ):
        assert read(SAMPLES[name].replace(old, new)).traits[1].name == "Photographic Memory"


def test_only_reactions_from_everyone_bear_on_leadership():
    def trait(amount, situation):
        feature = {"type": "reaction_bonus", "amount": amount, "situation": situation}
        return {"id": "t", "name": "Trait", "features": [feature]}

    traits = [
        trait(2, "from others who can hear your voice"),
        trait(-1, "from others"),
        trait(3, "from scholars"),
        trait(4, "from those attracted to you, +2 from everyone else"),
    ]
    assert read(gcs(traits=traits)).reaction == 3
    listed = "+2 from 'Appearance'|+4 from 'Appearance'||-1 from 'Odd' when noticed,"
    assert read(SAMPLES["zoe-export.xml"].replace("|||", listed)).reaction == 2


def test_a_sheet_with_no_name_takes_the_files():
    assert read(gcs(profile={}), "Orc_Shaman.gcs.json").name == "Orc Shaman"


def test_a_gca5_file_may_hold_several_characters():
    text = SAMPLES["zoe.gca5"]
    second = text[text.index("<character>") : text.index("</gca5>")].replace("Zoë", "Ida")
    sheets = read_file(text.replace("</gca5>", second + "</gca5>").encode(), "party.gca5")
    assert [sheet.name for sheet in sheets] == ["Zoë Marrow", "Ida Marrow"]


def nested(depth):
    row = {"id": "s", "name": "Deep"}
    for _ in range(depth):
        row = {"id": "S", "children": [row]}
    return [row]


REFUSED = {
    "GCS 4.29 or older": gcs(version=1),
    "stored no skill levels": "<character version='4'><profile/></character>",
    "stores no levels": gcs(attributes=[], skills=[{"name": "Judo"}], spells=[]),
    "GCA4": "[System]\r\nversion(4)\r\n[General]\r\ncharname(Zoe)",
    "template": {"version": 5, "traits": []},
    "library": {"version": 5, "rows": []},
    "library list": "<skill_list/>",
    "PDF": b"%PDF-1.7\n",
    "inside of a character file": f"```json\n{SAMPLES['zoe.gcs']}```",
    "picture": b"\x89PNG\r\n",
    "archive": b"PK\x03\x04",
    "web page": "<!DOCTYPE html><p>",
    "empty": " \n",
    "not plain text": b"ST 11\0",
    "XML file is damaged or cut short at line 8": "\n".join(
        SAMPLES["zoe-export.xml"].split("\n")[:8]
    ),
    "damaged or cut short at line 11": SAMPLES["zoe-export.xml"].replace("</id-2>", "", 1),
    "such as a custom export": "<character><stats><st>11</st></stats></character>",
    "inside Roll20": {"schema_version": 3, "character": {"attribs": []}},
    "not a GURPS character. Send": {"name": "Elf", "system": {"attributes": {"hp": {"value": 9}}}},
    "cut short at line 9": "\n".join(SAMPLES["zoe.gcs"].splitlines()[:9]),
    "not a GURPS character": {"name": "package"},
    "no attributes or skills": "<root><character/></root>",
    "entities": "<!DOCTYPE r [<!ENTITY a 'aaaa'>]><root>&a;</root>",
    "XML file is damaged": "<root " + "a " * 300_000,
    "10 MiB": b" " * (10 * 2**20 + 1),
    "50 levels": gcs(skills=nested(60)),
    "50 levels of": "<a>" * 60,
    "50 levels of nesting": "[" * 200_000,
    "250,000 values": "[" + "[]," * 300_000,
    "than 250,000 values": "<root " + "a='' " * 300_000,
    "1,000 skills": gcs(skills=[{"name": "Judo"}] * 1001),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])


def outcome(data):
    try:
        sheets = read_file(data, "fuzz")
    except Refusal as refusal:
        assert str(refusal).endswith(".")  # noqa: PT017
        return "refused"
    for sheet in sheets:  # it can be stored, and loaded again
        assert sheet.model_validate_json(sheet.model_dump_json(warnings="error")) == sheet
    return "read"


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_damaged_file_gives_a_sheet_or_a_refusal(name):
    chance, seen = random.Random(name), set()
    junk = [*(bytes([b]) for b in b'()[]{}<>&"-+*:;,.\n\0\xff/@'), b"9" * 30, b"ST", b"Name:"]
    junk += ["²".encode(), "٣".encode(), "İ".encode(), b"Skills:", b"/TL", b"\\ud800"]
    junk += [b"\nSkill|Level\n", b"\nName,ST\n", b"\nST DX IQ\n", b"|", b"\t", b"; all 12;"]
    for _ in range(200):
        data = SAMPLES[name].encode()
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(data) + 1)
            data = data[:at] + chance.choice(junk) + data[at + chance.choice((0, 0, 1, 20, 900)) :]
        seen.add(outcome(data))
    assert ("read" if name in TEXTS else "refused") in seen


@pytest.mark.parametrize("name", ["zoe.gcs", "zoe-foundry.json"])
def test_json_with_any_value_of_the_wrong_type_gives_a_sheet_or_a_refusal(name):
    file = json.loads(SAMPLES[name])

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    seen = set()
    for holder, key in list(places(file)):
        right = holder[key]
        for holder[key] in (None, True, -1e300, float("nan"), 10**8, "\ud800", [[]], {"a": {}}):
            seen.add(outcome(json.dumps(file).encode()))
        holder[key] = right
    assert seen == {"read", "refused"}
