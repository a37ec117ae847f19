"""Whom things wait for, and their deadlines."""

from collections.abc import Iterable

from bot.core.messages import events
from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import bold, clip, dotted, lines, plain
from rules.text.names import listed
from rules.waits import (
    MOST_IDLE_TURNS,
    Awaited,
    Chased,
    Control,
    DeadlineDropped,
    DeadlinePassed,
    LeftToGm,
    MentionsSet,
    Pending,
    RequestAnswered,
    Summons,
)

_MARKS = {"begun": "⏳", "nudge": "👋", "reminder": "⏰"}
_NEXT_STEPS = {
    "ready": "It is ready for you.",
    "abandoned": f"No player has acted for {MOST_IDLE_TURNS} rounds, so its deadline has stopped. "
    "It starts again when a player rolls, or when you open the next round.",
    "question": "I need an answer from you before I can go on, so do the rest from its card.",
    "refusal": "I could not go on.",
    "fault": "Something went wrong on my side, so do it from its card. Tell the host if it recurs.",
}


def button(control: Control) -> Button:
    return Button(control.label, control.action, control.args, "primary")


def from_now(moment: int) -> str:
    """Discord shows this as "in 2 days" or "3 hours ago", and keeps it current."""
    return f"<t:{moment}:R>"


def names(awaited: Iterable[Awaited], limit: int = 8) -> str:
    return plain(listed([clip(each.name, 40) for each in awaited], limit=limit))


def timing(pending: Pending) -> str:
    since = f"asked {from_now(pending.since)}" if pending.since else None
    return dotted(since, f"due {from_now(pending.due)}" if pending.due else None)


@events.line.register
def _summons_line(summons: Summons) -> str:
    still = "" if summons.occasion == "begun" else "still "
    waits = f" {still}waits for {names(summons.awaited)}." if summons.awaited else ""
    countdown = f"{summons.at_deadline}: {from_now(summons.due)}." if summons.due else None
    return lines(f"{_MARKS[summons.occasion]} {bold(summons.title)}{waits}", countdown)


@events.message.register
def _summons(summons: Summons) -> Message:
    # At the start, the thing's own post is just above, with its buttons.
    controls = [] if summons.occasion == "begun" else [button(summons.control)]
    return Message(_summons_line(summons), controls=controls, mentions=summons.mentions)


@events.line.register
def _answered_line(_: RequestAnswered) -> str:
    return "The GM has answered your request."


@events.message.register
def _answered(answered: RequestAnswered) -> Message:
    return Message(_answered_line(answered), mentions=answered.mentions)


@events.line.register
def _chased_line(chased: Chased) -> str:
    if not chased.awaited:
        return f"{bold(chased.title)} is nearly due, and waits for nobody."
    did = "Nudged" if chased.occasion == "nudge" else "Reminded"
    return f"{did} {names(chased.awaited)} about {bold(chased.title)}."


@events.line.register
def _passed_line(passed: DeadlinePassed) -> str:
    missed = f" It was waiting for {names(passed.missed_by)}." if passed.missed_by else ""
    stopped = (
        f"⏸️ No player has rolled for {MOST_IDLE_TURNS} rounds, so the next has no deadline, and "
        "standing orders wait. Tap **Work** to go on."
    )
    return lines(
        f"⏰ Time is up for {bold(passed.title)}.{missed}", stopped if passed.is_the_last else None
    )


@events.line.register
def _dropped_line(dropped: DeadlineDropped) -> str:
    which = f"The deadline of {bold(dropped.title)}" if dropped.title else "A deadline"
    return f"{which} was dropped, since it was not in play when its time came."


@events.line.register
def _left_line(left: LeftToGm) -> str:
    return lines(
        f"⏰ {bold(left.title)} in <#{left.channel_id}>: a deadline has passed.",
        f"{_NEXT_STEPS[left.why]} {plain(left.refusal)}".strip(),
        f"It still waits for {names(left.awaited)}." if left.awaited else None,
    )


@events.message.register
def _left(left: LeftToGm) -> Message:
    card = Button("Open its card", "card.open", [left.about], "primary")
    return Message(_left_line(left), tone=Tone.ATTENTION, controls=[card])


@events.line.register
def _mentions_line(chosen: MentionsSet) -> str:
    return f"Mentions are {'on' if chosen.are_on else 'off'}."
