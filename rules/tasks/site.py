"""The rule of a round, which is the same by hand (`rounds.py`) and by the clock (`project_run.py`).

A round is `begin_round`, then `work` once or more, then `end_round`.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import repeat
from typing import NamedTuple

from rules.checks import LOWEST_LEVEL, Check, roll_check
from rules.dice import Dice
from rules.stores.stock import Stock
from rules.tasks import setbacks
from rules.tasks.batches import Batches
from rules.tasks.lapses import Lapse, next_round
from rules.tasks.progress import news_of, next_mark, regenerate
from rules.tasks.rolling import Gang, Rolling, Thrown
from rules.tasks.seen import News, Roll
from rules.tasks.task import PROJECT_HOURS, Mishap, Phase, SetbackPolicy, Task
from rules.tasks.workforce import Labourer, Workforce, takes_part


class WorkDone(NamedTuple):
    """Some work within a round. `made` and `rolls` stop at the worker who finished the task."""

    gang: Gang
    made: list[int]
    rolls: Sequence[Roll]
    leadership: Check | None  # if this work brought the round's roll
    is_halved: bool


class Site:
    """A task while its rounds are being played. Its callers empty `news` and `mishaps`."""

    def __init__(self, task: Task, dice: Dice, stock: Stock | None = None) -> None:
        self._dice, self.batches = dice, Batches(task, stock or Stock())
        self.keep(task)
        self.rolled = frozenset(worker.character for worker in task.workers if worker.rolled)
        self._made: Counter[str] = Counter()  # apart from the gangs that are kept
        self._gangs: dict[tuple[bool, ...], Gang] = {}
        self.news: list[News] = []
        self.mishaps: list[Mishap] = []
        self._warm: set[str] = set()  # those whose first roll has worn off any rust
        self._leader_is_warm = False
        self.staff(Workforce())

    def keep(self, task: Task) -> None:
        """Go on from this. To copy a task at each round is slow, so what changes is kept apart."""
        self._task, self._mark, self.is_over = task, next_mark(task), task.status.is_over
        self.progress, self.rounds = task.progress, task.rounds
        self.phase, self._well_led = task.phase, task.well_led
        is_touched = task.grown or task.mishaps or task.false_result is not None
        is_found = all(goal.found for goal in task.goals)
        self._is_routine = self._mark == task.points and is_found and not is_touched

    @property
    def task(self) -> Task:
        """As it now stands, but for its workers' totals."""
        return self.batches.noted_on(self._task).but(
            progress=self.progress,
            rounds=self.rounds,
            elapsed=self.elapsed,
            phase=self.phase,
            well_led=self._well_led,
        )

    @property
    def elapsed(self) -> int:
        return self._task.elapsed + (self.rounds - self._task.rounds) * self._task.interval

    @property
    def points(self) -> int:
        return self._task.points

    @property
    def awaits_setback(self) -> bool:
        return self._task.awaits_setback

    @property
    def made(self) -> Counter[str]:
        """The progress of everyone who has rolled here."""
        made = self._made.copy()
        for gang in self._gangs.values():
            made.update(dict(zip(gang.keys, gang.made, strict=False)))
        return made

    def close(self) -> Task:
        made = self.made
        workers = (
            w.but(gross=w.gross + made[w.character], rolled=w.character in self.rolled)
            for w in self._task.workers
        )
        return self.task.but(workers=tuple(workers))

    def staff(self, force: Workforce) -> None:
        """Say who is at work from now on. Whoever comes back later may have grown rusty."""
        self._force, self._made, self._gangs = force, self.made, {}
        self._lapses: dict[int, list[Lapse]] = {}  # by the round from which they are gone
        for each in force.lapses:
            first = next_round(self.rounds, self.phase, has_rolled=each.character in self.rolled)
            self._lapses.setdefault(first + each.rounds, []).append(each)
        self._part_time = list({each.worker.hours for each in force.labourers} - {PROJECT_HOURS})
        self._warm &= {each.worker.character for each in force.labourers}
        self._leader_is_warm &= force.leader is not None

    def begin_round(self) -> None:
        if self.phase is not Phase.OPEN:
            self.phase, self._well_led = Phase.OPEN, None
            self.rounds += 1
            if self._lapses and (gone := self._lapses.pop(self.rounds, None)):
                self._force, self._made, self._gangs = self._force.without(gone), self.made, {}

    def work(self, rolling: Rolling, who: Collection[str] | None = None) -> WorkDone | None:
        """Those named, or else all, roll if they have hours for this round and have yet to."""
        if self.is_over or not (gang := self._gang(who)).keys or not self.batches.begin():
            return None
        leadership = self._lead()
        is_halved = self._force.needs_leader and not self._well_led
        thrown = rolling(gang, is_halved, self._dice)
        made, progress = thrown.made, self.progress + sum(thrown.made)
        if thrown.setbacks or not self._quietly_reach(progress):
            made = made[: self._one_by_one(gang, thrown)]
        if gang in self._gangs.values():
            gang.count(made)
        else:
            self._made.update(dict(zip(gang.keys, made, strict=False)))
        self.rolled = self.rolled | gang.everyone if self.rolled else gang.everyone
        return WorkDone(gang, made, thrown.rolls[: len(made)], leadership, is_halved)

    def end_round(self) -> int:
        """A task that is not done regenerates. Gives what it won back."""
        self.phase = Phase.CLOSED
        return self.regenerate()

    def regenerate(self) -> int:
        """This goes on through a rest day, which has no rounds."""
        if self.is_over or not self._task.regeneration:
            return 0
        self._task, won_back = regenerate(self.task, self._dice)
        self.progress, self.is_over = self._task.progress, self._task.status.is_over
        if self.is_over:
            self.news.append(News(kind="lost"))
        return won_back

    def open_round(self) -> None:
        """Everyone may roll again."""
        self.phase, self.rolled = Phase.READY, frozenset()

    def _gang(self, who: Collection[str] | None) -> Gang:
        """A whole gang is used again, unless it has rust, which lasts for one roll."""
        is_whole = who is None and not self.rolled
        pattern = tuple(map(takes_part, self._part_time, repeat(self.rounds)))
        if is_whole and pattern in self._gangs:
            return self._gangs[pattern]
        is_present = {PROJECT_HOURS: True, **dict(zip(self._part_time, pattern, strict=True))}
        labourers = [
            each._replace(rust=0) if each.rust and key in self._warm else each
            for each in self._force.labourers
            if is_present[each.worker.hours] and (key := each.worker.character) not in self.rolled
            if who is None or key in who
        ]
        gang = Gang(labourers, self._task.leader)
        self._warm.update(gang.keys)
        if is_whole and not any(each.rust for each in labourers):
            self._gangs[pattern] = gang
        return gang

    def _lead(self) -> Check | None:
        """One roll, with the round's first work. A leader who is not there counts as a failure."""
        force, check = self._force, None
        if not force.needs_leader or self._well_led is not None:
            return None
        if force.leader and takes_part(force.leader.hours, self.rounds):
            level = force.leadership + (0 if self._leader_is_warm else force.leader_rust)
            self._leader_is_warm = True
            if level >= LOWEST_LEVEL:
                check = roll_check(level, self._dice, "leadership")
        self._well_led = check is not None and check.success
        return check

    def _quietly_reach(self, progress: int) -> bool:
        """Go on to this progress, unless it brings more news than that of batches made."""
        if progress < self._mark:
            self.progress = progress
        elif self._is_routine and progress < self.points * self.batches.left:
            self.progress = self.batches.go_on(progress - self.points, self.points)
        else:
            return False
        return True

    def _one_by_one(self, gang: Gang, thrown: Thrown) -> int:
        """Count a round in which something happens. Gives how many rolled before it was over
        or stalled."""
        everyone = len(thrown.made)
        for place, made in enumerate(thrown.made):
            self.progress += made
            if place in thrown.setbacks:
                self._setback(gang.labourers[place])
            if self.progress < self._mark:
                continue
            if not self._quietly_reach(self.progress):
                task, news = news_of(self.task, self.batches)
                self.keep(task)
                self.news += news
            if self.is_over or (place + 1 < everyone and not self.batches.begin()):
                return place + 1
        return everyone

    def _setback(self, labourer: Labourer) -> None:
        if setbacks.policy(self._task) is SetbackPolicy.IGNORE:
            return
        task, mishap = setbacks.strike(self.task, labourer, self._dice)
        self.keep(task)
        self.mishaps.append(mishap)
        text = "" if mishap.blocks or mishap.grew else "Something distracts."
        self.news.append(News(kind="setback", name=mishap.worker, text=text))
