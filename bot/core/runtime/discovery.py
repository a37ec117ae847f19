"""Finding a package's modules, so that adding a subject needs no list to be edited."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


def subjects() -> list[str]:
    return [each.name for each in _members("bot.cogs") if each.ispkg]


def load_subjects(*, with_commands: bool = True) -> list[ModuleType]:
    """Fill every registry, whatever has been imported so far, and give the modules that did.

    Every kind of record and event, and every view, is there even without the commands, which
    need discord.py. Charts are left to the worker, since they need Matplotlib.
    """
    parts = ["actions", "gm_views", "player_views", *(["commands"] if with_commands else [])]
    found = {each.name for subject in subjects() for each in _members(subject)}
    packages = [f"{subject}.{part}" for part in parts for subject in subjects()]
    shared = modules_in("bot.core.messages")
    if with_commands:
        shared += modules_in("bot.core.interactions")
    return shared + [each for name in packages if name in found for each in modules_in(name)]


def modules_in(package_name: str) -> list[ModuleType]:
    return [importlib.import_module(each.name) for each in _members(package_name)]


@cache
def _members(package_name: str) -> list[pkgutil.ModuleInfo]:
    package = importlib.import_module(package_name)
    return list(pkgutil.iter_modules(package.__path__, f"{package_name}."))
