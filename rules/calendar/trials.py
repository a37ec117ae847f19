"""Playing the calendar to its end in hundreds of trial games at once, for the board.

The engine would take minutes over so many. Here a crew's rolls for a day are drawn as one sum, with
the mean and spread that its workers' tables give. Tests hold the result to the engine's games.
Arrays have a row for each game and a column for each project. Only the worker loads this module.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from rules.calendar.agenda import CoarseAgenda
from rules.calendar.board import GOODS_DAYS, HORIZON
from rules.calendar.bookings import Timetable
from rules.calendar.events import under
from rules.calendar.projects import round_length, schedule_of, still_awaited, time_in_hand
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.trial_batches import Cells, Flags, TrialBatches, turns_together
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
from rules.calendar.trial_stores import TrialStores
from rules.spans import WORKING_DAY
from rules.tasks import shifts, team
from rules.tasks.setbacks import GROWS_ONE_IN
from rules.tasks.spread import Spread
from rules.tasks.tables import regeneration_chances
from rules.tasks.task import MAX_POINTS, Phase, SetbackPolicy, Status, Task

_DAYS_TOLD_APART = 180  # then they go by two at a time for as long, then three, and so on
_ROUNDS_TOLD_APART = 8  # in one step, on a project that regenerates between them
_HALF_A_POINT = 0.5  # real progress is in whole points, and a drawn sum is not
_NEVER = 2.0  # as the share of some rounds that it took to finish


class BoardTrials:
    def __init__(
        self, snapshot: CalendarSnapshot, games: int, random: np.random.Generator, goods_days: int
    ) -> None:
        """It plays for `goods_days` at the least, and then for as long as anything may end."""
        self._snapshot, self._random, self._day = snapshot, random, 0
        projects = snapshot.projects
        shape = games, len(projects)

        def each(values: Iterable[float]) -> Floats:
            return np.array(list(values), float)

        self._length = each(map(round_length, projects))
        self._total = each(project.set_total for project in projects)
        self.ends = each(project.repeat is not None for project in projects) > 0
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
        self._is_due, self._is_staffed, self._is_active, self._is_stale = np.zeros(
            (4, *shape), bool
        )
        self.is_lost = np.zeros(shape, bool)
        self.done_on, self.begun_after = np.full((2, *shape), np.inf)

        self._timetable = Timetable(snapshot)
        self._claims, ever = todays_claims(self._timetable), list(every_claim(snapshot))
        self._skills = TrialSkills(snapshot, skills_rolled(snapshot, ever), games, random)
        self._skills.follow(self._timetable.bookings)
        self._agenda = CoarseAgenda(snapshot.almanac, snapshot.events, snapshot.now)
        self._in_force = self._agenda.in_force(0)
        self._crews_under: dict[tuple[str, ...], TrialCrews] = {}  # by the events in force
        self._all_crews = self._todays_crews()
        self._crews: list[list[TrialCrew | None]] = [[None] * len(projects) for _ in range(games)]
        self._relies_on = np.zeros((len(self._skills.risen.T), len(projects)), bool)
        for at, claim in enumerate(ever):
            for key, title in skills_rolled(snapshot.but(projects=(projects[at],)), [claim]):
                self._relies_on[self._skills.column(key, title), at] = True
        self.stores, self._goods_days = TrialStores(snapshot, games), goods_days
        self.batches = TrialBatches(projects, self.stores, games)
        self.made_in_time = self.batches.done.copy()
        self._is_stalled = self.batches.must_take.copy()  # until its first turn
        self._waves, self._lends_people = turns_together(projects, ever)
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

    def play(self, between_steps: Callable[[], None]) -> None:
        everyone = range(len(self._done))
        self._start_what_is_due(everyone)
        self._book(everyone, afresh=True)
        while self._day < HORIZON and (self._day < self._goods_days or self._may_end()):
            between_steps()
            until = self._next_step()
            working = self._agenda.working_days(self._day, until)
            ended = self._work(until - self._day, working)
            games, columns = self._skills.pass_days(working, until - self._day - working)
            which, projects = np.nonzero(self._relies_on[columns])
            self._is_stale[games[which], projects] = True
            self._day = until
            self._start_what_is_due(ended)
            self._book(ended | self._keep_stores())
            if self._timetable.move_to(until):
                self._follow_plans(everyone)
            if (in_force := self._agenda.in_force(until)) != self._in_force:
                self._in_force = in_force
                self._all_crews = self._todays_crews()
                self._book(everyone, afresh=True)
        # What is stalled now stays so.
        self._take_turns(self.ends, np.full(len(self.ends), HORIZON - self._day))

    def _may_end(self) -> bool:
        if self._timetable.changes_on:
            return True
        if not (self._is_due & self.ends).any():
            return False
        if self._is_active.any():
            return True
        games, projects = np.nonzero(self._is_due & self._is_stalled)
        lacks = self.batches.lacks_goods((games, projects))
        return not lacks.all() or bool(lacks.any() and self.stores.has_events)

    def _next_step(self) -> int:
        """With goods it goes daily for their first year, and makes up for that afterwards."""
        day, stride = self._day, 1 + self._day // _DAYS_TOLD_APART
        if self._goods_days:
            stride = 1 if day < GOODS_DAYS else 2 * stride
        stops = self._timetable.changes_on, self._agenda.next_change(day), self._goods_days
        return min(day + stride, HORIZON, *(each for each in stops if each and each > day))

    def _keep_stores(self) -> set[int]:
        """Gives the games in which a shortage has begun or ended."""
        if not self._goods_days:
            return set()
        was_short = self.stores.is_short.copy()
        self.stores.reach(self._day)
        if self._day <= self._goods_days:
            self.stores.note_bands()
            self.made_in_time[:] = self.batches.done
        return set(np.flatnonzero((was_short != self.stores.is_short).any(axis=1)).tolist())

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

    def _start_what_is_due(self, games: Iterable[int]) -> None:
        for game in games:
            undone = ~self._done[game]
            due = sum(1 << at for at, waits in enumerate(self._awaits) if not waits & undone)
            due &= ~self._over[game]
            self._is_due[game] = [due >> at & 1 for at in range(len(self._awaits))]

    def _book(self, games: Iterable[int], *, afresh: bool = False) -> None:
        """Move people to whatever is due and has goods."""
        changes: dict[tuple[int, TrialCrew | None, TrialCrew | None], list[int]] = defaultdict(list)
        if not (games := list(games)):
            return
        flags = np.hstack([(self._is_due & ~self._is_stalled)[games], self.stores.is_short[games]])
        for game, bits in zip(games, np.packbits(flags, axis=1, bitorder="little"), strict=True):
            worked = int.from_bytes(bits.tobytes(), "little")
            changed, self._worked[game] = worked ^ self._worked[game], worked
            crews = self._crews[game]
            for at in range(len(crews)) if afresh else self._all_crews.touched_by(changed):
                before, crew = crews[at], self._all_crews.crew(at, worked)
                if crew is not before:
                    crews[at] = crew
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
        self._is_staffed[games, at] = is_staffed = bool(crew and crew.labourers)
        self._is_active[games, at] = is_staffed or bool(crew and self._won_back[at])
        self._is_stale[games, at] = True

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
        worked = np.where(self._every_day, days, working)
        for wave in self._waves:
            self._take_turns(wave, worked)
            self._set_paces()
            self.begun_after[self._is_staffed & wave & np.isinf(self.begun_after)] = self._day
            games, projects = np.nonzero(self._is_active & wave & (worked > 0))
            ended |= self._work_on(games, projects, worked[projects], days)
        return ended

    def _take_turns(self, wave: Flags, worked: Places) -> None:
        """Those that lack goods stall, and their people go on to other work."""
        if not (users := wave & self.batches.uses_goods & (worked > 0)).any():
            return
        games, projects = np.nonzero(self._is_due & users)
        cells, days = (games, projects), worked[projects]
        lacks = self.batches.lacks_goods(cells, self._worth_starting(cells, days))
        self.batches.note_turns(cells, days * self._counted(projects))
        stalled = games[lacks], projects[lacks]
        self.batches.note_stalls(stalled, self._day + 1, days[lacks] * self._counted(stalled[1]))
        time = self._time[stalled]  # the clock catches up with what was done by hand
        self._time[stalled] = np.maximum(time, np.minimum(time + days[lacks] * WORKING_DAY, 0))
        changed = games[lacks != self._is_stalled[cells]]
        self._is_stalled[cells] = lacks
        self._book(set(changed.tolist()))

    def _worth_starting(self, cells: Cells, days: Places) -> Floats | int:
        """The batches that there must be goods for. Where days go by several at a time, a project
        keeps people from other work only if it has enough to keep them on all of those days."""
        if days.max(initial=1) == 1:
            return 1
        games, projects = cells
        pace = CrewRound(*self._pace[:, games, projects])
        a_day = (
            (pace.halved + pace.led_chance * pace.led_adds) * WORKING_DAY / self._length[projects]
        )
        wanted = days * np.minimum(a_day / self._total[projects], 1) * self._lends_people[projects]
        batches: Floats = np.clip(np.round(wanted), 1, self.batches.left[cells])
        return batches

    def _counted(self, projects: Places) -> Floats:
        """What holds endless work back is told for the same days as what it makes."""
        return np.where(self.ends[projects], 1.0, float(self._day < self._goods_days))

    def _work_on(self, games: Places, projects: Places, worked: Places, days: int) -> set[int]:
        ended = set()
        time = self._time[games, projects] + worked * WORKING_DAY
        rounds = np.maximum(time // self._length[projects], 0)
        self._time[games, projects] = time - rounds * self._length[projects]
        at_once = np.where(self._won_back[projects], np.ceil(rounds / _ROUNDS_TOLD_APART), rounds)
        played = np.zeros(len(games))
        while len(games):
            now = np.minimum(at_once, rounds - played)
            share = self._play_rounds(games, projects, now, worked * now / np.maximum(rounds, 1))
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
            go_on = ~is_over & (played < rounds) & ~self.batches.must_take[games, projects]
            games, projects, rounds = games[go_on], projects[go_on], rounds[go_on]
            played, at_once, worked = played[go_on], at_once[go_on], worked[go_on]
        return ended

    def _play_rounds(self, games: Places, projects: Places, rounds: Floats, days: Floats) -> Floats:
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
        self.batches.begin((games[made > 0], projects[made > 0]))
        ends = (gained > 0) & (gained >= needed) & self._can_finish[projects]
        share = np.full(len(made), _NEVER)
        share[ends] = self._end_batches(
            (games[ends], projects[ends]), needed[ends], gained[ends], days[ends]
        )
        return share

    def _end_batches(self, cells: Cells, needed: Floats, gained: Floats, days: Floats) -> Floats:
        """Of those whose work has reached the total. Gives what `_play_rounds` does."""
        games, projects = cells
        total = self._total[projects]
        ended, goes_on = self.batches.end(cells, 1 + np.floor((gained - needed) / total))
        spent = needed + (ended - 1) * total
        self._progress[cells] = np.where(goes_on, gained - spent - _HALF_A_POINT, 0)
        self._points[cells] = total
        is_done = self.batches.left[cells] == 0
        if (stalls := ~goes_on & ~is_done).any():
            lost = (days * (1 - spent / gained) * self._counted(projects))[stalls]
            stalled = games[stalls], projects[stalls]
            self.batches.note_stalls(stalled, self._day + 1, lost, is_midday=True)
        return np.where(is_done, spent / gained, _NEVER)

    def _regenerate(self, games: Places, projects: Places, rounds: Floats) -> Flags:
        """Gives those that are lost."""
        if not self._won_back.any():
            return np.zeros(len(games), bool)
        mean, variance = self._won_back[projects], self._won_back_variance[projects]
        left = self._progress[games, projects] - self._draw(rounds * mean, rounds * variance)
        self._progress[games, projects] = np.maximum(left, self._floor[projects])
        is_lost: Flags = (left < self._lost_at[projects] + _HALF_A_POINT) & (mean > 0)
        return is_lost

    def _draw(self, mean: Floats, variance: Floats) -> Floats:
        """Sums of rolls. A gamma distribution is never negative, and is lopsided as they are."""
        scale = np.maximum(variance / np.maximum(mean, 1e-9), 1e-9)
        return self._random.gamma(mean / scale, scale)


def _won_back(project: Task) -> tuple[float, float]:
    """The mean and variance of a round's regeneration."""
    won_back = Spread.of(regeneration_chances(project.regeneration))
    return won_back.mean, won_back.deviation**2


def _time_to_start_with(project: Task) -> int:
    return time_in_hand(project) - shifts.CONFERENCE * shifts.needs_handover(project)


def _still_to_roll(project: Task) -> float:
    """The share of a round that was begun by hand, which the clock will finish."""
    workers = team.useful_workers(project) if project.phase is Phase.OPEN else []
    return sum(not worker.rolled for worker in workers) / max(len(workers), 1)
