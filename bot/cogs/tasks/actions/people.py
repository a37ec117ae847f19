"""What tasks have to do with what happens to their people."""

from collections.abc import Collection, Iterator, Mapping

from bot.cogs.characters.actions import conditions
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.tasks.lapses import after_work
from rules.tasks.task import OVER_SHELF, Status, Task


@conditions.known_in
def _at_work_in(play: Play, keys: Collection[str]) -> Iterator[tuple[str, int]]:
    wanted = set(keys)
    for task in play.records.all(Task, OVER_SHELF, only=lambda t: t.status is not Status.HIDDEN):
        yield from ((w.character, task.channel_id) for w in task.workers if w.character in wanted)


def absent_from(task: Task, people: Mapping[str, Character], now: int) -> dict[str, float]:
    """Those who give no hours to a task that is off the calendar.

    A hurt character whose player rolls for them goes on: to pick a lock is no day's work.
    """
    by_order = {worker.character for worker in task.workers if worker.standing}
    return {
        key: 0
        for key, each in people.items()
        if each.condition.is_away(now)
        or (each.condition.is_resting and (key in by_order or each.owner_id is None))
    }


def require_fit_for(project: Task, character: Character, now: int) -> None:
    if character.condition.is_absent(now):
        state = "away" if character.condition.is_away(now) else "hurt and resting"
        raise Refusal(
            f"{character.name} is {state}, and gives {project.name} no hours. "
            "A GM can send them back to work from /condition."
        )


def spend_time(play: Play, before: Task, after: Task) -> None:
    """The time that a task has taken comes off its people's modifiers."""
    for each in play.records.many(Character, [worker.character for worker in after.workers]):
        if (
            each.condition.modifiers
            and (later := after_work(each, before, after, play.now)) != each
        ):
            play.records.save(later)
