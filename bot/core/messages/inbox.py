from bot.core.desk import Undelivered
from bot.core.inbox import Waiting
from bot.core.messages import events
from bot.core.messages.obstacles import DMS_CLOSED, MOST_OBSTACLES, TRY_AGAIN, advice, stuck_card
from bot.core.messages.parts import Button, Message, about_entry
from bot.core.messages.text import lines, small


def nudge(new: Undelivered) -> Message | None:
    """It offers the inbox only when there is something in it."""
    if new.notice:
        return Message(
            lines(
                "📬 I could not deliver something for you. It waits in `/inbox`.",
                advice(new.notice.obstacle),
            ),
            controls=[Button("Read it", "inbox", style="primary"), TRY_AGAIN],
        )
    return _stuck_cards(new) if new.stuck_cards else None


def opened(found: Undelivered) -> Message:
    return _stuck_cards(found) if found.stuck_cards and not found.notice else letter(found.notice)


def letter(waiting: Waiting | None) -> Message:
    if waiting is None:
        return Message("No messages are waiting for you. A GM's cards are always in `/gm`.")
    shown = events.message(waiting.event)
    own_controls = [about_entry(control, waiting.entry_id) for control in shown.controls]
    label = f"Next ({waiting.count - 1} more)" if waiting.count > 1 else "Mark as read"
    return shown.but(
        text=lines(_why_here(waiting), shown.text),
        controls=[*own_controls, Button(label, "inbox.next", [waiting.entry_id])],
    )


def _why_here(waiting: Waiting) -> str | None:
    if waiting.channel_id:
        return small(f"I could not post in <#{waiting.channel_id}>. {advice(waiting.obstacle)}")
    return None if waiting.refusal in (None, DMS_CLOSED) else small(advice(waiting.obstacle))


def _stuck_cards(found: Undelivered) -> Message:
    return Message(
        lines(
            *map(stuck_card, found.stuck_cards[:MOST_OBSTACLES]),
            "No messages are waiting, and your cards are always in `/gm`.",
        ),
        controls=[Button("Open my desk", "desk.page", [0], "primary"), TRY_AGAIN],
    )
