"""A clock that a test can put forward, for the loopback Discord and the real bot alike.

Run as a program, this is `spadework run` on that clock. Its timers still run in real seconds.
"""

import datetime
import os
import sys
import time
from pathlib import Path

COMMAND = (sys.executable, "-P", __file__, "run")


def _file():
    return Path(name) if (name := os.environ.get("LOOPBACK_CLOCK")) else None


def now():
    file = _file()
    return time.time() + (file.stat().st_mtime if file and file.exists() else 0)


def put_forward(seconds):
    """How far it is ahead is kept as the time of a file, since that changes in one step."""
    ahead, staged = now() - time.time() + seconds, _file().with_suffix(".new")
    staged.touch()
    os.utime(staged, (ahead, ahead))
    staged.replace(_file())


if __name__ == "__main__":
    import discord

    import bot.cli

    discord.utils.utcnow = lambda: datetime.datetime.fromtimestamp(now(), datetime.UTC)
    raise SystemExit(bot.cli.main())
