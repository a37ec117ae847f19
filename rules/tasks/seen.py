"""What players may know of a task. Nothing here can hold a total or the true progress."""

from typing import Literal, NamedTuple, Self

from pydantic import field_validator

from rules.checks import Check, Level, Modifier, RollOutcome
from rules.marks import CharacterKey, CharacterName, RecordKey, SkillName
from rules.model import Frozen, Told
from rules.rolling.luck import LuckyRoll
from rules.stores.amounts import Amounts
from rules.text.asides import tellable

Offer = Literal["nothing", "work", "lead", "shift", "turn", "round", "handover", "leave"]


class Roll(NamedTuple):
    """One worker's round. A tuple, because a long shift makes 100,000 of them."""

    hand: int  # which of the report's hands
    outcome: RollOutcome
    dice: int = 0  # 0 where there was no roll, or it is not shown
    rolled: int = 0  # the progress dice, before any halving
    progress: int = 0
    reroll: int = 0  # a team's second roll against a critical failure
    regained: int = 0  # the rust, and the modifiers, in the hand's level that had since worn off


class Effort(Frozen):
    """The work done in one round, or in the part of it that one action covered."""

    number: int
    rolls: tuple[Roll, ...] = ()
    leadership: Check | None = None
    halved: bool = False


class HandSeen(Frozen):
    name: CharacterName
    level: Level | None = None
    score: Level | None = None
    gross: int | None = None
    # Those that players know of, on the skill and on progress, even where the levels are hidden.
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[Modifier, ...] = ()
    choice: SkillName | None = None  # which of the task's skills, if it has several


class News(Frozen):
    kind: Literal["milestone", "goal", "setback", "done", "lost", "goods", "spoiled", "stall"]
    name: str = ""
    text: str = ""
    goods: Amounts = ()  # what came and went, or what it stalls for, if that is in the common store
    count: int = 0  # of batches

    _without_asides = field_validator("name", "text")(tellable)


class WorkSeen(Told, stored_as="task.work_seen"):
    task_key: RecordKey
    task_name: str
    interval: int
    elapsed: int
    order: Literal["work", "shift", "round"]
    actor: CharacterName | None  # the name of the worker or the leader
    actor_key: CharacterKey | None
    rounds: int
    repeat: int  # how many rounds the button asks for again; 0 for no button
    free_pace: bool
    entered: bool
    shows_progress: bool
    hands: tuple[HandSeen, ...]  # the actor's comes first, if they rolled
    efforts: tuple[Effort, ...]
    leadership: Level | None
    news: tuple[News, ...]
    waits_for_gm: bool
    waits_for_clock: bool = False
    sat_out: tuple[
        CharacterName, ...
    ] = ()  # those on the roster whom several rounds went by without
    offers_luck: bool = False
    used_luck: bool = False
    luck: LuckyRoll | None = None  # its dice, where dice are shown
    setback_averted: bool = False
    starts_untrained: bool = False

    def once_undone(self) -> Self:
        return self.but(news=(), waits_for_gm=False)


class Making(Frozen):
    """A task's batches. Its goods are left out unless they are those of the common store."""

    uses: Amounts
    yields: Amounts
    repeat: int | None
    batches: int


class TaskSeen(Told, stored_as="task.seen"):
    """A task as it stands."""

    key: str
    name: str
    skill: str | None
    attribute: str
    interval: int
    elapsed: int
    state: str
    workers: tuple[CharacterName, ...]
    leader: CharacterName | None
    modifiers: tuple[str, ...]
    news: tuple[News, ...] = ()
    own_skills: tuple[tuple[CharacterName, SkillName], ...] = ()  # where it allows several
    choices: tuple[SkillName, ...] = ()  # the skills among which the reader may pick
    own_totals: tuple[tuple[str, int], ...] = ()
    offers: tuple[Offer, ...] = ()
    making: Making | None = None
    is_project: bool = False


class TaskNews(Told, stored_as="task.news"):
    key: str
    name: str
    text: str
    news: tuple[News, ...] = ()
    offers: Offer = "nothing"  # the buttons that go with it
    is_over: bool = False
