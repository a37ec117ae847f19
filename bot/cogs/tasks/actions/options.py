"""Reading the options with which a GM makes or changes a task."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.characters.actions.levels import blank_sheet
from bot.cogs.characters.actions.skills import campaign_skill
from bot.core.play import Play
from bot.core.questions import Blank, ask, ask_text
from rules.characters import ATTRIBUTES, SCORE_KEYWORD, Character, standard_attribute
from rules.dice import read_throw
from rules.errors import Refusal
from rules.skill_use.levels import use_of
from rules.skills import skill_named
from rules.spans import read_span
from rules.tasks.presets import PRESETS
from rules.tasks.task import MAX_POINTS, MAX_TEXT, MAX_WORKERS, Pace, SetbackPolicy, Visibility
from rules.text.names import choose, clean_name, fold

PLAIN_LABOUR = "none (plain labour)"
_NO_SKILL = {PLAIN_LABOUR, "none", "no", "-", "labour", "labor", "plain labour", "plain labor"}
_POINTS = re.compile(r"([0-9]{1,12}) ?(?:tp|(?:task )?points?|pts)?\.?")
SIZE_BLANKS = {
    "duration": Blank("How big is it?", "A time, a number of rounds, or its points.", "2 days"),
    "skill": Blank("Skill", "Leave empty for plain labour.", "Masonry", False),
    "attribute": Blank("Progress goes by", "Leave empty for the skill's usual one.", "ST", False),
    "interval": Blank("A round lasts", "Leave empty to suit the time.", "hour", False),
    "crew": Blank("Crew", "NPCs who work on it, if any.", "12 x Masonry-12 ST 11", False),
}


@dataclass(frozen=True)
class Options:
    """As typed. None leaves a setting as it is."""

    skill: str | None = None
    attribute: str | None = None
    points: int | None = None
    interval: str | None = None
    visibility: str | None = None
    setbacks: str | None = None
    pace: str | None = None
    crew_size: int | None = None
    regeneration: str | None = None
    lost_at: int | None = None
    ending: str | None = None
    modifier: str | None = None  # for a new task: one or more, as /task modifier reads them
    races: str | None = None  # for a new task: the one whose hidden rival it is

    def changes(self) -> dict[str, Any]:
        """The task's fields that these options set, but for its skill, attribute and modifiers."""
        readers: dict[str, tuple[Any, Any]] = {
            "points": (self.points, checked_points),
            "interval": (self.interval, read_span),
            "visibility": (self.visibility, Visibility),
            "setbacks": (self.setbacks, SetbackPolicy),
            "pace": (self.pace, Pace),
            "useful_crew": (self.crew_size, _crew_size),
            "regeneration": (self.regeneration, _regeneration),
            "lost_at": (self.lost_at, lambda at: -checked_points(abs(at)) if at else None),
            "ending": (self.ending, lambda text: clean_name(text, "ending", MAX_TEXT)),
        }
        return {field: read(typed) for field, (typed, read) in readers.items() if typed is not None}


@dataclass(frozen=True)
class Sizing:
    """The ways in which a GM can say how big a task is, and for whom."""

    duration: str | None = None
    character: str | None = None
    size: int | None = None
    crew: str | None = None
    hours: float | None = None  # that the crew gives a project each day


def completed(play: Play, name: str, options: Options, sizing: Sizing) -> tuple[Options, Sizing]:
    """Ask how big a task is and, in the same form, for whatever else has been left out."""
    given = vars(options) | vars(sizing)
    blanks = {field: blank for field, blank in SIZE_BLANKS.items() if not given.get(field)}
    return as_filled_in(options, sizing, ask_text(play, f"New task: {name}", blanks))


def as_filled_in(
    options: Options, sizing: Sizing, answers: Mapping[str, str]
) -> tuple[Options, Sizing]:
    """With what was typed into the blanks that size a task."""
    typed = vars(options) | vars(sizing) | {name: text.strip() for name, text in answers.items()}
    chosen: dict[str, Any] = {key: typed[key] or None for key in ("skill", "attribute", "interval")}
    options, sizing = replace(options, **chosen), replace(sizing, crew=typed["crew"])
    if points := _POINTS.fullmatch(fold(typed["duration"]).replace(",", "")):
        return replace(options, points=int(points[1])), sizing
    if not typed["duration"]:
        raise Refusal("Say how big it is: a time such as 2 days, or points such as 400.")
    return options, replace(sizing, duration=typed["duration"])


def checked_points(points: int) -> int:
    if not 1 <= points <= MAX_POINTS:
        raise Refusal(f"That comes to {points:,} points. Keep it from 1 to {MAX_POINTS:,}.")
    return points


def campaign_attributes(play: Play) -> list[str]:
    play.require_gm()
    custom = play.records.names(Character).keywords(SCORE_KEYWORD)
    return list(dict.fromkeys([*ATTRIBUTES, *custom]))


def is_plain_labour(typed: str) -> bool:
    return fold(typed) in _NO_SKILL


def skill_meant(play: Play, typed: str) -> str | None:
    """A task's skill, or None for plain labour."""
    return None if is_plain_labour(typed) else campaign_skill(play, typed, query_slips=True)


def attribute_meant(play: Play, typed: str | None, skill: str | None) -> str:
    """The affecting attribute: as typed, the usual one, or else as the GM picks."""
    if typed:
        names = {name: name for name in campaign_attributes(play)}
        return standard_attribute(typed) or choose(typed, names, "attribute", "Try DX or IQ.")
    if usual := usual_attribute(play, skill):
        return usual
    return ask(play, f"Which attribute drives progress in {skill}?", ATTRIBUTES)


def usual_attribute(play: Play, skill: str | None) -> str | None:
    """As in the skill's presets, its own, or ST for labour. None for a skill of unknown type."""
    if skill is None:
        return "ST"
    anyone = blank_sheet(play)
    skill, other = use_of(anyone, skill)
    if other:
        return other
    in_presets = {p.attribute for p in PRESETS.values() if p.skill == skill_named(skill).name}
    if len(in_presets) == 1:  # Lockpicking is based on IQ, but progresses on DX
        return in_presets.pop()
    known = anyone.skill_book.find(skill)
    return known.attribute if known else standard_attribute(skill)


def _crew_size(size: int) -> int | None:
    if not 0 <= size <= MAX_WORKERS:
        raise Refusal(f"A useful crew is from 1 to {MAX_WORKERS}. For no limit, give 0.")
    return size or None


def _regeneration(typed: str) -> Any:
    return None if fold(typed) in ("0", "none", "off", "stop") else read_throw(typed)
