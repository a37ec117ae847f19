"""Heavy sums and charts, done in a second process that is stopped when it has nothing to do.

NumPy and Matplotlib would add 50 MiB to the bot for good, and hold up its event loop.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import pkgutil
import subprocess
import sys
import threading
import traceback
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import IO, Any, cast

from rules.errors import Refusal
from storage.turns import Lines

log = logging.getLogger(__name__)

JOB_SECONDS = 30.0
IDLE_SECONDS = 60.0
ALONE_MIB = 256  # the most that a job may allocate, however its file multiplies the stated limits
MAX_JOBS = 16  # of one server

# Whose turn a job takes. It is set for each interaction, so no command has to pass it on.
asking_server: ContextVar[int] = ContextVar("asking_server", default=0)

BUSY = "Too many forecasts, charts and files are waiting here. Try again in a few seconds."
FAILED = (
    "That forecast, chart or import could not be made. Try again; if it fails again, tell the host."
)
_TOO_LARGE = pickle.dumps(
    ("refused", f"That file takes over {ALONE_MIB} MiB to read. Split it, or leave some of it out.")
)


class WorkerProcess:
    """Runs one job at a time, with servers taking turns. It is tied to no event loop."""

    def __init__(
        self,
        job_seconds: float = JOB_SECONDS,
        idle_seconds: float = IDLE_SECONDS,
        max_jobs: int = MAX_JOBS,
    ) -> None:
        self._job_seconds = job_seconds
        self._idle_seconds = idle_seconds
        self._lines = Lines(max_jobs, BUSY)
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="worker")
        self._in_use = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_timer: threading.Timer | None = None

    async def run(self, target: str, *args: Any, alone: bool = False) -> Any:
        """Call "module:function" in the other process.

        Arguments and the result are pickled. A result must hold no NumPy value, not even a
        float64, or unpickling it would import NumPy here. A job that needs much memory runs
        `alone`, in a process that has drawn no chart and that ends with the job.
        """
        async with self._lines.turn(asking_server.get()):
            job, loop = pickle.dumps((target, args, alone)), asyncio.get_running_loop()
            outcome, value = await loop.run_in_executor(self._queue, self._ask, job, alone)
        if outcome == "done":
            return value
        if outcome == "refused":
            raise Refusal(value)
        log.error("The worker failed at %s: %s", target, value)
        raise Refusal(FAILED)

    @contextlib.asynccontextmanager
    async def stopped(self) -> AsyncIterator[None]:
        """Free the process's memory once the jobs in hand are done, and keep later ones waiting."""
        may_go_on = threading.Event()
        self._queue.submit(self._rest)
        self._queue.submit(may_go_on.wait)
        try:
            yield
        finally:
            may_go_on.set()

    async def close(self) -> None:
        """Finish the jobs in hand and stop the process. A later job would start another."""
        await asyncio.get_running_loop().run_in_executor(self._queue, self._rest)

    def _ask(self, job: bytes, alone: bool) -> tuple[str, Any]:
        with self._in_use:
            if self._idle_timer:
                self._idle_timer.cancel()
            if alone or self._process is None or self._process.poll() is not None:
                self._stop()
                self._process = _spawn()
            try:
                return self._exchange(self._process, job)
            finally:
                if alone:
                    self._stop()
                self._idle_timer = _after(self._idle_seconds, self._rest)

    def _exchange(self, process: subprocess.Popen[bytes], job: bytes) -> tuple[str, Any]:
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        watchdog = _after(self._job_seconds, give_up)
        try:
            _send(cast(IO[bytes], process.stdin), job)
            reply: tuple[str, Any] = pickle.load(cast(IO[bytes], process.stdout))  # noqa: S301
        except (EOFError, OSError, pickle.UnpicklingError):
            self._stop()
            if late.is_set():
                limit = f"{self._job_seconds:g} seconds"
                return "refused", f"That took over {limit} and was stopped. Ask for less at once."
            return "failed", f"its process ended with code {process.returncode}"
        finally:
            watchdog.cancel()
        return reply

    def _rest(self) -> None:
        with self._in_use:
            if self._idle_timer:
                self._idle_timer.cancel()
            self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(BrokenPipeError), process:
                process.kill()


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _spawn() -> subprocess.Popen[bytes]:
    # Not multiprocessing: fork would copy the bot, and spawn would import its main module again.
    secrets = ("DISCORD_TOKEN", "DATABASE_URL")
    environment = {name: value for name, value in os.environ.items() if name not in secrets}
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(  # noqa: S603
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        start_new_session=True,  # Ctrl+C is for the bot, which then closes the worker
    )


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(data)
    pipe.flush()


def _answer(target: str, args: tuple[Any, ...], alone: bool) -> bytes:
    if alone and sys.platform == "linux":
        import resource

        most, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= most < ALONE_MIB << 20:
            resource.setrlimit(resource.RLIMIT_DATA, (ALONE_MIB << 20, hard))
    try:
        return pickle.dumps(("done", pkgutil.resolve_name(target)(*args)))
    except Refusal as refusal:
        return pickle.dumps(("refused", str(refusal)))
    except MemoryError:
        return _TOO_LARGE
    except Exception as error:  # noqa: BLE001 (the bot logs it, so no message: it may be secret)
        frames = "".join(traceback.format_tb(error.__traceback__))
        return pickle.dumps(("failed", f"{type(error).__name__}\n{frames}"))


def _serve() -> None:
    """The other process: answer jobs until the bot goes away."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    if sys.platform != "win32":
        os.nice(5)  # on one core, rolls come before charts
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            _send(replies, _answer(*pickle.load(sys.stdin.buffer)))  # noqa: S301


if __name__ == "__main__":
    _serve()
