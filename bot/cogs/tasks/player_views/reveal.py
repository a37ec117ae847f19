"""A task that is over, as the GM reveals it to the table."""

from bot.core.messages import events
from bot.core.messages.parts import Drawing, Message, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain
from rules.spans import task_time
from rules.tasks.reveal import Revealed
from rules.tasks.task import Status
from rules.text.names import counted


def story(told: Revealed) -> list[str]:
    """The facts in plain sentences, which are also the chart's alt text."""
    first, time = told.steps[0].points, task_time(told.elapsed, told.interval)
    began = f" (it began as {first:,})" if first != told.points else ""
    sentences = [f"The total was {counted(told.points, 'point')}{began}."]
    spare = told.progress - told.points
    if told.status is Status.DONE and spare >= 0:
        sentences.append(f"Done in {time}" + (f", with {spare:,} to spare." if spare else "."))
    else:
        how = "Ended by the GM" if told.status is Status.DONE else told.status.value.capitalize()
        sentences.append(f"{how} after {time}, at {_how_close(told)}.")
        if told.best > told.progress:
            sentences.append(f"The furthest it got was {told.best:,}.")
    if told.lost_at is not None and told.status is not Status.LOST:
        lowest = min(step.progress for step in told.steps)
        sentences.append(f"It would have been lost at {told.lost_at:,}; its lowest was {lowest:,}.")
    if told.setbacks is not None:
        sentences.append(
            f"{counted(told.setbacks, 'setback')}." if told.setbacks else "No setbacks."
        )
    return [sentence.replace("-", "−") for sentence in sentences]


def _how_close(told: Revealed) -> str:
    short = told.points - told.progress
    if short <= 0:  # a blind task that had secretly become impossible
        return f"{told.progress:,}"
    return f"{told.progress:,}: {short:,} short"


@events.line.register
def _line(told: Revealed) -> str:
    return dotted(f"{bold(told.name)} revealed", " ".join(story(told)))


@events.message.register
def _message(told: Revealed) -> Message:
    marks = [f"At {mark.at:,}: {plain(clip(mark.text, 80))}" for mark in told.marks]
    return Message(
        lines(*story(told)),
        title=f"Revealed: {plain(told.name)}",
        fields=[("Along the way", fitted(marks, 1000))],
        tone=Tone.GOOD if told.status is Status.DONE else Tone.OVER,
        drawing=Drawing("reveal.png", "bot.cogs.tasks.charts:reveal_chart", [told]),
    )
