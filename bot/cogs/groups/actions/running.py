"""What a GM does with a group check: post it, organise it, compare the odds, and roll it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.cogs.characters.actions import levels, skills
from bot.cogs.groups.actions import joining, luck
from bot.cogs.groups.actions.posted import members_of, open_group, save_group
from bot.core.play import Play
from rules.characters import Character
from rules.checks import read_modifier, read_timed_modifiers
from rules.errors import Refusal
from rules.groups.odds import GroupApproach, ways_to_organise
from rules.groups.records import OPEN_GROUPS, Group, GroupResult, GroupRolled
from rules.groups.rolls import GroupRolls, roll_group
from rules.groups.team import GroupPlan, GroupTerms, Member, line_up
from rules.spans import read_span
from rules.text.names import choose, clean_name, near_matches
from rules.time_spent import take_time

MAX_OPEN = 25
MAX_MODIFIERS = 6


@dataclass(frozen=True)
class Panel:
    """A check as its GM sees it."""

    group: Group
    members: list[Member]
    addable: list[str]
    similar_skills: list[str] | None  # set if the skill is on nobody's sheet


def panel(play: Play, group: Group) -> Panel:
    play.require_gm()
    similar = None
    if skills.is_unheard_of(play, group.skill):
        similar = near_matches(group.skill, skills.campaign_skills(play))
    return Panel(group, members_of(play, group), joining.addable(play), similar)


def gm_group(play: Play, key: str | None) -> Group:
    play.require_gm()
    return open_group(play, key)


def post(
    play: Play,
    skill: str,
    plan: GroupPlan,
    *,
    modifier: str | None = None,
    name: str | None = None,
    time: str | None = None,
    secret: bool = False,
) -> Group:
    play.require_gm()
    if len(play.records.shelf(Group, OPEN_GROUPS)) >= MAX_OPEN:
        raise Refusal(f"{MAX_OPEN} group checks are open. Roll some, or call them off, from /gm.")
    skill = skills.campaign_skill(play, skill)
    group = Group(
        key=play.new_key(Group),
        name=clean_name(name) if name else skill,
        skill=skill,
        channel_id=play.caller.channel_id,
        plan=plan,
        terms=_with_modifiers(GroupTerms(base_time=read_span(time) if time else None), modifier),
        secret=secret,
    )
    return save_group(play, group, f"Posted the group check {group.name}.")


def set_numbers(play: Play, key: str, typed: Mapping[str, str]) -> Group:
    """Take the GM's numbers from their form. An empty box gives the usual rule."""
    group = gm_group(play, key)

    def number(box: str) -> int | None:
        if not typed.get(box, "").strip():
            return None
        if (given := read_modifier(typed[box])).hidden:
            raise Refusal(f"Only the first box takes a hidden modifier. Move “{typed[box]}” there.")
        return given.value

    terms = _with_modifiers(group.terms, typed.get("modifier")).but(
        crowding=-abs(number("crowding") or 0),
        split_bonus=number("split_bonus"),
        leader_cap=number("leader_cap") or 0,
        flat_bonus=number("flat_bonus"),
    )
    if terms.leader_cap < 0:
        raise Refusal("The leader's cap can only be raised. Give 0 or more, or leave it empty.")
    return save_group(play, group.but(terms=terms), f"Changed the numbers of {group.name}.")


def organise(play: Play, key: str, plan: GroupPlan) -> Group:
    group = gm_group(play, key)
    if plan.leader and plan.leader not in {signup.character for signup in group.signups}:
        raise Refusal("That leader has left the group. Compare the odds again.")
    return save_group(play, group.but(plan=plan), f"Reorganised {group.name}.")


def set_method(play: Play, key: str, picked: GroupPlan) -> Group:
    """Change the method, and keep whoever has offered to lead."""
    plan = gm_group(play, key).plan
    return organise(play, key, plan.but(method=picked.method, cross_check=picked.cross_check))


def compare(play: Play, key: str | None) -> tuple[Group, list[GroupApproach]]:
    group = gm_group(play, key)
    ways = ways_to_organise(group.plan, group.terms, members_of(play, group))
    if not ways:
        raise Refusal("Nobody who can do the job has joined yet. Add someone, then compare.")
    return group, ways


def call_off(play: Play, key: str | None) -> Group:
    group = gm_group(play, key).but(state="cancelled", signups=())
    return save_group(play, group, f"Called off the group check {group.name}.")


def resolve(
    play: Play,
    group: Group,
    members: Sequence[Member],
    dice: str | None,
    *,
    measuring: bool = False,
) -> GroupRolls:
    """Roll a check and close it. The caller says what the group's margin is for."""
    team = line_up(group.plan, members)
    entered = _real_dice(dice or "", members)
    rolls = roll_group(
        group.plan, group.terms, team, play.dice, measuring=measuring, entered=entered
    )
    characters = {who.key: who for who in play.records.many(Character, [m.key for m in members])}
    for attempt in rolls.attempts:
        # Cleared rust must not show whether a secret check's leader got as far as Leadership.
        if not (group.secret and attempt is rolls.leadership):
            levels.note_use(play, characters[attempt.character], attempt.level)
    play.records.save(group.but(state="rolled", signups=()))
    play.table_card(group, group.channel_id)
    return rolls


def _real_dice(typed: str, members: Sequence[Member]) -> dict[str, list[int]]:
    """Read "Murdock 9, Hilda 12 7". A colon tells "Guard 2: 9" from a Guard's two rolls."""
    keys = {member.name: member.key for member in members}
    entered: dict[str, list[int]] = {}
    for part in filter(str.strip, re.split("[,;]", typed)):
        found = re.fullmatch(r"([^:]+):([0-9 ]+)|(\D+)([0-9 ]+)", part.strip())
        if not found:
            raise Refusal("Give real dice after each name, such as: Murdock 9, Hilda 12.")
        name, totals = filter(None, found.groups())
        key = choose(name.strip(), keys, "member", "See who has joined with /group show.")
        entered.setdefault(key, []).extend(int(total[:9]) for total in totals.split())
    return entered


def roll(play: Play, key: str | None, dice: str | None = None) -> GroupRolled:
    group = gm_group(play, key)
    rolls = resolve(play, group, members_of(play, group), dice)
    if not group.secret and not any(attempt.rolls for attempt in rolls.attempts):
        raise Refusal(
            "Every worker's level comes to less than 3, so nobody may roll. Change the numbers, "
            "organise them another way, or call it off."
        )
    base_time = group.terms.time_spent
    time_taken = base_time and base_time * group.plan.passes
    result = GroupResult(
        name=group.name,
        rolls=rolls,
        time_taken=time_taken,
        group=group.key,
        may_use_luck=() if group.secret else luck.lucky_members(play, rolls),
    )
    rolled = GroupRolled(result=result, base_time=base_time, secret=group.secret)
    play.announce(rolled, about=group, channel_id=group.channel_id)
    return rolled


def _with_modifiers(terms: GroupTerms, typed: str | None) -> GroupTerms:
    modifiers = read_timed_modifiers(typed)
    if len(modifiers) > MAX_MODIFIERS:
        raise Refusal(f"A check takes up to {MAX_MODIFIERS} modifiers. Add some of them together.")
    spent, _ = take_time(typed or "")
    return terms.but(modifiers=modifiers, times_as_long=spent.times_as_long if spent else 1)
