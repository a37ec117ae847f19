"""A forecast in words, the same in Discord, in a terminal and in a chart's alt text."""

from bot.core.messages.text import percent
from rules.spans import DAY, HOUR, MINUTE, SECOND, span_text
from rules.tasks.odds import Forecast, ForecastQuestion, passing_chance
from rules.text.names import counted, number_text

_UNITS = {SECOND: "s", MINUTE: "min", HOUR: "h"}


def time_text(rounds: float, interval: int) -> str:
    """Some rounds as game time, no finer than a tenth of a round."""
    if interval % DAY == 0:
        days = number_text(rounds * interval / DAY, 1)
        return f"{days} day{'' if days == '1' else 's'}"
    if rounds != round(rounds) and rounds < 60 and interval in _UNITS:
        return f"{number_text(rounds, 1)} {_UNITS[interval]}"
    return span_text((round(rounds, 1) if rounds < 60 else round(rounds)) * interval)


def warnings(forecast: Forecast) -> list[str]:
    """What the GM should read before the figures."""
    work, leak = forecast.mean_progress, forecast.mean_regeneration
    lines = []
    if not work:
        return ["It will never finish: nobody on it has a level of 3 or more."]
    if forecast.may_never_finish and work <= leak + 1e-9:
        lines.append(
            f"It may never finish: it wins back {number_text(leak, 2)} a round on average, "
            f"and the work adds {number_text(work, 2)}."
        )
    elif forecast.may_never_finish:
        lines.append("It may never finish: it can be lost first.")
    if forecast.horizon and not (forecast.may_never_finish and not forecast.finish_chance):
        lines.append(
            f"It is too long to work out to the end. The chances cover the first "
            f"{counted(forecast.horizon, 'round')}."
        )
    return lines


def figures(forecast: Forecast) -> list[tuple[str, str]]:
    """The forecast as labelled values. Those that do not apply are left out."""
    question = forecast.question
    lines = _times(forecast)
    if forecast.loss_chance or (forecast.horizon and forecast.finish_chance):
        lines.append(("Finished", percent(forecast.finish_chance)))
    if forecast.loss_chance:
        lines.append(("Lost", percent(forecast.loss_chance)))
    if question.deadline is not None:
        chance = forecast.deadline_chance
        label = f"Done within {time_text(question.deadline, question.interval)}"
        lines.append((label, "too far off to tell" if chance is None else percent(chance)))
    if _risks_setbacks(question):
        lines.append(("A setback on the way", percent(forecast.setback_chance)))
    pace = f"{number_text(forecast.mean_progress, 2)} a round"
    if forecast.mean_regeneration:
        pace += f", less {number_text(forecast.mean_regeneration, 2)} won back"
    return [*lines, ("Mean progress", pace)]


def _times(forecast: Forecast) -> list[tuple[str, str]]:
    interval = forecast.question.interval
    unless = ", if not lost" if forecast.loss_chance else ""
    gain = forecast.mean_progress - forecast.mean_regeneration
    lines = []
    if forecast.median_rounds is not None:
        lines.append((f"Median time{unless}", time_text(forecast.median_rounds, interval)))
    if forecast.mean_rounds is not None:
        lines.append((f"Mean time{unless}", time_text(forecast.mean_rounds, interval)))
    elif forecast.horizon and not forecast.may_never_finish and gain > 0:
        rounds = round(forecast.question.points_left / gain)
        lines.append(("Rough time, at the mean pace", time_text(rounds, interval)))
    if forecast.quick_rounds is not None and forecast.slow_rounds is not None:
        ends = dict.fromkeys((forecast.quick_rounds, forecast.slow_rounds))
        lines.append(("10–90% range", " to ".join(time_text(end, interval) for end in ends)))
    return lines


def leading(question: ForecastQuestion) -> str | None:
    if question.leadership is None:
        return None
    if not (chance := passing_chance(question.leadership)):
        return "So many need a leader. With none who can roll, their progress is halved."
    halved = percent(1 - chance)
    level = number_text(question.leadership)
    return f"Leadership comes to {level}, so progress is halved in {halved} of rounds."


def note(forecast: Forecast) -> str:
    if not _risks_setbacks(forecast.question):
        return "There are no setbacks on this task."
    if forecast.question.mild_setbacks:
        return "The times count mild setbacks, half of which add a little to the total."
    return (
        "The times count each setback as a plain failure. If you choose a larger total "
        "or lost progress, it will take longer."
    )


def _risks_setbacks(question: ForecastQuestion) -> bool:
    return question.has_setbacks and any(hand.level is not None for hand in question.hands)


def summary(forecast: Forecast) -> str:
    return " ".join(
        [*warnings(forecast), *(f"{name}: {text}." for name, text in figures(forecast))]
    )
