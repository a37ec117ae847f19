"""A skill from a file rises at the points at which the program that wrote the file raises it."""

import json

import pytest

from readers.sheets.files import read_file
from readers.sheets.text import read_text
from rules.characters import Character
from rules.learning.ladder import with_points
from rules.sheets.merging import amended, imported
from tests.learning.learners import course, standing, stints


def gcs(skills, spells=()):
    scores = [{"attr_id": name, "calc": {"value": 12}} for name in ("dx", "iq")]
    file = {"version": 5, "total_points": 50, "profile": {"name": "Ida"}, "attributes": scores}
    return read_file(json.dumps(file | {"skills": skills, "spells": spells}).encode(), "ida.gcs")[0]


def row(name, difficulty, points, level, **more):
    known = {"id": "s1", "name": name, "difficulty": difficulty, "points": points}
    return known | {"calc": {"level": level}} | more


def stealth(points, level, saved):
    return gcs([row("Stealth", "dx/a", points, level, defaulted_from={"points": saved})])


def ida(sheet):
    return imported(Character(key="i", name="Ida"), sheet).after


def at(character, title, points):
    return with_points(character, standing(character, title), points)[0]


def levels(character, title, *points):
    return [standing(at(character, title, each), title).skill.level for each in points]


@pytest.mark.parametrize(
    ("points", "level", "saved", "expected"),
    [
        (1, 12, 1, [12, 12, 13, 13, 14]),
        (1, 14, 1, [14, 14, 15, 15, 16]),  # with a talent
        (0, 13, 1, [14, 14, 15, 15, 16]),  # at default, with a talent
        (1, 11, -7, [11, 12, 12, 13, 13]),  # a default that saves nothing
    ],
)
def test_gcs_says_what_a_default_saves(points, level, saved, expected):
    assert levels(ida(stealth(points, level, saved)), "Stealth", 1, 2, 3, 4, 7) == expected


def test_gca5_says_what_a_default_saves():
    file = b"""<gca5 xmlns="gca5"><character><name>Ida</name><traits>
    <attributes><trait><name>DX</name><score>12</score></trait></attributes>
    <skills><trait><name>Stealth</name><points>1</points><level>12</level><type>DX/A</type>
    <calcs><defpoints>1</defpoints></calcs></trait></skills></traits></character></gca5>"""
    assert levels(ida(read_file(file, "ida.gca5")[0]), "Stealth", 2, 3) == [12, 13]


def test_what_a_default_saves_lasts_until_a_file_says_otherwise():
    learned = at(ida(stealth(1, 12, 1)), "Stealth", 2)
    for update in (
        imported(learned, stealth(1, 12, 1)),
        imported(learned, read_text("DX 12, Stealth [1]-12")),
        amended(learned, read_text("Stealth 12")),
    ):
        assert levels(update.after, "Stealth", 2, 3) == [12, 13]
    assert levels(imported(learned, stealth(2, 12, 0)).after, "Stealth", 3, 4) == [12, 13]


def ritualist(points=2, level=10):
    paths = [
        row("Ritual Magic", "iq/vh", 28, 17, specialization="Fire"),
        row("Ritual Magic", "iq/vh", 24, 16, specialization="Air"),
    ]
    ritual = {"id": "r1", "base_skill": "Ritual Magic", "college": ["Air"]}
    return gcs(paths, [row("Gust", "h", points, level, **ritual)])


def test_a_ritual_spell_is_a_spell_that_rises_as_a_technique_up_to_its_skill():
    witch = ida(ritualist())
    assert (witch.skills[-1].title, witch.skills[-1].kind) == ("Gust", "spell")
    assert levels(witch, "Gust", 3, 4, 5) == [11, 12, 13]
    assert course(stints(alone=8), witch, "Gust").highest == 16
    assert course(stints(alone=8), witch, "Gust", technique_limits={"gust": 2}).highest == 11


def test_a_ritual_spell_moves_with_the_skill_of_its_college():
    witch = at(ida(ritualist()), "Ritual Magic (Air)", 28)
    assert witch.skills[-1].level == 11
    assert imported(witch, ritualist()).after.skills[-1].level == 11


def test_points_earned_in_a_ritual_spell_outlast_an_import():
    witch = at(ida(ritualist()), "Gust", 4)
    for sheet in (ritualist(3, 11), read_text("Spells: Gust [3]-11")):
        (gust,) = imported(witch, sheet).after.skills_fitting("Gust")
        assert (gust.level, gust.earned, gust.ritual) == (12, 1, True)
