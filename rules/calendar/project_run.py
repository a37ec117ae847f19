"""One project while the clock works it: how many rounds each day has, and what they come to."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rules.calendar.crews import Staffing
from rules.calendar.events import CalendarEvent, under
from rules.calendar.projects import after_a_stalled_day, round_length, schedule_of, time_in_hand
from rules.calendar.reports import DatedNews, Output, ProjectReport, Tally
from rules.characters import Character
from rules.dice import Dice
from rules.learning.settings import Rust
from rules.spans import WORKING_DAY
from rules.stores.stock import Stock
from rules.stores.upkeep import QUIET_DAYS
from rules.tasks import setbacks, shifts
from rules.tasks.reveal import TaskMoment
from rules.tasks.rolling import on_tables
from rules.tasks.site import Site
from rules.tasks.task import Phase, SetbackPolicy, Status, Task, Worker

SETBACKS_NAMED = 3  # and as many stalls
TRAIL = 60  # moments that are kept of a project's story, however long it is


class OwnDice:
    """One project's dice. In tests, a hidden project's rolls then never shift another's."""

    def __init__(self, dice: Dice, project: str) -> None:
        self._dice, self._project = dice, project

    def roll(self, count: int, purpose: str) -> int:
        return self._dice.roll(count, f"{purpose} on {self._project}")

    def below(self, limit: int, purpose: str) -> int:
        return self._dice.below(limit, f"{purpose} on {self._project}")


class ProjectRun:
    """Call `staff` whenever its people change, `work_day` for each day, and then `close`."""

    def __init__(
        self, project: Task, dice: Dice, rust: Rust, *, asks: bool, stock: Stock | None = None
    ) -> None:
        """Unless the clock will stop to ask the GM, the policy `ask` counts as `mild`."""
        self.before, self._dice = project, OwnDice(dice, project.name)
        self._is_hidden = project.status is Status.HIDDEN
        if project.setbacks is SetbackPolicy.ASK and (self._is_hidden or not asks):
            project = project.but(setbacks=SetbackPolicy.MILD)
        self._site, self._staffing = Site(project, self._dice, stock), Staffing(rust)
        self._time, self._length = time_in_hand(project), round_length(project)
        self._rested = schedule_of(project).rested
        self._count: dict[str, int] = dict(Tally())
        self._news: list[DatedNews] = []
        self._first_day = self._day = 0
        schedule = schedule_of(project)
        self._last_round = schedule.last_round if project.elapsed == schedule.counted else 0
        self._trail = [TaskMoment(*moment) for moment in schedule.trail]
        self._stalled_for, self._stalled_in = schedule.stalled_for, schedule.stalled_in
        self._stalled_days, self._lacked = 0, dict[str, None]()

    @property
    def task(self) -> Task:
        """The project as it now stands."""
        return self._site.task

    @property
    def is_over(self) -> bool:
        return self._site.is_over

    def has_goods(self) -> bool:
        return self._site.batches.has_goods()

    def staff(
        self,
        booked: Sequence[Worker],
        people: Mapping[str, Character],
        now: int,
        in_force: Sequence[CalendarEvent] = (),
    ) -> None:
        force = self._staffing.crew(under(self.before, in_force), booked, people, now)
        self._site.staff(force)
        self._count["people"] = max(self._count["people"], force.people)

    def work_day(self, day: int, time: int = WORKING_DAY) -> bool:
        """True if there is news that the table may hear: only that may stop the clock."""
        site, rounds_before = self._site, self._site.rounds
        self._day = day
        self._time += time
        if not self._first_day:
            self._first_day = day
            self._take_over()
        while self._time >= self._length and not site.is_over and site.batches.has_goods():
            self._time -= self._length
            self._play_round()
        if site.batches.lacks:
            self._time = min(self._time, self._time % self._length)  # the rest of the day is lost
            self._note_stall()
        if site.rounds > rounds_before:
            moment = TaskMoment(site.elapsed, site.progress, site.points, len(site.mishaps))
            self._trail.append(moment)
        return bool(site.news) and self._note_news()

    def stalled_day(self, day: int) -> bool:
        """It lacks goods, so nobody comes. True as for `work_day`."""
        self._day = day
        self._time = after_a_stalled_day(self._time)
        self._stalled_days += 1
        self._note_stall()
        return bool(self._site.news) and self._note_news()

    def rest_day(self, day: int) -> bool:
        """Nobody works, but it wins back as much as in a working day. True as for `work_day`."""
        site = self._site
        self._day = day
        if self.before.regeneration:
            rounds, self._rested = divmod(self._rested + WORKING_DAY, self._length)
            self._count["won_back"] += sum(site.regenerate() for _ in range(rounds))
        return bool(site.news) and self._note_news()

    def close(self, people: Mapping[str, Character]) -> tuple[Task, ProjectReport]:
        """The project to save, and what happened to it. Lessons are for the caller to add."""
        if self._site.batches.lacks:  # the last day's yields may have ended that
            self.has_goods()
        before, task, made = self.before, self._site.close(), self._site.made
        task = task.but(
            setbacks=before.setbacks,
            last_roll=before.last_roll if task.elapsed == before.elapsed else None,
            schedule=schedule_of(task).but(
                carried=self._time,
                rested=self._rested,
                counted=task.elapsed,
                last_round=self._last_round,
                trail=_thinned(self._trail),
                stalled_for=self._stalled_for,
                stalled_in=self._stalled_in,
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
            first_day=self._first_day or self._day,
            last_day=self._day,
            spent=task.elapsed - before.elapsed,
            elapsed=task.elapsed,
            tally=Tally(**self._count).but(
                gross=sum(made.values()), rounds=task.rounds - before.rounds
            ),
            party=tuple((people[k].name, made[k]) for k in made if people[k].owner_id),
            news=tuple(self._news),
            progress_before=before.progress,
            progress=task.progress,
            points_before=before.points,
            points=task.points,
            waits_for_gm=task.awaits_setback,
            output=self._output() if task.uses or task.yields or task.repeats else None,
        )

    def _output(self) -> Output:
        before, batches = self.before, self._site.batches
        return Output(
            store=before.store_in_use,
            repeats=before.repeats,
            batches=batches.done - before.batches,
            goods=batches.moved,
            stalled_days=self._stalled_days,
            lacked=tuple(self._lacked),
            spoiled=batches.spoiled - before.spoiled,
        )

    def _note_stall(self) -> None:
        """One that lives from hand to mouth stalls every day, and that is news only once."""
        site, lacks = self._site, self._site.batches.lacks
        if (site.rounds - self._stalled_in) * self._length > QUIET_DAYS * WORKING_DAY:
            self._stalled_for = ()
        if not set(lacks) <= set(self._stalled_for):
            site.news.append(site.batches.stall_news())
            self._stalled_for = tuple(dict.fromkeys(self._stalled_for + lacks))
        self._stalled_in = site.rounds
        self._lacked |= dict.fromkeys(lacks)

    def _take_over(self) -> None:
        """Settle whatever play by hand left waiting, since no project is left behind the others."""
        site = self._site
        site.keep(setbacks.made_mild(site.task, self._dice))
        if site.phase is Phase.OPEN:
            self._play_round()
        site.open_round()
        if shifts.needs_handover(site.task) and not site.is_over:
            site.keep(shifts.confer(site.task, self._dice))
            self._time -= shifts.CONFERENCE

    def _play_round(self) -> None:
        site, count = self._site, self._count
        site.begin_round()
        self._last_round = 0
        if done := site.work(on_tables):
            self._last_round = sum(done.made)
            count["rolls"] += len(done.made)
            count["failures"] += done.made.count(0)
            count["halved"] += done.is_halved
        count["won_back"] += site.end_round()
        site.open_round()

    def _note_news(self) -> bool:
        """Date the day's news. True if the table hears of more than a mild setback."""
        site = self._site
        stops = len(site.news) > len(site.mishaps) or site.awaits_setback
        for news in site.news:
            self._count["setbacks"] += news.kind == "setback"
            alike = sum(each.news.kind == news.kind for each in self._news)
            if news.kind not in ("setback", "stall") or alike < SETBACKS_NAMED:
                self._news.append(DatedNews(self._day, news))
        site.news, site.mishaps = [], []
        return stops and not self._is_hidden


def _thinned(trail: list[TaskMoment]) -> tuple[tuple[int, int, int, int], ...]:
    """The last moment of each equal stretch of time, with all the setbacks of that stretch."""
    stretch = trail[-1].elapsed // TRAIL + 1 if trail else 1
    kept = []
    for _, alike in groupby(trail, key=lambda moment: moment.elapsed // stretch):
        moments = list(alike)
        kept.append((*moments[-1][:3], sum(moment.setbacks for moment in moments)))
    return tuple(kept)
