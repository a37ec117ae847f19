from bot.cogs.journal.actions.undo import Undo
from bot.cogs.journal.player_views.log import entry_text
from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import fitted, lines
from rules.text.names import counted


def undone(undo: Undo) -> Message:
    *later, target = undo.entries
    if undo.done:
        return Message(
            fitted([entry_text(entry) for entry in undo.entries], 3500), title="↩ Undone"
        )
    warning = f"\n**This also undoes {counted(len(later), 'later action')}:**"
    doubt = "Someone else did that" if undo.is_anothers else "That was not seen in this channel"
    label = f"Undo all {len(undo.entries)}" if later else "Undo it"
    return Message(
        lines(
            entry_text(target),
            warning if later else f"\n{doubt}. For an earlier action, use `entry`.",
            fitted([entry_text(entry) for entry in later], 3000),
        ),
        title="Undo this?",
        tone=Tone.ATTENTION,
        controls=[
            Button(label, "undo.confirm", [target.id, undo.entries[0].id], "danger"),
            Button("Cancel", "cancel"),
        ],
    )
