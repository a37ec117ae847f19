"""Hidden rivals, which follow every change to the task that they race."""

from collections.abc import Iterator

from bot.cogs.tasks.actions import people
from bot.core.play import Play
from rules.calendar import races
from rules.characters import Character
from rules.tasks.task import RaceResult, Task


def entered(play: Play, rival: Task, raced: Task) -> Task:
    """The raced task notes its rivals, so that work on any other task need not look for them."""
    rival = races.racing(rival, raced)
    play.records.save(raced.but(rivals=(*raced.rivals, rival.key)))
    play.card(raced)
    return rival


def withdrawn(play: Play, rival: Task) -> Task:
    """A rival that is opened to players, or abandoned, races no more."""
    if raced := _raced_by(play, rival):
        play.records.save(raced.but(rivals=tuple(key for key in raced.rivals if key != rival.key)))
        play.card(raced)
    return rival.but(race=None)


def require_similar_rounds(play: Play, task: Task) -> None:
    if raced := _raced_by(play, task):
        races.require_similar_rounds(task, raced)
    for rival in rivals_of(play, task):
        if not rival.status.is_over:
            races.require_similar_rounds(rival, task)


def rivals_of(play: Play, raced: Task) -> list[Task]:
    return play.records.many(Task, raced.rivals) if raced.rivals else []


def keeping_pace(play: Play, raced: Task) -> Iterator[Task]:
    """The rivals that have changed, for the caller to save.

    This runs inside a player's action, so it must never ask a question or refuse.
    """
    for rival in rivals_of(play, raced):
        crew = play.records.many(Character, [worker.character for worker in rival.workers])
        at_hand = {each.key: each for each in crew if not each.condition.is_absent(play.now)}
        if moved := races.keep_pace(rival, raced, at_hand, play.dice, play.now):
            after, worked = moved
            people.spend_time(play, rival, after)
            play.log(worked, channel_id=raced.channel_id)
            was = rival.race.result if rival.race else RaceResult.RUNNING
            if worked.news or worked.result is not was:
                play.tell_gms(worked)
            yield after


def _raced_by(play: Play, rival: Task) -> Task | None:
    return play.records.get(Task, rival.race.against) if rival.race else None
