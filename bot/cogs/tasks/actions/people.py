"""What tasks have to do with what happens to their people."""

from collections.abc import Collection, Iterator

from bot.cogs.characters.actions import conditions
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.play import Play
from rules.tasks.task import Status


@conditions.known_in
def _at_work_in(play: Play, keys: Collection[str]) -> Iterator[tuple[str, int]]:
    wanted = set(keys)
    for task in unfinished(play, only=lambda task: task.status is not Status.HIDDEN):
        yield from ((w.character, task.channel_id) for w in task.workers if w.character in wanted)
