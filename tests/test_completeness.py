"""Every subject is loaded whole, and a missing part stops the bot as it starts."""

import importlib
import subprocess
import sys

import pytest

from bot import completeness
from bot.client import Spadework
from bot.core.interactions import router
from bot.core.runtime.discovery import load_subjects
from bot.runtime.config import Settings
from rules.model import Event


@pytest.fixture
def start():
    load_subjects()
    completeness.load_whole_subjects.cache_clear()
    return lambda: Spadework(Settings())


def test_the_bot_does_not_start_with_a_control_that_has_no_handler(start, monkeypatch):
    monkeypatch.delitem(router.handlers, "log.page")
    with pytest.raises(completeness.IncompleteSubject, match=r"log\.page in bot\.cogs\.journal"):
        start()


def test_the_bot_does_not_start_with_an_event_that_has_no_view(start, monkeypatch):
    monkeypatch.setattr(Event, "types", dict(Event.types))

    class Sneezed(Event, stored_as="sneezed"):
        __module__ = "rules.tasks.colds"

    with pytest.raises(completeness.IncompleteSubject, match=r"Sneezed has no events\.line"):
        start()


def test_a_control_is_found_however_its_handler_is_named(tmp_path, monkeypatch):
    (tmp_path / "boat_views.py").write_text(
        "SINK = 'boat.sink'\n"
        "def view(page, wet):\n"
        "    Button('Row', 'boat.row'), Menu('Pick', SINK, []), page.buttons('boat.page')\n"
        "    parts.Form('Name', action='boat.bail' if wet else 'why')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    load_subjects()
    faults = completeness.controls_without_handlers([importlib.import_module("boat_views")])
    found = {fault.split()[2] for fault in faults}
    assert found == {"boat.row", "boat.sink", "boat.page", "boat.bail"}


def test_a_process_without_commands_knows_every_kind_and_needs_no_discord():
    program = (
        "import sys; from rules.model import *\n"
        "from bot.core.runtime.discovery import load_subjects\n"
        "load_subjects(with_commands=False); kinds = Record.types | Event.types\n"
        "print('tasks' in kinds, 'retracted' in kinds, 'discord' in sys.modules)\n"
        "load_subjects(); print((Record.types | Event.types).keys() - kinds.keys())"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "True True False\nset()\n"
