"""The plans that are followed while time passes: by whom, how far, and what is left of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.cogs.learning.actions.faculty import faculty_for
from bot.core.play import Play
from rules.calendar.snapshot import Routine
from rules.characters import Character, Crew
from rules.errors import Refusal
from rules.learning.downtime import DowntimePlan
from rules.learning.lessons import Faculty
from rules.learning.plans import Line
from rules.learning.span_lived import possible_lines
from rules.learning.study import BLOCK, MODES
from rules.research.sources import Source, Subject
from rules.spans import DAY
from rules.text.names import fold, listed

MAX_ROLLS = 100_000


@dataclass
class Following:
    """Who follows which plan, with its teachers and sources by the names that it gives them."""

    routines: dict[str, Routine] = field(default_factory=dict)
    teachers: dict[str, str] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)  # for the GM
    finds: dict[tuple[str, str], tuple[Subject, ...]] = field(default_factory=dict)

    def note_tutors(self, lines: Sequence[Line], faculty: Faculty) -> None:
        for way in [line.way for line in lines]:
            if way.source:
                self.sources[way.source] = faculty.source(way.source)
            elif way.teacher and (teacher := faculty.teacher(way.teacher)):
                self.teachers[way.teacher] = teacher.key
                if teacher.condition.is_dead:
                    self.warnings.append(f"{teacher.name} is dead, so their students study alone.")
            elif way.teacher:
                self.warnings.append(f"{way.teacher} has no sheet, so teaches with no limit.")


def following(play: Play, plans: list[DowntimePlan]) -> Following:
    """Each person's plan, as far as they can follow it."""
    offered = _plans_by_character(play, plans)
    people = play.records.many(Character, offered)
    faculties = {flag: faculty_for(play, players=flag, on_trust=True) for flag in (False, True)}
    found = Following(warnings=_clashes(people, offered))
    hindered: Counter[tuple[str, str]] = Counter()
    for character in people:
        plan, faculty = offered[character.key][0], faculties[character.owner_id is not None]
        lines, faults = possible_lines(character, plan.lines, 1, faculty, plan.name)
        hindered.update({(plan.key, fault): 1 for fault in faults})
        found.note_tutors(lines, faculty)
        for source in (found.sources[line.way.source] for line in lines if line.way.source):
            found.finds[source.key, character.key] = tuple(faculty.finds(source, character.key))
        if plan.carries_on:  # each later span would go on alone, so one long span does too
            lines = [line.but(then_alone=True) for line in lines]
        routine = Routine(plan.key, plan.name, tuple(lines), plan.work, plan.carries_on)
        found.routines[character.key] = routine
    followers = Counter(routine.plan_key for routine in found.routines.values())
    found.warnings += [
        fault if count == followers[key] else f"{fault} ({count:,} of {followers[key]:,})"
        for (key, fault), count in hindered.items()
    ]
    found.warnings = list(dict.fromkeys(found.warnings))
    return found


def require_few_rolls(plans: Following, span: int) -> None:
    lines = [line for routine in plans.routines.values() for line in routine.lines]
    hours = sum(
        line.way.hours * MODES[line.way.mode].rate * (line.days or span // DAY) for line in lines
    )
    if hours / BLOCK > MAX_ROLLS:
        raise Refusal(f"That takes over {MAX_ROLLS:,} rolls. Cancel it and open a shorter one.")


def settle_plans(
    play: Play, plans: Sequence[DowntimePlan], routines: Mapping[str, Routine], *, is_over: bool
) -> None:
    """Drop the plans that end with the span. The others lose the days that have been run."""
    as_run = {routine.plan_key: routine for routine in routines.values()}
    stored = {each.key: each for each in play.records.many(DowntimePlan, [p.key for p in plans])}
    for plan in plans:
        if routine := as_run.get(plan.key):
            plan = plan.but(lines=tuple(_still_to_run(plan.lines, routine)), work=routine.work)
        if plan.approved and stored[plan.key].earlier:  # its successor's downtime is still open
            play.records.save(stored[plan.key].replacing(plan if plan.lines or plan.work else None))
        elif not is_over:
            play.records.save(plan)
        elif plan.carries_on and (plan.lines or plan.work):
            play.records.save(plan.but(approved=True, earlier=None, other=()))
        else:
            play.records.delete(plan)


def _still_to_run(lines: Sequence[Line], routine: Routine) -> Iterator[Line]:
    """The plan's own lines are kept, since a teacher who was of no help may be next time."""
    left = [line for line in routine.lines if line.days]
    for line in lines:
        if not line.days:
            yield line
        elif left and (left[0].skill, left[0].way.hours) == (line.skill, line.way.hours):
            yield line.but(days=left.pop(0).days)


def _plans_by_character(play: Play, plans: list[DowntimePlan]) -> dict[str, list[DowntimePlan]]:
    """The plans that claim each character, who follows the first: their own, or else that of
    their smallest crew, which was picked out with the most care."""
    by_key = {plan.key: plan for plan in plans}
    crews = play.records.many(Crew, [plan.key for plan in plans if plan.crew])
    offered: dict[str, list[DowntimePlan]] = defaultdict(list)
    for crew in sorted(crews, key=lambda crew: (len(crew.members), fold(crew.name))):
        for member in crew.members:
            offered[member].append(by_key[crew.key])
    return offered | {plan.key: [plan] for plan in plans if not plan.crew}


def _clashes(everyone: list[Character], offered: dict[str, list[DowntimePlan]]) -> list[str]:
    torn: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for each in everyone:
        if len(plans := offered.get(each.key, [])) > 1:
            torn[tuple(plan.name for plan in plans)].append(each.name)
    return [
        f"{listed(names, limit=4)} will follow the plan of {first}, not that of "
        f"{listed(others, 'or')}. A plan of their own would come first."
        for (first, *others), names in torn.items()
    ]
