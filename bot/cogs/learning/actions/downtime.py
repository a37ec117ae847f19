"""Opening a downtime and making plans for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.cogs.characters.actions import cast
from bot.cogs.learning.actions import project_lines
from bot.cogs.learning.actions.faculty import faculty_for
from bot.cogs.learning.actions.plan_lines import lines_meant, subjects_of, with_headings_settled
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.learning.actions.subjects import misspelt_for, numbers_needed
from bot.core.dates import dates_from_now, moment_ahead
from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from readers.plans import TypedLine, read_activities
from rules.caching import cached_property
from rules.characters import Character, Crew
from rules.dates.almanac import Almanac
from rules.dates.span_dates import SpanDates
from rules.errors import Refusal
from rules.learning.downtime import OPEN_SHELF, Downtime, DowntimePlan, ProjectLine, longest_span
from rules.learning.events import DowntimeOpened, OtherPlans, PlanStopped
from rules.learning.ladder import NumberUnknown, TypeUnknown
from rules.learning.lessons import Faculty, ceiling_met, unrolled_study
from rules.learning.plans import Line, require_fit
from rules.learning.span_lived import (
    as_far_as_possible,
    left_without_upkeep,
    long_course,
    pursuits_of,
)
from rules.learning.subjects import split_type, subject_of
from rules.model import Noted
from rules.spans import DAY
from rules.text.names import fold, listed, printable
from rules.waits import read_due
from storage.records import address_of

OVER = "That downtime is over. The GM opens the next with /downtime open."


@dataclass(frozen=True)
class Planner:
    """A character, or a crew with its members, making one plan."""

    downtime: Downtime
    key: str
    name: str
    members: list[Character]
    crew: bool
    plan: DowntimePlan | None
    almanac: Almanac

    @cached_property
    def kinds(self) -> list[Character]:
        """Most of a crew are alike, and one of each kind will do."""
        kinds = {(tuple(each.attributes.items()), each.skills): each for each in self.members}
        return list(kinds.values())

    @property
    def owner_id(self) -> int | None:
        return None if self.crew else self.members[0].owner_id


@dataclass(frozen=True)
class Planned:
    planner: Planner
    lines: tuple[Line, ...]
    warnings: list[str]
    left_out: Sequence[TypedLine] = ()
    work: tuple[ProjectLine, ...] = ()
    carries_on: bool = False
    other: tuple[str, ...] = ()


@dataclass(frozen=True)
class RollCall:
    """Who has made a plan, and which of the party have not."""

    downtime: Downtime
    planned: list[str]
    awaited: list[str]
    crews: list[Crew]
    dates: SpanDates


def current(play: Play, key: str | None = None) -> Downtime:
    """The open downtime. A button or form gives the key of the one that it was made for."""
    downtime = open_one(play)
    if downtime and key in (None, downtime.key):
        return downtime
    raise Refusal(OVER if key else "No downtime is open. The GM opens one with /downtime open.")


def open_one(play: Play) -> Downtime | None:
    play.require_campaign()
    return next(iter(play.records.shelf(Downtime, OPEN_SHELF)), None)


def open_downtime(play: Play, span: str, due: str | None = None) -> RollCall:
    play.require_gm()
    seconds = moment_ahead(play, span) - play.now
    if not DAY <= seconds <= longest_span(play.almanac, play.now):
        raise Refusal("A downtime lasts from 1 day to 10 years. For longer, see /career.")
    for other in play.records.shelf(Downtime, OPEN_SHELF):
        raise Refusal(
            f"A downtime of {dates_from_now(play).length(other.span)} is open. Finish it with "
            "/downtime preview, or drop it with /downtime cancel."
        )
    downtime = Downtime(
        key=play.new_key(Downtime),
        span=seconds,
        channel_id=play.caller.channel_id,
        due=read_due(due),
    )
    play.records.save(downtime)
    play.announce(DowntimeOpened(key=downtime.key, span=seconds, dates=dates_from_now(play)))
    play.card(downtime)
    return roll_call(play, downtime)


def cancel(play: Play) -> None:
    play.require_gm()
    downtime = current(play)
    made_for_it = [plan for plan in play.records.all(DowntimePlan) if not plan.approved]
    play.records.delete(downtime, *(plan for plan in made_for_it if not plan.earlier))
    play.records.save(*filter(None, (plan.in_force for plan in made_for_it)))
    length = dates_from_now(play).length(downtime.span)
    off = f"The downtime of {length} is called off. The clock stays put."
    play.announce(Noted(text=off, said=off), channel_id=downtime.channel_id)
    play.card(downtime)


def without_a_plan(play: Play) -> list[Character]:
    party = cast.party(play)
    planned = {plan.key for plan in play.records.many(DowntimePlan, [who.key for who in party])}
    return [who for who in party if who.key not in planned]


def roll_call(play: Play, downtime: Downtime) -> RollCall:
    plans = {plan.key: plan.name for plan in play.records.all(DowntimePlan)}
    awaited = [character.name for character in without_a_plan(play)]
    crews = sorted(play.records.all(Crew), key=lambda crew: fold(crew.name))
    return RollCall(
        downtime,
        sorted(plans.values(), key=fold),
        sorted(awaited, key=fold),
        crews,
        dates_from_now(play),
    )


def planner_named(play: Play, typed: str | None) -> Planner:
    downtime = current(play)
    if typed and play.is_gm:
        crew, members = cast.character_or_crew(play, typed)
        return _planner(play, downtime, crew or members[0])
    if play.is_gm and cast.character_meant(play, None) is None:
        raise Refusal(
            "You have no character of your own. Give /downtime plan the name of an NPC or a crew."
        )
    return _planner(play, downtime, cast.acting_character(play, typed))


def plan_to_change(play: Play, typed: str | None) -> Planner | DowntimePlan:
    """Between downtimes, all that can be done is to see or stop a plan that carries on."""
    if not open_one(play):
        if typed and play.is_gm:
            crew, members = cast.character_or_crew(play, typed)
            who: Character | Crew | None = crew or members[0]
        else:
            who = cast.character_meant(play, typed)
        if plan := who and play.records.get(DowntimePlan, who.key):
            return plan
    return planner_named(play, typed)


def stop_plan(play: Play, key: str) -> DowntimePlan:
    plan = play.records.get(DowntimePlan, key)
    if plan is None or not (play.is_gm or plan.owner_id == play.caller.user_id):
        raise Refusal("That plan has ended, or is not yours. See /downtime plan.")
    play.records.delete(plan)
    play.log(PlanStopped(name=plan.name, is_npc=plan.owner_id is None), only_for=plan.owner_id)
    if downtime := open_one(play):
        play.card(downtime)
    return plan


def planner_of(play: Play, downtime_key: str, key: str | None) -> Planner:
    """For a button or a form. With no key, it is for the caller's usual character."""
    downtime = current(play, downtime_key)
    if key is None:
        return planner_named(play, None)
    who = play.records.get(Character, key) or play.records.get(Crew, key)
    if who is None or not (play.is_gm or (isinstance(who, Character) and cast.may_play(play, who))):
        raise Refusal(f"{cast.NOT_YOURS} {cast.SEE_LIST}")
    return _planner(play, downtime, who)


def _planner(play: Play, downtime: Downtime, who: Character | Crew) -> Planner:
    members = play.records.many(Character, who.members) if isinstance(who, Crew) else [who]
    plan = play.records.get(DowntimePlan, who.key)
    return Planner(downtime, who.key, who.name, members, isinstance(who, Crew), plan, play.almanac)


def submit(
    play: Play, downtime_key: str, key: str, text: str, *, announced: bool, carries_on: bool = False
) -> Planned:
    """Keep a plan, in place of any earlier one. An empty plan is a rest."""
    planner = planner_of(play, downtime_key, key)
    downtime = planner.downtime
    projects = project_lines.open_to(play, downtime, planner.members, planner.plan)
    reading = read_activities(text, {*subjects_of(planner.kinds), *projects})
    require_fit([activity.line for activity in reading.activities], downtime.days)
    work, reading = project_lines.taken_from(
        play, reading, projects, planner.members, downtime.days
    )
    faculty = faculty_for(play, players=planner.owner_id is not None, on_trust=not play.is_gm)
    earlier = planner.plan.lines if planner.plan else ()
    reading = with_headings_settled(play, reading)
    other = tuple(printable(each.text) for each in reading.other)
    lines = lines_meant(play, reading, planner.name, planner.kinds, faculty, earlier)
    warnings = _try_out(play, planner, lines, faculty)
    warnings += project_lines.crowded_day(projects, planner.members[0], work, lines)
    if not planner.crew:
        lines = tuple(_skill_in_full(line, planner.members[0]) for line in lines)
        warnings += _hours_left_waiting(planner.members[0], lines)
    play.records.save(
        DowntimePlan(
            key=key,
            name=planner.name,
            owner_id=planner.owner_id,
            text=text,
            lines=lines,
            crew=planner.crew,
            announced=announced,
            work=work,
            carries_on=carries_on,
            other=other,
        ).replacing(planner.plan and planner.plan.in_force)
    )
    made = f"{planner.name} has a plan for the downtime."
    play.log(Noted(text=made, said=made if planner.owner_id else None), only_for=planner.owner_id)
    play.card(downtime)
    if other != (planner.plan.other if planner.plan else ()) and other and not play.is_gm:
        play.tell_gms(OtherPlans(character=key, name=planner.name, lines=other))
    return Planned(planner, lines, warnings, reading.headings, work, carries_on, other)


def _skill_in_full(line: Line, who: Character) -> Line:
    """So that the player sees which skill the start of a name was taken for."""
    return line if split_type(line.skill)[1] else line.but(skill=subject_of(who, line.skill).title)


def _hours_left_waiting(who: Character, lines: Sequence[Line]) -> list[str]:
    studied = {fold(split_type(line.skill)[0]) for line in lines if not line.upkeep}
    return [
        f"{each.text} still wait for a roll. They are kept until a plan has {each.skill} again. "
        f"To roll them now, add the line: {each.skill}, 1 h, for 1 day"
        for each in unrolled_study(who)
        if fold(each.skill) not in studied
    ]


def _try_out(play: Play, planner: Planner, lines: tuple[Line, ...], faculty: Faculty) -> list[str]:
    """Refuse a plan that nobody can follow, and warn of wasted hours and lost levels."""
    settings, days = settings_of(play), planner.downtime.days
    refusals: list[str] = []
    warnings: list[str | None] = []
    # What a source knows, and which NPCs there are, is for the GM's preview.
    foreseeable = [
        line.studied_alone()
        if not play.is_gm and (line.way.source or line.teacher_needs_sheet)
        else line
        for line in lines
    ]
    kinds = planner.kinds
    for member in kinds:
        try:
            pursuits_of(member, lines, days, faculty)
        except TypeUnknown as unknown:
            near = misspelt_for(member, unknown.title)
            refusals.append(
                f"{unknown} Did you mean {listed(near, 'or')}?" if near else str(unknown)
            )
            continue
        except Refusal as refusal:
            if isinstance(refusal, NumberUnknown) and not planner.crew:
                raise numbers_needed(member, refusal) from None
            refusals.append(str(refusal))
            continue
        pursuits, faults = as_far_as_possible(member, foreseeable, days, faculty, planner.name)
        warnings += faults
        for pursuit in pursuits:
            standing = pursuit.standing
            course = long_course(standing, pursuit.stints, settings, 0)
            warnings.append(ceiling_met(planner.name, standing, course, standing.points))
        if settings.decay:
            warnings += [
                f"{title} is so high that it may decay on any day without use. To keep it, add "
                f"the line: {title}, upkeep"
                for title in left_without_upkeep(member, pursuits, days)
            ]
    if len(refusals) == len(kinds):
        raise Refusal(refusals[0] if refusals else cast.NOBODY_LEFT)
    return [warning for warning in dict.fromkeys([*refusals, *warnings]) if warning]


@on_desk
def _open(play: Play) -> Iterator[DeskItem]:
    for downtime in play.records.shelf(Downtime, OPEN_SHELF):
        roll = roll_call(play, downtime)
        status = f"plans to come: {len(roll.awaited)}" if roll.awaited else "ready to preview"
        name = f"Downtime of {dates_from_now(play).length(downtime.span)}"
        yield DeskItem(address_of(downtime), name, status, downtime.channel_id, not roll.awaited)
