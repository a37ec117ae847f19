"""The GM's side of stores."""

from bot.cogs.stores.player_views.stores import asked_line, moved_line, moved_post
from bot.core.messages import events
from bot.core.messages.parts import ENTRY, Button, Message, Tone
from rules.stores.events import GoodsAwaited, GoodsMoved, GoodsMovedUnseen


@events.line.register
def _unseen_line(unseen: GoodsMovedUnseen) -> str:
    return moved_line(unseen.moved)


def changed(moved: GoodsMoved) -> Message:
    return moved_post(moved).but(controls=[Button("Undo", "undo", [ENTRY])])


@events.line.register
def _awaited_line(notice: GoodsAwaited) -> str:
    return asked_line(notice.asked)


@events.message.register
def request_card(notice: GoodsAwaited) -> Message:
    return Message(
        asked_line(notice.asked),
        title="Request for goods",
        tone=Tone.ATTENTION,
        controls=[
            Button("Allow", "stores.decide", [notice.key, "yes"], "primary"),
            Button("No", "stores.decide", [notice.key, "no"]),
        ],
    )


def decided(moved: GoodsMoved | None) -> Message:
    return changed(moved) if moved else Message("Their player has been told.")
