"""The level that the bot works out is the one that GCS would show."""

import json
import random

import pytest

from readers.sheets.blocks import read_blocks
from readers.sheets.gcs import read_gcs
from rules.calendar.crews import level_in
from rules.characters import Character
from rules.learning.settings import Rust
from rules.levels.defaults import best_default
from rules.sheets.merging import amended, imported
from rules.stored.versions import decode
from scripts.take_one_out import trials
from tests.levels.sheets import (
    bonus,
    bought_from,
    from_skill,
    learned,
    levels,
    pack,
    person,
    priest,
    ranger,
    row,
    sheet,
    trait,
)


def typed(character, text):
    return amended(character, read_blocks(text)[0]).after


@pytest.mark.parametrize(("file", "count"), [(ranger(), 11), (priest(), 4)])
def test_each_skill_taken_out_and_bought_back_has_its_level(file, count):
    found = list(trials(file, rows=True))
    assert [(each.skill.title, each.got) for each in found if not each.agrees] == []
    assert len(found) == count


def test_the_basic_set_alone_knows_tags_and_encumbrance():
    differing = [each.skill.name for each in trials(ranger()) if not each.agrees]
    assert differing == ["Sweep Aside"]  # a type cannot say that it builds on a parry


@pytest.mark.parametrize(
    ("criteria", "level"),
    [
        ({"name": ("is", "SURVIVAL")}, 13),
        ({"name": ("is_not", "survival")}, 11),
        ({"name": ("ends_with", "val")}, 13),
        ({"name": ("does_not_start_with", "sur")}, 11),
        ({"name": ("does_not_contain", "sword")}, 13),
        ({"name": ("any", "acting"), "specialization": ("starts_with", "des")}, 13),
        ({"name": ("is", "survival"), "specialization": ("is", "arctic")}, 11),
        ({"tags": ("is", "social, outdoor")}, 13),
        ({"tags": ("is_not", "outdoor")}, 11),
        ({"name": ("is", "survival"), "selection_type": "weapons_with_name"}, 11),
        ({"name": ("is", "survival"), "switchable": True}, 11),
    ],
)
def test_a_bonus_counts_however_it_is_matched(criteria, level):
    tamsin = person(sheet(traits=[trait("Outdoorsman", bonus(2, **criteria))]))
    assert best_default(tamsin, "Survival (Desert)").base == level - 4
    assert levels(learned(tamsin, "Survival (Desert)", 1)) == {"Survival": level}


def test_points_that_a_trait_gives_count_with_those_spent():
    gift = trait("Racial", bonus(3, "skill_point_bonus", name=("is", "acting")))
    assert levels(learned(person(sheet(traits=[gift])), "Acting", 1)) == {"Acting": 13}


@pytest.mark.parametrize(("weight", "level"), [("20 lb", 7), ("10.5 kg", 6), ("1,000 lb", 3)])
def test_encumbrance_goes_by_the_weight_carried(weight, level):
    assert best_default(person(sheet(equipment=[pack(weight)])), "Climbing").base == level


def test_a_default_leaves_out_the_other_skill_s_bonus():
    gift = trait("Blade Sense", bonus(4, name=("is", "broadsword")))
    tamsin = person(sheet(row("s", "Broadsword", "dx/a", 20, 21), traits=[gift]))
    default = best_default(tamsin, "Shortsword")
    assert (default.base, default.note) == (15, "default Broadsword−2, Blade Sense −4")
    assert levels(learned(tamsin, "Shortsword", 4))["Shortsword"] == 16


def test_all_that_rests_on_a_skill_follows_it_up_and_down():
    file = sheet(
        row("q", "Feint", "h", 2, 16, default=from_skill("Shortsword", 0), limit=4),
        row("s", "Shortsword", "dx/a", 4, 15, **bought_from("Broadsword", -2, 8)),
        row("s", "Rapier", "dx/a", 0, 12, **bought_from("Broadsword", -4, 2)),
        row("s", "Broadsword", "dx/a", 16, 16),
    )
    raised = learned(person(file), "Broadsword", 12)
    assert levels(raised) == {"Feint": 19, "Shortsword": 18, "Rapier": 15, "Broadsword": 19}
    assert levels(person(file, raised)) == levels(raised)  # the old sheet takes nothing away
    assert levels(learned(raised, "Broadsword", -12)) == levels(person(file))
    assert levels(typed(person(file), "Broadsword-19")) == levels(raised)


def test_a_technique_on_a_parry_rises_half_as_fast():
    once = learned(person(ranger()), "Karate", 4)
    twice = learned(once, "Karate", 4)
    assert [(levels(c)["Kicking"], levels(c)["Sweep Aside"]) for c in (once, twice)] == [
        (11, 9),
        (12, 10),
    ]


def test_a_project_takes_2_off_outside_an_optional_specialty():
    titles = ("Physics (Optics)", "Physics", "Physics (Acoustics)")
    assert [level_in(person(ranger()), each, 0, Rust.OFF).value for each in titles] == [12, 10, 10]


def test_a_pasted_skill_is_never_left_under_its_default():
    odo = typed(Character(key="k", name="Odo"), "DX 12, Broadsword-14, Shortsword-13")
    assert levels(learned(odo, "Broadsword", 4)) == {"Broadsword": 15, "Shortsword": 13}
    assert levels(learned(odo, "Broadsword", 16)) == {"Broadsword": 18, "Shortsword": 16}


def test_a_new_spell_has_what_a_pasted_sheet_s_other_spells_have():
    (pasted,) = read_blocks("IQ 12\nSpells: Light (H) IQ+2 [1]-14; Shield (H) IQ+3 [2]-15")
    wen = imported(Character(key="k", name="Wen"), pasted).after
    assert levels(learned(wen, "Bless IQ/H spell", 1))["Bless"] == 14


def test_a_typed_attribute_or_talent_moves_only_what_a_file_gave():
    tamsin = typed(typed(person(ranger()), "Knife-12"), "DX 13\nAdvantages: Outdoorsman 4")
    assert [levels(tamsin)[name] for name in ("Shortsword", "Tracking", "Knife")] == [15, 17, 12]


def test_the_order_of_learning_and_importing_changes_no_level():
    rng, file = random.Random(1), ranger()
    titles = ["Broadsword", "Shortsword", "Karate", "Saber", "Rapier", "Naturalist", "Tracking"]
    for _ in range(20):
        tamsin = person(file)
        for _ in range(5):
            tamsin = learned(tamsin, rng.choice(titles), rng.randint(1, 12))
        assert levels(person(file, tamsin)) == levels(tamsin)


def test_defaults_in_a_circle_end():
    file = sheet(
        row("s", "Saber", "dx/a", 4, 15, **bought_from("Rapier", 0, 8)),
        row("s", "Rapier", "dx/a", 4, 15, **bought_from("Saber", 0, 8)),
    )
    assert levels(learned(person(file), "Saber", 4)) == {"Saber": 16, "Rapier": 15}


def test_a_character_of_version_2_keeps_levels_bonuses_and_what_a_default_saved():
    skill = {"attribute": "DX", "difficulty": "A"}
    stored = {
        "version": 2,
        "key": "k",
        "name": "Odo",
        "attributes": {"DX": 12},
        "skills": [
            skill | {"name": "Broadsword", "level": 16, "points": 16},
            skill | {"name": "Shortsword", "level": 14, "points": 1, "earned": 1},
        ],
        "traits": [{"name": "Flexibility", "bonuses": {"climbing": 3}}],
        "training": {"credit": {"shortsword": 8}},
    }
    odo = decode(Character, json.dumps(stored))
    assert levels(odo) == {"Broadsword": 16, "Shortsword": 14}
    assert best_default(odo, "Climbing").base == 10
    assert levels(learned(odo, "Shortsword", 3))["Shortsword"] == 15
    assert levels(learned(odo, "Broadsword", 4))["Shortsword"] == 15


@pytest.mark.parametrize("junk", [None, "x", -1e99, [], [[]], {"compare": []}, True, 10**30])
def test_values_of_the_wrong_type_count_as_absent(junk):
    keys = ("tags", "defaults", "defaulted_from", "limit", "college", "features", "prereq_count")
    feature = bonus(junk, name=junk, tags=junk, match=junk)
    item = dict.fromkeys(("calc", "quantity", "base_weight", "equipped", "level", "children"), junk)
    file = sheet(
        row("s", "Stealth", "dx/a", 2, 12, **dict.fromkeys(keys, junk)),
        traits=[trait("Odd", feature, modifiers=junk, cr=junk)],
        equipment=[item],
        calc=dict.fromkeys(("basic_lift", "parry_bonus", "lifting_st_bonus"), junk),
    )
    assert read_gcs(file).skills[0].level == 12
    assert levels(learned(person(file), "Stealth", 2)) == {"Stealth": 13}
