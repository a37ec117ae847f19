"""Moving the campaign's clock, by /campaign time or by a downtime. The GM sees the odds first."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bot.actions.learning import downtime as downtimes
from bot.actions.learning.faculty import faculty_for
from bot.actions.learning.settings import settings_of
from bot.actions.play import Play
from rules.campaigns import Clock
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
from rules.names import fold
from rules.spans import DAY, read_span

MAX_ROLLS = 100_000


class Traveller(NamedTuple):
    character: Character
    plan: DowntimePlan | None
    passage: Passage


@dataclass(frozen=True)
class Outlook:
    span: int
    preview: Preview
    warnings: list[str]
    terms: str  # stands for all that was previewed, so that nothing else can be approved
    roll: downtimes.RollCall | None = None


def pass_time(play: Play, advance: str | None) -> int | Outlook | TimePassed:
    """Give the clock or move it on. If any skill would suffer, give a preview instead."""
    play.require_gm()
    if not advance:
        return play.now
    span = read_span(advance)
    travellers, warnings = _travellers(play, span, [])
    preview = _preview(travellers)
    if span >= DAY and play.records.shelf(Downtime, OPEN_SHELF):
        warnings.append("A downtime is open. Its time passes when you approve it, on top of this.")
    if preview.prospects or preview.rusting or warnings:
        return Outlook(span, preview, warnings, _terms(play, span, []))
    return _live(play, span, travellers)


def confirm_time(play: Play, span: int, terms: str) -> TimePassed:
    play.require_gm()
    if terms != _terms(play, span, []):
        raise Refusal(
            "The clock or the settings have changed since that preview. See /campaign time."
        )
    return _live(play, span, _travellers(play, span, [])[0])


def preview_downtime(play: Play, key: str | None) -> Outlook:
    play.require_gm()
    downtime, plans = downtimes.current(play, key), play.records.all(DowntimePlan)
    travellers, warnings = _travellers(play, downtime.span, plans)
    terms, roll = _terms(play, downtime.span, plans), downtimes.roll_call(play, downtime)
    return Outlook(downtime.span, _preview(travellers), warnings, terms, roll)


def approve_downtime(play: Play, key: str, terms: str) -> TimePassed | Outlook:
    """Play the downtime. If it is no longer the one that was previewed, preview it again."""
    play.require_gm()
    downtime, plans = downtimes.current(play, key), play.records.all(DowntimePlan)
    if terms != _terms(play, downtime.span, plans):
        return preview_downtime(play, key)
    play.records.delete(*plans)
    play.records.save(downtime.but(is_open=False))
    play.card(downtime)
    return _live(play, downtime.span, _travellers(play, downtime.span, plans)[0], downtime)


def _terms(play: Play, span: int, plans: list[DowntimePlan]) -> str:
    records = [each.model_dump_json() for each in (settings_of(play), *plans)]
    return hashlib.blake2b(repr((play.now, span, records)).encode(), digest_size=6).hexdigest()


def _travellers(
    play: Play, span: int, plans: list[DowntimePlan]
) -> tuple[list[Traveller], list[str]]:
    """Everyone in the campaign with their plan, and what the GM should know of those plans."""
    settings, now, plan_of = settings_of(play), play.now, _plans_by_character(play, plans)
    faculties = {flag: faculty_for(play, players=flag, on_trust=True) for flag in (False, True)}
    everyone = sorted(play.records.all(Character), key=_players_first)
    pursuits: dict[str, list[Pursuit]] = defaultdict(list)
    teachers: dict[str, Character] = {}
    warnings, hours = [], 0.0
    for character in everyone:
        plan, faculty = plan_of.get(character.key), faculties[character.owner_id is not None]
        own, faults = as_far_as_possible(
            character, plan.lines if plan else (), span // DAY, faculty
        )
        warnings += faults
        pursuits[character.key] = own
        for pursuit, stint in [(each, stint) for each in own for stint in each.stints]:
            hours += stint.hours * stint.rate
            if stint.teacher and (teacher := faculty.teacher(stint.teacher)):
                title, until = pursuit.standing.skill.title, pursuit.until(now, span)
                teachers[teacher.key] = taught(teachers.get(teacher.key, teacher), title, until)
            elif stint.teacher:
                warnings.append(f"{stint.teacher} has no sheet, so teaches with no limit.")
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


def _plans_by_character(play: Play, plans: list[DowntimePlan]) -> dict[str, DowntimePlan]:
    """A character's own plan comes before their crew's."""
    by_key = {plan.key: plan for plan in plans}
    crews = play.records.many(Crew, [plan.key for plan in plans if plan.crew])
    return {member: by_key[crew.key] for crew in crews for member in crew.members} | by_key


def _preview(travellers: list[Traveller]) -> Preview:
    preview = Preview()
    for character, plan, passage in travellers:
        preview.add(character, passage, plan.name if plan else None)
    return preview


def _live(
    play: Play, span: int, travellers: list[Traveller], downtime: Downtime | None = None
) -> TimePassed:
    progress: list[Progress] = []
    rusting: list[Rusting] = []
    for before, plan, passage in travellers:
        after, report = passage.live(play.dice, plan.name if plan else None)
        progress += report
        rusting += new_rust(before, passage)
        if after is not before:
            play.records.save(after)
    play.records.save(Clock(seconds=play.now + span))
    passed = TimePassed(
        span=span,
        now=play.now,
        downtime=downtime is not None,
        progress=tuple(progress),
        rusting=tuple(rusting),
        announced=tuple({plan.name: None for _, plan, _ in travellers if plan and plan.announced}),
    )
    play.announce(passed, channel_id=downtime.channel_id if downtime else None)
    return passed
