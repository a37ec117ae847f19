"""A player's desk: what waits for them, and then how their characters stand."""

from dataclasses import replace

from bot.cogs.characters.player_views.conditions import state_rows
from bot.cogs.desk.actions.me import OwnCharacter, OwnTask, PlayersDesk
from bot.cogs.learning.player_views.downtime import plan_rows
from bot.core.messages import waits
from bot.core.messages.parts import Button, Menu, Message, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain
from rules.stores.amounts import amounts_text
from rules.tasks.task import Status
from rules.text.names import counted
from rules.waits import Pending

WAITS_WITH_BUTTONS = 5
NEWCOMER = "You have no character yet. Type a line of stats, or import a sheet."
FIRST_STEPS = (
    Button("Make a character", "desk.start", ["character set"], "primary"),
    Button("Import a sheet", "desk.start", ["character import"]),
)


def desk(found: PlayersDesk, start: Menu | None) -> Message:
    waiting = [_wait_row(found, each) for each in found.pending]
    controls: list[Button | Menu] = [*map(_button, found.pending[:WAITS_WITH_BUTTONS])]
    if found.letters:
        waiting.insert(0, f"📬 {counted(found.letters, 'message')} could not be delivered.")
        controls.append(Button(f"Read {found.letters} waiting", "inbox", style="primary"))
    parts = [lines("**⏳ Waiting for you**", fitted(waiting, 1000)) if waiting else None]
    if found.people:
        parts[0] = parts[0] or "Nothing waits for you."
        parts += [_person(each, found.jobs) for each in found.people]
        parts += [f"And {counted(found.more_people, 'more character')}."] * bool(found.more_people)
        controls.append(Button("My sheet", "character.show", [found.people[0].key]))
    else:
        parts.append(NEWCOMER)
        controls += FIRST_STEPS if start else ()
    turn = "off" if found.are_mentions_on else "on"
    controls.append(Button(f"Turn mentions {turn}", "me.mentions", [turn]))
    return Message(
        "\n\n".join(filter(None, parts)),
        title=f"Your desk: {plain(found.campaign)}",
        footer=found.today or "",
        tone=Tone.ATTENTION if waiting else Tone.PLAIN,
        controls=[*controls, *filter(None, [start])],
    )


def _wait_row(found: PlayersDesk, pending: Pending) -> str:
    return dotted(
        bold(clip(pending.turn.title, 60)),
        waits.names(pending.awaited, limit=3) if len(found.people) > 1 else None,
        f"<#{pending.channel_id}>",
        waits.timing(pending),
    )


def _button(pending: Pending) -> Button:
    """There may be several alike, so each says what it is for."""
    button, title = waits.button(pending.turn.control), pending.turn.title
    label = title if title.startswith(button.label) else f"{button.label}: {title}"
    return replace(button, label=clip(label, 40))


def _person(person: OwnCharacter, jobs: list[OwnTask]) -> str:
    plan = [f"📖 {row}" for row in plan_rows(person.plan)] if person.plan else []
    return lines(
        bold(clip(person.name, 60)),
        fitted(list(state_rows(person.state)), 250),
        f"⭐ {counted(person.unspent, 'unspent point')}" if person.unspent else None,
        f"⭐ Owes {counted(person.debt, 'point')}" if person.debt else None,
        f"💰 {clip(plain(amounts_text(person.purse)), 120)}" if person.purse else None,
        fitted([_job_row(job) for job in jobs if job.character == person.key], 250),
        fitted(plan, 200),
    )


def _job_row(job: OwnTask) -> str:
    return dotted(
        f"🔨 {'Leads' if job.leads else 'Works on'} {bold(clip(job.task, 40))}",
        f"<#{job.channel_id}>",
        "standing order" if job.is_standing else None,
        None if job.state == Status.LIVE.value else job.state,
    )
