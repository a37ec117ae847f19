"""A called roll as the table sees it: its card, a player's own roll, and a secret once shown."""

from collections.abc import Sequence

from bot.cogs.rolls.player_views.rolls import damage_buttons, roll_row, roll_workings, seen_line
from bot.core.messages import events
from bot.core.messages.overflow import ROOM, whole
from bot.core.messages.parts import WHY, Button, Message, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, modifiers_text, plain, small
from rules.rolling.calls import CallMode, CallSeen, SecretShown
from rules.rolling.contests import RollResult
from rules.text.names import listed

_MODES = {CallMode.EACH: None, CallMode.ALL: "all must pass", CallMode.ANY: "one is enough"}
RESULT_WORDS = {RollResult.WON: "success", RollResult.TIED: "a tie", RollResult.LOST: "failure"}
_TONES = {RollResult.WON: Tone.GOOD, RollResult.TIED: Tone.ATTENTION, RollResult.LOST: Tone.BAD}
_MARKS = {RollResult.WON: "✅", RollResult.TIED: "🟰", RollResult.LOST: "❌"}


def _terms(call: CallSeen) -> str:
    return dotted(
        plain(modifiers_text(call.modifiers)),
        "Quick Contest" if call.is_contest else None,
        _MODES[call.mode],
    )


def _result(mode: CallMode, result: RollResult | None) -> str | None:
    return f"**Result: {RESULT_WORDS[result]}** ({_MODES[mode]})" if result else None


def _unable(names: Sequence[str]) -> list[str]:
    return [f"{bold(name)} · cannot try: no level of 3 or more" for name in names]


@events.line.register
def call_line(call: CallSeen) -> str:
    rolls = [*map(seen_line, call.rolls), *_unable(call.unable)]
    heading = None
    if call.is_closed:
        heading = f"The GM closed the call for {bold(call.skill)}"
    elif call.awaited or not rolls:
        heading = dotted(f"The GM calls for {bold(call.skill)}", _terms(call))
    return lines(heading, fitted(rolls, ROOM), _result(call.mode, call.result))


def sheet_of_rolls(call: CallSeen) -> Message:
    """The card, without its buttons."""
    rows = [f"{_MARKS[roll.result]} {roll_row(roll, call.skill)}" for roll in call.rolls]
    rows += [f"{_MARKS[RollResult.LOST]} {row}" for row in _unable(call.unable)]
    if call.awaited:
        names = clip(plain(listed(call.awaited, limit=12)), 800)
        rows.insert(0, f"Did not roll: {names}" if call.is_closed else f"⏳ Waiting for {names}")
    return Message(
        lines(_terms(call), fitted(rows, 2800, "more under Why"), _result(call.mode, call.result)),
        title=f"Roll {plain(call.skill)}",
        footer="The GM has closed this call." if call.is_closed else "",
        tone=_TONES[call.result] if call.result else Tone.OVER if call.is_closed else Tone.PLAIN,
    )


def _luck(call: CallSeen) -> list[Button]:
    is_offered = not call.is_closed and any(roll.offers_luck for roll in call.rolls)
    return [Button("Luck", "ask.luck", [call.call])] if is_offered else []


@events.message.register
def _card(call: CallSeen) -> Message:
    card, why = sheet_of_rolls(call), Button("Why?", "ask.why", [call.call])
    if call.is_closed:
        return card.but(controls=[why])
    is_waiting = bool(call.awaited or not (call.rolls or call.unable))
    roll = Button("Roll", "ask.roll", [call.call], "primary" if is_waiting else "secondary")
    controls = [roll] if is_waiting or call.for_everyone else []
    controls += _luck(call)
    controls += [Button("Roll the rest (GM)", "ask.rest", [call.call])] if call.awaited else []
    return card.but(
        footer="Tap Roll for your character." if is_waiting else "", controls=[*controls, why]
    )


def own_rolls(call: CallSeen) -> Message:
    """The answer to a tap, since the card takes a moment to catch up."""
    damage = damage_buttons(call.rolls[0].hits) if len(call.rolls) == 1 else []
    return Message(call_line(call), controls=[*_luck(call), *damage, WHY])


@events.why.register
def call_why(call: CallSeen) -> Message:
    rows = [dotted(bold(call.skill), _terms(call))]
    rows += [*map(roll_workings, call.rolls), *_unable(call.unable)]
    rows += filter(None, [_result(call.mode, call.result)])
    return whole(rows, "rolls.txt")


def _shown_rows(shown: SecretShown, rolls: Sequence[str]) -> list[str]:
    rows = [small("The GM shows what was rolled in secret"), *rolls, *_unable(shown.unable)]
    return [*rows, *filter(None, [_result(shown.mode, shown.result)])]


@events.line.register
def _shown_line(shown: SecretShown) -> str:
    return fitted(_shown_rows(shown, [seen_line(roll) for roll in shown.rolls]), ROOM)


@events.message.register
def _shown_post(shown: SecretShown) -> Message:
    rows = _shown_rows(shown, [seen_line(roll) for roll in shown.rolls])
    return whole(rows, "rolls.txt").but(controls=[WHY])


@events.why.register
def _shown_why(shown: SecretShown) -> Message:
    return whole(_shown_rows(shown, [roll_workings(roll) for roll in shown.rolls]), "rolls.txt")
