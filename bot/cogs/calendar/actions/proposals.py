"""A player proposes a project, and the GM sizes and allows it in one form."""

from collections.abc import Collection, Iterator, Mapping

from bot.cogs.calendar.actions import projects
from bot.cogs.characters.actions import cast, levels, skills
from bot.cogs.research.actions import manuscripts
from bot.cogs.tasks.actions import find
from bot.cogs.tasks.actions.options import (
    is_plain_labour,
    usual_attribute,
)
from bot.core import summons
from bot.core.desk import DeskItem, on_desk
from bot.core.lookups import existing
from bot.core.play import Play
from bot.core.questions import Blank, ask_text
from rules.calendar.proposals import MAX_PROPOSALS, Proposal, ProposalDeclined, Proposed
from rules.characters import Character, user_shelf
from rules.errors import Refusal
from rules.tasks.options import TaskOptions
from rules.tasks.task import MAX_TEXT, Status
from rules.text.names import clean_name, fold
from storage.records import address_of


def propose(
    play: Play,
    name: str,
    skill: str | None,
    about: str | None,
    character: str | None,
    makes: str | None = None,
) -> Proposal:
    """One of the same name takes the place of the earlier."""
    name, caller = clean_name(name), play.caller
    skill = _skill_meant(play, skill, character)
    who = _proposer(play, character, skill, is_book=bool(makes))
    waiting = play.records.shelf(Proposal, user_shelf(caller.user_id))
    replaced = [each for each in waiting if fold(each.name) == fold(name)]
    if len(waiting) - len(replaced) >= MAX_PROPOSALS:
        raise Refusal(f"You have {MAX_PROPOSALS} proposals with the GM. Wait for an answer.")
    proposal = Proposal(
        key=replaced[0].key if replaced else play.new_key(Proposal),
        character=who.key,
        character_name=who.name,
        user_id=caller.user_id,
        channel_id=caller.channel_id,
        name=name,
        skill=skill,
        about=clean_name(about, "description", MAX_TEXT) if about else "",
        makes=manuscripts.planned(play, makes, who) if makes else None,
    )
    play.records.save(proposal)
    play.log(Proposed(character=who.name, name=name), only_for=caller.user_id)
    play.card(proposal)
    return proposal


def _skill_meant(play: Play, typed: str | None, character: str | None) -> str | None:
    if not typed or is_plain_labour(typed):
        return None
    who = cast.character_meant(play, character)
    return skills.skill_or_new(play, who, clean_name(typed, "skill"))


def _proposer(play: Play, typed: str | None, skill: str | None, *, is_book: bool) -> Character:
    """Their player is asked now for the numbers that the work needs, so that the GM is not."""
    attribute = None if is_book else usual_attribute(play, skill)  # a book asks for its own
    titles, attributes = [skill] if skill else [], [attribute] if attribute else []
    who = cast.acting_character(play, typed, titles, attributes)
    levels.require_stats(who, titles, attributes)
    return who


def by_key(play: Play, key: str) -> Proposal:
    play.require_gm()
    gone = "That proposal has been answered. See /gm for what is waiting."
    return existing(play, Proposal, key, gone)


def allow(play: Play, key: str, typed: Mapping[str, str]) -> projects.NewProject:
    """It is made in the channel where it was proposed, with its proposer on it."""
    proposal = _answered(play, key)
    summons.note_answer(play, [proposal.user_id], proposal.channel_id)
    options = TaskOptions().filled_in(typed)
    proposer = cast.by_key(play, proposal.character)
    placing = projects.Placing(
        channel_id=proposal.channel_id, joining=[proposer], book=proposal.makes
    )
    return projects.new(play, _free_name(play, proposal), options, placing)


def _free_name(play: Play, proposal: Proposal) -> str:
    """The GM is asked for another if a task in its channel has the one that was proposed."""
    here = find.in_channel(play, proposal.channel_id)
    if fold(proposal.name) not in {fold(t.name) for t in here if t.status is not Status.HIDDEN}:
        return proposal.name
    note = "A task in its channel already has this name. Give it another."
    blank = Blank("Name", note, "", value=proposal.name)
    return ask_text(play, "That name is taken", {"name": blank})["name"]


def decline(play: Play, key: str) -> Proposal:
    proposal = _answered(play, key)
    declined = ProposalDeclined(character=proposal.character_name, name=proposal.name)
    play.log(declined, only_for=proposal.user_id)
    play.tell(proposal.user_id, declined)
    return proposal


def _answered(play: Play, key: str) -> Proposal:
    proposal = by_key(play, key)
    play.records.delete(proposal)
    play.card(proposal)
    return proposal


def drop_proposals(play: Play, keys: Collection[str]) -> None:
    for proposal in play.records.mentioning(Proposal, keys):
        play.records.delete(proposal)
        play.card(proposal)


@on_desk
def _waiting(play: Play) -> Iterator[DeskItem]:
    for proposal in play.records.all(Proposal):
        status = f"proposed by {proposal.character_name}"
        yield DeskItem(address_of(proposal), proposal.name, status, proposal.channel_id, True)
