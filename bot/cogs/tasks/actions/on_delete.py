"""What becomes of a deleted character's tasks."""

from collections.abc import Collection

from bot.core.play import Play
from rules.tasks import team
from rules.tasks.finds import TaskFind, finds_shelf
from rules.tasks.task import Task


def forget_finds(play: Play, keys: Collection[str]) -> None:
    play.records.delete(
        *(find for key in keys for find in play.records.shelf(TaskFind, finds_shelf(key)))
    )


def drop_workers(play: Play, keys: Collection[str]) -> None:
    """That they have rolled this round is remembered, or deleting would be a reroll."""
    for task in play.records.mentioning(Task, keys):
        if task.status.is_over:
            continue
        without = team.leave(task, *keys)
        departures = tuple(
            gone.but(gross=0) if gone.character in keys else gone for gone in without.departures
        )
        if (without := without.but(departures=departures)) != task:
            play.records.save(without)
            play.card(without)
