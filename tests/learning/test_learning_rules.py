import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readers.ways import read_mixed_study
from rules.characters import Trait
from rules.checks import Level, success_chance
from rules.errors import Refusal
from rules.learning.ladder import NumberUnknown, TypeUnknown, with_points
from rules.learning.lessons import (
    learn,
    require_one_roll,
    require_something_to_learn,
    stints_for,
    time_lacking,
)
from rules.learning.plans import Way, require_hours
from rules.learning.settings import StudyMethod, WorkCeiling
from rules.learning.study import Mode, Stint, table_target
from rules.learning.subjects import read_type, subject_of
from rules.skills import Difficulty, Skill
from rules.spans import DAY
from tests.dice import ScriptedDice
from tests.learning.learners import book, course, faculty, person, skill, standing, stints


def expected_gain(study, points):
    return sum((end - points) * chance for end, chance in study.chances(points, 0).items())


def always(roll, teaching=14):
    return ScriptedDice(learning=[roll] * 400, teaching=[teaching] * 400)


def targets(study, points=0, dice=None):
    return [attempt.target for attempt in study.study(points, dice or always(18)).attempts]


def reading(source, hours, character=None):
    character = character or person()
    way = Way(hours=hours, source=source.name)
    return course(stints_for(character, character.skills[0], [way], faculty(source)), character)


ROWS = (2, 8, 20, 40, 64, 100, 150, 200, 250, 300, 330, 360, 380, 400)


@pytest.mark.parametrize(("target", "hours"), list(enumerate(ROWS, start=3)))
def test_the_last_row_that_the_hours_reach_is_used(target, hours):
    assert table_target(hours) == target
    assert table_target(hours - 0.01) == target - 1


@pytest.mark.parametrize(
    ("hours", "expected"),
    [
        ({"alone": 100}, [8]),
        ({"teacher": 200}, [11]),
        ({"alone": 7}, [3]),
        ({"teacher": 100, "job": 200}, [12]),
        ({"job": 100}, [7]),
        ({"intensive": 100}, [10]),
        ({"job": 800}, [15]),
        ({"job": 900}, [16, 6]),
        ({"teacher": 400}, [17]),
        ({"teacher": 450}, [16, 16, 8]),
        ({"alone": 800}, [16, 16]),
    ],
)
def test_short_study_in_one_mode_takes_the_modifier_and_the_rest_goes_by_rate(hours, expected):
    assert targets(course(stints(**hours))) == expected


def test_a_campaign_can_use_rates_everywhere():
    assert targets(course(stints(teacher=200), method=StudyMethod.RATES)) == [16]


@pytest.mark.parametrize("hours", [{"job": 7}, {"alone": 1.9}, {"intensive": 1}])
def test_a_target_under_3_or_hours_under_the_first_row_get_no_roll(hours):
    outcome = course(stints(**hours)).study(0, always(3))
    assert (outcome.points, outcome.attempts[0].roll) == (0, None)


def test_a_critical_earns_one_point_like_any_success():
    assert course(stints(alone=400)).study(0, always(3)).points == 1


def test_penalties_past_16_and_20_points_are_worked_out_after_each_point():
    assert targets(course(stints(alone=2800)), 15, always(3)) == [16, 15, 15, 15, 15, 14, 14]


def test_the_story_bonus_is_4():
    assert targets(course(stints(alone=100), story=True)) == [12]


@pytest.mark.parametrize(
    ("mode", "hours"), [("job", 800), ("alone", 400), ("teacher", 200), ("intensive", 100)]
)
def test_without_dice_a_point_takes_a_fixed_time(mode, hours):
    short = course(stints(**{mode: hours - 1}), method=StudyMethod.LEDGER).study(0, None)
    assert short.points == 0
    rest = course(stints(**{mode: 1}), method=StudyMethod.LEDGER).study(0, None, short.banked)
    assert (rest.points, rest.banked) == (1, 0)


def test_level_12_at_dx_11_takes_4_points_800_hours_and_100_days_with_a_teacher():
    ada = person()
    study = course(stints(teacher=100 * 8), method=StudyMethod.LEDGER)
    _, _, change = learn(ada, standing(ada), study, 0, None)
    assert (change.points, change.level) == (4, 12)
    assert course(stints(teacher=799), method=StudyMethod.LEDGER).study(0, None).points == 3


@pytest.mark.parametrize(
    ("source", "hours", "target"),
    [
        (book(), 100, 10),
        (book(), 165, 13),
        (book(teaching=11), 100, 8),
        (book(teaching=None), 100, 8),
        (book(teaching=13, language_penalty=-2), 100, 8),
    ],
)
def test_a_source_with_teaching_12_doubles_the_hours(source, hours, target):
    assert targets(reading(source, hours)) == [target]


@pytest.mark.parametrize(("roll", "target"), [(4, 12), (12, 11), (13, 10), (18, 9)])
def test_the_source_rolls_teaching_for_each_learning_roll(roll, target):
    assert targets(reading(book(), 100), dice=always(18, teaching=roll)) == [target]


@pytest.mark.parametrize(("kind", "last"), [("IQ/H", range(9, 13)), ("IQ/VH", range(13, 17))])
def test_points_toward_a_sources_last_level_are_minus_1_and_the_next_is_refused(kind, last):
    ada = person(skill(kind=kind))
    study = reading(book(level=13), 10_000, ada)
    outcome = study.study(0, always(3))
    assert [each.target for each in outcome.attempts] == [16] * (last[0] - 1) + [15] * 4
    assert (outcome.points, outcome.stopped) == (last[-1], True)
    ada, change = with_points(ada, standing(ada), outcome.points)
    assert change.level == 13
    with pytest.raises(Refusal, match="Primer has nothing more to teach Ada"):
        require_something_to_learn("Ada", standing(ada), study)


def test_a_source_teaches_only_its_own_skills():
    assert reading(book(subject="Cooking"), 100).step(0) is None
    shire = person(skill("History", specialization="Shire"))
    assert reading(book(subject="History"), 100, shire).step(0)
    assert reading(book(subject="History (Bree)"), 100, shire).step(0) is None


def test_a_teacher_needs_teaching_12_and_teaches_up_to_their_own_level():
    def taught_by(teaching):
        marta = person(skill(level=12, points=4), skill("Teaching", teaching, 4), name="Marta")
        way = Way(hours=5000, mode=Mode.TEACHER, teacher="Marta")
        return course(stints_for(person(), skill(), [way], faculty(marta)))

    assert taught_by(12).study(0, always(3)).points == 4
    with pytest.raises(Refusal, match="needs Teaching 12"):
        taught_by(11)


@pytest.mark.parametrize(("kind", "points"), [("E", 24), ("A", 28), ("H", 32), ("VH", 36)])
def test_work_alone_teaches_up_to_attribute_plus_7(kind, points):
    study = course(stints(job=100_000), person(skill(kind=f"DX/{kind}")))
    assert study.study(0, always(3)).points == points


@pytest.mark.parametrize(
    ("ceiling", "points"),
    [(WorkCeiling.SKILL_17, 24), (WorkCeiling.ATTRIBUTE, 2), (WorkCeiling.NONE, 50)],
)
def test_the_campaign_chooses_the_ceiling_of_work(ceiling, points):
    assert course(stints(job=40_000), work_ceiling=ceiling).study(0, always(3)).points == points


def test_past_the_ceiling_only_the_hours_set_aside_count():
    assert targets(course(stints(job=700, alone=100)), 28) == [8 - 2]
    assert targets(course(stints(job=600, alone=100)), 4) == [16]


def test_a_technique_passes_the_ceiling_of_work_and_stops_at_its_maximum():
    ada = person(skill(level=18, points=28))
    named = "Inlay [Carving-1/H]"
    for limits, points, level in (({}, 5, 21), ({"inlay": 2}, 3, 19)):
        study = course(stints(job=20_000), ada, named, technique_limits=limits)
        learned, _, change = learn(ada, standing(ada, named), study, 0, always(3))
        assert (change.skill, change.points, change.level) == ("Inlay (Carving)", points, level)
    with pytest.raises(Refusal, match="maximum of 19"):
        require_something_to_learn("Ada", standing(learned, "Inlay"), study)


def test_techniques_move_with_their_skill():
    kick = Skill(name="Kicking", kind="technique", base="Karate", level=11, points=2)
    ada = person(skill("Karate", 12, 4), kick)
    ada, _ = with_points(ada, standing(ada), 8)
    assert [each.level for each in ada.skills] == [13, 12]


def test_a_technique_typed_as_a_plain_skill_becomes_one_once_its_type_is_given():
    ada = person(skill("Karate", 12, 4), Skill(name="Kicking", level=11))
    ada, change = with_points(ada, standing(ada, "Kicking Karate-2/H"), 3)
    assert (change.points_before, change.level) == (2, 12)
    assert [each.title for each in ada.skills] == ["Karate", "Kicking (Karate)"]


def test_a_level_that_includes_a_talent_keeps_it():
    ada = person(skill(level=14, points=3))
    ada, change = with_points(ada, standing(ada), 4)
    assert (change.level, ada.skills[0].earned, change.next_level_at) == (15, 1, 8)


def test_a_new_spell_includes_magery():
    ada = person().but(traits=(Trait(name="Magery", level=3),))
    ada, change = with_points(ada, standing(ada, "Fireball IQ/H spell"), 1)
    assert (change.level, ada.skills[1].kind) == (12, "spell")


def test_a_high_default_counts_as_points_already_paid():
    ada = person(skill("Engineer", 17, 28, "IQ/H"))
    levels = []
    for points in range(1, 6):
        ada, change = with_points(ada, standing(ada, "Mechanic"), points)
        levels.append(change.level)
    assert levels == [13, 13, 13, 14, 14]


def test_without_points_on_the_sheet_the_lowest_cost_of_the_level_is_assumed():
    ada = person(Skill(name="Lockpicking", level=13))
    _, change = with_points(ada, standing(ada), 9)
    assert (change.points_before, change.level, change.assumed) == (8, 13, True)


def test_a_wildcard_costs_triple():
    ada = person(skill("Detective!", kind="IQ/W"))
    levels = [with_points(ada, standing(ada), points)[1].level for points in (2, 3, 6, 12)]
    assert levels == [None, 8, 9, 10]


def test_what_the_sheet_does_not_say_is_asked_for():
    with pytest.raises(TypeUnknown):
        standing(person(), "Prowling")
    with pytest.raises(NumberUnknown, match="HT"):
        standing(person().but(partial=True), "Carousing")
    with pytest.raises(NumberUnknown, match="Carving"):
        standing(person(skill(points=4)))


def test_a_skill_is_named_exactly_or_by_one_prefix():
    ada = person(skill("Searching"), skill("Sea Lore"), skill("Research Methods"))
    assert subject_of(ada, "searc").name == "Searching"
    assert subject_of(ada, "research").name == "Research"
    assert subject_of(ada, "Search Per/A").name == "Search"
    with pytest.raises(Refusal, match="could be"):
        subject_of(ada, "sea")


@pytest.mark.parametrize("text", ["IQ/VH", "iq / very hard", "Intelligence, VH", "IQ–VH", "IQ VH"])
def test_a_type_reads_as_people_type_it(text):
    assert read_type(text)[:2] == ("IQ", Difficulty.VERY_HARD)


@pytest.mark.parametrize("text", ["", "DX", "XX/A", "DX/Q", "Karate-2/VH", "Karate+9/A"])
def test_a_bad_type_is_refused(text):
    with pytest.raises(Refusal):
        read_type(text)


def test_further_study_must_fit_the_time_since_the_last():
    ada = person()
    assert time_lacking(ada, 2920, 0) is None
    assert "first study has room for 2,920 h" in time_lacking(ada, 2921, 0)
    assert time_lacking(ada, 3000, 10 * DAY) is None
    ada, _, _ = learn(ada, standing(ada), course(stints(alone=2)), 5 * DAY, always(18))
    assert "No campaign time" in time_lacking(ada, 2, 5 * DAY)
    assert time_lacking(ada, 80, 15 * DAY) is None
    assert "room for 80 h" in time_lacking(ada, 81, 15 * DAY)


def test_real_dice_stand_for_one_roll():
    assert course(stints(alone=100)).study(0, None, entered=8).points == 1
    with pytest.raises(Refusal, match="several rolls"):
        require_one_roll(standing(person()), course(stints(alone=402)))


@pytest.mark.parametrize("hours", [0, -5, 20_001, float("nan"), float("inf")])
def test_absurd_hours_are_refused(hours):
    with pytest.raises(Refusal, match=r"(?i)hours"):
        require_hours(hours)


def test_mixed_study_is_read():
    typed = read_mixed_study("1,200 h on the job, 50 with Marta and 10h from Locks and Keys")
    assert [way for way, _ in typed] == [
        Way(hours=1200, mode=Mode.JOB),
        Way(hours=50, mode=Mode.TEACHER, teacher="Marta"),
        Way(hours=10, source="Locks and Keys"),
    ]
    assert [way for way, _ in read_mixed_study("job 200")] == [Way(hours=200, mode=Mode.JOB)]


ways = st.one_of(
    st.builds(Stint, mode=st.sampled_from([Mode.JOB, Mode.ALONE]), hours=st.floats(0.05, 1)),
    st.builds(
        Stint,
        mode=st.sampled_from([Mode.TEACHER, Mode.INTENSIVE]),
        hours=st.floats(0.05, 1),
        up_to=st.none() | st.integers(8, 20),
    ),
    st.builds(
        Stint,
        mode=st.just(Mode.ALONE),
        hours=st.floats(0.05, 1),
        source=st.just("Primer"),
        teaching=st.none() | st.builds(Level, name=st.just("Teaching"), base=st.integers(3, 18)),
        up_to=st.integers(8, 20),
    ),
)
mixes = st.lists(ways, min_size=1, max_size=3)
settings = st.fixed_dictionaries(
    {"method": st.sampled_from(StudyMethod), "work_ceiling": st.sampled_from(WorkCeiling)}
)
kinds = st.sampled_from(["DX/E", "DX/A", "IQ/H", "IQ/VH", "IQ/W"])


def scaled(mix, hours):
    whole = sum(stint.hours for stint in mix)
    return [stint.but(hours=hours * stint.hours / whole) for stint in mix]


@given(mixes, settings, kinds, st.integers(0, 30), st.booleans(), st.floats(1, 3000))
def test_more_hours_never_lower_the_expected_points(mix, chosen, kind, points, story, some):
    edges = {row * scale + more for row in (2, 380, 400) for scale in (1, 2) for more in (0, 1)}
    ada = person(skill(kind=kind))
    gains = [
        expected_gain(course(scaled(mix, hours), ada, story=story, **chosen), points)
        for hours in sorted({*edges, 1, 99, 101, 199, 201, some, some + 1, some * 1.3})
    ]
    assert all(later >= earlier - 1e-9 for earlier, later in itertools.pairwise(gains))


@given(mixes, settings, kinds, st.floats(1, 20_000), st.integers(0, 99))
def test_no_ceiling_is_ever_passed(mix, chosen, kind, hours, seed):
    work = {"attribute+7": 18, "skill 17": 17, "attribute+0": 11, "none": 999}
    highest = max(
        work[chosen["work_ceiling"]] if each.mode is Mode.JOB else each.up_to or 999 for each in mix
    )
    ada = person(skill(kind=kind))
    study = course(scaled(mix, hours), ada, **chosen)
    _, outcome, change = learn(ada, standing(ada), study, 0, ScriptedDice(seed))
    assert (change.level or 0) <= highest
    assert max(study.chances(0)) <= standing(ada).ladder.cost(highest) >= outcome.points


def test_the_expected_points_are_those_that_the_dice_give():
    assert expected_gain(course(stints(alone=100)), 0) == pytest.approx(success_chance(8))
    study, dice = reading(book(level=12, teaching=13), 750), ScriptedDice()
    played = sum(study.study(0, dice).points for _ in range(3000)) / 3000
    assert expected_gain(study, 0) == pytest.approx(played, abs=0.04)


def test_a_known_skill_cannot_be_typed_as_an_easier_one():
    with pytest.raises(Refusal, match="Surgery is IQ/VH"):
        subject_of(person(), "Surgery IQ/E")
    house_rule = person(skill("Surgery", kind="IQ/H"))
    assert subject_of(house_rule, "Surgery IQ/H").difficulty == Difficulty.HARD


@pytest.mark.parametrize("text", ["Climbing DX Average", "Climbing, dx / a", "Climbing (DX-A)"])
def test_a_type_after_the_name_needs_no_slash(text):
    found = subject_of(person(), text)
    assert (found.name, found.attribute, found.difficulty) == ("Climbing", "DX", "A")


def test_a_new_specialisation_has_the_type_of_one_on_the_sheet():
    ada = person(skill("Wands", 13, 4, "DX/E", specialization="Pistol"))
    assert standing(ada, "Wands (Rifle)").ladder.level(1) == 11
