"""The GM's card for a request to search, and each decision that it offers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cogs.characters.actions import levels
from bot.cogs.research.actions import planting, search_runs, sources
from bot.cogs.research.actions.search_runs import SearchRun
from bot.cogs.research.actions.subjects import named_by_gm
from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from readers.sources import entries
from rules.characters import Character
from rules.checks import checked_total
from rules.errors import Refusal
from rules.knowledge.commonness import read_commonness
from rules.model import Noted
from rules.research.names import is_misspelling
from rules.research.requests import WAITING_SHELF, Request, Ruling, SearchDropped
from rules.research.sources import Source
from rules.research.topics import (
    MAX_TOPIC_SUBJECTS,
    SourceTopic,
    new_topic,
    roll_presence,
    subjects_in,
)
from rules.spans import read_span, span_text
from rules.text.names import key_for
from storage.records import address_of

HERE, ABSENT, NO_SUBJECT = "here", "absent", "none"


@dataclass(frozen=True)
class Card:
    request: Request
    source: Source | None = None  # None once it is settled, or if it can only be set aside
    run: SearchRun | None = None  # None while the topic is new
    near: Sequence[SourceTopic] = ()


def card(play: Play, request: Request) -> Card:
    play.require_gm()
    if request.result:
        return Card(request, near=_perhaps_meant(play, request, request.result.ruling))
    if not request.is_waiting or not play.records.get(Character, request.character):
        return Card(request)
    source = sources.source_at(play, request.source)
    if run := search_runs.run_for(play, request):
        return Card(request, source, run)
    near = sources.topics_near(play, source, request.begun.words)
    return Card(request, source, near=near)


def _perhaps_meant(play: Play, request: Request, ruling: Ruling) -> list[SourceTopic]:
    """A source that answers itself cannot stop for a misspelling: the wait would give the topic
    away. So the GM hears of it afterwards."""
    source = play.records.get(Source, request.source)
    if request.by_gm or not (source and source.answers_itself):
        return []
    if ruling.present and not ruling.presence:  # they hit on one that was planted
        return []
    words = request.begun.words
    return [
        topic
        for topic in sources.topics_near(play, source, words)
        if topic.present and topic.name != ruling.topic
        if any(is_misspelling(words, name) for name in topic.names)
    ]


def card_at(play: Play, key: str) -> Card:
    return card(play, _waiting(play, key))


@on_desk
def _waiting_requests(play: Play) -> Iterator[DeskItem]:
    for request in play.records.shelf(Request, WAITING_SHELF):
        begun = request.begun
        yield DeskItem(
            address_of(request),
            f"Research: {begun.words}",
            f"{begun.researcher} in {begun.source}",
            request.channel_id,
            needs_decision=True,
        )


def roll_if_ready(play: Play, request: Request) -> None:
    """Roll as soon as nothing is missing, so that the card can show the whole working."""
    run = search_runs.run_for(play, request)
    if run and not run.needs_subject and not run.unknown_levels:
        search_runs.rolled(play, run)


def finish(play: Play, run: SearchRun) -> Request:
    levels.require_stats(run.researcher, run.unknown_levels)
    request = run.request
    if request.rolled is not None and not run.search.needs_dice(run.topic):
        run = _with_fresh_dice(run)
    return search_runs.settle(play, search_runs.rolled(play, run))


def _with_fresh_dice(run: SearchRun) -> SearchRun:
    """A group may take over one person's search, and keeps its hours. Nothing else rerolls."""
    if not run.request.by_group:
        raise Refusal("This search has its roll already, or needs none. Leave the dice out.")
    if run.search.attempt and run.search.attempt.by_group:
        raise Refusal("A group has rolled for this search already. Tap Keep looking to go on.")
    return replace(run, search=run.search.but(attempt=None))


def release(play: Play, key: str) -> Card:
    run = search_runs.run_for(play, _waiting(play, key))
    if run is None or run.search.needs_dice(run.topic):
        return card_at(play, key)  # the source has changed since the card was drawn
    return _redrawn(play, finish(play, run))


def roll(play: Play, key: str) -> Card:
    """Roll a search that lacked a level, or whose topic was decided after it was asked for."""
    request = _waiting(play, key)
    if run := search_runs.run_for(play, request):
        levels.require_stats(run.researcher, run.unknown_levels)
    return _carry_on(play, request)


def decide(play: Play, key: str, values: Mapping[str, str]) -> Card:
    """Give a new topic its subjects and roll its presence, or say outright whether it is there."""
    request = _waiting(play, key)
    source = sources.source_at(play, request.source)
    subjects = _subjects(play, source, values.get("subject", ""), values.get("others", ""))
    answer = entries.read_answer(values.get("answer", ""))
    if run := search_runs.run_for(play, request):
        if not run.needs_subject:
            raise Refusal("That topic has been decided meanwhile. Open its card again from /gm.")
        topic = run.topic.but(subjects=subjects, answer=answer or run.topic.answer)
    else:
        topic = new_topic(source, request.begun.words).but(subjects=subjects, answer=answer)
        topic = _with_presence(play, source, topic, values.get("commonness", ""))
    planting.decide(play, source, topic, request.channel_id)
    return _carry_on(play, request)


def _with_presence(play: Play, source: Source, topic: SourceTopic, picked: str) -> SourceTopic:
    """A written answer means that it is there, unless the GM rules it out or calls for a roll."""
    if picked in (HERE, ABSENT):
        return topic.but(present=picked == HERE)
    can_roll = any(map(source.subjects_covering, topic.subjects or ()))
    if topic.answer and not (picked and can_roll):
        return topic.but(present=True)
    return roll_presence(source, topic, read_commonness(picked or "0"), play.dice)


def overrule(play: Play, key: str, *, present: bool) -> Card:
    """Say that a topic is there after all, or is not. The researcher's dice are kept."""
    play.require_gm()
    request = play.records.get(Request, key)
    if request is None or not (request.is_waiting or (present and request.was_ruled_out)):
        raise Refusal("That search has been settled or undone. See /log.")
    run = search_runs.run_for(play, request)
    if run is None or run.topic.present == present:
        return card(play, request)
    topic = run.topic.but(present=present, modifier=0, presence=None)
    planting.decide(play, run.source, topic, request.channel_id)
    if result := request.result:  # they were told that it is not here, and have spent the hours
        work = result.working
        play.records.save(run.search.but(attempt=work.attempt, spent=work.needed, exhausted=False))
        request = request.but(result=None, rolled=None)
        play.records.save(request)
        return _redrawn(play, request)  # so that the answer can be written before it is released
    return _carry_on(play, request)


def take_for(play: Play, key: str, topic_key: str) -> Card:
    """The researcher's words are another name for a topic that is already decided."""
    request = _waiting(play, key)
    if search_runs.run_for(play, request):
        raise Refusal("That topic has been decided meanwhile. Open its card again from /gm.")
    found = planting.planted_at(play, topic_key)
    words, request = request.begun.words, request.but(topic=topic_key)
    sources.save_topics(play, found.source, [found.topic.also_called(words)])
    play.records.save(request)
    _note(play, request, f"Took {words} for {found.topic.name} in {found.source.name}.")
    sources.redraw_cards(play, found.source)
    return _carry_on(play, request)


def adjust(play: Play, key: str, values: Mapping[str, str]) -> Card:
    """Override the time that the search needs, write the answer, or enter real dice."""
    request = _waiting(play, key)
    run = search_runs.run_for(play, request)
    if run is None:
        return card(play, request)
    time_set = read_span(values["time"]) if values.get("time", "").strip() else None
    search = run.search.but(time_set=time_set)
    if search.attempt and (dice := values.get("dice", "").strip()):
        if not (dice.isdecimal() and len(dice) <= 2):
            raise Refusal(f"“{dice}” is not the total of 3d6. Give a number from 3 to 18.")
        roll = checked_total(int(dice))
        search = search.but(attempt=search.attempt.but(roll=roll, entered=True))
    play.records.save(search)
    if "answer" in values and (find := run.working.find):
        answered = run.topic.with_answer(find, entries.read_answer(values["answer"]))
        sources.save_topics(play, run.source, [answered])
    needs = f" It needs {span_text(time_set)}." if time_set else ""
    begun = request.begun
    _note(play, request, f"Adjusted {begun.researcher}'s search for {begun.words}.{needs}")
    sources.redraw_cards(play, run.source)
    return card(play, request)


def set_aside(play: Play, key: str) -> Card:
    """Drop a request. No time is spent, and dice already rolled are kept."""
    request = _waiting(play, key).but(dropped=True)
    sources.close_request(play, request)
    if request.by_gm:
        _note(play, request, f"Set aside the search for {request.begun.words}.")
    else:
        researcher = play.records.get(Character, request.character)
        search_runs.tell(play, request, researcher, SearchDropped(begun=request.begun))
    return _redrawn(play, request)


def _waiting(play: Play, key: str) -> Request:
    play.require_gm()
    request = play.records.get(Request, key)
    if request is None or not request.is_waiting:
        raise Refusal("That search has been settled or undone. See /log.")
    return request


def _note(play: Play, request: Request, text: str) -> None:
    """A tap in a DM belongs to the channel of its request, where /undo will look for it."""
    play.log(Noted(text=text), channel_id=request.channel_id)


def _subjects(play: Play, source: Source, picked: str, typed: str) -> tuple[str, ...]:
    """`picked` is the key of one of the source's skills, since a name may not fit in a menu."""
    chosen = [subject.skill for subject in source.knows if key_for(subject.skill) == picked]
    if not (chosen or typed.strip() or picked == NO_SUBJECT or not source.knows):
        raise Refusal("Pick the subject that this topic falls under, or type another.")
    others = named_by_gm(play, source, typed) if typed.strip() else ()
    subjects = subjects_in(source, [*chosen, *others])
    if len(subjects) > MAX_TOPIC_SUBJECTS:
        raise Refusal(f"A topic can have {MAX_TOPIC_SUBJECTS} subjects. Drop one.")
    return subjects


def _carry_on(play: Play, request: Request) -> Card:
    """After a decision, a GM's own search resolves, and a player's shows its working."""
    run = search_runs.run_for(play, request)
    if request.by_gm and run and not run.needs_subject:
        return card(play, finish(play, run))
    roll_if_ready(play, request)
    return _redrawn(play, request)


def _redrawn(play: Play, request: Request) -> Card:
    if not request.by_gm:
        play.card(request)
    return card(play, request)
