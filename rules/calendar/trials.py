"""Playing the calendar to its end in hundreds of trial games at once, for the board.

The engine would take minutes over so many. Here a crew's rolls for a day are drawn as one sum, with
the mean and spread that its workers' tables give. Tests hold the result to the engine's games.
Arrays have a row for each game and a column for each project. Only the worker loads this module.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rules.calendar.board import HORIZON, Finish, ProjectProspect, Prospects, days_to_deadline
from rules.calendar.bookings import Timetable
from rules.calendar.events import under
from rules.calendar.projects import round_length, schedule_of, still_awaited, time_in_hand
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.trial_crews import (
    CrewRound,
    Floats,
    TrialCrew,
    TrialCrews,
    every_claim,
    skills_rolled,
    todays_claims,
)
from rules.calendar.trial_skills import Places, TrialSkills
from rules.spans import WORKING_DAY
from rules.tasks import shifts, team
from rules.tasks.setbacks import GROWS_ONE_IN
from rules.tasks.tables import regeneration_chances
from rules.tasks.task import MAX_POINTS, Phase, SetbackPolicy, Status, Task

MOST_GAMES, FEWEST_GAMES = 1_000, 100
MOST_BOOKINGS = 175_000  # in all the games together, so a larger calendar gets fewer games
_DAYS_TOLD_APART = 180  # then they go by two at a time for as long, then three, and so on
_ROUNDS_TOLD_APART = 8  # in one step, on a project that regenerates between them
_HALF_A_POINT = 0.5  # real progress is in whole points, and a drawn sum is not
_NEVER = 2.0  # as the share of some rounds that it took to finish


def prospects_of(
    snapshot: CalendarSnapshot, deadline: int | None = None, seed: int = 0
) -> Prospects:
    """`deadline`, in days, stands in for the projects' own. One snapshot gives one board."""
    bookings = sum(len(project.workers) + 10 for project in snapshot.projects)
    games = min(max(MOST_BOOKINGS // max(bookings, 1), FEWEST_GAMES), MOST_GAMES)
    trials = _Trials(snapshot, games, np.random.default_rng(seed))
    trials.play()
    found = {}
    for at, project in enumerate(snapshot.projects):
        due = days_to_deadline(project, snapshot.now) if deadline is None else deadline
        found[project.key] = ProjectProspect(
            _finish(trials.done_on[:, at], due),
            likely_start=_day_by(trials.begun_after[:, at], 0.5),
            is_ever_staffed=bool(np.isfinite(trials.begun_after[:, at]).any()),
            loss_chance=float(trials.is_lost[:, at].mean()),
        )
    return Prospects(found, _finish(trials.done_on.max(axis=1, initial=0), deadline), games)


def _finish(days: Floats, deadline: int | None) -> Finish:
    quick, likely, slow = (_day_by(days, share) for share in (0.1, 0.5, 0.9))
    in_time = None if deadline is None else float((days <= deadline).mean())
    return Finish(quick, likely, slow, float(np.isfinite(days).mean()), deadline, in_time)


def _day_by(days: Floats, share: float) -> int | None:
    day = np.sort(days)[int(share * (len(days) - 1))]
    return int(day) if np.isfinite(day) else None


class _Trials:
    def __init__(self, snapshot: CalendarSnapshot, games: int, random: np.random.Generator) -> None:
        self._snapshot, self._random, self._day = snapshot, random, 0
        projects = snapshot.projects
        shape = games, len(projects)

        def each(values: Iterable[float]) -> Floats:
            return np.array(list(values), float)

        self._length = each(map(round_length, projects))
        self._floor = each(project.floor for project in projects)
        self._lost_at = each(-np.inf if p.lost_at is None else p.lost_at for p in projects)
        self._every_day = each(project.every_day for project in projects) > 0
        self._can_finish = each(not project.hopeless for project in projects) > 0
        self._growing = (
            each(p.setbacks is not SetbackPolicy.IGNORE for p in projects) / GROWS_ONE_IN
        )
        self._won_back, self._won_back_variance = np.reshape(
            list(map(_won_back, projects)), (-1, 2)
        ).T
        self._time = np.tile(each(map(_time_to_start_with, projects)), (games, 1))
        self._rested = np.tile(each(schedule_of(p).rested for p in projects), (games, 1))
        self._open_round = np.tile(each(map(_still_to_roll, projects)), (games, 1))
        self._progress = np.tile(each(project.progress for project in projects), (games, 1))
        self._points = np.tile(each(project.points for project in projects), (games, 1))
        for at, project in enumerate(projects):
            for mishap in project.mishaps:  # only one that waits for the GM has a cost to come
                self._points[random.random(games) < 1 / GROWS_ONE_IN, at] += mishap.mild_cost
        self._pace = np.zeros((len(CrewRound._fields), games, len(projects)))
        self._is_active = np.zeros(shape, bool)
        self._is_stale = np.zeros(shape, bool)
        self.is_lost = np.zeros(shape, bool)
        self.done_on, self.begun_after = np.full((2, *shape), np.inf)

        self._timetable = Timetable(snapshot)
        self._claims, ever = todays_claims(self._timetable), list(every_claim(snapshot))
        self._skills = TrialSkills(snapshot, skills_rolled(snapshot, ever), games, random)
        self._skills.follow(self._timetable.bookings)
        self._agenda = self._timetable.agenda
        self._in_force = self._agenda.in_force(0)
        self._crews_under: dict[tuple[str, ...], TrialCrews] = {}  # by the events in force
        self._all_crews = self._todays_crews()
        self._crews: list[list[TrialCrew | None]] = [[None] * len(projects) for _ in range(games)]
        self._relies_on = np.zeros((len(self._skills.risen.T), len(projects)), bool)
        for at, claim in enumerate(ever):
            for key, title in skills_rolled(snapshot.but(projects=(projects[at],)), [claim]):
                self._relies_on[self._skills.column(key, title), at] = True
        # Sets of projects, with a bit for each.
        self._awaits = [self._awaited_by(project) for project in projects]
        self._done, self._over, self._worked = [0] * games, [0] * games, [0] * games

    def _awaited_by(self, project: Task) -> int:
        """One more bit stands for all that the clock never finishes, and for the end of a pause."""
        places = {each.key: at for at, each in enumerate(self._snapshot.projects)}
        awaited = {
            places.get(t.key, len(places)) for t in still_awaited(project, self._snapshot.tasks)
        }
        paused = {len(places)} if project.status is Status.PAUSED else set()
        return sum(1 << at for at in awaited | paused)

    def play(self) -> None:
        everyone = range(len(self._done))
        self._book(everyone, afresh=True)
        while self._day < HORIZON and (self._is_active.any() or self._timetable.changes_on):
            stride = 1 + self._day // _DAYS_TOLD_APART
            until = min(self._day + stride, self._timetable.changes_on or HORIZON, HORIZON)
            until = min(until, self._agenda.next_change(self._day) or until)
            working = self._agenda.working_days(self._day, until)
            self._set_paces()
            ended = self._work(until - self._day, working)
            games, columns = self._skills.pass_days(working, until - self._day - working)
            which, projects = np.nonzero(self._relies_on[columns])
            self._is_stale[games[which], projects] = True
            self._day = until
            self._book(ended)
            if self._timetable.move_to(until):
                self._follow_plans(everyone)
            if (in_force := self._agenda.in_force(until)) != self._in_force:
                self._in_force = in_force
                self._all_crews = self._todays_crews()
                self._book(everyone, afresh=True)

    def _todays_crews(self) -> TrialCrews:
        """Seasons come round again, so the crews of each are kept."""
        if (events := tuple(event.key for event in self._in_force)) not in self._crews_under:
            projects = tuple(under(each, self._in_force) for each in self._snapshot.projects)
            self._crews_under[events] = TrialCrews(
                self._snapshot.but(
                    projects=projects, now=self._timetable.absences.moment(self._day)
                ),
                self._claims,
                self._skills,
                self._timetable.bookings.by_hand,
            )
        return self._crews_under[events]

    def _follow_plans(self, games: Iterable[int]) -> None:
        """A line of a plan, an absence or a modifier is over, or handwork is caught up with."""
        self._skills.follow(self._timetable.bookings)
        claims = todays_claims(self._timetable)
        by_hand = self._timetable.bookings.by_hand
        is_modified = any(each.condition.modifiers for each in self._snapshot.people.values())
        if is_modified or claims != self._claims or by_hand != self._all_crews.by_hand:
            self._claims, self._crews_under = claims, {}
            self._all_crews = self._todays_crews()
            self._book(games, afresh=True)

    def _book(self, games: Iterable[int], *, afresh: bool = False) -> None:
        """Start whatever no longer waits, and move people to it."""
        changes: dict[tuple[int, TrialCrew | None, TrialCrew | None], list[int]] = defaultdict(list)
        for game in games:
            undone = ~self._done[game]
            worked = sum(1 << at for at, waits in enumerate(self._awaits) if not waits & undone)
            worked &= ~self._over[game]
            changed, self._worked[game] = worked ^ self._worked[game], worked
            for at, rivals in enumerate(self._all_crews.rivals):
                if afresh or rivals & changed:
                    before, crew = self._crews[game][at], self._all_crews.crew(at, worked)
                    if crew is not before:
                        self._crews[game][at] = crew
                        changes[at, before, crew].append(game)
        for (at, before, crew), alike in changes.items():
            self._hand_over(np.array(alike), at, before, crew)

    def _hand_over(
        self, games: Places, at: int, before: TrialCrew | None, crew: TrialCrew | None
    ) -> None:
        on_rest_days = [self._skills.rest_day_hours] if self._every_day[at] else []
        for hours in (self._skills.job_hours, *on_rest_days):
            if before:
                hours[games[:, None], before.learners] -= before.hours
            if crew:
                hours[games[:, None], crew.learners] += crew.hours
        is_staffed = bool(crew and crew.labourers)
        self._is_active[games, at] = is_staffed or bool(crew and self._won_back[at])
        self._is_stale[games, at] = True
        if is_staffed:
            self.begun_after[games, at] = np.minimum(self.begun_after[games, at], self._day)

    def _set_paces(self) -> None:
        stale: dict[tuple[int, TrialCrew], list[int]] = defaultdict(list)
        for game, at in np.argwhere(self._is_stale & self._is_active).tolist():
            if crew := self._crews[game][at]:
                stale[at, crew].append(game)
        for (at, crew), games in stale.items():
            self._pace[:, games, at] = crew.pace(np.array(games))
        self._is_stale[:] = False

    def _rest(self, days: int) -> set[int]:
        """Only regeneration goes on. Gives the games in which a project is lost."""
        games, projects = np.nonzero(self._is_active & ~self._every_day & (self._won_back > 0))
        time = self._rested[games, projects] + days * WORKING_DAY
        rounds, self._rested[games, projects] = np.divmod(time, self._length[projects])
        is_lost = self._regenerate(games, projects, rounds)
        for game, at in zip(games[is_lost].tolist(), projects[is_lost].tolist(), strict=True):
            self.is_lost[game, at], self._is_active[game, at] = True, False
            self._over[game] |= 1 << at
        return set(games[is_lost].tolist())

    def _work(self, days: int, working: int) -> set[int]:
        """Gives the games in which a project has ended."""
        ended = self._rest(days - working) if working < days else set()
        games, projects = np.nonzero(self._is_active & (self._every_day | bool(working)))
        worked = np.where(self._every_day[projects], days, working)
        time = self._time[games, projects] + worked * WORKING_DAY
        rounds = np.maximum(time // self._length[projects], 0)
        self._time[games, projects] = time - rounds * self._length[projects]
        at_once = np.where(self._won_back[projects], np.ceil(rounds / _ROUNDS_TOLD_APART), rounds)
        played = np.zeros(len(games))
        while len(games):
            now = np.minimum(at_once, rounds - played)
            share = self._play_rounds(games, projects, now)
            is_done, is_lost = share <= 1, self._regenerate(games, projects, now)
            taken = (played + share * now)[is_done] / np.maximum(rounds[is_done], 1)
            day = self._day + np.maximum(np.ceil(taken * days), 1)
            self.done_on[games[is_done], projects[is_done]] = day
            self.is_lost[games, projects] = is_lost & ~is_done
            is_over = is_done | is_lost
            for game, at, done in np.array([games, projects, is_done]).T[is_over].tolist():
                self._over[game] |= 1 << at
                self._done[game] |= done << at
                ended.add(game)
            played += now
            go_on = ~is_over & (played < rounds)
            games, projects, rounds = games[go_on], projects[go_on], rounds[go_on]
            played, at_once = played[go_on], at_once[go_on]
        return ended

    def _play_rounds(self, games: Places, projects: Places, rounds: Floats) -> Floats:
        """Gives the share of these rounds that it took to finish: over 1 if they did not."""
        cells = games, projects
        pace = CrewRound(*self._pace[:, games, projects])
        led = self._random.binomial(rounds.astype(int), pace.led_chance).astype(float)
        rest, self._open_round[cells] = self._open_round[cells], 0
        rounds, led = rounds + rest, led + rest * pace.led_chance
        made = self._draw(rounds * pace.halved + led * pace.led_adds, rounds * pace.variance)
        growths = self._random.poisson(rounds * pace.setbacks * self._growing[projects])
        grown = growths * pace.cost / np.maximum(pace.setbacks, 1e-12)
        before, points = self._progress[cells], self._points[cells]
        self._progress[cells] += made
        self._points[cells] = np.minimum(points + grown, MAX_POINTS)
        needed, gained = points - _HALF_A_POINT - before, made - (self._points[cells] - points)
        is_done = (gained > 0) & (gained >= needed) & self._can_finish[projects]
        share = np.full(len(made), _NEVER)
        np.divide(needed, gained, out=share, where=is_done)
        return share

    def _regenerate(self, games: Places, projects: Places, rounds: Floats) -> NDArray[np.bool_]:
        """Gives those that are lost."""
        if not self._won_back.any():
            return np.zeros(len(games), bool)
        mean, variance = self._won_back[projects], self._won_back_variance[projects]
        left = self._progress[games, projects] - self._draw(rounds * mean, rounds * variance)
        self._progress[games, projects] = np.maximum(left, self._floor[projects])
        is_lost: NDArray[np.bool_] = (left < self._lost_at[projects] + _HALF_A_POINT) & (mean > 0)
        return is_lost

    def _draw(self, mean: Floats, variance: Floats) -> Floats:
        """Sums of rolls. A gamma distribution is never negative, and is lopsided as they are."""
        scale = np.maximum(variance / np.maximum(mean, 1e-9), 1e-9)
        return self._random.gamma(mean / scale, scale)


def _won_back(project: Task) -> tuple[float, float]:
    """The mean and variance of a round's regeneration."""
    chances = regeneration_chances(project.regeneration)
    average = sum(amount * chance for amount, chance in chances.items())
    return average, sum((amount - average) ** 2 * chance for amount, chance in chances.items())


def _time_to_start_with(project: Task) -> int:
    return time_in_hand(project) - shifts.CONFERENCE * shifts.needs_handover(project)


def _still_to_roll(project: Task) -> float:
    """The share of a round that was begun by hand, which the clock will finish."""
    workers = team.useful_workers(project) if project.phase is Phase.OPEN else []
    return sum(not worker.rolled for worker in workers) / max(len(workers), 1)
