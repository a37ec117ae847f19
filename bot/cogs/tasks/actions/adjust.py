"""The GM's say over a task that is under way."""

from bot.cogs.tasks.actions import create, find, goods, races, saving
from bot.cogs.tasks.actions.scheduling import Scheduling, scheduled
from bot.core import waits
from bot.core.play import Play
from bot.core.questions import ask_whether
from rules.calendar.projects import require_long_rounds, with_hand_play_counted
from rules.errors import Refusal
from rules.stores.stock import Stock
from rules.tasks import goals, presets, rounds
from rules.tasks.batches import Batches
from rules.tasks.modifiers import difference, with_modifiers
from rules.tasks.options import TaskOptions, checked_points
from rules.tasks.progress import news_of
from rules.tasks.seen import TaskNews
from rules.tasks.setbacks import starting_point
from rules.tasks.task import MAX_POINTS, Pace, Phase, Status, Target, Task
from rules.text.names import counted, fold, listed

_OFF_THE_CALENDAR = "From now on it is worked only by hand."
_PACES = {
    Pace.FREE: "From now on, roll when you like.",
    Pace.GM: "From now on, everyone rolls once a round, and the GM opens the next.",
}


def add_points(play: Play, task: Task, amount: int) -> Task:
    play.require_gm()
    points = checked_points(task.points + amount)
    _require_some_left(task, points)
    return saving.change(play, goals.with_total(task, points), f"Changed the total to {points:,}.")


def set_options(
    play: Play,
    typed: str | None,
    options: TaskOptions,
    progress: int | None,
    channel_id: int | None = None,
    scheduling: Scheduling | None = None,
) -> Task:
    scheduling = scheduling or Scheduling()
    task = find.for_gm(play, typed)
    changes = goods.with_goods_named(play, options).changes()
    if progress is not None:
        changes["progress"] = progress
    if not (changes or channel_id or options.store or scheduling.changes()):
        raise Refusal("Give something to change, such as points or regeneration.")
    if options.points is not None and progress is None:
        _require_some_left(task, options.points)
    before = task
    if "points" in changes:
        task = goals.with_typed_total(task, changes["points"])
    task = scheduled(play, with_hand_play_counted(task).but(**changes), scheduling)
    if task.schedule:
        require_long_rounds(task)
    races.require_similar_rounds(play, task)
    task = goods.with_store(play, task.but(lacks=()) if options.uses else task, options.store)
    if changes.keys() & {"uses", "yields", "repeat", "points", "interval"}:
        goods.require_sound(play, task)
    if progress is not None and not task.floor <= progress <= MAX_POINTS:
        raise Refusal(
            f"Progress on this task runs from {task.floor:,} to {MAX_POINTS:,}. "
            "Give a number in between."
        )
    if task.is_lost_at(task.progress):
        raise Refusal(
            f"With progress at {task.progress:,} it would be lost already. Lower lost_at."
        )
    task = _at_its_pace(play, task, is_due_given="due" in changes)
    task = task.but(progress=max(task.progress, task.floor))
    said = "" if task.pace is before.pace else _PACES[task.pace]
    if bool(task.schedule) != bool(before.schedule):
        said = f"{said} {create.ON_THE_CALENDAR if task.schedule else _OFF_THE_CALENDAR}".strip()
    changed = [*changes, *scheduling.changes(), *(["channel"] if channel_id else [])]
    changed += ["store"] if options.store else []
    if channel_id and channel_id != task.channel_id:
        task = _moved(play, task, channel_id)
        said = f"Moved here from another channel. {said}".strip()
    return saving.change(play, task, f"Changed the {listed(changed).replace('_', ' ')}.", said=said)


def _at_its_pace(play: Play, task: Task, *, is_due_given: bool) -> Task:
    if is_due_given:
        waits.count_afresh(play, task)
    is_held_up = task.pace is Pace.FREE and task.phase is Phase.CLOSED
    return rounds.open_round(task) if is_held_up else task


def _moved(play: Play, task: Task, channel_id: int) -> Task:
    """The old channel hears that it has gone, but not where, since that may be a private one."""
    moved = task.but(channel_id=channel_id)
    create.require_free_name(play, moved)
    saving.claim_name(play, task)
    if task.status is not Status.HIDDEN:
        gone = TaskNews(key=task.key, name=task.name, text="Moved to another channel.")
        play.post(gone, task.channel_id)
    return moved


def set_modifiers(
    play: Play, task: Task, text: str, on: Target | None, *, hidden: bool | None
) -> Task:
    play.require_gm()
    after = with_modifiers(task, text, on, hidden=hidden)
    # One that the GM has just hidden is still in force, so the table hears nothing of it.
    hiding = {fold(m.name) for m in after.modifiers if m.hidden and m not in task.modifiers}
    known = [m for m in task.modifiers if not m.hidden]
    lasting = [m for m in known if m not in after.modifiers and fold(m.name) in hiding]
    said = difference(known, [*lasting, *(m for m in after.modifiers if not m.hidden)])
    text = difference(task.modifiers, after.modifiers) or "Left the modifiers as they were."
    return saving.change(play, after, text, said=said, offers="nothing")


def set_milestones(play: Play, task: Task, text: str) -> Task:
    play.require_gm()
    task = goals.with_milestones(task, text)
    return saving.change(play, task, f"Set {counted(len(task.milestones), 'milestone')}.")


def set_goals(play: Play, task: Task, text: str) -> Task:
    play.require_gm()
    task = goals.with_goals(task, text)
    if task.goals and not presets.has_own_ending(task):  # the goals now say what came of it
        task = task.but(ending="")
    if reached := [
        news.name for news in news_of(task, Batches(task, Stock()))[1] if news.kind == "goal"
    ]:
        prompt = f"The work so far is enough to find {listed(reached)} at once."
        if not ask_whether(play, prompt, "Tell the table now", "Start on them from nothing"):
            task = task.but(progress=starting_point(task))
    return saving.change(play, task, f"Set {counted(len(task.goals), 'goal')}.")


def pause(play: Play, task: Task) -> Task:
    play.require_gm()
    if task.status is not Status.LIVE:
        raise Refusal(f"{task.name} is already {task.status.value}. See its card in /gm.")
    return saving.change(play, task.but(status=Status.PAUSED), "Paused.", said="Paused by the GM.")


def resume(play: Play, task: Task) -> Task:
    """Resume a paused task, or open a hidden one."""
    play.require_gm()
    if task.status is Status.LIVE:
        raise Refusal(f"{task.name} is already live. See its card in /gm.")
    live = task.but(status=Status.LIVE, lacks=())
    if task.status is Status.HIDDEN:
        if fold(task.name) in map(fold, find.shown_in(play, task.channel_id)):
            raise Refusal(f"Another task there is called {task.name}. Finish or abandon it first.")
        create.require_free_name(play, live)
        live = races.withdrawn(play, live)
        return saving.change(play, live, "Opened.", said=create.opening(live))
    said = (
        "Resumed. A setback still waits for the GM." if task.awaits_setback else "Work can go on."
    )
    return saving.change(play, live, "Resumed.", said=said)


def finish(play: Play, task: Task) -> Task:
    play.require_gm()
    if task.status is Status.HIDDEN:
        raise Refusal(f"{task.name} is still hidden. Open it first, or abandon it.")
    if task.repeats and not (task.taken or task.progress > 0):  # between two batches
        ended = task.but(status=Status.DONE, mishaps=(), lacks=())
        return saving.change(play, ended, "Finished it by hand.", said="Ended by the GM.")
    Batches(task, goods.stock_for(play, task)).require_goods()
    task = task.but(repeat=task.batches + 1)
    if unfound := [goal.name for goal in task.goals if not goal.found]:
        announce, withhold = "Finish, and tell the table", "Finish, and keep them secret"
        if not ask_whether(play, f"Not found yet: {listed(unfound)}.", announce, withhold):
            stock = goods.stock_for(play, task)
            task, _ending = Batches(task, stock).finished(task)
            goods.keep(play, task, stock, tell_table=True)
            ended = task.but(status=Status.DONE, mishaps=())
            return saving.change(play, ended, "Finished it by hand.", said="Ended by the GM.")
    passed = tuple(m for m in task.milestones if m.reached)  # the rest never came to pass
    done = task.but(progress=max(task.progress, task.points), hopeless=False, milestones=passed)
    return saving.change(play, done, "Finished it by hand.")


def abandon(play: Play, task: Task) -> Task:
    play.require_gm()
    said = "" if task.status is Status.HIDDEN else "Abandoned."
    goods.offer_back(play, task)
    task = races.withdrawn(play, task)
    return saving.change(
        play, task.but(status=Status.ABANDONED, mishaps=()), "Abandoned.", said=said
    )


def _require_some_left(task: Task, points: int) -> None:
    if points <= task.progress:
        raise Refusal(
            f"Progress is already {task.progress:,}, so a total of {points:,} would end it. "
            "To do that, use Finish."
        )
