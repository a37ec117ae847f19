"""A task's options as a GM types them, declared once.

Commands, forms, adventure files and export are all made from this. To add an option, add a field
here and the field of `TaskPlan` that it `sets`. A Discord command can have 25 options.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Flag, auto
from typing import Annotated, Any, Literal, Self, cast, get_args

from pydantic import Field

from rules.dice import Throw, read_throw
from rules.errors import Refusal
from rules.marks import SkillName, Writing
from rules.model import Frozen
from rules.spans import read_span, span_typed
from rules.stores.amounts import amounts_text, read_recipe
from rules.tasks.task import (
    MAX_POINTS,
    MAX_REPEAT,
    MAX_TEXT,
    MAX_WORKERS,
    Pace,
    SetbackPolicy,
    TaskPlan,
    Visibility,
)
from rules.text.names import clean_name, fold, plain_dashes
from rules.waits import DUE_OPTION, read_due

_POINTS = re.compile(r"([0-9]{1,12}) ?(?:tp|(?:task )?points?|pts)?\.?")
FOREVER = "forever"
Suggestion = Literal["preset", "skill", "attribute", "character", "crew", "task", "store"]


class TakenBy(Flag):
    TASK_NEW = auto()
    PROJECT_NEW = auto()
    TASK_SET = auto()
    NEW = TASK_NEW | PROJECT_NEW
    TASK = TASK_NEW | TASK_SET
    ALL = NEW | TASK_SET


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class TaskOption:
    about: str  # as Discord shows it, in 100 characters
    taken_by: TakenBy = TakenBy.ALL
    about_project: str = ""  # where /project new words it otherwise
    suggests: Suggestion | None = None
    sets: str | None = None  # a field of the task. Without one, the makers act on it themselves.
    read: Callable[[Any], Any] = _unchanged  # from what is typed to that field's value
    write: Callable[[Any], Any] = _unchanged  # and back, for export


def checked_points(points: int) -> int:
    if not 1 <= points <= MAX_POINTS:
        raise Refusal(f"That comes to {points:,} points. Keep it from 1 to {MAX_POINTS:,}.")
    return points


def _crew_size(size: int) -> int | None:
    if not 0 <= size <= MAX_WORKERS:
        raise Refusal(f"A useful crew is from 1 to {MAX_WORKERS}. For no limit, give 0.")
    return size or None


def _regeneration(typed: str) -> Throw | None:
    return None if fold(typed) in ("0", "none", "off", "stop") else read_throw(typed)


def _repeat(typed: str) -> int | None:
    words = fold(typed).replace(",", "")
    if words in (FOREVER, "for ever"):
        return None
    count = re.fullmatch(r"[x×]? ?([0-9]{1,12}) ?(?:x|×|times?|batch(?:es)?)?", words)
    if words == "once" or (count and 1 <= int(count[1]) <= MAX_REPEAT):
        return int(count[1]) if count else 1
    raise Refusal(
        f"Give repeat as a number of batches from 1 to {MAX_REPEAT:,}, or as {FOREVER}. For more "
        "than that, make each batch larger."
    )


class TaskOptions(Frozen):
    """None leaves a setting as it is, or as is usual."""

    preset: Annotated[
        Writing | None,
        TaskOption(
            "Start from a preset, such as lockpick",
            TakenBy.NEW,
            "Start from a preset, such as build-house",
            suggests="preset",
        ),
    ] = None
    skill: Annotated[
        SkillName | None,
        TaskOption(
            "The skill, or several: Carousing, Streetwise -2. Leave out for plain labour",
            TakenBy.NEW,
            suggests="skill",
        ),
    ] = None
    attribute: Annotated[
        SkillName | None,
        TaskOption("The attribute that drives progress", TakenBy.NEW, suggests="attribute"),
    ] = None
    points: Annotated[
        int | None, TaskOption("The hidden total", sets="points", read=checked_points)
    ] = None
    duration: Annotated[
        Writing | None,
        TaskOption(
            "Instead of points: how long it should take, such as 20 min or 6 rounds",
            TakenBy.NEW,
            "Instead of points: how long it should take its crew, such as 3 weeks",
        ),
    ] = None
    size: Annotated[
        int | None,
        Field(ge=1, le=1000),
        TaskOption("For a preset: how many hexes or clues, or the animal's IQ", TakenBy.TASK_NEW),
    ] = None
    interval: Annotated[
        Writing | None,
        TaskOption(
            "The length of a round: second, minute, hour, day, or a span such as 10 min",
            about_project="The length of a round: hour, day, or any span of an hour or more",
            sets="interval",
            read=read_span,
            write=span_typed,
        ),
    ] = None
    visibility: Annotated[
        Visibility | None,
        TaskOption(
            "open: rolls and progress. quiet: success or failure. blind: only the time",
            sets="visibility",
        ),
    ] = None
    setbacks: Annotated[
        SetbackPolicy | None,
        TaskOption(
            "On a critical failure. ask: you choose. mild: I do. ignore: nothing", sets="setbacks"
        ),
    ] = None
    pace: Annotated[
        Pace | None,
        TaskOption(
            "free: roll when you like. GM: once a round, and you open the next",
            TakenBy.TASK,
            sets="pace",
        ),
    ] = None
    due: Annotated[
        Writing | None,
        TaskOption(
            f"{DUE_OPTION}, for each round. It sets the GM's pace; none stops it",
            TakenBy.TASK,
            sets="due",
            read=read_due,
            write=span_typed,
        ),
    ] = None
    crew_size: Annotated[
        int | None,
        TaskOption(
            "How many can usefully work at once; 0 for no limit",
            sets="useful_crew",
            read=_crew_size,
        ),
    ] = None
    regeneration: Annotated[
        Writing | None,
        TaskOption(
            "What it wins back each round, such as 1 or 1d; 0 stops it",
            sets="regeneration",
            read=_regeneration,
            write=lambda throw: plain_dashes(str(throw)),
        ),
    ] = None
    every_day: Annotated[
        bool | None,
        TaskOption("For a project: work on rest days too", TakenBy.TASK_SET, sets="every_day"),
    ] = None
    lost_at: Annotated[
        int | None,
        TaskOption(
            "The progress at which it is lost, such as -20; 0 for never",
            TakenBy.TASK,
            sets="lost_at",
            read=lambda at: -checked_points(abs(at)) if at else None,
        ),
    ] = None
    modifier: Annotated[
        Writing | None,
        TaskOption(
            "In force from the start, and counted in a duration: dark -4, or curse -2 (hidden)",
            TakenBy.NEW,
        ),
    ] = None
    crew: Annotated[
        Writing | None,
        TaskOption(
            "A crew to put on it, or a new one such as 12 x Masonry-12 ST 11",
            TakenBy.NEW,
            suggests="crew",
        ),
    ] = None
    hours: Annotated[
        float | None,
        TaskOption("The hours a day that its people give it, if not all 8", TakenBy.PROJECT_NEW),
    ] = None
    leader: Annotated[
        Writing | None,
        TaskOption(
            "Who leads it. More than five people need a leader",
            TakenBy.PROJECT_NEW,
            suggests="character",
        ),
    ] = None
    character: Annotated[
        Writing | None,
        TaskOption(
            "Whom the duration and the forecast are for",
            TakenBy.NEW,
            "Whom the duration is for, if not the crew; a book's author",
            suggests="character",
        ),
    ] = None
    makes: Annotated[
        Writing | None,
        TaskOption(
            "A book: textbook, tutorial or reference, with its skills if you like: "
            "textbook: History",
            TakenBy.PROJECT_NEW,
        ),
    ] = None
    races: Annotated[
        Writing | None,
        TaskOption(
            "Make it a hidden rival of that task: its crew works, unseen, for as long as that "
            "one does",
            TakenBy.NEW,
            suggests="task",
        ),
    ] = None
    hidden: Annotated[
        bool,
        TaskOption(
            "Keep it from the players until you open it",
            TakenBy.NEW,
            "Keep it from the players. It is worked all the same",
        ),
    ] = False
    ending: Annotated[
        Writing | None,
        TaskOption(
            "What the table is told when it is done",
            sets="ending",
            read=lambda text: clean_name(text, "ending", MAX_TEXT),
        ),
    ] = None
    uses: Annotated[
        Writing | None,
        TaskOption(
            "What it takes from the store when work starts, such as 2 ore, $5",
            sets="uses",
            read=read_recipe,
            write=amounts_text,
        ),
    ] = None
    yields: Annotated[
        Writing | None,
        TaskOption(
            "What it gives when it is done, such as 1 iron",
            sets="yields",
            read=read_recipe,
            write=amounts_text,
        ),
    ] = None
    repeat: Annotated[
        Writing | None,
        TaskOption(
            "How many batches, or forever. The size is then that of one",
            sets="repeat",
            read=_repeat,
            write=lambda count: str(count or FOREVER),
        ),
    ] = None
    store: Annotated[
        Writing | None,
        TaskOption(
            "Where its goods come from and go: common, secret, or a character's purse",
            TakenBy.TASK_SET,
            suggests="store",
        ),
    ] = None

    def changes(self) -> dict[str, Any]:
        """The task's fields that these options set."""
        changes = {
            option.sets: option.read(typed)
            for name, option in OPTIONS.items()
            if option.sets and (typed := getattr(self, name)) is not None
        }
        if changes.get("due") and self.pace is Pace.FREE:
            raise Refusal("At a free pace no round waits for anyone. Leave out due, or pace.")
        if changes.get("due"):
            changes["pace"] = Pace.GM
        return changes

    def filled_in(self, answers: Mapping[str, str]) -> Self:
        """With what was typed into a form whose boxes are named for options."""
        typed = with_size_sorted({name: text.strip() for name, text in answers.items()})
        if not (typed.get("duration") or typed.get("points")):
            raise Refusal("Say how big it is: a time such as 2 days, or points such as 400.")
        return self.model_validate(vars(self) | {name: v for name, v in typed.items() if v})


OPTIONS = {
    name: next(each for each in field.metadata if isinstance(each, TaskOption))
    for name, field in TaskOptions.model_fields.items()
}


def type_of(option: str) -> type:
    """What an option is typed as: `str`, `int`, `float`, `bool` or an enum."""
    kind: Any = TaskOptions.model_fields[option].annotation
    while get_args(kind):
        kind = get_args(kind)[0]
    return cast(type, kind)


def with_size_sorted(answers: Mapping[str, str]) -> dict[str, str]:
    """A form asks for the size in one box, `duration`, which takes points too."""
    if points := _POINTS.fullmatch(fold(answers.get("duration", "")).replace(",", "")):
        return {**answers, "duration": "", "points": points[1]}
    return dict(answers)


def settings_typed(plan: TaskPlan) -> dict[str, Any]:
    """The options that would set up this plan again. The usual interval depends on the rest."""
    return {
        name: option.write(getattr(plan, option.sets))
        for name, option in OPTIONS.items()
        if option.sets and (name != "due" or plan.pace is Pace.GM)
        if name == "interval"
        or getattr(plan, option.sets) != TaskPlan.model_fields[option.sets].default
    }
