"""A task: a hidden total of Task Points, and the people who are wearing it down."""

import re
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from rules.checks import Modifier, any_hidden, signed
from rules.dice import Throw
from rules.marks import (
    LEVEL_CEILING,
    Ceiling,
    ChannelId,
    CharacterKey,
    CharacterName,
    NameOf,
    RecordKey,
    SkillName,
    Writing,
)
from rules.model import Frozen, Record
from rules.research.books import Manuscript
from rules.spans import SECOND, YEAR
from rules.stores.amounts import Recipe
from rules.stores.records import COMMON, SECRET
from rules.tasks.last_roll import LastRoll, last_roll_as_data
from rules.text.names import listed
from rules.waits import TimeAllowed

MAX_POINTS = 1_000_000
MAX_ROUNDS = 1_000
MAX_REPEAT = 100_000
MAX_WORKERS = 200
MAX_MODIFIERS = 12
MAX_TASK_SKILLS = 5
MAX_MARKS = 20  # milestones, and also goals
MAX_TEXT = 300
PROJECT_HOURS = 8  # in a day: all that a project has, and all that a person can give to projects
OVER_SHELF = "tasks:over"


class Visibility(StrEnum):
    OPEN = "open"
    QUIET = "quiet"
    BLIND = "blind"


class SetbackPolicy(StrEnum):
    ASK = "ask"
    MILD = "mild"
    IGNORE = "ignore"


class Pace(StrEnum):
    FREE = "free"
    GM = "GM"


class Status(StrEnum):
    HIDDEN = "hidden"
    LIVE = "live"
    PAUSED = "paused"
    DONE = "done"
    LOST = "lost"
    IMPOSSIBLE = "impossible"
    ABANDONED = "abandoned"

    @property
    def is_over(self) -> bool:
        return self not in (Status.HIDDEN, Status.LIVE, Status.PAUSED)


class Phase(StrEnum):
    READY = "ready"  # the next work begins a round
    OPEN = "open"  # some have rolled
    CLOSED = "closed"  # at GM pace: all have rolled, and only a newcomer still can


Target = Literal["skill", "progress"]


class TaskModifier(Modifier):
    on: Target = "skill"

    def __str__(self) -> str:
        return f"{self.name} {signed(self.value)} on {self.on}{' (hidden)' if self.hidden else ''}"


def checked_share(share: str) -> str:
    """It is worked out whenever the total changes, so an imported one must be a real share."""
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,4})?(%|/[1-9][0-9]{0,2})", share):
        raise ValueError("a share is written as 40% or 1/3")
    return share


class Milestone(Frozen):
    at: int
    text: Writing
    reached: bool = False
    # Such as "40%" or "1/3", if it moves with the total until reached.
    share: Annotated[Writing, AfterValidator(checked_share)] | None = None


class Goal(Frozen):
    name: Writing
    points: int
    text: Writing = ""  # once found, what the table was told, even if that was false
    found: bool = False
    false: bool = False
    found_at: int | None = None  # its mark when it was found, whatever the total has done since


class TaskSkill(Frozen):
    """One of the skills that a task allows."""

    skill: SkillName
    attribute: SkillName  # which drives progress with it
    modifier: Annotated[int, LEVEL_CEILING] = 0

    @property
    def title(self) -> str:
        return f"{self.skill} {signed(self.modifier)}" if self.modifier else self.skill


class TaskPlan(Frozen):
    """A task as it is set up, which is also what a preset holds."""

    name: Writing
    skill: SkillName | None  # None is plain labour
    attribute: SkillName
    # All that it allows, if there are several or one has a modifier. The first is the one above.
    skills: tuple[TaskSkill, ...] = ()
    points: int
    interval: int = SECOND
    visibility: Visibility = Visibility.OPEN
    setbacks: SetbackPolicy = SetbackPolicy.ASK
    pace: Pace = Pace.FREE
    due: TimeAllowed = None  # real time for each round, at the GM's pace
    useful_crew: int | None = None
    regeneration: Throw | None = None
    lost_at: int | None = None  # below zero
    modifiers: tuple[TaskModifier, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    goals: tuple[Goal, ...] = ()
    ending: Writing = ""  # what the table is told when it is done
    every_day: bool = False  # as a project, it is worked on rest days too
    uses: Recipe = ()  # for each batch
    yields: Recipe = ()
    repeat: Annotated[int, Field(ge=1)] | None = 1  # how many batches; None is without end

    @property
    def repeats(self) -> bool:
        """If so, its total is that of one batch."""
        return self.repeat != 1

    @property
    def skill_names(self) -> list[str]:
        return [each.skill for each in self.skills] or ([self.skill] if self.skill else [])

    @property
    def skills_text(self) -> str | None:
        return listed([each.title for each in self.skills], "or") if self.skills else self.skill

    @property
    def attributes_text(self) -> str:
        """In the order of the skills."""
        each = [skill.attribute for skill in self.skills]
        return listed(each, "or") if len(set(each)) > 1 else self.attribute

    def allows(self, skill: str | None) -> TaskSkill | None:
        return next((each for each in self.skills if each.skill == skill), None)

    def rolled_by(self, worker: "Worker") -> tuple[str | None, str, int]:
        """The skill that is asked of a worker, its affecting attribute, and its modifier."""
        if not self.skills:
            return self.skill, self.attribute, 0
        chosen = self.allows(worker.choice) or self.skills[0]
        return chosen.skill, chosen.attribute, chosen.modifier

    @property
    def in_force(self) -> tuple[TaskModifier, ...]:
        return self.modifiers

    def modifiers_on(self, on: str, *, hidden: bool) -> tuple[Modifier, ...]:
        return tuple(
            Modifier(name=modifier.name, value=modifier.value, hidden=hidden)
            for modifier in self.in_force
            if modifier.on == on and modifier.hidden == hidden
        )


class Preset(TaskPlan, Record, stored_as="presets"):
    private: bool = False


class Worker(Frozen):
    """A character on the roster."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    skill: SkillName | None = None  # the one that they use, where several fit
    choice: SkillName | None = None  # which of the task's skills that stands for, if it has several
    has_picked: bool = False  # or else it is their best, and changes when another is better
    crew: Writing | None = None
    works: bool = True  # a leader may only lead
    standing: bool = False  # rolls each round without being asked, as a crew does
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[Modifier, ...] = ()
    gross: int = 0  # all the progress they have rolled, whatever became of it
    rolled: bool = False  # this round
    joined_at: int | None = None  # if after the work began, and not yet covered by a handover
    hours: Annotated[float, Ceiling(PROJECT_HOURS)] = PROJECT_HOURS  # a day, on a project


class Departure(Frozen):
    character: CharacterKey
    at: int | None  # None once it is too old to count, and is kept only for its `gross`
    joined_at: int | None
    rolled_in: int | None  # so that leaving and coming back earns no second roll in a round
    gross: int = 0


class Mishap(Frozen):
    """A critical failure whose setback the GM must choose, or may still swap."""

    number: int
    worker: CharacterName
    blocks: bool  # work waits for the GM's choice
    grew: int = 0  # what a mild setback added to the total
    mild_cost: int = 0  # what it would add, if it blocks and is later left to the bot
    overruled: bool = False  # the GM has typed a total since, so a swap takes nothing off it

    @property
    def still_added(self) -> int:
        return 0 if self.overruled else self.grew


class Schedule(Frozen):
    """A task's place on the calendar, which makes it a project."""

    rank: float = 0  # where hours clash, the project with the lower one gets them
    after: tuple[RecordKey, ...] = ()  # the tasks that must be done before it starts
    waits_for: tuple[Writing, ...] = ()  # the names of those that are not, for the GM alone
    counted: int = 0  # its elapsed time when the clock last worked it; any more was played by hand
    # Working time toward its next round. Below 0, rounds played by hand have put it ahead.
    carried: Annotated[int, Ceiling(1_000 * YEAR)] = 0
    rested: Annotated[int, Ceiling(1_000 * YEAR)] = 0  # time on rest days, toward regeneration
    # What it last stalled for, and after how many rounds, so that a stall is news only once.
    stalled_for: tuple[Writing, ...] = ()
    stalled_in: int = 0
    last_round: int = 0  # the progress of the last round that the clock worked
    # A few moments of the clock's work, for the task's story: elapsed, progress, total, setbacks.
    trail: tuple[tuple[int, int, int, int], ...] = ()
    deadline: Annotated[int | None, Ceiling(1_000 * YEAR)] = None  # on the clock; for the GM alone
    crew_mover: CharacterKey | None = None  # may move crews to and from it, while they lead it


class RaceResult(StrEnum):
    """From the rival's side."""

    RUNNING = "running"
    WON = "won"
    WON_OR_TIE = "won or tie"  # it has finished in a round in which others have yet to roll
    TIE = "tie"
    BEATEN = "beaten"
    FAILED = "failed"
    CALLED_OFF = "called off"  # the raced task ended without being done


class Race(Frozen):
    """What makes a hidden task the rival of another."""

    against: RecordKey
    name: Writing  # of that task
    counted: int  # that task's elapsed time when the rival last kept pace with it
    pace: Schedule  # as for a project, but its time comes from that task and not from the clock
    result: RaceResult = RaceResult.RUNNING


class RivalStanding(Frozen):
    """How far a rival has got, for the card of the task that it races."""

    name: Writing
    progress: int
    points: int


class Task(TaskPlan, Record, stored_as="tasks", upgrades=[last_roll_as_data]):
    channel_id: ChannelId
    preset: Writing | None = None  # the one that a GM made it from
    sized_for: CharacterKey | None = (
        None  # the character whom forecasts suppose while nobody is on it
    )
    assumes_leader: bool = False  # sized by duration, as if its large crew were never halved
    never_opened: bool = False  # it ended while hidden, so players must not learn of it
    status: Status = Status.LIVE
    progress: int = 0
    grown: int = 0  # the part of its total that setbacks have added
    rounds: int = 0  # begun so far
    elapsed: int = 0
    phase: Phase = Phase.READY
    well_led: bool | None = None  # this round's Leadership roll, once it is made
    workers: tuple[Worker, ...] = ()  # in the order in which they joined
    leader: CharacterKey | None = None
    leader_modifiers: tuple[Modifier, ...] = ()
    departures: tuple[Departure, ...] = ()
    mishaps: tuple[Mishap, ...] = ()
    mishap_count: int = 0
    mishaps_averted: int = 0  # those of them that Luck took back
    false_result: Writing | None = None  # the next result is wrong, and is announced with this text
    hopeless: bool = False  # impossible, on a blind task whose workers do not know it
    last_entry: int = 0  # the journal entry that the card's Undo takes back
    last_roll: LastRoll | None = None
    schedule: Schedule | None = None  # if it is on the calendar
    event_modifiers: tuple[TaskModifier, ...] = ()  # of today's events, on a project
    store: RecordKey = COMMON  # for what it uses and yields
    store_owner: Annotated[str, NameOf("store")] = ""  # if that is a purse
    taken: Recipe = ()  # by the batch in hand
    lacks: tuple[Writing, ...] = ()  # the goods for which it has stalled
    batches: int = 0  # finished
    spoiled: int = 0  # those of them that had a wrong result
    makes: Manuscript | None = None
    race: Race | None = None  # if it is a rival
    rivals: tuple[RecordKey, ...] = ()  # the hidden tasks that race it
    standings: tuple[RivalStanding, ...] = ()  # of those that are still in the race
    notes: Writing = ""  # the GM's own, from an adventure
    version: Literal[2] = 2

    @property
    def shelf(self) -> str:
        return OVER_SHELF if self.status.is_over else f"channel:{self.channel_id}"

    @property
    def in_force(self) -> tuple[TaskModifier, ...]:
        return self.modifiers + self.event_modifiers

    @property
    def shows_level(self) -> bool:
        personal = [each for w in self.workers for each in (*w.modifiers, *w.bonuses)]
        modifiers = (*self.in_force, *self.leader_modifiers, *personal)
        return self.visibility is Visibility.OPEN and not any_hidden(modifiers)

    @property
    def store_in_use(self) -> str:
        """Any store but the secret one would give a hidden task away."""
        return SECRET if self.status is Status.HIDDEN or self.never_opened else self.store

    def without_purse(self) -> Self:
        """It waits for the GM, or it would start on the common store unasked."""
        status = Status.PAUSED if self.status is Status.LIVE else self.status
        return self.but(store=COMMON, store_owner="", status=status)

    def after_erasure(self, was: Self) -> Self:
        return self if self.store == was.store else self.without_purse()

    @property
    def left(self) -> int:
        return max(self.points - self.progress, 0)

    @property
    def set_total(self) -> int:
        """The total that the GM set."""
        return max(self.points - self.grown, 1)

    @property
    def floor(self) -> int:
        """Progress never drops below 0, except on a task that can be lost."""
        return self.lost_at or 0

    def is_lost_at(self, progress: float) -> bool:
        return self.lost_at is not None and progress <= self.lost_at

    @property
    def has_wrong_result(self) -> bool:
        return self.false_result is not None or any(goal.false for goal in self.goals)

    @property
    def is_waiting(self) -> bool:
        """Whether it is a project that cannot start yet."""
        return bool(self.schedule and self.schedule.waits_for)

    @property
    def awaits_setback(self) -> bool:
        return any(mishap.blocks for mishap in self.mishaps)

    def worker(self, character: str | None) -> Worker | None:
        return next((worker for worker in self.workers if worker.character == character), None)


def planned(plan: TaskPlan) -> dict[str, object]:
    """Just the set-up of a task or preset, to make the other from."""
    return {field: getattr(plan, field) for field in TaskPlan.model_fields}


def state_of(task: Task) -> str:
    """How the task stands, in words that give nothing away."""
    if task.status is Status.LIVE and task.is_waiting:
        return "waiting to start"
    if task.status is Status.LIVE and task.awaits_setback:
        return "stopped by a setback"
    if task.status is Status.LIVE and task.lacks:
        return "stalled"
    if task.status is Status.LIVE and task.pace is Pace.GM and task.phase is Phase.CLOSED:
        return "waiting for the next round"
    return task.status.value
