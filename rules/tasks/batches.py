"""A task's batches: each takes all that it uses with its first work, and yields when it is done.

A task that does not repeat is one batch. Play by hand, the clock and the forecasts use this.
"""

import math
from typing import TypeVar

from rules.errors import Refusal
from rules.stores.amounts import Amounts, amounts_text
from rules.stores.records import COMMON, Cause
from rules.stores.stock import Stock
from rules.tasks.goals import with_total
from rules.tasks.seen import Making, News
from rules.tasks.task import Status, Task, Visibility

Points = TypeVar("Points", int, float)  # the preview's are averages


def cause_of(task: Task) -> Cause:
    return Cause(kind="task", name=task.name, task=task.key)


def is_spoiled(task: Task) -> bool:
    """Whether the batch in hand will yield nothing. On a blind task a wrong one is counted like a
    good one, or the store would tell the table."""
    return task.false_result is not None and task.visibility is not Visibility.BLIND


class Batches:
    """What changes with each batch, kept apart from its task, which is slow to copy."""

    def __init__(self, task: Task, stock: Stock) -> None:
        self._task, self._hatch = task, stock.hatch(task.store_in_use, cause_of(task))
        self.done, self.spoiled = task.batches, task.spoiled
        self.taken, self.lacks = task.taken, task.lacks
        self._uses, self._repeat = task.uses, task.repeat or math.inf

    @property
    def left(self) -> float:
        """With the one in hand."""
        return max(self._repeat - self.done, 1)

    @property
    def must_take(self) -> bool:
        """Whether the batch in hand has still to take its goods."""
        return bool(self._uses) and not self.taken

    @property
    def moved(self) -> Amounts:
        return self._hatch.moved

    def noted_on(self, task: Task) -> Task:
        return task.but(batches=self.done, spoiled=self.spoiled, taken=self.taken, lacks=self.lacks)

    def has_goods(self) -> bool:
        """Whether work can go on. If not, it has stalled, and `lacks` says for what."""
        self.lacks = self._hatch.lacking(self._uses) if self.must_take else ()
        return not self.lacks

    def begin(self) -> bool:
        """Take what the batch in hand uses, if that is still to do. False if it stalls."""
        if not self.must_take:
            return True
        if self.has_goods():
            self._hatch.take(self._uses)
            self.taken = self._uses
        return not self.lacks

    def go_on(self, surplus: Points, total: int, *, yields: bool = True) -> Points:
        """End a batch that is not the last. Gives the next one's progress: the surplus, less any
        whole batches that it makes, if there are goods to start that."""
        task, hatch = self._task, self._hatch
        self.end(yields=yields)
        while surplus >= total and (
            whole := hatch.enough_for(self._uses, int(min(surplus // total, self.left - 1)))
        ):
            hatch.take(self._uses, whole)
            hatch.put(task.yields, whole)
            self.done += whole
            surplus -= whole * total
        return surplus if surplus > 0 and self.begin() else 0

    def end(self, *, yields: bool = True) -> None:
        self.done, self.taken = self.done + 1, ()
        if yields:
            self._hatch.put(self._task.yields)

    def finished(self, task: Task) -> tuple[Task, list[News]]:
        """The progress has reached the total. Its setbacks go with the batch."""
        if not self.begin():
            return self.noted_on(task), []
        yields = not is_spoiled(task)
        self.spoiled += task.false_result is not None and bool(task.yields)
        if self.left == 1:
            self.end(yields=yields)
            done = News(kind="done", text=task.false_result or task.ending)
            return self.noted_on(task).but(status=Status.DONE, mishaps=()), [done]
        progress = self.go_on(task.progress - task.points, task.set_total, yields=yields)
        task = self.noted_on(with_total(task, task.set_total) if task.grown else task)
        task = task.but(progress=progress, grown=0, mishaps=(), false_result=None)
        task, news = self.finished(task) if progress >= task.points else (task, [])
        return task, [News(kind="spoiled"), *news] if task.yields and not yields else news

    def stall_news(self) -> News:
        lacking = tuple(each for each in self._uses if each.good in self.lacks)
        return News(kind="stall", goods=self._as_told(lacking))

    def news(self) -> list[News]:
        """What the table is told of all that was made and used since this was set up."""
        count = self.done - self._task.batches if self._task.repeats else 0
        made = News(kind="goods", count=count, goods=self._as_told(self.moved))
        return [made] if made.count or made.goods else []

    def require_goods(self) -> None:
        if not self.has_goods():
            goods = self.stall_news().goods
            lack = f"needs {amounts_text(goods)}, and the common store has less" if goods else None
            raise Refusal(
                f"{self._task.name} {lack or 'lacks what it uses'}. It goes on when there is "
                "enough. See /stores."
            )

    def _as_told(self, amounts: Amounts) -> Amounts:
        return amounts if self._task.store_in_use == COMMON else ()


def making_of(task: Task) -> Making:
    return Making(uses=task.uses, yields=task.yields, repeat=task.repeat, batches=task.batches)


def making_seen(task: Task) -> Making:
    making = making_of(task)
    return making if task.store_in_use == COMMON else making.but(uses=(), yields=())


def making_text(making: Making) -> str:
    """Such as "Each batch uses 2 ore and yields 1 iron, 60 times". Empty for most tasks."""
    goods = {"uses": making.uses, "yields": making.yields}
    does = " and ".join(f"{verb} {amounts_text(each)}" for verb, each in goods.items() if each)
    if making.repeat == 1:
        return f"It {does}" if does else ""
    often = f"{making.repeat:,} times" if making.repeat else "without end"
    text = f"Each batch {does}, {often}" if does else f"It repeats {often}"
    return f"{text}: {making.batches:,} done" if making.batches else text
