"""Who is on a task, and what each of them rolls against."""

from rules.checks import Level, Modifier, total
from rules.errors import Refusal
from rules.learning.forgetting import rust_in
from rules.marks import CharacterName, SkillName
from rules.model import Frozen
from rules.tasks.seen import Offer
from rules.tasks.shifts import needs_handover, only_totals, within_the_hour
from rules.tasks.task import MAX_WORKERS, Departure, Pace, Phase, Status, Task, Worker

LARGEST_UNLED_TEAM = 5


class Ability(Frozen):
    """What a worker brings to the task, with every modifier but the task's hidden ones."""

    name: CharacterName
    level: Level | None  # None for plain labour
    score: Level  # the affecting attribute, and progress bonuses
    rust: int = 0  # the part of the level that the first roll wears off
    choice: SkillName | None = None  # which of the task's skills, if it has several


def useful_workers(task: Task) -> list[Worker]:
    """Those who joined after the useful crew size was reached add nothing."""
    return [worker for worker in task.workers if worker.works][: task.useful_crew]


def rolling_for_themselves(task: Task) -> list[Worker]:
    return [worker for worker in useful_workers(task) if not worker.standing]


def crowding(task: Task) -> Modifier:
    """Each worker too many gives the rest −1 to skill."""
    working = sum(worker.works for worker in task.workers)
    return Modifier(name="crowding", value=min((task.useful_crew or working) - working, 0))


def ability(task: Task, worker: Worker, skill: Level | None, attribute: Level) -> Ability:
    on_skill = (*task.modifiers_on("skill", hidden=False), *worker.modifiers, crowding(task))
    asked, _, for_that_skill = task.rolled_by(worker)
    if for_that_skill:
        on_skill = (Modifier(name=f"using {asked}", value=for_that_skill), *on_skill)
    return Ability(
        name=worker.name,
        level=skill.plus(*on_skill) if skill else None,
        score=attribute.plus(*task.modifiers_on("progress", hidden=False), *worker.bonuses),
        rust=rust_in(skill) if skill else 0,
        choice=asked if task.skills[1:] else None,
    )


def going_short(task: Task, worker: Worker, shortages: tuple[Modifier, ...]) -> Worker:
    """A shortage modifies the skill or, in plain labour, the progress."""
    if not shortages:
        return worker
    if task.skill:
        return worker.but(modifiers=worker.modifiers + shortages)
    return worker.but(bonuses=worker.bonuses + shortages)


def true_numbers(task: Task, ability: Ability) -> tuple[int | None, int]:
    """The level and score that are really rolled, with hidden modifiers, once any rust is off."""
    score = ability.score.value + total(task.modifiers_on("progress", hidden=True))
    if ability.level is None:
        return None, score
    hidden = total(task.modifiers_on("skill", hidden=True))
    return ability.level.value - ability.rust + hidden, score


def needs_leader(task: Task) -> bool:
    return len(task.workers) > LARGEST_UNLED_TEAM


def next_step(task: Task) -> Offer:
    """What the table can do now."""
    if task.status is not Status.LIVE or task.awaits_setback:
        return "nothing"
    if needs_handover(task):
        return "handover"
    if task.leader:
        return "shift" if task.pace is Pace.FREE else "turn"
    return "lead" if needs_leader(task) else "work"


def leadership(task: Task, skill: Level, reaction: int) -> Level:
    """A leader handles as many others as their skill, at −1 for each one more."""
    too_many = max(len(task.workers) - 1 - skill.base, 0)
    return skill.plus(
        Modifier(name=f"{too_many} too many to lead", value=-too_many),
        Modifier(name="reaction", value=reaction),
        *task.leader_modifiers,
    )


def join(task: Task, *joining: Worker) -> Task:
    """Put workers on the roster. One who is already working keeps their place in it."""
    roster = {worker.character: worker for worker in task.workers}
    resting = {departure.character: departure for departure in task.departures}
    for worker in joining:
        back = resting.pop(worker.character, None)
        if back and back.at is None:
            worker = worker.but(joined_at=task.elapsed, gross=back.gross)
        elif back:
            has_rolled = task.phase is not Phase.READY and back.rolled_in == task.rounds
            worker = worker.but(joined_at=back.joined_at, rolled=has_rolled, gross=back.gross)
        elif worker.character not in roster and task.rounds:
            worker = worker.but(joined_at=task.elapsed)
        elif worker.works and not roster.get(worker.character, worker).works:
            del roster[worker.character]  # a leader who starts to work is the newest hand
        roster[worker.character] = worker
    if len(roster) > MAX_WORKERS:
        raise Refusal(f"A task can have {MAX_WORKERS} workers. Split the job into several tasks.")
    return task.but(workers=tuple(roster.values()), departures=tuple(resting.values()))


def leave(task: Task, *characters: str) -> Task:
    kept = [*only_totals(d for d in task.departures if not within_the_hour(task, d.at))]
    kept += [d for d in task.departures if within_the_hour(task, d.at)]
    kept += [
        Departure(
            character=worker.character,
            at=task.elapsed,
            joined_at=worker.joined_at,
            rolled_in=task.rounds if worker.rolled else None,
            gross=worker.gross,
        )
        for worker in task.workers
        if worker.character in characters and task.rounds
    ]
    return task.but(
        workers=tuple(worker for worker in task.workers if worker.character not in characters),
        departures=tuple(kept[-MAX_WORKERS:]),
        leader=None if task.leader in characters else task.leader,
    )
