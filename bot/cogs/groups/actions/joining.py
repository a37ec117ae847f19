"""Joining and leaving a group check."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cogs.characters.actions import cast, levels, skills
from bot.cogs.characters.actions.skills import skill_typed
from bot.cogs.groups.actions.posted import (
    LEADERSHIP,
    leadership_of,
    members_of,
    open_group,
    save_group,
)
from bot.core.play import Play
from rules.characters import Character
from rules.checks import LOWEST_LEVEL, require_attemptable
from rules.errors import Refusal
from rules.groups.records import Group, Role, Signup
from rules.groups.team import GroupMethod, Team, line_up
from rules.text.names import fold, key_for, listed
from storage.names import Names


@dataclass(frozen=True)
class Joined:
    """What a player is told on joining. It holds none of the GM's numbers."""

    group: str
    name: str
    method: GroupMethod
    character: Character
    role: Role | None  # None for a supporter who has yet to pick a skill
    team: Team


@dataclass(frozen=True)
class Added:
    group: Group
    added: list[str]
    unable: list[str]


def join(
    play: Play, key: str | None, role: Role, skill: str | None = None, character: str | None = None
) -> Joined:
    group = open_group(play, key)
    if play.is_gm and not character and not cast.own_keys(play):
        raise Refusal("You have no character. Add NPCs with GM options, or with /group add.")
    needed = {Role.WORKER: [group.skill], Role.LEADER: [group.skill, LEADERSHIP]}.get(role, [])
    first_skills = [group.skill, *needed]
    if skill and not (character or cast.own_keys(play)):  # so that one form asks for all
        first_skills.append(skill_typed(levels.blank_sheet(play), skill))
    who = cast.acting_character(play, character, list(dict.fromkeys(first_skills)))
    levels.require_stats(who, needed)
    if role is Role.SUPPORTER and not skill and not _can_use(play, who, group.skill):
        return Joined(group.key, group.name, group.plan.method, who, None, Team(()))
    return _join(play, group, who, role, skill and skill_typed(who, skill))


def support_with(play: Play, key: str, character_key: str, skill_key: str) -> Joined:
    group = open_group(play, key)
    who = cast.by_key(play, character_key, "Tap Support on the group's card.")
    titles = {key_for(title): title for title in levels.rollable_names(who)}
    if skill_key not in titles:
        raise Refusal(f"{who.name} no longer has that skill. Tap Support again.")
    return _join(play, group, who, Role.SUPPORTER, titles[skill_key])


def _join(play: Play, group: Group, who: Character, role: Role, skill: str | None) -> Joined:
    leader = play.records.get(Character, group.plan.leader or "")
    if role is Role.LEADER and leader and not cast.may_play(play, leader):
        raise Refusal(f"{leader.name} is leading. They can tap Leave, or the GM can pick another.")
    joined = group.joined_by(_signup(play, group, who, role, skill), role)
    if joined != group:
        save_group(play, joined, f"{who.name} joined {group.name} as a {role}.")
    team = line_up(joined.plan, members_of(play, joined))
    return Joined(group.key, group.name, group.plan.method, who, role, team)


def _signup(play: Play, group: Group, who: Character, role: Role, skill: str | None) -> Signup:
    """Asks for any number that the role needs, and refuses someone who could not roll it."""
    if skill and role is not Role.SUPPORTER:
        raise Refusal(f"A {role} rolls {group.skill}. Only a supporter may name another skill.")
    title = skill or group.skill
    level = levels.level_of(play, who, title)
    require_attemptable(level)
    if role is Role.LEADER:
        levels.level_of(play, who, LEADERSHIP)
        if leadership := leadership_of(play, who):
            require_attemptable(leadership)
    if role is Role.SUPPORTER:
        return Signup(character=who.key, support_skill=level.name)
    return Signup(character=who.key, job_skill=None if level.name == title else level.name)


def leave(play: Play, key: str | None) -> str:
    group = open_group(play, key)
    inside = {signup.character for signup in group.signups}
    leaving = [who for who in cast.own_characters(play) if who.key in inside]
    if not leaving:
        raise Refusal(f"You have not joined {group.name}. Tap Work, Support or Lead to join.")
    return _remove(play, group, leaving)


def addable(play: Play, search: cast.Search = Names.all) -> list[str]:
    """The party and crews come first, and a crew's members last."""
    named = cast.character_and_crew_names(play, search)
    in_crews = {key for crew in cast.crews(play).values() for key in crew.members}
    return [cast.WHOLE_PARTY, *sorted(named, key=lambda name: named[name].key in in_crews)]


def add(
    play: Play, key: str | None, who: str, role: Role = Role.WORKER, skill: str | None = None
) -> Added:
    """For a GM: add a character, a crew or the party. Those of a crowd who cannot are left out."""
    play.require_gm()
    group = open_group(play, key)
    people = _named(play, who)
    if not people:
        raise Refusal(f"There is nobody in “{who}” yet. Name a character, or see /crew list.")
    alone = len(people) == 1
    skill = skill and skills.campaign_skill(play, skill)
    if role is Role.LEADER and not alone:
        raise Refusal("A group has one leader. Name one character.")
    if not alone and role is Role.WORKER:  # those who chose to lead or support still do
        chosen = {each.character for each in group.signups if each.support_skill} | {
            group.plan.leader
        }
        people = [each for each in people if each.key not in chosen]
        if not people:
            raise Refusal(f"They have all joined {group.name}. Add one alone to change their part.")
    needed = skill or group.skill
    able = [each for each in people if alone or _can_use(play, each, needed)]
    if not able:
        raise Refusal(
            f"None of them has {needed} at {LOWEST_LEVEL} or more, as far as I know. Add them one "
            "at a time to give their levels, or as supporters with another skill."
        )
    for each in able:
        if alone or (skill and role is not Role.SUPPORTER):
            signup = _signup(play, group, each, role, skill)
        else:
            helps_with = needed if role is Role.SUPPORTER else None
            signup = Signup(character=each.key, support_skill=helps_with)
        group = group.joined_by(signup, role)
    names = [each.name for each in able]
    save_group(play, group, f"Added {listed(names)} to {group.name}.")
    return Added(group, names, [each.name for each in people if each not in able])


def remove(play: Play, key: str | None, who: str) -> str:
    play.require_gm()
    group = open_group(play, key)
    inside = {signup.character for signup in group.signups}
    leaving = [each for each in _named(play, who) if each.key in inside]
    if not leaving:
        raise Refusal(f"“{who}” has not joined {group.name}. See who has with /group show.")
    return _remove(play, group, leaving)


def _named(play: Play, typed: str) -> list[Character]:
    def names(search: cast.Search) -> dict[str, str]:
        return {name: name for name in addable(play, search)}

    is_party = fold(typed) == "party" and "party" not in map(fold, names(cast.matching(typed)))
    advice = "See /crew list."
    name = cast.WHOLE_PARTY if is_party else cast.chosen(typed, names, "character or crew", advice)
    return cast.party(play) if name == cast.WHOLE_PARTY else cast.character_or_crew(play, name)[1]


def _can_use(play: Play, who: Character, skill: str) -> bool:
    level = skills.best_level(play, who, skill)
    return level is not None and level.value >= LOWEST_LEVEL


def _remove(play: Play, group: Group, leaving: Sequence[Character]) -> str:
    said = f"{listed(who.name for who in leaving)} left {group.name}."
    save_group(play, group.without({who.key for who in leaving}), said)
    return said
