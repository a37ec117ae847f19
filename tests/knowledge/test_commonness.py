import pytest

from rules.checks import success_chance
from rules.errors import Refusal
from rules.knowledge.commonness import PERCENT_WHO_KNOW, commonness_text, read_commonness


@pytest.mark.parametrize(("commonness", "percent"), PERCENT_WHO_KNOW.items())
def test_commonness_is_the_share_of_skill_10_locals_who_know(commonness, percent):
    # 3 and 4 always succeed, so the bottom row is the chance of a natural 3 alone.
    chance = 1 / 216 if commonness == -7 else success_chance(10 + commonness)
    assert 100 * chance == pytest.approx(percent, abs=0.51)
    assert read_commonness(f"{percent}%") == commonness
    assert read_commonness(commonness_text(commonness)) == commonness


@pytest.mark.parametrize(
    ("text", "commonness"),
    [("−3", -3), ("+ 4", 4), ("2", 2), ("25 %", -2), ("0,5%", -7), ("100 Percent", 6), ("0%", -7)],
)
def test_the_gm_may_give_the_modifier_or_the_percentage(text, commonness):
    assert read_commonness(text) == commonness


@pytest.mark.parametrize("text", ["", "7", "-8", "25", "101%", "-5%", "rare", "1.5"])
def test_anything_else_is_refused_with_both_forms(text):
    with pytest.raises(Refusal, match=r"-7 to \+6.*25%"):
        read_commonness(text)
