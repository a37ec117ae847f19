"""Finding a package's modules, so that adding a subject needs no list to be edited."""

import importlib
import pkgutil
from types import ModuleType


def load_subjects(*, with_commands: bool = True) -> list[ModuleType]:
    """Fill every registry, whatever has been imported so far, and give the modules that did.

    Every kind of record and event, and every view, is there even without the commands, which
    need discord.py.
    """
    packages = ["bot.actions", "bot.views", *(["bot.cogs"] if with_commands else [])]
    return [module for package in packages for module in modules_in(package)]


def modules_in(package_name: str) -> list[ModuleType]:
    package = importlib.import_module(package_name)
    found = pkgutil.walk_packages(package.__path__, f"{package_name}.")
    return [importlib.import_module(module.name) for module in found]
