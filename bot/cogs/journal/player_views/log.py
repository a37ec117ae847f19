"""The log and Why, for whoever the action has filtered them for."""

import re
from collections.abc import Sequence

from bot.cogs.journal.actions.log import LogPage, Seen
from bot.core.messages import events
from bot.core.messages.paging import pager
from bot.core.messages.parts import Button, File, Menu, Message, Option, about_entry
from bot.core.messages.text import clip, dotted, lines, small, unstyled

LINE_LIMIT = 300


def entry_text(entry: Seen, limit: int = LINE_LIMIT) -> str:
    """An entry as one paragraph, so that a list of them shows where each begins."""
    rows = lines(*map(events.line, entry.events)).splitlines()
    text = clip(dotted(*(row.removeprefix("-# ").removeprefix("> ") for row in rows)), limit)
    if re.findall(r"\\.|\*\*", text).count("**") % 2:  # cut off inside a bold name
        text += "**"
    return f"↩ Undone: {text}" if entry.undone else text


def entry_label(entry: Seen) -> str:
    return " ".join(unstyled(entry_text(entry)).split())


def recap(log: LogPage) -> Message:
    if not log.entries:
        return Message("Nothing has happened here yet. Try `/work` or `/roll`.")
    options = [Option(entry_label(entry), str(entry.id)) for entry in log.entries]
    controls: list[Button | Menu] = [Menu("Why? Pick an entry", "why", options)]
    controls += pager("log.page", [int(log.is_full)], log.page, has_more=log.has_more)
    if log.is_full:
        controls += [
            Button("Full log as a file", "log.file"),
            Button("What players see", "log.safe"),
        ]
    return Message(
        lines(*(f"• {entry_text(entry)}" for entry in reversed(log.entries))),
        title="Campaign log" if log.is_full else "Log of this channel",
        footer="Oldest first. " + ("Holds GM secrets." if log.is_full else "No GM secrets."),
        controls=controls,
    )


def log_file(entries: Sequence[Seen]) -> Message:
    text = "\n".join(unstyled(entry_text(entry, 4000)) for entry in reversed(entries))
    return Message(
        "The full log, oldest first. It holds your secrets.", files=[File("log.txt", text.encode())]
    )


def why(entry: Seen) -> Message:
    *earlier, last = [events.why(event) for event in entry.events]
    undone = small("This was undone.") if entry.undone else None
    return last.but(
        text=lines(*(part.text for part in earlier), last.text, undone),
        fields=[field for part in (*earlier, last) for field in part.fields],
        files=[file for part in (*earlier, last) for file in part.files],
        controls=[]
        if entry.undone
        else [about_entry(control, entry.id) for control in last.controls],
    )
