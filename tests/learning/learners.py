"""Characters and courses for the tests of learning."""

from rules.characters import Character, Trait
from rules.learning.ladder import standing_in
from rules.learning.lessons import Faculty
from rules.learning.settings import LearningSettings
from rules.learning.study import Course, Mode, Stint
from rules.learning.subjects import subject_of
from rules.research.sources import Source, Subject
from rules.skills import Difficulty, Skill
from rules.text.names import choose


def skill(name="Carving", level=None, points=0, kind="DX/A", **more):
    attribute, difficulty = kind.split("/")
    return Skill(
        name=name,
        level=level,
        points=points,
        attribute=attribute,
        difficulty=Difficulty(difficulty),
        **more,
    )


def person(*skills, name="Ada", traits=(), **attributes):
    return Character(
        key=name,
        name=name,
        attributes={"DX": 11, "IQ": 11} | attributes,
        skills=skills or (skill(),),
        traits=tuple(Trait(name=trait) for trait in traits),
    )


def stints(**hours):
    return [Stint(mode=Mode(mode), hours=amount) for mode, amount in hours.items()]


def standing(character, named=None):
    return standing_in(character, subject_of(character, named or character.skills[0].title))


def course(ways, character=None, named=None, story=False, **settings):
    return Course(standing(character or person(), named), ways, LearningSettings(**settings), story)


def book(level=13, teaching=12, subject="Carving", **more):
    knows = (Subject(skill=subject, level=level),)
    return Source(key="b", name="Primer", base_time=3600, teaching=teaching, knows=knows, **more)


def faculty(*tutors):
    named = {tutor.name: tutor for tutor in tutors}

    def find(name):
        return choose(name, named, "tutor", "")

    return Faculty(find, find)
