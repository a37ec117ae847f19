import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.checks import Level, Modifier
from rules.errors import Refusal
from rules.groups.modifiers import coordination_penalty, split_bonus, support_bonus
from rules.groups.odds import chance_of_success, ways_to_organise
from rules.groups.rolls import roll_group
from rules.groups.team import GroupMethod, GroupPlan, GroupTerms, Member, line_up
from tests.dice import ScriptedDice

INDEPENDENT, SPLIT, SUPPORTED = (GroupPlan(method=method) for method in GroupMethod)
PLAIN = GroupTerms()
HARD = GroupTerms(modifiers=(Modifier(name="hard", value=-4),))


def member(key, job, leadership=None, support=None):
    def level(name, base):
        return None if base is None else Level(name=name, base=base)

    return Member(
        key, key, level("Search", job), level("Leadership", leadership), level("Help", support)
    )


def people(*levels):
    return [member(f"p{n}", level) for n, level in enumerate(levels)]


def chance(plan, terms, members):
    return chance_of_success(plan, terms, line_up(plan, members))


def play(plan, terms, members, **scripts):
    return roll_group(plan, terms, line_up(plan, members), ScriptedDice(**scripts))


def levels(rolls):
    return [worker.level.value for worker in rolls.workers]


def test_two_independent_workers_at_8_succeed_45_percent_of_the_time():
    assert chance(INDEPENDENT, PLAIN, people(8, 8)) == pytest.approx(0.451, abs=5e-4)


def test_one_independent_success_is_enough_and_crowding_hits_everyone():
    rolls = play(INDEPENDENT, GroupTerms(crowding=-1), people(10, 10, 10), group=[15, 9, 10])
    assert (levels(rolls), rolls.success) == ([9, 9, 9], True)


def test_two_with_skill_12_split_a_hard_job_at_9():
    assert levels(play(SPLIT, HARD, people(12, 12))) == [9, 9]
    assert chance(SPLIT, HARD, people(12, 12)) == pytest.approx(0.609, abs=5e-4)
    checked = SPLIT.but(cross_check=True)
    assert chance(checked, HARD, people(12, 12)) == pytest.approx(0.847, abs=5e-4)


def test_the_split_bonus_is_one_for_each_doubling_up_to_five_unless_the_gm_gives_one():
    sizes = (1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 100)
    assert [split_bonus(n) for n in sizes] == [0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]
    assert levels(play(SPLIT, GroupTerms(split_bonus=0), people(12, 12))) == [12, 12]
    assert levels(play(SPLIT, GroupTerms(split_bonus=7), people(12, 12))) == [19, 19]


def test_coordination_gets_harder_with_numbers():
    sizes = (1, 2, 3, 5, 6, 10, 11, 20, 21, 100)
    assert [coordination_penalty(n) for n in sizes] == [0, 0, -2, -2, -4, -4, -6, -6, -10, -10]


def test_the_best_margin_gets_the_credit_and_a_cross_check_rolls_again():
    rolls = play(SPLIT.but(cross_check=True), PLAIN, people(10, 14), group=[16, 6, 12, 13])
    assert ([best.name for best in rolls.credited], rolls.margin) == (["p0"], 5)


LED = [member("boss", 12, leadership=12), *people(10, 10, 10)]


@pytest.mark.parametrize(
    ("leadership_roll", "cap", "level"),
    [(14, 0, 8), (12, 0, 10), (11, 0, 11), (6, 0, 12), (6, 3, 15)],
)
def test_a_leaders_margin_at_best_cancels_coordination_unless_the_cap_is_raised(
    leadership_roll, cap, level
):
    plan, terms = SPLIT.but(leader="boss"), GroupTerms(leader_cap=cap)
    rolls = play(plan, terms, LED, leader_skill=[10], leadership=[leadership_roll])
    assert levels(rolls) == [level] * 3


def test_a_leader_who_fails_the_jobs_skill_at_plus_0_leaves_the_group_leaderless():
    rolls = play(SPLIT.but(leader="boss"), HARD, LED, leader_skill=[13])
    assert (rolls.leader_skill.level.value, rolls.leadership) == (12, None)
    assert levels(rolls) == [6, 6, 6]


def test_a_leader_is_counted_only_if_they_also_work():
    def penalties(plan):
        worker = play(plan, PLAIN, LED[:3], leader_skill=[16]).workers[0]
        return {modifier.name: modifier.value for modifier in worker.level.modifiers}

    assert penalties(SPLIT.but(leader="boss")) == {"split": 1}
    both = SPLIT.but(leader="boss", leader_works=True)
    assert penalties(both) == {"split": 2, "coordination": -2}


@pytest.mark.parametrize(("roll", "bonus"), [(3, 5), (8, 2), (12, -2), (18, -5)])
def test_one_helper_gives_their_margin_within_five(roll, bonus):
    assert levels(play(SUPPORTED, PLAIN, people(14, 10), support=[roll])) == [14 + bonus]


def test_one_helper_may_give_a_flat_bonus_but_several_must_roll():
    flat = GroupTerms(flat_bonus=2)
    assert levels(play(SUPPORTED, flat, people(14, 10), support=[18])) == [16]
    assert levels(play(SUPPORTED, flat, people(14, 10, 10), support=[11, 12])) == [11]


@given(st.integers(2, 40), st.integers(-200, 200))
def test_several_helpers_are_held_to_the_leadership_margin_with_no_floor(helpers, margins):
    penalty = coordination_penalty(helpers)
    assert support_bonus(helpers, margins, -2) == min(margins + penalty - 2, -2)
    assert support_bonus(helpers, margins, 4) == min(margins + penalty + 4, 4)
    assert support_bonus(helpers, margins, None) == sorted((-5, margins + penalty, 5))[1]


@pytest.mark.parametrize(("leadership_roll", "support"), [(14, -2), (8, 4)])
def test_perfect_helpers_give_only_what_their_leader_rolled(leadership_roll, support):
    dice = {"leader_skill": [10], "leadership": [leadership_roll], "support": [3, 3]}
    assert play(SUPPORTED.but(leader="boss"), PLAIN, LED, **dice).support == support


def test_the_best_who_offered_to_work_rolls_and_supporters_use_their_own_skill():
    members = [
        member("a", 9),
        member("b", 11),
        member("c", 16, support=13),
        member("d", None, None, 8),
    ]
    team = line_up(SUPPORTED, members)
    assert [worker.key for worker in team.workers] == ["b"]
    assert [(h.key, h.level.value) for h in team.supporters] == [("a", 9), ("c", 13), ("d", 8)]


def test_a_leader_with_nobody_to_lead_lends_a_hand():
    for plan, members in ((INDEPENDENT, LED), (SPLIT, LED[:1]), (SUPPORTED, LED[:2])):
        team = line_up(plan.but(leader="boss"), members)
        assert team.leader is None
        assert len(team.workers + team.supporters) == len(members)


def test_nobody_rolls_below_3_unless_the_roll_only_measures():
    rolls = play(INDEPENDENT, HARD, people(6), group=[3])
    assert (rolls.success, rolls.margin, rolls.time_for_success) == (False, None, None)
    assert chance(INDEPENDENT, HARD, people(6)) == 0
    team = line_up(INDEPENDENT, people(6))
    assert roll_group(INDEPENDENT, HARD, team, ScriptedDice(group=[9]), measuring=True).margin == -7


def test_success_would_have_taken_twice_as_long_for_each_point_of_failure():
    assert play(INDEPENDENT, PLAIN, people(10, 10), group=[13, 15]).time_for_success == 8
    assert play(INDEPENDENT, PLAIN, people(10), group=[10]).time_for_success is None
    checked = SPLIT.but(cross_check=True)
    assert play(checked, PLAIN, people(10), group=[11, 12]).time_for_success == 4


def test_a_group_with_nobody_able_to_work_is_refused():
    with pytest.raises(Refusal, match="Tap Work"):
        play(SUPPORTED, PLAIN, [member("a", None, support=12)])


MIXED = [member("boss", 11, 11), *people(12, 9, 7), member("aide", 6, 5, support=13)]
WAYS = ways_to_organise(INDEPENDENT, HARD.but(crowding=-1, leader_cap=1), MIXED)


def test_every_way_is_compared_once_with_the_best_leader_and_likeliest_first():
    assert len(WAYS) == len({way.plan for way in WAYS}) == 10
    assert {way.plan.leader for way in WAYS} == {None, "boss"}
    assert [way.chance for way in WAYS] == sorted((way.chance for way in WAYS), reverse=True)


@pytest.mark.parametrize("way", WAYS, ids=range(len(WAYS)))
def test_the_exact_odds_match_the_rules_played_many_times(way):
    terms, dice, games = HARD.but(crowding=-1, leader_cap=1), ScriptedDice(seed=5), 2500
    won = sum(roll_group(way.plan, terms, way.team, dice).success for _ in range(games))
    error = math.sqrt(way.chance * (1 - way.chance) / games)
    assert won / games == pytest.approx(way.chance, abs=3.5 * error)


@pytest.mark.parametrize("plan", [SPLIT.but(leader="boss"), SUPPORTED.but(leader="boss")])
def test_the_odds_hold_for_a_group_of_40(plan):
    members = [member("boss", 13, 13), member("ace", 14), *people(*[10, 11] * 19)]
    team, dice, games = line_up(plan, members), ScriptedDice(seed=2), 500
    won = sum(roll_group(plan, HARD, team, dice).success for _ in range(games))
    assert won / games == pytest.approx(chance_of_success(plan, HARD, team), abs=0.06)
