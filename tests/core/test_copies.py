import pickle

import pytest

from rules.characters import Character
from rules.skill_book import SkillBook
from rules.skills import Skill


def test_but_gives_what_pydantics_own_copy_does():
    book, changes = SkillBook(), {"name": "Bo", "skills": (Skill(name="Bow", level=12),)}
    ada = Character(key="a", name="Ada").using(book)
    ours, theirs = ada.but(**changes), ada.model_copy(update=changes)
    assert ours.__getstate__().keys() == theirs.__getstate__().keys()
    assert ours.encode() == theirs.encode() == pickle.loads(pickle.dumps(ours)).encode()
    assert ours.skill_book is book
    assert (len(ours.skills_fitting("Bow")), ada.skills_fitting("Bow")) == (1, [])
    assert ada.name == "Ada"


def test_but_refuses_a_field_that_does_not_exist():
    with pytest.raises(TypeError, match="no field levle"):
        Skill(name="Bow").but(levle=12)
