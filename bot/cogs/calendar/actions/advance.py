"""Previewing and playing a span of time: projects, study, rust and decay, all together."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from bot.cogs.calendar.actions import events, snapshot
from bot.cogs.calendar.actions.spans import Outlook, SpanReport, SpanToPlay, Ticket
from bot.cogs.characters.actions import cast
from bot.cogs.learning.actions import downtime as downtimes
from bot.cogs.learning.actions.active_plans import (
    Following,
    following,
    require_few_rolls,
    settle_plans,
)
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.stores.actions import spans as stores
from bot.cogs.tasks.actions import manual_hours, races, saving, setbacks
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.dates import dates_from_now
from bot.core.play import Play
from rules.caching import cached_property
from rules.calendar.absences import states_in
from rules.calendar.concerns import concerns_of
from rules.calendar.engine import PlayedSpan, play_span
from rules.calendar.expectations import expect
from rules.calendar.projects import could_be_project, days_in, set_up_only
from rules.calendar.reports import ProjectReport, ProjectsWorked
from rules.calendar.snapshot import CalendarSnapshot, require_playable
from rules.campaigns import CAMPAIGN_SHELF, Clock
from rules.characters import Character, Crew
from rules.dates.almanac import Almanac
from rules.dates.hours_used import TimeUsed
from rules.learning.downtime import OPEN_SHELF, Downtime, DowntimePlan
from rules.learning.events import TimePassed
from rules.model import Record
from rules.spans import DAY
from rules.stores.upkeep import Upkeep
from rules.tasks.task import Task
from rules.text.names import key_for
from rules.training import Training


class TimeAhead:
    """It is made for one action, before the clock has moved."""

    def __init__(self, play: Play, to_play: SpanToPlay) -> None:
        self.play, self.to_play = play, to_play
        is_downtime = to_play.downtime is not None
        self.plans = play.records.all(DowntimePlan) if is_downtime else snapshot.running_plans(play)

    @cached_property
    def _following(self) -> Following:
        return following(self.play, self.plans)

    @cached_property
    def _projects(self) -> list[Task]:
        return snapshot.projects(self.play)

    @cached_property
    def _snapshot(self) -> CalendarSnapshot:
        """With everyone, since anyone's skills may rust or decay."""
        play, span = self.play, self.to_play.span
        everyone = play.records.all(Character)
        whole = snapshot.snapshot_with(play, self._following, self._projects, everyone)
        require_playable(whole, span)
        require_few_rolls(self._following, span)
        play.expect_steps(span // DAY * (len(whole.projects) + len(whole.people)))
        return whole

    @cached_property
    def ticket(self) -> Ticket:
        """A roll by hand does not put a preview out of date. A change of crew or of sheet does."""
        play, span, downtime = self.play, self.to_play.span, self.to_play.downtime
        projects = map(set_up_only, self._projects)
        approved: list[Record] = [settings_of(play), *self.plans, *projects, *self._sheets()]
        approved += play.records.all(Upkeep)
        approved += [*play.records.shelf(Almanac, CAMPAIGN_SHELF), *events.all_of(play)]
        previewed = repr((play.now, span, [record.model_dump_json() for record in approved]))
        terms = hashlib.blake2b(previewed.encode(), digest_size=6).hexdigest()
        moment = key_for(play.now, downtime and downtime.key)[:5]  # a button holds 100 characters
        return Ticket(0 if downtime else span, moment, terms)

    def _sheets(self) -> list[Character]:
        """Of the party and of all who work or study, without the notes of use that rolls change."""
        play, untrained = self.play, Training()
        busy = snapshot.busy_people(play, self._following, self._projects)
        people = {each.key: each for each in cast.party(play) + play.records.many(Character, busy)}
        return [people[key].but(training=untrained) for key in sorted(people)]

    def foresee(self) -> Outlook:
        """This changes nothing, and rolls no dice."""
        play, span, downtime = self.play, self.to_play.span, self.to_play.downtime
        expected = expect(self._snapshot, span, partial(play.expect_steps, 0))
        warnings = [*self._following.warnings, *self._lost_projects()]
        if not downtime and span >= DAY and play.records.shelf(Downtime, OPEN_SHELF):
            warnings.append(
                "A downtime is open. Its time passes when you approve it, on top of this."
            )
        crews = self._crews_for_hire() if self._snapshot.projects else []
        goods = stores.account_of(play, expected.goods, self._snapshot.dates)
        agenda, days = self._snapshot.agenda(), expected.days
        names = {event.key: event.name for event in self._snapshot.events}
        return Outlook(
            dates=dates_from_now(play),
            comings=agenda.comings(days),
            events_lack=[(names[key], lack) for key, lack in expected.goods.events_lacked],
            rest_days=days - agenda.working_days(0, days) if expected.busy_until else 0,
            span=span,
            ticket=self.ticket,
            preview=expected.study,
            warnings=warnings,
            roll=downtimes.roll_call(play, downtime) if downtime else None,
            expected=expected if (self._snapshot.projects or goods) and expected.days else None,
            concerns=concerns_of(self._snapshot, expected, crews),
            off_calendar=self._off_calendar(),
            people=states_in(self._snapshot),
            stores=goods,
            other_plans=[plan for plan in self.plans if plan.other],
        )

    def live(self) -> SpanReport:
        play, to_play, before = self.play, self.to_play, self._snapshot
        ticket, off_calendar = self.ticket, self._off_calendar()
        played = play_span(
            before,
            to_play.span,
            play.dice,
            until_news=to_play.until_news,
            on_day=to_play.on_day,
            on_stock=to_play.on_stock,
            keep=partial(play.records.save, packed=True),
        )
        manual_hours.keep_only(play, played.handwork)
        projects = [(self._keep(task, played), report) for task, report in played.projects]
        left = to_play.span - played.span
        settle_plans(play, self.plans, played.routines, is_over=not left)
        if downtime := to_play.downtime:
            play.records.save(downtime.but(span=left) if left else downtime.but(is_open=False))
            play.card(downtime)
        followed = {routine.plan_key for routine in before.routines.values()}
        passed = TimePassed(
            downtime=downtime is not None and not left,
            span=played.span,
            dates=before.dates,
            now=before.now + played.span,
            progress=tuple(played.progress),
            unlisted=played.unlisted,
            rusting=tuple(played.rusting),
            absences=tuple(played.absences),
            announced=tuple(p.name for p in self.plans if p.announced and p.key in followed),
        )
        play.records.save(Clock(seconds=passed.now))
        play.records.delete(*play.records.all(TimeUsed, only=lambda each: each.until <= passed.now))
        self._announce(passed, projects)
        goods = stores.settle(play, played.goods, before.dates, self._home)
        comings = before.agenda().comings(days_in(before.now, played.span))
        lacked = dict(played.goods.events_lacked)
        came = events.bring_on(play, comings, before.now // DAY, self._home, lacked)
        events.clear_away(play)
        return SpanReport(
            ticket=TimeAhead(play, SpanToPlay(left, downtime)).ticket if left else ticket,
            passed=passed,
            came=came,
            projects=projects,
            stores=goods,
            rivals=[rival for task, _ in projects for rival in races.rivals_of(play, task)],
            left=left,
            off_calendar=off_calendar,
            is_part_of_a_day=bool(before.projects) and not days_in(before.now, played.span),
        )

    @property
    def _home(self) -> int:
        """The channel that hears of study and events."""
        downtime = self.to_play.downtime
        return downtime.channel_id if downtime else self.play.caller.channel_id

    def _announce(self, passed: TimePassed, projects: list[tuple[Task, ProjectReport]]) -> None:
        """One digest for each channel, so that none hears of another's work."""
        play, home = self.play, self._home
        by_channel: dict[int, list[ProjectReport]] = defaultdict(list, {home: []})
        for project, report in projects:
            by_channel[project.channel_id].append(report)
        for channel_id, reports in by_channel.items():
            study = passed if channel_id == home else None
            worked = ProjectsWorked(
                span=passed.span, projects=tuple(reports), passed=study, dates=passed.dates
            )
            play.announce(worked if reports else passed, channel_id=channel_id)

    def _keep(self, project: Task, played: PlayedSpan) -> Task:
        """Save a project that the clock has worked, with all that follows from that.

        If it has ended, `played.finishers` has its people as they were on that day.
        """
        project = saving.save(self.play, project, played.finishers.get(project.key))
        if project.awaits_setback:  # mild ones are in the account of the span
            self.play.tell_gms(setbacks.due(project))
        return project

    def _crews_for_hire(self) -> list[Crew]:
        """A rival's crew is on no project, but it is not idle."""
        rivals = unfinished(self.play, only=lambda task: task.race)
        racing = {worker.character for rival in rivals for worker in rival.workers}
        return [crew for crew in self.play.records.all(Crew) if not racing.issuperset(crew.members)]

    def _off_calendar(self) -> list[Task]:
        if not days_in(self.play.now, self.to_play.span):
            return []
        return unfinished(self.play, only=could_be_project)

    def _lost_projects(self) -> Iterator[str]:
        keys = {project.key for project in self._snapshot.projects}
        for plan in self.plans:
            for line in plan.work:
                if line.project not in keys:
                    yield f"{plan.name} plans to work on {line.name}, which is not on the calendar."
