"""The story of a stretch of play, gathered from what one channel was told."""

from collections.abc import Iterable

from rules.calendar.reports import ChannelDigest, ProjectSeen
from rules.knowledge.inquiries import Shared
from rules.learning.events import Digest, StudyTold
from rules.learning.ladder import Change
from rules.marks import CharacterName, Writing
from rules.model import Frozen, Told
from rules.points.events import AwardTold, SpendingTold
from rules.research.books import BookReleased
from rules.research.requests import Report
from rules.research.searches import SearchResult
from rules.tasks.seen import News, TaskNews, WorkSeen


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


class Recap(Told, stored_as="recap"):
    span: int = 0  # how far the calendar moved
    undertakings: tuple[Undertaking, ...] = ()
    books: tuple[BookReleased, ...] = ()
    discoveries: tuple[RecapFind, ...] = ()
    growth: tuple[SkillGrowth, ...] = ()
    awards: tuple[AwardTold, ...] = ()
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
        undertakings=tuple(story.undertakings.values()),
        books=tuple(story.books),
        discoveries=tuple(dict.fromkeys(story.discoveries)),
        growth=tuple(each for each in story.growth.values() if each.change.gain),
        awards=tuple(story.awards),
    )


class _Story:
    def __init__(self) -> None:
        self.span = 0
        self.undertakings: dict[str, Undertaking] = {}
        self.books: list[BookReleased] = []
        self.discoveries: list[RecapFind] = []
        self.growth: dict[tuple[str, str], SkillGrowth] = {}
        self.awards: list[AwardTold] = []

    def hear(self, told: Told) -> None:
        match told:
            case WorkSeen():
                self._worked(told, told.news)
            case TaskNews(news=news) if news or told.is_over:
                known = self.undertakings.get(told.key) or Undertaking(name=told.name)
                self._note(told.key, known.but(is_over=told.is_over), news)
            case ChannelDigest():
                self.span += told.span
                for project in told.projects:
                    self._project(project)
                if told.study:
                    self._studied(told.study)
            case Digest():
                self.span += told.span
                self._studied(told)
            case StudyTold() | SpendingTold():
                self._grew(told.character, told.change)
            case Report(outcome=SearchResult.FOUND, begun=begun):
                name, by = told.find or begun.words, begun.researcher
                self.discoveries.append(
                    RecapFind(name=name, text=told.answer, by=by, where=begun.source)
                )
            case Shared():
                text = "\n".join(told.facts)
                self.discoveries.append(RecapFind(name=told.words, text=text, by=told.character))
            case BookReleased():
                self.books.append(told)
            case AwardTold():
                self.awards.append(told)

    def _project(self, project: ProjectSeen) -> None:
        if project.spent or project.news:
            self._worked(project, [dated.news for dated in project.news])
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
            elif each.kind == "milestone":
                undertaking = undertaking.but(milestone=each.text)
            elif each.kind in ("done", "lost"):
                undertaking = undertaking.but(end=each)
        self.undertakings[key] = undertaking

    def _studied(self, digest: Digest) -> None:
        for progress in digest.progress:
            self._grew(progress.character, progress.change)

    def _grew(self, character: str, change: Change) -> None:
        """Several changes to one skill make one, from the first's start to the last's end."""
        if earlier := self.growth.get((character, change.skill)):
            first = earlier.change
            change = change.but(points_before=first.points_before, level_before=first.level_before)
        self.growth[character, change.skill] = SkillGrowth(character=character, change=change)
