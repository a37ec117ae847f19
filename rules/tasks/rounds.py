"""Playing a task's rounds: one roll, several, a whole shift, or the GM ending a round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.checks import LOWEST_LEVEL, Check, Level, RollOutcome, roll_check
from rules.dice import Dice
from rules.learning.forgetting import rust_in
from rules.tasks import setbacks, team
from rules.tasks.progress import BOT_ROLLS, RealDice, news_of, next_mark, regenerate, work_roll
from rules.tasks.reports import Hand, Round, Worked
from rules.tasks.seen import Effort, News, Roll
from rules.tasks.task import (
    Mishap,
    Pace,
    Phase,
    SetbackPolicy,
    Status,
    Task,
    Visibility,
    takes_part,
)
from rules.tasks.team import Ability


@dataclass(frozen=True)
class Order:
    kind: Literal["work", "shift", "round"]
    workers: Sequence[str] = ()  # who rolls, besides those with standing orders
    actor: str | None = None
    rounds: int = 1
    until_news: bool = False
    ends_rounds: bool = False  # otherwise a round waits for the others to roll
    real: RealDice = BOT_ROLLS
    hours: Mapping[str, float] = field(default_factory=dict)  # on a project: what each has for it


def play(
    task: Task,
    order: Order,
    abilities: Mapping[str, Ability],
    leadership: Level | None,
    dice: Dice,
) -> tuple[Task, Worked]:
    """`abilities` has every useful worker's, by character key."""
    if task.phase is Phase.CLOSED and order.ends_rounds:
        task = open_round(task)
    site = _Site(task, order, abilities, leadership, dice)
    if task.phase is Phase.CLOSED:  # or whoever posts first would shut the others out for good
        site.work(order.workers, order.real)
        return site.finish()
    if order.kind == "work" and site.rolled.intersection(order.workers):
        site.end_round()  # at free pace, a worker who rolls again ends the round
    for number in range(order.rounds):
        if site.must_stop():
            break
        if number and site.task.phase is Phase.OPEN:
            site.end_round()
            if site.must_stop():
                break
        site.begin_round()
        site.work(order.workers, order.real)
        if order.ends_rounds or site.attending <= site.rolled:
            site.end_round()
    return site.finish()


def open_round(task: Task) -> Task:
    """Everyone may roll again."""
    return task.but(phase=Phase.READY, workers=tuple(w.but(rolled=False) for w in task.workers))


class _Site:
    """A task while its rounds are being played."""

    def __init__(
        self,
        task: Task,
        order: Order,
        abilities: Mapping[str, Ability],
        leadership: Level | None,
        dice: Dice,
    ) -> None:
        self.task, self.order, self.dice = task, order, dice
        self.abilities, self.leadership = abilities, leadership
        useful = team.useful_workers(task)
        self.numbers = {
            w.character: team.true_numbers(task, abilities[w.character]) for w in useful
        }
        self.standing = [worker.character for worker in useful if worker.standing]
        self.attending = {worker.character for worker in team.rolling_for_themselves(task)}
        self.rolled = {worker.character for worker in task.workers if worker.rolled}
        self.hands = dict.fromkeys(order.workers, 0) if order.kind == "work" else {}
        self.made: Counter[str] = Counter()
        self.played: list[Round] = []
        self.news: list[News] = []
        self.rolls: list[Roll] = []
        self.mishaps: list[Mishap] = []
        self.leadership_roll: Check | None = None
        self.leads_at = leadership.value if leadership else 0

    def must_stop(self) -> bool:
        """Whether a batch ends here. A setback never cuts a blind one short."""
        if self.task.status.is_over or self.task.awaits_setback:
            return True
        is_blind = self.task.visibility is Visibility.BLIND
        seen = (news for news in self.news if not (is_blind and news.kind == "setback"))
        return self.order.until_news and any(seen)

    def begin_round(self) -> None:
        task = self.task
        if task.phase is not Phase.OPEN:
            elapsed = task.elapsed + task.interval
            self.task = task.but(
                phase=Phase.OPEN, rounds=task.rounds + 1, elapsed=elapsed, well_led=None
            )

    def work(self, workers: Sequence[str], real: RealDice = BOT_ROLLS) -> None:
        waiting = [key for key in workers if key in self.numbers and key not in self.rolled]
        if hours := self.order.hours:
            waiting = [key for key in waiting if takes_part(hours[key], self.task.rounds)]
        if not waiting or self.task.status.is_over:
            return
        badly_led = not self._lead()
        in_team, leader = len(self.numbers) > 1, self.task.leader
        progress, mark = self.task.progress, next_mark(self.task)
        for key in waiting:
            hand = self.hands.setdefault(key, len(self.hands))
            halved = badly_led and key != leader
            level, score = self.numbers[key]
            rust = self.abilities[key].rust
            is_first = key not in self.made
            if level is not None and is_first:
                level += rust
            roll = work_roll(
                hand, level, score, self.dice, in_team=in_team, halved=halved, real=real
            )
            if rust and not is_first:
                roll = roll._replace(regained=-rust)
            self.rolls.append(roll)
            self.rolled.add(key)
            self.made[key] += roll.progress
            progress += roll.progress
            if roll.outcome is RollOutcome.CRITICAL_FAILURE:
                self._setback(key)
                mark = next_mark(self.task)
            if progress >= mark:
                self.task, news = news_of(self.task.but(progress=progress))
                self.news += news
                if self.task.status.is_over:
                    break
                mark = next_mark(self.task)
        self.task = self.task.but(progress=progress)

    def end_round(self) -> None:
        """Standing orders are carried out; then, if the task is not done, it regenerates."""
        self.work(self.standing)
        won_back = 0
        if not self.task.status.is_over:
            self.task, won_back = regenerate(self.task, self.dice)
        if self.task.status is Status.LOST:
            self.news.append(News(kind="lost"))
        self._note_round(won_back)
        waits = self.task.pace is Pace.GM and not self.order.ends_rounds
        self.task = self.task.but(phase=Phase.CLOSED if waits else Phase.READY)
        if not waits:
            self.rolled = set()

    def finish(self) -> tuple[Task, Worked]:
        if self.rolls:
            self._note_round(0)
        workers = {w.character: w for w in self.task.workers}
        for key, worker in workers.items():
            workers[key] = worker.but(
                gross=worker.gross + self.made[key], rolled=key in self.rolled
            )
        task, order = self.task.but(workers=tuple(workers.values())), self.order
        hands = (Hand(ability=self.abilities[key], gross=workers[key].gross) for key in self.hands)
        absent = self.attending - self.made.keys() if order.rounds > 1 else ()
        return task, Worked(
            task_key=task.key,
            task_name=task.name,
            interval=task.interval,
            visibility=task.visibility,
            hidden=tuple(modifier for modifier in task.modifiers if modifier.hidden),
            order=order.kind,
            actor=workers[order.actor].name if order.actor else None,
            actor_key=order.actor,
            repeat=0 if task.status.is_over else 1 if order.until_news else order.rounds,
            free_pace=task.pace is Pace.FREE,
            entered=order.real != BOT_ROLLS,
            hands=tuple(hands),
            leadership=self.leadership if team.needs_leader(task) else None,
            rounds=tuple(self.played),
            news=tuple(self.news),
            waits_for_gm=task.awaits_setback,
            sat_out=tuple(worker.name for key, worker in workers.items() if key in absent),
        )

    def _lead(self) -> bool:
        """One Leadership roll, with the round's first work. No leader counts as a failure."""
        if not team.needs_leader(self.task):
            return True
        if self.task.well_led is None:
            if self.leadership and self.leads_at >= LOWEST_LEVEL:
                self.leadership_roll = roll_check(self.leads_at, self.dice, "leadership")
                self.leads_at = self.leadership.value - rust_in(self.leadership)
            passed = self.leadership_roll is not None and self.leadership_roll.success
            self.task = self.task.but(well_led=passed)
        return bool(self.task.well_led)

    def _setback(self, key: str) -> None:
        if setbacks.policy(self.task) is SetbackPolicy.IGNORE:
            return
        self.task, mishap = setbacks.strike(self.task, self.abilities[key].name, self.dice)
        self.mishaps.append(mishap)
        distracts = not mishap.blocks and not mishap.grew
        text = "Something distracts." if distracts else ""
        self.news.append(News(kind="setback", name=mishap.worker, text=text))

    def _note_round(self, regeneration: int) -> None:
        task = self.task
        effort = Effort(
            number=task.rounds,
            rolls=tuple(self.rolls),
            leadership=self.leadership_roll,
            halved=bool(self.rolls) and team.needs_leader(task) and not task.well_led,
        )
        self.played.append(
            Round(
                effort=effort,
                elapsed=task.elapsed,
                regeneration=regeneration,
                mishaps=tuple(self.mishaps),
                progress=task.progress,
                points=task.points,
            )
        )
        self.rolls, self.mishaps, self.leadership_roll = [], [], None
