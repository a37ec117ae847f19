"""Asking how long a task will take: for those who are on it, or for someone who might be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.levels import best_trained, require_stats
from bot.cogs.characters.actions.skills import best_level
from bot.cogs.stores.actions import keeping
from bot.cogs.tasks.actions import find, people
from bot.cogs.tasks.actions.abilities import Muster, ability_of, muster, recruit
from bot.core.dates import moment_ahead
from bot.core.play import Play
from rules.calendar.events import CalendarEvent
from rules.calendar.projects import round_length
from rules.characters import Character, Crew
from rules.dates.reading import NotADate, is_a_span
from rules.dates.workdays import Workdays
from rules.errors import Refusal
from rules.people.healing import mean_days_off
from rules.spans import DAY, WORKING_DAY, is_in_days, working_time
from rules.tasks import team
from rules.tasks.asking import question_for
from rules.tasks.batches import Batches
from rules.tasks.odds import ForecastQuestion, mean_progress
from rules.tasks.presets import typical_worker
from rules.tasks.skill_choices import with_best_skill
from rules.tasks.task import PROJECT_HOURS, Task, Worker
from rules.tasks.team import Ability
from rules.tasks.workforce import at_work

_CREW = "+"  # marks a crew's key, among characters' keys


@dataclass(frozen=True)
class Query:
    """A forecast that is ready to be worked out."""

    task: Task  # with the roster that the forecast supposes
    question: ForecastQuestion
    who: str  # the key of a character or crew named in place of the roster, if any
    leader: str  # likewise, of a leader
    is_supposed: bool
    others: Sequence[Character]  # whom the GM might try instead
    lacks: Sequence[str]  # the goods for want of which it cannot start now
    meets_events: bool  # which modify it, now or later


def by_name(
    play: Play, typed: str | None, deadline: str | None, who: str | None, leader: str | None
) -> Query:
    task = find.for_gm(play, typed)
    crew, members = cast.character_or_crew(play, who) if who else (None, [])
    leading = cast.character_named(play, leader) if leader else None
    return _query(play, task, deadline, crew, members, leading)


def by_key(
    play: Play, key: str, who: str = "", leader: str = "", deadline: str | None = None
) -> Query:
    task = find.by_key_for_gm(play, key)
    crew = play.records.get(Crew, who.removeprefix(_CREW)) if who.startswith(_CREW) else None
    members = play.records.many(Character, crew.members if crew else [who] if who else [])
    leading = play.records.get(Character, leader) if leader else None
    if (who and not members) or (leader and not leading):
        raise Refusal("They are no longer in the campaign. Ask again with /task odds.")
    return _query(play, task, deadline, crew, members, leading)


def of_new(play: Play, task: Task, sized_for: Character | None) -> Query:
    return _query(play, task, None, None, [sized_for] if sized_for else [], None)


def rounds_left(play: Play, task: Task) -> float:
    """At the mean pace of those who are on it or, failing them, of whoever is likeliest to be."""
    query = of_new(play, task, None)
    pace = sum(mean_progress(hand.level, hand.score) for hand in query.question.hands)
    if not pace:
        raise Refusal(f"Nobody can make progress on {task.name}. Give the rival a duration.")
    return task.left / pace * PROJECT_HOURS / query.task.workers[0].hours


def _query(
    play: Play,
    task: Task,
    deadline: str | None,
    crew: Crew | None,
    members: Sequence[Character],
    leader: Character | None,
) -> Query:
    """For those named; or else those on the task; or else whoever is likeliest to do it."""
    if crew and not members:
        raise Refusal(cast.NOBODY_LEFT)
    task = muster(play, task).task
    who = f"{_CREW}{crew.key}" if crew else members[0].key if members else ""
    able = _able(play, task)
    workers = [recruit(play, task, m).but(crew=crew.name if crew else None) for m in members]
    is_supposed = bool(workers) or not team.useful_workers(task)
    if is_supposed:
        workers = workers or _likely_worker(play, task, able)
        leading = [w.but(works=False) for w in task.workers if crew and w.character == task.leader]
        task = task.but(workers=(), leader=task.leader if leading else None)
        task = team.join(task, *leading, *workers)
    team_now = muster(play, _led_by(task, leader) if leader else task)
    if not is_supposed and (off := _mostly_off(play, team_now)):
        team_now = muster(play, at_work(team_now.task, off))
    task, abilities = team_now.task, team_now.abilities
    if not abilities:
        task, abilities = with_typical_worker(task)
    deadline = deadline and _in_rounds(play, task, deadline)
    question = question_for(task, abilities, team_now.leadership, deadline, team_now.lapses)
    others = [character for character, _ in able if list(abilities) != [character.key]]
    leading_key = leader.key if leader else ""
    lacks, meets_events = _lacks(play, task), _meets_events(play, task)
    return Query(task, question, who, leading_key, is_supposed, others, lacks, meets_events)


def _meets_events(play: Play, task: Task) -> bool:
    return bool(task.schedule) and any(
        list(event.modifiers_for(task)) and event.now_or_next(play.now // DAY, play.almanac)
        for event in play.records.all(CalendarEvent)
    )


def _lacks(play: Play, task: Task) -> tuple[str, ...]:
    if not task.uses:
        return ()
    batches = Batches(task, keeping.stock_of(play, task.store_in_use))
    return () if batches.has_goods() else batches.lacks


def _mostly_off(play: Play, team_now: Muster) -> dict[str, float]:
    """Those who will miss half of the work or more, unless that is everyone."""
    task, crew = team_now.task, team_now.characters
    off = people.absent_from(task, crew, play.now)
    if task.schedule:
        pace = sum(mean_progress(*team.true_numbers(task, a)) for a in team_now.abilities.values())
        days = task.left / (pace or 1) * round_length(task) / WORKING_DAY
        off = {key: 0 for key, each in crew.items() if mean_days_off(each, play.now) * 2 > days}
    return {} if off.keys() >= team_now.abilities.keys() else off


def _likely_worker(
    play: Play, task: Task, able: Sequence[tuple[Character, Worker]]
) -> list[Worker]:
    """The character that the task was sized for, or else the quickest of the party, if any."""
    if task.sized_for and (character := play.records.get(Character, task.sized_for)):
        known = [worker for each, worker in able if each.key == character.key]
        return known or [recruit(play, task, character)]
    return [worker for _, worker in able[:1]]


def _able(play: Play, task: Task) -> list[tuple[Character, Worker]]:
    """The party's characters whose numbers are known without asking, quickest first."""
    alone, found = task.but(workers=()), []
    for character in cast.party(play):
        worker = Worker(character=character.key, name=character.name)
        worker = with_best_skill(alone, worker, character, partial(best_level, play, character))
        asked, attribute, _ = task.rolled_by(worker)
        best = best_trained(character, asked) if asked else None
        if character.partial and not ((best or not asked) and character.stated(attribute)):
            continue
        worker = worker.but(skill=best.title if best else asked)
        ability = ability_of(play, alone, worker, character)
        if pace := mean_progress(*team.true_numbers(alone, ability)):
            found.append((pace, character, worker))
    return [(character, worker) for _, character, worker in sorted(found, key=lambda f: -f[0])]


def _led_by(task: Task, leader: Character) -> Task:
    require_stats(leader, ["Leadership"])
    working = {worker.character: worker for worker in task.workers if worker.works}
    working.setdefault(leader.key, Worker(character=leader.key, name=leader.name, works=False))
    modifiers = task.leader_modifiers if task.leader == leader.key else ()
    return task.but(workers=tuple(working.values()), leader=leader.key, leader_modifiers=modifiers)


def with_typical_worker(task: Task) -> tuple[Task, dict[str, Ability]]:
    worker = Worker(character="", name="a typical worker")
    task = task.but(workers=(worker,), leader=None)
    return task, {"": team.ability(task, worker, *typical_worker(task))}


def _in_rounds(play: Play, task: Task, deadline: str) -> str:
    """A date, or a span of a project's that has rest days in it, as the rounds that fit."""
    rests = task.schedule is not None and not task.every_day
    if not is_a_span(deadline):
        try:
            end = moment_ahead(play, deadline) + DAY
        except NotADate:
            return deadline
    elif rests and play.almanac.rest and is_in_days(deadline):
        end = moment_ahead(play, deadline)
    else:
        return deadline
    workdays = Workdays(play.almanac, play.now)
    days = workdays.working_days(0, end // DAY - workdays.today, every_day=not rests)
    return f"{days * WORKING_DAY // working_time(task.interval)} rounds"
