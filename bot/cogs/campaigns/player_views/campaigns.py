from bot.core.messages import events
from bot.core.messages.text import bold
from rules.campaigns import GmChanged


@events.line.register
def _line(changed: GmChanged) -> str:
    by, who = (f"<@{each}>" if each else "Someone" for each in (changed.by, changed.user_id))
    did = "removed" if changed.removed else "added"
    return f"{by} {did} {who} as a GM of {bold(changed.campaign)}."
