"""Rolls on a task as the table sees them, and their Why."""

from collections.abc import Iterator, Sequence

from bot.cogs.rolls.player_views.rolls import luck_text
from bot.cogs.tasks.player_views.tasks import news_lines, offered, with_news, work_button
from bot.core.messages import events
from bot.core.messages.parts import ENTRY, WHY, Button, File, Message
from bot.core.messages.text import (
    bold,
    dotted,
    first_of,
    lines,
    modifiers_in_brief,
    outcome_word,
    plain,
    small,
    unstyled,
    verdict,
    versus,
    working,
)
from rules.checks import LOWEST_LEVEL, Check, Level, RollOutcome, signed
from rules.dice import thrust
from rules.spans import task_time
from rules.tasks.seen import Effort, HandSeen, Roll, WorkSeen
from rules.text.names import counted, listed

WHY_LIMIT = 1800


@events.line.register
def work_line(seen: WorkSeen) -> str:
    return with_news(lines(*_headline(seen)), _news(seen))


@events.message.register
def _post(seen: WorkSeen) -> Message:
    luck = [Button("Luck", "work.luck", [ENTRY])] if seen.offers_luck else []
    text = lines(work_line(seen), _untrained_hint(seen))
    # Luck leaves the failed roll its buttons, which are the only way to use it again after an undo.
    series = f"{seen.task_key} {seen.actor_key}" if seen.actor_key and not seen.used_luck else ""
    return Message(text, controls=[*_buttons(seen), *luck, WHY], series=series)


def _untrained_hint(seen: WorkSeen) -> str | None:
    if not (seen.starts_untrained and seen.repeat):
        return None
    return small(
        "Untrained work is slow, and setbacks are likely. Let someone with the skill try or, "
        f"if {plain(seen.actor or '')} has it, add it with `/character set`."
    )


@events.why.register
def why(seen: WorkSeen, notes: Sequence[str] = ()) -> Message:
    """`notes` are the GM's own lines, such as regeneration."""
    if not seen.efforts:
        return Message(f"This task is blind: only the GM sees its rolls. {_spent(seen)} so far.")
    rows = [
        *_workings(seen),
        *_luck(seen),
        *(row for e in seen.efforts for row in _effort(seen, e)),
        *notes,
    ]
    if not any(hand.score for hand in seen.hands):
        rows.append(small("The GM keeps the rest of this task's numbers hidden."))
    text = lines(*rows)
    if len(text) <= WHY_LIMIT:
        return Message(text)
    rolls = File("rolls.txt", unstyled(text).encode())
    return Message(lines(_headline(seen)[0], "Every roll is in the file."), files=[rolls])


def _headline(seen: WorkSeen) -> list[str]:
    rolls = [roll for effort in seen.efforts for roll in effort.rolls]
    name, spent = plain(seen.task_name), _spent(seen)
    length = counted(seen.rounds, "round")
    if seen.order != "work":
        who = f"{bold(seen.actor)} leads" if seen.actor else bold(seen.task_name)
        head = dotted(
            who, length if seen.order == "shift" else "round over", *_sum(seen, rolls), spent
        )
        details = dotted(name if seen.actor else None, _workers(seen), _leadership(seen))
        return [head, small(details)] if details else [head]
    own = [roll for roll in rolls if roll.hand == 0]
    others = _sum(seen, [roll for roll in rolls if roll.hand])
    if seen.rounds > 1:
        result = [length, *_sum(seen, own)]
    else:
        result = (
            _result(seen, own[0]) if own else ["did not get to roll" if seen.efforts else "works"]
        )
    gross = seen.hands[0].gross if seen.hands else None
    details = dotted(
        name,
        *(_surprises(seen.hands[0]) if seen.hands else ()),
        None if gross is None else f"{gross:,} progress so far by {plain(seen.hands[0].name)}",
        f"the others: {others[0]}" if others else None,
        f"without {plain(listed(seen.sat_out))}" if seen.sat_out and seen.rounds > 1 else None,
        _leadership(seen),
        "dice entered" if seen.entered else None,
    )
    return [dotted(bold(seen.actor or ""), *result, spent), small(details)]


def _workers(seen: WorkSeen) -> str | None:
    """One is named, so that a player can see that their standing order was carried out."""
    if len(seen.hands) == 1:
        return plain(seen.hands[0].name)
    return counted(len(seen.hands), "worker") if seen.hands else None


def _surprises(hand: HandSeen) -> Iterator[str]:
    """Whatever makes the numbers other than the task's plain skill would, so a slip is seen."""
    level = hand.level
    if level and (level.note or "(" in level.name):
        yield plain(f"{level.name}: {level.note}" if level.note else level.name)
    elif hand.choice and not any(hand.choice in each.name for each in hand.modifiers):
        yield f"using {plain(hand.choice)}"
    on_skill = level or Level(name="skill", base=0, modifiers=hand.modifiers)
    on_progress = hand.score or Level(name="progress", base=0, modifiers=hand.bonuses)
    if on_skill.modifiers:
        yield modifiers_in_brief(on_skill)
    if on_progress.modifiers:
        yield f"{modifiers_in_brief(on_progress)} on progress"


def _result(seen: WorkSeen, roll: Roll) -> list[str]:
    if not seen.shows_progress:
        return ["works" if roll.outcome is RollOutcome.LABOUR else outcome_word(roll.outcome)]
    level = seen.hands[roll.hand].level
    dice = versus(Check(level.value, roll.dice)) if level else roll.dice and f"rolled {roll.dice}"
    outcome = outcome_word(roll.outcome) if roll.outcome.is_critical else ""
    gain = f"{signed(roll.progress)} progress" if roll.progress else "no progress"
    return [dice or "", outcome, gain + (" (halved)" if roll.progress < roll.rolled else "")]


def _sum(seen: WorkSeen, rolls: Sequence[Roll]) -> list[str]:
    if rolls and seen.shows_progress:
        return [f"{signed(sum(roll.progress for roll in rolls))} progress"]
    checks = [roll for roll in rolls if roll.outcome is not RollOutcome.LABOUR]
    passed = sum(roll.outcome.is_success for roll in checks)
    return [f"{passed:,} of {len(checks):,} succeeded"] if checks else []


def _leadership(seen: WorkSeen) -> str | None:
    halved = sum(effort.halved for effort in seen.efforts)
    if not halved:
        return None
    return "progress halved" + (f" in {counted(halved, 'round')}" if seen.rounds > 1 else "")


def _news(seen: WorkSeen) -> list[str]:
    waiting = ["⏸️ Waiting for the GM."] if seen.waits_for_gm else []
    if seen.waits_for_clock:
        waiting.append("⏸️ That is a working day ahead of the clock. It goes on when time passes.")
    return [*_luck(seen), *news_lines(seen.task_name, seen.news), *waiting]


def _luck(seen: WorkSeen) -> list[str]:
    averted = "the setback is taken back" if seen.setback_averted else None
    return [dotted(luck_text(seen.luck) or "🍀 Luck", averted)] if seen.used_luck else []


def _buttons(seen: WorkSeen) -> list[Button]:
    key, character = seen.task_key, seen.actor_key or ""
    if not seen.repeat:
        return []
    if seen.order == "shift":
        return offered("shift" if seen.free_pace else "turn", key)
    if seen.order == "round":
        return [work_button(key)] if seen.free_pace else []
    label = "Work again" + (f" ×{seen.repeat:,}" if seen.repeat > 1 else "")
    keep_going = [work_button(key, "Keep going", character, 0)] if seen.free_pace else []
    return [work_button(key, label, character, seen.repeat), *keep_going]


def _spent(seen: WorkSeen) -> str:
    return task_time(seen.elapsed, seen.interval)


def _workings(seen: WorkSeen) -> Iterator[str]:
    """Each worker's numbers. Those who share them, as a crew does, share a line."""
    names: dict[str, list[str]] = {}
    for hand in seen.hands:
        if hand.score:
            skill = f"Skill: {working(hand.level)}" if hand.level else "No skill roll"
            names.setdefault(f"{skill}\nProgress: {working(hand.score)}", []).append(hand.name)
    for numbers, sharing in names.items():
        yield f"{first_of(sharing)}\n{numbers}"
    if seen.leadership:
        yield f"Leader: {working(seen.leadership)}"


def _effort(seen: WorkSeen, effort: Effort) -> Iterator[str]:
    led = effort.leadership
    led_text = f"Leadership {versus(led)}, {verdict(led)}" if led else None
    is_team = len(seen.hands) > 1
    heading = dotted(f"**Round {effort.number:,}**", led_text, "halved" if effort.halved else None)
    rolls = [_roll(seen.hands[roll.hand], roll, named=is_team) for roll in effort.rolls]
    if len(rolls) == 1:
        yield dotted(heading, *rolls)
    else:
        yield from (heading, *rolls) if rolls else [dotted(heading, "ends with no more rolls")]


def _roll(hand: HandSeen, roll: Roll, *, named: bool) -> str:
    check = Check(hand.level.value + roll.regained, roll.dice) if hand.level else None
    outcome = outcome_word(roll.outcome)
    if check and check.level >= LOWEST_LEVEL:
        steps = [f"{versus(check)}, {verdict(check)}"]
    else:
        steps = [f"rolled {roll.dice}, {outcome}" if roll.dice else outcome]
    if roll.reroll:
        steps.append(f"team reroll {roll.reroll}, so a {outcome}")
    if roll.rolled and hand.score:
        score = hand.score.value + (check.margin if check else 0)
        most = " at their best" if roll.outcome is RollOutcome.CRITICAL_SUCCESS else ""
        steps.append(f"score {score} is {thrust(score)}{most}")
    if roll.rolled:
        halved = f" halved from {roll.rolled}" if roll.progress < roll.rolled else ""
        steps.append(f"{signed(roll.progress)}{halved}")
    return (f"{plain(hand.name)}: " if named else "") + " → ".join(steps)
