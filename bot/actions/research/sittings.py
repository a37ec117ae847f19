"""Carrying out a request to search: rolling its dice, and spending its time."""

from dataclasses import dataclass, replace

from bot.actions import levels, skills
from bot.actions.play import Play
from bot.actions.research import sources
from rules.characters import Character
from rules.checks import Level
from rules.errors import Refusal
from rules.knowledge.subjects import serving_skill
from rules.model import Event
from rules.names import key_for
from rules.research import searches
from rules.research.requests import (
    Discovery,
    KnownSearch,
    Report,
    Request,
    Searched,
    SearchRolled,
    inquiry_key,
    ruling_on,
)
from rules.research.searches import Reader, Search, SearchResult, Session, Working
from rules.research.sources import Source
from rules.research.topics import SourceTopic


@dataclass(frozen=True)
class Sitting:
    """A request, with everything that it refers to as it is now."""

    request: Request
    source: Source
    researcher: Character
    reader: Reader
    topic: SourceTopic
    search: Search

    @property
    def needs_subject(self) -> bool:
        return self.topic.subjects is None and self.search.needs_dice(self.topic)

    @property
    def time_left(self) -> int | None:
        return self.reader.time_left(self.source, self.request.asked_at)

    @property
    def working(self) -> Working:
        return searches.work_out(self.source, self.topic, self.search)

    @property
    def session(self) -> Session:
        allowed = searches.time_allowed(self.request.begun.budget, self.time_left)
        return searches.search_for(allowed, self.working, self.search)

    @property
    def unknown_levels(self) -> list[str]:
        """Subjects that the researcher, who has no full sheet, has never been asked about."""
        subjects = (self.topic.subjects or ()) if self.search.needs_dice(self.topic) else ()
        who = self.researcher
        return [each for each in subjects if skills.was_never_asked(who, serving_skill(who, each))]


def reader_of(play: Play, source: Source, character_key: str) -> Reader:
    blank = searches.new_reader(source.key, character_key)
    return play.records.get(Reader, blank.key) or blank


def researcher_of(play: Play, request: Request) -> Character:
    researcher = play.records.get(Character, request.character)
    if researcher is None:
        raise Refusal(f"{request.begun.researcher} has been deleted. Tap Set aside.")
    return researcher


def sitting_for(play: Play, request: Request) -> Sitting | None:
    """None while the topic is new to the source."""
    source = play.records.get(Source, request.source)
    if source is None:
        raise Refusal(f"{request.begun.source} has been deleted. See /source list.")
    taken_for = play.records.get(SourceTopic, request.topic) if request.topic else None
    topic = taken_for or sources.topic_in(play, source, request.begun.words)
    if topic is None:
        return None
    blank = searches.new_search(topic, request.character)
    search = play.records.get(Search, blank.key) or blank
    reader = reader_of(play, source, request.character)
    return Sitting(request, source, researcher_of(play, request), reader, topic, search)


def rolled(play: Play, sitting: Sitting) -> Sitting:
    """The sitting with its dice, which are rolled only if its search has none yet."""
    request, search, who = sitting.request, sitting.search, sitting.researcher
    if not search.needs_dice(sitting.topic):
        return sitting
    everyone = [who, *play.records.many(Character, request.helpers)]
    subjects = {each: _best_level(play, everyone, each) for each in sitting.topic.subjects or ()}
    readers = [reader_of(play, sitting.source, each.key) for each in everyone]
    familiar = any(reader.familiar_with(sitting.source) for reader in readers)
    attempt = searches.start_attempt(
        request.research, subjects, familiar, play.dice, request.rolled
    )
    entered = request.rolled is not None and not request.by_group
    attempt = attempt.but(entered=entered, by_group=request.by_group, passes=request.passes)
    search = search.but(attempt=attempt)
    play.records.save(search)
    sitting = replace(sitting, search=search)
    play.log(
        SearchRolled(begun=request.begun, working=sitting.working), channel_id=request.channel_id
    )
    return sitting


def _best_level(play: Play, everyone: list[Character], subject: str) -> Level | None:
    """Asking a researcher which of their skills to use would give the subject away."""
    found = (skills.best_level(play, who, serving_skill(who, subject)) for who in everyone)
    return max(filter(None, found), key=lambda level: level.value, default=None)


def settle(play: Play, sitting: Sitting) -> Request:
    """Spend the time, and tell the researcher what came of it."""
    request, source, session = sitting.request, sitting.source, sitting.session
    report = _report(play, sitting)
    spent = report.in_all if session.outcome is SearchResult.NOTHING_YET else 0
    play.records.save(
        session.search,
        KnownSearch(
            key=report.inquiry,
            source=source.key,
            character=request.character,
            begun=request.begun,
            channel_id=request.channel_id,
            subject=request.subject,
            private=request.private,
            helpers=request.helpers,
            spent=spent,
        ),
    )
    for who in (sitting.researcher, *play.records.many(Character, request.helpers)):
        reader = reader_of(play, source, who.key)
        if who is not sitting.researcher:
            reader = reader.helping_with(report.inquiry, unfinished=bool(spent))
        play.records.save(reader.after(session.seconds, source, request.asked_at))
        if session.outcome is not SearchResult.NOTHING_YET:
            _note_discovery(play, who.key, report)
            _note_subjects_used(play, who, sitting.search)
            if who is not sitting.researcher:
                _share_result(play, who, sitting)
    result = Searched(
        report=report,
        ruling=ruling_on(sitting.topic, source),
        working=sitting.working,
        gm_only=request.private and sitting.researcher.owner_id is None,
    )
    tell(play, request, sitting.researcher, result)
    request = request.but(result=result)
    sources.close_request(play, request)
    return request


def tell(play: Play, request: Request, researcher: Character | None, event: Event) -> None:
    """Log an event, and tell the table or, for a private search, just the researcher's player."""
    owner_id = researcher.owner_id if researcher else None
    if not request.private:
        play.announce(event, channel_id=request.channel_id)
        return
    play.log(event, channel_id=request.channel_id, only_for=owner_id or play.caller.user_id)
    if owner_id and owner_id != play.caller.user_id and (told := event.told()):
        play.tell(owner_id, told)


def _report(play: Play, sitting: Sitting) -> Report:
    request, topic, (outcome, seconds, _) = sitting.request, sitting.topic, sitting.session
    key = inquiry_key(request.source, request.character, request.begun.words)
    earlier = play.records.get(KnownSearch, key)
    report = Report(
        begun=request.begun,
        inquiry=key,
        outcome=outcome,
        seconds=seconds,
        in_all=seconds + (earlier.spent if earlier else 0),
        closed=sitting.time_left == seconds,
        helpers=len(request.helpers),
    )
    if outcome is SearchResult.NOTHING_YET:
        return report
    find = sitting.working.find
    if find is None:
        return report.but(after_others=bool(sitting.search.found))
    return report.but(
        find=find.name if find in topic.series else None,
        answer=find.answer,
        may_be_more=topic.may_hide_more,
        leads_to=_bring_to_light(play, sitting),
    )


def _bring_to_light(play: Play, sitting: Sitting) -> str | None:
    name = sitting.topic.reveals
    source = play.records.get(Source, key_for(name)) if name else None
    if source is None or (sitting.request.private and sitting.researcher.owner_id is None):
        return None
    play.records.save(source.but(hidden=False))
    return source.name


def _share_result(play: Play, helper: Character, sitting: Sitting) -> None:
    """A helper need not search again for what their group found or ruled out."""
    blank = searches.new_search(sitting.topic, helper.key)
    own = play.records.get(Search, blank.key) or blank
    if own.next_find(sitting.topic) == sitting.working.find:
        play.records.save(searches.search_for(None, sitting.working, own).search)


def _note_subjects_used(play: Play, who: Character, search: Search) -> None:
    """Only when a search ends: rust that cleared sooner would give the subject away."""
    for subject in search.attempt.subjects if search.attempt else ():
        if subject.roll and (level := _best_level(play, [who], subject.skill)):
            levels.note_use(play, who, level)


def _note_discovery(play: Play, character_key: str, report: Report) -> None:
    what = report.find or ("no more" if report.after_others else "")
    key = key_for(character_key, report.begun.source, report.begun.words, what)
    earlier = play.records.get(Discovery, key)
    if earlier and not report.seconds:  # told again: only the answer can be news
        report = report.but(seconds=earlier.report.seconds, in_all=earlier.report.in_all)
    order = play.caller.interaction_id
    play.records.save(Discovery(key=key, character=character_key, report=report, order=order))
