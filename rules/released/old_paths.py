"""Importing a released name from where it used to be, by the table in `rules/released/moved.py`."""

import importlib
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from rules.released.moved import MOVED

_OLD_MODULES = frozenset(path.partition(":")[0] for path in MOVED)


def serve() -> None:
    """Make the old paths importable. Nothing is loaded until one of them is used."""
    sys.meta_path.insert(0, _Finder())


def _follow(module: str, name: str) -> Any:
    """The `__getattr__` of a module that has moved, or that has lost some of its names."""
    if name == "__all__" and module in MOVED:
        renamed = [old.partition(":")[2] for old in MOVED if old.startswith(f"{module}:")]
        moved = vars(importlib.import_module(MOVED[module]))
        return [*renamed, *(each for each in moved if not each.startswith("_"))]
    target = MOVED.get(f"{module}:{name}")
    if target is None and module in MOVED and not name.startswith("__"):
        target = f"{MOVED[module]}:{name}"
    if target is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    new_module, _, new_name = target.partition(":")
    value = getattr(importlib.import_module(new_module), new_name)
    warnings.warn(f"{module}.{name} is now {new_module}.{new_name}", DeprecationWarning, 2)
    return value


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_follow, self.name)


class _Gone(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_follow, self.name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _StillThere(name, spec.origin)
            return spec
        is_package = any(old.startswith(f"{name}.") for old in _OLD_MODULES)
        return ModuleSpec(name, _Gone(name, ""), is_package=is_package)
