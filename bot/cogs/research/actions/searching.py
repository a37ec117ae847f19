"""Asking to search a source. Nothing that a player gets back depends on what the source holds."""

from dataclasses import dataclass

from bot.cogs.characters.actions import cast, levels, skills
from bot.cogs.research.actions import deciding, planting, search_runs, sources
from bot.cogs.research.actions.deciding import Card
from bot.cogs.research.actions.subjects import are_surely_skills, named_by_gm, named_by_player
from bot.cogs.rolls.actions.rolls import require_may_enter_dice
from bot.core.play import Play
from bot.core.questions import ask, ask_if_several
from readers.sources.entries import read_subject_names, read_words
from rules.characters import Character
from rules.checks import Level, checked_total
from rules.errors import Refusal
from rules.knowledge.commonness import read_commonness
from rules.model import Noted, Told
from rules.research.names import gist, is_misspelling
from rules.research.requests import KnownSearch, Request, SearchBegun, inquiry_key, notes_shelf
from rules.research.searches import RESEARCH, SearchResult, read_budget
from rules.research.sources import Source
from rules.research.topics import (
    MAX_TOPICS,
    new_topic,
    roll_presence,
    subjects_in,
)
from rules.text.names import fold

Reply = Card | Told | None  # for a GM, for a player in private, or nothing beyond the post


@dataclass(frozen=True)
class Asking:
    """The options of /research."""

    topic: str
    source: str | None = None
    hours: float | None = None
    subject: str | None = None
    character: str | None = None
    dice: int | None = None
    commonness: str | None = None
    private: bool | None = None


def research(play: Play, asking: Asking) -> Reply:
    words, budget = read_words(asking.topic), read_budget(asking.hours)
    if asking.commonness and not play.is_gm:
        raise Refusal("The GM decides how common a topic is. Leave commonness out.")
    commonness = read_commonness(asking.commonness) if asking.commonness else None
    if asking.dice is not None:
        require_may_enter_dice(play, level_is_visible=False)
    source = sources.source_named(play, asking.source) if asking.source else None
    who = _researcher(play, asking.character)
    source = source or likely_source(play, who, words)
    earlier = play.records.get(KnownSearch, inquiry_key(source.key, who.key, words))
    subject = asking.subject or (earlier and earlier.subject)
    if asking.subject and not play.is_gm:
        subject = named_by_player(play, who, asking.subject)
    if source.answers_itself and not (play.is_gm or subject or earlier):
        raise Refusal(
            f"{source.name} answers without the GM, so it needs to know which skill this falls "
            "under. Add the subject option, such as subject:History."
        )
    is_secret = who.owner_id is None or source.hidden
    private = is_secret if asking.private is None else asking.private
    request = new_request(play, source, who, words, budget, _research_level(play, who))
    request = request.but(subject=subject, private=private)
    if asking.dice is not None:
        request = request.but(rolled=checked_total(asking.dice))
    return carry_out(play, request, source, who, commonness)


def keep_looking(play: Play, key: str, entry_id: int, *, to_the_end: bool) -> Reply:
    """Resume a search, for as long as last time or for as long as it takes."""
    inquiry = play.records.get(KnownSearch, key)
    who = play.records.get(Character, inquiry.character) if inquiry else None
    helpers = play.records.many(Character, inquiry.helpers) if inquiry else []
    if not (inquiry and who and any(cast.may_play(play, each) for each in (who, *helpers))):
        raise Refusal("That search is not yours, or is gone. Start your own with /research.")
    play.once(f"research:{entry_id}:{key}", "That button has been used. Go on with /research.")
    source = sources.source_at(play, inquiry.source)
    budget = None if to_the_end else inquiry.begun.budget
    level = _research_level(play, who)
    for helper in helpers:  # the next of a series is rolled anew, by whoever is best
        theirs = skills.best_level(play, helper, RESEARCH)
        if theirs and theirs.value > level.value:
            level = theirs.but(name=f"{helper.name}'s {theirs.name}")
    request = new_request(play, source, who, inquiry.begun.words, budget, level)
    request = request.but(subject=inquiry.subject, private=inquiry.private, helpers=inquiry.helpers)
    if play.caller.guild_id is None:  # tapped in a DM
        request = request.but(channel_id=inquiry.channel_id)
    return carry_out(play, request, source, who)


def new_request(
    play: Play, source: Source, who: Character, words: str, budget: int | None, research: Level
) -> Request:
    for other in sources.waiting_on(play, source):
        if other.character == who.key:
            advice = "Settle that from /gm" if play.is_gm else "Wait for the GM to answer"
            raise Refusal(
                f"{who.name} is still searching {source.name} for “{other.begun.words}”. {advice}."
            )
    if search_runs.reader_of(play, source, who.key).time_left(source, play.now) == 0:
        advice = "Give it more time with /source close" if play.is_gm else "Try another source"
        raise Refusal(f"{source.name} has closed, and {who.name} has no time left in it. {advice}.")
    play.rely_on(source)
    return Request(
        key=play.new_key(Request),
        source=source.key,
        character=who.key,
        begun=SearchBegun(researcher=who.name, source=source.name, words=words, budget=budget),
        research=research,
        asked_at=play.now,
        channel_id=play.caller.channel_id,
        by_gm=play.is_gm,
    )


def carry_out(
    play: Play, request: Request, source: Source, who: Character, commonness: int | None = None
) -> Reply:
    if play.is_gm:
        return _for_gm(play, request, source, who, commonness)
    if source.hidden and not request.private:  # its finder names it to the table
        source = source.but(hidden=False)
        play.records.save(source)
    if source.answers_itself and request.subject and not _is_respelling(play, request, source):
        return _by_itself(play, request, source, who)
    return _hand_to_gm(play, request, who)


def _hand_to_gm(play: Play, request: Request, who: Character) -> Reply:
    search_runs.tell(play, request, who, request.begun)
    play.records.save(request)
    deciding.roll_if_ready(play, request)
    play.card(request)
    return request.begun if request.private else None


def _by_itself(play: Play, request: Request, source: Source, who: Character) -> Reply:
    subjects = read_subject_names(request.subject or "")
    if not are_surely_skills(who, request.subject or ""):
        return _with_doubtful_subject(play, request, source, who)
    if who.partial:  # the player named these, so asking gives nothing away
        levels.require_stats(who, subjects)
    if sources.topic_in(play, source, request.begun.words) is None:
        if same := sources.key_with_gist(play, source, request.begun.words):
            request = request.but(topic=same)
        elif len(set(sources.names_in(play, source).values())) < MAX_TOPICS:
            _roll_presence(play, request, source, subjects, commonness=0)
    run = _with_subjects(play, request, subjects)
    if run is None:
        return _hand_to_gm(play, request, who)
    return _settle_unaided(play, run)


def _with_doubtful_subject(play: Play, request: Request, source: Source, who: Character) -> Reply:
    """The GM judges it whatever the source knows, or the wait would show what that is."""
    key = inquiry_key(source.key, who.key, request.begun.words)
    run = search_runs.run_for(play, request) if play.records.get(KnownSearch, key) else None
    if run is None or run.needs_subject:
        return _hand_to_gm(play, request, who)
    return _settle_unaided(play, run)


def _settle_unaided(play: Play, run: search_runs.SearchRun) -> Reply:
    is_news = run.search.needs_dice(run.topic)
    run = search_runs.rolled(play, run)
    settled = search_runs.settle(play, run)
    if is_news or (run.session.seconds and run.session.outcome is not SearchResult.NOTHING_YET):
        play.card(settled)
    return settled.result.report if settled.result and settled.private else None


def _for_gm(
    play: Play, request: Request, source: Source, who: Character, commonness: int | None
) -> Card:
    """It resolves at once, unless it needs a subject or may be a known topic misspelt."""
    if search_runs.would_leak(play, request, source):
        raise Refusal(
            f"{source.name} is hidden, and this result would name it to a player. "
            "Use /source reveal first."
        )
    words = request.begun.words
    topic = sources.topic_meant(play, source, words)
    subjects = None
    if request.subject and (topic is None or topic.subjects is None):
        subjects = named_by_gm(play, source, request.subject)
        request = request.but(subject=", ".join(subjects) or request.subject)
    if subjects is None and len(source.knows) <= 1:
        subjects = tuple(subject.skill for subject in source.knows)
    if topic is None and subjects is not None:
        known = [name for near in sources.topics_near(play, source, words) for name in near.names]
        if not any(is_misspelling(words, name) for name in known):
            _roll_presence(play, request, source, subjects, commonness or 0)
    run = _with_subjects(play, request, subjects)
    if run is None or run.needs_subject:
        play.records.save(request.but(commonness=commonness or 0))
        play.log(Noted(text=f"{who.name} began to search {source.name} for {words}."))
        return deciding.card_at(play, request.key)
    return deciding.card(play, deciding.finish(play, run))


def _roll_presence(
    play: Play, request: Request, source: Source, subjects: tuple[str, ...], commonness: int
) -> None:
    topic = new_topic(source, request.begun.words).but(subjects=subjects_in(source, subjects))
    planting.decide(play, source, roll_presence(source, topic, commonness, play.dice))


def _with_subjects(
    play: Play, request: Request, subjects: tuple[str, ...] | None
) -> search_runs.SearchRun | None:
    """The run, with these subjects given to a topic whose own were left for later."""
    run = search_runs.run_for(play, request)
    if run is None or not run.needs_subject or subjects is None:
        return run
    play.records.save(run.topic.but(subjects=subjects_in(run.source, subjects)))
    return search_runs.run_for(play, request)


def _is_respelling(play: Play, request: Request, source: Source) -> bool:
    """Whether this is nearly something that was searched for before, which the GM must judge.

    It looks only at words that the player has seen, so the wait says nothing of the source.
    """
    asked = [
        inquiry.begun.words
        for who in cast.party(play)
        for inquiry in inquiries(play, who.key)
        if inquiry.source == source.key and (cast.may_play(play, who) or not inquiry.private)
    ]
    words = request.begun.words
    if gist(words) in map(gist, asked):
        return False
    return any(is_misspelling(words, earlier) for earlier in asked)


def inquiries(play: Play, character_key: str) -> list[KnownSearch]:
    return play.records.shelf(KnownSearch, notes_shelf(character_key))


def topic_names(play: Play, typed_source: str | None) -> list[str]:
    """For autocomplete: a source's topics for a GM, and for a player only their own words."""
    known = sources.visible(play)
    chosen = [sources.source_named(play, typed_source)] if typed_source else list(known.values())
    if play.is_gm:
        return sorted(sources.names_in(play, chosen[0]), key=fold) if len(chosen) == 1 else []
    keys = {source.key for source in chosen}
    asked = [each for key in cast.own_keys(play) for each in inquiries(play, key)]
    asked.sort(key=lambda inquiry: (not inquiry.spent, fold(inquiry.begun.words)))
    return [inquiry.begun.words for inquiry in asked if inquiry.source in keys]


def _researcher(play: Play, typed: str | None) -> Character:
    if play.is_gm and not typed and not cast.own_keys(play):
        party = {who.name: who for who in sorted(cast.party(play), key=lambda who: fold(who.name))}
        if not 1 <= len(party) <= planting.MAX_TO_PICK_FROM:
            raise Refusal("Say who searches, with the character option.")
        return party[ask(play, "Who searches?", list(party))]
    return cast.acting_character(play, typed, [RESEARCH])


def _research_level(play: Play, who: Character) -> Level:
    level = levels.level_of(play, who, RESEARCH)
    levels.note_use(play, who, level)
    return level


def likely_source(play: Play, who: Character, words: str) -> Source:
    """The only source, the one with this search unfinished, or the one that the caller picks."""
    known = sources.visible(play)
    if not known:
        advice = "Make one with /source new" if play.is_gm else "Ask your GM for one"
        raise Refusal(f"There is no book, library or crowd to search yet. {advice}.")
    keys = [inquiry_key(source.key, who.key, words) for source in known.values()]
    unfinished = {
        inquiry.source for inquiry in play.records.many(KnownSearch, keys) if inquiry.spent
    }
    likely = [name for name, source in known.items() if source.key in unfinished] or list(known)
    if len(likely) > planting.MAX_TO_PICK_FROM:
        raise Refusal("Say where to search, with the source option. /source list shows them all.")
    return known[ask_if_several(play, "Search where?", likely)]
