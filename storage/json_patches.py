"""The difference between two JSON values, as a JSON value that turns the one into the other."""

from typing import Any

_WHOLE, _OBJECT, _LIST = "=", "{", "["


def patch_between(start: Any, goal: Any) -> list[Any]:
    if isinstance(start, dict) and isinstance(goal, dict):
        changed = {
            name: patch_between(start.get(name), value)
            for name, value in goal.items()
            if name not in start or start[name] != value
        }
        order = [] if [name for name in start if name in goal] == list(goal) else list(goal)
        return [_OBJECT, changed, [name for name in start if name not in goal], order]
    if isinstance(start, list) and isinstance(goal, list):
        stop, goal_stop = len(start), len(goal)
        while stop and goal_stop and start[stop - 1] == goal[goal_stop - 1]:
            stop, goal_stop = stop - 1, goal_stop - 1
        paired = min(stop, goal_stop)
        items = [
            [n, patch_between(start[n], goal[n])] for n in range(paired) if start[n] != goal[n]
        ]
        return [_LIST, items, paired, stop, goal[paired:goal_stop]]
    return [_WHOLE, goal]


def patched(value: Any, patch: list[Any]) -> Any:
    """`value` is used up."""
    kind, *parts = patch
    if kind == _WHOLE:
        return parts[0]
    if kind == _OBJECT:
        changed, gone, order = parts
        for name, inner in changed.items():
            value[name] = patched(value.get(name), inner)
        for name in gone:
            del value[name]
        for name in order:
            value[name] = value.pop(name)
    else:
        items, start, stop, instead = parts
        for place, inner in items:
            value[place] = patched(value[place], inner)
        value[start:stop] = instead
    return value
