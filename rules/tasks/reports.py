"""What happened on a task, in full for the GM, and how much of it the table is told."""

from typing import Literal

from rules.checks import Level, RollOutcome, visible
from rules.marks import CharacterKey, CharacterName, RecordKey, Writing
from rules.model import Event, Frozen
from rules.rolling.luck import LuckyRoll
from rules.stores.amounts import Amounts
from rules.tasks.seen import Effort, HandSeen, News, Roll, TaskNews, WorkSeen
from rules.tasks.task import Mishap, Status, Task, TaskModifier, Visibility
from rules.tasks.team import Ability


class Hand(Frozen):
    ability: Ability
    gross: int


class Round(Frozen):
    effort: Effort
    elapsed: int
    regeneration: int = 0
    mishaps: tuple[Mishap, ...] = ()
    progress: int  # the task's, afterwards
    points: int


class Worked(Event, stored_as="task.worked"):
    task_key: RecordKey
    task_name: str
    interval: int
    visibility: Visibility
    hidden: tuple[TaskModifier, ...]
    order: Literal["work", "shift", "round"]
    actor: CharacterName | None
    actor_key: CharacterKey | None
    repeat: int
    free_pace: bool
    entered: bool
    hands: tuple[Hand, ...]
    leadership: Level | None
    rounds: tuple[Round, ...]
    news: tuple[News, ...]
    waits_for_gm: bool
    waits_for_clock: bool = False  # it stopped short, being a working day ahead
    sat_out: tuple[CharacterName, ...] = ()
    has_luck: bool = False  # the actor has
    luck: LuckyRoll | None = None  # this replaces the last roll of their earlier work
    setback_averted: bool = False  # by that Luck
    starts_untrained: bool = False  # a player's character joins with this roll, at a poor default

    @property
    def last_own_roll(self) -> tuple[Round, Roll] | None:
        """The newest roll of a worker who rolled for themselves, and its round."""
        for played in reversed(self.rounds) if self.order == "work" else ():
            for roll in played.effort.rolls:
                if roll.hand == 0:
                    return played, roll
        return None

    def told(self) -> WorkSeen:
        abilities = [hand.ability for hand in self.hands]
        levels = [self.leadership, *(each for a in abilities for each in (a.level, a.score))]
        is_hidden = bool(self.hidden) or any(level.is_hidden for level in levels if level)
        return self.seen_as(self.visibility, shows_level=not is_hidden)

    def seen_as(self, visibility: Visibility, *, shows_level: bool) -> WorkSeen:
        is_open, is_blind = visibility is Visibility.OPEN, visibility is Visibility.BLIND
        shows_level &= is_open
        efforts = [] if is_blind else [played.effort for played in self.rounds]
        leadership = self.leadership if is_open else None
        if leadership and leadership.is_hidden and not shows_level:
            leadership, efforts = None, [effort.but(leadership=None) for effort in efforts]
        hands = [
            HandSeen(
                name=hand.ability.name,
                level=hand.ability.level if shows_level else None,
                score=hand.ability.score if shows_level else None,
                gross=hand.gross if is_open else None,
                modifiers=visible(hand.ability.level.modifiers) if hand.ability.level else (),
                bonuses=visible(hand.ability.score.modifiers),
                choice=hand.ability.choice,
            )
            for hand in self.hands
        ]
        return WorkSeen(
            task_key=self.task_key,
            task_name=self.task_name,
            interval=self.interval,
            elapsed=self.rounds[-1].elapsed,
            order=self.order,
            actor=self.actor,
            actor_key=self.actor_key,
            rounds=self._rounds_spent(),
            repeat=self.repeat,
            free_pace=self.free_pace,
            entered=self.entered,
            shows_progress=is_open,
            hands=() if is_blind else tuple(hands),
            efforts=tuple(effort if is_open else _quietly(effort) for effort in efforts),
            leadership=leadership,
            news=tuple(news for news in self.news if not (is_blind and news.kind == "setback")),
            waits_for_gm=self.waits_for_gm,
            waits_for_clock=self.waits_for_clock,
            sat_out=self.sat_out,
            offers_luck=not is_blind and self._may_use_luck(),
            used_luck=self.luck is not None,
            luck=self.luck if is_open else None,
            setback_averted=self.setback_averted,
            starts_untrained=self.starts_untrained and shows_level,
        )

    def _may_use_luck(self) -> bool:
        """On a failure, once, while the task goes on."""
        goes_on = self.repeat or self.waits_for_clock
        last = self.last_own_roll if self.has_luck and goes_on and not self.luck else None
        return last is not None and last[1].outcome.is_failure

    def _rounds_spent(self) -> int:
        """A worker who rolls again first closes the round before, which is not theirs to count."""
        closes_another = self.order == "work" and not any(
            roll.hand == 0 for roll in self.rounds[0].effort.rolls
        )
        return max(len(self.rounds) - closes_another, 1)


def _quietly(effort: Effort) -> Effort:
    """Only success or failure."""
    plain = {
        RollOutcome.CRITICAL_SUCCESS: RollOutcome.SUCCESS,
        RollOutcome.CRITICAL_FAILURE: RollOutcome.FAILURE,
    }
    rolls = [Roll(roll.hand, plain.get(roll.outcome, roll.outcome)) for roll in effort.rolls]
    return Effort(number=effort.number, rolls=tuple(rolls), halved=effort.halved)


class Changed(Event, stored_as="task.changed"):
    """Anything but work: the GM's say, or a change in the roster."""

    task_name: str
    text: str
    elapsed: int
    progress: int
    points: int
    kind: Literal["change", "setback", "handover"] = "change"
    for_table: TaskNews | None = None

    def told(self) -> TaskNews | None:
        return self.for_table


class Ended(Event, stored_as="task.ended"):
    task_key: str
    task_name: str
    status: Status
    interval: int
    elapsed: int
    progress: int
    points: int
    is_wrong: bool
    setbacks: int = 0
    is_project: bool = False


class BatchSpoiled(Event, stored_as="task.batch_spoiled"):
    """On a blind task, whose players take it for a good one."""

    task_name: Writing
    goods: Amounts


class SetbackDue(Event, stored_as="task.setback_due"):
    """Asks the GM to choose a setback, or tells them of a mild one that they may swap."""

    task_key: str
    task_name: str
    mishap: Mishap
    others: int
    breakpoint: int | None
    also: tuple[Mishap, ...] = ()  # other mild ones, which can be swapped too
    earlier: int = 0  # mild ones of the same shift that are too far back to swap
    earlier_grew: int = 0


def ended(task: Task) -> Ended:
    return Ended(
        task_key=task.key,
        task_name=task.name,
        status=task.status,
        interval=task.interval,
        elapsed=task.elapsed,
        progress=task.progress,
        points=task.points,
        is_wrong=task.has_wrong_result,
        setbacks=task.mishap_count - task.mishaps_averted,
        is_project=task.schedule is not None,
    )
