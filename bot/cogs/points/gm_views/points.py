"""The GM's side of character points."""

from collections.abc import Sequence

from bot.cogs.learning.player_views.learning import sheet_text
from bot.cogs.points.player_views.points import (
    WHY_ASKED,
    asked_line,
    award_line,
    changes_to_make,
    renamed_line,
    spending_line,
    spending_post,
    unspent_rows,
)
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import ENTRY, Button, Message, Tone
from bot.core.messages.text import bold, dotted, lines, plain, small
from rules.points.events import PointsAwarded, PointsSpent, Rise, SheetRaised, SpendingAwaited
from rules.points.oversight import Lacking
from rules.sheets.handover import Renamed
from rules.text.names import counted, listed

SHEETS_BUTTON = Button("What sheets lack", "points.lacking")
_UNDO = Button("Undo", "undo", [ENTRY])


@events.line.register
def _awarded_line(award: PointsAwarded) -> str:
    return award_line(award.points, award.reason, award.party + award.npcs)


@events.why.register
def _awarded_why(award: PointsAwarded) -> Message:
    return Message(lines(_awarded_line(award), unspent_rows(award.party + award.npcs)))


def awarded(award: PointsAwarded) -> Message:
    done = "✅ Posted: " if award.party else "✅ "
    text = lines(done + _awarded_line(award), unspent_rows(award.npcs))
    return Message(text, controls=[SHEETS_BUTTON, _UNDO])


@events.line.register
def _spent_line(spent: PointsSpent) -> str:
    return spending_line(spent.spending)


@events.why.register
def _spent_why(spent: PointsSpent) -> Message:
    return spending_post(spent.spending)


def spent(event: PointsSpent) -> Message:
    """For the GM who gave the command or the yes. The table gets its own post."""
    return _spent_why(event) if event.is_npc else Message(f"✅ Posted: {_spent_line(event)}")


@events.line.register
def _awaited_line(notice: SpendingAwaited) -> str:
    return asked_line(notice.asked)


@events.message.register
def request_card(notice: SpendingAwaited) -> Message:
    asked = notice.asked
    return Message(
        lines(asked_line(asked), sheet_text(asked.change), WHY_ASKED[asked.why]),
        title="Request to spend points",
        tone=Tone.ATTENTION,
        controls=[
            Button("Allow", "spend.decide", [notice.key, "yes"], "primary"),
            Button("Not now", "spend.decide", [notice.key, "no"]),
        ],
    )


@events.line.register
def _renamed_line(renamed: Renamed) -> str:
    return renamed_line(renamed.change)


@events.line.register
def _raised_line(raised: SheetRaised) -> str:
    return f"{bold(raised.character)}: {listed([_rise(each) for each in raised.rises])}"


def _rise(rise: Rise) -> str:
    if rise.before is None:
        return f"{plain(rise.name)} {rise.after} (new)"
    return f"{plain(rise.name)} {rise.before} → **{rise.after}**"


def _how_it_was_paid(raised: SheetRaised) -> str:
    took = f"It took {raised.paid:,} of their unspent points, which leaves {raised.unspent:,}."
    if raised.cost <= raised.paid:
        return took if raised.paid else "No awarded points paid for it."
    rest = raised.cost - raised.paid - raised.debt
    sentences = (
        f"It costs {counted(raised.cost, 'point')} more.",
        raised.paid and took,
        raised.debt and f"**They owe {raised.debt:,}**, which their next awards pay.",
        rest and f"No award paid for {rest:,} of them.",
    )
    return " ".join(sentence for sentence in sentences if sentence)


@events.message.register
def _raised(raised: SheetRaised) -> Message:
    how = "imported a sheet with more on it" if raised.by_import else "raised these by hand"
    rows = [
        f"The player of {bold(raised.character)} {how}:",
        *map(_rise, raised.rises),
        small(_how_it_was_paid(raised)),
    ]
    return whole(rows, "raised.txt").but(title="A sheet has changed", controls=[_UNDO])


def what_sheets_lack(party: Sequence[Lacking]) -> Message:
    rows = []
    for each in party:
        unspent = counted(each.unspent, "unspent point") if each.unspent else None
        owes = f"owes {counted(each.debt, 'point')}" if each.debt else None
        rows.append(
            dotted(bold(each.name), None if each.is_anything else "up to date", unspent, owes)
        )
        rows += [f"- {change}" for change in changes_to_make(each)]
    return whole(rows or ["Nobody has a character yet."], "sheets.txt").but(
        title="What each sheet still lacks",
        footer="A line goes when its player imports a sheet that holds it. "
        "/character export makes one.",
    )
