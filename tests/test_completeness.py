"""No subject leaves out a part, which would otherwise show only when somebody ran into it."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from discord import app_commands

import bot
from bot.core.interactions import router
from bot.core.messages import events
from bot.core.runtime.discovery import load_subjects
from rules.model import Event, Told
from scripts.commands import command_tree

# What makes a control, and which of its arguments names the handler.
_ACTION_PLACES = {"Button": 1, "Menu": 1, "Form": 1, "pager": 0, "buttons": 0}


def _actions_of(call: ast.Call, module: ModuleType) -> Iterator[str]:
    place = _ACTION_PLACES.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))
    if place is not None:
        by_name = [each.value for each in call.keywords if each.arg == "action"]
        for argument in by_name or call.args[place : place + 1]:
            yield from _texts_of(argument, module)


def _texts_of(argument: ast.expr, module: ModuleType) -> list[str]:
    """What is written there, as a text, a constant or a choice of them."""
    match argument:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return _texts_of(one, module) + _texts_of(other, module)
        case ast.Name(id=name) if isinstance(vars(module).get(name), str):
            return [vars(module)[name]]
    return []


def controls_without_handlers(modules):
    """A control is made only when its message is drawn, so this has to read the source."""
    return {
        action
        for module in modules
        for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        for action in _actions_of(node, module)
        if action not in router.handlers
    }


def test_every_control_has_a_handler():
    assert controls_without_handlers(load_subjects()) == set()


def test_every_event_has_a_line_for_the_log():
    load_subjects()
    ours = [kind for kind in Event.types.values() if not kind.__module__.startswith("test")]
    unseen = [kind for kind in ours if events.line.dispatch(kind) is events.line.dispatch(Event)]
    assert ours
    assert set(unseen) <= {Told}


def test_every_command_reaches_the_tree():
    """A cog may have left out a class, or two of its classes may use one name for a method."""
    written = {
        member.callback
        for module in load_subjects()
        for value in vars(module).values()
        if isinstance(value, type)
        for member in vars(value).values()
        if isinstance(member, app_commands.Command)
    }
    loaded = command_tree().walk_commands()
    assert written
    assert {each.callback for each in loaded if isinstance(each, app_commands.Command)} == written


def test_every_job_for_the_worker_process_names_a_function():
    """A job is named in a string, so that the bot need not import it. mypy cannot check that."""
    jobs = {
        job
        for path in Path(bot.__file__).parent.rglob("*.py")
        for job in re.findall(
            r'"((?:bot|readers|rules|storage)[\w.]*:\w+)"', path.read_text("utf-8")
        )
    }
    assert jobs
    assert all(callable(pkgutil.resolve_name(job)) for job in jobs)


def test_a_control_is_found_however_its_handler_is_named(tmp_path, monkeypatch):
    (tmp_path / "boat_views.py").write_text(
        "SINK = 'boat.sink'\n"
        "def view(page, wet):\n"
        "    Button('Row', 'boat.row'), Menu('Pick', SINK, []), page.buttons('boat.page')\n"
        "    parts.Form('Name', action='boat.bail' if wet else 'why')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    load_subjects()
    found = controls_without_handlers([importlib.import_module("boat_views")])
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
