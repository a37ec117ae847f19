"""A task that allows several skills: how they are typed, and which one a worker rolls."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rules.characters import Character, standard_attribute
from rules.checks import Level, total, visible
from rules.errors import Refusal
from rules.rolling.rolls import split_check
from rules.skill_use.dexterity import affecting_score
from rules.tasks import team
from rules.tasks.odds import mean_progress
from rules.tasks.task import MAX_TASK_SKILLS, Task, TaskPlan, TaskSkill, Worker
from rules.text.lists import split_outside_brackets
from rules.text.names import clean_name, fold, plain_dashes

Plan = TypeVar("Plan", bound=TaskPlan)
LONGEST_LIST = 400  # characters


class TypedSkill(NamedTuple):
    name: str
    modifier: int = 0
    attribute: str | None = None


def read_skills(text: str) -> list[TypedSkill]:
    """Read "Carousing, Streetwise -2 on Per"."""
    entries = split_outside_brackets(clean_name(text, "list of skills", LONGEST_LIST), ",;")
    if not 1 <= len(entries) <= MAX_TASK_SKILLS:
        raise Refusal(
            f"A task allows from 1 to {MAX_TASK_SKILLS} skills, with commas between them."
        )
    return list(map(_read_skill, entries))


def _read_skill(entry: str) -> TypedSkill:
    found = re.fullmatch(r"(?i)(.+) on (\w+)", entry)
    attribute = standard_attribute(found[2]) if found else None
    name, modifiers = split_check(found[1] if found and attribute else entry, takes_a_level=False)
    if name.isdecimal():
        raise Refusal(f"“{name}” is not a skill. Name one, and each worker uses their own level.")
    if any(each.hidden for each in modifiers):
        raise Refusal("The table is told a task's skills. Put a hidden modifier in modifier.")
    return TypedSkill(clean_name(name, "skill"), sum(m.value for m in modifiers), attribute)


def with_skills(plan: Plan, skills: Sequence[TaskSkill]) -> Plan:
    """The first is the task's own. One with no modifier needs no list."""
    if len({fold(each.skill) for each in skills}) < len(skills):
        raise Refusal("A skill is in that list twice. Give each once.")
    first, is_plain = skills[0], len(skills) == 1 and not skills[0].modifier
    listed = () if is_plain else tuple(skills)
    return plan.but(skill=first.skill, attribute=first.attribute, skills=listed)


def on_one_attribute(plan: Plan, attribute: str) -> Plan:
    skills = tuple(each.but(attribute=attribute) for each in plan.skills)
    return plan.but(attribute=attribute, skills=skills)


def skills_typed(plan: TaskPlan) -> tuple[str | None, str]:
    """The options `skill` and `attribute` that would give these skills again."""
    custom = (each.attribute for each in plan.skills if not standard_attribute(each.attribute))
    attribute = next(custom, plan.attribute)
    entries = (
        plain_dashes(each.title) + (f" on {each.attribute}" if each.attribute != attribute else "")
        for each in plan.skills
    )
    return ", ".join(entries) or plan.skill, attribute


def with_best_skill(
    task: Task, worker: Worker, character: Character, level_in: Callable[[str], Level | None]
) -> Worker:
    """Unless they have picked one, the skill of their best mean progress.

    Hidden modifiers are left out of it, or the choice would tell of them.
    """
    if not task.skills or (worker.has_picked and task.allows(worker.choice)):
        return worker
    levels = {each.skill: level_in(each.skill) for each in task.skills}
    best = max(task.skills, key=lambda each: _pace(task, worker, character, each, levels))
    level = levels[best.skill]
    return worker.but(
        choice=best.skill, has_picked=False, skill=level.name if level else best.skill
    )


def _pace(
    task: Task,
    worker: Worker,
    character: Character,
    skill: TaskSkill,
    levels: Mapping[str, Level | None],
) -> float:
    score = affecting_score(character, skill.attribute, skill.skill)
    trial = worker.but(choice=skill.skill, modifiers=(), bonuses=())
    ability = team.ability(task, trial, levels[skill.skill], score)
    if ability.level is None:
        return -1
    level = ability.level.base + total(visible(ability.level.modifiers)) - ability.rust
    return mean_progress(level, ability.score.value)
