"""The numbers that the people on a task's roster roll against."""

from dataclasses import dataclass
from functools import partial

from bot.cogs.characters.actions import levels
from bot.cogs.characters.actions.skill_questions import current, offer_dexterity
from bot.cogs.characters.actions.skills import best_level, was_never_asked
from bot.cogs.stores.actions.upkeep import shortages_of
from bot.core.play import Play
from rules.characters import Character
from rules.checks import Level
from rules.errors import Refusal
from rules.skill_use.dexterity import affecting_score, manual_dexterity
from rules.skills import skill_named
from rules.tasks import team
from rules.tasks.lapses import Lapse, lapses_on
from rules.tasks.skill_choices import with_best_skill
from rules.tasks.task import Task, Worker
from rules.tasks.team import Ability
from rules.text.names import choose_name


@dataclass(frozen=True)
class Muster:
    task: Task  # without anyone whose character has been deleted
    characters: dict[str, Character]
    abilities: dict[str, Ability]  # of the useful workers
    leadership: Level | None
    lapses: tuple[Lapse, ...]  # of the personal modifiers in those


def muster(play: Play, task: Task) -> Muster:
    keys = [worker.character for worker in task.workers]
    characters = {character.key: character for character in play.records.many(Character, keys)}
    if len(characters) < len(keys):
        task = team.leave(task, *(key for key in keys if key not in characters))
    abilities = {
        worker.character: ability_of(play, task, worker, characters[worker.character])
        for worker in team.useful_workers(task)
    }
    leadership = None
    if task.leader in characters and team.needs_leader(task):
        leadership = level_to_lead(play, task, characters[task.leader])
    return Muster(
        task, characters, abilities, leadership, tuple(lapses_on(task, characters, play.now))
    )


def level_to_lead(play: Play, task: Task, leader: Character) -> Level:
    return team.leadership(task, _level(play, leader, "Leadership"), leader.leadership_bonus)


def ability_of(play: Play, task: Task, worker: Worker, character: Character) -> Ability:
    character = current(play, character) if manual_dexterity(character) else character
    skill = _level(play, character, worker.skill or task.skill) if task.skill else None
    worker = team.going_short(task, worker, shortages_of(play, character))
    asked, attribute, _ = task.rolled_by(worker)
    score = affecting_score(character, attribute, asked, worker.bonuses)
    return team.ability(task, worker, skill, score)


def recruit(play: Play, task: Task, character: Character, picked: str | None = None) -> Worker:
    """A character as a worker, once the bot has every number and knows which skill they use."""
    levels.require_alive(character)
    worker = task.worker(character.key) or Worker(character=character.key, name=character.name)
    worker = (
        _picking(task, worker, picked) if picked else _at_their_best(play, task, worker, character)
    )
    asked, attribute, _ = task.rolled_by(worker)
    is_settled = _still_serves(character, worker.skill, asked)
    chosen = worker.skill if is_settled else asked
    levels.require_stats(character, [chosen] if chosen else [], [attribute])
    skill = levels.level_of(play, character, chosen, is_settled=is_settled).name if chosen else None
    if asked and attribute == "DX":
        offer_dexterity(play, character, asked)
    return worker.but(skill=skill, works=True)


def _picking(task: Task, worker: Worker, typed: str) -> Worker:
    if not task.skill:
        raise Refusal(f"{task.name} is plain labour. Leave the skill out.")
    advice = f"It allows {task.skills_text}."
    choice = choose_name(typed, task.skill_names, "skill for that task", advice)
    return worker.but(choice=choice, has_picked=True, skill=None) if task.skills else worker


def _at_their_best(play: Play, task: Task, worker: Worker, character: Character) -> Worker:
    """Their own player is first asked for any of the task's skills that a form has left out."""
    if task.skills and not worker.has_picked and character.owner_id == play.caller.user_id:
        unknown = [each for each in task.skills if was_never_asked(character, each.skill)]
        attributes = [each.attribute for each in unknown]
        levels.require_stats(character, [each.skill for each in unknown], attributes)
    best = with_best_skill(task, worker, character, partial(best_level, play, character))
    return worker if best.choice == worker.choice else best


def _still_serves(character: Character, chosen: str | None, needed: str | None) -> bool:
    """The skill that a worker chose stands, unless it is untrained and they now have another."""
    if not (chosen and needed):
        return False
    if levels.best_trained(character, chosen):
        return True
    is_that_skill = skill_named(chosen).fits(skill_named(needed))
    return is_that_skill and not levels.best_trained(character, needed)


def _level(play: Play, character: Character, title: str) -> Level:
    """A skill that has gone from the sheet since they joined fails, and the working says why."""
    return levels.known_level(play, character, title) or Level(name=title, base=0, note="unknown")
