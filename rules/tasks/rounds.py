"""Playing a task's rounds by hand: one roll, several, a whole shift, or the GM ending a round."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from rules.checks import Level
from rules.dice import Dice
from rules.errors import Refusal
from rules.stores.stock import Stock
from rules.tasks import team
from rules.tasks.lapses import Lapse
from rules.tasks.progress import BOT_ROLLS, RealDice
from rules.tasks.reports import Hand, Round, Worked
from rules.tasks.rolling import Rolling, die_by_die
from rules.tasks.seen import Effort, Roll
from rules.tasks.site import Site, WorkDone
from rules.tasks.task import Pace, Phase, Task, Visibility
from rules.tasks.team import Ability
from rules.tasks.workforce import at_work, workforce_of


@dataclass(frozen=True)
class Order:
    kind: Literal["work", "shift", "round"]
    workers: Sequence[str] = ()  # who rolls, besides those with standing orders
    actor: str | None = None
    rounds: int = 1
    until_news: bool = False
    ends_rounds: bool = False  # otherwise a round waits for the others to roll
    real: RealDice = BOT_ROLLS
    hours: Mapping[str, float] = field(default_factory=dict)  # what each has for it today
    lapses: Sequence[Lapse] = ()
    last_round: int | None = None  # on a project: any later one is too far ahead of the clock


def play(
    task: Task,
    order: Order,
    abilities: Mapping[str, Ability],
    leadership: Level | None,
    dice: Dice,
    stock: Stock | None = None,
) -> tuple[Task, Worked]:
    """`abilities` has that of every useful worker who is at work, by character key.

    What the task uses and yields is moved in `stock`.
    """
    if task.phase is Phase.CLOSED and order.ends_rounds:
        task = open_round(task)
    stretch = _Stretch(task, order, abilities, leadership, Site(task, dice, stock))
    stretch.site.batches.require_goods()
    site, workers = stretch.site, set(order.workers)
    rolling = partial(die_by_die, real=order.real)
    if task.phase is Phase.CLOSED:  # or whoever posts first would shut the others out for good
        stretch.work(workers, rolling)
        return stretch.finish()
    if order.kind == "work" and site.rolled & workers:
        stretch.end_round()  # at free pace, a worker who rolls again ends the round
    for number in range(order.rounds):
        if number and site.phase is Phase.OPEN and not stretch.must_stop():
            stretch.end_round()
        if stretch.must_stop():
            break
        if site.phase is not Phase.OPEN and site.rounds == order.last_round:
            if not number:
                raise Refusal(
                    f"Another round would put {task.name} more than a working day ahead of the "
                    "clock, so it waits for the GM to let time pass. To be on it then, use "
                    "/task standing."
                )
            return stretch.finish(waits_for_clock=True)
        site.begin_round()
        stretch.work(workers, rolling)
        if order.ends_rounds or stretch.attending <= site.rolled:
            stretch.end_round()
    return stretch.finish()


def open_round(task: Task) -> Task:
    """Everyone may roll again."""
    return task.but(phase=Phase.READY, workers=tuple(w.but(rolled=False) for w in task.workers))


class _Stretch:
    """The rounds of one order, with every roll kept for its report."""

    def __init__(
        self,
        task: Task,
        order: Order,
        abilities: Mapping[str, Ability],
        leadership: Level | None,
        site: Site,
    ) -> None:
        self.task, self.order, self.abilities = task, order, abilities
        today = at_work(task, order.hours)
        self.leadership = leadership if team.needs_leader(today) else None
        self.site = site
        self.site.staff(workforce_of(today, abilities, leadership, order.lapses))
        self.standing = {w.character for w in team.useful_workers(today) if w.standing}
        self.attending = {worker.character for worker in team.rolling_for_themselves(today)}
        self.hands = dict.fromkeys(order.workers, 0) if order.kind == "work" else {}
        self.played: list[Round] = []
        self.parts: list[WorkDone] = []  # of the round that is being played

    def must_stop(self) -> bool:
        """Whether the order ends here. A setback never cuts a blind one short."""
        batches = self.site.batches
        if self.site.is_over or self.site.awaits_setback or not batches.has_goods():
            return True
        is_blind = self.task.visibility is Visibility.BLIND
        seen = (news for news in self.site.news if not (is_blind and news.kind == "setback"))
        return self.order.until_news and (any(seen) or batches.done > self.task.batches)

    def work(self, who: Collection[str], rolling: Rolling = die_by_die) -> None:
        if done := self.site.work(rolling, who):
            self.parts.append(done)

    def end_round(self) -> None:
        """Standing orders are carried out first."""
        self.work(self.standing)
        self._note_round(self.site.end_round())
        if self.task.pace is Pace.FREE or self.order.ends_rounds:
            self.site.open_round()

    def finish(self, *, waits_for_clock: bool = False) -> tuple[Task, Worked]:
        if self.parts:
            self._note_round(0)
        batches = self.site.batches
        stalls = [] if self.site.is_over or batches.has_goods() else [batches.stall_news()]
        task, order = self.site.close(), self.order
        workers = {w.character: w for w in task.workers}
        hands = (Hand(ability=self.abilities[key], gross=workers[key].gross) for key in self.hands)
        absent = self.attending - self.site.made.keys() if order.rounds > 1 else ()
        can_go_on = not (task.status.is_over or waits_for_clock)
        return task, Worked(
            task_key=task.key,
            task_name=task.name,
            interval=task.interval,
            visibility=task.visibility,
            hidden=tuple(modifier for modifier in task.in_force if modifier.hidden),
            order=order.kind,
            actor=workers[order.actor].name if order.actor else None,
            actor_key=order.actor,
            repeat=(1 if order.until_news else order.rounds) if can_go_on else 0,
            free_pace=task.pace is Pace.FREE,
            entered=order.real != BOT_ROLLS,
            hands=tuple(hands),
            leadership=self.leadership,
            rounds=tuple(self.played),
            news=(*batches.news(), *self.site.news, *stalls),
            waits_for_gm=task.awaits_setback,
            waits_for_clock=waits_for_clock,
            sat_out=tuple(worker.name for key, worker in workers.items() if key in absent),
        )

    def _note_round(self, regeneration: int) -> None:
        site, parts = self.site, self.parts
        effort = Effort(
            number=site.rounds,
            rolls=tuple(roll for done in parts for roll in self._as_reported(done)),
            leadership=parts[0].leadership if parts else None,
            halved=any(done.is_halved for done in parts),
        )
        self.played.append(
            Round(
                effort=effort,
                elapsed=site.elapsed,
                regeneration=regeneration,
                mishaps=tuple(site.mishaps),
                progress=site.progress,
                points=site.points,
            )
        )
        self.parts, site.mishaps = [], []

    def _as_reported(self, done: WorkDone) -> list[Roll]:
        """Each roll with its place among the report's hands, and what had worn off by then."""
        return [
            roll._replace(
                hand=self.hands.setdefault(key, len(self.hands)),
                regained=labourer.rust - self.abilities[key].rust - labourer.lapsed,
            )
            for roll, key, labourer in zip(
                done.rolls, done.gang.keys, done.gang.labourers, strict=False
            )
        ]
