"""How long a task will take, worked out from the dice.

Mild setbacks count as the bot plays them. One that the GM chooses counts as a plain failure.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import accumulate

from rules.errors import Refusal
from rules.tasks.odds import (
    Forecast,
    ForecastQuestion,
    ForecastWorker,
    Moment,
    led_chance,
    progress_chances,
    setback_chance,
    throw_chances,
)
from rules.tasks.spread import ZERO, Spread, either
from rules.tasks.task import MAX_WORKERS
from rules.tasks.trials import Trials
from rules.tasks.walk import Track, Walk

MAX_LEFT = 2_000_000  # twice the largest task, since setbacks add points and leaks lose them
MAX_SCORE = 1_000
CURVE_POINTS = 120
_LUCKY_RUN = 100  # rounds; a task that outpaces its workers may still be small enough to fall soon
_UNLIKELY = 1e-6
_ROUNDING = 1e-12


def forecast(question: ForecastQuestion) -> Forecast:
    _require_within_limits(question)
    course = _course(question)
    any_setback = _setback_chance(question, course)
    total_may_grow = question.mild_setbacks and any_setback > 0
    walk = Trials(question, course) if total_may_grow else Walk(course, question.progress)
    runaway_chance = walk.runaway_chance if isinstance(walk, Trials) else 0.0
    end = walk.end
    settled = end.going.chance < _UNLIKELY
    timed = end.finished > _UNLIKELY and (settled or end.lost < _UNLIKELY)

    def rounds_until(share: float) -> int | None:
        wanted = share * (end.finished if settled else 1) - _ROUNDING
        found = walk.first(lambda at: at.finished >= wanted) if timed else None
        return found.rounds if found else None

    slow_rounds = rounds_until(0.9)
    has_mean = timed and settled and not runaway_chance  # or one rare game would decide it
    needs_luck = not settled or slow_rounds is None or slow_rounds > _LUCKY_RUN
    return Forecast(
        question=question,
        mean_progress=course.work.mean,
        mean_regeneration=course.regeneration.mean,
        mean_rounds=end.finish_rounds / end.finished if has_mean else None,
        median_rounds=rounds_until(0.5),
        quick_rounds=rounds_until(0.1),
        slow_rounds=slow_rounds,
        finish_chance=_tidy(end.finished),
        loss_chance=_tidy(end.lost),
        setback_chance=any_setback,
        deadline_chance=_deadline_chance(question, walk, settled),
        may_never_finish=end.lost > _UNLIKELY or (_is_outpaced(course) and needs_luck),
        horizon=None if settled else end.rounds,
        # The few games that run away take so long that they would squash the chart.
        curve=_curve(walk, 2 * slow_rounds if runaway_chance and slow_rounds else end.rounds),
        runaway_chance=_tidy(runaway_chance),
    )


def _require_within_limits(question: ForecastQuestion) -> None:
    if not 1 <= len(question.hands) <= MAX_WORKERS:
        raise Refusal(
            f"A forecast needs from 1 to {MAX_WORKERS} workers, not {len(question.hands):,}. "
            "Change the crew."
        )
    if not 1 <= question.points_left <= MAX_LEFT:
        raise Refusal(
            f"A forecast needs from 1 to {MAX_LEFT:,} points left to do. Change the total."
        )
    if any(max(hand.level or 0, hand.score) > MAX_SCORE for hand in question.hands):
        raise Refusal(
            f"A forecast needs every skill and attribute to be {MAX_SCORE:,} or less. Lower them."
        )
    if question.lost_at is not None and question.lost_at >= question.progress:
        raise Refusal(
            f"The losing point must be below the progress so far, {question.progress:,}. Lower it."
        )
    if question.lost_at is None and question.progress < 0:
        raise Refusal("Progress can be below 0 only on a task with a losing point. Give one.")
    if question.deadline is not None and question.deadline < 1:
        raise Refusal("That deadline comes before the end of the next round. Give a later one.")


def _course(question: ForecastQuestion) -> Track:
    throw = question.regeneration
    return Track(
        work=_either_way(question, lambda works: reduce(Spread.plus, works)),
        regeneration=Spread.of(throw_chances(throw, at_least=0)) if throw else ZERO,
        lowest=0 if question.lost_at is None else question.lost_at + 1,
        total=question.progress + question.points_left,
        can_be_lost=question.lost_at is not None,
    )


def _either_way(question: ForecastQuestion, work: Callable[[list[Spread]], Spread]) -> Spread:
    """What a team does in a round. When the leader fails, everyone else's progress is halved."""
    led = led_chance(question)

    def team_work(badly_led: bool) -> Spread:
        each = {hand: _work(hand, badly_led and not hand.leads) for hand in set(question.hands)}
        return work([each[hand] for hand in question.hands])

    if led == 1:
        return team_work(False)
    return either(team_work(False).times(led), team_work(True).times(1 - led)).trimmed()


def _work(hand: ForecastWorker, halved: bool) -> Spread:
    chances: dict[int, float] = defaultdict(float)
    for progress, chance in progress_chances(hand.level, hand.score).items():
        chances[math.ceil(progress / 2) if halved else progress] += chance
    return Spread.of(chances)


def _setback_chance(question: ForecastQuestion, course: Track) -> float:
    """Play again, dropping each game at its first setback, and see how many were dropped."""
    risks = [setback_chance(hand.level, len(question.hands) > 1) for hand in question.hands]
    if not question.has_setbacks or not any(risks):
        return 0.0

    def smoothly(works: list[Spread]) -> list[Spread]:
        """The progress before each worker rolls, and after the last, with no setback so far."""
        smooth = (either(work, ZERO.times(-risk)) for work, risk in zip(works, risks, strict=True))
        return list(accumulate(smooth, Spread.plus, initial=ZERO))

    def until_a_setback(works: list[Spread]) -> Spread:
        # Nobody rolls after the worker who finishes, so a later setback never comes.
        return either(*map(Spread.times, smoothly(works), [*risks, 1]))

    smooth_course = replace(
        course,
        work=_either_way(question, lambda works: smoothly(works)[-1]),
        finishing_work=_either_way(question, until_a_setback) if len(risks) > 1 else None,
    )
    end = Walk(smooth_course, question.progress).end
    return _tidy(1 - end.finished - end.lost - end.going.chance)


def _deadline_chance(
    question: ForecastQuestion, walk: Walk | Trials, settled: bool
) -> float | None:
    if (deadline := question.deadline) is None:
        return None
    if found := walk.first(lambda at: at.rounds >= deadline):
        return _tidy(found.finished)
    return _tidy(walk.end.finished) if settled else None


def _is_outpaced(course: Track) -> bool:
    return course.work.mean <= course.regeneration.mean + _ROUNDING


def _curve(walk: Walk | Trials, latest: int) -> tuple[Moment, ...]:
    """Enough of the trail to draw, from the start until nearly every game that ends has ended."""
    end = walk.end
    kept = [Moment(rounds=0, finished=0, lost=0)]
    for index, (rounds, finished, lost) in enumerate(walk.trail[1:], 1):
        if rounds > latest:
            return (*kept, kept[-1].but(rounds=latest))
        is_last = finished + lost >= 0.998 * (end.finished + end.lost) > _UNLIKELY
        _, next_finished, next_lost = walk.trail[min(index + 1, len(walk.trail) - 1)]
        moved = next_finished + next_lost - kept[-1].finished - kept[-1].lost
        if is_last or rounds == end.rounds or rounds <= CURVE_POINTS or moved > 1 / CURVE_POINTS:
            kept.append(Moment(rounds=rounds, finished=_tidy(finished), lost=_tidy(lost)))
        if is_last:
            break
    return tuple(kept)


def _tidy(chance: float) -> float:
    """A chance without the specks that rounding leaves."""
    return min(1.0, max(0.0, round(chance, 6)))
