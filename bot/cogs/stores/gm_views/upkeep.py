"""An upkeep's card, and the form that changes it."""

from collections.abc import Sequence

from bot.cogs.stores.actions.keeping import title_of
from bot.cogs.stores.actions.upkeep import UpkeepStanding
from bot.core.messages import events
from bot.core.messages.parts import Box, Button, Form, Message, Tone
from bot.core.messages.text import UNDO_HINT, bold, dotted, fitted, lines, modifiers_text, plain
from rules.dates.periods import Period
from rules.spans import DAY
from rules.stores.amounts import amounts_text, goods_text, times
from rules.stores.events import PurseClosed, UpkeepSet
from rules.stores.upkeep import Upkeep
from rules.text.names import counted

REMOVED = Message(f"That upkeep has been removed. {UNDO_HINT}")


def every_text(every: Period) -> str:
    words = "week" if str(every) == "7 days" else str(every)
    return f"every {words.removeprefix('1 ') if words.count(' ') == 1 else words}"


def card(standing: UpkeepStanding) -> Message:
    upkeep, heads = standing.kept
    total = amounts_text(times(upkeep.uses, len(heads)))
    due = standing.almanac.day_text(standing.due)
    short = plain(modifiers_text(upkeep.short))
    return Message(
        lines(
            f"{plain(amounts_text(upkeep.uses))} each, {every_text(upkeep.every)}",
            f"For {counted(len(heads), 'person', 'people')} that is {bold(total)}, "
            f"from {plain(title_of(standing.store))}.",
            f"Next due on the evening of {plain(due)}." if upkeep.every.usual_span > DAY else None,
            f"⚠️ **Short of {plain(goods_text(upkeep.lacks))}**" if upkeep.lacks else None,
            f"While they are short: {short} on their work" if short else None,
        ),
        title=f"Upkeep: {plain(upkeep.who.name)}",
        footer=dotted("It takes what there is, whenever time passes", "/stores shows what is left"),
        tone=Tone.ATTENTION if upkeep.lacks else Tone.PLAIN,
        controls=[
            Button("Change", "upkeep.form", [upkeep.key]),
            Button("Remove", "upkeep.remove", [upkeep.key], "danger"),
        ],
    )


def were_set(standings: Sequence[UpkeepStanding]) -> Message:
    if len(standings) == 1:
        return card(standings[0])
    upkeep = standings[0].kept.upkeep
    rows = [
        dotted(bold(each.who.name), plain(amounts_text(times(each.uses, len(heads)))))
        for each, heads in (standing.kept for standing in standings)
    ]
    return Message(
        fitted(rows, 3000),
        title=f"Upkeep, {every_text(upkeep.every)}",
        footer="Each has its own card in /gm.",
    )


def form(upkeep: Upkeep) -> Form:
    boxes = [
        Box("uses", "Each of them uses", amounts_text(upkeep.uses), example="3 meals"),
        Box("every", "Every", str(upkeep.every), example="month"),
        Box("short", "While short", modifiers_text(upkeep.short), None, "hungry -2", False),
        Box("store", "From another store", "", "common, secret or a name", required=False),
    ]
    return Form(f"Upkeep: {upkeep.who.name}", "upkeep.change", boxes, [upkeep.key])


@events.line.register
def _set(event: UpkeepSet) -> str:
    what = f"{plain(amounts_text(event.uses))} each, {every_text(event.every)}"
    return dotted(f"Upkeep of {bold(event.who.name)}", what if event.uses else "removed")


@events.line.register
def _purse_closed(closed: PurseClosed) -> str:
    if closed.is_upkeep:
        return (
            f"The upkeep of {bold(closed.name)} came from the purse of someone who has been "
            "deleted, so it has ended. Set it again with `/upkeep`."
        )
    return (
        f"{bold(closed.name)} used the purse of someone who has been deleted. It is paused, and "
        "will use the common store unless you give another with `/task set`."
    )
