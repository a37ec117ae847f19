"""Single rolls and contests as the table sees them."""

from collections.abc import Sequence

from bot.core.messages import events
from bot.core.messages.parts import ENTRY, WHY, Button, Message
from bot.core.messages.text import (
    bold,
    clip,
    dice_text,
    dotted,
    lines,
    modifiers_in_brief,
    outcome_word,
    plain,
    small,
    verdict_at,
    versus,
    working,
)
from rules.checks import Level
from rules.rolling.contests import RollResult, RollSeen, victory_margin
from rules.rolling.luck import LuckyRoll
from rules.rolling.rolls import Blow, Opposition, Rolled

LUCK = Button("Luck", "roll.luck", [ENTRY])
LEVEL_HIDDEN = "The GM keeps the level hidden."
_IN_A_CONTEST = {RollResult.WON: "wins", RollResult.TIED: "ties", RollResult.LOST: "loses"}


def luck_text(luck: LuckyRoll | None) -> str | None:
    if luck is None:
        return None
    return f"🍀 Luck: best of {luck.was}, {luck.rerolls[0]} and {luck.rerolls[1]}"


def _fright(line: int | None) -> str | None:
    return f"😱 **{line}** on the Fright Check Table (B360)" if line else None


def damage_buttons(hits: Sequence[Blow]) -> list[Button]:
    return [
        Button(
            f"Damage: {clip(_use_of(blow), 20)}, {blow.damage}" if hits[1:] else "Damage",
            "roll.damage",
            [ENTRY, place],
            "primary",
        )
        for place, blow in enumerate(hits)
    ]


def _use_of(blow: Blow) -> str:
    """A phone has room for "Punch", and not for "Natural Attacks (Punch)"."""
    return blow.name.rpartition("(")[2].removesuffix(")")


def _skill(level: Level) -> str:
    return plain(level.name + (f" ({level.note})" if level.note else ""))


@events.line.register
def rolled_line(rolled: Rolled) -> str:
    return dotted(
        rolled.character and bold(rolled.character),
        _skill(rolled.level),
        modifiers_in_brief(rolled.level),
        versus(rolled.check, entered=rolled.entered),
        verdict_at(rolled.level, rolled.check),
        luck_text(rolled.luck),
        _fright(rolled.fright),
    )


@events.message.register
def _post(rolled: Rolled) -> Message:
    offers_luck = rolled.may_use_luck and not rolled.check.success
    offers = [LUCK] if offers_luck else damage_buttons(rolled.hits)
    return Message(rolled_line(rolled), controls=[*offers, WHY])


@events.why.register
def _why(rolled: Rolled) -> Message:
    dice = versus(rolled.check, entered=rolled.entered)
    roll = f"Rolled {dice}: {verdict_at(rolled.level, rolled.check)}"
    return Message(lines(working(rolled.level), luck_text(rolled.luck), roll, _why_fright(rolled)))


def _why_fright(roll: Rolled | RollSeen) -> str | None:
    if not (roll.fright and roll.check):
        return None
    margin = -roll.check.margin
    return f"Then 3d of {roll.fright - margin}, and the margin of {margin}: {_fright(roll.fright)}"


def opposition_text(opposition: Opposition) -> str:
    who = f"{bold(opposition.name)} {_skill(opposition.level)}" if opposition.name else None
    return dotted(who, versus(opposition.check))


def _dice(roll: RollSeen) -> str | None:
    if roll.dice:
        return dice_text(roll.dice) + (" (entered)" if roll.entered else "")
    return versus(roll.check, entered=roll.entered) if roll.check else None


def _how_it_went(roll: RollSeen) -> str:
    if roll.is_unfazed:
        return "Unfazeable, so no roll"
    if roll.level and roll.check and not roll.is_contest:
        return verdict_at(roll.level, roll.check)
    if roll.dice and not roll.is_contest:
        return outcome_word(roll.dice.outcome)
    if not roll.is_contest:
        return "success" if roll.result is RollResult.WON else "failure"
    margin, other = 0, roll.opposition
    if roll.level and roll.check and other:
        is_rolled_out = not (roll.level.fails_quietly or other.level.fails_quietly)
        margin = victory_margin(roll.check, other.check) if is_rolled_out else 0
    return _IN_A_CONTEST[roll.result] + (f" by {abs(margin)}" if margin else "")


def roll_row(roll: RollSeen, called_for: str) -> str:
    """For a card, which names the skill. A default or a specialisation is still pointed out."""
    level = roll.level
    skill = (
        plain(dotted(level.name if level.name != called_for else None, level.note)) if level else ""
    )
    return dotted(
        bold(roll.name or ""),
        _dice(roll),
        _how_it_went(roll),
        skill,
        luck_text(roll.luck),
        _fright(roll.fright),
    )


@events.line.register
def seen_line(roll: RollSeen) -> str:
    contest = "Quick Contest" if roll.is_contest else None
    modified = roll.level or roll.dice
    return dotted(
        roll.name and bold(roll.name),
        _skill(roll.level) if roll.level else plain(roll.skill),
        modifiers_in_brief(modified) if modified else None,
        _dice(roll),
        f"against {opposition_text(roll.opposition)}" if roll.opposition else contest,
        _how_it_went(roll),
        luck_text(roll.luck),
        _fright(roll.fright),
    )


@events.message.register
def _seen_post(roll: RollSeen) -> Message:
    offers = [LUCK] if roll.offers_luck else damage_buttons(roll.hits)
    return Message(seen_line(roll), controls=[*offers, WHY])


def roll_workings(roll: RollSeen) -> str:
    name = roll.name and bold(roll.name)
    if roll.dice:
        return lines(seen_line(roll), small(LEVEL_HIDDEN))
    if not (roll.level and roll.check):
        return dotted(name, plain(roll.skill), _how_it_went(roll))
    rows = [dotted(name, working(roll.level)), luck_text(roll.luck)]
    rows.append(f"Rolled {_dice(roll)}: {verdict_at(roll.level, roll.check)}")
    rows.append(_why_fright(roll))
    if other := roll.opposition:
        who = dotted(other.name and bold(other.name), working(other.level))
        theirs = verdict_at(other.level, other.check)
        rows.append(f"Against {who}, which rolled {other.check.roll}: {theirs}")
    return lines(*rows, f"Quick Contest: {_how_it_went(roll)}" if roll.is_contest else None)


@events.why.register
def _seen_why(roll: RollSeen) -> Message:
    rule = "The greater margin wins." + ("" if roll.opposition else " The other side is the GM's.")
    return Message(lines(roll_workings(roll), small(rule) if roll.is_contest else None))
