"""Reading a stored record or event, whichever version of its kind wrote it."""

import json
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.model import Stored

S = TypeVar("S", bound=Stored)


class CannotUpgrade(ValueError):
    """The data is not what its version says, or its version is one that does not exist yet."""


def decode(kind: type[S], body: str, *, strict: bool = False) -> S:
    """All stored JSON is read here. What is up to date is parsed only once."""
    if not kind.upgrades:
        return kind.model_validate_json(body, strict=strict)
    try:
        stored = kind.model_validate_json(body, strict=strict)
        if "version" in stored.model_fields_set:
            return stored
    except ValidationError:
        pass  # an older shape, or else the second try reports the fault
    return kind.model_validate_json(json.dumps(upgraded(kind, json.loads(body))), strict=strict)


def upgraded(kind: type[Stored], data: Any) -> dict[str, Any]:
    """Parsed JSON in the kind's newest shape. A step calls this for a kind nested in its own."""
    if not isinstance(data, dict):
        raise CannotUpgrade("it should be an object")
    version = data.get("version", 1)
    if type(version) is not int or not 1 <= version <= kind.newest_version():
        raise CannotUpgrade(f"there is no version {str(version)[:20]} of it")
    try:
        for reached, step in enumerate(kind.upgrades[version - 1 :], start=version + 1):
            data = step(data) | {"version": reached}
    except (LookupError, TypeError, AttributeError, ValueError) as fault:
        raise CannotUpgrade(f"it is not as version {version} was written") from fault
    return dict(data)
