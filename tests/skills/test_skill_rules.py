import pytest

from rules.bonuses import Bonus, Criterion
from rules.calendar.crews import level_in
from rules.characters import ATTRIBUTES, Character, Trait
from rules.learning.ladder import standing_in
from rules.learning.settings import LearningSettings, Rust
from rules.learning.study import Course, Mode, Stint
from rules.learning.subjects import subject_of
from rules.levels.defaults import best_default
from rules.skill_book import ANY_SKILL
from rules.skills import BASIC_SET, KNOWN_SKILLS, TALENTS, OwnTerms, Skill, skill_named
from rules.text.names import fold


def bonus_to(name, amount):
    return (Bonus(amount=amount, conditions=(Criterion(aspect="name", texts=(name,)),)),)


def person(skills=None, *traits, **attributes):
    own = tuple(skill_named(title).but(level=level) for title, level in (skills or {}).items())
    return Character(key="a", name="Ada", attributes=attributes, skills=own, traits=traits)


def standing(character, typed):
    return standing_in(character, subject_of(character, typed))


def test_the_tables_are_whole_and_name_only_what_exists():
    assert len(KNOWN_SKILLS) == 275
    sources = {s for rows in BASIC_SET.values() for row in rows for s in row.defaults}
    named = {fold(skill_named(source).name) for source in sources}.union(*TALENTS.values())
    assert named - BASIC_SET.keys() <= {ANY_SKILL, *map(fold, ATTRIBUTES)}


@pytest.mark.parametrize(
    ("title", "skills", "level", "note"),
    [
        ("Stealth", {}, 8, "default DX−5"),
        ("First Aid", {"Physician": 14}, 14, "default Physician"),
        ("Guns (Rifle)", {"Guns/TL8 (Pistol)": 15}, 13, "default Guns/TL8 (Pistol)−2"),
        ("Artist (Pottery)", {"Artist (Drawing)": 16}, 10, "default Artist (Drawing)−6"),
        ("Prospecting", {"Geology (Io)": 12, "Geology (Mars)": 14}, 10, "default Geology (Mars)−4"),
        ("Area Knowledge (Bree)", {"Geography (Bree)": 14}, 11, "default Geography (Bree)−3"),
        ("Area Knowledge (Bree)", {"Geography (Rohan)": 14}, None, None),
        ("Mechanic", {"Engineer (Civil)": 15}, 11, "default Engineer (Civil)−4"),
        ("Armoury (Small Arms)", {"Engineer": 15}, 11, "default Engineer−4"),
        ("Armoury (Small Arms)", {"Engineer (Civil)": 15}, 7, "default IQ−5"),
        ("Kicking", {"Karate": 16}, 14, "default Karate−2"),
        ("Feint (Rapier)", {"Rapier": 15, "Knife": 17}, 15, "default Rapier"),
        ("Scaling", {}, None, None),
    ],
)
def test_the_best_default(title, skills, level, note):
    default = best_default(person(skills, DX=13, IQ=12), title)
    assert (default and default.base, default and default.note) == (level, note)


@pytest.mark.parametrize(
    ("title", "level"), [("Lockpicking (DX)", 15), ("Research (Library)", 12), ("Traps (DX)", 12)]
)
def test_the_calendar_uses_the_skill_that_is_on_the_sheet(title, level):
    ada = person({"Lockpicking": 14, "Research": 12}, DX=13, IQ=12)
    assert level_in(ada, title, 0, Rust.OFF).value == level


def test_a_talent_adds_to_a_default_and_a_new_skill_but_never_twice():
    ada = person({"Machinist": 16}, Trait(name="Talent (Artificer)", level=2), IQ=12)
    assert best_default(ada, "Carpentry").base == 10
    assert best_default(ada, "Mechanic").base == 11
    assert standing(ada, "Carpentry").ladder.level(1) == 14


def test_a_sheets_own_bonuses_stand_in_for_the_table():
    ada = person({}, Trait(name="Healer", level=2, bonuses=bonus_to("stealth", 2)), IQ=12)
    assert (best_default(ada, "Stealth").base, best_default(ada, "First Aid").base) == (9, 8)


@pytest.mark.parametrize(
    ("trait", "typed", "is_on", "counted"),
    [
        (Trait(name="Artificer", level=2), "Carpentry", True, 200),
        (Trait(name="Artificer", level=2), "Carpentry", False, 160),
        (Trait(name="Artificer", level=2), "Stealth", True, 160),
        (Trait(name="Magery", level=6), "Light IQ/H spell", True, 160 / 0.6),
        (Trait(name="Flexibility", bonuses=bonus_to("climbing", 3)), "Climbing", True, 160),
    ],
)
def test_a_talent_shortens_study_where_the_campaign_says_so(trait, typed, is_on, counted):
    stints = [Stint(mode=Mode.ALONE, hours=160)]
    course = Course(standing(person({}, trait), typed), stints, LearningSettings(talents=is_on))
    assert course.step(0).worth == pytest.approx(counted)


def test_a_known_technique_needs_no_type_and_stops_at_its_limit():
    kicking = standing(person({"Karate": 14}), "kicking")
    assert (kicking.skill.title, kicking.skill.level) == ("Kicking (Karate)", 12)
    assert Course(kicking, [Stint(mode=Mode.ALONE, hours=9)], LearningSettings()).highest == 14


def test_an_optional_specialisation_may_be_one_step_easier():
    assert standing(person(), "Physics (Acoustics) IQ/H").ladder.level(1) == 8


def test_like_skills_with_terms_of_their_own_are_one_in_a_set():
    def stealth(penalty):
        return Skill(name="Stealth", terms=OwnTerms(defaults={"DX": penalty}))

    assert len({stealth(-5), stealth(-5), stealth(-4)}) == 2
