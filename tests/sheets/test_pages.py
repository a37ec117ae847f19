"""Stat blocks inside whole pages: among headings, tables, notes and prose, and in translation."""

import pytest

from readers.sheets.blocks import read_blocks

SCORES = "ST 11; DX 12; IQ 13; HT 10"
PRIMARY = {"ST": 11, "DX": 12, "IQ": 13, "HT": 10}


def read(text):
    (sheet,) = read_blocks(text)
    return sheet


def levels(sheet):
    return {skill.title: skill.level for skill in sheet.skills}


@pytest.mark.parametrize(
    "skills",
    [
        "Skills: Bow-12*; Sling-13\n* includes a talent",
        "Skills: Bow 12*, Sling 13\n* includes a talent",
        "Skills\nBow 12†\nSling 13\n† With Talent 12",
        "Skills\nBow-12\nSling-13\n*includes a talent",
        "Skills\n* Bow 12*\n* Sling 13\n* includes a talent",
        "Skills\nClose Combat\nBow-12\nFrom Afar [4]\nSling-13",
        "Skills:\nHand Weapons\nBow-12, Sling-13,",
        "Skills:\nUp close: Bow-12\nFrom afar:\nSling-13",
        "## Skills\n### Survival\nBow 12\n### Far Off\nSling 13\n## Contacts\nOld Tom 14",
        "Skills: Bow-12; Sling-13.\nTactics\nHe waits in the reeds until they pass by.",
        "Skills: Bow-12; Sling-13.\nHe is feared by all in the valley, bar 12, for 30 miles",
        "Skills\nBow-12 [2]\nSling-13 [4]\nSkills total: 6 pts",
        "Skills\nBow-12 [2]: Chops wood, up to 12 logs\nSling-13 [4]",
        "Skills\nBow ........ 12\nSling ...... 13",
        "Skills: Bow-12Sling-13",
        "**Skills:**\n### Near\nBow 12\n### Far\nSling 13\n## Contacts\nOld Tom 14",
        "# Skills\nBow-12\n# Outdoors\nSling-13",
        "Skills: Bow-12; From afar: Sling-13",
        "Bow-12\nSling-13\nBite: Brawling-14",
        "Bow 12 - Swing 1d+2 cut, Parry 9\nSling 13 - Range 60/100",
        "Bow 12 - Sling 13",
        "Bow 12\nSling 13\nIf it bites, roll HT to resist or lose 12 FP\nChapter 3\nShe is 25",
    ],
)
def test_headings_notes_and_prose_give_no_skills(skills):
    assert levels(read(f"Ida\n{SCORES}\n{skills}")) == {"Bow": 12, "Sling": 13}


def test_what_looks_like_a_stat_is_named_before_prose():
    sheet = read("Skills\nBow-12\nHe learned it all from his aunt\nWhittling 3")
    assert sheet.unread == ("Whittling 3", "He learned it all from his aunt")


def test_a_skill_that_is_passed_over_as_prose_is_named():
    sheet = read(f"{SCORES}\n## Skills\nAxe-12\n## On Market Days\nMerchant-11, if sober")
    assert (levels(sheet), sheet.unread) == ({"Axe": 12}, ("Merchant-11",))


@pytest.mark.parametrize(
    "top",
    [
        "---\nquery: a cook\ntags:\n  - npc\n---\n\n# Ida Reed",
        "---\nname: cook-2\n---\n# Ida Reed\nA cook.\n## Concept\nShe cooks.",
        '---\ntype: npc\nname: "Ida Reed"\n---',
        '"Salt cures all."\n-- her mother\n\nIda Reed',
        "# Part 2: The Inn\n## Ida Reed",
        "Character Sheet: Ida Reed",
        'Ida Reed - "Salt cures all"',
        "Human Cook: Ida Reed      40.5 points\n\nsex: female    age: 31",
        "Ida Reed\nShe is not\neasily fooled: she has Per 15, and a ladle.",
    ],
)
def test_the_name_is_found_among_what_stands_above_the_stats(top):
    sheet = read(f"{top}\n{SCORES}\nSkills: Cooking-13")
    assert (sheet.name, levels(sheet)) == ("Ida Reed", {"Cooking": 13})


@pytest.mark.parametrize(
    "page",
    [
        "Ida\nEra: Any\n\n{0}\n\nBo\nEra: Any\n\n“Mind your feet!”\n— Bo's aunt\n\n{0}",
        "# The inn\n## Ida\n### Concept\nA cook.\n\n{0}\n## Bo\n### Concept\nA groom.\n\n{0}",
        "Имя: Ida\nСЛ 11; ЛВ 12\nУмения: Cooking-13\nИмя: Bo\nСЛ 11; ЛВ 12\nУмения: Cooking-13",
        "Ida\nСЛ 11; ЛВ 12\nУмения: Cooking-13\n\nBo\nСЛ 11; ЛВ 12\nУмения: Cooking-13",
    ],
)
def test_each_of_several_characters_has_their_own_name(page):
    sheets = read_blocks(page.format(f"{SCORES}\nSkills: Cooking-13"))
    assert [(each.name, levels(each)) for each in sheets] == [
        ("Ida", {"Cooking": 13}),
        ("Bo", {"Cooking": 13}),
    ]


@pytest.mark.parametrize(
    "attack", ["Sting (12): Costs 2 FP.", "Bite: Brawling-14, 1d cut.", "Coils: ST 15 vs. ST."]
)
def test_an_attack_does_not_start_another_creature(attack):
    sheet = read(f"Marsh Eel\n{SCORES}\n{attack}\nSkills: Swimming-14")
    assert (sheet.name, sheet.attributes, levels(sheet)) == ("Marsh Eel", PRIMARY, {"Swimming": 14})


@pytest.mark.parametrize(
    "scores",
    [
        "ST: 11HP: 11Speed: 5.50\nDX: 12Will: 14Move: 5\nIQ: 13FP: N/APer: 9\nHT: 10DR: 0",
        "STATS ______ SECONDARY STATS ______\nstrength: 11   hit-points: 11\n"
        "dexterity: 12   will: 14\nintelligence: 13   perception: 9\nhealth: 10   speed: 5.5",
        f"{SCORES}\n\n|Characteristic|Base|Mod|Final|Cost|\n|-|-|-|-|-|\n|HP|11|0|11|0|\n"
        "|Will|13|+1|**14**|5|\n|Per|IQ 13|-4|9|-20|\n\nHe is bought down by 4",
        "Força 11; Destreza 12; Inteligência 13; HT 10\nPV 11; Vontade 14; Percepcao 9",
        "СЛ 11 ЛВ 12 ИН 13 ЗД 10\nЕЖ 11; Воля 14; Восприятие 9",
    ],
)
def test_scores_are_read_in_any_layout(scores):
    sheet = read(f"Ida\n{scores}\nSkills: Cooking-13")
    assert sheet.attributes == PRIMARY | {"HP": 11, "Will": 14, "Per": 9}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Nome: Rui\nST 9\nVantagens: Carisma 2 [10]\nPerícias: Briga 12\nMagias: Força-11", "Rui"),
        (
            "# Rui\nST 9\n## Vantagens\n|Traço|Custo|\n|-|-|\n|Carisma 2|10|\n|Subtotal|10|\n"
            "## Perícias\n|Perícia|Tipo|Custo|NH|\n|-|-|-|-|\n|Briga|DX/F|4|12|\n"
            "## Mágicas\n|Nome|NH|\n|-|-|\n|Força|11|\n## Equipamento\nCorda 10",
            "Rui",
        ),
        ("Имя: Лев\nСЛ 9\nПреимущества: Харизма 2\nНавыки: Briga-12\nЗаклинания: Força-11", "Лев"),
    ],
)
def test_portuguese_and_russian_headings_are_read(text, name):
    sheet = read(text)
    assert (sheet.name, sheet.attributes, sheet.unread) == (name, {"ST": 9}, ())
    assert [(s.title, s.kind, s.level) for s in sheet.skills] == [
        ("Briga", "skill", 12),
        ("Força", "spell", 11),
    ]
    assert [trait.title for trait in sheet.traits] == ["Charisma 2"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Arrombamento/NT3 (M) IQ+1 [4]-14", ("Arrombamento/TL3", 14, "IQ", "A")),
        ("Intimidação (M) Vont [2]-10", ("Intimidação", 10, "Will", "A")),
        ("Arco NH 14", ("Arco", 14, None, None)),
        ("Первая помощь/ТУ3 (Л) ИН [1]-10", ("Первая помощь/TL3", 10, "IQ", "E")),
        ("Меч ЛВ+1 [4]-13", ("Меч", 13, "DX", None)),
    ],
)
def test_a_translated_skill_is_taken_apart(entry, expected):
    (skill,) = read(f"Perícias: {entry}").skills
    assert (skill.title, skill.level, skill.attribute, skill.difficulty) == expected


def test_maneuvers_are_techniques():
    sheet = read(f"{SCORES}\nSkills: Karate-12\nManeuvers: Back Kick-10")
    assert [skill.kind for skill in sheet.skills] == ["skill", "technique"]


def test_a_skills_level_is_not_its_relative_level_or_its_level_with_gear():
    sheet = read(
        f"{SCORES}\n## Skills\n|Skill|Pts|Level|Effective|\n|-|-|-|-|\n|Climbing|2|DX+0|12 (15*)|\n"
        "## At a glance\n|Skill|Effective Level|\n|-|-|\n|Climbing|15|\n|Climbing ropes|17|"
    )
    assert levels(sheet) == {"Climbing": 12}


def test_an_obsidian_page_is_read_through_its_callouts():
    sheet = read(
        "> [!infobox]\n> ![[ida.png|cover]]\n> ###### Attributes\n> **ST** | 9 | **WILL**|12\n\n"
        "> [!info|plain]- Overview\nTOTAL Points: 50\nPlayer: Kim\n\n"
        "> [!column] Traits\n>> [!note|wide]- Advantages\n>> Charisma 1   (5)\n>\n"
        ">> [!note|wide]- Disdvantages\n>> Greed   (-15)\n>\n"
        ">> [!note|wide]- Languages\n>> Dwarvish\n>\n"
        ">> [!note|wide]- Reactions\n>> +1 from others\n>\n"
        "> [!column] STATS\n>> [!note|wide]- Skills\n>> # \n"
        "| Name | Level | Relative Level | Points |\n|:-:|:-:|:-:|:-:|\n|Cooking |13|IQ+1|4|\n> \n"
        ">> [!note|wide]- Lifting and Moving\n>> |Carry on Back: |24|\n"
    )
    assert (sheet.name, sheet.attributes) == (None, {"ST": 9, "Will": 12})
    assert (levels(sheet), sheet.unread, sheet.reaction) == ({"Cooking": 13}, (), 1)
    assert [trait.title for trait in sheet.traits] == ["Charisma 1", "Greed"]
