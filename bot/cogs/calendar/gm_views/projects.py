"""New projects, proposals, and what holds a project up."""

from collections.abc import Sequence

from bot.cogs.calendar.actions.authors import USUAL
from bot.cogs.calendar.actions.projects import NewProject
from bot.cogs.calendar.gm_views.goods import circle_text
from bot.cogs.calendar.gm_views.time_ahead import overbooked_text
from bot.cogs.tasks.actions.options import SIZE_BLANKS
from bot.cogs.tasks.gm_views import tasks
from bot.cogs.tasks.gm_views.manuscripts import manuscript_line
from bot.core.messages import events
from bot.core.messages.parts import Box, Button, Form, Message, Tone
from bot.core.messages.text import UNDO_HINT, bold, fitted, lines, plain
from rules.calendar.proposals import Proposal
from rules.calendar.reports import HeldUp, Shorthanded
from rules.tasks.task import Task
from rules.text.names import counted, listed

ANSWERED = Message("That proposal has been answered or withdrawn.")


def made(new: NewProject) -> Message:
    card = tasks.card(new.project)
    notes = [f"⚠️ {plain(overbooked_text(each))}" for each in new.overbooked]
    notes += [f"⚠️ {plain(new.leader_warning)}"] if new.leader_warning else []
    notes += [f"⚠️ {plain(circle_text(new.circle))}"] if new.circle else []
    return card.but(text=lines(card.text, fitted(notes, 1000)))


def adopted(projects: Sequence[Task]) -> Message:
    names = listed([bold(project.name) for project in projects])
    return Message(f"On the calendar from now on: {names}.")


def proposal_card(proposal: Proposal) -> Message:
    skill = f" with {plain(proposal.skill)}" if proposal.skill else ""
    return Message(
        lines(
            f"{bold(proposal.character_name)} would do it{skill}, in <#{proposal.channel_id}>.",
            manuscript_line(proposal.makes) if proposal.makes else None,
            proposal.about and f"> {plain(proposal.about)}",
        ),
        title=f"Proposed project: {plain(proposal.name)}",
        tone=Tone.ATTENTION,
        controls=[
            Button("Size and allow", "project.size", [proposal.key], "primary"),
            Button("Decline", "project.decline", [proposal.key]),
        ],
    )


def sizing_form(proposal: Proposal) -> Form:
    known = (USUAL if proposal.makes else {}) | (
        {"skill": proposal.skill} if proposal.skill else {}
    )
    boxes = [
        Box(name, blank.label, known.get(name, ""), blank.note, blank.example, blank.required)
        for name, blank in SIZE_BLANKS.items()
    ]
    return Form(f"Allow: {proposal.name}", "project.allow", boxes, [proposal.key])


def declined(proposal: Proposal) -> Message:
    return Message(f"Declined {bold(proposal.name)}, and told its player. {UNDO_HINT}")


@events.line.register
def _held_up_line(held: HeldUp) -> str:
    return (
        f"{bold(held.task_name)} waits for {bold(held.awaited)}, which is {held.status.value}. "
        "It keeps its progress and its people, and will not start until you change that."
    )


@events.message.register
def _held_up(held: HeldUp) -> Message:
    return Message(
        _held_up_line(held),
        footer="To have it wait for something else, use /task set with after.",
        controls=[Button("Start without it", "project.start", [held.task_key], "primary")],
    )


@events.line.register
def _shorthanded(short: Shorthanded) -> str:
    name = bold(short.task_name)
    if not short.workers:
        return (
            f"⚠️ {name} has nobody left to work on it. Its progress is kept. "
            "Put a crew on it with `/task assign`, or bring them back with `/undo`."
        )
    return (
        f"⚠️ {name} has lost its leader, and goes on with {counted(short.workers, 'worker')}. "
        "More than five work at half speed, until you name another with `/lead`."
    )
