from bot.core.messages import events
from rules.stored.erasure import ActionErased


@events.line.register
def _line(_erased: ActionErased) -> str:
    return "An action by someone who has had their data deleted."
