"""Showing a find to someone else, who then has it as if they had found it."""

from bot.cogs.characters.actions import cast
from bot.cogs.research.actions import sources, wording
from bot.core.play import Play
from bot.core.questions import Blank, ask, ask_text
from rules.characters import Character
from rules.errors import Refusal
from rules.research.requests import Discovery, Report
from rules.research.searches import Search, SearchResult, new_search
from rules.research.showing import FindShown, shown
from rules.research.sources import Source
from rules.text.asides import tellable
from rules.text.names import key_for

_SOMEONE_ELSE = "An NPC or a crew"


def show(play: Play, key: str) -> FindShown:
    """The reply is the same whether or not they knew it, since that may be their secret."""
    found = play.records.get(Discovery, key)
    if found is None or found.report.outcome is not SearchResult.FOUND:
        raise Refusal("That discovery has been undone. See /discoveries.")
    finder, report = cast.by_key(play, found.character), found.report
    source = sources.source_at(play, key_for(report.begun.source))
    name, readers = _whom(play, finder)
    players = {each.owner_id for each in readers if each.owner_id}
    if players and not source.is_known_to([finder.key]) and play.is_gm:
        raise Refusal(f"{source.name} is hidden, and this would name it. Use /source reveal first.")
    for reader in readers:
        _give(play, source, report, reader)
    for heard_of in (source.name, report.leads_to) if players else ():
        sources.let_know(play, heard_of, [each.key for each in readers if each.owner_id])
    play.rely_on(found)
    event = FindShown(by=finder.name, to=name, report=report)
    for user_id in sorted({play.caller.user_id, *players}):
        play.log(event, only_for=user_id)
        if user_id != play.caller.user_id:
            play.tell(user_id, event)
    return event


def _whom(play: Play, finder: Character) -> tuple[str, list[Character]]:
    party = {each.name: each for each in cast.party(play) if each.key != finder.key}
    options = [*sorted(party), *([_SOMEONE_ELSE] if play.is_gm else [])]
    if not options:
        raise Refusal("There is nobody else in the party. To show it to an NPC, ask the GM.")
    picked = ask(play, f"Whom does {finder.name} show it to?", options)
    if picked in party:
        return picked, [party[picked]]
    blanks = {"who": Blank("Who", "An NPC or a crew, by name.", "Apprentices")}
    crew, members = cast.character_or_crew(play, ask_text(play, "Show it to", blanks)["who"])
    if not members:
        raise Refusal(cast.NOBODY_LEFT)
    return (crew or members[0]).name, members


def _give(play: Play, source: Source, report: Report, reader: Character) -> None:
    topic = sources.topic_meant(play, source, report.begun.words)
    name = topic and (report.find or topic.name)
    finds = topic.finds if topic else ()
    find = next((each for each in finds if name in (each.name, tellable(each.name))), None)
    if topic is None or find is None:
        raise Refusal(f"That can no longer be found in {source.name}. Ask the GM.")
    blank = new_search(topic, reader.key)
    search = play.records.get(Search, blank.key) or blank
    if find.name in search.found:
        return
    if search.next_find(topic) == find:
        wording.close_searches(play, source, topic, reader.key)
    key = key_for(reader.key, source.name, report.begun.words, report.find or "")
    note = Discovery(key=key, character=reader.key, report=report, order=play.caller.interaction_id)
    play.records.save(shown(search, topic, find), note)
