"""Secret rolls and contests, with nothing left out."""

from collections.abc import Sequence

from bot.cogs.rolls.player_views.rolls import damage_buttons
from bot.core.messages import events
from bot.core.messages.parts import ENTRY, WHY, Button, Message
from bot.core.messages.text import plain
from rules.model import Event
from rules.rolling.contests import (
    Contested,
    RolledAtHiddenLevel,
    RolledForNpc,
    RollSeen,
    seen_by_gm,
)
from rules.rolling.rolls import Rolled, RolledInSecret
from rules.text.names import listed

TABLE_SEES_NO_LEVEL = "The table sees the dice and how it went, and no level or margin."
SHOW_TABLE = Button("Show the table", "secret.table", [ENTRY])
SHOW_PLAYER = Button("Show the player", "secret.players", [ENTRY])


def _in_full(secret: RolledInSecret) -> Rolled | RollSeen:
    return seen_by_gm(secret.rolled, secret.opposition) if secret.opposition else secret.rolled


def _ways_to_show(rolled: Rolled) -> list[Button]:
    showing = [SHOW_TABLE, SHOW_PLAYER] if rolled.character else [SHOW_TABLE]
    return [*showing, *damage_buttons(rolled.hits)]


@events.line.register
def _line(secret: RolledInSecret) -> str:
    return f"Secret roll: {events.line(_in_full(secret))}"


@events.message.register
def _notice(secret: RolledInSecret) -> Message:
    return Message(_line(secret), controls=[*_ways_to_show(secret.rolled), WHY])


@events.why.register
def _why(secret: RolledInSecret) -> Message:
    return events.why(_in_full(secret)).but(controls=_ways_to_show(secret.rolled))


def own_secret(rolled: Rolled) -> Message:
    return Message(events.line(rolled), controls=[*_ways_to_show(rolled), WHY])


def own_roll(for_gm: Event | None) -> Message | None:
    if for_gm is None:
        return None
    return own_secret(for_gm) if isinstance(for_gm, Rolled) else events.message(for_gm)


@events.line.register
def _whole_line(in_part: RolledForNpc | RolledAtHiddenLevel) -> str:
    return events.line(in_part.rolled)


@events.message.register
def _npc(for_npc: RolledForNpc) -> Message:
    hidden = "The table sees how it went, and no numbers. For open dice, /roll just a level."
    controls = [*damage_buttons(for_npc.rolled.hits), WHY]
    return Message(_whole_line(for_npc), footer=hidden, controls=controls)


@events.message.register
def _at_hidden_level(in_part: RolledAtHiddenLevel) -> Message:
    return Message(_whole_line(in_part), footer=TABLE_SEES_NO_LEVEL, controls=[WHY])


@events.why.register
def _whole_why(in_part: RolledForNpc | RolledAtHiddenLevel) -> Message:
    return events.why(in_part.rolled)


def shown_in(channel_id: int) -> Message:
    return Message(f"Shown in <#{channel_id}>.")


def shown_to(names: Sequence[str]) -> Message:
    return Message(f"Sent in private to whoever plays {plain(listed(names))}.")


@events.line.register
def _contest_line(contest: Contested) -> str:
    return events.line(seen_by_gm(contest.rolled, contest.opposition))


@events.message.register
def _contest(contest: Contested) -> Message:
    hidden = "The table sees who won, and not against whom or by how much."
    return Message(_contest_line(contest), footer=hidden, controls=[WHY])


@events.why.register
def _contest_why(contest: Contested) -> Message:
    return events.why(seen_by_gm(contest.rolled, contest.opposition))
