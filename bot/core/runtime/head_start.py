"""In the worker, a job that has just come goes ahead of a long one, which would halve its speed."""

import contextlib
import threading
import time
from collections.abc import Iterator

HEAD_START, PAUSE = 2.0, 0.15  # seconds
PATIENCE = 10.0  # after that it no longer gives way, or a stream of new jobs would run out its time

_began: dict[int, float] = {}  # by thread


@contextlib.contextmanager
def as_a_job() -> Iterator[None]:
    _began[threading.get_ident()] = time.monotonic()
    try:
        yield
    finally:
        del _began[threading.get_ident()]


def give_way() -> None:
    """For a long job to call at each of its steps."""
    if mine := _began.get(threading.get_ident()):
        now, newest = time.monotonic(), max(_began.copy().values())
        if newest > mine and now - newest < HEAD_START and now - mine < PATIENCE:
            time.sleep(PAUSE)
