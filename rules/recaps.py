"""The story of a stretch of play, gathered from what one channel was told."""

from collections.abc import Iterable
from functools import singledispatchmethod

from rules.adventures.records import ReadAloud
from rules.calendar.event_news import EventSeen, EventsHeard
from rules.calendar.reports import ChannelDigest, ProjectSeen
from rules.dates.span_dates import SpanDates
from rules.groups.records import GroupOutcome, GroupResult
from rules.knowledge.inquiries import Shared
from rules.learning.events import Digest, StudyTold
from rules.learning.ladder import Change
from rules.marks import CharacterName, Writing
from rules.model import Frozen, Told
from rules.people.news import AbsenceSeen, Fate, Happening, PeopleNews
from rules.points.events import AwardTold, SpendingTold
from rules.research.books import BookReleased
from rules.research.requests import Report
from rules.research.searches import SearchResult
from rules.rolling.calls import CallSeen, SecretShown
from rules.rolling.contests import RollResult
from rules.stores.amounts import Amount, Amounts, summed
from rules.stores.events import GoodsMoved, StoreDigest
from rules.stores.records import COMMON
from rules.tasks.seen import News, TaskNews, WorkSeen

# Every kind that players are told is here or has a case in `_Story.hear`. A test holds that.
NO_PART_OF_THE_STORY = {
    *("roll", "roll.seen", "dice"),  # single rolls
    *("knowledge.knows", "research.shown"),  # told to one player
    *("wait.summons", "wait.answered", "wait.passed", "wait.mentions_set"),  # real time
    # What only asks or begins. Its outcome is told later.
    *("group.posted", "knowledge.party", "research.begun", "downtime.opened"),
    *("points.asked", "project.proposed", "stores.asked"),
    # What came to nothing.
    *("points.declined", "project.declined", "research.dropped", "study.dropped", "retracted"),
    # Bookkeeping, and second looks at what was told.
    *("said", "campaign.gm_changed", "character.rename_told", "character.given"),
    *("downtime.plan_ended", "task.seen", "task.revealed", "recap", "calendar.date_set"),
}
_RETURNS: dict[Fate, bool] = {"well": True, "back": False}  # by whether they were hurt
_FATES_TO_RECALL = ("hurt", "well", "away", "back", "dead", "alive")


class Undertaking(Frozen):
    """A task or a project, as the channel last heard of it."""

    name: Writing
    is_project: bool = False
    elapsed: int = 0
    interval: int = 1
    milestone: Writing = ""  # the latest
    end: News | None = None
    is_over: bool = False  # with no `end`, it was abandoned, cut short or made impossible


class RecapFind(Frozen):
    name: Writing
    text: Writing
    by: CharacterName | None = None
    where: Writing = ""  # a source or a task; empty for something that was remembered


class SkillGrowth(Frozen):
    character: CharacterName
    change: Change


class JointRoll(Frozen):
    """A called roll or a group check."""

    name: Writing
    result: RollResult | None = None  # of them all together, if there is one
    passed: tuple[CharacterName, ...] = ()
    tied: tuple[CharacterName, ...] = ()
    failed: tuple[CharacterName, ...] = ()


class FruitlessSearch(Frozen):
    words: Writing
    by: CharacterName
    source: Writing
    is_over: bool  # it is not there, or there is no more of it


class Recap(Told, stored_as="recap"):
    span: int = 0  # how far the calendar moved
    dates: SpanDates = SpanDates()
    events: tuple[EventSeen, ...] = ()
    undertakings: tuple[Undertaking, ...] = ()
    books: tuple[BookReleased, ...] = ()
    discoveries: tuple[RecapFind, ...] = ()
    growth: tuple[SkillGrowth, ...] = ()
    awards: tuple[AwardTold, ...] = ()
    rolls: tuple[JointRoll, ...] = ()
    searches: tuple[FruitlessSearch, ...] = ()
    read_aloud: tuple[Writing, ...] = ()
    goods: Amounts = ()  # how the common store changed
    people: tuple[Happening, ...] = ()
    is_cut_short: bool = False  # its start was too long ago to read

    @property
    def is_empty(self) -> bool:
        return self == Recap(is_cut_short=self.is_cut_short)


def recap_of(told: Iterable[Told]) -> Recap:
    """`told` is oldest first. Single rolls and bookkeeping are no part of the story."""
    story = _Story()
    for each in told:
        story.hear(each)
    return Recap(
        span=story.span,
        dates=story.dates,
        events=tuple(story.events),
        undertakings=tuple(story.undertakings.values()),
        books=tuple(story.books),
        discoveries=tuple(dict.fromkeys(story.discoveries)),
        growth=tuple(each for each in story.growth.values() if each.change.gain),
        awards=tuple(story.awards),
        people=tuple(story.people),
        rolls=tuple(story.rolls.values()),
        searches=tuple(story.searches.values()),
        read_aloud=tuple(dict.fromkeys(story.read_aloud)),
        goods=summed(story.goods),
    )


class _Story:
    def __init__(self) -> None:
        self.span, self.dates = 0, SpanDates()
        self.events: list[EventSeen] = []
        self.undertakings: dict[str, Undertaking] = {}
        self.books: list[BookReleased] = []
        self.discoveries: list[RecapFind] = []
        self.growth: dict[tuple[str, str], SkillGrowth] = {}
        self.awards: list[AwardTold] = []
        self.people: list[Happening] = []
        self.rolls: dict[str, JointRoll] = {}
        self.called: dict[str, dict[str, RollResult]] = {}  # by call, and then by name
        self.searches: dict[str, FruitlessSearch] = {}
        self.read_aloud: list[str] = []
        self.goods: list[Amount] = []

    @singledispatchmethod
    def hear(self, told: Told) -> None:
        """See NO_PART_OF_THE_STORY."""

    @hear.register
    def _reading(self, told: ReadAloud) -> None:
        self.read_aloud.append(told.text)

    @hear.register
    def _goods(self, told: GoodsMoved) -> None:
        self.goods += told.amounts if told.store.key == COMMON else ()

    @hear.register
    def _stores(self, told: StoreDigest) -> None:
        self.goods += told.report.change if told.report.store.key == COMMON else ()

    @hear.register
    def _work(self, told: WorkSeen) -> None:
        self._worked(told, told.news)

    @hear.register
    def _task_news(self, told: TaskNews) -> None:
        if told.news or told.is_over:
            known = self.undertakings.get(told.key) or Undertaking(name=told.name)
            self._note(told.key, known.but(is_over=told.is_over), told.news)

    @hear.register
    def _calendar(self, told: ChannelDigest) -> None:
        self._passed(told)
        for project in told.projects:
            self._project(project)
        if told.study:
            self._studied(told.study)

    @hear.register
    def _time(self, told: Digest) -> None:
        self._passed(told)
        self._studied(told)

    @hear.register
    def _events(self, told: EventsHeard) -> None:
        self.dates = self.dates.but(almanac=told.almanac)
        self.events += told.events

    def _passed(self, told: ChannelDigest | Digest) -> None:
        """The dates are counted back from the latest, by the latest calendar."""
        self.dates = told.dates.but(start=max(told.dates.start - self.span, 0))
        self.span += told.span

    @hear.register
    def _growth(self, told: StudyTold | SpendingTold) -> None:
        self._grew(told.character, told.change)

    @hear.register
    def _search(self, told: Report) -> None:
        words, by, source = told.begun.words, told.begun.researcher, told.begun.source
        if told.outcome is SearchResult.FOUND:
            self.searches.pop(told.inquiry, None)
            found = RecapFind(name=told.find or words, text=told.answer, by=by, where=source)
            self.discoveries.append(found)
        else:
            is_over = told.outcome is SearchResult.NOT_HERE
            search = FruitlessSearch(words=words, by=by, source=source, is_over=is_over)
            self.searches[told.inquiry] = search

    @hear.register
    def _shared(self, told: Shared) -> None:
        text = "\n".join(told.facts)
        self.discoveries.append(RecapFind(name=told.words, text=text, by=told.character))

    @hear.register
    def _people(self, told: PeopleNews) -> None:
        lasting = (each for each in told.happenings if each.fate in _FATES_TO_RECALL)
        self.people += [each.but(span=None) for each in lasting]

    @hear.register
    def _book(self, told: BookReleased) -> None:
        self.books.append(told)

    @hear.register
    def _award(self, told: AwardTold) -> None:
        self.awards.append(told)

    @hear.register
    def _call(self, told: CallSeen) -> None:
        self._rolled(told.call, told.skill, told)

    @hear.register
    def _secret_shown(self, told: SecretShown) -> None:
        if told.rolls:
            self._rolled(f"shown {len(self.rolls)}", told.rolls[0].skill, told)

    @hear.register
    def _group(self, told: GroupResult | GroupOutcome) -> None:
        """A result after Luck takes the place of the first."""
        is_won = told.rolls.success if isinstance(told, GroupResult) else bool(told.credited)
        result = RollResult.WON if is_won else RollResult.LOST
        key = told.group or f"group {len(self.rolls)}"
        self.rolls[key] = JointRoll(name=told.name, result=result)

    def _rolled(self, key: str, skill: str, told: CallSeen | SecretShown) -> None:
        """A call is told a tap at a time, and each person's last roll stands."""
        results = self.called.setdefault(key, {})
        results |= dict.fromkeys(told.unable, RollResult.LOST)
        results |= {roll.name or "Someone": roll.result for roll in told.rolls}
        if results:
            failed, tied, passed = (
                tuple(name for name in results if results[name] is each) for each in RollResult
            )
            self.rolls[key] = JointRoll(
                name=skill, result=told.result, passed=passed, tied=tied, failed=failed
            )

    def _project(self, project: ProjectSeen) -> None:
        if (project.spent and project.people) or project.news:
            self._worked(project, [dated.news for dated in project.news])
        self._returned(project.absences)
        for lesson in project.lessons:
            self._grew(lesson.character, lesson.change)

    def _worked(self, seen: WorkSeen | ProjectSeen, news: Iterable[News]) -> None:
        """Work after an end means that the end was taken back, as Luck can do."""
        before = self.undertakings.get(seen.task_key)
        now = Undertaking(
            name=seen.task_name,
            is_project=isinstance(seen, ProjectSeen) or bool(before and before.is_project),
            elapsed=seen.elapsed,
            interval=seen.interval,
            milestone=before.milestone if before else "",
        )
        self._note(seen.task_key, now, news)

    def _note(self, key: str, undertaking: Undertaking, news: Iterable[News]) -> None:
        for each in news:
            if each.kind == "goal":
                where = undertaking.name
                self.discoveries.append(RecapFind(name=each.name, text=each.text, where=where))
            elif each.kind == "goods":
                self.goods += each.goods
            elif each.kind == "milestone":
                undertaking = undertaking.but(milestone=each.text)
            elif each.kind in ("done", "lost"):
                undertaking = undertaking.but(end=each)
        self.undertakings[key] = undertaking

    def _returned(self, absences: Iterable[AbsenceSeen]) -> None:
        back = [each for each in absences if each.back_after is not None]
        for fate, was_hurt in _RETURNS.items():
            names = tuple(each.name for each in back if each.was_hurt == was_hurt)
            if names and (news := Happening(fate=fate, names=names)) not in self.people[-2:]:
                self.people.append(news)

    def _studied(self, digest: Digest) -> None:
        self._returned(digest.absences)
        for progress in digest.progress:
            self._grew(progress.character, progress.change)

    def _grew(self, character: str, change: Change) -> None:
        """Several changes to one skill make one, from the first's start to the last's end."""
        if earlier := self.growth.get((character, change.skill)):
            first = earlier.change
            change = change.but(points_before=first.points_before, level_before=first.level_before)
        self.growth[character, change.skill] = SkillGrowth(character=character, change=change)
