"""Heavy sums, charts and files, done in a second process that is stopped when it has nothing to do.

NumPy and Matplotlib would add 50 MiB to the bot for good, and hold up its event loop.
"""

import asyncio
import contextlib
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import IO, Any, cast

from bot.core.runtime import worker_jobs
from bot.core.runtime.worker_jobs import Reply
from rules.errors import Refusal
from storage.turns import Lines

log = logging.getLogger(__name__)

JOB_SECONDS = 30.0
IDLE_SECONDS = 60.0
JOBS_AT_ONCE = 3  # each of a different server
MAX_JOBS = 16  # of one server
# What reading a file may allocate beside the process that draws charts, and in its place.
FILE_MIB, LARGEST_FILE_MIB = 84, 200

Job = tuple[str, tuple[Any, ...]]

# Whose turn a job takes. It is set for each interaction, so no command has to pass it on.
asking_server: ContextVar[int] = ContextVar("asking_server", default=0)

BUSY = "Too many forecasts, charts and files are waiting here. Try again in a few seconds."
TOO_LARGE = f"That takes over {LARGEST_FILE_MIB} MiB to read. Split it, or leave some of it out."
FAILED = (
    "That forecast, chart or import could not be made. Try again; if it fails again, tell the host."
)


class WorkerProcess:
    """Works for a few servers at once, so that a short job passes a long one.

    It is tied to no event loop.
    """

    def __init__(
        self,
        job_seconds: float = JOB_SECONDS,
        idle_seconds: float = IDLE_SECONDS,
        max_jobs: int = MAX_JOBS,
    ) -> None:
        self._job_seconds = job_seconds
        self._idle_seconds = idle_seconds
        self._shared_lines, self._lone_lines = Lines(max_jobs, BUSY), Lines(max_jobs, BUSY)
        self._shared_queue = ThreadPoolExecutor(JOBS_AT_ONCE, thread_name_prefix="worker")
        self._lone_queue = ThreadPoolExecutor(1, thread_name_prefix="lone worker")
        self._state = threading.Condition()
        self._shared: _Child | None = None
        self._sharing = 0  # jobs
        self._idle_timer: threading.Timer | None = None

    async def run(self, target: str, *args: Any, alone: bool = False) -> Any:
        """Call "module:function" in the other process.

        Arguments and the result are pickled. A result must hold no NumPy value, not even a
        float64, or unpickling it would import NumPy here. A file is read `alone`, in a
        process that is held to a limit of memory and that ends with the job.
        """
        if alone:
            lines, queue, ask = self._lone_lines, self._lone_queue, self._ask_alone
        else:
            lines, queue, ask = self._shared_lines, self._shared_queue, self._ask_shared
        async with lines.turn(asking_server.get()):
            loop = asyncio.get_running_loop()
            outcome, value = await loop.run_in_executor(queue, ask, (target, args))
        if outcome == "done":
            return value
        if outcome == "refused":
            raise Refusal(value)
        if outcome == "too large":
            raise Refusal(TOO_LARGE)
        log.error("The worker failed at %s: %s", target, value)
        raise Refusal(FAILED)

    async def close(self) -> None:
        """Finish the jobs in hand and stop the process. A later job would start another."""
        await asyncio.get_running_loop().run_in_executor(self._lone_queue, self._rest)

    def _ask_shared(self, job: Job) -> Reply:
        while True:
            with self._in_use() as child:
                reply = child.answer(job, self._job_seconds)
            if reply[0] != "failed" or not child.is_closed:  # or another job got it stopped
                return reply

    def _ask_alone(self, job: Job) -> Reply:
        with contextlib.closing(_Child(FILE_MIB)) as child:
            reply = child.answer(job, self._job_seconds)
        if reply[0] in ("done", "refused"):  # some libraries crash when they run out of memory
            return reply
        with self._state:  # which keeps charts waiting
            self._rest()
            with contextlib.closing(_Child(LARGEST_FILE_MIB)) as child:
                return child.answer(job, self._job_seconds)

    @contextlib.contextmanager
    def _in_use(self) -> Iterator["_Child"]:
        with self._state:
            if self._shared is None or not self._shared.is_running:
                self._shared = _Child()
            child = self._shared
            self._sharing += 1
        try:
            yield child
        finally:
            with self._state:
                self._sharing -= 1
                if self._idle_timer:
                    self._idle_timer.cancel()
                self._idle_timer = threading.Timer(self._idle_seconds, self._rest)
                self._idle_timer.daemon = True
                self._idle_timer.start()
                self._state.notify_all()

    def _rest(self) -> None:
        with self._state:
            self._state.wait_for(lambda: not self._sharing)
            if self._idle_timer:
                self._idle_timer.cancel()
            if self._shared:
                self._shared.close()


class _Child:
    """One process, which answers its jobs in any order."""

    def __init__(self, most_mib: int = 0) -> None:
        self.process = _spawn(most_mib)
        self.is_closed = False
        self._numbers = itertools.count()
        self._waiting: dict[int, Future[Reply]] = {}
        self._sending = threading.Lock()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def is_running(self) -> bool:
        return not self.is_closed and self.process.poll() is None

    def answer(self, job: Job, seconds: float) -> Reply:
        number = next(self._numbers)
        reply = self._waiting[number] = Future()
        try:
            self._send((number, *job))
            return reply.result(seconds)
        except TimeoutError:
            self.close()
            return "refused", f"That took over {seconds:g} seconds and was stopped. Ask for less."
        except (EOFError, OSError):
            return "failed", f"its process ended with code {self.process.wait()}"

    def _send(self, message: object) -> None:
        """Straight into the pipe, so that a large file is not held twice."""
        pipe = cast(IO[bytes], self.process.stdin)
        with self._sending:
            if pipe.closed:
                raise EOFError
            try:
                pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
                pipe.flush()
            except Exception:
                self.process.kill()  # it has half a message, and could read no other
                raise

    def close(self) -> None:
        self.is_closed = True
        self.process.kill()
        self._listener.join()

    def _listen(self) -> None:
        try:
            for number, reply in worker_jobs.received(cast(IO[bytes], self.process.stdout)):
                self._waiting.pop(number).set_result(reply)
                del reply  # it may be large, and the next may be long in coming
        finally:
            self.process.kill()
            # Leaving the block closes the pipes and reaps the process.
            with self._sending, contextlib.suppress(BrokenPipeError), self.process:
                for waiting in list(self._waiting.values()):
                    waiting.set_exception(EOFError())


def _spawn(most_mib: int) -> subprocess.Popen[bytes]:
    # Not multiprocessing: fork would copy the bot, and spawn would import its main module again.
    secrets = ("DISCORD_TOKEN", "DATABASE_URL")
    environment = {name: value for name, value in os.environ.items() if name not in secrets}
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(  # noqa: S603
        [sys.executable, "-P", "-m", worker_jobs.__name__, str(most_mib)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        # Ctrl+C is for the bot. In a session of its own, Linux would ignore the worker's niceness.
        process_group=0,
    )
