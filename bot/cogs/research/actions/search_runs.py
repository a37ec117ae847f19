"""Carrying out a request to search: rolling its dice, and spending its time."""

from dataclasses import dataclass, replace

from bot.cogs.characters.actions import levels, skills
from bot.cogs.research.actions import sources, wording
from bot.core import summons
from bot.core.dates import note_time_used
from bot.core.lookups import existing
from bot.core.play import Play
from rules.characters import Character
from rules.checks import Level
from rules.knowledge.subjects import serving_skill
from rules.model import Event
from rules.research import searches
from rules.research.requests import (
    Discovery,
    HelperTold,
    KnownSearch,
    Report,
    Request,
    SearchBegun,
    SearchDropped,
    Searched,
    SearchRolled,
    inquiry_key,
    ruling_on,
)
from rules.research.searches import RESEARCH, Reader, Search, SearchResult, Session, Working
from rules.research.sources import Source
from rules.research.topics import SourceTopic
from rules.text.asides import tellable
from rules.text.names import key_for


@dataclass(frozen=True)
class SearchRun:
    """One sitting with a source: its request, and all that this refers to as it is now."""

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
    def is_untrained(self) -> bool:
        """Whether they search alone and lack Research. It goes by their sheet, not by the dice."""
        is_alone = not (self.request.helpers or self.request.by_group)
        return is_alone and not levels.best_trained(self.researcher, RESEARCH)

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


def run_for(play: Play, request: Request) -> SearchRun | None:
    """None while the topic is new to the source."""
    gone = f"{request.begun.source} has been deleted. See /source list."
    source = existing(play, Source, request.source, gone)
    taken_for = play.records.get(SourceTopic, request.topic) if request.topic else None
    topic = taken_for or sources.topic_meant(play, source, request.begun.words)
    if topic is None:
        return None
    own, *others = _searches_of(play, topic, [request.character, *request.helpers])
    search = searches.search_of_group(own, others)
    reader = reader_of(play, source, request.character)
    gone = f"{request.begun.researcher} has been deleted. Tap Set aside."
    researcher = existing(play, Character, request.character, gone)
    return SearchRun(request, source, researcher, reader, topic, search)


def _searches_of(play: Play, topic: SourceTopic, character_keys: list[str]) -> list[Search]:
    blanks = [searches.new_search(topic, key) for key in character_keys]
    begun = {each.key: each for each in play.records.many(Search, [b.key for b in blanks])}
    return [begun.get(blank.key, blank) for blank in blanks]


def players_in(play: Play, request: Request) -> dict[int, Character]:
    """Each player who has a character in a search, with the first such character."""
    everyone = play.records.many(Character, [request.character, *request.helpers])
    players: dict[int, Character] = {}
    for who in everyone:
        if who.owner_id:
            players.setdefault(who.owner_id, who)
    return players


def is_for_gm_only(play: Play, request: Request) -> bool:
    return request.private and not players_in(play, request)


def would_leak(play: Play, request: Request, source: Source) -> bool:
    """Whether its result would name a hidden source to a player who has not found it."""
    if not request.private:
        return source.hidden
    return not all(source.is_known_to([who.key]) for who in players_in(play, request).values())


def rolled(play: Play, run: SearchRun) -> SearchRun:
    """The run with its dice, which are rolled only if its search has none yet."""
    request, search, who = run.request, run.search, run.researcher
    if not search.needs_dice(run.topic):
        return run
    everyone = [who, *play.records.many(Character, request.helpers)]
    subjects = {each: _best_level(play, everyone, each) for each in run.topic.subjects or ()}
    readers = [reader_of(play, run.source, each.key) for each in everyone]
    familiar = any(reader.familiar_with(run.source) for reader in readers)
    attempt = searches.start_attempt(
        request.research, subjects, familiar, play.dice, request.rolled
    )
    entered = request.rolled is not None and not request.by_group
    attempt = attempt.but(entered=entered, by_group=request.by_group, passes=request.passes)
    search = search.but(attempt=attempt)
    play.records.save(search)
    run = replace(run, search=search)
    play.log(SearchRolled(begun=request.begun, working=run.working), channel_id=request.channel_id)
    return run


def _best_level(play: Play, everyone: list[Character], subject: str) -> Level | None:
    """Asking a researcher which of their skills to use would give the subject away."""
    found = (skills.best_level(play, who, serving_skill(who, subject)) for who in everyone)
    return max(filter(None, found), key=lambda level: level.value, default=None)


def settle(play: Play, run: SearchRun) -> Request:
    """Spend the time, and tell the researcher what came of it."""
    request, source, session = run.request, run.source, run.session
    report = _report(play, run)
    spent = report.in_all if session.outcome is SearchResult.NOTHING_YET else 0
    play.records.save(
        _as_heard(session.search, run.search, request),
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
    for who in (run.researcher, *play.records.many(Character, request.helpers)):
        reader = reader_of(play, source, who.key)
        if who is not run.researcher:
            reader = reader.helping_with(report.inquiry, unfinished=bool(spent))
        play.records.save(reader.after(session.seconds, source, request.asked_at))
        if who.owner_id:
            key, what = key_for("searching", who.key), f"A search of {source.name}"
            note_time_used(play, key, what, session.seconds, is_work=False)
        if session.outcome is not SearchResult.NOTHING_YET:
            _note_discovery(play, who.key, run, report)
            _note_subjects_used(play, who, run.search)
            if who.key == run.search.character or _share_result(play, who, run):
                wording.close_searches(play, source, run.topic, who.key)
    result = Searched(
        report=report,
        ruling=ruling_on(run.topic, source),
        working=run.working,
        gm_only=is_for_gm_only(play, request),
    )
    tell(play, request, run.researcher, result)
    request = request.but(result=result)
    sources.close_request(play, request)
    return request


def _as_heard(after: Search, before: Search, request: Request) -> Search:
    if after.results == before.results:
        return after
    return after.but(is_public=not request.private and (before.is_public or not before.results))


def tell(play: Play, request: Request, researcher: Character | None, event: Event) -> None:
    """Log an event, and tell the table or, for a private search, the players who are in it."""
    if not request.private:
        play.announce(event, channel_id=request.channel_id)
        if play.is_gm and not request.by_gm and event.told():
            summons.note_answer(play, players_in(play, request), request.channel_id)
        return
    players, told = players_in(play, request), event.told()
    first = (researcher and researcher.owner_id) or next(iter(players), play.caller.user_id)
    play.log(event, channel_id=request.channel_id, only_for=first)
    for player, who in players.items():
        if player != first and isinstance(told, Report | SearchBegun | SearchDropped):
            also = HelperTold(helper=who.name, shown=told)
            play.log(also, channel_id=request.channel_id, only_for=player)
        if told and player != play.caller.user_id:
            play.tell(player, told)


def _report(play: Play, run: SearchRun) -> Report:
    request, topic, (outcome, seconds, _) = run.request, run.topic, run.session
    key = inquiry_key(request.source, request.character, request.begun.words)
    earlier = play.records.get(KnownSearch, key)
    if earlier and earlier.private and request.by_group and not request.private:
        earlier = None  # the table does not hear of hours that were spent in private
    report = Report(
        begun=request.begun,
        inquiry=key,
        outcome=outcome,
        seconds=seconds,
        in_all=seconds + (earlier.spent if earlier else 0),
        closed=run.time_left == seconds,
        helpers=len(request.helpers),
        is_untrained=run.is_untrained and run.researcher.owner_id is not None,
    )
    if outcome is SearchResult.NOTHING_YET:
        return report
    find = run.working.find
    if find is None:
        return report.but(after_others=bool(run.search.found))
    return report.but(
        find=tellable(find.name) if find in topic.series else None,
        answer=tellable(find.answer),
        may_be_more=topic.may_hide_more,
        leads_to=_bring_to_light(play, run),
    )


def _bring_to_light(play: Play, run: SearchRun) -> str | None:
    name = run.topic.reveals
    source = play.records.get(Source, key_for(name)) if name else None
    if source is None or is_for_gm_only(play, run.request):
        return None
    if run.request.private:
        sources.let_know(play, name, [run.request.character, *run.request.helpers])
    else:
        play.records.save(source.but(hidden=False))
    return source.name


def _share_result(play: Play, helper: Character, run: SearchRun) -> bool:
    """A member need not search again for what their group found. False if they were past it."""
    (own,) = _searches_of(play, run.topic, [helper.key])
    if own.next_find(run.topic) != run.working.find:
        return False
    ended = searches.search_for(None, run.working, own).search
    play.records.save(_as_heard(ended, own, run.request))
    return True


def _note_subjects_used(play: Play, who: Character, search: Search) -> None:
    """Only when a search ends: rust that cleared sooner would give the subject away."""
    for subject in search.attempt.subjects if search.attempt else ():
        if subject.roll and (level := _best_level(play, [who], subject.skill)):
            levels.note_use(play, who, level)


def _note_discovery(play: Play, character_key: str, run: SearchRun, report: Report) -> None:
    """One find is one note, under the words that first turned it up."""
    known = wording.discoveries_of(play, run.source, run.topic, character_key)
    earlier = next((each for each in known if _what(each.report) == _what(report)), None)
    key = key_for(character_key, report.begun.source, report.begun.words, _what(report))
    if earlier:
        key, report = earlier.key, report.but(begun=earlier.report.begun)
    if earlier and not report.seconds:  # told again: only the answer can be news
        report = report.but(seconds=earlier.report.seconds, in_all=earlier.report.in_all)
    order = play.caller.interaction_id
    play.records.save(Discovery(key=key, character=character_key, report=report, order=order))


def _what(report: Report) -> str:
    return report.find or ("no more" if report.after_others else "")
