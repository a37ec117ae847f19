"""A posted group check: finding it, saving it, and its members as their sheets are now."""

from collections.abc import Iterator

from bot.cogs.characters.actions import skills
from bot.core.desk import DeskItem, on_desk
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.characters import Character
from rules.checks import Level, Modifier, visible
from rules.errors import Refusal
from rules.groups.records import MAX_MEMBERS, OPEN_GROUPS, Group, GroupPosted, Place
from rules.groups.team import Member, Teammate, line_up
from rules.model import Noted
from storage.records import address_of

LEADERSHIP = "Leadership"


def open_group(play: Play, key: str | None = None) -> Group:
    """The check that a button names or, for a command, the one that is open in this channel."""
    group = play.records.get(Group, key) if key else _open_here(play)
    if group is None:
        raise Refusal("That group check was undone. The GM can post another with /group new.")
    if group.state == "rolled":
        raise Refusal(f"{group.name} has been rolled, and there are no second tries. See /log.")
    if group.state == "cancelled":
        raise Refusal(f"{group.name} was called off. The GM can post another with /group new.")
    return group


def _open_here(play: Play) -> Group:
    play.require_campaign()
    groups = play.records.shelf(Group, OPEN_GROUPS)
    here = [group for group in groups if group.channel_id == play.caller.channel_id]
    if not here:
        raise Refusal("No group check is open in this channel. A GM posts one with /group new.")
    named = {f"{number}. {group.name}": group for number, group in enumerate(here, start=1)}
    return named[ask_if_several(play, "Which group check?", list(named))]


def save_group(play: Play, group: Group, note: str) -> Group:
    """Save a change, note it for the GM, and bring the table's card up to date."""
    if len(group.signups) > MAX_MEMBERS:
        raise Refusal(f"A group check holds {MAX_MEMBERS} people. Add fewer, or post a second one.")
    play.records.save(group)
    play.log(Noted(text=note), about=group, channel_id=group.channel_id)
    play.table_card(group, group.channel_id)
    return group


def leadership_of(play: Play, character: Character) -> Level | None:
    level = skills.best_level(play, character, LEADERSHIP)
    return level and level.plus(Modifier(name="reaction", value=character.leadership_bonus))


def members_of(play: Play, group: Group) -> list[Member]:
    """Those who have joined, with players' characters first so that no list cuts them off."""
    signups = {signup.character: signup for signup in group.signups}
    members = []
    for who in sorted(play.records.many(Character, signups), key=lambda who: not who.owner_id):
        signup = signups[who.key]
        job = skills.best_level(play, who, signup.job_skill or group.skill)
        helps_with = signup.support_skill
        support = skills.best_level(play, who, helps_with) if helps_with else None
        members.append(Member(who.key, who.name, job, leadership_of(play, who), support))
    return members


def for_the_table(play: Play, group: Group) -> GroupPosted:
    """The check as the table sees it."""
    members = members_of(play, group)
    team = line_up(group.plan, members)
    leader = team.leader and Teammate(team.leader.key, team.leader.name, team.leader.leadership)
    busy = {hand.key for hand in (*team.workers, *team.supporters, leader) if hand}

    def place(hand: Teammate) -> Place:
        level = None if group.secret or hand.level.is_hidden else hand.level
        return Place(name=hand.name, skill=hand.level.name, level=level)

    return GroupPosted(
        group=group.key,
        name=group.name,
        skill=group.skill,
        plan=group.plan,
        terms=None if group.secret else group.terms.but(modifiers=visible(group.terms.modifiers)),
        state=group.state,
        leader=place(leader) if leader else None,
        workers=tuple(map(place, team.workers)),
        supporters=tuple(map(place, team.supporters)),
        idle=tuple(member.name for member in members if member.key not in busy),
    )


@on_desk
def _open_checks(play: Play) -> Iterator[DeskItem]:
    for group in play.records.shelf(Group, OPEN_GROUPS):
        status = f"group check, {len(group.signups)} joined"
        yield DeskItem(address_of(group), group.name, status, group.channel_id)
