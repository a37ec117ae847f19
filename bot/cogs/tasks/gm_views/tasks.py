"""A task's card, and the forms that change it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cogs.tasks.actions.find import roster_names
from bot.cogs.tasks.gm_views.manuscripts import manuscript_line
from bot.cogs.tasks.gm_views.races import race_line
from bot.cogs.tasks.gm_views.task_controls import controls
from bot.core.messages.parts import BOX_SIZE, Box, Form, Message, Option, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, outcome_word, plain, versus
from rules.calendar.projects import time_in_hand
from rules.checks import signed
from rules.spans import hours_text, span_text, task_time, time_worked
from rules.stores.amounts import goods_text
from rules.stores.records import COMMON, is_purse
from rules.tasks.batches import making_of, making_text
from rules.tasks.goals import goal_marks
from rules.tasks.last_roll import LastRoll
from rules.tasks.progress import progress_text
from rules.tasks.shifts import needs_handover
from rules.tasks.task import (
    PROJECT_HOURS,
    Pace,
    Phase,
    Preset,
    SetbackPolicy,
    Status,
    Target,
    Task,
    Visibility,
    state_of,
)
from rules.tasks.team import needs_leader, useful_workers
from rules.text.names import counted, listed

BAR = 10
# What each choice on the form makes a modifier apply to, and whether it is hidden.
MODIFIER_KINDS: dict[str, tuple[Target | None, bool | None]] = {
    "as before; a new one is shown": (None, None),
    "skill": ("skill", False),
    "progress": ("progress", False),
    "skill, hidden": ("skill", True),
    "progress, hidden": ("progress", True),
}
_TONES = {
    Status.LIVE: Tone.PLAIN,
    Status.DONE: Tone.GOOD,
    Status.LOST: Tone.BAD,
    Status.IMPOSSIBLE: Tone.BAD,
}
_PLAYERS_SEE = {
    Visibility.OPEN: "open: players see rolls",
    Visibility.QUIET: "quiet: players see success or failure",
    Visibility.BLIND: "blind: players see only the time",
}


def card(task: Task) -> Message:
    waits = task.awaits_setback or needs_handover(task)
    is_opened = task.pace is Pace.GM and task.phase is Phase.READY and task.status is Status.LIVE
    return Message(
        lines(
            progress_line(task),
            dotted(
                f"Round {task.rounds + is_opened:,}{' is open' if is_opened else ''}",
                time_worked(task.elapsed, task.interval, is_project=task.schedule is not None),
                f"<#{task.channel_id}>",
            ),
            _last_roll(task.last_roll) if task.last_roll else None,
            _on_the_calendar(task),
            manuscript_line(task.makes) if task.makes else None,
            race_line(task),
            *_goods(task),
            *_standing(task),
        ),
        title=dotted(plain(task.name), state_of(task)),
        fields=[
            ("Goals, in order", _goals(task)),
            ("Milestones", _milestones(task)),
            ("Your notes", clip(plain(task.notes), 1000)),
        ],
        footer=_setup(task),
        tone=Tone.ATTENTION if waits else _TONES.get(task.status, Tone.OVER),
        controls=controls(task),
    )


def _on_the_calendar(task: Task) -> str | None:
    if task.schedule is None or task.status.is_over:
        return None
    waits_for, ahead = task.schedule.waits_for, -time_in_hand(task)
    hours = sorted({worker.hours for worker in task.workers}, reverse=True)
    return dotted(
        "📅 On the calendar",
        f"waits for {plain(listed(waits_for))}" if waits_for else None,
        f"{span_text(ahead)} of work ahead of the clock" if ahead > 0 else None,
        f"{listed(map(hours_text, hours), 'or')} a day"
        if hours not in ([], [PROJECT_HOURS])
        else None,
    )


def _goods(task: Task) -> list[str | None]:
    store = task.store_in_use
    owner = worker.name if (worker := task.worker(store)) else task.store_owner
    where = f"{owner}'s purse" if is_purse(store) else f"the {store} store"
    is_elsewhere = store != COMMON and (task.uses or task.yields)
    is_stalled = task.lacks and not task.status.is_over
    return [
        dotted(plain(making_text(making_of(task))), plain(where) if is_elsewhere else None),
        f"Stalled for want of {plain(goods_text(task.lacks))}" if is_stalled else None,
        f"{counted(task.spoiled, 'batch', 'batches')} spoiled" if task.spoiled else None,
    ]


def _last_roll(last: LastRoll) -> str:
    result = f"+{last.progress}" if last.progress else outcome_word(last.outcome)
    return dotted(f"Last: {plain(last.name)}", versus(last.check) if last.check else None, result)


def progress_line(task: Task) -> str:
    filled = min(max(BAR * task.progress // task.points, 0), BAR)
    progress = f"**{progress_text(task.progress, task.points)}**"
    return dotted(progress, f"{task.left:,} left", "▰" * filled + "▱" * (BAR - filled))


def task_list(tasks: Mapping[str, Task]) -> Message:
    rows = [
        dotted(bold(name), progress_text(t.progress, t.points), state_of(t), f"<#{t.channel_id}>")
        for name, t in tasks.items()
    ]
    if not rows:
        return Message("No task is under way. Make one with `/task new`.")
    return Message(fitted(rows, 4000), title="Tasks", footer="Open their cards from /gm.")


def preset_saved(preset: Preset) -> Message:
    who = "Players can start it with `/work`."
    if preset.private:
        who = "Only GMs can see it. To share it, use `/task save` with `private:False`."
    return Message(
        f"Saved the preset {bold(preset.name)}, with {counted(preset.points, 'point')}. {who}"
    )


def modifier_form(task: Task) -> Form:
    kinds = [kind for kind, (on, _) in MODIFIER_KINDS.items() if task.skill or on != "skill"]
    kinds = kinds if task.modifiers else kinds[1:]
    note = "Separate several with commas. A value of 0 removes one."
    boxes = [
        Box("text", "Modifier", note=note, example="dark -3"),
        Box("on", "Applies to", kinds[0], options=[Option(k.capitalize(), k) for k in kinds]),
    ]
    return Form(f"Modifier: {task.name}", "task.modifier", boxes, [task.key])


def milestones_form(task: Task) -> Form:
    now = "\n".join(f"{m.share or m.at}: {m.text}" for m in task.milestones)
    box = Box(
        "text",
        f"One a line, out of {counted(task.points, 'point')}",
        now,
        note="Points or a percentage, then what the table is told.",
        example="30%: the first pin sets\n120: the second pin sets",
        required=False,
        long=True,
    )
    return Form(f"Milestones: {task.name}", "task.milestones", _continued(box), [task.key])


def goals_form(task: Task) -> Form:
    now = "\n".join(f"{g.name} ({g.points}): {g.text}" for g in task.goals if not g.found)
    box = Box(
        "text",
        "One a line, in the order they are found",
        now,
        note="A name, its points in brackets if they differ, then what the table is told.",
        example="the fence: Old Marta buys anything\nthe password (20): It is “heron”",
        required=False,
        long=True,
    )
    return Form(f"Goals: {task.name}", "task.goals", _continued(box), [task.key])


def _continued(box: Box) -> list[Box]:
    """Lines are written back longer than they were typed, and a clipped one would be saved so."""
    if len(box.value) <= BOX_SIZE:
        return [box]
    cut = box.value.rindex("\n", 0, BOX_SIZE)
    rest = Box("more", "Continued", box.value[cut + 1 :], required=False, long=True)
    return [replace(box, value=box.value[:cut]), rest]


def typed_lines(values: Mapping[str, str]) -> str:
    return lines(values["text"], values.get("more"))


def setback_form(key: str, number: str, setback: str, *, is_false_result: bool) -> Form:
    label = "What will they be told instead?" if is_false_result else "What happens?"
    note = "It replaces the true words." if is_false_result else "Posted, unless it is blind."
    return Form(
        "Setback",
        "setback.text",
        [Box("text", label, note=note, long=True)],
        [key, number, setback],
    )


def _standing(task: Task) -> list[str | None]:
    leader = task.worker(task.leader)
    workers = roster_names(task)
    modifiers = [str(modifier) for modifier in task.in_force]
    unrolled = [w.name for w in useful_workers(task) if not (w.rolled or w.standing)]
    lost = f"Lost at {signed(task.lost_at)}" if task.lost_at else None
    unled = "No leader, so progress is halved"
    unled += ". Its size assumes a leader." if task.assumes_leader else ""
    return [
        f"Leader: {plain(leader.name)}" if leader else None,
        unled if needs_leader(task) and not leader else None,
        f"Working: {plain(listed(workers))}" if workers else None,
        f"Yet to roll: {plain(listed(unrolled))}"
        if unrolled and any(worker.rolled for worker in task.workers) and not task.status.is_over
        else None,
        f"In force: {plain(', '.join(modifiers))}" if modifiers else None,
        dotted(task.regeneration and f"Wins back {task.regeneration} a round", lost),
        "The result is **wrong**" if task.false_result is not None else None,
        "Secretly **impossible**" if task.hopeless else None,
    ]


def _goals(task: Task) -> str:
    rows = [
        f"{plain(goal.name)}: "
        + ("found, but **false**" if goal.false else "found" if goal.found else f"at {at:,}")
        for at, goal in zip(goal_marks(task), task.goals, strict=True)
    ]
    return fitted(rows, 1000)


def _milestones(task: Task) -> str:
    rows = [
        f"{m.at:,}{' (reached)' if m.reached else ''}: {plain(clip(m.text, 60))}"
        for m in task.milestones
    ]
    return fitted(rows, 1000)


def _setup(task: Task) -> str:
    return dotted(
        f"{task.skills_text or 'Plain labour'} on {task.attributes_text}",
        f"{task_time(task.interval, task.interval)} a round",
        _PLAYERS_SEE[task.visibility],
        None if task.setbacks is SetbackPolicy.ASK else f"setbacks: {task.setbacks.value}",
        "GM pace" if task.pace is Pace.GM else None,
        f"each round due in {span_text(task.due)}" if task.due and task.pace is Pace.GM else None,
        f"useful crew {task.useful_crew}" if task.useful_crew else None,
    )
