"""Charts are worked out and put together, but only a test marked `drawn` gets their pixels.

Elsewhere the file is no PNG and is like no other, so a test that checks or compares pictures
fails until it is marked.
"""

import itertools
import pkgutil
import threading
from unittest import mock

_files = itertools.count()
_one_at_a_time = threading.Lock()


def leaving_charts_undrawn(run):
    """In place of a worker's `run`."""

    async def run_undrawn(target, *args, **options):
        job = [f"{__name__}:without_pixels", target] if ".charts:" in target else [target]
        return await run(*job, *args, **options)

    return run_undrawn


def without_pixels(target, *args):
    """This runs in the worker's process."""

    def save(_figure, file, **_options):
        file.write(b"not drawn" + b"." * next(_files))

    with _one_at_a_time, mock.patch("matplotlib.figure.Figure.savefig", save):
        return pkgutil.resolve_name(target)(*args)
