from bot.cogs.campaigns.gm_views.campaigns import clock
from bot.cogs.desk.actions.desk import Desk
from bot.cogs.desk.gm_views import nudging
from bot.cogs.points.gm_views.points import SHEETS_BUTTON
from bot.core.desk import DeskItem
from bot.core.messages.obstacles import MOST_OBSTACLES, stuck_card
from bot.core.messages.paging import Page
from bot.core.messages.parts import Button, Menu, Message, Option, Tone
from bot.core.messages.text import bold, clip, dotted, lines, plain
from rules.text.names import counted

ROWS_A_PAGE = 15


def desk(found: Desk, page_number: int, start: Menu | None) -> Message:
    page = Page(found.items, page_number, ROWS_A_PAGE)
    items = page.items
    controls: list[Button | Menu] = []
    if items:
        options = [Option(item.name, str(item.card), item.status) for item in items]
        controls.append(Menu("Open a card", "card.open", options))
    controls += filter(None, [start])
    controls += nudging.controls(found.pending)
    if found.waiting:
        controls.append(Button(f"Read {found.waiting} waiting", "inbox", style="primary"))
    if found.undelivered:
        controls.append(Button("Try sending again", "inbox.retry"))
    if found.time_used:
        controls.append(Button(f"Move the clock {_behind(found)}", "time.catch_up"))
    if found.sheets_behind:
        controls.append(SHEETS_BUTTON)
    controls += page.buttons("desk.page")
    urgent = found.waiting or any(item.needs_decision for item in found.items)
    return Message(
        "\n\n".join(
            lines(f"**{heading}**", *rows) for heading, rows in _groups(found, page).items() if rows
        ),
        title=f"GM's desk: {plain(found.campaign.name)}",
        footer=dotted(clock(found.now, found.almanac), page.footer),
        tone=Tone.ATTENTION if urgent else Tone.PLAIN,
        controls=controls,
    )


def _groups(found: Desk, page: Page[DeskItem]) -> dict[str, list[str]]:
    waiting = [_row(found, item) for item in page.items if item.needs_decision]
    if found.waiting:
        waiting.append(f"📬 {counted(found.waiting, 'message')} could not be delivered.")
    waiting += map(stuck_card, found.stuck_cards[:MOST_OBSTACLES])
    others = [item for item in page.items if not item.needs_decision]
    live = [_row(found, item) for item in others if not item.is_prepared]
    if not page.number and all(item.is_prepared for item in found.items):
        live = ["Nothing is live. Pick from **Start something**, below."]
    prepared = [_row(found, item) for item in others if item.is_prepared]
    if found.time_used:
        live.append(f"⏱️ {bold(found.time_used.what)} is {_behind(found)} ahead of the clock.")
    if page.number == page.count - 1:
        kept = {"topic": found.topics, "source": found.sources, "crew": found.crews}
        prepared += [
            dotted(counted(count, kind), f"`/{kind} list`") for kind, count in kept.items() if count
        ]
    return {"⚠️ Waiting for you": waiting, "▶️ Live": live, "📚 Prepared": prepared}


def _behind(found: Desk) -> str:
    until = found.time_used.until if found.time_used else found.now
    return found.almanac.span_text(found.now, until - found.now)


def _row(found: Desk, item: DeskItem) -> str:
    name = bold(clip(item.name, 60))
    where = f"<#{item.channel_id}>" if item.channel_id else None
    awaited = [nudging.awaited_row(e) for e in found.pending if e.about == str(item.card)]
    return lines(dotted(name, plain(clip(item.status, 70)), where), *awaited)
