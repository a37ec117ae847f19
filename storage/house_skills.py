"""A campaign's own skills as its `SkillBook` reads them: one name at a time, and each once."""

from collections.abc import Callable, Sequence

from rules.skill_use.house_skills import HouseSkill
from rules.skills import KnownSkill
from rules.text.names import key_for
from storage.names import Names


class StoredSkills:
    def __init__(self, get: Callable[[str], HouseSkill | None], names: Callable[[], Names]) -> None:
        self._get, self._index = get, names
        self._rows: dict[str, Sequence[KnownSkill]] = {}
        self._names: list[str] | None = None

    def names(self) -> list[str]:
        if self._names is None:
            self._names = [each.name for each in self._index().all()]
        return self._names

    def rows(self, folded_name: str) -> Sequence[KnownSkill]:
        if folded_name not in self._rows:
            found = self._get(key_for(folded_name))
            self._rows[folded_name] = found.known if found else ()
        return self._rows[folded_name]
