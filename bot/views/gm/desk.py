from bot.actions.desk import Desk, DeskItem
from bot.views.gm.campaigns import clock
from bot.views.gm.points import SHEETS_BUTTON
from bot.views.obstacles import MOST_OBSTACLES, stuck_card
from bot.views.paging import Page
from bot.views.parts import Button, Menu, Message, Option, Tone
from bot.views.text import bold, clip, dotted, lines, plain
from rules.names import counted

ROWS_A_PAGE = 15


def desk(found: Desk, page_number: int) -> Message:
    page = Page(found.items, page_number, ROWS_A_PAGE)
    items = page.items
    controls: list[Button | Menu] = []
    if items:
        options = [Option(item.name, str(item.card), item.status) for item in items]
        controls.append(Menu("Open a card", "card.open", options))
    if found.waiting:
        controls.append(Button(f"Read {found.waiting} waiting", "inbox", style="primary"))
    if found.undelivered:
        controls.append(Button("Try sending again", "inbox.retry"))
    if found.sheets_behind:
        controls.append(SHEETS_BUTTON)
    controls += page.buttons("desk.page")
    urgent = found.waiting or any(item.needs_decision for item in found.items)
    return Message(
        lines(
            *(map(_row, items) if items else ["Nothing is live. Start with `/task new`."]),
            f"\n📬 {counted(found.waiting, 'message')} could not be delivered."
            if found.waiting
            else None,
            *map(stuck_card, found.stuck_cards[:MOST_OBSTACLES]),
        ),
        title=f"GM's desk: {plain(found.campaign.name)}",
        footer=dotted(clock(found.now), page.footer),
        tone=Tone.ATTENTION if urgent else Tone.PLAIN,
        controls=controls,
    )


def _row(item: DeskItem) -> str:
    name = ("⚠️ " if item.needs_decision else "") + bold(clip(item.name, 60))
    where = f"<#{item.channel_id}>" if item.channel_id else None
    return dotted(name, plain(clip(item.status, 70)), where)
