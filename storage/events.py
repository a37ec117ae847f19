"""Events as stored JSON: a list of {"type": ..., "data": ...}."""

import json
from collections.abc import Iterable

from rules.model import Event
from rules.versions import decode


def dump_events(events: Iterable[Event]) -> str:
    parts = (f'{{"type":"{event.stored_as}","data":{event.encode()}}}' for event in events)
    return f"[{','.join(parts)}]"


def load_events(text: str) -> tuple[Event, ...]:
    return tuple(
        decode(Event.types[item["type"]], json.dumps(item["data"])) for item in json.loads(text)
    )
