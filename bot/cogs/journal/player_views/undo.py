from bot.core.messages import events
from bot.core.messages.text import clip, lines
from rules.model import Retracted
from storage.events import load_events


@events.line.register
def _line(mark: Retracted) -> str:
    was = clip(lines(*map(events.line, load_events(mark.told_events))), 1500)
    struck = (
        f"~~{row.removeprefix('-# ').removeprefix('> ')}~~" for row in was.splitlines() if row
    )
    return lines(*struck, "↩ Undone by the GM.")
