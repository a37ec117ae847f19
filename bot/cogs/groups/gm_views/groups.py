"""A group check as its GM sees it."""

from collections.abc import Sequence

from bot.cogs.groups.actions.joining import Added
from bot.cogs.groups.actions.running import Panel
from bot.cogs.groups.player_views.groups import (
    HOW_IT_WORKS,
    method_text,
    result_line,
    result_post,
    result_why,
)
from bot.core.messages import events
from bot.core.messages.parts import WHY, Box, Button, Form, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, lines, modifiers_text, percent, plain
from rules.checks import signed
from rules.groups.odds import GroupApproach
from rules.groups.records import Group, GroupRolled
from rules.groups.team import GroupMethod, GroupPlan, GroupTerms
from rules.research.searches import RESEARCH
from rules.spans import LONGEST_SPAN, effort_text
from rules.text.names import key_for, listed

METHODS = {
    "independent": GroupPlan(method=GroupMethod.INDEPENDENT),
    "split": GroupPlan(method=GroupMethod.SPLIT),
    "cross-checked": GroupPlan(method=GroupMethod.SPLIT, cross_check=True),
    "supported": GroupPlan(method=GroupMethod.SUPPORTED),
}


def plan_value(plan: GroupPlan) -> str:
    """A plan as a menu's value, which `plan_from` reads back."""
    return f"{plan.method}/{plan.cross_check:d}/{plan.leader_works:d}/{plan.leader or ''}"


def plan_from(value: str) -> GroupPlan:
    method, cross_check, works, leader = value.split("/", 3)
    return GroupPlan(
        method=GroupMethod(method),
        cross_check=cross_check == "1",
        leader_works=works == "1",
        leader=leader or None,
    )


def panel(found: Panel, news: str | None = None) -> Message:
    group = found.group
    if group.state != "open":
        return Message(f"{bold(group.name)} is over. See `/log`.")
    job = dotted(
        bold(group.skill),
        plain(modifiers_text(group.terms.modifiers)),
        method_text(group.plan),
        "secret" if group.secret else None,
    )
    names = plain(listed([member.name for member in found.members]))
    methods = [
        Option(method_text(plan).capitalize(), name, _method_note(plan))
        for name, plan in METHODS.items()
    ]
    addable = [Option(name, key_for(name)) for name in found.addable]
    return Message(
        lines(news, job, _numbers(group.terms), names and f"Joined: {names}", _typo(found)),
        title=f"Running {plain(group.name)}",
        footer="Players join on the table's card. /group add gives NPCs other roles."
        + (
            " To search a source, use /group research, not Roll." if group.skill == RESEARCH else ""
        ),
        controls=[
            Button("Roll", "group.roll", [group.key], "primary"),
            Button("Compare odds", "group.odds", [group.key]),
            Button("Modifiers", "group.numbers", [group.key]),
            Button("Call off", "group.cancel", [group.key], "danger"),
            Menu("Add workers", "group.add", addable, [group.key]),
            Menu("Change the method", "group.method", methods, [group.key]),
        ],
    )


def added(found: Added) -> str:
    unable = f" Left out, with no usable level: {listed(found.unable)}." if found.unable else ""
    return plain(f"Added {listed(found.added)}.{unable}")


def _method_note(plan: GroupPlan) -> str:
    return (
        "Everyone rolls twice, in twice the time." if plan.passes > 1 else HOW_IT_WORKS[plan.method]
    )


def _typo(found: Panel) -> str | None:
    if found.similar_skills is None:
        return None
    similar = listed(found.similar_skills, "or")
    hint = f" If you meant {similar}, call this off." if similar else ""
    return plain(f"Nobody's sheet has {found.group.skill}, so I will ask for levels.{hint}")


def _own_numbers(terms: GroupTerms) -> dict[str, int | None]:
    return {
        "crowding": terms.crowding or None,
        "split_bonus": terms.split_bonus,
        "leader_cap": terms.leader_cap or None,
        "flat_bonus": terms.flat_bonus,
    }


def _numbers(terms: GroupTerms) -> str:
    given = {name: value for name, value in _own_numbers(terms).items() if value is not None}
    return dotted(*(f"{name.replace('_', ' ')} {signed(value)}" for name, value in given.items()))


def numbers_form(group: Group) -> Form:
    questions = (
        (
            "modifier",
            "Modifier",
            "On every worker's roll: -2, dark -3, very hard, or trap -4 (hidden)",
        ),
        ("crowding", "Crowding penalty", "Independent: for getting in each other's way"),
        ("split_bonus", "Split bonus", "Split: empty is +1 for each doubling of the workers"),
        (
            "leader_cap",
            "Leader's cap",
            "Split: how far a leader may go past cancelling the penalty",
        ),
        ("flat_bonus", "Flat bonus", "Supported: what a lone helper gives. Empty is their margin."),
    )
    boxes = [Box(box, label, note=note, required=False) for box, label, note in questions]
    numbers = _own_numbers(group.terms)
    held = {box: signed(value) for box, value in numbers.items() if value is not None}
    form = Form(f"Modifiers for {group.name}", "group.renumber", boxes, [group.key])
    return form.filled(held | {"modifier": modifiers_text(group.terms.modifiers)})


def odds(group: Group, ways: Sequence[GroupApproach]) -> Message:
    rows = [
        dotted(f"**{_chance(way)}**", plain(_way_text(way)), "**now**" * (way.plan == group.plan))
        for way in ways
    ]
    options = [Option(_way_text(way), plan_value(way.plan), _chance(way)) for way in ways]
    return Message(
        lines(*rows),
        title=f"Odds for {plain(group.name)}",
        footer="The exact chance of success. A cross-check takes twice the time.",
        controls=[
            Button("Roll", "group.roll", [group.key], "primary"),
            Button("Back", "group.panel", [group.key]),
            Menu("Organise them this way", "group.way", options, [group.key]),
        ],
    )


def _chance(way: GroupApproach) -> str:
    return f"{way.chance:.1%}" if 0.0005 <= way.chance < 0.9995 else percent(way.chance)


def _way_text(way: GroupApproach) -> str:
    team, parts = way.team, [method_text(way.plan).capitalize()]
    if way.plan.method is GroupMethod.SUPPORTED:
        parts.append(f"{clip(team.workers[0].name, 24)} rolls")
    if team.leader:
        busy = team.leader.key in [hand.key for hand in (*team.workers, *team.supporters)]
        parts.append(f"{clip(team.leader.name, 24)} {'leads and joins in' if busy else 'leads'}")
    return ", ".join(parts)


def _time_for_success(rolled: GroupRolled) -> str | None:
    times = rolled.result.rolls.time_for_success
    if times is None:
        return None
    if times * (rolled.base_time or 1) > LONGEST_SPAN:
        return "Success would have taken more than a lifetime."
    span = effort_text(times * rolled.base_time) if rolled.base_time else None
    return f"Success would have taken **{span or f'{times:,} × the usual time'}**."


def outcome(rolled: GroupRolled) -> Message:
    """The table has the rolls of an open check, so the GM is shown only what is theirs."""
    if not (rolled.secret or rolled.result.rolls.is_hidden):
        return Message(lines(result_line(rolled.result), _time_for_success(rolled)))
    post = result_post(rolled.result)
    return post.but(text=lines(post.text, _time_for_success(rolled)), controls=[WHY])


@events.line.register
def _line(rolled: GroupRolled) -> str:
    return ("Secret roll: " if rolled.secret else "") + result_line(rolled.result)


@events.why.register
def _why(rolled: GroupRolled) -> Message:
    why = result_why(rolled.result)
    return why.but(text=lines(why.text, _time_for_success(rolled)))
