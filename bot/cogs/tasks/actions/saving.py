"""Saving a task, with all that must follow any change to one."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Literal

from bot.cogs.tasks.actions import goods, races
from bot.cogs.tasks.actions.scheduling import (
    tell_those_waiting,
    with_todays_events,
    with_waits_noted,
)
from bot.core.play import Play
from bot.core.reactions import Reactions
from rules.characters import Character
from rules.stores.stock import Stock
from rules.tasks import team
from rules.tasks.batches import Batches
from rules.tasks.finds import TaskFind, finds_on
from rules.tasks.progress import news_of
from rules.tasks.reports import Changed, ended
from rules.tasks.seen import News, Offer, TaskNews
from rules.tasks.task import Status, Task
from rules.text.names import fold

# Each is given the task, and its people as they were on that day if the clock finished it.
# It may run inside a player's action, so it must never ask a question or refuse.
on_task_done = Reactions[Callable[[Play, Task, Mapping[str, Character]], None]]()


def save(
    play: Play,
    task: Task,
    finishers: Mapping[str, Character] | None = None,
    *,
    stock: Stock | None = None,
) -> Task:
    """If the clock has ended it, `finishers` are its people as they were on that day.

    `stock` is the one in which play by hand has moved its goods.
    """
    task = with_todays_events(play, with_waits_noted(play, task))
    task = task.but(last_entry=play.caller.interaction_id)
    goods.tell_of_spoiling(play, task)
    if task.status.is_over or finds_on(task):
        before = play.records.get(Task, task.key)
        if before and before.status is Status.HIDDEN:
            task = task.but(never_opened=task.status.is_over)
        if not (task.never_opened or task.status is Status.HIDDEN):
            _note_finds(play, task, already=len(finds_on(before)) if before else 0)
        if task.status is Status.DONE and not (before and before.status.is_over):
            for react in on_task_done:
                react(play, task, finishers or {})
    play.records.save(task)
    play.card(task)
    if stock:
        goods.keep(play, task, stock)
    if task.status.is_over:
        claim_name(play, task)
        if not task.race:  # the GM hears of a rival's end as the result of the race
            play.tell_gms(ended(task))
        tell_those_waiting(play, task, by_hand=finishers is None)
    for rival in races.keeping_pace(play, task):
        save(play, rival)
    return races.note_standings(play, task)


def _note_finds(play: Play, task: Task, already: int) -> None:
    """Each new find goes to everyone on the task, except the members of a crew."""
    finders = [worker.character for worker in task.workers if not worker.crew]
    for news, character in product(finds_on(task)[already:], finders):
        find = TaskFind(
            key=play.new_key(TaskFind),
            character=character,
            task_name=task.name,
            goal=news.name,
            text=news.text,
            order=play.caller.interaction_id,
        )
        play.records.save(find)


def claim_name(play: Play, task: Task) -> None:
    """Undoing a task's end must also undo a later task that took its name."""
    play.claim(f"task {task.channel_id} {fold(task.name)}")


def change(
    play: Play,
    task: Task,
    text: str,
    *,
    said: str = "",
    offers: Offer | None = None,
    kind: Literal["change", "setback", "handover"] = "change",
) -> Task:
    """Save a change and log it. The table hears only `said`, and any news that it brings about.

    The post's buttons are for the task's next step, unless it `offers` something else.
    """
    stock = goods.stock_for(play, task)
    batches, is_under_way = Batches(task, stock), task.status in (Status.LIVE, Status.PAUSED)
    task, news = news_of(task, batches) if is_under_way else (task, [])
    news = batches.news() + news
    news += [News(kind="lost")] if task.status is Status.LOST else []
    step = "nothing" if with_waits_noted(play, task).is_waiting else team.next_step(task)
    offers = step if offers is None or step in ("nothing", "handover") else offers
    for_table = TaskNews(
        key=task.key,
        name=task.name,
        text=said,
        news=tuple(news),
        offers=offers,
        is_over=task.status.is_over,
    )
    changed = Changed(
        task_name=task.name,
        text=text,
        elapsed=task.elapsed,
        progress=task.progress,
        points=task.points,
        kind=kind,
        for_table=for_table if (said or news) and not _is_unknown_to_players(play, task) else None,
    )
    play.announce(changed, about=task, channel_id=task.channel_id)
    return save(play, task, stock=stock)


def _is_unknown_to_players(play: Play, task: Task) -> bool:
    """Whether it is hidden, or is now ending without ever having been opened."""
    last_live = play.records.get(Task, task.key) if task.status.is_over else task
    return last_live is not None and last_live.status is Status.HIDDEN
