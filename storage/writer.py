"""The process's one writer. Servers take turns at it, and many actions share one commit."""

import asyncio
import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from storage.batch import Batch
from storage.effort import SMALL_ACTION
from storage.engine import Database
from storage.postgres import Unreachable
from storage.unit import Caller, Unit

MAX_BATCH = 64
TURNS_IN_A_BATCH = 4  # so no server has more actions than this ahead of a newcomer's
EFFORT_IN_A_BATCH = SMALL_ACTION // 2  # and if its actions are heavy, only one
DEADLOCK_TRIES = 3


@dataclass(order=True)
class Job:
    """An action, which has a caller and gives a unit to accept, or a chore, which has neither."""

    turn: int
    is_chore: bool  # within one turn, someone who waits for an answer goes first
    arrival: int
    caller: Caller | None = field(compare=False)
    run: Callable[[Batch], tuple[Unit | None, Any]] = field(compare=False)
    done: asyncio.Future[Any] = field(compare=False)


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[Job] = []  # a heap
        self._arrivals = itertools.count()
        self._turn = 0
        self._last_turn: dict[int | None, int] = {}  # of each server, and of the chores
        self._task: asyncio.Task[None] | None = None

    async def submit(
        self, caller: Caller | None, run: Callable[[Batch], tuple[Unit | None, Any]]
    ) -> Any:
        """Run a job, and give its result only once it is committed."""
        server = caller.server if caller else None
        turn = self._last_turn[server] = max(self._turn, self._last_turn.get(server, 0)) + 1
        done = asyncio.get_running_loop().create_future()
        heapq.heappush(
            self._waiting, Job(turn, caller is None, next(self._arrivals), caller, run, done)
        )
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await done

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        waiting = self._waiting
        while waiting:
            jobs = [heapq.heappop(waiting)]
            # A chore commits alone: it takes its own locks, and its writes are not staged.
            while jobs[0].caller and waiting and waiting[0].caller and len(jobs) < MAX_BATCH:
                if waiting[0].turn >= jobs[0].turn + TURNS_IN_A_BATCH:
                    break
                jobs.append(heapq.heappop(waiting))
            self._turn = max(self._turn, jobs[0].turn)
            await self._commit(jobs)
        self._last_turn.clear()

    async def _commit(self, jobs: list[Job], tries: int = DEADLOCK_TRIES) -> None:
        try:
            outcomes = await self._database.write(lambda connection: _run_jobs(connection, jobs))
        except Exception as error:  # noqa: BLE001 - each waiting job is given the error
            if tries > 1 and _is_deadlock(error):
                await self._commit(jobs, tries - 1)
                return
            if len(jobs) > 1 and not _would_fail_anyone(error):
                for job in jobs:  # one job's bad write must not fail the others
                    await self._commit([job])
                return
            outcomes = [error] * len(jobs)
        for job in jobs[len(outcomes) :]:
            heapq.heappush(self._waiting, job)
        for job, outcome in zip(jobs, outcomes, strict=False):
            if job.done.cancelled():
                continue
            if isinstance(outcome, Exception):
                job.done.set_exception(outcome)
            else:
                job.done.set_result(outcome)


def _is_deadlock(error: Exception) -> bool:
    """PostgreSQL broke a tie between two processes by rolling this one back."""
    return getattr(getattr(error, "orig", None), "sqlstate", None) == "40P01"


def _would_fail_anyone(error: Exception) -> bool:
    """A full disk, a lock or a lost connection. After the last, the commit may have happened."""
    lost = getattr(error, "connection_invalidated", False)
    return lost or isinstance(error, OperationalError | Unreachable | OSError)


def _run_jobs(connection: sa.Connection, jobs: list[Job]) -> list[Any]:
    batch = Batch(connection)
    if callers := [job.caller for job in jobs if job.caller]:
        batch.prefetch(callers, writing=True)
    outcomes: list[Any] = []
    for job in jobs:
        if batch.effort_spent > EFFORT_IN_A_BATCH:
            break
        try:
            unit, result = job.run(batch)
        except SQLAlchemyError:
            raise
        except Exception as error:
            if job.caller is None:
                raise
            outcomes.append(error)
            continue
        outcomes.append(result)
        if unit:
            batch.accept(unit)
            if unit.statements:
                break  # they may have changed what was prefetched, so the rest go in the next batch
    batch.flush()
    return outcomes
