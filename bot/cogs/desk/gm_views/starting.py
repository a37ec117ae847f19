"""All that a GM can start from the desk, each with the form that starts it."""

from typing import NamedTuple

from bot.cogs.characters.gm_views import crews
from bot.cogs.knowledge.actions.topics import TopicDraft
from bot.cogs.knowledge.gm_views import topics
from bot.cogs.research.gm_views import sources
from bot.cogs.tasks.actions.options import SIZE_BLANKS
from bot.core.messages.parts import Box, Form, Menu, Option

MORE = "more"  # a box for any of the command's other options, one on each line


class Starter(NamedTuple):
    label: str
    purpose: str
    form: Form | None  # None where the command needs nothing typed


def _for_command(command: str, label: str, purpose: str, *boxes: Box) -> dict[str, Starter]:
    """Each box is named for the option of the command that it fills in."""
    return {command: Starter(label, purpose, Form(label, "desk.run", boxes, [command]))}


def _optional(option: str, label: str, example: str, note: str | None = None) -> Box:
    return Box(option, label, note=note, example=example, required=False)


def _choice(option: str, label: str, **wordings: str) -> Box:
    options = [Option(wording, value) for value, wording in wordings.items()]
    return Box(option, label, options[0].value, options=options)


def _work_boxes(name: str, more: str) -> list[Box]:
    blanks = {option: SIZE_BLANKS[option] for option in ("duration", "skill", "crew")}
    note = "Any other option of the command, one on each line."
    return [
        Box("name", "What players will call it", example=name),
        *(_optional(option, b.label, b.example, b.note) for option, b in blanks.items()),
        Box(MORE, "More options", note=note, example=more, required=False, long=True),
    ]


_MODIFIER = _optional("modifier", "Modifier", "dark -3")
_WHO = _optional("who", "Who", "Murdock, Hilda", "Leave empty for the whole party.")

# By the command that does the same, with more options.
STARTERS = {
    **_for_command(
        "task new",
        "A task",
        "A long job with a hidden total",
        *_work_boxes("vault door", "attribute: DX\nvisibility: quiet"),
    ),
    **_for_command(
        "project new",
        "A project",
        "Work that goes on as the days pass",
        *_work_boxes("East Gate", "attribute: ST\nleader: Balin"),
    ),
    **_for_command(
        "ask",
        "A call for a roll",
        "Each player taps once",
        Box("check", "Skill or attribute", example="Per"),
        _MODIFIER,
        _WHO,
        _choice("mode", "Who must pass", each="Each for themselves", all="All", any="Any one"),
        _optional("versus", "Against", "Guard Per", "For a Quick Contest: a number or a skill."),
    ),
    **_for_command(
        "group new",
        "A group check",
        "One job that players join",
        Box("skill", "Skill", example="Search"),
        _MODIFIER,
        _optional("name", "What players will call it", "Search the crypt"),
    ),
    "topic new": Starter("A topic", "Facts that characters may know", topics.form(TopicDraft(""))),
    "source new": Starter(
        "A source", "A book, library or crowd to search", sources.new_form("", None, None)
    ),
    "crew new": Starter("A crew", "NPCs who work together", crews.members_form("")),
    **_for_command(
        "downtime open",
        "A downtime",
        "Time off, which each player plans",
        Box("span", "How long", example="6 months"),
    ),
    **_for_command(
        "campaign time",
        "Let time pass",
        "Projects and study go on",
        Box("advance", "How long", example="1 week"),
    ),
    **_for_command(
        "award",
        "An award",
        "Character points",
        Box("points", "Points each", example="3"),
        _WHO,
        _optional("reason", "What for", "The abbey"),
    ),
    "adventure import": Starter("An adventure", "Your notes from a file, or an example", None),
}

MENU = Menu(
    "Start something",
    "desk.start",
    [Option(each.label, name, f"{each.purpose} · /{name}") for name, each in STARTERS.items()],
)
