"""Holds the bot's levels to GCS's: python -m scripts.take_one_out FOLDER [LIBRARY...]

From each version 5 sheet under the folder it takes out one skill, technique or spell at a time,
imports the rest, and buys that one back with the same points, as /spend does. Each level that is
not the one that GCS stored is printed. Libraries (.skl, .spl) are loaded first, as by /skill load.

The row that is taken out tells the bot only what a player would type: its name and, if the bot
asks, its type. With --rows, the GM has also loaded a library that has the sheet's own rows.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from readers.sheets.gcs import read_gcs, skill_rows
from readers.sheets.rows import Row
from readers.skill_libraries import read_skill_library
from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.learning.ladder import TypeUnknown, standing_in, with_points
from rules.learning.settings import LearningSettings
from rules.learning.study import Course
from rules.learning.subjects import SkillType, subject_of, with_type
from rules.sheets.merging import imported
from rules.skill_book import CopiedSkills, SkillBook
from rules.skill_use.house_skills import SkillLibrary
from rules.skills import KnownSkill, Skill, skill_named


class Trial(NamedTuple):
    skill: Skill  # as GCS stored it
    got: int | str | None  # the bot's level, or its refusal

    @property
    def agrees(self) -> bool:
        return self.got == self.skill.level


def book_of(libraries: Sequence[SkillLibrary]) -> SkillBook:
    rows: dict[str, list[KnownSkill]] = {}
    for library in libraries:
        for name, found in library.skills.items():
            rows.setdefault(name, []).extend(row._replace(library=library.name) for row in found)
    return SkillBook(CopiedSkills(rows))


def trials(
    file: Row, libraries: Sequence[SkillLibrary] = (), *, rows: bool = False
) -> Iterator[Trial]:
    """One for each row that has points and a level."""
    sheet, book = read_gcs(file), book_of(libraries)
    for at, (row, skill) in enumerate(skill_rows(file)):
        if not (skill.points and skill.level):
            continue
        rest = sheet.but(skills=(*sheet.skills[:at], *sheet.skills[at + 1 :]))
        try:
            if rows:
                own = read_skill_library(json.dumps({"rows": [row]}).encode(), "own")
                book = book_of([*libraries, own])
            yield Trial(skill, _bought_back(rest, book, skill))
        except Refusal as refusal:
            yield Trial(skill, str(refusal))


def _bought_back(rest: Sheet, book: SkillBook, skill: Skill) -> int | None:
    character = imported(Character(key="", name="").using(book), rest).after
    title = skill.but(tech_level=None, marked=True).title
    try:
        standing = standing_in(character, subject_of(character, title))
        is_as_on_sheet = standing.skill.difficulty == skill.difficulty and (
            standing.skill.attribute == skill.attribute and standing.skill.ritual == skill.ritual
        )
    except TypeUnknown:
        is_as_on_sheet = False
    if not is_as_on_sheet:
        standing = standing_in(character, _typed(character, title, skill))
    highest = Course(standing, (), LearningSettings()).highest
    points = min(standing.points + (skill.points or 0), standing.ladder.cost(highest))
    return with_points(character, standing, points)[1].level


def _typed(character: Character, title: str, skill: Skill) -> Skill:
    """The skill with the type that its player gives, or that the GM sets with /skill set."""
    named = skill_named(title).but(marked=False)
    if not (skill.is_technique and skill.difficulty and skill.terms):
        return named.but(attribute=skill.attribute, difficulty=skill.difficulty)
    typed = SkillType(skill.base or "", skill.difficulty, skill.ritual, skill.terms.penalty)
    return with_type(character, named, typed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("libraries", type=Path, nargs="*")
    parser.add_argument("--rows", action="store_true")
    options = parser.parse_args()
    libraries = [read_skill_library(path.read_bytes(), path.name) for path in options.libraries]
    tried: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for path in sorted(options.folder.rglob("*.gcs")):
        try:
            file = json.loads(path.read_bytes())
            found = list(trials(file, libraries, rows=options.rows)) if file["version"] == 5 else []
        except (ValueError, Refusal) as error:
            print(f"{path.stem}: passed over: {error}")
            continue
        for trial in found:
            tried[trial.skill.kind] += 1
            agreed[trial.skill.kind] += trial.agrees
            if not trial.agrees:
                print(f"{path.stem}: {trial.skill.title} is {trial.skill.level}, not {trial.got}")
    for kind, count in tried.items():
        print(f"{kind}s: {agreed[kind]:,} of {count:,}")
    print(
        f"all: {agreed.total():,} of {tried.total():,}, {agreed.total() / (tried.total() or 1):.2%}"
    )


if __name__ == "__main__":
    main()
