"""Going through any record or event, with the marks of `rules/marks.py` on each of its values."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rules.marks import Holds
from rules.model import Frozen

T = TypeVar("T")


@dataclass(frozen=True)
class Marked:
    """What an annotation says of a value, and of its items if it is a tuple or a dict."""

    marks: tuple[object, ...] = ()
    types: tuple[type, ...] = ()
    items: tuple["Marked", ...] = ()

    def item(self, place: int) -> "Marked":
        return self.items[min(place, len(self.items) - 1)] if self.items else _UNMARKED

    def mark(self, kind: type[T]) -> T | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    def with_all_items(self) -> Iterator["Marked"]:
        yield self
        for item in self.items:
            yield from item.with_all_items()


_UNMARKED = Marked()
# Given a number or a text, its marks and the model that has it. Gives the value to keep.
Rewriter = Callable[[Any, Marked, Any], Any]


class Dropped(Exception):
    """Raised by a rewriter. The value leaves its list, or its field goes back to its default.
    A model that cannot do without it is dropped in turn."""


def is_model(kind: type) -> bool:
    return issubclass(kind, Frozen) or hasattr(kind, "_fields")


@cache
def fields_of(model: Any) -> dict[str, Marked]:
    """The fields of a `Frozen` or a `NamedTuple`."""
    hints = get_type_hints(model, include_extras=True)
    names = model.model_fields if issubclass(model, Frozen) else model._fields
    return {name: _marked(hints[name]) for name in names}


def _marked(annotation: Any) -> Marked:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = _marked(parts[0])
        return Marked(inner.marks + parts[1:], inner.types, inner.items)
    if origin in (Union, UnionType):
        choices = [_marked(part) for part in parts]
        return Marked(
            tuple(mark for choice in choices for mark in choice.marks),
            tuple(kind for choice in choices for kind in choice.types),
            next((choice.items for choice in choices if choice.items), ()),
        )
    if origin is Literal:
        return Marked((Holds.KEYWORD,))
    if origin:
        return Marked(items=tuple(_marked(part) for part in parts if part is not ...))
    return Marked(types=(annotation,))


def every_field(model: type, seen: set[type] | None = None) -> Iterator[tuple[type, str, Marked]]:
    """The fields of a model and of every model within it. A tuple or dict also gives its items."""
    seen = {model} if seen is None else seen
    for name, field in fields_of(model).items():
        for marked in field.with_all_items():
            yield model, name, marked
            for inner in filter(is_model, marked.types):
                if inner not in seen:
                    seen.add(inner)
                    yield from every_field(inner, seen)


@cache
def can_hold(model: Any, mark: Holds) -> bool:
    return any(mark in marked.marks for _, _, marked in every_field(model))


def rewritten(value: T, rewrite: Rewriter) -> T:
    """A copy in which each number and text has been through `rewrite`."""
    copy: T = _rewritten(value, rewrite, _UNMARKED, None)
    return copy


def _rewritten(value: Any, rewrite: Rewriter, marked: Marked, owner: Any) -> Any:
    if value is None or isinstance(value, Enum | bool):
        return value
    if isinstance(value, str | int | float):
        return value if Holds.KEYWORD in marked.marks else rewrite(value, marked, owner)
    if is_model(type(value)):
        return _model_rewritten(value, rewrite)
    if isinstance(value, Mapping):
        return dict(_kept(((pair, marked) for pair in value.items()), rewrite, owner))
    items = ((item, marked.item(place)) for place, item in enumerate(value))
    if len(marked.items) > 1:  # a pair, say, which stands or falls as one
        return tuple(_rewritten(item, rewrite, marks, owner) for item, marks in items)
    return type(value)(_kept(items, rewrite, owner))


def _kept(items: Iterator[tuple[Any, Marked]], rewrite: Rewriter, owner: Any) -> Iterator[Any]:
    for item, marked in items:
        try:
            yield _rewritten(item, rewrite, marked, owner)
        except Dropped:
            continue


def _model_rewritten(model: Any, rewrite: Rewriter) -> Any:
    changes = {}
    for name, marked in fields_of(model.__class__).items():
        try:
            changes[name] = _rewritten(getattr(model, name), rewrite, marked, model)
        except Dropped:
            changes[name] = _default(type(model), name)
    return model.but(**changes) if isinstance(model, Frozen) else model._replace(**changes)


def _default(model: Any, name: str) -> Any:
    if issubclass(model, Frozen):
        if not (field := model.model_fields[name]).is_required():
            return field.get_default(call_default_factory=True)
    elif name in model._field_defaults:
        return model._field_defaults[name]
    raise Dropped
