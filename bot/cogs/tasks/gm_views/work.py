"""What happened on a task, with nothing left out."""

from bot.cogs.tasks.player_views import work as table
from bot.cogs.tasks.player_views.tasks import news_lines
from bot.core.messages import events
from bot.core.messages.parts import Button, Menu, Message, Option, Tone
from bot.core.messages.text import bold, dotted, lines, plain, small
from rules.checks import Level, Modifier
from rules.spans import time_worked
from rules.stores.amounts import amounts_text
from rules.tasks.progress import progress_text
from rules.tasks.reports import BatchSpoiled, Changed, Ended, SetbackDue, Worked
from rules.tasks.seen import WorkSeen
from rules.tasks.setbacks import Setback
from rules.tasks.task import Mishap, Status, Visibility
from rules.text.names import counted


def in_full(worked: Worked) -> WorkSeen:
    """The table's view as it would be with no secrets, hidden modifiers included."""

    def with_hidden(level: Level | None, on: str) -> Level | None:
        hidden = [m for m in worked.hidden if m.on == on]
        modifiers = (Modifier(name=m.name, value=m.value, hidden=True) for m in hidden)
        return level.plus(*modifiers) if level else None

    seen = worked.seen_as(Visibility.OPEN, shows_level=True)
    hands = (
        hand.but(level=with_hidden(hand.level, "skill"), score=with_hidden(hand.score, "progress"))
        for hand in seen.hands
    )
    return seen.but(hands=tuple(hands))


@events.line.register
def _line(worked: Worked) -> str:
    last = worked.rounds[-1]
    first, _, rest = table.work_line(in_full(worked)).partition("\n")
    return lines(dotted(first, f"at {progress_text(last.progress, last.points)}"), rest)


@events.why.register
def _why(worked: Worked) -> Message:
    notes = []
    for played in worked.rounds:
        at = f"Round {played.effort.number:,}"
        notes += [f"{at}: the total grew by {m.grew:,}" for m in played.mishaps if m.grew]
        notes += [f"{at}: it won back {played.regeneration:,}"] if played.regeneration else []
    last = worked.rounds[-1]
    notes.append(small(f"For the GM: {progress_text(last.progress, last.points)} after this."))
    return table.why(in_full(worked), notes)


@events.line.register
def _changed(changed: Changed) -> str:
    news = news_lines(changed.task_name, changed.for_table.news if changed.for_table else ())
    return lines(dotted(bold(changed.task_name), plain(changed.text)), *news)


@events.why.register
def _why_changed(changed: Changed) -> Message:
    return Message(_changed(changed))


@events.line.register
def _ended_line(ended: Ended) -> str:
    mark = "✅" if ended.status is Status.DONE else "❌"
    return lines(
        dotted(
            f"{mark} {bold(ended.task_name)} is {ended.status.value}",
            progress_text(ended.progress, ended.points),
            time_worked(ended.elapsed, ended.interval, is_project=ended.is_project),
            counted(ended.setbacks, "critical failure") if ended.setbacks else None,
        ),
        "A result is **wrong**. The table cannot tell."
        if ended.is_wrong and ended.status is Status.DONE
        else None,
    )


@events.message.register
def _ended(ended: Ended) -> Message:
    reveal = Button("Reveal to the table", "task.reveal", [ended.task_key])
    return Message(_ended_line(ended), controls=[reveal] if ended.elapsed else [])


@events.line.register
def _spoiled(spoiled: BatchSpoiled) -> str:
    return (
        f"A batch of {bold(spoiled.task_name)} is **spoiled**. The store counts its "
        f"{plain(amounts_text(spoiled.goods))} as good, so the table cannot tell."
    )


@events.line.register
def _due_line(due: SetbackDue) -> str:
    mishap = due.mishap
    if mishap.blocks:
        more = f" {due.others:,} more after this." if due.others else ""
        return f"{bold(mishap.worker)} failed critically. Work waits for your choice.{more}"
    if not due.also:
        return f"{bold(mishap.worker)} failed critically: {_mild(mishap)}. Leave that, or swap it."
    every = sorted([*due.also, mishap], key=lambda each: each.number)
    grew = due.earlier_grew + sum(each.grew for each in every)
    return lines(
        f"{counted(due.earlier + len(every), 'mild setback')} added {grew:,} to the total."
        + (f" The last {len(every)}:" if due.earlier else ""),
        *(f"{bold(each.worker)}: {_mild(each)}" for each in every),
        f"Leave them, or swap one. The buttons are for {bold(mishap.worker)}: {_mild(mishap)}.",
    )


def _mild(mishap: Mishap) -> str:
    return f"the total grew by {mishap.grew:,}" if mishap.grew else "something distracts"


@events.message.register
def setback_due(due: SetbackDue) -> Message:
    choices = {
        Setback.TOOL: "Tool breaks",
        Setback.DISTRACTION: "Distraction",
        Setback.GROWS: "Total +10%",
        Setback.WRONG: "Wrong result",
        Setback.TO_ZERO: "Back to zero",
        **({Setback.TO_BREAKPOINT: f"Back to {due.breakpoint:,}"} if due.breakpoint else {}),
        Setback.IMPOSSIBLE: "Impossible",
        Setback.OTHER: "Write one",
        **({Setback.MILD: "Pick for me from now on"} if due.mishap.blocks else {}),
    }
    buttons = [
        Button(label, "setback", [due.task_key, due.mishap.number, setback])
        for setback, label in choices.items()
    ]
    others = [Option(each.worker, str(each.number), _mild(each)) for each in due.also]
    return Message(
        _due_line(due),
        title=f"Setback: {plain(due.task_name)}",
        tone=Tone.ATTENTION,
        controls=[*buttons, Menu("Swap another", "setback", others, [due.task_key])]
        if others
        else buttons,
    )
