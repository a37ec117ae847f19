import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters import Character
from rules.checks import Check, Level, read_modifier, require_attemptable, success_chance
from rules.dice import read_throw, thrust
from rules.errors import Refusal
from rules.levels.defaults import best_default
from rules.skills import Difficulty, cost_of_level, relative_level, skill_named, technique_levels
from rules.spans import (
    DAY,
    HOUR,
    calendar_text,
    effort_text,
    read_span,
    read_working_span,
    span_text,
)
from rules.text.names import choose, is_respelling


def character(skills=(), **attributes):
    known = tuple(skill_named(title).but(level=level) for title, level in dict(skills).items())
    return Character(key="k", name="Dai", attributes=attributes, skills=known)


@pytest.mark.parametrize(
    ("level", "roll", "outcome"),
    [
        (3, 4, "critical success"),
        (-8, 4, "critical success"),
        (14, 5, "success"),
        (15, 5, "critical success"),
        (15, 6, "success"),
        (16, 6, "critical success"),
        (25, 7, "success"),
        (12, 12, "success"),
        (12, 13, "failure"),
        (15, 17, "critical failure"),
        (16, 17, "failure"),
        (25, 17, "failure"),
        (25, 18, "critical failure"),
        (5, 14, "failure"),
        (5, 15, "critical failure"),
    ],
)
def test_outcome_of_a_check(level, roll, outcome):
    assert Check(level, roll).outcome == outcome


@given(st.integers(-10, 30), st.integers(3, 18))
def test_a_margin_is_negative_exactly_when_the_check_fails(level, roll):
    check = Check(level, roll)
    assert (check.margin >= 0) == check.success


def test_level_ten_succeeds_half_the_time():
    assert success_chance(10) == pytest.approx(0.5)


def test_nobody_may_attempt_a_check_under_three():
    require_attemptable(Level(name="Escape", base=3))
    with pytest.raises(Refusal, match="Escape comes to 2"):
        require_attemptable(Level(name="Escape", base=2))


def test_thrust_follows_the_table():
    table = {
        -3: "1d−6", 2: "1d−6", 3: "1d−5", 10: "1d−2", 13: "1d", 18: "1d+2", 19: "2d−1", 22: "2d",
        26: "2d+2", 27: "3d−1", 38: "4d", 39: "4d+1", 44: "4d+1", 45: "5d", 54: "5d+2",
        60: "7d−1", 99: "10d+2", 100: "11d", 109: "11d", 120: "13d",
    }  # fmt: skip
    assert {score: str(thrust(score)) for score in table} == table


def test_points_buy_levels():
    bought = [relative_level(Difficulty.AVERAGE, points) for points in (0, 1, 2, 3, 4, 7, 8, 12)]
    assert bought == [None, -1, 0, 0, 1, 1, 2, 3]
    assert [relative_level(Difficulty.WILDCARD, points) for points in (2, 3, 12)] == [None, -3, -1]
    assert technique_levels(Difficulty.AVERAGE, 3) == 3
    assert technique_levels(Difficulty.HARD, 3) == 2


@given(st.sampled_from(Difficulty), st.integers(0, 20))
def test_the_cost_of_a_level_is_the_least_that_buys_it(difficulty, relative):
    cost = cost_of_level(difficulty, relative)
    assert relative_level(difficulty, cost) == relative
    assert relative_level(difficulty, cost - 1) in (None, relative - 1)


def test_the_untrained_use_their_best_default():
    assert best_default(character(IQ=12), "Mechanic").base == 7
    assert best_default(character({"Engineer (Civil)": 15}, IQ=12), "Mechanic").base == 11
    assert best_default(character(IQ=25), "Lockpicking").base == 15
    assert best_default(character(IQ=12), "Hidden Lore (Demons)") is None


def test_a_default_never_builds_on_a_default():
    writer = character(IQ=10).with_skill(skill_named("Writing").but(level=12, points=0))
    assert best_default(writer, "Research").note == "default IQ−5"


def test_unstated_attributes_follow_their_parent_or_are_ten():
    dai = character(IQ=13, Per=15)
    assert [dai.attribute(name).base for name in ("ST", "Will", "Vision")] == [10, 13, 15]


def test_a_skill_never_stands_in_for_another():
    dai = character({"Research": 12, "Area Knowledge (Shire)": 12, "Guns/TL8 (Pistol)": 14})
    assert not dai.skills_fitting("Search")
    assert not dai.skills_fitting("Area Knowledge (Bree)")
    assert not dai.skills_fitting("Guns/TL5")
    assert [skill.level for skill in dai.skills_fitting("guns (pistol)")] == [14]


def test_a_name_matches_exactly_or_by_one_prefix():
    named = {"escape": 1, "escape-again": 2, "Éowyn": 3, "Research": 4}
    assert [choose(typed, named, "task", "") for typed in ("ESCAPE", "escape–a", "eo")] == [1, 2, 3]
    with pytest.raises(Refusal, match="could be escape or escape-again"):
        choose("esc", named, "task", "")
    with pytest.raises(Refusal, match="Did you mean Research"):
        choose("Search", named, "skill", "")


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("-2", "modifier", -2),
        ("2", "modifier", 2),
        ("dark − 3", "dark", -3),
        ("+2 good tools", "good tools", 2),
        ("half-light: -1", "half-light", -1),
        ("Minus 3 for dark", "for dark", -3),
        ("tools plus 1", "tools", 1),
        ("dark 0", "dark", 0),
        ("Very Hard", "very hard", -6),
    ],
)
def test_modifiers_read_as_typed(text, name, value):
    modifier = read_modifier(text)
    assert (modifier.name, modifier.value) == (name, value)


@pytest.mark.parametrize(
    "text", ["dark", "dark -2 wet -3", "+1.5", "99", "", "penalty 2", "3 for dark"]
)
def test_an_unclear_modifier_is_refused(text):
    with pytest.raises(Refusal):
        read_modifier(text)


def test_dice_read_as_typed():
    assert [str(read_throw(text)) for text in ("3", "d", "1D6", "2d – 1")] == [
        "3", "1d", "1d", "2d−1",
    ]  # fmt: skip


def test_spans_read_and_print():
    typed = ("90s", "Hour", "a day", "1h 30m", "1.5 hours", "6 months", "2 weeks and 1 day")
    assert [read_span(text) for text in typed] == [90, HOUR, DAY, 5400, 5400, 180 * DAY, 15 * DAY]
    assert span_text(90) == "1 min 30 s"
    assert effort_text(32 * HOUR) == "32 h (4 working days)"
    assert calendar_text(181 * DAY) == "6 months 1 day"


@pytest.mark.parametrize("text", ["6", "soon", "-3h", "0s", "999 years", "", "1:30"])
def test_an_unclear_span_is_refused(text):
    with pytest.raises(Refusal):
        read_span(text)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("24h", 24),
        ("40 hours", 40),
        ("day", 8),
        ("1.5 days", 12),
        ("2d 30 min", 16.5),
        ("1 month", 240),
    ],
)
def test_only_a_span_typed_in_days_counts_in_working_days(typed, hours):
    assert read_working_span(typed) == hours * 3600


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Mason", "Masonry", True),
        ("Armory", "Armoury", True),
        ("lock picking", "Lockpicking", True),
        ("Search", "Research", False),
        ("Thanatology", "Thaumatology", False),
        ("Natural Philosophy", "Naturalist", False),
    ],
)
def test_a_respelling_is_told_from_another_skill(one, other, alike):
    assert is_respelling(one, other) is alike
