"""Every public function and class of a release imports from its old path, and takes its calls."""

import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from rules.released.moved import MOVED
from scripts.public_names import parameters_of

RELEASES = sorted((Path(__file__).parent / "public_names").glob("*.json"))
pytestmark = pytest.mark.filterwarnings("ignore:.* is now :DeprecationWarning")


def takes_the_same_calls(then, now):
    """Old parameters keep their names, places and defaults, and new ones are optional."""
    if then is None or now is None:
        return then is None
    by_place = [[p.rstrip("=") for p in each if p[0] != "*"] for each in (then, now)]
    old, new = ({p.removeprefix("*,").rstrip("="): p for p in each} for each in (then, now))
    required = {name for name, p in new.items() if p[-1] != "=" and name[0] != "*"}
    return (
        by_place[1][: len(by_place[0])] == by_place[0]
        and old.keys() <= new.keys()
        and required <= {name for name, p in old.items() if p[-1] != "="}
    )


def fault_in(path, then):
    try:
        now = parameters_of(pkgutil.resolve_name(path))
    except (ImportError, AttributeError):
        return f"{path} is gone"
    return None if takes_the_same_calls(then, now) else f"{path} took {then}, and now takes {now}"


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_every_released_name_takes_its_old_parameters(release):
    names = json.loads(release.read_text())
    assert len(names) > 1000
    assert [fault for each in names.items() if (fault := fault_in(*each))] == []


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        (["a", "b=", "c=", "*,d="], True),
        (["a=", "b="], True),
        (["b=", "a="], False),
        (["a", "b"], False),
        (["a"], False),
        (["a", "*,b="], False),
        (["a", "b=", "*,c"], False),
    ],
)
def test_only_optional_parameters_may_be_added(now, is_kept):
    assert takes_the_same_calls(["a", "b="], now) is is_kept


def test_an_old_path_gives_the_same_thing_and_says_where_it_went():
    for old, new in MOVED.items():
        if ":" in old:
            with pytest.warns(DeprecationWarning, match=f"is now {new.replace(':', '.')}"):
                assert pkgutil.resolve_name(old) is pkgutil.resolve_name(new)


def test_old_imports_work_in_a_fresh_program():
    program = (
        "from storage.sheets.text import read_text; from bot import worker; worker.Worker\n"
        "from bot.config import *; Settings; print(read_text('DX 13').attributes)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "{'DX': 13}\n"
    assert "DeprecationWarning: bot.worker.Worker is now" in ran.stderr
