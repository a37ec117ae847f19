"""Telling the table how a task really went, once it is over."""

from bot.cogs.tasks.actions import find
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.questions import ask
from rules.errors import Refusal
from rules.tasks.reveal import TaskMoment, revealed, steps_of
from rules.tasks.task import Task
from rules.text.names import choose, matches
from storage import ended_tasks, journal
from storage.records import address_of


def by_name(play: Play, typed: str | None) -> Task:
    """The task with this name or, given none, the last one to end in this channel."""
    play.require_gm()
    if typed:
        ended = find.ended(play, typed)
        if not matches(typed, ended) and matches(typed, find.reachable(play)):
            return _reveal(play, find.named(play, typed))
        return _reveal(play, choose(typed, ended, "ended task", "Pick one from the list."))
    for task in ended_tasks.newest_in(play.unit, play.caller.channel_id, 1, with_hidden=True):
        return _reveal(play, task)
    raise Refusal("No task has ended in this channel. Name one, or end one with /task end.")


def by_key(play: Play, key: str) -> Task:
    play.require_gm()
    task = existing(play, Task, key, f"That task no longer exists. {find.SEE_LIST}")
    return _reveal(play, task)


def _reveal(play: Play, task: Task) -> Task:
    if not task.status.is_over:
        raise Refusal(f"{task.name} is not over, so its total is secret. Use /task end first.")
    if not task.rounds:
        raise Refusal(f"Nobody worked on {task.name}, so there is no story. See /task show.")
    play.once(f"reveal {task.key}", f"{task.name} has already been revealed. It is in /log.")
    with_setbacks = True
    if task.has_wrong_result:
        prompt = f"A result of {task.name} is wrong, and its setbacks would hint at that."
        with_setbacks = ask(play, prompt, ["Leave the setbacks out", "Show them"]) == "Show them"
    address = address_of(task)
    entries = journal.about(play.unit, address)
    # Each entry is let go once it is read, since a single shift can hold 200,000 rolls.
    history = list(steps_of(event for _ in range(len(entries)) for event in entries.pop().events))
    if schedule := task.race.pace if task.race else task.schedule:
        # the clock's work is in no entry of the task's own
        by_clock = [TaskMoment(*moment) for moment in schedule.trail]
        history = sorted([*by_clock, *history], key=lambda moment: moment.elapsed)
    play.claim(str(address))  # undoing the task's end must take this back too
    play.announce(revealed(task, history, with_setbacks=with_setbacks), channel_id=task.channel_id)
    return task
