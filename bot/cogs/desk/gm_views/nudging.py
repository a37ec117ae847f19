"""Whom the things on the desk wait for, and what came of a nudge."""

from collections.abc import Sequence

from bot.core.deadlines import EVERYONE, MOST_NUDGED, Nudged
from bot.core.messages.parts import ENTRY, Button, Menu, Message, Option
from bot.core.messages.text import dotted, lines, unstyled
from bot.core.messages.waits import names, timing
from rules.waits import Pending


def awaited_row(pending: Pending) -> str:
    waits_for = f"waits for {names(pending.awaited, limit=3)}" if pending.awaited else None
    return f"⏳ {dotted(waits_for, timing(pending))}"


def controls(everything: Sequence[Pending]) -> list[Button | Menu]:
    late = [each for each in everything if each.awaited][:MOST_NUDGED]
    if len(late) < 2:
        return [Button("Nudge", "desk.nudge", [ENTRY, each.about]) for each in late]
    options = [Option(e.turn.title, e.about, unstyled(names(e.awaited))) for e in late]
    return [Menu("Nudge", "desk.nudge", [Option("Nudge everyone", EVERYONE), *options], [ENTRY])]


def nudged(done: Nudged) -> Message:
    outcomes = [
        ("👋 Mentioned: {}.", done.mentioned),
        ("Not mentioned, having played there in the last few minutes: {}.", done.present),
        ("Not mentioned, having turned mentions off: {}. It is in their `/me`.", done.mentions_off),
        (
            "⚠️ Whoever played {} has left the server. Go on without them from the card, or name "
            "another player with `/character give`.",
            done.gone,
        ),
        *(
            (f"⚠️ Not in the private thread <#{thread}>: {{}}. Add them to it, so they see it.", who)
            for thread, who in done.outside.items()
        ),
    ]
    return Message(lines(*(words.format(names(who)) for words, who in outcomes if who)))
