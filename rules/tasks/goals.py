"""Several goals on one effort, and milestones along the way."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from rules.errors import Refusal
from rules.names import clean_name, fold, plain_dashes
from rules.tasks.task import MAX_MARKS, MAX_POINTS, MAX_TEXT, Goal, Milestone, Task, TaskPlan

_BULLET = re.compile(r"^(?:[-*•]|[0-9]{1,2}[.)])\s+")
_MILESTONE = re.compile(
    r"(?i)(?P<amount>[0-9][0-9,]{0,8}+(?:\.[0-9]{1,4})?+)(?!st|nd|rd|th) ?"
    r"(?:(?P<percent>%|per ?cent\b)|/ ?(?P<parts>[1-9][0-9]{0,2})|(?:TP|pts|points?)\b)?"
    r"[ :=.,|-]*(?P<text>.*)"
)
_TIME = re.compile(
    r"(?i)[0-9.,]+ ?(?:s|h|m|secs?|mins?|hrs?|(?:round|turn|second|minute|hour|day|week)s?) ?[:=|-]"
)
_COLON = r"(?<![0-9]):|:(?![0-9])"  # and not that of 2:30
_GOAL_WITH_TEXT = re.compile(r".*(?::| [-–—|=] )")
_GOAL_POINTS = re.compile(r"(?i)(.*?) ?[(\[]([0-9][0-9,]{0,8})(?: ?(?:TP|points?))?[)\]]")


def goal_costs(goals: Sequence[Goal]) -> list[Fraction]:
    """Of n goals, the k-th starts with (k−1)/n of its points already earned."""
    return [goal.points * (1 - Fraction(k, len(goals))) for k, goal in enumerate(goals)]


def total_of(goals: Sequence[Goal]) -> int:
    return math.ceil(sum(goal_costs(goals)))


def goal_marks(plan: TaskPlan) -> list[int]:
    """The progress at which each goal is found.

    Points added to the total put them all off by that much. A smaller total shrinks each in
    proportion, so that none comes free.
    """
    marks = list(accumulate(goal_costs(plan.goals)))
    added = plan.points - total_of(plan.goals)
    if added < 0:
        return [math.ceil(mark * plan.points / marks[-1]) for mark in marks]
    return [math.ceil(mark) + added for mark in marks]


def next_goal(plan: TaskPlan) -> Goal | None:
    return next((goal for goal in plan.goals if not goal.found), None)


def with_goals(task: Task, text: str) -> Task:
    """Set the goals from lines such as "the fence (15): Old Marta buys anything", in order."""
    found = [goal for goal in task.goals if goal.found]
    usual_points = task.goals[0].points if task.goals else task.points
    goals = list(found)
    for number, line in _lines(text, "goals", _GOAL_WITH_TEXT):
        parting = _COLON if re.search(_COLON, line) else r" [-–—|=] "
        head, said = [*re.split(parting, line, maxsplit=1), ""][:2]
        sized = _GOAL_POINTS.fullmatch(head.strip())
        name = clean_name(sized[1] if sized else head, f"name on line {number}")
        points = int(sized[2].replace(",", "")) if sized else usual_points
        if points < 1:
            raise Refusal(f"Line {number}: a goal needs at least 1 point. Give it more.")
        if fold(name) not in {fold(goal.name) for goal in found}:
            goals.append(Goal(name=name, points=points, text=_text(said, number)))
    if len(goals) > MAX_MARKS or total_of(goals) > MAX_POINTS:
        raise Refusal(f"That is over {MAX_MARKS} goals or {MAX_POINTS:,} points. Drop some.")
    if [goal.points for goal in goals] == [goal.points for goal in task.goals]:
        return task.but(goals=tuple(goals))  # only words changed, so what was added stays
    return task.but(goals=tuple(goals), points=total_of(goals) or usual_points)


def with_milestones(task: Task, text: str) -> Task:
    """Set the milestones from lines such as "60: the second pin sets" or "50% half the wall"."""
    milestones = []
    announced = {(m.at, m.text) for m in task.milestones if m.reached}
    for number, line in _lines(text, "milestones", _MILESTONE):
        found = _MILESTONE.fullmatch(line)
        said = found["text"].lstrip(" –—") if found else ""
        if _TIME.match(plain_dashes(line)):
            raise Refusal(
                f"Line {number}: a milestone is reached by progress, not by time. "
                "Give points, or a share such as 50% or 1/3."
            )
        if not found or not said:
            raise Refusal(
                f"Line {number} needs points and then text, as in 60: the first pin sets."
            )
        amount = Fraction(found["amount"].replace(",", ""))
        parts = 100 if found["percent"] else int(found["parts"] or 0)
        at = math.ceil(task.points * amount / parts if parts else amount)
        if not 0 < at < task.points:
            raise Refusal(
                f"Line {number}: put a milestone between 0 and the total, {task.points:,}."
            )
        said = _text(said, number)
        milestones.append(Milestone(at=at, text=said, reached=(at, said) in announced))
    return task.but(milestones=tuple(sorted(milestones, key=lambda milestone: milestone.at)))


def _lines(text: str, title: str, entry: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Lines with their numbers. A single line is split at ; if its parts all look alike."""
    rows = text.strip().splitlines()
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if len(rows) == 1 and len({bool(entry.match(part)) for part in parts}) == 1:
        rows = parts
    if sum(bool(row.strip()) for row in rows) > MAX_MARKS + 1:
        raise Refusal(f"A task can have {MAX_MARKS} {title}. Drop some.")
    for number, row in enumerate(rows, 1):
        line = _BULLET.sub("", " ".join(row.split()))
        if plain_dashes(fold(line)).strip(":#-*= ") not in ("", title, "none"):
            yield number, line


def _text(said: str, number: int) -> str:
    return clean_name(said, f"text on line {number}", MAX_TEXT) if said.strip() else ""
