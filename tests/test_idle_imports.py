"""An idle bot's memory is mostly what it has imported."""

import subprocess
import sys

LOAD = """
import sys
import bot.terminal.run
from bot.core.runtime.discovery import load_subjects
load_subjects()
print(*sys.modules)
"""
HEAVY = {"alembic", "numpy", "matplotlib", "rapidfuzz", "chardet", "asyncpg", "markdown_it"}
HEAVY |= {"sqlalchemy.dialects.postgresql"}  # which a `postgresql_` option of an index would load
HEAVY |= {"sqlalchemy.orm"}  # which `sqlalchemy.ext.asyncio` would load


def test_an_idle_bot_imports_no_heavy_library():
    loaded = subprocess.run(
        [sys.executable, "-c", LOAD], capture_output=True, check=True, text=True
    )
    assert not HEAVY & set(loaded.stdout.split())
