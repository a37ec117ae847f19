"""One project while the clock works it, by the same rules as rounds played by hand."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import add, getitem

from rules.calendar.crews import DayCrew, Labourer, Staffing
from rules.calendar.projects import round_length, schedule_of, time_in_hand
from rules.calendar.reports import DatedNews, ProjectReport, Tally
from rules.characters import Character
from rules.checks import LOWEST_LEVEL, roll_check
from rules.dice import Dice
from rules.learning.settings import Rust
from rules.spans import WORKING_DAY
from rules.tasks import rounds, setbacks, shifts
from rules.tasks.goals import with_total
from rules.tasks.progress import news_of, next_mark, regenerate
from rules.tasks.reveal import TaskMoment
from rules.tasks.seen import News
from rules.tasks.tables import SETBACK, draws
from rules.tasks.task import Phase, SetbackPolicy, Status, Task, Worker, takes_part

SETBACKS_NAMED = 3
TRAIL = 60  # moments that are kept of a project's story, however long it is


class OwnDice:
    """One project's dice. In tests, a hidden project's rolls then never shift another's."""

    def __init__(self, dice: Dice, project: str) -> None:
        self._dice, self._project = dice, project

    def roll(self, count: int, purpose: str) -> int:
        return self._dice.roll(count, f"{purpose} on {self._project}")

    def below(self, limit: int, purpose: str) -> int:
        return self._dice.below(limit, f"{purpose} on {self._project}")


class _Gang:
    """Those who take part in a round, with their tables laid side by side."""

    def __init__(self, labourers: Sequence[Labourer], leader: str | None, rusty: set[str]) -> None:
        self.workers = [each.worker for each in labourers]
        tables = [each.table(rusty=each.worker.character in rusty) for each in labourers]
        self.bounds = [table.bounds for table in tables]
        self.well_led = [table.progress for table in tables]
        self.badly_led = [
            table.progress if worker.character == leader else table.halved
            for worker, table in zip(self.workers, tables, strict=True)
        ]
        self.made = [0] * len(labourers)


class Site:
    """Call `staff` whenever its people change, `work_day` for each day, and then `close`."""

    def __init__(self, project: Task, dice: Dice, rust: Rust, *, asks: bool) -> None:
        """Unless the clock will stop to ask the GM, the policy `ask` counts as `mild`."""
        self.before, self._dice = project, OwnDice(dice, project.name)
        self._is_hidden = project.status is Status.HIDDEN
        if project.setbacks is SetbackPolicy.ASK and (self._is_hidden or not asks):
            project = project.but(setbacks=SetbackPolicy.MILD)
        # Copying a task at every round would be slow, so these three are kept beside it.
        self._task, self._progress, self._rounds = project, project.progress, project.rounds
        self._mark = next_mark(project)
        self._time, self._length = time_in_hand(project), round_length(project)
        self._staffing, self._crew = Staffing(rust), DayCrew()
        self._gangs: dict[tuple[float, ...], _Gang] = {}
        self._hours: list[float] = []
        self._warm: set[str] = set()  # those whose first roll has worn off any rust
        self._leader_is_warm = False
        self._made: Counter[str] = Counter()
        self._count: Counter[str] = Counter()  # the fields of a Tally
        self._news: list[DatedNews] = []
        self._first_day = self._day = 0
        self._last_round = 0 if self._was_played_by_hand() else schedule_of(project).last_round
        self._trail = [TaskMoment(*moment) for moment in schedule_of(project).trail]
        self._has_news = False

    @property
    def task(self) -> Task:
        """The project as it now stands."""
        return self._task.but(progress=self._progress, rounds=self._rounds, elapsed=self._elapsed)

    @property
    def _elapsed(self) -> int:
        return self._task.elapsed + (self._rounds - self._task.rounds) * self._task.interval

    @property
    def is_over(self) -> bool:
        return self._task.status.is_over

    def staff(self, booked: Sequence[Worker], people: Mapping[str, Character], now: int) -> None:
        self._settle_gangs()
        self._crew = crew = self._staffing.crew(self._task, booked, people, now)
        self._hours = sorted({each.worker.hours for each in crew.labourers})
        self._warm &= {each.worker.character for each in crew.labourers}
        self._leader_is_warm &= crew.leader is not None
        self._count["people"] = max(self._count["people"], crew.people)

    def work_day(self, day: int, time: int = WORKING_DAY) -> bool:
        """True if there is news that the table may hear: only that may stop the clock."""
        self._day, self._has_news = day, False
        self._time += time
        rounds_before, setbacks_before = self._rounds, self._count["setbacks"]
        if not self._first_day:
            self._first_day = day
            self._take_over()
        while self._time >= self._length and not self.is_over:
            self._time -= self._length
            self._rounds += 1
            self._count["rounds"] += 1
            self._play_round(self._gang())
        if self._rounds > rounds_before:
            struck = self._count["setbacks"] - setbacks_before
            self._trail.append(TaskMoment(self._elapsed, self._progress, self._task.points, struck))
        return self._has_news and not self._is_hidden

    def close(self, people: Mapping[str, Character]) -> tuple[Task, ProjectReport]:
        """The project to save, and what happened to it. Lessons are for the caller to add."""
        self._settle_gangs()
        before, task, made = self.before, self.task, self._made
        task = task.but(
            setbacks=before.setbacks,
            last_roll=before.last_roll if task.elapsed == before.elapsed else None,
            workers=tuple(w.but(gross=w.gross + made[w.character]) for w in task.workers),
            schedule=schedule_of(task).but(
                carried=self._time,
                counted=task.elapsed,
                last_round=self._last_round,
                trail=_thinned(self._trail),
            ),
        )
        return task, ProjectReport(
            task_key=task.key,
            task_name=task.name,
            channel_id=task.channel_id,
            visibility=task.visibility,
            is_hidden=self._is_hidden,
            interval=task.interval,
            status=task.status,
            first_day=self._first_day,
            last_day=self._day,
            spent=task.elapsed - before.elapsed,
            elapsed=task.elapsed,
            tally=Tally(gross=made.total(), **self._count),
            party=tuple((people[k].name, made[k]) for k in made if people[k].owner_id),
            news=tuple(self._news),
            progress_before=before.progress,
            progress=task.progress,
            points_before=before.points,
            points=task.points,
            waits_for_gm=task.awaits_setback,
        )

    def _was_played_by_hand(self) -> bool:
        return self.before.elapsed != schedule_of(self.before).counted

    def _keep(self, task: Task) -> None:
        self._task, self._progress, self._mark = task, task.progress, next_mark(task)

    def _take_over(self) -> None:
        """Settle whatever play by hand left waiting, since no project is left behind the others."""
        self._keep(_with_mild_setbacks(self.task, self._dice))
        if self._task.phase is Phase.OPEN:
            waiting = [each for each in self._present(self._rounds) if not each.worker.rolled]
            self._play_round(self._gang_of(waiting), self._task.well_led)
        self._keep(rounds.open_round(self.task))
        if shifts.needs_handover(self._task) and not self.is_over:
            self._keep(shifts.confer(self.task, self._dice))
            self._time -= shifts.CONFERENCE

    def _present(self, number: int) -> list[Labourer]:
        return [each for each in self._crew.labourers if takes_part(each.worker.hours, number)]

    def _gang(self) -> _Gang:
        present = tuple(hours for hours in self._hours if takes_part(hours, self._rounds))
        return self._gangs.get(present) or self._gang_of(self._present(self._rounds), present)

    def _gang_of(
        self, present: Sequence[Labourer], reuse: tuple[float, ...] | None = None
    ) -> _Gang:
        """Rust lasts for one roll, so a gang with any rust in it serves for one round."""
        rusty = {each.worker.character for each in present if each.rust} - self._warm
        self._warm.update(each.worker.character for each in present)
        gang = _Gang(present, self._task.leader, rusty)
        if reuse is not None and not rusty:
            self._gangs[reuse] = gang
        return gang

    def _settle_gangs(self) -> None:
        for gang in self._gangs.values():
            self._settle(gang)
        self._gangs = {}

    def _settle(self, gang: _Gang) -> None:
        for worker, made in zip(gang.workers, gang.made, strict=True):
            self._made[worker.character] += made

    def _play_round(self, gang: _Gang, well_led: bool | None = None) -> None:
        self._last_round = 0
        if gang.workers:
            self._work(gang, self._lead() if well_led is None else well_led)
            if gang not in self._gangs.values():
                self._settle(gang)
        if self._task.regeneration and not self.is_over:
            self._task, won_back = regenerate(self.task, self._dice)
            self._progress = self._task.progress
            self._count["won_back"] += won_back
            if self.is_over:
                self._tell(News(kind="lost"))

    def _lead(self) -> bool:
        """One Leadership roll a round. No leader, or one who is elsewhere, counts as a failure."""
        crew = self._crew
        if not crew.needs_leader:
            return True
        if crew.leader is None or not takes_part(crew.leader.hours, self._rounds):
            return False
        level = crew.leadership + (0 if self._leader_is_warm else crew.leader_rust)
        self._leader_is_warm = True
        return level >= LOWEST_LEVEL and roll_check(level, self._dice, "leadership").success

    def _work(self, gang: _Gang, well_led: bool) -> None:
        results = list(map(bisect_right, gang.bounds, draws(len(gang.workers), self._dice)))
        made: list[int] = list(map(getitem, gang.well_led if well_led else gang.badly_led, results))
        if SETBACK in results or self._progress + sum(made) >= self._mark:
            made = made[: self._one_by_one(gang.workers, results, made)]
        else:
            self._progress += sum(made)
        gang.made[: len(made)] = map(add, gang.made, made)
        self._last_round = sum(made)
        self._count["rolls"] += len(made)
        self._count["failures"] += made.count(0)
        self._count["halved"] += not well_led

    def _one_by_one(self, workers: list[Worker], results: list[int], made: list[int]) -> int:
        """Play a round in which something happens. Gives how many rolled before it was over."""
        for at, worker in enumerate(workers):
            self._progress += made[at]
            if results[at] == SETBACK:
                self._setback(worker)
            if self._progress >= self._mark:
                task, news = news_of(self.task)
                self._keep(task)
                self._tell(*news)
                if self.is_over:
                    return at + 1
        return len(workers)

    def _setback(self, worker: Worker) -> None:
        if setbacks.policy(self._task) is SetbackPolicy.IGNORE:
            return
        task, mishap = setbacks.strike(self.task, worker.name, self._dice)
        self._keep(task)
        self._has_news |= mishap.blocks
        self._count["setbacks"] += 1
        if self._count["setbacks"] <= SETBACKS_NAMED:
            text = "" if mishap.blocks or mishap.grew else "Something distracts."
            self._news.append(
                DatedNews(self._day, News(kind="setback", name=worker.name, text=text))
            )

    def _tell(self, *news: News) -> None:
        self._news += [DatedNews(self._day, each) for each in news]
        self._has_news |= bool(news)


def _thinned(trail: list[TaskMoment]) -> tuple[tuple[int, int, int, int], ...]:
    """The last moment of each equal stretch of time, with all the setbacks of that stretch."""
    stretch = trail[-1].elapsed // TRAIL + 1 if trail else 1
    kept = []
    for _, alike in groupby(trail, key=lambda moment: moment.elapsed // stretch):
        moments = list(alike)
        kept.append((*moments[-1][:3], sum(moment.setbacks for moment in moments)))
    return tuple(kept)


def _with_mild_setbacks(task: Task, dice: Dice) -> Task:
    """Setbacks that the GM has not chosen become mild ones, which can still be swapped."""
    for mishap in task.mishaps:
        if mishap.blocks:
            grew = setbacks.growth(task) if dice.below(2, "setback") else 0
            mild = mishap.but(blocks=False, grew=grew)
            task = task.but(mishaps=tuple(mild if m == mishap else m for m in task.mishaps))
            task = with_total(task, task.points + grew)
    return task
