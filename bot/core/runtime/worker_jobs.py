"""The worker's own side: it does each job that the bot sends in a thread, and sends the reply."""

import contextlib
import os
import pickle
import pkgutil
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, Literal

from bot.core.runtime import head_start, memory
from rules.errors import Refusal

Reply = tuple[Literal["done", "refused", "too large", "failed"], Any]

_replying = threading.Lock()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Until the other process goes away."""
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)  # noqa: S301


def _answer(number: int, job: Callable[[], Any]) -> bytes:
    try:
        return pickle.dumps((number, ("done", job())))
    except Refusal as refusal:
        reply = "refused", str(refusal)
    except MemoryError:
        reply = "too large", ""
    except Exception as error:  # noqa: BLE001 (the bot logs it, so no message: it may be secret)
        frames = "".join(traceback.format_tb(error.__traceback__))
        reply = "failed", f"{type(error).__name__}\n{frames}"
    return pickle.dumps((number, reply))


def _do(number: int, job: Callable[[], Any], replies: IO[bytes]) -> None:
    with head_start.as_a_job():
        reply = _answer(number, job)
    with _replying, contextlib.suppress(BrokenPipeError):
        replies.write(reply)
        replies.flush()
    memory.tidy()  # a figure is full of cycles, and would keep its pixels


def _limit_memory(mib: int) -> None:
    if sys.platform == "linux":
        import resource

        most, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= most < mib << 20:
            resource.setrlimit(resource.RLIMIT_DATA, (mib << 20, hard))


def _serve(mib: int) -> None:
    """A process that reads a file may allocate only so much. For the shared one it is 0."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    memory.share_one_heap()
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        # Rolls come before charts, and those before files. Any nicer, and long actions starve them.
        os.nice(10 if mib else 3)
    if mib:
        _limit_memory(mib)
    modules = 0
    for number, target, args in received(sys.stdin.buffer):
        # Imported here, since two threads that import one package can each see it half made.
        job = partial(pkgutil.resolve_name(target), *args)
        if not mib and len(sys.modules) > modules:
            modules = len(sys.modules)
            memory.settle()
        threading.Thread(target=_do, args=(number, job, replies), daemon=True).start()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
