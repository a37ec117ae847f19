"""Which of a plan's lines for projects have their turn. A day holds 8 hours of them."""

from collections.abc import Sequence

from rules.learning.downtime import ProjectLine
from rules.tasks.task import PROJECT_HOURS


def running_now(work: Sequence[ProjectLine]) -> list[int]:
    """Their places in the plan. Lines for so many days run side by side if they fit, and
    otherwise wait in the order in which they were written."""
    running = [at for at, line in enumerate(work) if not line.days]
    for at, line in enumerate(work):
        taken = sum(work[each].hours for each in running)
        if line.days and taken + line.hours <= PROJECT_HOURS + 1e-6:
            running.append(at)
    return sorted(running)


def days_needed(work: Sequence[ProjectLine]) -> int:
    """Until each line for so many days has had them."""
    passed = 0
    while left := {at: days for at in running_now(work) if (days := work[at].days)}:
        step = min(left.values())
        passed += step
        work = [
            line.but(days=left[at] - step) if at in left else line
            for at, line in enumerate(work)
            if left.get(at) != step
        ]
    return passed
