"""Saving a task, with all that must follow any change to one."""

from typing import Literal

from bot.actions.play import Play
from rules.names import fold
from rules.tasks import team
from rules.tasks.progress import news_of
from rules.tasks.reports import Changed, ended
from rules.tasks.seen import News, Offer, TaskNews
from rules.tasks.task import Status, Task


def save(play: Play, task: Task) -> Task:
    task = task.but(last_entry=play.caller.interaction_id)
    if task.status.is_over and (before := play.records.get(Task, task.key)):
        task = task.but(never_opened=before.never_opened or before.status is Status.HIDDEN)
    play.records.save(task)
    play.card(task)
    if task.status.is_over:
        claim_name(play, task)
        play.tell_gms(ended(task))
    return task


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
    task, news = news_of(task) if task.status in (Status.LIVE, Status.PAUSED) else (task, [])
    news += [News(kind="lost")] if task.status is Status.LOST else []
    step = team.next_step(task)
    offers = step if offers is None or step in ("nothing", "handover") else offers
    for_table = TaskNews(key=task.key, name=task.name, text=said, news=tuple(news), offers=offers)
    changed = Changed(
        task_name=task.name,
        text=text,
        elapsed=task.elapsed,
        progress=task.progress,
        points=task.points,
        kind=kind,
        for_table=for_table if (said or news) and task.status is not Status.HIDDEN else None,
    )
    play.announce(changed, about=task, channel_id=task.channel_id)
    return save(play, task)
