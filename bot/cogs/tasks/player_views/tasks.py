"""Tasks as the table sees them."""

from collections.abc import Iterable, Sequence

from bot.core.messages import events
from bot.core.messages.parts import ENTRY, Button, Menu, Message, Option
from bot.core.messages.text import bold, dotted, fitted, lines, plain
from rules.spans import task_time, time_worked
from rules.stores.amounts import amounts_text, goods_text
from rules.tasks.batches import making_text
from rules.tasks.seen import News, Offer, TaskNews, TaskSeen
from rules.text.names import counted, listed

SETBACKS_SHOWN = 3
NONE_HERE = "No task is under way here. Start one with `/work`, such as `/work lockpick`."


def work_button(key: str, label: str = "Work", character: str = "", rounds: int = 1) -> Button:
    args = [key, ENTRY, character, rounds]
    return Button(label, "work", args, "primary" if rounds else "secondary")


def shift_buttons(key: str, entry: object = ENTRY) -> list[Button]:
    return [
        Button("Run shift", "shift", [key, entry], "primary"),
        Button("Run until something happens", "shift.until", [key, entry]),
    ]


def offered(offer: Offer, key: str) -> list[Button]:
    match offer:
        case "work":
            return [work_button(key)]
        case "lead":
            return [Button("Lead", "task.lead", [key], "primary"), work_button(key)]
        case "shift":
            return shift_buttons(key)
        case "turn":  # at GM pace, a leader runs the crew for one round
            return [shift_buttons(key)[0], work_button(key)]
        case "round":
            return [work_button(key), Button("Standing order", "task.standing", [key])]
        case "handover":
            return [
                Button("Confer for 30 min", "task.handover", [key, "confer"], "primary"),
                Button("Lose an hour", "task.handover", [key, "lose"]),
            ]
        case "leave":
            return [Button("Leave", "task.leave", [key])]
    return []


def news_lines(task_name: str, items: Iterable[News]) -> list[str]:
    rows, setbacks = [], 0
    for news in items:
        text = plain(news.text)
        if news.kind == "milestone":
            rows += [f"🔹 {text}"] if text else []
        elif news.kind == "goal":
            rows.append(f"🔎 Found: {bold(news.name)}" + (f". {text}" if text else ""))
        elif news.kind == "done":
            rows.append(f"✅ {bold(task_name)} is done. {text}".strip())
        elif news.kind == "lost":
            rows.append(f"❌ {bold(task_name)} is lost.")
        elif news.kind == "goods":
            count = counted(news.count, "batch", "batches") if news.count else None
            change = plain(amounts_text(news.goods, signed=True)) if news.goods else None
            rows.append(f"📦 {dotted(count, change)}")
        elif news.kind == "spoiled":
            rows.append(f"🗑️ A batch of {bold(task_name)} is spoiled, and yields nothing.")
        elif news.kind == "stall":
            lack = goods_text(each.good for each in news.goods) or "what it uses"
            rows.append(f"⏸️ {bold(task_name)} stalls for want of {plain(lack)}.")
        elif (setbacks := setbacks + 1) <= SETBACKS_SHOWN:
            rows.append(f"💥 Setback for {plain(news.name)}. {text}".strip())
    if setbacks > SETBACKS_SHOWN:
        rows.insert(0, f"💥 {setbacks:,} setbacks in all.")
    return rows


def with_news(first: str | None, rows: Sequence[str]) -> str:
    """The last row is kept whatever else must go, since it says whether the task is over."""
    return lines(first, fitted(rows[:-1], 3200, "more in `/task show`"), *rows[-1:])


@events.line.register
def _news_line(told: TaskNews) -> str:
    first = dotted(bold(told.name), plain(told.text)) if told.text else None
    return with_news(first, news_lines(told.name, told.news))


@events.message.register
def _news(told: TaskNews) -> Message:
    return Message(_news_line(told), controls=offered(told.offers, told.key))


def _spent(task: TaskSeen) -> str:
    return time_worked(task.elapsed, task.interval, is_project=task.is_project)


@events.line.register
def task_line(task: TaskSeen) -> str:
    return dotted(bold(task.name), plain(task.skill or "plain labour"), task.state, _spent(task))


@events.message.register
def task_status(task: TaskSeen) -> Message:
    each = task_time(task.interval, task.interval)
    skill = plain(task.skill or "Plain labour")
    found = news_lines(task.name, task.news)
    buttons = {b.label: b for offer in task.offers for b in offered(offer, task.key)}
    return Message(
        lines(
            f"{skill}, progress on {plain(task.attribute)}, {each} a round",
            dotted(task.state.capitalize(), f"{_spent(task)} spent"),
            plain(making_text(task.making)) if task.making else None,
            task.leader and f"Leader: {plain(task.leader)}",
            f"Working: {plain(listed(task.workers, limit=12))}" if task.workers else None,
            f"In force: {plain(', '.join(task.modifiers))}" if task.modifiers else None,
            *(
                f"{plain(name)} has made {total:,} progress so far"
                for name, total in task.own_totals[:5]
            ),
            *(f"{plain(name)} uses {plain(used)}" for name, used in task.own_skills[:5]),
            fitted(found, 2000),
        ),
        title=plain(task.name),
        controls=[*buttons.values(), *_skill_menu(task)],
    )


def _skill_menu(task: TaskSeen) -> list[Menu]:
    labels = [*task.choices, "Whichever is best"]
    options = [Option(label, str(place)) for place, label in enumerate(labels)]
    return (
        [Menu("Use another skill", "task.skill", options, [task.key])] if task.choices[1:] else []
    )


def task_list(tasks: Sequence[TaskSeen], ended: Sequence[TaskSeen] = ()) -> Message:
    if not (tasks or ended):
        return Message(NONE_HERE)
    return Message(
        fitted([task_line(task) for task in tasks], 4000) or NONE_HERE,
        title="Tasks here",
        fields=[("Ended", fitted([task_line(task) for task in ended], 1000))],
        footer="/task show gives what was found on one." if ended else "",
    )
