import random

import pytest

from rules.errors import Refusal
from rules.stores.amounts import Amount, amounts_text, lookalikes, read_change, read_recipe


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("+3000 meals, +200 ore, +$5000", "3,000 meals, 200 ore, $5,000"),
        ("1,200 meals,1.5 iron", "1,200 meals, 1.5 iron"),
        ("$1200", "$1,200"),
        ("$1,200.5; £3", "$1,200.50, £3"),
        ("40 €", "€40"),
        ("40$", "$40"),
        ("-$400, −2.5 iron, £-3", "−$400, −2.5 iron, −£3"),
        ("+300 meals -2 iron", "300 meals, −2 iron"),
        ("2 ore and 1 coal.", "2 ore, 1 coal"),
        ("2 salt and pepper", "2 salt and pepper"),
        ("1\xa0200 meals", "1,200 meals"),
        ("1.200,50 silver", "1,200.5 silver"),
        ("meals: 300, ore +2, iron x4", "300 meals, 2 ore, 4 iron"),
        ("3x meals\n\n2 × ale", "3 meals, 2 ale"),
        ("10gp, 50 9mm rounds", "10 gp, 50 9mm rounds"),
        (".5 Ore, 1 ore", "1.5 Ore"),
        ("0.1 gold, 0.2 gold", "0.3 gold"),
    ],
)
def test_amounts_read_as_people_mean_them(typed, meant):
    assert amounts_text(read_change(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "readings"), [("1,5", ["1.5", "15"]), ("1.200", ["1.2", "1200"])]
)
def test_a_doubtful_number_asks(typed, readings):
    asked = []
    read = read_change(f"{typed} ore", lambda _, answers: asked.extend(answers) or answers[1])
    assert asked == readings
    assert read == (Amount("ore", int(readings[1]) * 100),)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((each, "cannot read") for each in ("meals", "300", "5k gold", "2d6 ore", "1/2 ore")),
        *((each, "cannot read") for each in ("$5 ore", "1,2,3 ore", "1e9 ore", "%5", "-")),
        ("2 ore 1 coal", "two numbers"),
        ("0.001 gold", "two decimal places"),
        ("9" * 5000 + " ore", "too much"),
        ("0 ore", "comes to nothing"),
        (" , ", "no amount"),
        ("1,5 ore", "Is “1,5” 1.5 or 15"),
        ("1 " + "x" * 41, "Shorten it"),
        (", ".join(f"1 good{n}" for n in range(51)), "50 at a time"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_change(typed)


def test_a_recipe_has_nothing_below_zero():
    assert read_recipe("None") == ()
    with pytest.raises(Refusal, match="minus sign"):
        read_recipe("2 ore, -1 iron")


def test_whatever_is_shown_reads_back():
    chance = random.Random(1)
    for _ in range(300):
        goods = chance.sample(["$", "€", "ore", "9mm rounds", "oak and ash", "x"], 3)
        sizes = [
            chance.choice([-1, 1]) * chance.randint(1, 10 ** chance.randint(1, 10)) for _ in goods
        ]
        amounts = tuple(map(Amount, goods, sizes))
        assert read_change(amounts_text(amounts, signed=chance.random() < 0.5)) == amounts


def test_a_plural_or_a_slip_is_close_and_another_good_is_not():
    known = ["meals", "axes", "ore", "loaves", "iron", "$"]
    assert [lookalikes(each, known) for each in ("meal", "axe", "Ores", "loaf", "irn")] == [
        [each] for each in known[:5]
    ]
    assert not any(lookalikes(each, known) for each in ("ale", "stone", "£", "coal", "wood"))
