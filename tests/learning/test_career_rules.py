import pytest

from rules.errors import Refusal
from rules.learning.careers import Calling, Career, Technique, start_of
from rules.learning.projections import CareerGoal, CareerQuestion, project
from rules.learning.settings import LearningSettings, StudyMethod, WorkCeiling
from rules.learning.span_lived import SpanLived, pursuits_of
from rules.learning.study import Mode
from rules.levels.ladder import Ladder
from rules.skills import Difficulty, Skill
from rules.spans import YEAR
from tests.dice import ScriptedDice
from tests.learning.learners import faculty, person, standing
from tests.readings import read_plan

NOVICE = start_of(person(), standing(person()))


def projected(career, people=1, technique=None, goal=None, **settings):
    chosen = LearningSettings(**settings)
    return project(
        CareerQuestion("Ada", "Carving", career, [NOVICE] * people, technique, goal, chosen),
        ScriptedDice(),
    )


def balance(career, **settings):
    return Calling(career, NOVICE, None, LearningSettings(**settings)).balance()


@pytest.mark.parametrize("seed", range(5))
def test_a_career_is_the_same_as_that_many_downtimes_with_the_same_dice(seed):
    settings, ada, dice, levels = LearningSettings(decay=True), person(), ScriptedDice(seed), []
    plans = ["Carving 8 h teacher for 170 days"] * 4
    plans += ["Carving 5 h job for 170 days\nCarving 3 h for 170 days"] * 22 + [""] * 4
    for year, plan in enumerate(plans):
        pursuits = pursuits_of(ada, read_plan(plan), 365, faculty())
        ada, _ = SpanLived(ada, pursuits, year * YEAR, YEAR, settings).live(dice)
        levels.append(ada.skills[0].level)
    career = Career(years=30, days=170, apprenticeship=4, practice=3, idle=4)
    life = Calling(career, NOVICE, None, settings).live(ScriptedDice(seed))
    at_year_end = [[level for at, level in life.levels if at <= y][-1] for y in range(1, 31)]
    assert at_year_end == levels


def test_a_chairmaker_who_only_works_stops_at_the_ceiling():
    result = projected(Career(years=25))
    assert (result.levels[-1], result.balance) == ((18, 18, 18), 18)
    assert result.levels[0].median == 0


def test_an_apprentice_who_outgrows_the_master_goes_to_work():
    result = projected(Career(years=6, apprenticeship=6, master=13), method=StudyMethod.LEDGER)
    assert [result.levels[4 * year].median for year in (1, 6)] == [13, 16]


def test_without_dice_recruits_reach_12_in_100_days():
    career = Career(years=1, mode=Mode.TEACHER)
    result = projected(career, 40, goal=CareerGoal(12, 10), method=StudyMethod.LEDGER)
    assert (round(result.reached.median * 365), result.chance) == (100, 1)


def test_the_whole_crew_takes_longer_than_its_best_ten():
    career = Career(years=1, mode=Mode.TEACHER)
    first, last = (projected(career, 40, goal=CareerGoal(12, n)).reached.median for n in (10, 40))
    assert round(first * 365) == 100 < round(last * 365)


def test_a_goal_past_the_ceiling_is_never_reached():
    assert projected(Career(years=2), goal=CareerGoal(19)).chance == 0


def test_learning_and_decay_settle_at_a_level():
    practising = Career(years=25, practice=1)
    assert balance(practising) is None
    assert balance(Career(years=25), work_ceiling=WorkCeiling.NONE) is None
    assert balance(practising, decay=True) == 20  # from 21, the days off each take a roll
    assert balance(Career(years=25, days=60), decay=True) < 14


def test_the_balance_is_where_long_careers_end_up():
    career = Career(years=60, days=100)
    result = projected(career, decay=True)
    assert result.balance == pytest.approx(result.levels[-1].median, abs=1)


def test_idle_years_cost_levels_only_with_decay():
    career = Career(years=14, idle=2, idle_after=11)
    with_decay, without = (projected(career, decay=on).levels[13 * 4] for on in (True, False))
    assert with_decay.median < without.median == 18


def test_a_technique_rises_above_the_skill_to_its_maximum():
    inlay = Technique(Skill(name="Inlay"), Ladder(Difficulty.HARD, -1, technique=True), 0)
    result = projected(Career(years=20, technique_hours=1), technique=inlay)
    assert result.technique[-1].median == 18 - 1 + 4
    parrying = projected(
        Career(years=20, technique_hours=1), technique=inlay._replace(defence="parry")
    )
    assert parrying.technique[-1].median == 18 // 2 + 3 - 1 + 4


@pytest.mark.parametrize(
    "career",
    [
        Career(years=0),
        Career(years=101),
        Career(years=5, hours=0),
        Career(years=5, days=366),
        Career(years=5, practice=9),
        Career(years=5, practice=-1),
        Career(years=5, apprenticeship=3, idle=3),
        Career(years=5, idle=2, idle_after=4),
    ],
)
def test_a_career_that_makes_no_sense_is_refused(career):
    with pytest.raises(Refusal):
        projected(career)


def test_a_very_long_busy_life_is_played_fewer_times():
    assert projected(Career(years=25)).lives == 1000
    scholar = Career(years=100, mode=Mode.ALONE, hours=16, days=365)
    assert projected(scholar, people=1000).lives < 250


def test_a_crowd_of_long_busy_lives_that_all_differ_is_refused():
    crowd = [NOVICE._replace(points=points) for points in range(1000)]
    career = Career(years=100, mode=Mode.INTENSIVE, hours=16, days=365)
    with pytest.raises(Refusal, match="fewer years"):
        project(
            CareerQuestion("All", "Carving", career, crowd, None, None, LearningSettings()),
            ScriptedDice(),
        )


def test_a_technique_has_no_level_while_its_skill_has_none():
    inlay = Technique(Skill(name="Inlay"), Ladder(Difficulty.HARD, -2, technique=True), 0)
    career = Career(years=1, days=1, technique_hours=1)
    assert projected(career, technique=inlay).technique[0].median == 0
