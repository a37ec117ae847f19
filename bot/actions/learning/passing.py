"""What passing time does to skills: the study that was planned, rust and decay."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from bot.actions.learning import downtime as downtimes
from bot.actions.learning.faculty import faculty_for
from bot.actions.learning.settings import settings_of
from bot.actions.passing import Outlook, Passing
from bot.actions.play import Play
from rules.characters import Character, Crew
from rules.errors import Refusal
from rules.learning.downtime import (
    OPEN_SHELF,
    Downtime,
    DowntimePlan,
    Passage,
    Progress,
    Pursuit,
    as_far_as_possible,
)
from rules.learning.events import TimePassed
from rules.learning.lessons import taught
from rules.learning.previews import Preview, Rusting, new_rust
from rules.learning.study import BLOCK
from rules.model import Record
from rules.names import fold, listed
from rules.spans import DAY

MAX_ROLLS = 100_000


class Traveller(NamedTuple):
    character: Character
    plan: DowntimePlan | None
    passage: Passage


class StudyAndRust:
    """Learning's reaction to time. Only a downtime has plans."""

    def __init__(self, play: Play, passing: Passing) -> None:
        self.play, self.span, self.downtime = play, passing.span, passing.downtime
        self.plans = play.records.all(DowntimePlan) if passing.downtime else []

    @cached_property
    def _journeys(self) -> tuple[list[Traveller], list[str]]:
        return _travellers(self.play, self.span, self.plans)

    def terms(self) -> list[Record]:
        return [settings_of(self.play), *self.plans]

    def foresee(self, outlook: Outlook) -> Outlook:
        travellers, faults = self._journeys
        warnings = [*outlook.warnings, *faults]
        if self.downtime:
            outlook = replace(outlook, roll=downtimes.roll_call(self.play, self.downtime))
        elif self.span >= DAY and self.play.records.shelf(Downtime, OPEN_SHELF):
            warnings.append(
                "A downtime is open. Its time passes when you approve it, on top of this."
            )
        return replace(outlook, preview=_preview(travellers), warnings=warnings)

    def live(self, passed: TimePassed) -> TimePassed:
        play, (travellers, _) = self.play, self._journeys
        progress: list[Progress] = []
        rusting: list[Rusting] = []
        for before, plan, passage in travellers:
            after, report = passage.live(play.dice, plan.name if plan else None)
            progress += report
            rusting += new_rust(before, passage)
            if after is not before:
                play.records.save(after)
        if self.downtime:
            play.records.delete(*self.plans)
            play.records.save(self.downtime.but(is_open=False))
            play.card(self.downtime)
        announced = {plan.name: None for _, plan, _ in travellers if plan and plan.announced}
        return passed.but(
            progress=tuple(progress), rusting=tuple(rusting), announced=tuple(announced)
        )


def _travellers(
    play: Play, span: int, plans: list[DowntimePlan]
) -> tuple[list[Traveller], list[str]]:
    """Everyone in the campaign with their plan, and what the GM should know of those plans."""
    settings, now, offered = settings_of(play), play.now, _plans_by_character(play, plans)
    plan_of = {key: own[0] for key, own in offered.items()}
    faculties = {flag: faculty_for(play, players=flag, on_trust=True) for flag in (False, True)}
    everyone = sorted(play.records.all(Character), key=_players_first)
    pursuits: dict[str, list[Pursuit]] = defaultdict(list)
    teachers: dict[str, Character] = {}
    warnings, hours = _clashes(everyone, offered), 0.0
    hindered: Counter[tuple[str, str]] = Counter()
    for character in everyone:
        plan, faculty = plan_of.get(character.key), faculties[character.owner_id is not None]
        if plan is None:
            continue
        own, faults = as_far_as_possible(character, plan.lines, span // DAY, faculty, plan.name)
        hindered.update({(plan.key, fault): 1 for fault in faults})
        pursuits[character.key] = own
        for pursuit, stint in [(each, stint) for each in own for stint in each.stints]:
            hours += stint.hours * stint.rate
            if stint.teacher and (teacher := faculty.teacher(stint.teacher)):
                title, until = pursuit.standing.skill.title, pursuit.until(now, span)
                teachers[teacher.key] = taught(teachers.get(teacher.key, teacher), title, until)
            elif stint.teacher:
                warnings.append(f"{stint.teacher} has no sheet, so teaches with no limit.")
    followers = Counter(plan.key for plan in plan_of.values())
    warnings += [
        fault if count == followers[key] else f"{fault} ({count:,} of {followers[key]:,})"
        for (key, fault), count in hindered.items()
    ]
    if hours / BLOCK > MAX_ROLLS:
        raise Refusal(f"That takes over {MAX_ROLLS:,} rolls. Cancel it and open a shorter one.")
    travellers = [
        Traveller(
            each,
            plan_of.get(each.key),
            Passage(teachers.get(each.key, each), pursuits[each.key], now, span, settings),
        )
        for each in everyone
    ]
    return travellers, list(dict.fromkeys(warnings))


def _players_first(character: Character) -> tuple[bool, str, int]:
    """Then by name, with "Recruits 2" before "Recruits 10"."""
    stem = character.name.rstrip("0123456789")
    return character.owner_id is None, fold(stem), int(character.name[len(stem) :] or 0)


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


def _preview(travellers: list[Traveller]) -> Preview:
    preview = Preview()
    for character, plan, passage in travellers:
        preview.add(character, passage, plan.name if plan else None)
    return preview
