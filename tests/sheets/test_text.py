import pytest

from readers.sheets.blocks import read_blocks
from readers.sheets.text import read_text
from rules.errors import Refusal


def numbers(sheet):
    return sheet.attributes | {skill.title: skill.level for skill in sheet.skills}


@pytest.mark.parametrize(
    "typed",
    [
        "DX 13, IQ 12, Lockpicking-14",
        "dx13 iq12 lockpicking 14",
        "Lockpicking – 14; DX: 13; IQ=12.",
        "Lockpicking-14 DX-13 Intelligence 12",
        "dx 13,iq 12,lockpicking14",
        "Dex 13 / Int 12 and Lockpicking at 14",
        "'''DX''' 13; <b>IQ</b> 12\n== Skills ==\n* [[Lockpicking]]-14²\n== Inventory ==\nRope 10",
        "DX 13 {60}; IQ 12 {40}\n#### Skills - 8 points\n1. Lockpicking (A) IQ+2 {8}[^1] - 14",
        "DX 13; IQ 12\nSkills - Lock-\npicking 14",
        "DX 13; IQ 12\nPhysical: Lockpicking-14",
        "Advantages: Luck\nDX 13; IQ 12\nSkills:\n[8] Lockpicking-14",
        "[60] 13 Dexterity (DX)\n[40] 12 Intelligence (IQ)\nLockpicking 14 IQ+2 8 B206",
        "|Attribute|Cost|Score|\n|-|-|-|\n|DX|60|13|\n|IQ|40|12|\n\n"
        "|Skill|Diff|Pts|Level|Notes|\n|:-|-|-|-|-|\n|Lockpicking|IQ/A|8|**14**|Has 2 picks|",
        "DX 13, IQ 12\nSkill\tPoints\tLevel\nLockpicking\t8\t14",
        "DX 13, IQ 12\nSkill Points Level\nLockpicking 8 14\nGear: 2 picks 10",
        "| DX | 13 |\n| IQ | 12 |\n| Lockpicking | 14 |",
        "**DX** 13, **IQ** 12\n**Skills:**\n- Lockpicking 14",
    ],
)
def test_stats_are_read_however_they_are_typed(typed):
    assert numbers(read_text(typed)) == {"DX": 13, "IQ": 12, "Lockpicking": 14}


@pytest.mark.parametrize(
    "piece",
    ["Stealth", "IQ 1O", "12", "IQ 12.5", "Stealth+2", "Stealth -2", "Stealth 0", "Judo DX+1"],
)
def test_a_typed_line_with_a_piece_that_cannot_be_read_is_refused(piece):
    with pytest.raises(Refusal) as refusal:
        read_text(f"DX 13, {piece}, Traps-12")
    assert f"“{piece}”" in str(refusal.value)


def test_a_typed_attribute_cannot_have_two_scores():
    with pytest.raises(Refusal, match="DX is given twice"):
        read_text("DX 13, DX 12")


def test_what_is_left_out_of_a_block_is_named():
    assert read_text("DX 13, Move 6").unread == ("Move 6",)
    sheet = read_text("Skills: Stealth-12; she owns 3 dogs and a cart; Traps")
    assert numbers(sheet) == {"Stealth": 12, "Traps": None}
    assert sheet.unread == ("she owns 3 dogs and a cart",)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Stealth-13* [ 2 ]", ("Stealth", 13, 2, None, None, "skill")),
        ("Acrobatics DX/H - DX+0 12 [4]", ("Acrobatics", 12, 4, "DX", "H", "skill")),
        ("Law (A) IQ-1 [1]", ("Law", None, 1, "IQ", "A", "skill")),
        ("Climbing (DX+1) 13", ("Climbing", 13, None, "DX", None, "skill")),
        ("or Axe/Mace-9", ("Axe/Mace", 9, None, None, None, "skill")),
        ("Strengthen Will-14", ("Strengthen Will", 14, None, None, None, "skill")),
        ("Stealth-12 (14 if still)", ("Stealth", 12, None, None, None, "skill")),
        ("Law/TL5+1 (Sea; Air)-11", ("Law/TL5+1 (Sea; Air)", 11, None, None, None, "skill")),
        ("Arm Lock (A) Judo+2 [2]-15", ("Arm Lock (Judo)", 15, 2, None, "A", "technique")),
        ("Falconry-12* (A) IQ [2]", ("Falconry", 12, 2, "IQ", "A", "skill")),
        ("Karate DX - 1 [2] 11", ("Karate", 11, 2, "DX", None, "skill")),
        ("Search 4 pts 13", ("Search", 13, 4, None, None, "skill")),
        ("Climbing (4) 12", ("Climbing", 12, None, None, None, "skill")),
        ("Observation Per 12", ("Observation", 12, None, "Per", None, "skill")),
        ("Back Kick -1 [2]-13", ("Back Kick", 13, 2, None, None, "technique")),
    ],
)
def test_one_skill_is_taken_apart(entry, expected):
    (s,) = read_text(f"Skills: {entry}").skills
    assert (s.title, s.level, s.points, s.attribute, s.difficulty, s.kind) == expected


def test_a_trait_that_names_a_sense_is_no_attribute():
    sheet = read_text("Per 12, Acute Hearing 2, Charisma 3, Reaction +1")
    assert (numbers(sheet), sheet.reaction) == ({"Per": 12}, 1)
    assert [(t.name, t.level) for t in sheet.traits] == [("Acute Hearing", 2), ("Charisma", 3)]


def test_a_block_pasted_into_one_line_reads_the_same():
    block = "Orc\nST 12; DX 11*.\nTraits: Ugly.\nSkills: Axe-12.\n* By day, he has DX 9, Dodge 7."
    assert read_text(block.replace("\n", " ")) == read_text(block)
    assert (read_text(block).name, read_text(block).reaction) == ("Orc", -2)


@pytest.mark.parametrize(
    "text",
    [
        "My masons\nAnn: ST 11, Masonry-12\nGuard 2: ST 12; Spear-13",
        "Ann\nST 11\nMasonry-12\n\nGuard 2\nSpear-13\nST 12",
        "1. Ann: ST 11, Masonry-12\n2. Guard 2: ST 12; Spear-13",
        "Ann - ST 11, Masonry-12\nGuard 2 ST 12 Spear 13",
        'Name,ST,Masonry,Spear,Notes\nAnn,11,12,,\n,,,,\nGuard 2,12,-,13,"Big, slow"',
        "Name\tST\tSkills\nAnn\t11\tMasonry-12\nGuard 2\t12\tSpear-13",
        "Ann\n\nTypical Stats\nST:\n11\nSkills: Masonry-12.\n\n"
        "Guard 2\n\nTypical Stats\nST:\n12\nSkills: Spear-13.",
        "Name: Ann\nST 11\nMasonry 12\nName: Guard 2\nST 12\nSpear 13",
        "Ann\nST 11.\nSkills: Masonry-12.\nGuard 2\nST 12.\nSkills: Spear-13.",
        "Ann\nST 11.\nSkills: Masonry-12.\nNotes: when ill she has\nST 9 (and limps).\n-----\n"
        "Guard 2\nHe is a big man, and when\nroused has ST 15.\nST 12.\nSkills: Spear-13.",
    ],
)
def test_several_characters_in_one_text_are_told_apart(text):
    assert [(sheet.name, numbers(sheet)) for sheet in read_blocks(text)] == [
        ("Ann", {"ST": 11, "Masonry": 12}),
        ("Guard 2", {"ST": 12, "Spear": 13}),
    ]


def test_a_refusal_says_which_character_it_is_about():
    with pytest.raises(Refusal, match=r"Bo.*Spear has level 1,300"):
        read_blocks("Ann: Masonry-12\nBo: Spear-1300")


@pytest.mark.parametrize("name", ["Unit 731", "K9-B2", "Will Scarlet", "Sir Bors, the Younger"])
def test_a_first_line_is_the_name_whatever_it_looks_like(name):
    sheet = read_text(f"{name} (150 points)\nST 12; Will 11.\nSkills: Lance-12.")
    assert (sheet.name, numbers(sheet)) == (name, {"ST": 12, "Will": 11, "Lance": 12})


def test_scores_may_stand_under_their_names():
    sheet = read_text("ST DX IQ HT\n11 12 13 10\nWill 14 Per 9")
    assert numbers(sheet) == {"ST": 11, "DX": 12, "IQ": 13, "HT": 10, "Will": 14, "Per": 9}


def test_a_level_that_several_skills_share_goes_to_each():
    sheet = read_text("Skills: Axe or Bow, both (A) DX [2]-12\nSpells: Daze, and Haste, all at 13")
    assert numbers(sheet) == {"Axe": 12, "Bow": 12, "Daze": 13, "Haste": 13}


def test_prose_after_the_skills_gives_no_skills():
    sheet = read_text("Skills: Axe-12.\nHe keeps the hounds of the duke, training, and feeding.")
    assert numbers(sheet) == {"Axe": 12}


def test_an_entry_that_looks_like_a_heading_does_not_end_its_list():
    sheet = read_text(
        "Advantages\nAppearance (Attractive)\nCharisma 2\n"
        "Skills\nStealth-11\nWeapons\nAxe-12\nSpells\nArmor: 14\nHaste: 13\nWeapons\nAxe 12"
    )
    assert numbers(sheet) == {"Stealth": 11, "Axe": 12, "Armor": 14, "Haste": 13}
    assert (sheet.traits[1].title, sheet.reaction) == ("Charisma 2", 1)


@pytest.mark.parametrize("typed", ["x2", "II", "Level 2", "+2", "(2)", "(10)", "[10]", "2 [8]"])
def test_charisma_has_its_level_however_it_is_written(typed):
    for text in (f"Advantages: Charisma {typed}", f"IQ 10, Charisma {typed}"):
        assert [trait.title for trait in read_text(text).traits] == ["Charisma 2"]


@pytest.mark.parametrize(
    ("typed", "name"), [("5", "Eidetic"), ("[5]", "Eidetic"), ("[10]", "Photographic")]
)
def test_the_cost_of_a_good_memory_is_not_its_level(typed, name):
    assert read_text(f"Advantages: Eidetic Memory {typed}").traits[0].name == f"{name} Memory"
