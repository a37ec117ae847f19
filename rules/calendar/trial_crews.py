"""Who works on each project in each trial game, and what a round of theirs comes to."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.calendar.bookings import LEADERSHIP, Timetable, roster_of, share_of_the_rest
from rules.calendar.crews import Staffing, level_in
from rules.calendar.project_turns import running_now
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.trial_skills import MOST_POINTS, Places, TrialSkills
from rules.conditions import WELL
from rules.learning.plans import MAX_HOURS_A_DAY
from rules.stores.upkeep import Kept, shortage_modifiers
from rules.tasks import team
from rules.tasks.odds import passing_chance
from rules.tasks.setbacks import mild_cost
from rules.tasks.tables import SETBACK, round_table
from rules.tasks.task import PROJECT_HOURS, Schedule, Status, Task, Worker

Floats = NDArray[np.float64]


class CrewRound(NamedTuple):
    """One round of a whole crew. Each field has a value for each of several games."""

    halved: Floats  # the mean progress without good leadership
    led_adds: Floats  # what good leadership adds to that
    led_chance: Floats
    variance: Floats  # apart from that of the Leadership roll
    setbacks: Floats
    cost: Floats  # what those would add to the total, were they all to add to it


class Claim(NamedTuple):
    """What a project asks of its people, plans included, before others have had their hours."""

    workers: tuple[Worker, ...]
    teaches: dict[str, str]  # each one's skill on the job


def todays_claims(timetable: Timetable) -> list[Claim]:
    """Of those who are there, and of those lines of their plans that have their turn."""
    routines = {
        key: routine._replace(work=tuple(routine.work[at] for at in running_now(routine.work)))
        for key, routine in timetable.routines.items()
    }
    snapshot, bookings = timetable.snapshot, timetable.bookings
    projects = (each.but(workers=tuple(roster_of(each, routines))) for each in snapshot.projects)
    claims = every_claim(snapshot.but(projects=tuple(projects), routines=routines))

    def at_hand(worker: Worker) -> Worker:
        room = MAX_HOURS_A_DAY - bookings.day_of(worker.character).care
        hours = 0 if worker.character in bookings.off else min(worker.hours, room)
        return worker.but(hours=hours)

    return [
        claim._replace(workers=tuple(w for w in map(at_hand, claim.workers) if w.hours))
        for claim in claims
    ]


def every_claim(snapshot: CalendarSnapshot) -> Iterator[Claim]:
    """Of everyone who will ever work: the absent too, and lines that wait for their turn."""
    people = {key: each.but(condition=WELL) for key, each in snapshot.people.items()}
    for project in snapshot.projects:
        alone = project.but(status=Status.LIVE, schedule=Schedule(), lacks=())
        planners = {
            key: routine._replace(lines=(), work=work)
            for key, routine in snapshot.routines.items()
            if (work := tuple(line for line in routine.work if line.project == project.key))
        }
        its_own = {
            key: people[key]
            for key in (*planners, *(w.character for w in project.workers))
            if key in people
        }
        bookings = Timetable(
            snapshot.but(projects=(alone,), people=its_own, routines=planners, handwork=())
        ).bookings
        jobs = {key: day.jobs[0] for key, day in bookings.days.items()}
        teaches = {key: job.skills[0] for key, job in jobs.items() if job.skills}
        yield Claim(bookings.crews[project.key], teaches)


def skills_rolled(snapshot: CalendarSnapshot, claims: Sequence[Claim]) -> Iterator[tuple[str, str]]:
    for project, claim in zip(snapshot.projects, claims, strict=True):
        yield from claim.teaches.items()
        if project.skill:
            yield from ((w.character, w.skill or project.skill) for w in claim.workers if w.works)


class TrialCrew:
    """One set of people, each with their hours, on one project."""

    def __init__(
        self,
        snapshot: CalendarSnapshot,
        project: Task,
        staffing: Staffing,
        claim: Claim,
        skills: TrialSkills,
    ) -> None:
        crew = staffing.usual_crew(project, claim.workers, snapshot.people, snapshot.now)
        self._skills, self.labourers = skills, crew.labourers
        learners = [w for w in claim.workers if w.character in claim.teaches]
        self.learners = _columns(
            [skills.column(w.character, claim.teaches[w.character]) for w in learners]
        )
        self.hours = np.array([worker.hours for worker in learners], np.float32)
        workers = [each.worker for each in crew.labourers]
        self._rolled = _columns(
            [
                skills.column(w.character, project.skill and (w.skill or project.skill))
                for w in workers
            ]
        )
        self._set_total = project.set_total
        self._share = np.array([w.hours for w in workers]) / PROJECT_HOURS
        self._can_be_halved = np.array(list(map(crew.can_be_halved, crew.labourers)))
        self._with_leader = np.array(list(map(crew.share_with_leader, crew.labourers)))
        self._leader = skills.column(project.leader or "", LEADERSHIP)
        self._led_chances = np.zeros(MOST_POINTS + 1)  # by the levels that the leader has risen
        if crew.leader and crew.needs_leader:
            leader, today = (
                snapshot.people[crew.leader.character],
                project.but(workers=claim.workers),
            )
            skill = level_in(leader, LEADERSHIP, snapshot.now, snapshot.settings.rust)
            levels = [
                team.leadership(today, skill.but(base=skill.base + rise), 0).value
                for rise in range(MOST_POINTS + 1)
            ]
            self._led_chances[:] = [
                passing_chance(crew.leadership + level - levels[0]) for level in levels
            ]
        self._table = self._up_to(0)

    def pace(self, games: Places) -> CrewRound:
        risen = self._skills.risen[games[:, None], self._rolled]
        if risen.max(initial=0) >= len(self._table):
            self._table = self._up_to(int(risen.max()))
        count = len(self._rolled)
        rows = risen.T.astype(np.intp) * count + np.arange(count)[:, None]
        sums = self._table.reshape(-1, self._table.shape[2]).take(rows, axis=0).sum(axis=0).T
        halved, adds, adds_when_present, halved_variance, variance_added, setbacks, cost = sums
        led = self._led_chances[self._skills.risen[games, self._leader]]
        # Those with fewer hours work some rounds together, and so share those Leadership rolls.
        bunching = led * (1 - led) * (adds_when_present**2 - adds**2)
        return CrewRound(
            halved, adds, led, halved_variance + led * variance_added + bunching, setbacks, cost
        )

    def _up_to(self, rise: int) -> Floats:
        """The terms of `pace`, for each number of levels risen and each labourer."""
        rolls = [
            _roll(
                None if each.level is None else each.level + more,
                each.score,
                each.in_team,
                self._set_total,
            )
            for more in range(rise + 1)
            for each in self.labourers
        ]
        shape = rise + 1, len(self.labourers), 6
        by_term = np.reshape(rolls, shape).transpose(2, 0, 1)
        whole, variance, half, half_variance, setbacks, cost = by_term
        half = np.where(self._can_be_halved, half, whole)
        half_variance = np.where(self._can_be_halved, half_variance, variance)
        led_share = self._share * self._with_leader
        terms = [
            self._share * half,
            led_share * (whole - half),
            np.sqrt(led_share) * (whole - half),
            self._share * half_variance,
            led_share * (variance - half_variance),
            self._share * setbacks,
            self._share * setbacks * cost,
        ]
        return np.stack(terms, axis=2)


def _columns(columns: Sequence[int]) -> Places:
    return np.array(columns, np.intp)


@lru_cache(maxsize=1024)
def _roll(level: int | None, score: int, in_team: bool, set_total: int) -> tuple[float, ...]:
    """The mean and variance of one roll, those of a halved one, and a setback's chance and cost."""
    table = round_table(level, score, in_team)
    moments: list[float] = []
    for amounts in np.array([table.progress, table.halved]):
        average = amounts @ table.chances
        moments += [average, (amounts - average) ** 2 @ table.chances]
    return *moments, table.chances[SETBACK], mild_cost(table, set_total)


class TrialCrews:
    """Shares out people's hours in the GM's order, for any set of projects that are being worked.

    Such a set is a number, with a bit for each project, and after those one for each upkeep that
    is short. Few sets matter to any one project.
    """

    def __init__(
        self,
        snapshot: CalendarSnapshot,
        claims: Sequence[Claim],
        skills: TrialSkills,
        by_hand: Mapping[tuple[str, str], float],
    ) -> None:
        self.by_hand = by_hand
        self._snapshot, self._claims, self._skills = snapshot, claims, skills
        self._staffing = [Staffing(snapshot.settings.rust) for _ in claims]
        places = {key: at for at, key in enumerate(snapshot.people)}
        self._people = [_columns([places[w.character] for w in each.workers]) for each in claims]
        self._asked = np.zeros((len(claims), len(places)))
        for at, claim in enumerate(claims):
            self._asked[at, self._people[at]] = [worker.hours for worker in claim.workers]
        self._done, self._free = (
            np.zeros_like(self._asked),
            np.full(len(places), PROJECT_HOURS * 1.0),
        )
        order = {project.key: at for at, project in enumerate(snapshot.projects)}
        for (key, project), hours in by_hand.items():
            self._free[places[key]] -= hours
            if project in order:
                self._done[order[project], places[key]] = hours
        # For each project: itself, and the earlier ones that have any of its people.
        self._rivals = [
            sum(1 << int(other) for other in np.flatnonzero(self._asked[:at, people].any(axis=1)))
            | 1 << at
            for at, people in enumerate(self._people)
        ]
        for place, (upkeep, heads) in enumerate(snapshot.kept):
            kept = _columns([places[key] for key in heads if upkeep.short and key in places])
            for at in np.flatnonzero(self._asked[:, kept].any(axis=1)).tolist():
                self._rivals[at] |= 1 << len(claims) + place
        self._by_rivals: dict[tuple[int, int], TrialCrew] = {}
        self._by_hours: dict[tuple[int, bytes, int], TrialCrew] = {}
        self._touched: dict[int, list[int]] = {}

    def touched_by(self, changed: int) -> list[int]:
        """The places of the projects whose crews depend on any of this set."""
        if changed not in self._touched:
            self._touched[changed] = [at for at, each in enumerate(self._rivals) if each & changed]
        return self._touched[changed]

    def crew(self, at: int, worked: int) -> TrialCrew | None:
        """The crew of the project at this place in the order. None if it is not being worked."""
        if not worked >> at & 1:
            return None
        rivals = worked & self._rivals[at]
        if (at, rivals) not in self._by_rivals:
            earlier = [other for other in range(at) if rivals >> other & 1]
            people = self._people[at]
            asked, done = self._asked[:, people], self._done[:, people]
            room = self._free[people] - np.maximum(asked - done, 0)[earlier].sum(axis=0)
            hours = np.minimum(np.maximum(room, 0) + done[at], asked[at]).round(6)
            if done[at].any():
                hours = np.array(list(map(share_of_the_rest, asked[at], hours, done[at])))
            self._by_rivals[at, rivals] = self._crew_with(at, hours, rivals >> len(self._claims))
        return self._by_rivals[at, rivals]

    def _crew_with(self, at: int, hours: Floats, short: int) -> TrialCrew:
        if (terms := (at, hours.tobytes(), short)) not in self._by_hours:
            claim, snapshot = self._claims[at], self._snapshot
            project, given = snapshot.projects[at], zip(claim.workers, hours.tolist(), strict=True)
            modifiers = shortage_modifiers(
                Kept(upkeep.but(lacks=(upkeep.uses[0].good,)), heads)
                for place, (upkeep, heads) in enumerate(snapshot.kept)
                if short >> place & 1
            )
            workers = (
                team.going_short(
                    project, worker.but(hours=each), modifiers.get(worker.character, ())
                )
                for worker, each in given
                if each
            )
            claim = claim._replace(workers=tuple(workers))
            self._by_hours[terms] = TrialCrew(
                snapshot, project, self._staffing[at], claim, self._skills
            )
        return self._by_hours[terms]
