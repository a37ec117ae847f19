import pytest

from tests.tables import state


@pytest.mark.drawn
async def test_a_chairmakers_career_has_a_table_and_a_chart_and_changes_nothing(table):
    before = await state(table)
    await table.gm.type("/career Chairmaking")
    answer = await table.gm.fill("DX/A")
    assert "After 25 years: level 17" in answer.text
    assert "settles at the ceiling: 17" in answer.text
    assert "Year Level 10–90%" in answer.text
    (chart,) = answer.files
    assert (await chart.read()).startswith(b"\x89PNG")
    assert "to 17" in chart.description
    assert (answer.public, await state(table)) == ("", before)


async def test_a_career_follows_the_campaigns_settings(table):
    await table.gm.type("/campaign learning decay:true")
    answer = await table.gm.type(
        "/career skill:Masonry who:Hilda apprenticeship:2 master:15 practice:1 idle:2 "
        "technique:Vaults-2/H"
    )
    assert "Learning and decay balance at 20" in answer.text
    assert "With idle years this often, they balance at 19" in answer.text
    assert "Tech." in answer.text


async def test_when_will_ten_of_forty_recruits_reach_12(table):
    await table.gm.type("/crew new name:Recruits members:40 x DX 11")
    question = "/career skill:Spear DX/A years:1 mode:teacher level:12 how_many:10"
    for who in ("who:Recruits", "people:40 attribute:11"):
        assert "10 of 40 reach 12 after 100 days" in (await table.gm.type(f"{question} {who}")).text


async def test_a_bad_question_is_refused(table):
    assert "Only a GM" in (await table.ann.type("/career Masonry")).text
    for options, cause in [
        ("years:0", "1 to 100 years"),
        ("hours:-1", "more than 0"),
        ("people:5000", "1 to 1,000"),
        ("people:4 level:12 how_many:5", "only 4"),
        ("how_many:1", "Give level too"),
        ("who:Hilda people:4", "describe beginners"),
        ("years:3 apprenticeship:5", "do not fit"),
        ("who:Nobody", "no character or crew"),
    ]:
        answer = await table.gm.type(f"/career skill:Masonry {options}")
        assert answer.refused, options
        assert cause in answer.text


async def test_a_goal_is_answered_first_and_looks_no_further_ahead_than_it_needs(table):
    answer = await table.gm.type("/career skill:Spear DX/A people:40 level:12 how_many:10")
    _title, goal, after, *_ = answer.text.splitlines()
    assert goal.startswith("10 of 40 reach 12 after 2.5 years")
    assert after.startswith("After 5 years: level 13")


async def test_a_teacher_has_a_level_that_nobody_is_taught_past(table):
    question = "/career skill:Spear DX/A years:5 mode:teacher"
    assert "After 5 years: level 16\n" in (await table.gm.type(question)).text
    assert "teacher's level is 18" in (await table.gm.type(f"{question} level:18")).text


async def test_a_technique_may_be_written_as_it_is_for_learn(table):
    question = "/career skill:Lockpicking who:Murdock years:3 technique:"
    short = await table.gm.type(f"{question}By Touch-5/H")
    assert short.text == (await table.gm.type(f"{question}By Touch Lockpicking-5/H")).text
    assert "goes to By Touch." in short.text


async def test_the_skills_offered_are_those_of_whoever_is_named(table):
    await table.gm.type("/crew new name:Recruits members:2 x Spear-11")
    offered = await table.gm.suggestions("/career", "skill", "sp", who="Recruits")
    assert offered[:2] == ["Spear", "Spacer"]  # their own, and then the Basic Set's
    assert await table.ann.suggestions("/career", "skill", "sp", who="Recruits") == []
