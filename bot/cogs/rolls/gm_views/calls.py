"""A called roll with nothing left out."""

from bot.cogs.rolls.gm_views.rolls import SHOW_PLAYER, SHOW_TABLE, TABLE_SEES_NO_LEVEL
from bot.cogs.rolls.player_views import calls as table
from bot.cogs.rolls.player_views.rolls import opposition_text
from bot.core.messages import events
from bot.core.messages.overflow import ROOM
from bot.core.messages.parts import ENTRY, WHY, Button, Menu, Message, Option
from bot.core.messages.text import dotted, fitted, lines
from rules.checks import any_hidden
from rules.model import Event
from rules.rolling.calls import Call, CallChanged, CalledInSecret, CallSeen


def _sheet(call: Call) -> Message:
    sheet = table.sheet_of_rolls(call.seen(by_gm=True))
    against = f"Against {opposition_text(call.opposition)}" if call.opposition else None
    return sheet.but(text=lines(against, sheet.text))


def panel(call: Call) -> Message:
    sheet = _sheet(call)
    if call.is_closed:
        return sheet.but(controls=[Button("Why?", "ask.why", [call.key])])
    footer = TABLE_SEES_NO_LEVEL if any_hidden(call.modifiers) else ""
    if call.opposition:
        footer = "The table sees who wins, and not against whom or by how much."
    return sheet.but(
        footer=footer,
        controls=[*_controls(call), Button("Why?", "ask.why", [call.key])],
    )


def _controls(call: Call) -> list[Button | Menu]:
    controls: list[Button | Menu] = []
    if away := [Option(each.name, each.character) for each in call.awaited]:
        controls.append(Menu("Roll for one who is away", "ask.for", away, [call.key]))
        controls.append(Button("Roll the rest", "ask.rest", [call.key]))
    return [*controls, Button("Close", "ask.close", [call.key])]


def why(call: Call | CallSeen) -> Message:
    if isinstance(call, CallSeen):
        return table.call_why(call)
    controls = [] if call.is_closed else _controls(call)
    return table.call_why(call.seen(by_gm=True)).but(controls=controls)


def made(call: Call | CalledInSecret | list[Event]) -> Message:
    if isinstance(call, list):
        first = events.message(call[0]) if call else Message("Rolled.")
        return first.but(text=fitted([*map(events.line, call)], ROOM)) if call[1:] else first
    return panel(call) if isinstance(call, Call) else events.message(call)


def _in_full(changed: CallChanged) -> CallSeen:
    return changed.call.seen(by_gm=True).but(result=changed.result)


@events.line.register
def _changed_line(changed: CallChanged) -> str:
    return table.call_line(_in_full(changed))


@events.why.register
def _changed_why(changed: CallChanged) -> Message:
    return table.call_why(_in_full(changed))


def _ways_to_show(call: Call) -> list[Button | Menu]:
    players = [Option(each.name, each.character) for each in call.called if not each.is_npc]
    if len(players) < 2:
        return [SHOW_TABLE, SHOW_PLAYER] if players else [SHOW_TABLE]
    return [
        Menu("Show one player their roll", "secret.player", players, [ENTRY]),
        SHOW_TABLE,
        Button("Show each player theirs", "secret.players", [ENTRY]),
    ]


@events.line.register
def _secret_line(secret: CalledInSecret) -> str:
    return f"Secret roll: {table.call_line(secret.call.seen(by_gm=True))}"


@events.message.register
def _secret_rolls(secret: CalledInSecret) -> Message:
    sheet = _sheet(secret.call)
    return sheet.but(
        title=dotted(sheet.title, "secret"),
        footer="The table has seen nothing. To show it later, pick it in /log.",
        controls=[*_ways_to_show(secret.call), WHY],
    )


@events.why.register
def _secret_why(secret: CalledInSecret) -> Message:
    return table.call_why(secret.call.seen(by_gm=True)).but(controls=_ways_to_show(secret.call))
