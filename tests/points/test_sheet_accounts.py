"""Points earned in the bot are neither lost nor counted twice."""

import pytest

from readers.sheets.text import read_text
from rules.characters import Character
from rules.learning.ladder import standing_in, with_points
from rules.sheets.merging import amended, imported
from rules.training import Training


def zoe(stats, **earned):
    character = imported(Character(key="z", name="Zoë"), read_text(stats)).after
    return character.but(
        skills=tuple(s.but(earned=earned.get(s.name, 0)) for s in character.skills)
    )


def standing(update):
    return [(skill.level, skill.points, skill.earned) for skill in update.after.skills]


# Her sheet had 4 points and level 14, with a talent of +1. She has earned 5 more.
LEARNED = "IQ 12, Lockpicking (A) IQ [9]-15"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("IQ 12, Lockpicking [4]-14", (15, 9, 5)),
        ("IQ 12, Lockpicking/TL3 [8]-15", (15, 9, 1)),
        ("IQ 12, Lockpicking [9]-15", (15, 9, 0)),
        ("IQ 12, Lockpicking [12]-16", (16, 12, 0)),
        ("IQ 13, Lockpicking [4]-15", (16, 9, 5)),
        ("IQ 12, Lockpicking [2]-13", (14, 7, 5)),
        ("IQ 12, Lockpicking-14", (15, 9, 5)),
        ("IQ 12, Lockpicking-15", (15, 9, 1)),
        ("IQ 12, Lockpicking-17", (17, None, 0)),
    ],
)
@pytest.mark.parametrize("update", [imported, amended])
def test_a_sheet_takes_over_only_the_earned_points_that_it_holds(update, sheet, expected):
    once = update(zoe(LEARNED, Lockpicking=5), read_text(sheet))
    assert standing(once) == [expected]
    assert standing(update(once.after, read_text(sheet))) == [expected]


def test_a_skill_learned_wholly_in_the_bot_survives_an_import_and_follows_its_attribute():
    before = zoe("IQ 12, Masonry (E) IQ [2]-13, Traps-12", Masonry=2)
    assert standing(imported(before, read_text("IQ 13"))) == [(14, 2, 2)]


@pytest.mark.parametrize(("sheet", "expected"), [("[4]-13", (12, 2, -2)), ("[2]-12", (12, 2, 0))])
def test_points_lost_to_decay_stay_lost_and_are_lost_once(sheet, expected):
    before = zoe("IQ 12, Traps (A) IQ [2]-12", Traps=-2)
    assert standing(imported(before, read_text(f"IQ 12, Traps {sheet}"))) == [expected]


def test_a_technique_keeps_the_levels_that_its_skill_has_earned():
    before = zoe("DX 12, Judo (H) DX [8]-13, Arm Lock (A) Judo+1 [1]-14", Judo=4)
    update = imported(before, read_text("DX 12, Judo [4]-12, Arm Lock (A) Judo+1 [1]-13"))
    assert standing(update) == [(13, 8, 4), (14, 1, 0)]


def test_hours_of_study_follow_a_skill_that_gains_a_tech_level():
    before = zoe("Traps-12").but(training=Training(ledger={"traps": 150}))
    assert imported(before, read_text("Traps/TL3-12")).after.training.ledger == {"traps/tl3": 150}


def test_setting_one_stat_keeps_the_rest_and_other_specialisations():
    before = zoe("DX 12, Lockpicking/TL3-13, Area Knowledge (Bree)-12")
    after = amended(before, read_text("lockpicking 14, Area Knowledge (Shire)-10")).after
    assert after.attributes == {"DX": 12}
    assert [(skill.title, skill.level) for skill in after.skills] == [
        ("Lockpicking/TL3", 14),
        ("Area Knowledge (Bree)", 12),
        ("Area Knowledge (Shire)", 10),
    ]


def test_of_a_skill_listed_twice_the_higher_stands_and_the_other_is_named():
    update = imported(zoe("DX 10"), read_text("Traps-12, Traps-14"))
    assert (standing(update), update.left_out) == ([(14, None, 0)], ("a second Traps, at 12",))


def test_charisma_counts_once_on_a_leadership_roll():
    assert zoe("Charisma 2, Voice, Leadership-14").leadership_bonus == 2
    assert zoe("Charisma 2, Voice, IQ 12").leadership_bonus == 4
    assert zoe("Charisma 2, Leadership [2]-12", Leadership=2).leadership_bonus == 2


@pytest.mark.parametrize(
    ("typed", "expected"), [(9, (9, 2, 0)), (10, (9, 2, -2)), (11, (9, 2, -7))]
)
def test_a_typed_level_copies_the_points_lost_to_decay(typed, expected):
    before = zoe("DX 10, Karate (H) DX [2]-9", Karate=-7)
    assert standing(amended(before, read_text(f"Karate {typed}"))) == [expected]


@pytest.mark.parametrize(
    "pasted",
    [
        "Techniques: Kicking (Karate) (H) def+2 [3]-12",
        "Techniques\nKicking (Karate)-12",
        "Kicking (Karate) (H) def+2 [3]-12",
    ],
)
def test_a_pasted_technique_moves_with_the_skill_in_its_brackets(pasted):
    before = zoe(f"DX 12\nSkills: Karate (H) DX [4]-12;\n{pasted}")
    after, _ = with_points(before, standing_in(before, before.skills[0]), 8)
    assert [(s.title, s.level) for s in after.skills] == [("Karate", 13), ("Kicking (Karate)", 13)]
