"""The guided tour: each step shows what the table would see beside what the GM would."""

from bot.cogs.tasks.gm_views.tasks import progress_line
from bot.core.messages import events
from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import lines
from rules.tasks.reports import Worked
from rules.tasks.task import Status, Task

FOOTER = "Only you see this, and nothing is saved."


def start(task: Task) -> Message:
    return Message(
        lines(
            "Murdock must pick a lock while his friends hold the stairs. You would type:",
            "`/task new name:door preset:lockpick duration:3s`",
            "and he would type `/work door`. Play his part for a moment.",
        ),
        title="Tour: a lock in a fight",
        fields=[("Your card, by DM", progress_line(task))],
        footer=FOOTER,
        controls=[Button("Work", "tour.roll", [0, 0], "primary")],
    )


def rolled(task: Task, worked: Worked) -> Message:
    if task.status is Status.DONE:
        text = lines(
            "That is all there is to it: type once, then tap. Next:",
            "`/campaign start`, if you have not yet",
            "`/task new` for a task of your own, and `/gm` for your desk",
            "`/help` for crews, libraries and study",
        )
        controls = []
    elif task.awaits_setback:
        text = (
            "A critical failure. Work waits while you tap a setback in a DM: a broken tool, lost "
            "progress, a wrong result, or one that you write."
        )
        controls = [Button("Distraction", "tour.roll", [task.progress, task.elapsed], "primary")]
    else:
        text = "The table sees the roll. Only you see how much is left."
        controls = [Button("Work again", "tour.roll", [task.progress, task.elapsed], "primary")]
    return Message(
        text,
        title="Tour: the lock opens" if not controls else "Tour: a lock in a fight",
        fields=[
            ("The table sees", events.line(worked.told()).replace("-# ", "")),
            ("Your card, by DM", progress_line(task)),
        ],
        footer=FOOTER,
        tone=Tone.PLAIN if controls else Tone.GOOD,
        controls=controls,
    )
