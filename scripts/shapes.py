"""Keeps the snapshots of what is stored, one for each kind: python -m scripts.shapes

It writes only those that changed, and refuses a change that stored data would not survive.
"""

import json
import operator
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.core.runtime.discovery import load_subjects, modules_in
from rules.model import Event, Record, Stored, Told
from rules.stored.marked import every_field, fields_of

FOLDER = Path(__file__).parents[1] / "tests/shapes"
Shape = dict[str, dict[str, Any]]  # what each field may hold, by its path: ".workers[].name"

# For each limit, the comparison of new with old that lets all the old values through.
_NO_TIGHTER = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), operator.le),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), operator.ge),
    "pattern": operator.eq,
}


def kinds() -> dict[Path, type[Stored]]:
    """Every kind of record and event, by the file of its snapshot."""
    load_subjects()
    modules_in("rules")
    folders = {"records": Record.types, "events": Event.types}
    return {
        FOLDER / folder / f"{name}.json": kind
        for folder, types in folders.items()
        for name, kind in types.items()
        if kind is not Told and kind.__module__.startswith(("bot.", "rules."))
    }


def shape_of(kind: type[Stored]) -> Shape:
    schema = kind.model_json_schema()
    models = schema.get("$defs", {})
    for model, _, _ in every_field(kind):
        if issubclass(model, tuple) and model.__name__ in models:
            models[model.__name__]["names"] = [f":{name}" for name in fields_of(model)]
    shape: Shape = {}
    _describe(shape, "", schema, models, ())
    shape[""] = {"version": kind.newest_version()}
    return shape


def _describe(shape: Shape, path: str, schema: Any, models: Any, within: tuple[str, ...]) -> None:
    field = shape.setdefault(path, {"is": []})
    if "default" in schema:  # that of a nested model is told by its own fields
        field["default"] = {} if isinstance(schema["default"], dict) else schema["default"]
    field |= {limit: schema[limit] for limit in _NO_TIGHTER if limit in schema}
    if (model := schema.get("$ref")) and model not in within:
        _describe(shape, path, models[model.rpartition("/")[2]], models, (*within, model))
    for choice in schema.get("anyOf", schema.get("oneOf", ())):
        _describe(shape, path, choice, models, within)
    field["is"] = sorted({*field["is"], *_values(schema)})
    for step, part, is_required in _parts(schema):
        _describe(shape, path + step, part, models, within)
        if is_required:
            shape[path + step]["required"] = True


def _values(schema: Any) -> list[str]:
    words = [schema["const"]] if "const" in schema else schema.get("enum")
    if words:
        return [f"={word}" for word in words]
    return [schema["type"]] if "type" in schema else []


def _parts(schema: Any) -> Iterator[tuple[str, Any, bool]]:
    for name, part in schema.get("properties", {}).items():
        yield f".{name}", part, name in schema.get("required", ())
    for place, part in enumerate(schema.get("prefixItems", ())):  # a tuple is stored by position
        name = schema["names"][place] if "names" in schema else ""
        yield f".{place}{name}", part, place < schema.get("minItems", 0)
    for holder in ("items", "additionalProperties"):
        if isinstance(schema.get(holder), dict):
            yield "[]", schema[holder], False


def breaks(then: Shape, now: Shape) -> list[str]:
    """Why data of the old shape would be refused or misread, unless a step upgrades it."""
    if now[""]["version"] != then[""]["version"]:
        return [] if now[""]["version"] > then[""]["version"] else ["its version went down"]
    faults = [f"{path} is gone" for path in then if path not in now]
    for path, new in now.items():
        if path in then:
            faults += [f"{path} {fault}" for fault in _narrowings(then[path], new)]
        elif new.get("required") and path.rpartition(".")[0] in then:
            faults.append(f"{path} is new, and has no default")
    return faults


def _narrowings(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    if lost := sorted(set(old.get("is", ())) - set(new.get("is", ()))):
        yield f"no longer takes {', '.join(lost)}"
    if "default" in old and new.get("default", ...) != old["default"]:
        yield "has lost its default"
    for limit, is_no_tighter in _NO_TIGHTER.items():
        if limit in new and not (limit in old and is_no_tighter(new[limit], old[limit])):
            yield f"has a tighter {limit}"


def snapshot(file: Path) -> Shape | None:
    return json.loads(file.read_text(encoding="utf-8")) if file.exists() else None


def refusal(file: Path, now: Shape) -> str | None:
    faults = breaks(snapshot(file) or now, now)
    if not faults:
        return None
    return (
        f"Stored {file.stem} would not open: {'; '.join(faults)}. Give the kind a new version and "
        "an upgrade step (docs/stored-records.md). If no release has stored its present version, "
        f"delete tests/shapes/{file.parent.name}/{file.name} instead."
    )


def main() -> None:
    refusals = []
    for file, kind in kinds().items():
        now = shape_of(kind)
        if refused := refusal(file, now):
            refusals.append(refused)
        elif now != snapshot(file):
            rows = (f"{json.dumps(path)}: {json.dumps(now[path])}" for path in sorted(now))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
            print(f"Wrote {file.parent.name}/{file.name}.")
    sys.exit("\n".join(refusals) or None)


if __name__ == "__main__":
    main()
