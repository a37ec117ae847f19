"""A group check that serves as the Research roll of a search."""

from bot.cogs.groups.actions import running
from bot.cogs.groups.actions.posted import members_of
from bot.cogs.research.actions import searching, sources
from bot.core.play import Play
from readers.sources.entries import read_words
from rules.characters import Character
from rules.checks import Level
from rules.errors import Refusal
from rules.groups.records import GroupResult
from rules.groups.rolls import GroupRolls
from rules.knowledge.commonness import read_commonness
from rules.research.requests import GroupSearched, KnownSearch, inquiry_key
from rules.research.searches import RESEARCH, read_budget
from rules.skills import skill_named


def search_together(play: Play, asking: searching.Asking, dice: str | None) -> searching.Reply:
    """Roll this channel's group check in secret. Its best roll sets the time of the search."""
    group = running.gm_group(play, None)
    if not skill_named(group.skill).fits(skill_named(RESEARCH)):
        raise Refusal(
            f"{group.name} is a check of {group.skill}. Post one with /group new skill:Research."
        )
    if group.terms.times_as_long != 1:
        raise Refusal(
            f"{group.name} has extra time or haste, but a search counts time itself. "
            "Take it out with Numbers on the check's panel, and give the hours instead."
        )
    words, budget = read_words(asking.topic), read_budget(asking.hours)
    commonness = read_commonness(asking.commonness) if asking.commonness else None
    members = members_of(play, group)
    rolls = running.resolve(play, group, members, dice, measuring=True)
    play.log(GroupSearched(result=GroupResult(name=group.name, rolls=rolls)))
    taking_part = {attempt.character for attempt in rolls.attempts}
    everyone = play.records.many(Character, [m.key for m in members if m.key in taking_part])
    source = sources.source_named(play, asking.source) if asking.source else None
    source = source or searching.likely_source(play, everyone[0], words)
    private = group.secret or (source.hidden and not any(who.owner_id for who in everyone))
    keeper = _keeper(play, everyone, source.key, words, private)
    name, level, roll = _best_roll(rolls)
    request = searching.new_request(play, source, keeper, words, budget, level)
    request = request.but(
        research=level.but(name=f"{name}'s {level.name}"),
        rolled=roll,
        by_group=True,
        passes=group.plan.passes,
        helpers=tuple(who.key for who in everyone if who is not keeper),
        subject=asking.subject,
        private=private,
    )
    return searching.carry_out(play, request, source, keeper, commonness)


def _keeper(
    play: Play, everyone: list[Character], source_key: str, words: str, private: bool
) -> Character:
    """Whose search it is: whoever has put the most hours into it, or the first to have joined.

    The table is told the keeper's name, so for a public search only public hours count.
    """
    keys = [inquiry_key(source_key, who.key, words) for who in everyone]
    known = play.records.many(KnownSearch, keys)
    spent = {each.character: each.spent for each in known if private or not each.private}
    return max(everyone, key=lambda who: spent.get(who.key, 0))


def _best_roll(rolls: GroupRolls) -> tuple[str, Level, int]:
    # The source's and topic's modifiers are the same for all, so the best roll stays the best.
    best = max(rolls.workers, key=lambda worker: worker.level.value - min(worker.rolls))
    return best.name, best.level, min(best.rolls)
