"""Several goals on one effort, and milestones along the way."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Annotated

from pydantic import AfterValidator

from rules.errors import Refusal
from rules.marks import Writing
from rules.model import Frozen
from rules.tasks.task import (
    MAX_MARKS,
    MAX_POINTS,
    MAX_TEXT,
    Goal,
    Milestone,
    Task,
    TaskPlan,
    checked_share,
)
from rules.text.lists import blank_spoilers
from rules.text.names import clean_name, fold, plain_dashes

_BULLET = re.compile(r"^(?:[-*•]|[0-9]{1,2}[.)])\s+")
_MILESTONE = re.compile(
    r"(?i)(?P<amount>[0-9][0-9,]{0,8}+(?:\.[0-9]{1,4})?+)(?!st|nd|rd|th) ?"
    r"(?:(?P<percent>%|per ?cent\b)|/ ?(?P<parts>[1-9][0-9]{0,2})|(?:TP|pts|points?)\b)?"
    r"(?:[ :=.,-]|\|(?!\|))*(?P<text>.*)"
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
    proportion, so that none comes free. One that has been found stays where it was found.
    """
    if not plan.goals:
        return []
    marks = list(accumulate(goal_costs(plan.goals)))
    added = plan.points - total_of(plan.goals)
    if added < 0:
        marks = [mark * plan.points / marks[-1] for mark in marks]
    return [
        goal.found_at or math.ceil(mark) + max(added, 0)
        for goal, mark in zip(plan.goals, marks, strict=True)
    ]


def with_total(task: Task, points: int) -> Task:
    """Change the total, and keep every milestone that is still to come short of it.

    One at a share moves with the total. Those at so many points stay, unless the total would
    strand one, and then they all shrink in proportion.
    """
    if not task.milestones:
        return task.but(points=points)
    fixed = [m.at for m in task.milestones if not (m.reached or m.share)]
    scale = Fraction(points, task.points) if max(fixed, default=0) >= points else 1

    def moved(milestone: Milestone) -> Milestone:
        at = points * _fraction(milestone.share) if milestone.share else milestone.at * scale
        return milestone.but(at=max(min(math.ceil(at), points - 1), 1))

    milestones = (m if m.reached else moved(m) for m in task.milestones)
    return task.but(points=points, milestones=_in_order(milestones))


def with_typed_total(task: Task, points: int) -> Task:
    """A total that the GM gives outright is exact, whatever setbacks had added to the old one."""
    mishaps = tuple(mishap.but(overruled=True) for mishap in task.mishaps)
    return with_total(task, points).but(mishaps=mishaps, grown=0, assumes_leader=False)


def _fraction(share: str) -> Fraction:
    amount, parts = share.replace("%", "/100").split("/")
    return Fraction(amount) / int(parts)


def _in_order(milestones: Iterable[Milestone]) -> tuple[Milestone, ...]:
    return tuple(sorted(milestones, key=lambda milestone: milestone.at))


def next_goal(plan: TaskPlan) -> Goal | None:
    return next((goal for goal in plan.goals if not goal.found), None)


class GoalEntry(Frozen):
    """A goal as it is written. With no points, it is as big as the task was."""

    name: Writing
    points: int | None = None
    text: Writing = ""


def _checked_place(place: str) -> str:
    return place if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,4})?", place) else checked_share(place)


class MilestoneEntry(Frozen):
    """A milestone as it is written, before the total is known."""

    place: Annotated[Writing, AfterValidator(_checked_place)]  # points, or a share such as "40%"
    text: Writing

    @property
    def share(self) -> str | None:
        return self.place if "%" in self.place or "/" in self.place else None

    def out_of(self, total: int) -> Milestone:
        share = self.share
        at = math.ceil(total * _fraction(share) if share else Fraction(self.place))
        if share and _fraction(share) < 1 < at:
            at = min(at, total - 1)
        return Milestone(at=at, text=self.text, share=share)


def with_goals(task: Task, text: str) -> Task:
    """Set the goals from lines such as "the fence (15): Old Marta buys anything", in order."""
    lines = _lines(text, "goals", _GOAL_WITH_TEXT)
    return with_goal_entries(task, [read_goal(line, number) for number, line in lines])


def read_goal(line: str, number: int) -> GoalEntry:
    blanked = blank_spoilers(line)
    parting = re.search(_COLON, blanked) or re.search(r" [-–—|=] ", blanked)
    head, said = (line[: parting.start()], line[parting.end() :]) if parting else (line, "")
    sized = _GOAL_POINTS.fullmatch(head.strip())
    name = clean_name(sized[1] if sized else head, f"name on line {number}")
    points = int(sized[2].replace(",", "")) if sized else None
    if points == 0:
        raise Refusal(f"Line {number}: a goal needs at least 1 point. Give it more.")
    return GoalEntry(name=name, points=points, text=_text(said, number))


def with_goal_entries(task: Task, entries: Iterable[GoalEntry]) -> Task:
    """Those that have been found stay as they are."""
    found = [goal for goal in task.goals if goal.found]
    usual_points = task.goals[0].points if task.goals else task.points
    goals = found + [
        Goal(name=entry.name, points=entry.points or usual_points, text=entry.text)
        for entry in entries
        if fold(entry.name) not in {fold(goal.name) for goal in found}
    ]
    if len(goals) > MAX_MARKS or total_of(goals) > MAX_POINTS:
        raise Refusal(f"That is over {MAX_MARKS} goals or {MAX_POINTS:,} points. Drop some.")
    if [goal.points for goal in goals] == [goal.points for goal in task.goals]:
        return task.but(goals=tuple(goals))  # only words changed, so what was added stays
    return with_typed_total(task.but(goals=tuple(goals)), total_of(goals) or usual_points)


def with_milestones(task: Task, text: str) -> Task:
    """Set the milestones from lines such as "60: the second pin sets" or "50% half the wall"."""
    lines = _lines(text, "milestones", _MILESTONE)
    return with_milestone_entries(task, {n: read_milestone(line, n) for n, line in lines})


def read_milestone(line: str, number: int) -> MilestoneEntry:
    found = _MILESTONE.fullmatch(line)
    said = found["text"].lstrip(" –—") if found else ""
    if _TIME.match(plain_dashes(line)):
        raise Refusal(
            f"Line {number}: a milestone is reached by progress, not by time. "
            "Give points, or a share such as 50% or 1/3."
        )
    if not found or not said:
        raise Refusal(f"Line {number} needs points and then text, as in 60: the first pin sets.")
    amount = found["amount"].replace(",", "")
    share = f"{amount}%" if found["percent"] else found["parts"] and f"{amount}/{found['parts']}"
    return MilestoneEntry(place=share or amount, text=_text(said, number))


def with_milestone_entries(task: Task, entries: Mapping[int, MilestoneEntry]) -> Task:
    """`entries` are by the number of their line."""
    written = {number: entry.out_of(task.points) for number, entry in entries.items()}
    written |= _already_reached(task, written)
    for number, milestone in written.items():
        if not (milestone.reached or 0 < milestone.at < task.points):
            raise Refusal(
                f"Line {number}: put a milestone between 0 and the total, {task.points:,}."
            )
    return task.but(milestones=_in_order(written.values()))


def _already_reached(task: Task, written: dict[int, Milestone]) -> dict[int, Milestone]:
    """The lines that stand for milestones which the table has heard: same words, or same place."""

    def same_place(old: Milestone, new: Milestone) -> bool:
        return old.share == new.share if old.share and new.share else old.at == new.at

    likenesses: list[Callable[[Milestone, Milestone], bool]] = [
        lambda old, new: old.text == new.text and same_place(old, new),
        lambda old, new: old.text == new.text,
        same_place,
    ]
    olds, news, reached = list(task.milestones), dict(written), {}
    for is_like in likenesses:
        for number, new in list(news.items()):
            if old := next((old for old in olds if is_like(old, new)), None):
                olds.remove(old)
                del news[number]
                if old.reached:
                    at = old.at if same_place(old, new) else new.at
                    reached[number] = new.but(at=at, reached=True)
    return reached


def _lines(text: str, title: str, entry: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Lines with their numbers. A single line is split at ; if its parts all look alike."""
    rows = text.strip().splitlines()
    spans = (found.span() for found in re.finditer(r"[^;\s][^;]*", blank_spoilers(text)))
    parts = [text[start:end].strip() for start, end in spans]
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
