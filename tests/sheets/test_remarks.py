"""What people write around their stats is never taken for one, and never hides one."""

import pytest

from readers.sheets.blocks import read_blocks

TOP = "# Odo Finch\nST 9, DX 13, IQ 12, HT 11\n\n"
SCORES = {"ST": 9, "DX": 13, "IQ": 12, "HT": 11}


def read(text):
    (sheet,) = read_blocks(text)
    assert sheet.name == "Odo Finch"
    return sheet


def levels(sheet):
    return [(skill.title, skill.level) for skill in sheet.skills]


@pytest.mark.parametrize("bullet", ["* ", "- ", "• ", ""])
@pytest.mark.parametrize(
    "remark",
    [
        ": he may roll again.",
        ": Once an hour, he may roll again; twice on Sundays.",
        " — rolls again, 1 time an hour [B66]",
        " lets him roll again",
    ],
)
def test_a_remark_after_a_trait_hides_nothing(bullet, remark):
    rows = [f"Luck [15]{remark}", f"Charisma 2 [10]{remark}", "Fit [5]"]
    sheet = read(f"{TOP}## Advantages\n" + "\n".join(bullet + row for row in rows))
    assert [trait.title for trait in sheet.traits] == ["Luck", "Charisma 2", "Fit"]


def test_a_bullet_needs_no_cost_before_its_remark():
    sheet = read(f"{TOP}Advantages:\n* Luck: he may roll again, once an hour.\n* Fit")
    assert [trait.title for trait in sheet.traits] == ["Luck", "Fit"]


@pytest.mark.parametrize("bullet", ["", "- ", "* "])
@pytest.mark.parametrize(
    "remark",
    [
        "; from the docks",
        ", Learned young",
        " [4]  DX 13 +1; from the docks",
        " [4] from the docks",
        " — from the docks, at 12",
        "; from the docks\n        (B183); at 12, when wet",
        "; in the dark 11",
    ],
)
def test_a_remark_after_a_skill_joins_no_other(bullet, remark):
    rows = ["Climbing-14", "Eel Wrangling-12", "Knife (DX/E)-15"]
    sheet = read(f"{TOP}Skills:\n" + "\n".join(bullet + row + remark for row in rows))
    assert levels(sheet) == [("Climbing", 14), ("Eel Wrangling", 12), ("Knife", 15)]
    assert sheet.attributes == SCORES


@pytest.mark.parametrize("heading", ["Skills:", "== Skills == [9 pts]", "## Skills (9)"])
@pytest.mark.parametrize("style", ["-- {} --", "{}", "**{}**", "{}:", "### {}", "--- {} --- [4]"])
def test_a_subheading_is_no_skill_and_no_part_of_one(heading, style):
    outdoors, trade = style.format("Out of doors"), style.format("Trade")
    sheet = read(f"{TOP}{heading}\n\n{outdoors}\nClimbing-14\n\n{trade}\nEel Wrangling-12")
    assert levels(sheet) == [("Climbing", 14), ("Eel Wrangling", 12)]


@pytest.mark.parametrize("heading", ["## Skills\n", ""])
@pytest.mark.parametrize("later", ["## Next", "### Next", "**To buy next:**"])
@pytest.mark.parametrize("plan", ["1. Climbing 16 [+8 pts]", "- Climbing-16", "- Knife-13 (+1 pt)"])
def test_a_planned_purchase_is_no_level(heading, later, plan):
    sheet = read(f"{TOP}{heading}Climbing-14\nTraps-12\n\n{later}\n{plan}")
    assert levels(sheet) == [("Climbing", 14), ("Traps", 12)]
    assert plan.split()[1] in " ".join(sheet.unread)


@pytest.mark.parametrize("racial", ["ST -2", "ST-2 [-20]", "ST −2, DX +1", "ST: -2"])
@pytest.mark.parametrize("place", ["{}", "Racial traits: {}", "Attributes: {}", "Advantages: {}"])
def test_a_racial_modifier_is_no_score_wherever_it_stands(racial, place):
    line, scores = place.format(racial), "Attributes: ST 9, DX 13, IQ 12, HT 11"
    for lines in ([line, scores], [scores, line], [line]):
        sheet = read("\n".join(["# Odo Finch", *lines, "Skills: Climbing-14"]))
        assert sheet.attributes == (SCORES if scores in lines else {})
        assert not sheet.traits


def test_a_dash_before_a_low_score_is_no_minus_among_its_like():
    assert read("Odo Finch\nST-4, DX-13, IQ-3, HT-11\nSkills: Stealth-12").attributes["IQ"] == 3


def test_a_final_column_is_found_in_either_order_of_words():
    table = "| Atributo | Base | Valor final |\n|-|-|-|\n| ST | 11 | 9 |"
    assert read(f"# Odo Finch\n\n**Goblin · 50 pontos**\n\n{table}").attributes == {"ST": 9}


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u2009"])
def test_any_space_reads_as_a_plain_one(space):
    text = f"{TOP}## Advantages\n* Luck [15]: rolls again\n## Skills\n- Area Knowledge (Bree) 12"
    assert read(text.replace(" ", space)) == read(text)


async def test_the_reply_names_what_was_left_out(table):
    text = f"{TOP}Advantages: ST -2; Luck\nSkills:\nClimbing-14; on ropes\nKnife-13 [+1 pt]"
    shown = await table.ann.type("/character import", file=("odo.md", text.encode()))
    for piece in ("“ST -2”", "“on ropes”", "“Knife-13 [+1 pt]”"):
        assert piece in shown.text


def test_a_remark_is_named_as_left_out():
    traits = "## Advantages\n* Luck [15]: rolls again.\n* Fit: he runs all day\n"
    sheet = read(f"{TOP}{traits}## Skills\n- Sling 12 - Range 60, 1d pi\n- Traps-12 — self-taught")
    assert sheet.unread == ("rolls again", "he runs all day", "Range 60, 1d pi", "self-taught")


@pytest.mark.parametrize("heading", ["## Skills\n", "Skills: ", ""])
@pytest.mark.parametrize("later", ["## Next", "### Next", "**To buy next:**"])
def test_skills_under_a_last_subheading_are_set_apart(heading, later):
    sheet = read(f"{TOP}{heading}Climbing-14\nTraps-12\n\n{later}\n- Traps-14\n- Knife-13")
    assert sheet.set_apart == ("Knife",)


def test_no_group_is_set_apart_where_each_has_a_subheading():
    assert not read(f"{TOP}## Skills\n### Town\nTraps-12\n### Combat\nKnife-13").set_apart


@pytest.mark.parametrize(("answer", "target"), [("Learned", 15), ("Only planned", 9)])
async def test_their_writer_is_asked_whether_they_are_only_planned(table, answer, target):
    text = f"{TOP}## Skills\nClimbing-14\n\n## Next\nKnife-15"
    cy = table.add_player("Cy")
    assert "Knife" in (await cy.type("/character import", file=("odo.md", text.encode()))).text
    await cy.tap(answer)
    assert f"vs {target}" in (await cy.type("/roll Knife")).public


def test_stats_that_were_read_are_not_reported_as_unread_with_the_prose_beside_them():
    sheet = read("# Odo Finch\nA miller, lying about everything. ST 9 DX 13 IQ 12 HT 11. Acting-14")
    assert sheet.attributes == SCORES
    assert "lying about everything" in " ".join(sheet.unread)
    assert "ST 9" not in " ".join(sheet.unread)
