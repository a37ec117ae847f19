"""Time passing for one character: the study that they planned, and what they forget meanwhile.

A downtime and `/campaign time` are the same thing, with plans and without.
"""

import contextlib
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from rules.characters import Character
from rules.checks import Check
from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.forgetting import (
    Neglect,
    can_fade,
    decay,
    fading_skills,
    memory_of,
    used,
    watched_from,
)
from rules.learning.ladder import (
    Change,
    NumberUnknown,
    Standing,
    Standings,
    standing_in,
    with_points,
    with_points_lost,
)
from rules.learning.lessons import Faculty, noted, stints_for
from rules.learning.plans import Line
from rules.learning.settings import LearningSettings, StudyMethod
from rules.learning.study import Course, Mode, Stint, is_extreme
from rules.learning.subjects import split_type, subject_of
from rules.levels.techniques import base_skill
from rules.marks import (
    CharacterName,
    UserId,
)
from rules.model import Frozen
from rules.spans import DAY
from rules.text.names import fold


class Pursuit(NamedTuple):
    """All that a plan gives to one skill."""

    named: str
    standing: Standing
    stints: tuple[Stint, ...]
    days: int  # how long it stays in use, from the start
    kept_up: bool  # it has a line of upkeep, so none comes out of its study
    fell_back: bool = False  # some hours are study alone, for want of their teacher or source
    rest_days: int = 0  # among its days

    def until(self, start: int, span: int) -> int:
        """When it ends. The hours left over after a span's last whole day are no neglect."""
        return start + (span if self.days == span // DAY else self.days * DAY)


class Progress(Frozen):
    """What became of one skill of one character."""

    character: CharacterName
    owner_id: UserId | None
    plan: str | None = None  # the name on the plan that they followed
    change: Change
    stints: tuple[Stint, ...] = ()
    learned: int = 0
    learning_rolls: tuple[Check, ...] = ()
    teaching_rolls: tuple[Check, ...] = ()
    decay_rolls: tuple[Check, ...] = ()
    stopped: bool = False
    goes_on: bool = False  # into a later span, with any hours that have had no roll yet
    fell_back: bool = False

    @property
    def lost(self) -> int:
        return self.learned - self.change.gain


def pursuits_of(
    character: Character,
    lines: Sequence[Line],
    days: int,
    faculty: Faculty,
    working: Callable[[int], int] = int,
) -> list[Pursuit]:
    """Gather a plan by skill. Techniques come last, since they move with their skills.

    `working` gives how many of the first so many days are not rest days.
    """
    by_skill: dict[str, tuple[Standing, list[Line]]] = {}
    skills: list[str] = []
    attributes: list[str] = []
    for line in lines:
        try:
            skill = subject_of(character, line.skill)
            key, before = fold(skill.title), character
            character = character.with_skill(skill)  # a later line need not repeat its type
            if key not in by_skill:
                by_skill[key] = (standing_in(before, skill), [])
            by_skill[key][1].append(line)
        except NumberUnknown as unknown:  # gathered, so that one form can ask for them all
            skills += unknown.skills
            attributes += unknown.attributes
    if skills or attributes:
        raise NumberUnknown(character, skills, attributes)
    pursuits = []
    for standing, own in by_skill.values():
        ways = [
            line.way.but(hours=line.way.hours * working(line.days or days))
            for line in own
            if not line.upkeep
        ]
        enough = 1 if is_extreme(standing.ladder, standing.points) else 0
        in_use = max(((line.days or days) for line in own if line.way.hours >= enough), default=0)
        stints = stints_for(character, standing.skill, ways, faculty)
        if any(line.then_alone for line in own):
            stints = [stint.but(then_alone=stint.up_to is not None) for stint in stints]
        kept_up = any(line.upkeep for line in own)
        fell_back = any(line.fell_back for line in own)
        pursuit = Pursuit(own[0].skill, standing, tuple(stints), in_use, kept_up, fell_back)
        pursuits.append(pursuit._replace(rest_days=in_use - working(in_use)))
    return sorted(pursuits, key=lambda pursuit: pursuit.standing.ladder.technique)


def as_far_as_possible(
    character: Character, lines: Sequence[Line], days: int, faculty: Faculty, name: str = ""
) -> tuple[list[Pursuit], list[str]]:
    """What can be done of a plan, and what cannot. One bad line must not cost the whole span."""
    with contextlib.suppress(Refusal):
        return _as_planned(character, lines, days, faculty), []
    kept, faults = possible_lines(character, lines, days, faculty, name)
    return pursuits_of(character, kept, days, faculty), faults


def _as_planned(
    character: Character, lines: Sequence[Line], days: int, faculty: Faculty
) -> list[Pursuit]:
    """Refused unless every teacher and source has something to teach."""
    for line in lines:
        if line.teacher_needs_sheet and not faculty.teacher(line.way.teacher or ""):
            raise Refusal(
                f"{line.way.teacher} has no sheet. Give them one with /character set, or have the "
                f"plan say “taught by {line.way.teacher}”."
            )
    pursuits = pursuits_of(character, lines, days, faculty)
    for pursuit in pursuits:
        _skill, ladder, points = pursuit.standing
        for stint in pursuit.stints:
            if stint.up_to is not None and points >= ladder.cost(stint.up_to):
                raise Refusal(f"{stint.source or stint.teacher} has nothing to teach them.")
    return pursuits


def possible_lines(
    character: Character, lines: Sequence[Line], days: int, faculty: Faculty, name: str = ""
) -> tuple[list[Line], list[str]]:
    """The lines that can be followed, if need be without their teacher, and why not the others.

    `name` is a crew's, so that what its members have in common is said once.
    """

    def fault(*tried: Line) -> Refusal | None:
        try:
            _as_planned(character, tried, days, faculty)
        except Refusal as refusal:
            return refusal
        return None

    if not fault(*lines):
        return list(lines), []
    kept: list[Line] = []
    faults = []
    for line in lines:
        alone, skill = line.studied_alone().but(fell_back=True), split_type(line.skill)[0]
        if not (refusal := fault(*kept, line)):
            kept.append(line)
        elif fault(*kept, alone):
            faults.append(f"{name or character.name} cannot study {skill}. {refusal}")
        else:
            kept.append(alone)
            faults.append(f"{name or character.name} will study {skill} alone. {refusal}")
    return kept, faults


def left_without_upkeep(character: Character, pursuits: Sequence[Pursuit], days: int) -> list[str]:
    """The extreme skills that a plan does not keep in use on every day."""
    kept = {pursuit.standing.key for pursuit in pursuits if pursuit.days == days}
    return [
        standing.skill.title
        for standing in fading_skills(character)[0]
        if is_extreme(standing.ladder, standing.points) and standing.key not in kept
    ]


def long_course(
    standing: Standing,
    stints: Sequence[Stint],
    settings: LearningSettings,
    upkeep_days: int,
    *,
    carried: float = 0,
    goes_on: bool = False,
) -> Course:
    """Study over many days goes by rate. An extreme skill's daily hour comes out of it, unless
    a job keeps the skill in use."""
    if settings.method is StudyMethod.TABLE:
        settings = settings.but(method=StudyMethod.RATES)
    needs_upkeep = settings.decay and all(stint.mode is not Mode.JOB for stint in stints)
    upkeep = upkeep_days if needs_upkeep else 0
    return Course(standing, stints, settings, upkeep=upkeep, carried=carried, goes_on=goes_on)


class Stretch(NamedTuple):
    """One skill's way through the time: study first, if any, and then neglect, if any."""

    standing: Standing
    course: Course | None
    neglect: Neglect | None


class SpanLived:
    """One character's way through a span of the clock."""

    def __init__(
        self,
        character: Character,
        pursuits: Sequence[Pursuit],
        start: int,
        span: int,
        settings: LearningSettings,
        going_on: Collection[str] = (),
        standings: Standings | None = None,
    ) -> None:
        """The study of the skills in `going_on` does not end with this span."""
        self.going_on = going_on
        self.seen = character.training.last_used
        self.pursuits = pursuits
        self.start, self.end = start, start + span
        self.settings = settings
        character = watched_from(character, start)
        for pursuit in pursuits:
            if pursuit.days:
                character = used(character, pursuit.standing.skill, pursuit.until(start, span))
        self.character = character
        self._memory: dict[bool, int] = {}
        at_risk = fading_skills(character, standings) if settings.decay else ([], [])
        self.fading, self.untyped = at_risk

    def memory(self, *, intensive: bool) -> int:
        """The level of their rolls against decay."""
        if intensive not in self._memory:
            self._memory[intensive] = memory_of(self.character, intensive).value
        return self._memory[intensive]

    def stretches(self) -> Iterator[Stretch]:
        yield from self._neglected()
        yield from self._planned()

    def _neglected(self) -> Iterator[Stretch]:
        planned = {pursuit.standing.key for pursuit in self.pursuits}
        for standing in self.fading:
            if standing.key not in planned and (neglect := self._neglect(standing)):
                yield Stretch(standing, None, neglect)

    def _planned(self) -> Iterator[Stretch]:
        for named, standing, stints, days, kept_up, _fell_back, rest_days in self.pursuits:
            if standing.ladder.technique and base_skill(self.character, standing.skill):
                # Its skill may have moved by now.
                standing = standing_in(self.character, subject_of(self.character, named))
            exempt = kept_up or standing.key in self.character.training.regular
            upkeep, carried = 0 if exempt else days - rest_days, self.character.training.unrolled
            course = long_course(
                standing,
                stints,
                self.settings,
                upkeep,
                carried=carried.get(standing.key, 0),
                goes_on=standing.key in self.going_on,
            )
            # A skill that is new in this span can fade too, once its study has ended.
            skill = standing.skill if standing.points else standing.skill.but(points=1, level=0)
            fades = self.settings.decay and can_fade(self.character, skill)
            neglect = self._neglect(standing) if fades else None
            yield Stretch(standing, course if stints else None, neglect)

    def _neglect(self, standing: Standing) -> Neglect | None:
        key = standing.key
        last_used = self.character.training.last_used.get(key, self.start)
        neglect = Neglect(last_used, self.start, self.end, self.seen.get(key) == last_used)
        could_be_extreme = last_used > self.start or is_extreme(standing.ladder, standing.points)
        return neglect if neglect.next_roll(self.start, could_be_extreme) else None

    def live(self, dice: Dice, plan: str | None = None) -> tuple[Character, list[Progress]]:
        """Roll it all. Call it once: it moves the character along as it goes."""
        report = self._forget(dice, plan) if self.fading else []
        report += [self._live_through(stretch, dice, plan) for stretch in self._planned()]
        if any(pursuit.stints for pursuit in self.pursuits):
            training = self.character.training.but(studied_at=self.end)
            self.character = self.character.but(training=training)
        return self.character, report

    def _forget(self, dice: Dice, plan: str | None) -> list[Progress]:
        """The skills that are in no plan decay side by side, so the sheet is rewritten once."""
        outcomes, rolled = [], []
        for stretch in self._neglected():
            points, rolls = self._decay(stretch, stretch.standing.points, dice)
            outcomes.append((stretch.standing, points))
            rolled.append(rolls)
        self.character, changes = with_points_lost(self.character, outcomes)
        name, owner_id = self.character.name, self.character.owner_id
        return [
            Progress(character=name, owner_id=owner_id, plan=plan, change=change, decay_rolls=rolls)
            for change, rolls in zip(changes, rolled, strict=True)
        ]

    def _decay(self, stretch: Stretch, points: int, dice: Dice) -> tuple[int, tuple[Check, ...]]:
        """What is left of these points, and the rolls."""
        standing, _course, neglect = stretch
        rolls = []
        if neglect:
            memory = self.memory(intensive=standing.key in self.character.training.intensive)
            for _moment, check, left in decay(standing.ladder, points, memory, neglect, dice):
                rolls.append(check)
                points = left
        return points, tuple(rolls)

    def _live_through(self, stretch: Stretch, dice: Dice, plan: str | None) -> Progress:
        standing, course, _neglect = stretch
        points, attempts, stopped = standing.points, [], False
        if course:
            banked = self.character.training.ledger.get(standing.key, 0)
            outcome = course.study(points, dice, banked)
            self.character = noted(self.character, standing, course, outcome)
            points, attempts, stopped = outcome.points, outcome.attempts, outcome.stopped
        learned = points - standing.points
        points, decay_rolls = self._decay(stretch, points, dice)
        changed, change = with_points(self.character, standing, points)
        if course or change.gain:
            self.character = changed
        return Progress(
            character=self.character.name,
            owner_id=self.character.owner_id,
            plan=plan,
            change=change,
            stints=tuple(course.stints) if course else (),
            learned=learned,
            learning_rolls=tuple(Check(each.target, each.roll) for each in attempts if each.roll),
            teaching_rolls=tuple(each.teaching for each in attempts if each.teaching),
            decay_rolls=decay_rolls,
            stopped=stopped,
            fell_back=any(
                each.fell_back for each in self.pursuits if each.standing.key == standing.key
            ),
        )
