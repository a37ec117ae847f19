"""Finding a package's modules, so that adding a subject needs no list to be edited."""

import importlib
import pkgutil
from types import ModuleType


def modules_in(package_name: str) -> list[ModuleType]:
    package = importlib.import_module(package_name)
    found = pkgutil.walk_packages(package.__path__, f"{package_name}.")
    return [importlib.import_module(module.name) for module in found]
