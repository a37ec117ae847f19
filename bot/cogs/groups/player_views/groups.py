"""A group check as the table sees it: its card, and its result."""

from collections import defaultdict
from collections.abc import Sequence

from bot.cogs.groups.actions.joining import Joined
from bot.cogs.rolls.player_views.rolls import LEVEL_HIDDEN, luck_text
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import WHY, Button, Menu, Message, Option, Tone
from bot.core.messages.text import (
    bold,
    dice_text,
    dotted,
    fitted,
    lines,
    modifiers_text,
    outcome_word,
    plain,
    small,
    verdict_at,
    versus,
    working,
)
from rules.checks import Modifier, signed
from rules.groups.modifiers import coordination_penalty
from rules.groups.records import GroupOutcome, GroupPosted, GroupResult, Place, Role, WorkerSeen
from rules.groups.rolls import GroupRolls, MemberRolls
from rules.groups.team import GroupMethod, GroupPlan
from rules.spans import effort_text
from rules.text.names import counted, key_for, listed

ROWS_IN_A_POST = 6
HOW_IT_WORKS = {
    GroupMethod.INDEPENDENT: "Everyone rolls, and one success is enough.",
    GroupMethod.SPLIT: "Each takes an easier part, and one success is enough.",
    GroupMethod.SUPPORTED: "The best worker rolls, and the rest help.",
}


def method_text(plan: GroupPlan) -> str:
    return "split, cross-checked" if plan.passes > 1 else plan.method.value


@events.line.register
def _posted_line(card: GroupPosted) -> str:
    return dotted(bold(card.name), "group check", method_text(card.plan))


@events.message.register
def _card(card: GroupPosted) -> Message:
    if card.state != "open":
        return Message(
            dotted(_posted_line(card), "rolled" if card.state == "rolled" else "called off")
        )
    terms = card.terms
    job = dotted(
        bold(card.skill),
        plain(modifiers_text(terms.modifiers)) if terms else "rolled in secret",
        method_text(card.plan),
        effort_text(terms.time_spent * card.plan.passes) if terms and terms.time_spent else None,
    )
    parts = (
        ("Leading", [card.leader] if card.leader else []),
        ("Working", card.workers),
        ("Supporting", card.supporters),
    )
    fields = [(_heading(part, places), _roster(places)) for part, places in parts if places]
    if card.idle:
        fields.append(("No part in this plan", plain(listed(card.idle))))
    return Message(
        lines(job, HOW_IT_WORKS[card.plan.method]),
        title=f"Group check: {plain(card.name)}",
        fields=fields,
        footer="Tap to join. The GM rolls for everyone.",
        controls=[
            Button("Work", "group.join", [card.group, Role.WORKER], "primary"),
            Button("Support", "group.join", [card.group, Role.SUPPORTER]),
            Button("Lead", "group.join", [card.group, Role.LEADER]),
            Button("Leave", "group.leave", [card.group]),
            Button("Roll (GM)", "group.roll", [card.group]),
            Button("GM options", "group.panel", [card.group]),
        ],
    )


def _heading(part: str, places: Sequence[Place]) -> str:
    return f"{part} ({len(places)})" if len(places) > 1 else part


def _roster(places: Sequence[Place]) -> str:
    """Those with the same skill and level share a row, so that a crew takes one."""
    rows = defaultdict(list)
    for place in places:
        level = place.level
        default = " (default)" if level and level.note and "default" in level.note else ""
        rows[f"{place.skill} {level.value}{default}" if level else place.skill].append(place.name)
    return fitted([plain(dotted(listed(names), skill)) for skill, names in rows.items()], 1000)


def joined(found: Joined) -> Message:
    who, team = found.character, found.team
    best = sorted(who.skills, key=lambda skill: -(skill.level or 0))
    options = [Option(f"{s.title} {s.level}", key_for(s.title)) for s in best if s.level]
    other_skill = Menu("Help with a skill", "group.skill", options, [found.group, who.key])
    wants_skill = found.role in (None, Role.SUPPORTER)
    controls = [other_skill] if wants_skill and options else []
    by_command = "`/group join role:supporter` takes any skill or attribute."
    if found.role is None:
        question = f"Which skill does {bold(who.name)} help with?"
        return Message(question, footer=by_command, controls=controls)
    leads = team.leader is not None and team.leader.key == who.key
    parts = ["leads"] if leads else []
    for verb, hands in (("works", team.workers), ("supports", team.supporters)):
        levels = [hand.level for hand in hands if hand.key == who.key]
        parts += [
            f"{verb} with {plain(level.name) if level.is_hidden else working(level)}"
            for level in levels
        ]
    text = dotted(bold(found.name), f"{bold(who.name)} {listed(parts) or 'has joined'}.")
    return Message(text, footer=_advice(found, leads=leads), controls=controls)


def _advice(found: Joined, *, leads: bool) -> str:
    if found.role is Role.LEADER and leads:
        return "Tap Work or Support as well to do both."
    if found.role is Role.LEADER and found.method is not GroupMethod.INDEPENDENT:
        return "You will lead once there are people to lead."
    if found.role is not Role.WORKER and found.method is not GroupMethod.SUPPORTED:
        return f"This check is {found.method}, so it needs no {found.role}. The GM can change that."
    return ""


def outcome_text(result: GroupResult | GroupOutcome) -> str:
    if isinstance(result, GroupOutcome):
        return "success" if result.credited else "failure"
    if (margin := result.rolls.margin) is None:
        return "failure: nobody could try"
    return f"{'success' if result.rolls.success else 'failure'} by {abs(margin)}"


def _credited(result: GroupResult | GroupOutcome) -> str:
    if isinstance(result, GroupOutcome):
        return plain(listed(result.credited, limit=3))
    return plain(listed([best.name for best in result.rolls.credited], limit=3))


@events.line.register
def result_line(result: GroupResult | GroupOutcome) -> str:
    credited = _credited(result)
    return dotted(
        bold(result.name),
        f"group of {result.people if isinstance(result, GroupOutcome) else result.rolls.people}",
        outcome_text(result),
        credited and f"credit to {credited}",
        _luck_used(result),
    )


def _luck_used(result: GroupResult | GroupOutcome) -> str | None:
    return dotted(bold(result.luck_of), luck_text(result.luck)) if result.luck_of else None


@events.message.register
def result_post(result: GroupResult | GroupOutcome) -> Message:
    if isinstance(result, GroupOutcome):
        rolls, every_row = result.others, list(map(_row_without_level, result.workers))
    else:
        rolls = result.rolls
        best_first = sorted(rolls.workers, key=lambda w: (not w.rolls, -(w.margin or 0)))
        every_row = list(map(_row, best_first))
    rows = every_row[:ROWS_IN_A_POST]
    if others := len(every_row) - len(rows):
        rows.append(f"… and {others} more under Why")
    credited = _credited(result)
    credit = f"Credit to {credited}." if credited and len(every_row) > 1 else None
    luck = [Button("Luck", "group.luck", [result.group])] if result.offers_luck else []
    return Message(
        lines(_luck_used(result), *_leading(rolls), _support(rolls), *rows, credit),
        title=f"{plain(result.name)}: {outcome_text(result)}",
        footer=dotted(
            method_text(rolls.plan).capitalize(),
            f"took {effort_text(result.time_taken)}" if result.time_taken else None,
            None if credited or luck else "no second tries",
        ),
        tone=Tone.GOOD if credited else Tone.BAD,
        controls=[*luck, WHY],
    )


@events.why.register
def result_why(result: GroupResult | GroupOutcome) -> Message:
    rolls = result.others if isinstance(result, GroupOutcome) else result.rolls
    rows = [dotted(method_text(rolls.plan).capitalize(), _luck_used(result))]
    leading = [attempt for attempt in (rolls.leader_skill, rolls.leadership) if attempt]
    if leading:
        rows += ["\n**Leader**", *map(_working_row, leading), small(_leader_rule(rolls))]
    if rolls.supporters:
        rows += ["\n**Support**", *map(_working_row, rolls.supporters), small(_support_rule(rolls))]
    if isinstance(result, GroupOutcome):
        rows += ["\n**Help**", *map(_row_without_level, result.helpers)] if result.helpers else []
        rows.append("\n**Work**")
        for each in result.workers:
            rows.append(_row_without_level(each, plain(modifiers_text(each.dice.modifiers))))
        rows.append(small(LEVEL_HIDDEN))
    else:
        rows += _work_rows(rolls.workers)
    return whole(rows, "rolls.txt").but(title=f"{plain(result.name)}: {outcome_text(result)}")


def _work_rows(workers: Sequence[MemberRolls]) -> list[str]:
    shared = _shared(workers) if len(workers) > 1 else ()
    rows = ["\n**Work**" + (f" · each at {plain(modifiers_text(shared))}" if shared else "")]
    for worker in workers:
        own = tuple(modifier for modifier in worker.level.modifiers if modifier not in shared)
        rows.append(_row(worker, working(worker.level.but(modifiers=own))))
    return rows


def _row_without_level(worker: WorkerSeen, modifiers: str | None = None) -> str:
    dice = worker.dice
    return dotted(bold(worker.name), modifiers, dice_text(dice), outcome_word(dice.outcome))


def _shared(workers: Sequence[MemberRolls]) -> list[Modifier]:
    first, *rest = (worker.level.modifiers for worker in workers)
    return [modifier for modifier in first if all(modifier in others for others in rest)]


def _row(attempt: MemberRolls, skill: str | None = None) -> str:
    if not attempt.rolls:
        return dotted(bold(attempt.name), skill, "no roll")
    best = max(attempt.checks, key=lambda check: (check.margin, -check.roll))
    earlier = "".join(f"{roll} and " for roll in attempt.rolls[:-1])
    last = versus(attempt.checks[-1], entered=attempt.entered)
    return dotted(bold(attempt.name), skill, earlier + last, verdict_at(attempt.level, best))


def _working_row(attempt: MemberRolls) -> str:
    return _row(attempt, working(attempt.level))


def _leading(rolls: GroupRolls) -> list[str]:
    if rolls.leadership:
        return [_row(rolls.leadership, "leading")]
    if skill := rolls.leader_skill:
        return [f"{bold(skill.name)} fails {plain(skill.level.name)}, so nobody leads."]
    return []


def _support(rolls: GroupRolls) -> str | None:
    helpers = plain(listed([helper.name for helper in rolls.supporters], limit=3))
    return f"Support from {helpers}: **{signed(rolls.support)}**" if helpers else None


def _leader_rule(rolls: GroupRolls) -> str:
    if rolls.leadership is None:
        return "A leader must first pass the job's own skill, so the group was leaderless."
    if rolls.plan.method is GroupMethod.SPLIT:
        return "The Leadership margin is added to the coordination penalty, up to its cap."
    return "The Leadership margin is added to the support, and is also its cap."


def _support_rule(rolls: GroupRolls) -> str:
    helpers, given = rolls.supporters, f"**{signed(rolls.support)}**"
    if not helpers[0].rolls:
        return f"One helper gives the GM's flat bonus: {given}"
    margins = signed(sum(helper.margin or 0 for helper in helpers))
    steps = [f"{counted(len(helpers), 'margin')} {margins}"]
    if penalty := coordination_penalty(len(helpers)):
        steps.append(f"coordination {signed(penalty)}")
    if rolls.leadership:
        margin = signed(rolls.leadership.margin or 0)
        return f"{', '.join(steps)}, leader {margin}, held to {margin} at best: {given}"
    return f"{', '.join(steps)}, held within ±5: {given}"
