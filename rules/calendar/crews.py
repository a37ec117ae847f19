"""What the people who are booked on a project roll against today."""

from collections.abc import Mapping, Sequence

from rules.calendar.projects import round_length
from rules.characters import Character, standard_attribute
from rules.checks import Level
from rules.learning.forgetting import rust_of
from rules.learning.settings import Rust
from rules.skill_use.dexterity import affecting_score
from rules.skill_use.levels import best_among, default_level, on_attribute, use_of
from rules.skills import Skill, skill_named
from rules.spans import WORKING_DAY
from rules.tasks import team
from rules.tasks.lapses import lapses_on
from rules.tasks.task import Task, Worker
from rules.tasks.workforce import Labourer, Workforce


class Staffing:
    """Works out one project's crews. It keeps what it has worked out until a sheet changes."""

    def __init__(self, rust: Rust) -> None:
        self._rust = rust
        self._known: dict[str, tuple[object, Labourer]] = {}

    def crew(
        self, project: Task, booked: Sequence[Worker], people: Mapping[str, Character], now: int
    ) -> Workforce:
        today = project.but(workers=tuple(booked))
        useful = team.useful_workers(today)
        shared, labourers = (len(useful), team.crowding(today).value, today.event_modifiers), []
        for worker in useful:
            character = people[worker.character]
            personal = character.condition.modifiers and character.modifiers_at(now)
            terms = character.skills, worker, shared, personal
            known = self._known.get(worker.character)
            if known is None or known[0] != terms:
                known = terms, self._labourer(today, worker, character, now, len(useful) > 1)
                self._known[worker.character] = known
            labourers.append(known[1])
        # Whoever comes back later may have grown rusty.
        self._known = {worker.character: self._known[worker.character] for worker in useful}
        leadership = None
        if leader := today.worker(today.leader):
            character = people[leader.character]
            skill = self._level(character, "Leadership", now)
            leadership = team.leadership(today, skill, character.leadership_bonus)
        # Rest days have no rounds, so those of a modifier are counted only on its last day.
        a_day = max(WORKING_DAY / round_length(project), 1)
        lapses = tuple(each for each in lapses_on(today, people, now) if each.rounds < a_day)
        return Workforce.of(today, labourers, leadership)._replace(lapses=lapses)

    def usual_crew(
        self, project: Task, booked: Sequence[Worker], people: Mapping[str, Character], now: int
    ) -> Workforce:
        """For a forecast, which has one level for each person all day."""
        force = self.crew(project, booked, people, now)
        return force.for_most_of(WORKING_DAY / round_length(project))

    def _level(self, character: Character, title: str, now: int) -> Level:
        return level_in(character, title, now, self._rust).plus(*character.modifiers_at(now))

    def _labourer(
        self, today: Task, worker: Worker, character: Character, now: int, in_team: bool
    ) -> Labourer:
        title = today.skill and (worker.skill or today.skill)
        skill = self._level(character, title, now) if title else None
        asked, attribute, _ = today.rolled_by(worker)
        score = affecting_score(character, attribute, asked, worker.bonuses)
        return Labourer.of(
            today, worker, team.ability(today, worker, skill, score), in_team=in_team
        )


def skill_used(character: Character, title: str) -> Skill | None:
    """The skill that work in this uses, even if it is not on the sheet. None for an attribute."""
    title = use_of(character, title).skill
    if own := character.skills_fitting(title):
        return best_among(skill for skill in own if skill.level is not None) or own[0]
    is_attribute = standard_attribute(title) or character.stated(title) is not None
    return None if is_attribute else skill_named(title)


def level_in(character: Character, title: str, now: int, rust: Rust) -> Level:
    """The level or best default, with nobody to ask. With neither, every roll fails."""
    skill = skill_used(character, title)
    if skill is None:
        return character.attribute(standard_attribute(title) or title)
    use = use_of(character, title)
    rolled = best_among(character.trained_in(use.skill))
    if rolled is None:
        level = default_level(character, use.skill)
    else:
        level = Level(name=rolled.title, base=rolled.level or 0)
        if penalty := rust_of(character, rolled, now, rust):
            level = level.plus(penalty)
    level = level and on_attribute(character, level, use.attribute)
    return level or Level(name=title, base=0, note="unknown")
