"""Prints every public function, class and method with its parameters, for tests/public_names."""

import importlib
import inspect
import json
import pkgutil
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from pydantic import BaseModel

PACKAGES = ("bot", "readers", "rules", "storage")


def parameters_of(value: Any) -> list[str] | None:
    """Each as it would be written, without its type: "a", "b=", "*rest", "*,c=", "**more"."""
    if inspect.isclass(value) and issubclass(value, BaseModel):  # its signature is built late
        fields = value.model_fields.items()
        return [f"*,{name}{'' if field.is_required() else '='}" for name, field in fields]
    try:
        parameters = inspect.signature(getattr(value, "callback", value)).parameters.values()
    except (TypeError, ValueError):  # a property, or a class that is built in C
        return None
    marks = {"VAR_POSITIONAL": "*", "KEYWORD_ONLY": "*,", "VAR_KEYWORD": "**"}
    return [
        marks.get(each.kind.name, "") + each.name + ("" if each.default is each.empty else "=")
        for each in parameters
    ]


def public_names() -> Iterator[tuple[str, Any]]:
    for package in map(importlib.import_module, filter(find_spec, PACKAGES)):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not found.name.endswith("__main__"):
                yield from _defined_in(found.name)


def _defined_in(module: str) -> Iterator[tuple[str, Any]]:
    for name, value in vars(importlib.import_module(module)).items():
        own = getattr(value, "callback", value)
        if name.startswith("_") or not callable(own) or getattr(own, "__module__", "") != module:
            continue
        yield f"{module}:{name}", value
        for member, part in vars(value).items() if inspect.isclass(value) else ():
            is_code = inspect.isroutine(part) or isinstance(part, property)
            if is_code and not member.startswith("_"):
                yield f"{module}:{name}.{member}", getattr(value, member)


if __name__ == "__main__":
    rows = (f"{json.dumps(name)}: {json.dumps(parameters_of(v))}" for name, v in public_names())
    print("{\n" + ",\n".join(sorted(rows)) + "\n}")
