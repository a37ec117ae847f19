"""Hidden rivals, which follow every change to the task that they race."""

from collections.abc import Iterator

from bot.cogs.tasks.actions import people
from bot.core.play import Play
from rules.calendar import races
from rules.characters import Character
from rules.tasks.task import RaceResult, RivalStanding, Status, Task


def entered(play: Play, rival: Task, raced: Task) -> Task:
    """The raced task notes its rivals, so that work on any other task need not look for them."""
    rival = races.racing(rival, raced)
    play.records.save(raced.but(rivals=(*raced.rivals, rival.key)))
    play.card(raced)
    return rival


def withdrawn(play: Play, rival: Task) -> Task:
    """A rival that is opened to players, or abandoned, races no more."""
    if raced := _raced_by(play, rival):
        raced = raced.but(rivals=tuple(key for key in raced.rivals if key != rival.key))
        play.records.save(raced)
        play.card(note_standings(play, raced))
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


def note_standings(play: Play, task: Task) -> Task:
    """After a change to either side, keep the raced task's card current. Gives `task` as it is."""
    raced = _raced_by(play, task) or task
    if not (raced.rivals or raced.standings):
        return task
    standings = tuple(
        RivalStanding(name=each.name, progress=each.progress, points=each.points)
        for each in rivals_of(play, raced)
        if each.status in (Status.HIDDEN, Status.DONE)
    )
    if standings != raced.standings:
        play.records.save(raced := raced.but(standings=standings))
        play.card(raced)
    return raced if raced.key == task.key else task


def _raced_by(play: Play, rival: Task) -> Task | None:
    return play.records.get(Task, rival.race.against) if rival.race else None
