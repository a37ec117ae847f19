"""Asking for what the bot lacks. The action stops, and is run again with the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core.play import Play
from readers.text_files import Decoding
from rules.skills import Skill
from rules.slices import in_slices
from rules.text.names import clean_name, key_for

MAX_NEAR_OFFERED = 10
MAX_BOXES = 5  # on one of Discord's forms
MAX_STAT_NAME = 90  # a box's id holds the name, and Discord allows 100


class Question(Exception):
    """Raised by an action that needs an answer. Nothing that the action did so far is kept."""


@dataclass
class StatsNeeded(Question):
    character_key: str | None  # None if the caller has no character yet
    character_name: str | None
    skills: Sequence[str]
    attributes: Sequence[str]
    lookalikes: Mapping[str, Skill] = field(default_factory=dict)  # on the sheet, by skill wanted
    # Attributes that matter only to someone untrained, each with the skills that default to it.
    for_defaults: Mapping[str, Sequence[str]] = field(default_factory=dict)
    skill_type: "TextNeeded | None" = None  # asked on the same form, for a skill of unknown type
    for_type: Sequence[str] = ()  # attributes that matter only if that type names them

    def __post_init__(self) -> None:
        for name in (*self.skills, *self.attributes, *self.for_defaults, *self.for_type):
            clean_name(name, "skill", MAX_STAT_NAME)


@dataclass
class ChoiceNeeded(Question):
    prompt: str
    options: Sequence[str]

    @property
    def key(self) -> str:
        return key_for(self.prompt, *self.options)


@dataclass
class EncodingNeeded(Question):
    decodings: Sequence[Decoding]  # the likeliest first
    key = "encoding"


class Blank(NamedTuple):
    label: str
    note: str
    example: str
    required: bool = True
    value: str = ""  # what the box holds when the form opens
    long: bool = False


@dataclass
class TextNeeded(Question):
    title: str
    blanks: Mapping[str, Blank]

    def key(self, name: str) -> str:
        return key_for(self.title, name)


def ask_text(play: Play, title: str, blanks: Mapping[str, Blank]) -> dict[str, str]:
    """What the caller types into one form or several, by the name of each blank."""
    question = TextNeeded(title, blanks)
    for names in in_slices(blanks, MAX_BOXES):
        if not any(question.key(name) in play.answers for name in names):
            raise TextNeeded(title, {name: blanks[name] for name in names})
    return {name: play.answers.get(question.key(name), "").strip() for name in blanks}


def ask(play: Play, prompt: str, options: Sequence[str]) -> str:
    """The option that the caller picks."""
    question = ChoiceNeeded(prompt, options)
    if question.key not in play.answers:
        raise question
    return options[int(play.answers[question.key])]


def ask_whether(play: Play, prompt: str, yes: str, no: str) -> bool:
    return ask(play, prompt, [yes, no]) == yes


def ask_if_meant(play: Play, prompt: str, near: Sequence[str], as_typed: str) -> str | None:
    """Which of the near names the caller meant. None if they pick the last option, `as_typed`."""
    picked = ask(play, prompt, [*near[:MAX_NEAR_OFFERED], as_typed])
    return None if picked == as_typed else picked


def ask_if_several(play: Play, prompt: str, options: Sequence[str]) -> str:
    return options[0] if len(options) == 1 else ask(play, prompt, options)
