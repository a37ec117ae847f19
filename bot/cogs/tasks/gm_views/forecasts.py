"""A task's forecast."""

from bot.cogs.tasks.actions.find import roster_names
from bot.cogs.tasks.actions.forecasts import Query
from bot.cogs.tasks.gm_views import outlook
from bot.core.messages.parts import Box, Button, Chart, File, Form, Menu, Message, Option, Tone
from bot.core.messages.text import bold, lines, plain
from rules.stores.amounts import goods_text
from rules.tasks.batches import making_of, making_text
from rules.tasks.odds import Forecast
from rules.tasks.task import Phase, Task
from rules.text.names import counted, listed

ASSUMES_LEADER = "The duration that you gave assumes a leader who makes every Leadership roll."
AS_TODAY = (
    "These times suppose **today's modifiers** throughout. `/project board` counts the seasons and "
    "events as they come and go."
)


def forecast(query: Query, answer: Forecast, chart: Chart | None) -> Message:
    task = query.task
    warnings = outlook.warnings(answer)
    if task.hopeless:
        warnings.insert(0, "It will never finish: a setback made it impossible. But for that:")
    if query.lacks:
        lacks = plain(goods_text(query.lacks))
        warnings.insert(0, f"It has too little {lacks} to start. The times count from when it can.")
    is_mid_round = task.phase is Phase.OPEN and not query.is_supposed
    return Message(
        lines(
            _who(query),
            _batch_note(task),
            AS_TODAY if query.meets_events else None,
            outlook.leading(answer.question),
            ASSUMES_LEADER
            if task.assumes_leader and answer.question.leadership is not None
            else None,
            *(f"⚠️ {warning}" for warning in warnings),
            *(f"{label}: **{value}**" for label, value in outlook.figures(answer)),
        ),
        title=f"Forecast: {plain(task.name)}",
        footer=f"{'Counted from the next round. ' if is_mid_round else ''}{outlook.note(answer)}",
        tone=Tone.ATTENTION if warnings else Tone.PLAIN,
        controls=_controls(query),
        files=[File("forecast.png", chart.png, chart.alt)] if chart else [],
    )


def not_made(task: Task, reason: str) -> Message:
    again = Button("Forecast", "task.odds", [task.key])
    return Message(
        f"{bold(task.name)} is made, but has no forecast. {plain(reason)}", controls=[again]
    )


def deadline_form(key: str, who: str, leader: str) -> Form:
    note = "Game time from now, or a number of rounds."
    box = Box("deadline", "Done within", note=note, example="2 min")
    return Form("Chance by a deadline", "odds.by", [box], [key, who, leader])


def revealed(task: Task) -> Message:
    return Message(f"Revealed {bold(task.name)} in <#{task.channel_id}>.")


def _batch_note(task: Task) -> str | None:
    if not task.repeats:
        return None
    rest = " `/project board` has the whole run, with its goods." if task.schedule else ""
    return (
        f"{plain(making_text(making_of(task)))}. These figures are for **the batch in hand**.{rest}"
    )


def _who(query: Query) -> str:
    task, hands = query.task, query.question.hands
    names = [name.removesuffix(" (standing order)") for name in roster_names(task)]
    who = plain(listed(names))
    rolled = {task.rolled_by(worker) for worker in task.workers if worker.works}
    if len({(hand.level, hand.score) for hand in hands}) == len(rolled) == 1:
        asked, attribute, _ = rolled.pop()
        skill = f"{plain(asked)} {hands[0].level}, " if asked else ""
        who += f" ({skill}{plain(attribute)} {hands[0].score})".replace(" -", " −")
    if leader := task.worker(task.leader if query.question.leadership is not None else None):
        who += f", led by {plain(leader.name)}"
    goals = sum(not goal.found for goal in task.goals)
    left = f"{counted(task.left, 'point')} left" + (f", for {goals} goals" if goals > 1 else "")
    return f"{left}. {'If done by' if query.is_supposed else 'Working:'} {who}."


def _controls(query: Query) -> list[Button | Menu]:
    key = query.task.key
    deadline = Button("By a deadline", "odds.deadline", [key, query.who, query.leader])
    others = [Option(f"If done by {character.name}", character.key) for character in query.others]
    return [deadline, Menu("Try someone else", "odds.for", others, [key])] if others else [deadline]
