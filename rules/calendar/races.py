"""A race: a hidden rival is worked for as much game time as the task that it races spends."""

from collections.abc import Mapping

from rules.calendar.project_run import ProjectRun
from rules.calendar.projects import round_length, worked_since
from rules.calendar.snapshot import ROLLS_A_ROUND_COSTS
from rules.characters import Character
from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.settings import Rust
from rules.marks import RecordKey, Writing
from rules.model import Event
from rules.spans import span_text
from rules.tasks.seen import News
from rules.tasks.task import Phase, Race, RaceResult, Schedule, Status, Task

MAX_RIVALS = 5  # of one task
MAX_ROUNDS_TO_ONE = 60  # a rival's, in one round of the task that it races
_MAX_ROLLS_AT_ONCE = 5_000_000  # any time beyond these stays in hand for the next go


class RivalWorked(Event, stored_as="task.rival_worked"):
    """Players are told nothing of it."""

    rival_key: RecordKey
    rival: Writing
    against: Writing
    rounds: int
    progress_before: int
    progress: int
    points: int
    setbacks: int
    news: tuple[News, ...]  # its milestones and goals
    result: RaceResult


def racing(rival: Task, raced: Task) -> Task:
    """The race starts now. Time that the raced task has already spent gives the rival nothing."""
    if raced.race:
        raise Refusal(f"{raced.name} is itself a rival. Name the task that it races.")
    if len(raced.rivals) >= MAX_RIVALS:
        raise Refusal(f"A task can have {MAX_RIVALS} rivals. Add people to one of them instead.")
    if not any(worker.works for worker in rival.workers):
        raise Refusal("A rival needs someone to work on it. Give a crew, or an NPC as the crew.")
    require_similar_rounds(rival, raced)
    pace = Schedule(counted=rival.elapsed)
    return rival.but(
        race=Race(against=raced.key, name=raced.name, counted=raced.elapsed, pace=pace)
    )


def require_similar_rounds(rival: Task, raced: Task) -> None:
    if round_length(raced) > MAX_ROUNDS_TO_ONE * round_length(rival):
        raise Refusal(
            f"A round of {raced.name} would be over {MAX_ROUNDS_TO_ONE} rounds of its rival "
            f"{rival.name}, at {span_text(rival.interval)} each. Bring their intervals closer."
        )


def keep_pace(
    rival: Task, raced: Task, people: Mapping[str, Character], dice: Dice, now: int = 0
) -> tuple[Task, RivalWorked] | None:
    """Bring a rival level in time with the task that it races. None if nothing has changed."""
    race = rival.race
    if race is None or (rival.status.is_over and rival.status is not Status.DONE):
        return None
    after, news = rival, tuple[News, ...]()
    if rival.status is Status.HIDDEN and raced.elapsed != race.counted:
        after, race, news = _worked(rival, race, raced, people, dice, now)
    after = after.but(race=race.but(result=_result(after, race, raced)))
    if after == rival:
        return None
    return after, RivalWorked(
        rival_key=rival.key,
        rival=rival.name,
        against=raced.name,
        rounds=after.rounds - rival.rounds,
        progress_before=rival.progress,
        progress=after.progress,
        points=after.points,
        setbacks=after.mishap_count - rival.mishap_count,
        news=news,
        result=_result(after, race, raced),
    )


def _worked(
    rival: Task, race: Race, raced: Task, people: Mapping[str, Character], dice: Dice, now: int
) -> tuple[Task, Race, tuple[News, ...]]:
    """It is played as the clock plays a hidden project: with dice of its own, and no pauses."""
    time = _time_in_hand(race, raced)
    most_rounds = _MAX_ROLLS_AT_ONCE // (len(rival.workers) + ROLLS_A_ROUND_COSTS)
    usable = min(time, most_rounds * round_length(rival))
    site = ProjectRun(rival.but(schedule=race.pace.but(carried=0)), dice, Rust.OFF, asks=False)
    site.staff([w for w in rival.workers if w.character in people], people, now)
    site.work_day(1, usable)
    after, report = site.close(people)
    pace = after.schedule or race.pace
    race = race.but(counted=raced.elapsed, pace=pace.but(carried=pace.carried + time - usable))
    news = tuple(each.news for each in report.news if each.news.kind in ("milestone", "goal"))
    return after.but(schedule=None), race, news


def _time_in_hand(race: Race, raced: Task) -> int:
    """Working time that the rival has not used. Once it is done, this is its lead."""
    return race.pace.carried + worked_since(raced, race.counted)


def _result(rival: Task, race: Race, raced: Task) -> RaceResult:
    """If both finish in the same round of the raced task, it is a tie."""
    if rival.status is Status.DONE:
        if _time_in_hand(race, raced) >= round_length(raced):
            return RaceResult.WON
        if raced.status is Status.DONE:
            return RaceResult.TIE
        may_still_tie = raced.phase is Phase.OPEN and not raced.status.is_over
        return RaceResult.WON_OR_TIE if may_still_tie else RaceResult.WON
    if rival.status.is_over:
        return RaceResult.FAILED
    if raced.status.is_over:
        return RaceResult.BEATEN if raced.status is Status.DONE else RaceResult.CALLED_OFF
    return RaceResult.RUNNING
