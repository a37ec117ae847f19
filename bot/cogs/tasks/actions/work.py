"""Rolling on a task: a worker's rounds, a leader's shift, and the GM ending a round."""

from dataclasses import dataclass, replace

from bot.cogs.characters.actions import cast, levels
from bot.cogs.rolls.actions.rolls import require_may_enter_dice, require_may_hide
from bot.cogs.tasks.actions import (
    create,
    find,
    goods,
    manual_hours,
    people,
    roster,
    saving,
    scheduling,
    setbacks,
)
from bot.cogs.tasks.actions.abilities import Muster, muster, recruit
from bot.core.dates import note_time_used
from bot.core.play import Play
from bot.core.questions import ask
from rules.calendar.projects import last_round_for_players
from rules.characters import Character
from rules.checks import Check, Level, read_modifiers, require_attemptable
from rules.errors import Refusal
from rules.rolling.luck import has_luck
from rules.spans import DAY, MINUTE
from rules.tasks import rounds, shifts, team
from rules.tasks.last_roll import LastRoll
from rules.tasks.progress import BOT_ROLLS, RealDice
from rules.tasks.reports import Worked
from rules.tasks.rounds import Order
from rules.tasks.task import MAX_ROUNDS, PROJECT_HOURS, Pace, Phase, Status, Task, Worker
from rules.tasks.workforce import at_work
from rules.text.names import fold, listed

UNTIL_NEWS = 0  # as a number of rounds: go on until something happens
FAIR_LEVEL = 10  # succeeds half of the time
ONE_ROUND = "Just one round"
TAKE_THE_LEAD = "Take the lead"


@dataclass(frozen=True)
class WorkOptions:
    """The options of /work, as typed."""

    modifier: str | None = None
    bonus: str | None = None
    rounds: int = 1
    character: str | None = None
    real: RealDice = BOT_ROLLS
    skill: str | None = None


def work(play: Play, typed: str, attempt: WorkOptions) -> Task | None:
    """Gives the task if the caller is a GM whose options the table must not be able to read."""
    _require_rounds(attempt.rounds)
    exact = [task for name, task in find.here(play).items() if fold(name) == fold(typed)]
    plan = exact[0] if exact else find.to_work_on(play, typed)
    if isinstance(plan, Task):
        _require_ready(plan)  # before anyone is asked for their numbers
    character = roster.acting_on(play, plan, attempt.character)
    task = plan if isinstance(plan, Task) else create.start_preset(play, plan, character)
    worker = recruit(play, task, character, attempt.skill).but(
        modifiers=read_modifiers(attempt.modifier), bonuses=read_modifiers(attempt.bonus, "bonus")
    )
    require_may_hide(play, (*worker.modifiers, *worker.bonuses))
    if worker.modifiers and task.skill is None:
        raise Refusal("Plain labour has no skill roll to modify. Put it in bonus instead.")
    if attempt.real != BOT_ROLLS:
        _require_real_dice_fit(play, task, attempt)
    count = attempt.rounds
    if count > 1 and task.pace is Pace.FREE and (whose := _anothers_crew(play, task)):
        doubt = f"That runs the whole crew for {count:,} rounds, and {whose}."
        count = 1 if ask(play, doubt, [ONE_ROUND, f"Run all {count:,}"]) == ONE_ROUND else count
    task = _work(play, task, worker, count, attempt.real)
    return task if play.is_gm and not task.shows_level else None


def work_again(play: Play, key: str, entry: str, shown_for: str, count: int) -> None:
    """Roll for the character on the message if the caller may, and otherwise for their own."""
    task = find.by_key(play, key)
    _require_ready(task)
    character = play.records.get(Character, shown_for) if shown_for else None
    if character is None or not cast.may_play(play, character):
        on_it = play.records.many(Character, filter(task.worker, cast.own_keys(play)))
        character = on_it[0] if len(on_it) == 1 else roster.acting_on(play, task, None)
    play.once(
        f"{entry} {character.key}",
        f"{character.name} has already rolled with that button. Use the newest one, or /work.",
    )
    if count == UNTIL_NEWS and (doubt := _why_not_alone(play, task, character)):
        count = 1 if ask(play, doubt, [ONE_ROUND, "Go on alone"]) == ONE_ROUND else count
    _work(play, task, recruit(play, task, character), count)


def _why_not_alone(play: Play, task: Task, character: Character) -> str | None:
    """Whose part in the task one tap on Keep going would take away."""
    if task.pace is not Pace.FREE:
        return None
    if others := [
        w.name for w in team.rolling_for_themselves(task) if w.character != character.key
    ]:
        return f"The rounds would go by without {listed(others)}."
    if whose := _anothers_crew(play, task):
        return f"That runs the whole crew until something happens, and {whose}."
    return None


def _anothers_crew(play: Play, task: Task) -> str | None:
    """Why the crew is not the caller's to run: another leads it, or nobody does."""
    if leader := _anothers_leader(play, task):
        return f"{leader.name} leads it"
    is_the_gms = not (task.leader or play.is_gm) and any(w.standing for w in task.workers)
    return "you do not lead it" if is_the_gms else None


def _anothers_leader(play: Play, task: Task) -> Character | None:
    """The task's leader, unless the caller may play them."""
    leader = play.records.get(Character, task.leader) if task.leader else None
    return leader if leader and not cast.may_play(play, leader) else None


def lead(
    play: Play, task: Task, count: int | None, modifier: str | None, typed: str | None
) -> Task:
    """Take the lead and, given a number of rounds, run the crew."""
    if count is not None:
        _require_rounds(count)
    character = cast.acting_character(play, typed, ["Leadership"])
    modifiers = read_modifiers(modifier)
    require_may_hide(play, modifiers)
    require_attemptable(levels.level_of(play, character, "Leadership").plus(*modifiers))
    if leader := _anothers_leader(play, task):
        prompt = f"{leader.name} leads {task.name}. Does {character.name} take over?"
        if ask(play, prompt, [TAKE_THE_LEAD, f"Leave it to {leader.name}"]) != TAKE_THE_LEAD:
            raise Refusal(f"Nothing was changed: {leader.name} still leads. Join in with /work.")
    only_leads = Worker(character=character.key, name=character.name, works=False)
    task = team.join(task, task.worker(character.key) or only_leads)
    old = task.worker(task.leader) if task.leader != character.key else None
    if old and not old.works:  # someone who did nothing but lead has nothing left to do
        task = team.leave(task, old.character)
    task = task.but(leader=character.key, leader_modifiers=modifiers)
    if count is None or shifts.needs_handover(task):
        said = f"{character.name} takes the lead{f' from {old.name}' if old else ''}."
        return roster.announce_roster(play, task, said)
    return _shift(play, task, count)


def run_shift(play: Play, key: str, entry: str, count: int | None) -> Task:
    """Run so many rounds, a working day's if None, or until something happens."""
    task = find.by_key(play, key)
    if not (play.is_gm or task.leader in cast.own_keys(play)):
        raise Refusal("Only the leader or a GM runs the crew. Take the lead with /lead.")
    play.once(f"{entry} shift", "That has already been run. Use the newest button, or /lead.")
    if count is None:
        count = 1 if task.pace is Pace.GM and not play.is_gm else shifts.shift_length(task)
    return _shift(play, task, count)


def end_round(play: Play, task: Task, entry: str | None = None) -> Task:
    """End the round, or let one pass. At GM pace this also opens the next."""
    play.require_gm()
    if entry:
        play.once(f"{entry} round", "That round has already been ended. See the card, or /gm.")
    _require_ready(task)
    if task.phase is not Phase.CLOSED:
        task = _play(play, muster(play, task), Order("round", ends_rounds=True))
        if task.pace is Pace.FREE or task.status.is_over or task.awaits_setback:
            return task
    said = f"Round {task.rounds + 1:,} is open."
    return saving.change(play, rounds.open_round(task), said, said=said, offers="round")


def _work(play: Play, task: Task, worker: Worker, count: int, real: RealDice = BOT_ROLLS) -> Task:
    is_joining = (before := task.worker(worker.character)) is None or not before.works
    team_now = muster(play, team.join(task, worker))
    task, key = team_now.task, worker.character
    if key not in team_now.abilities:
        if not is_joining:
            raise Refusal(
                f"{worker.name} is one too many, and can only work once another has left. "
                "Leave with /task leave."
            )
        return roster.announce_roster(play, task, f"{worker.name} joined.", "leave")
    if level := team_now.abilities[key].level:
        require_attemptable(level)
        if real != BOT_ROLLS:
            require_may_enter_dice(play, level_is_visible=not level.is_hidden)
    if shifts.needs_handover(task):
        return roster.announce_roster(play, task, f"{worker.name} joined.")
    if task.pace is Pace.GM:
        _require_turn(task, count, [key])
    until_news = count == UNTIL_NEWS
    order = Order("work", [key], key, count or MAX_ROUNDS, until_news=until_news, real=real)
    is_untrained = is_joining and _is_untrained(team_now.characters[key], level)
    return _play(play, team_now, order, starts_untrained=is_untrained)


def _is_untrained(character: Character, level: Level | None) -> bool:
    """Whether a player's character works at a default so low that they should be told."""
    if not (character.owner_id and level and level.note):
        return False
    return level.base < FAIR_LEVEL and not levels.best_trained(character, level.name)


def _shift(play: Play, task: Task, count: int) -> Task:
    _require_ready(task)
    team_now = muster(play, task)
    task = team_now.task
    everyone = [worker.character for worker in task.workers if worker.works]
    if not everyone:
        raise Refusal("Nobody is working yet. Join with /work, or a GM can use /task assign.")
    if task.pace is Pace.GM and not play.is_gm:
        # The leader runs the crew for this round. The other players roll for themselves.
        led = [
            w.character
            for w in team.useful_workers(task)
            if w.standing or w.character == task.leader
        ]
        if not led:
            raise Refusal("There is no crew to run: at the GM's pace, players roll with /work.")
        _require_turn(task, count, led)
        return _play(play, team_now, Order("shift", led, task.leader))
    until_news = count == UNTIL_NEWS
    order = Order(
        "shift", everyone, task.leader, count or MAX_ROUNDS, until_news=until_news, ends_rounds=True
    )
    return _play(play, team_now, order)


def _play(play: Play, team_now: Muster, order: Order, *, starts_untrained: bool = False) -> Task:
    if team_now.task.schedule:
        order = _within_bookings(play, team_now, order)
    else:
        order = _without_the_absent(play, team_now, order)
    if not all(order.hours.values()):  # the team rules count only those who have hours
        at_hand = muster(play, at_work(team_now.task, order.hours))
        team_now = replace(at_hand, task=team_now.task)
    order = replace(order, lapses=team_now.lapses)
    stock = goods.stock_for(play, team_now.task)
    task, worked = rounds.play(
        team_now.task, order, team_now.abilities, team_now.leadership, play.dice, stock
    )
    if task.schedule:
        manual_hours.note(play, team_now.task, task, order, worked)
    for key, ability in team_now.abilities.items():
        if ability.level and any(hand.ability is ability for hand in worked.hands):
            levels.note_use(play, team_now.characters[key], ability.level)
    if task.leader and team_now.leadership:
        levels.note_use(play, team_now.characters[task.leader], team_now.leadership)
    people.spend_time(play, team_now.task, task)
    if has_luck(team_now.characters.get(order.actor or "")):
        worked = worked.but(has_luck=True)
    if starts_untrained:
        worked = worked.but(starts_untrained=True)
    play.announce(worked, about=task, channel_id=task.channel_id)
    # Shorter rounds would not add up to hours, and the table would see the clock move for a secret.
    if task.interval >= MINUTE and team_now.task.status is not Status.HIDDEN:
        spent, is_work = task.elapsed - team_now.task.elapsed, task.interval < DAY
        note_time_used(play, task.key, task.name, spent, is_work=is_work)
    task = saving.save(
        play, task.but(last_roll=_last_roll(task, worked, team_now) or task.last_roll), stock=stock
    )
    setbacks.tell_of(play, task, [each for played in worked.rounds for each in played.mishaps])
    return task


def _last_roll(task: Task, worked: Worked, team_now: Muster) -> LastRoll | None:
    for played in reversed(worked.rounds):
        for roll in reversed(played.effort.rolls):
            ability = worked.hands[roll.hand].ability
            level = (team.true_numbers(task, ability)[0] or 0) + ability.rust + roll.regained
            return LastRoll(
                character=next(key for key, each in team_now.abilities.items() if each is ability),
                name=ability.name,
                check=Check(level, roll.dice) if roll.dice else None,
                outcome=roll.outcome,
                progress=roll.progress,
            )
    return None


def _without_the_absent(play: Play, team_now: Muster, order: Order) -> Order:
    """Someone who rolls for themselves is there for that round."""
    absent = people.absent_from(team_now.task, team_now.characters, play.now)
    if order.kind == "work":
        absent.pop(order.actor or "", None)
    elif order.workers and absent.keys() >= set(order.workers):
        raise Refusal(f"All who work on {team_now.task.name} are resting or away. Ask the GM.")
    return replace(order, hours=absent)


def _within_bookings(play: Play, team_now: Muster, order: Order) -> Order:
    """No hour is worked twice, so a crew gives a project only the hours that it has for it.

    Someone who rolls for themselves is there for that round, whatever they were booked for. Only
    the GM takes a project more than a working day ahead, by running rounds or by opening each one.
    """
    task = team_now.task
    hours = scheduling.hours_today(play, task.but(lacks=()), team_now.characters)
    if order.kind == "work":
        people.require_fit_for(task, team_now.characters[order.workers[0]], play.now)
        hours |= dict.fromkeys(order.workers, PROJECT_HOURS)
    elif order.workers and not any(hours[key] for key in order.workers):
        raise Refusal(f"Nobody on {task.name} has hours to spare for it. The GM can move people.")
    is_free = play.is_gm or task.pace is Pace.GM
    return replace(order, hours=hours, last_round=None if is_free else last_round_for_players(task))


def _require_ready(task: Task) -> None:
    if task.status is Status.HIDDEN:
        raise Refusal(f"{task.name} is hidden. Open it from its card in /gm first.")
    if task.status is Status.PAUSED:
        raise Refusal(f"The GM has paused {task.name}. Wait for them to resume it.")
    if task.is_waiting:
        raise Refusal(
            f"{task.name} waits for other work to be done. To be on it when it starts, use "
            "/task standing."
        )
    if task.awaits_setback:
        raise Refusal(f"{task.name} waits for the GM to choose a setback, by DM or in /gm.")
    if shifts.needs_handover(task):
        raise Refusal(
            f"The crew of {task.name} has changed. First confer or lose an hour: "
            "the buttons are on /task show."
        )


def _require_turn(task: Task, count: int, keys: list[str]) -> None:
    if count != 1:
        raise Refusal(f"{task.name} goes one round at a time, at the GM's pace. Leave rounds out.")
    if all(worker.rolled for worker in task.workers if worker.character in keys):
        raise Refusal("Everyone rolls once a round. Wait for the GM to open the next one.")


def _require_rounds(count: int) -> None:
    if not 1 <= count <= MAX_ROUNDS:
        raise Refusal(
            f"One command runs from 1 to {MAX_ROUNDS:,} rounds. Give a number in between."
        )


def _require_real_dice_fit(play: Play, task: Task, attempt: WorkOptions) -> None:
    require_may_enter_dice(play, level_is_visible=task.shows_level)
    if attempt.rounds != 1:
        raise Refusal("Real dice are for one round at a time. Leave rounds out.")
    if task.skill is None and attempt.real.check is not None:
        raise Refusal("Plain labour has no skill roll. Enter only progress.")
    if task.skill and attempt.real.check is None:
        raise Refusal("The progress dice depend on the roll, so enter dice as well.")
