from collections.abc import Sequence

from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import bold, lines
from rules.campaigns import Campaign
from rules.text.names import counted, listed

HERE, EVERYWHERE = "here", "everywhere"


def kept(days_after_removal: float, days_in_backups: int) -> Message:
    return Message(
        lines(
            "I keep your Discord id, your characters, and a log of what you did in each "
            "campaign. I cannot read your messages.",
            "\nA campaign's GMs and this bot's host can see it. It is kept until the campaign "
            f"is deleted, or until {counted(days_after_removal, 'day')} after I leave the server. "
            f"Backups can hold it for {counted(days_in_backups, 'day')} more, or until my next "
            "start if I am switched off then.",
            "\nSee it with `/character show` and `/log`. Correct it with `/character set`.",
        ),
        title="Your data",
        controls=[Button("Delete my data", "privacy.ask")],
    )


def confirm() -> Message:
    return Message(
        "Your characters, their rolls and all that they learned go for good. Not even a GM can "
        "undo it. Messages already sent stay in Discord.",
        title="Delete your data?",
        tone=Tone.BAD,
        controls=[
            Button("In this server", "privacy.delete", [HERE], "danger"),
            Button("In every server", "privacy.delete", [EVERYWHERE], "danger"),
            Button("Cancel", "cancel"),
        ],
    )


def forgotten(scope: str, still_running: Sequence[Campaign]) -> Message:
    gone = f"Your data is deleted in {'every' if scope == EVERYWHERE else 'this'} server"
    if not still_running:
        return Message(f"{gone}.")
    names = listed(bold(campaign.name) for campaign in still_running)
    return Message(
        f"{gone}, except in {names}, where you are the only GM. There, use `/campaign delete`, "
        "or add a GM with `/campaign gm` and ask me again."
    )
