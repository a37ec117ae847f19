"""Who is on a task: crews, standing orders, leaving, and the handover when the crew changes."""

from collections.abc import Collection, Iterator

from bot.cogs.characters.actions import cast, crews
from bot.cogs.characters.actions.levels import require_spelt_right
from bot.cogs.tasks.actions import find, people, rebooking, saving
from bot.cogs.tasks.actions.abilities import ability_of, level_to_lead, recruit
from bot.cogs.tasks.actions.scheduling import checked_hours, unfinished
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.calendar import moves
from rules.characters import Character, Crew
from rules.checks import require_attemptable
from rules.errors import Refusal
from rules.spans import HOUR, hours_text
from rules.tasks import shifts, team
from rules.tasks.odds import passing_chance
from rules.tasks.reports import Changed, Worked
from rules.tasks.seen import Offer
from rules.tasks.task import PROJECT_HOURS, Task, TaskPlan, Worker
from rules.text.names import MAX_NAME, choose_name, counted, listed, number_text, shortened
from storage import journal
from storage.records import address_of


def assign(
    play: Play, typed: str | None, who: str, replacing: str | None, hours: float | None = None
) -> Task:
    task, gone = find.for_gm(play, typed), ""
    if replacing:
        task, name, count = _without(task, replacing, None)
        gone = name if count == 1 else f"{name} ×{count}"
    return put_on(play, task, who, hours, gone)


def put_on(play: Play, task: Task, who: str, hours: float | None, gone: str = "") -> Task:
    """`gone` names those whom they replace."""
    if hours is not None and not task.schedule:
        raise Refusal(
            f"Only a project books hours. Put {task.name} on the calendar with /task set."
        )
    joining, joined = _joining(play, task, who, hours)
    keys = [worker.character for worker in joining]
    task = with_room_made(play, team.join(task, *joining), keys)
    booked = sorted({moves.hours_on(task, key) for key in keys})
    is_told = task.schedule and (hours or booked != [PROJECT_HOURS])
    daily = f" for {listed(map(hours_text, booked), 'or')} a day" if is_told else ""
    return announce_roster(play, task, f"{joined} joined{daily}{gone and f' in place of {gone}'}.")


def remove(play: Play, typed: str | None, who: str, count: int | None) -> Task:
    task, name, count = _without(find.for_gm(play, typed), who, count)
    if staying := len(on_roster(task).get(name, ())):
        return announce_roster(play, task, f"{name}: {count} stopped work, {staying} still on it.")
    return announce_roster(
        play, task, f"{name}: all {count} stopped work." if count > 1 else f"{name} left."
    )


def with_assigned(play: Play, task: Task, who: str, hours: float | None = None) -> tuple[Task, str]:
    """Add a character, a crew, or a new crew given as a line. NPCs work without being asked."""
    joining, name = _joining(play, task, who, hours)
    return team.join(task, *joining), name


def _joining(play: Play, task: Task, who: str, hours: float | None) -> tuple[list[Worker], str]:
    crew: Crew | None
    if crews.is_crew_line(who):
        crew, members, _ = crews.new(play, _free_crew_name(play, task), who)
    else:
        crew, members = cast.character_or_crew(play, who)
    for skill in task.skill_names if crew else ():
        require_spelt_right(members, skill)
    joining = [recruited(play, task, member, crew.name if crew else None) for member in members]
    if not joining:
        raise Refusal(cast.NOBODY_LEFT)
    if hours is not None:
        joining = [worker.but(hours=checked_hours(hours)) for worker in joining]
    return joining, f"{crew.name} ×{len(members)}" if crew else members[0].name


def recruited(play: Play, task: Task, member: Character, crew: str | None) -> Worker:
    """Someone whom the GM puts on a task, if they can attempt it."""
    worker = recruit(play, task, member).but(crew=crew)
    worker = worker.but(standing=worker.standing or member.owner_id is None)
    if level := ability_of(play, task.but(modifiers=()), worker, member).level:
        require_attemptable(level.but(name=f"{member.name}'s {level.name}", modifiers=()))
    return worker


def leave(play: Play, task: Task, typed: str | None) -> Task:
    meant = [cast.character_named(play, typed)] if typed else cast.own_characters(play)
    on_it = {character.name: character for character in meant if task.worker(character.key)}
    if not on_it:
        who = f"{meant[0].name} is" if typed else "You are"
        advice = "Take others off with /task remove." if play.is_gm else "See /task show."
        raise Refusal(f"{who} not on {task.name}. {advice}")
    character = on_it[ask_if_several(play, "Who steps back?", sorted(on_it))]
    return announce_roster(play, team.leave(task, character.key), f"{character.name} left.")


@crews.on_leaving_crew
def _leave_with_the_crew(play: Play, crew: Crew, member: Character) -> Iterator[str]:
    """A place that they were given by name stays theirs, and so does the lead."""
    for task in unfinished(play):
        worker = task.worker(member.key)
        if worker is None or worker.crew != crew.name:
            continue
        if task.leader == member.key:
            only_leads = team.join(task, worker.but(crew=None, works=False))
            announce_roster(play, only_leads, f"{member.name} now only leads.")
        else:
            announce_roster(play, team.leave(task, member.key), f"{member.name} left.")
            yield task.name


def standing_order(play: Play, task: Task, typed: str | None, *, on: bool | None = None) -> Task:
    """Have a character roll each round without being asked or, if they do, stop that."""
    character = acting_on(play, task, typed)
    worker = recruit(play, task, character)
    on = not worker.standing if on is None else on
    if on and (level := ability_of(play, task, worker, character).level):
        require_attemptable(level)
    said = "will work each round until they say otherwise" if on else "will roll for themselves"
    return announce_roster(
        play, team.join(task, worker.but(standing=on)), f"{character.name} {said}."
    )


def pick_skill(play: Play, task: Task, place: int) -> Task:
    """Change which of the task's skills a worker rolls. Past the last of them is their best."""
    character = acting_on(play, task, None)
    if not (worker := task.worker(character.key)) or not worker.works:
        raise Refusal(f"{character.name} does not work on {task.name}. Use /work, with its skill.")
    picked = next(iter(task.skill_names[place:]), None)
    worker = recruit(play, team.join(task, worker.but(has_picked=False)), character, picked)
    if level := ability_of(play, task.but(modifiers=()), worker, character).level:
        require_attemptable(level)
    said = f"{character.name} will use {picked or 'whichever skill is best'}."
    return announce_roster(play, team.join(task, worker), said)


def acting_on(play: Play, plan: TaskPlan, typed: str | None) -> Character:
    attributes = [plan.attribute, *(each.attribute for each in plan.skills)]
    return cast.acting_character(play, typed, plan.skill_names, attributes)


def announce_roster(play: Play, task: Task, said: str, offers: Offer | None = None) -> Task:
    if task.schedule and (before := play.records.get(Task, task.key)):
        rebooking.overrule_plans(play, before, task)
    said += roster_warning(task) or _weak_leader_warning(play, task)
    return saving.change(play, task, said, said=said, offers=offers)


def _weak_leader_warning(play: Play, task: Task) -> str:
    """Only for a player's character, on a task whose levels the table may see."""
    if not (task.leader and team.needs_leader(task) and task.shows_level):
        return ""
    leader = play.records.get(Character, task.leader)
    if leader is None or leader.owner_id is None:
        return ""
    level = level_to_lead(play, task, leader)
    if level.is_hidden or passing_chance(level.value) >= 0.5:
        return ""
    return (
        f" Leading {len(task.workers) - 1:,} others is a roll against {number_text(level.value)}, "
        "and each failure halves their progress."
    )


def with_room_made(play: Play, project: Task, keys: Collection[str]) -> Task:
    """Ask, and change the other projects to suit. The caller saves this one."""
    if not project.schedule:
        return project
    tasks = rebooking.calendar_tasks(play, project)
    changed = moves.with_room_made(
        project, keys, tasks, rebooking.room_wanted(play, project, keys, tasks)
    )
    for other in changed.values():
        if other.key != project.key:
            announce_changes(play, tasks[other.key], other)
    return changed[project.key]


def announce_changes(play: Play, before: Task, after: Task) -> Task:
    """A channel hears who came and went, but not from where or to where."""
    rebooking.overrule_plans(play, before, after)
    was = {worker.character: worker.hours for worker in before.workers}
    now = {worker.character for worker in after.workers}
    changes: dict[str, list[Worker]] = {}
    for worker in before.workers:
        if worker.character not in now:
            changes.setdefault("stopped working here", []).append(worker)
    for worker in after.workers:
        if was.get(worker.character) != worker.hours:
            verb = "will now give it" if worker.character in was else "joined for"
            changes.setdefault(f"{verb} {hours_text(worker.hours)} a day", []).append(worker)
    said = " ".join(
        f"{rebooking.named_briefly(workers)} {what}." for what, workers in changes.items()
    )
    said += roster_warning(after)
    return saving.change(play, after, said, said=said) if changes else before


def roster_warning(task: Task) -> str:
    if shifts.needs_handover(task):
        return " More than a third of the crew has changed: confer for 30 min, or lose an hour?"
    if surplus := -team.crowding(task).value:
        penalty = f", and −{surplus} to the others' skill" if task.skill else ""
        return f" That is {'one' if surplus == 1 else surplus} too many: no progress{penalty}."
    if team.needs_leader(task) and task.leader is None:
        return " So many need a leader, or their progress is halved."
    return ""


def hand_over(play: Play, key: str, *, confer: bool) -> Task:
    task = find.by_key(play, key)
    if not shifts.needs_handover(task):
        raise Refusal("That has been settled. Carry on with /work or /lead.")
    deciders = [task.leader] if task.leader else [worker.character for worker in task.workers]
    if not (play.is_gm or any(key in deciders for key in cast.own_keys(play))):
        raise Refusal("That is for the task's leader or a GM to decide. Ask them.")
    if confer:
        said = "The leaders confer for 30 min."
        conferred = shifts.confer(task, play.dice)
        people.spend_time(play, task, conferred)
        return saving.change(play, conferred, said, said=said)
    after = shifts.lose_an_hour(task, _work_done(play, task))
    text = f"Lost the last hour's work: {counted(task.progress - after.progress, 'point')}."
    said = "The new crew starts cold. The last hour's work is lost."
    return saving.change(play, after, text, said=said, kind="handover")


def on_roster(task: Task) -> dict[str, list[str]]:
    """The keys of the characters that each name on the roster stands for."""
    names: dict[str, list[str]] = {}
    for worker in task.workers:
        if worker.crew:
            names.setdefault(worker.crew, []).append(worker.character)
    return names | {w.name: [w.character] for w in task.workers if w.name not in names}


def _without(task: Task, who: str, count: int | None) -> tuple[Task, str, int]:
    """Gives the task, the name as it is on the roster, and how many have gone."""
    named = on_roster(task)
    name = choose_name(who, named, f"worker or crew on {task.name}", "See /task show.")
    keys = named[name]
    if count is not None and not 1 <= count <= len(keys):
        raise Refusal(f"{name} has {counted(len(keys), 'worker')} here. Give a count up to that.")
    leaving = keys[-count:] if count else keys
    return team.leave(task, *leaving), name, len(leaving)


def _free_crew_name(play: Play, task: Task) -> str:
    stem, number = f"{shortened(task.name, MAX_NAME - 16)} crew", 1
    while play.records.names(Crew).called(name := f"{stem} {_letters(number)}".strip()):
        number += 1
    return name


def _letters(number: int) -> str:
    """Nothing, B, C and so on. Digits would clash with the numbers of a crew's members."""
    return "" if number == 1 else "Z" * ((number - 1) // 26) + chr(65 + (number - 1) % 26)


def _work_done(play: Play, task: Task) -> Iterator[tuple[int, int]]:
    """Each round's time and progress, newest first, back to the last hour that was lost."""
    rounds_an_hour = HOUR // task.interval + 1
    entries = journal.about(play.unit, address_of(task), (rounds_an_hour + 20) * len(task.workers))
    for event in (event for entry in entries for event in reversed(entry.events)):
        if isinstance(event, Changed) and event.kind == "handover":
            return
        for played in reversed(event.rounds) if isinstance(event, Worked) else ():
            yield played.elapsed, sum(roll.progress for roll in played.effort.rolls)
