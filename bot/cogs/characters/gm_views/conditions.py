"""The reply to /condition."""

from collections.abc import Iterable, Iterator

from bot.cogs.characters.actions.conditions import ConditionCard
from bot.cogs.characters.player_views.conditions import news_text, state_rows
from bot.core.messages import events
from bot.core.messages.parts import ENTRY, Button, Menu, Message, Option
from bot.core.messages.text import first_of, fitted, lines, modifiers_text, plain, small
from rules.people.healing import PHYSICIAN, physician_level
from rules.people.news import ConditionsChanged
from rules.people.states import PersonState
from rules.text.names import listed

NOBODY = "-"


def card(found: ConditionCard) -> Message:
    states = [(character.name, state) for character, state in found.people]
    carers = plain(listed([each.name for each in found.carers], limit=4))
    untold = plain(listed(found.untold, limit=3))
    return Message(
        lines(
            fitted(list(people_rows(states, "\n")), 2500),
            f"Care: {carers}, for an hour a day each." if carers else None,
            small(f"Players know of no task with {untold}, so nobody was told.")
            if untold
            else None,
            small("`/undo` takes it back.") if found.news else None,
        ),
        title="Condition",
        controls=list(_controls(found)) if found.subject else [],
    )


def people_rows(
    states: Iterable[tuple[str, PersonState | None]], gap: str = " · "
) -> Iterator[str]:
    """Those who are alike share a row."""
    alike: dict[str, list[str]] = {}
    for name, state in states:
        alike.setdefault(gap.join(state_rows(state)) or "💚 Well", []).append(name)
    for rows, names in alike.items():
        yield f"{first_of(names)}{gap}{rows}"


def _controls(found: ConditionCard) -> Iterator[Button | Menu]:
    subject = found.subject
    states = [state for _, state in found.people if state and state.died_at is None]
    resting = [state for state in states if state.days_to_heal is not None]
    if resting or any(state.away_until for state in states):
        yield Button("Back to work", "condition.work", [subject, 1])
    if any(state.injury and state.days_to_heal is None for state in states):
        yield Button("Rest", "condition.work", [subject, 0])
    if found.untold:
        yield Button("Tell the table", "condition.tell", [ENTRY])
    carers = [Option("Nobody", NOBODY)] if found.carers else []
    carers += [
        Option(each.name, each.key, f"{PHYSICIAN} {physician_level(each)}")
        for each in found.physicians
    ]
    if carers:
        yield Menu("Care: +1 to heal", "condition.care", carers, [subject])
    modifiers = {each.mark: each for state in states for each in state.modifiers}
    if modifiers:
        options = [Option(modifiers_text([each]), mark) for mark, each in modifiers.items()]
        yield Menu("Lift a modifier", "condition.lift", options, [subject])


@events.line.register
def _line(event: ConditionsChanged) -> str:
    return (
        news_text(event.in_full()) or f"Care ended for {first_of([p.name for p in event.people])}."
    )


@events.why.register
def _why(event: ConditionsChanged) -> Message:
    return Message(_line(event))
