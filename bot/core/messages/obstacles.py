"""Why a message did not arrive, and who can mend it."""

from collections.abc import Sequence

from bot.core.inbox import Obstacle
from bot.core.messages.parts import Button, Message
from rules.text.names import listed

DMS_CLOSED, NO_SHARED_SERVER, QUARANTINED = 50007, 50278, 20026
MOST_OBSTACLES = 3  # in one message
TRY_AGAIN = Button("Try again", "inbox.retry")

_ADVICE = {
    None: "Discord is not answering.",
    DMS_CLOSED: "Allow DMs from this server in its Privacy Settings.",
    NO_SHARED_SERVER: "Discord finds no server that we share. I may have been added without my "
    "bot account, so ask an admin to invite me again with the host's link.",
    QUARANTINED: "Discord has flagged me as spam and stops my DMs. Tell the host, who can appeal.",
    10003: "That channel has been deleted.",
    50001: "I need View Channel there, or to be added if it is a private thread.",
    50013: "I need Send Messages (in a thread, Send Messages in Threads), Embed Links and "
    "Attach Files there.",
    160005: "That thread is locked.",
}
_FOR_THE_HOST = {
    NO_SHARED_SERVER: " They have left the server, or it added the app without its bot: "
    "give them the invite link.",
    QUARANTINED: " The bot is in Discord's spam quarantine: appeal to its developer support.",
}


def advice(obstacle: Obstacle) -> str:
    code = obstacle.refusal
    return _ADVICE.get(code, f"Discord refused with code {code}. Tell the host if it recurs.")


def advice_for_host(code: int) -> str:
    return _FOR_THE_HOST.get(code, "")


def stuck_card(obstacle: Obstacle) -> str:
    where = f"show a card in <#{obstacle.channel_id}>" if obstacle.channel_id else "DM you a card"
    return f"⚠️ I could not {where}. {advice(obstacle)}"


def lacking(channel_id: int, permissions: Sequence[str]) -> str | None:
    if not permissions:
        return None
    return (
        f"⚠️ I lack {listed(permissions)} in <#{channel_id}>. "
        "Cards and late results may not appear there until an admin allows that."
    )


def card_kept_out(channel_id: int, permissions: Sequence[str]) -> Message:
    return Message(
        f"⚠️ Players cannot see the card, because I lack {listed(permissions)} in <#{channel_id}>. "
        "Have an admin allow that, then tap **Try again**.",
        controls=[TRY_AGAIN],
    )
