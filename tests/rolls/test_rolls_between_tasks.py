from itertools import product

import pytest

from rules.characters import Trait
from rules.checks import CHANCE_OF_ROLL, Check, read_modifiers, read_timed_modifiers, total
from rules.errors import Refusal
from rules.rolling.contests import victory_margin
from rules.rolling.luck import luck_named


def test_12_against_10_wins_and_ties_as_often_as_the_rules_say():
    wins = ties = 0
    for (ours, chance), (theirs, other) in product(CHANCE_OF_ROLL.items(), repeat=2):
        margin = victory_margin(Check(12, ours), Check(10, theirs))
        wins += chance * other * (margin > 0)
        ties += chance * other * (margin == 0)
    assert (round(wins, 3), round(ties, 3)) == (0.637, 0.084)


def test_a_success_always_beats_a_failure():
    assert victory_margin(Check(3, 4), Check(25, 17)) > 0


@pytest.mark.parametrize(
    ("typed", "worth"),
    [
        ("extra time x2", 1),
        ("Extra Time ×4", 2),
        ("extra time 8x", 3),
        ("extra time (x15)", 4),
        ("extra time x30", 5),
        ("extra time x100", 5),
        ("extra time x3", 1),
        ("haste 10%", -1),
        ("haste 50 %", -5),
        ("haste 90%", -9),
        ("dark -3, extra time x4", -1),
        ("dark -3 extra time x4", -1),
        ("haste 20% +1 tools", -1),
        ("very hard; haste 10%", -7),
        ("extra time ×4 +2, dark −1", 1),
        ("haste -2", -2),
    ],
)
def test_time_spent_is_a_modifier(typed, worth):
    assert total(read_timed_modifiers(typed)) == worth


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("haste 100%", "up to 90%"),
        ("extra time 4", "Say how much"),
        ("dark -1, haste", "Say how much"),
        ("haste 25%", "10%, 20%"),
        ("extra time x1", "starts at x2"),
        ("extra time x2, haste 10%", "only one"),
    ],
)
def test_impossible_time_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_timed_modifiers(typed)


@pytest.mark.parametrize("typed", ["haste 50%", "dark -3 extra time x4", "dark -1, haste 10%"])
def test_other_modifiers_refuse_time_and_never_drop_it(typed):
    with pytest.raises(Refusal, match="count time themselves"):
        read_modifiers(typed)


@pytest.mark.parametrize(
    ("name", "level", "kind"),
    [
        ("luck", 1, "Luck"),
        ("Luck (Defensive)", 1, "Luck"),
        ("Luck", 2, "Extraordinary Luck"),
        ("Luck, Extraordinary", 1, "Extraordinary Luck"),
        ("Luck (Ridiculous)", 1, "Ridiculous Luck"),
        ("Ridiculous Luck", 1, "Ridiculous Luck"),
        ("Super Luck", 1, None),
        ("Unluckiness", 1, None),
        ("Lucky Charm", 1, None),
    ],
)
def test_luck_is_known_as_sheets_write_it(name, level, kind):
    assert luck_named(Trait(name=name, level=level)) == kind
