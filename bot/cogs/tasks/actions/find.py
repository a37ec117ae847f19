"""Finding tasks and presets. For a player, a hidden task does not exist."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.cast import own_keys
from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from bot.core.questions import ask
from rules.errors import Refusal
from rules.tasks import team
from rules.tasks.batches import making_seen
from rules.tasks.finds import news_so_far
from rules.tasks.presets import PRESETS
from rules.tasks.progress import progress_text
from rules.tasks.seen import Offer, TaskSeen
from rules.tasks.shifts import needs_handover
from rules.tasks.task import OVER_SHELF, Preset, Status, Task, TaskPlan, Visibility, state_of
from rules.text.names import choose, fold, matches
from storage import ended_tasks
from storage.names import Names
from storage.records import address_of

SEE_LIST = "See /task list."
ENDED_KEPT_IN_REACH = 50


def in_channel(play: Play, channel_id: int) -> list[Task]:
    return play.records.shelf(Task, f"channel:{channel_id}")


def here(play: Play) -> dict[str, Task]:
    """The tasks that can be worked on in this channel."""
    play.require_campaign()
    return shown_in(play, play.caller.channel_id)


def shown_in(play: Play, channel_id: int) -> dict[str, Task]:
    tasks = in_channel(play, channel_id)
    return {task.name: task for task in tasks if task.status is not Status.HIDDEN}


def reachable(play: Play, search: cast.Search = Names.all) -> dict[str, Task]:
    """The unfinished tasks that the caller may name: for a GM, all that the search finds."""
    if not play.is_gm:
        return here(play)
    found = search(play.records.names(Task, except_shelf=OVER_SHELF))
    tasks = play.records.many(Task, sorted({each.key for each in found}))
    return by_name(sorted(tasks, key=lambda task: task.channel_id != play.caller.channel_id))


def ended(play: Play, typed: str = "") -> dict[str, Task]:
    """The tasks that are over and that `typed` may mean, or else the latest. Newest first."""
    play.require_gm()
    unit, most = play.unit, ENDED_KEPT_IN_REACH
    found = [*ended_tasks.called(unit, typed, most), *ended_tasks.like(unit, typed, most)]
    if numbered := re.fullmatch(r"(.+) \((\d{1,4})\)?", typed.strip()):
        found += ended_tasks.called(unit, numbered[1], int(numbered[2]))
    tasks = {task.key: task for task in found or ended_tasks.like(unit, "", most)}
    return by_name(sorted(tasks.values(), key=lambda task: (-task.last_entry, task.key)))


def ended_here(play: Play) -> list[Task]:
    """The latest tasks to end in this channel that its players knew of, newest first."""
    play.require_campaign()
    tasks = ended_tasks.newest_in(play.unit, play.caller.channel_id, ENDED_KEPT_IN_REACH)
    # Release 0.1.0 did not note which were abandoned while hidden, but nobody had worked on those.
    return [task for task in tasks if task.rounds or task.status is not Status.ABANDONED]


def showable(play: Play) -> dict[str, Task]:
    """What /task show offers: unfinished tasks, and then those that have ended here."""
    return by_name([*reachable(play).values(), *ended_here(play)])


def named(play: Play, typed: str | None) -> Task:
    """The task with this name or, given none, the channel's only one. Otherwise it asks."""
    if typed:
        return cast.chosen(typed, partial(reachable, play), "task", SEE_LIST)
    tasks = reachable(play)
    local = [name for name, task in tasks.items() if task.channel_id == play.caller.channel_id]
    if not tasks:
        raise Refusal("No task is under way here. Start one with /work, or /task new for a GM.")
    return tasks[local[0] if len(local) == 1 else ask(play, "Which task?", local or list(tasks))]


def for_gm(play: Play, typed: str | None) -> Task:
    play.require_gm()
    return named(play, typed)


def to_show(play: Play, typed: str | None) -> Task | TaskSeen:
    """With no name, a task that is under way or else the last to end here."""
    live = reachable(play, cast.matching(typed) if typed else Names.all)
    if typed and not matches(typed, live):
        everything = (ended(play, typed) if play.is_gm else {}) | showable(play)
        task = choose(typed, everything, "task", SEE_LIST)
    elif not (typed or live) and (over := ended_here(play)):
        task = over[0]
    else:
        task = named(play, typed)
    return task if play.is_gm else seen(play, task)


def any_for_gm(play: Play, typed: str | None) -> Task:
    """An unfinished task or, if none has that name, one that is over."""
    play.require_gm()
    if typed and not matches(typed, reachable(play, cast.matching(typed))):
        return choose(typed, ended(play, typed) | reachable(play), "task", SEE_LIST)
    return named(play, typed)


def by_key(play: Play, key: str) -> Task:
    """The unfinished task that a button belongs to."""
    task = play.records.get(Task, key)
    if task is None or (task.status is Status.HIDDEN and not play.is_gm):
        raise Refusal(f"That task no longer exists. {SEE_LIST}")
    if task.status.is_over:
        raise Refusal(f"{task.name} is over ({task.status.value}). {SEE_LIST}")
    return task


def by_key_for_gm(play: Play, key: str) -> Task:
    play.require_gm()
    return by_key(play, key)


def presets(play: Play) -> dict[str, TaskPlan]:
    """A campaign's own preset takes the place of a ready-made one of the same name."""
    saved = [p for p in play.records.shelf(Preset, "presets") if play.is_gm or not p.private]
    return {p.name: p for p in {fold(p.name): p for p in (*PRESETS.values(), *saved)}.values()}


def workable(play: Play) -> dict[str, TaskPlan]:
    """What /work may name: this channel's tasks, and then presets."""
    tasks = here(play)
    taken = {fold(name) for name in tasks}
    return {**tasks, **{n: plan for n, plan in presets(play).items() if fold(n) not in taken}}


def seen(play: Play, task: Task) -> TaskSeen:
    """What the caller may know of a task as a player, with their own running totals."""
    shows_totals = task.visibility is Visibility.OPEN
    own = set(own_keys(play))
    leader = task.worker(task.leader)
    using = tuple((w.name, w.choice) for w in task.workers if w.choice and w.character in own)
    return TaskSeen(
        key=task.key,
        is_project=task.schedule is not None,
        name=task.name,
        skill=task.skills_text,
        attribute=task.attributes_text,
        own_skills=using,
        choices=tuple(each.title for each in task.skills if using and not task.status.is_over),
        interval=task.interval,
        elapsed=task.elapsed,
        state=state_of(task),
        workers=roster_names(task),
        leader=leader.name if leader else None,
        modifiers=tuple(str(modifier) for modifier in task.in_force if not modifier.hidden),
        news=tuple(news_so_far(task)),
        offers=() if task.status.is_over else _own_offers(task, own),
        making=making_seen(task),
        own_totals=tuple(
            (w.name, w.gross)
            for w in task.workers
            if shows_totals and w.works and w.character in own
        ),
    )


def _own_offers(task: Task, own: set[str]) -> tuple[Offer, ...]:
    step = team.next_step(task)
    is_on_it = any(worker.character in own for worker in task.workers)
    leave: tuple[Offer, ...] = ("leave",) if is_on_it else ()
    if step in ("nothing", "handover"):
        return (step, *leave)
    if step == "lead" or task.leader in own:
        return (step, "round", *leave)
    return ("round", *leave)


def roster_names(task: Task) -> tuple[str, ...]:
    """The workers, with each crew as one name."""
    crews = Counter(worker.crew for worker in task.workers if worker.crew)
    others = [
        worker.name + (" (standing order)" if worker.standing else "")
        for worker in task.workers
        if worker.works and not worker.crew
    ]
    return (*others, *(f"{name} ×{count}" for name, count in crews.items()))


@on_desk
def desk_items(play: Play) -> Iterable[DeskItem]:
    for name, task in reachable(play).items():
        status = f"{progress_text(task.progress, task.points)} · {state_of(task)}"
        decision = task.awaits_setback or needs_handover(task)
        is_idle = task.status is Status.HIDDEN and not (task.schedule or task.race)
        yield DeskItem(address_of(task), name, status, task.channel_id, decision, is_idle)


def by_name(tasks: Iterable[Task]) -> dict[str, Task]:
    """Tasks of the same name are numbered from the second on."""
    uses: Counter[str] = Counter()
    found = {}
    for task in tasks:
        uses[fold(task.name)] += 1
        number = uses[fold(task.name)]
        found[task.name if number == 1 else f"{task.name} ({number})"] = task
    return found


def to_work_on(play: Play, typed: str) -> TaskPlan:
    """The name of a task that has ended, such as lock, is not the start of the preset lockpick."""
    plans = workable(play)
    if not any(isinstance(plans[n], Task) or fold(n) == fold(typed) for n in matches(typed, plans)):
        for task in ended_here(play):
            if fold(task.name) == fold(typed):
                raise Refusal(f"{task.name} is over ({task.status.value}). See /task show.")
    advice = "Pick one from the list: each channel and thread has its own. A GM can use /task new."
    return choose(typed, plans, "task or preset", advice)
