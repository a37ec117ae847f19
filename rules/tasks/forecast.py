"""How long a task will take, worked out from the dice.

Mild setbacks count as the bot plays them. One that the GM chooses counts as a plain failure.
"""

from dataclasses import replace
from itertools import accumulate

from rules.errors import Refusal
from rules.tasks.odds import Forecast, ForecastQuestion, Moment
from rules.tasks.rota import Rota
from rules.tasks.spread import ZERO, Spread, either
from rules.tasks.tables import SETBACK, regeneration_chances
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
    rota = Rota(question)
    course = Track(
        work=rota.work,
        regeneration=Spread.of(regeneration_chances(question.regeneration)),
        lowest=0 if question.lost_at is None else question.lost_at + 1,
        total=question.progress + question.points_left,
        can_be_lost=question.lost_at is not None,
    )
    any_setback = _setback_chance(question, rota, course)
    is_too_varied = (question.mild_setbacks and any_setback > 0) or len(rota.turns) > 1
    walk = Trials(question, rota, course) if is_too_varied else Walk(course, question.progress)
    end = walk.end
    settled = end.going.chance < _UNLIKELY
    timed = end.finished > _UNLIKELY and (settled or end.lost < _UNLIKELY)

    def rounds_until(share: float) -> int | None:
        wanted = share * (end.finished if settled else 1) - _ROUNDING
        found = walk.first(lambda at: at.finished >= wanted) if timed else None
        return found.rounds if found else None

    slow_rounds = rounds_until(0.9)
    needs_luck = not settled or slow_rounds is None or slow_rounds > _LUCKY_RUN
    return Forecast(
        question=question,
        mean_progress=course.work.mean,
        mean_regeneration=course.regeneration.mean,
        mean_rounds=end.finish_rounds / end.finished if timed and settled else None,
        median_rounds=rounds_until(0.5),
        quick_rounds=rounds_until(0.1),
        slow_rounds=slow_rounds,
        finish_chance=_tidy(end.finished),
        loss_chance=_tidy(end.lost),
        setback_chance=any_setback,
        deadline_chance=_deadline_chance(question, walk, settled),
        may_never_finish=end.lost > _UNLIKELY or (_is_outpaced(course) and needs_luck),
        horizon=None if settled else end.rounds,
        curve=_curve(walk),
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


def _setback_chance(question: ForecastQuestion, rota: Rota, course: Track) -> float:
    """Play again, dropping each game at its first setback, and see how many were dropped."""
    can_strike = any(question.table_of(hand).chances[SETBACK] for hand in question.hands)
    if not (question.has_setbacks and can_strike):
        return 0.0

    def smoothly(works: list[Spread], risks: list[float]) -> list[Spread]:
        """The progress before each worker rolls, and after the last, with no setback so far."""
        smooth = (either(work, ZERO.times(-risk)) for work, risk in zip(works, risks, strict=True))
        return list(accumulate(smooth, Spread.plus, initial=ZERO))

    def until_a_setback(works: list[Spread], risks: list[float]) -> Spread:
        # Nobody rolls after the worker who finishes, so a later setback never comes.
        return either(*map(Spread.times, smoothly(works, risks), [*risks, 1]))

    smooth_course = replace(
        course,
        work=rota.any_round(lambda works, risks: smoothly(works, risks)[-1]),
        finishing_work=rota.any_round(until_a_setback) if len(question.hands) > 1 else None,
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


def _curve(walk: Walk | Trials) -> tuple[Moment, ...]:
    """Enough of the trail to draw, from the start until nearly every game that ends has ended."""
    end = walk.end
    kept = [Moment(rounds=0, finished=0, lost=0)]
    for index, (rounds, finished, lost) in enumerate(walk.trail[1:], 1):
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
