"""Checking, as the bot starts, that no subject has left a part out."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType

from bot.core.interactions import router
from bot.core.messages import events
from bot.core.runtime.discovery import load_subjects
from rules.model import Event, Told

# What makes a control, and which of its arguments names the handler.
_ACTION_PLACES = {"Button": 1, "Menu": 1, "Form": 1, "pager": 0, "buttons": 0}
_MAKES_A_CONTROL = re.compile(rf"\b({'|'.join(_ACTION_PLACES)})\(")


class IncompleteSubject(Exception):
    """A fault in the code, which would otherwise show only when somebody ran into it."""


@cache
def load_whole_subjects() -> list[ModuleType]:
    """Load every subject, and fail if a control has no handler or an event has no view."""
    modules = load_subjects()
    faults = [*controls_without_handlers(modules), *events_without_views(modules)]
    if faults:
        raise IncompleteSubject("; ".join(faults))
    return modules


def events_without_views(modules: Iterable[ModuleType]) -> Iterator[str]:
    """In the packages that the subjects use: a program around the bot may have its own events."""
    used = {_package_of(value) for module in modules for value in vars(module).values()}
    for kind in Event.types.values():
        has_no_view = events.line.dispatch(kind) is events.line.dispatch(Event)
        if has_no_view and kind is not Told and _package_of(kind) in used - {""}:
            yield f"the event {kind.__name__} has no events.line"


def controls_without_handlers(modules: Iterable[ModuleType]) -> Iterator[str]:
    """A control is made only when its message is drawn, so this has to read the source."""
    for module in modules:
        source = Path(module.__file__ or "").read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if _MAKES_A_CONTROL.search(source) else ():
            if isinstance(node, ast.Call):
                for action in _actions_of(node, module):
                    if action not in router.handlers:
                        yield f"the control {action} in {module.__name__} has no @handles"


def _package_of(value: object) -> str:
    return str(getattr(value, "__module__", "")).rpartition(".")[0]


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
