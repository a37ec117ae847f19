"""Making tasks: the GM's own, and those that a player starts from a preset."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.characters.actions import cast, crews
from bot.cogs.tasks.actions import find, forecasts, goods, races, roster, saving
from bot.cogs.tasks.actions.abilities import ability_of, muster, recruit
from bot.cogs.tasks.actions.options import (
    PLAIN_LABOUR,
    attribute_meant,
    completed,
    skills_meant,
    with_skills_meant,
)
from bot.cogs.tasks.actions.scheduling import checked_hours
from bot.core.play import Play
from bot.core.questions import ask
from rules.calendar.projects import round_length
from rules.characters import Character
from rules.checks import require_attemptable
from rules.errors import Refusal
from rules.model import Noted
from rules.skills import known_skill
from rules.spans import HOUR, SECOND, task_time
from rules.tasks import presets, team
from rules.tasks.batches import making_seen, making_text
from rules.tasks.goals import total_of, with_total
from rules.tasks.lapses import Lapse, brief, lapses_on, lost_by_each
from rules.tasks.modifiers import with_modifiers
from rules.tasks.odds import mean_progress
from rules.tasks.options import TaskOptions, checked_points
from rules.tasks.skill_choices import on_one_attribute, skills_typed
from rules.tasks.task import MAX_MARKS, PROJECT_HOURS, Preset, Status, Task, TaskPlan, planned
from rules.text.names import choose, clean_name, counted, fold, key_for, listed

A_TYPICAL_WORKER = f"A typical worker, at level {presets.TYPICAL}"
MAX_IN_CHANNEL = 50
MAX_PRESETS = 100
MAX_SKILLS_OFFERED = 10
ON_THE_CALENDAR = "From now on it is worked whenever time passes."


def new(
    play: Play, name: str, options: TaskOptions, channel_id: int | None = None
) -> tuple[Task, Character | None]:
    """Gives the task, and the character that it was sized for."""
    task, sized_for = drafted(play, name, options, channel_id)
    made = f"Made it, with {counted(task.points, 'point')}."
    return saving.change(play, task, made, said=opening(task)), sized_for


def drafted(
    play: Play,
    name: str,
    options: TaskOptions,
    channel_id: int | None,
    *,
    is_project: bool = False,
    joining: Sequence[Character] = (),
) -> tuple[Task, Character | None]:
    """A task that is sized and crewed, but not yet saved. `joining` work on it besides any crew."""
    play.require_gm()
    name = clean_name(name)
    if options.points is not None and options.duration:
        raise Refusal("Give points or a duration, not both: a duration works the points out.")
    raced = find.named(play, options.races) if options.races else None
    preset = options.preset or _preset_called(play, name, options)
    has_no_size = not (preset or options.duration) and options.points is None
    if has_no_size and not raced:
        options = completed(play, name, options)
    if not (preset or options.skill):
        options = _with_skill_supplied(play, options, raced if has_no_size else None)
    options = goods.with_goods_named(play, options)
    plan, changes = _plan(play, name, preset, options), options.changes()
    is_preset, duration = preset is not None, options.duration
    if not is_preset and options.interval is None:
        fitting = presets.interval_for(duration) if duration else SECOND
        changes["interval"] = raced.interval if raced else max(fitting, HOUR * is_project)
    _require_use_for_size(plan, options.size)
    if is_preset and (options.size or (options.points is None and not duration)):
        plan = _sized_preset(play, plan, options.size)
    hidden = options.hidden or raced is not None
    task = _open(play, plan.but(name=name, **changes), channel_id or play.caller.channel_id, hidden)
    task = task.but(preset=plan.name if is_preset else None)
    if options.modifier:
        task = with_modifiers(task, options.modifier, None, hidden=None)
    task = _crewed(play, task, joining, options.crew, options.hours)
    sized_for = cast.character_named(play, options.character) if options.character else None
    if raced and sized_for and sized_for.owner_id is None and not task.workers:
        task = _crewed(play, task, [sized_for])
    if duration:
        rests = is_project and not (task.every_day or raced)
        rounds = presets.rounds_in(duration, task.interval, play.almanac if rests else None)
        task, sized_for = _lasting(play, task, rounds, sized_for)
    elif raced and has_no_size and task.workers:
        span = forecasts.rounds_left(play, raced) * round_length(raced)
        task, sized_for = _lasting(play, task, max(span / round_length(task), 1), sized_for)
    if is_preset and task.points != plan.points:
        task = _rescaled(task, plan.points)
    if raced:
        task = races.entered(play, task, raced)
    is_named = options.character or not options.crew
    earner = sized_for if is_named else _sole_worker(play, task)
    task = goods.with_store(play, task, options.store, earner)
    goods.require_sound(play, task)
    return task.but(sized_for=sized_for.key if sized_for else None), sized_for


def _sole_worker(play: Play, task: Task) -> Character | None:
    return (
        play.records.get(Character, task.workers[0].character) if len(task.workers) == 1 else None
    )


def _require_use_for_size(plan: TaskPlan, size: int | None) -> None:
    if size and plan.name not in (*presets.SIZES, *presets.GATHERED):
        raise Refusal(
            "A size is only for conceal, train-animal and the gather presets. Leave it out."
        )


def _with_skill_supplied(play: Play, options: TaskOptions, like: Task | None) -> TaskOptions:
    """One of the new crew's own, or else those of the task that it is like."""
    if skills := crews.skills_in(options.crew or ""):
        rolled = ask(play, "What does the crew roll?", [*skills[:MAX_SKILLS_OFFERED], PLAIN_LABOUR])
        return options.but(skill=rolled)
    skill, attribute = skills_typed(like) if like else (None, None)
    return options.but(skill=skill, attribute=options.attribute or attribute)


def _crewed(
    play: Play,
    task: Task,
    joining: Sequence[Character],
    crew: str | None = None,
    hours: float | None = None,
) -> Task:
    daily = PROJECT_HOURS if hours is None else checked_hours(hours)
    for character in joining:
        worker = recruit(play, task, character)
        task = team.join(task, worker.but(standing=character.owner_id is None, hours=daily))
    if crew:
        return roster.with_assigned(play, task, crew, hours)[0]
    if hours is not None and not joining:
        raise Refusal("Hours are those of a crew. Name one, or leave hours out.")
    return task


def opening(task: Task) -> str:
    crew = f" On it: {listed(find.roster_names(task))}." if task.workers else ""
    each = task_time(task.interval, task.interval)
    skill = task.skills_text or "Plain labour"
    known = ", ".join(str(modifier) for modifier in task.modifiers if not modifier.hidden)
    in_force = f" In force: {known}." if known else ""
    making = f" {text}." if (text := making_text(making_seen(task))) else ""
    kind = "project" if task.schedule else "task"
    return (
        f"New {kind}. {skill}, {each} a round.{in_force}{making}{crew}{roster.roster_warning(task)}"
    )


def start_preset(play: Play, preset: TaskPlan, character: Character) -> Task:
    """Start a preset, unless the caller means a task here that the GM has made from it."""
    made = {name: task for name, task in find.here(play).items() if task.preset == preset.name}
    if made:
        another = f"A new one: {preset.name}"
        meant = ask(play, f"Which task does {character.name} work on?", [*made, another])
        if meant != another:
            return made[meant]
    if preset.name == presets.NEEDS_A_WEAPON and preset.skill is None:
        weapons = [
            skill.title
            for skill in character.skills
            if skill.kind == "skill"
            and (known_skill(skill.name) or skill).attribute in (None, "DX")
        ]
        if not weapons:
            raise Refusal("Add the weapon's skill with /character set, as in Broadsword-12.")
        preset = preset.but(skill=ask(play, "Which skill is the weapon used with?", weapons))
    return _open(play, _sized_preset(play, preset, None), play.caller.channel_id, hidden=False)


def save_preset(play: Play, task: Task, name: str | None, *, private: bool | None) -> Preset:
    play.require_gm()
    name = clean_name(name or task.name)
    unreached = tuple(milestone.but(reached=False) for milestone in task.milestones)
    fresh: dict[str, Any] = {
        "name": name,
        "points": task.set_total,
        "milestones": with_total(task.but(milestones=unreached), task.set_total).milestones,
        "goals": tuple(
            goal.but(found=False, found_at=None, false=False, text="" if goal.false else goal.text)
            for goal in task.goals
        ),
        "key": key_for(name),
        "private": _holds_secrets(task) if private is None else private,
    }
    preset = Preset.model_validate(planned(task) | fresh)
    play.records.save(preset)
    if len(play.records.shelf(Preset, preset.shelf)) > MAX_PRESETS:
        raise Refusal(f"A campaign can have {MAX_PRESETS} presets. Use /task forget first.")
    play.log(Noted(text=f"Saved the preset {name}."))
    return preset


def _holds_secrets(task: Task) -> bool:
    """A player who started such a preset elsewhere would hear what the GM wrote for this one,
    or could fill and empty the common store at will."""
    has_text = task.goals or task.milestones or presets.has_own_ending(task)
    return bool(has_text or task.uses or task.yields) or task.status is Status.HIDDEN


def saved_presets(play: Play) -> dict[str, Preset]:
    play.require_gm()
    return {preset.name: preset for preset in play.records.all(Preset)}


def forget_preset(play: Play, typed: str) -> Preset:
    preset = choose(typed, saved_presets(play), "saved preset", "Make one with /task save.")
    play.records.delete(preset)
    play.log(Noted(text=f"Deleted the preset {preset.name}."))
    return preset


def require_free_name(play: Play, task: Task) -> None:
    """A hidden task's name is not taken, or a player could find it by trying names."""
    others = [t for t in find.in_channel(play, task.channel_id) if t.key != task.key]
    shown = [other for other in others if other.status is not Status.HIDDEN]
    rivals = others if task.status is Status.HIDDEN else shown
    if any(fold(other.name) == fold(task.name) for other in rivals):
        raise Refusal(f"{task.name} is already a task in that channel. Pick another name.")
    if len(rivals) >= MAX_IN_CHANNEL:
        raise Refusal(f"A channel can have {MAX_IN_CHANNEL} tasks. A GM can use /task end.")
    saving.claim_name(play, task)


def _preset_called(play: Play, name: str, options: TaskOptions) -> str | None:
    """A task named after a preset is that preset, unless it is given a skill or attribute."""
    if options.skill or options.attribute:
        return None
    return next((known for known in find.presets(play) if fold(known) == fold(name)), None)


def _plan(play: Play, name: str, preset: str | None, options: TaskOptions) -> TaskPlan:
    """The preset that is meant, or an empty plan with no points."""
    skills = skills_meant(play, options.skill)
    if not preset:
        plan = TaskPlan(name=name, skill=None, attribute="ST", points=0)
        return with_skills_meant(play, plan, skills, options.attribute)
    plan = choose(preset, find.presets(play), "preset", "Pick one from the list.")
    if plan.name == presets.NEEDS_A_WEAPON and not (plan.skill or skills):
        raise Refusal("Give the weapon's skill too, as in skill:Broadsword.")
    if options.attribute:
        plan = on_one_attribute(plan, attribute_meant(play, options.attribute, None))
    if options.skill:
        skills = [each._replace(attribute=each.attribute or plan.attribute) for each in skills]
        return (
            with_skills_meant(play, plan, skills, None)
            if skills
            else plan.but(skill=None, skills=())
        )
    return plan


def _sized_preset(play: Play, preset: TaskPlan, size: int | None) -> TaskPlan:
    if isinstance(preset, Preset):  # the GM chose its total, so it is used exactly
        return preset
    if size is None and (asked := presets.SIZES.get(preset.name)):
        size = int(ask(play, asked.question, [str(n + 1) for n in range(asked.most)]))
    size = size or 1
    variation = play.campaign.preset_variation
    points = presets.varied(presets.preset_points(preset, size), variation, play.dice)
    if preset.name in presets.GATHERED and size > 1:
        if size > MAX_MARKS:
            raise Refusal(f"One effort can seek {MAX_MARKS} things. Give a smaller size.")
        goals = presets.clues(preset, size, points)
        return preset.but(goals=goals, points=total_of(goals))
    return preset.but(points=points)


def _open(play: Play, plan: TaskPlan, channel_id: int, hidden: bool) -> Task:
    status = Status.HIDDEN if hidden else Status.LIVE
    placed = {"key": play.new_key(Task), "channel_id": channel_id, "status": status}
    task = Task.model_validate(planned(plan) | placed)
    require_free_name(play, task)
    return task


def _lasting(
    play: Play, task: Task, rounds: float, character: Character | None
) -> tuple[Task, Character | None]:
    """Size the task for the named character, or else its crew, or else whoever is the expert."""
    if rounds < 1:
        raise Refusal("That duration is less than one round. Give a shorter interval too.")
    if not (character or task.workers):
        task, character = _with_someone_to_size_for(play, task)
    if not (character or task.workers):
        abilities = forecasts.with_typical_worker(task)[1]
        lapses: tuple[Lapse, ...] = ()
    elif character is None:
        team_now = muster(play, task)
        abilities, lapses = team_now.abilities, team_now.lapses
        rounds *= task.workers[0].hours / PROJECT_HOURS
        task = task.but(assumes_leader=team.needs_leader(task))
    else:
        worker = recruit(play, task, character)
        abilities = {character.key: ability_of(play, task, worker, character)}
        lapses = tuple(lapses_on(task.but(workers=(worker,)), {character.key: character}, play.now))
        if level := abilities[character.key].level:
            require_attemptable(level)
    passing, numbers = lost_by_each(brief(lapses, rounds)), []
    for key, ability in abilities.items():
        rolled, score = team.true_numbers(task, ability)
        numbers.append((None if rolled is None else rolled - passing[key], score))
    if not any(mean_progress(*worker) for worker in numbers):
        raise Refusal(
            "With those modifiers nobody has a level of 3 or more, so no duration fits. "
            "Ease them, or give points."
        )
    return task.but(points=checked_points(presets.sized(rounds, numbers))), character


def _with_someone_to_size_for(play: Play, task: Task) -> tuple[Task, Character | None]:
    """The party's one expert or else the GM's pick, which may be a crew to put on the task.

    With neither it is for a typical worker, since a lock sized for the untrained is no lock at all.
    """
    party = cast.party(play)
    trained = [c for c in party if any(map(c.skills_fitting, task.skill_names))]
    people = {character.name: character for character in trained or party}
    lacks_expert = not (trained if task.skill else party)
    if len(people) == 1 and not lacks_expert:
        return task, next(iter(people.values()))
    to_assign = {
        f"{name} (put this crew on it)": name
        for name, crew in sorted(cast.crews(play).items())
        if crew.members
    }
    if not (people or to_assign):
        return task, None
    options = [*[A_TYPICAL_WORKER] * lacks_expert, *sorted(people), *to_assign]
    picked = ask(play, "Whom should it take that long?", options)
    if picked == A_TYPICAL_WORKER:
        return task, None
    if picked in people:
        return task, people[picked]
    return _crewed(play, task, (), to_assign[picked]), None


def _rescaled(task: Task, old_points: int) -> Task:
    """A resized preset keeps its milestones and goals in proportion."""
    scale = task.points / old_points
    scaled = task.but(
        milestones=tuple(m.but(at=max(round(m.at * scale), 1)) for m in task.milestones),
        goals=tuple(goal.but(points=max(round(goal.points * scale), 1)) for goal in task.goals),
    )
    return with_total(scaled, task.points)
