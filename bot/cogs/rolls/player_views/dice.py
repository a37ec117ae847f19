"""Plain dice and damage, as the table sees them."""

from bot.core.messages import events
from bot.core.messages.parts import ENTRY, WHY, Button, Message
from bot.core.messages.text import bold, clip, dotted, lines, plain, small
from rules.checks import signed
from rules.rolling.thrown import DiceRolled, DiceThrow
from rules.text.names import number_text

MOST_FACES_IN_A_POST = 12


def _faces(thrown: DiceThrow) -> str:
    if not thrown.faces:
        return f"{number_text(thrown.on_the_dice)} (entered)"
    return " ".join(
        f"{'−' if pool.dice < 0 else ''}({', '.join(map(str, faces))})"
        for pool, faces in zip(thrown.formula.pools, thrown.faces, strict=True)
    )


def _result(rolled: DiceRolled) -> str:
    if rolled.total is None:
        return "rolled in secret for the GM"
    kind = rolled.damage_type or ("damage" if rolled.is_damage else "")
    return bold(f"{number_text(rolled.total)} {kind}".strip())


@events.line.register
def dice_line(rolled: DiceRolled) -> str:
    thrown = rolled.thrown
    is_few = thrown and sum(map(len, thrown.faces)) <= MOST_FACES_IN_A_POST
    return dotted(
        rolled.character and bold(rolled.character),
        plain(clip(rolled.label, 200)),
        plain(str(thrown.formula)) if thrown else None,
        _faces(thrown) if thrown and is_few else None,
        _result(rolled),
    )


@events.message.register
def dice_post(rolled: DiceRolled) -> Message:
    hurt = [Button("Take off HP (GM)", "damage.form", [ENTRY, rolled.total])] * rolled.injures
    return Message(dice_line(rolled), controls=[] if rolled.total is None else [*hurt, WHY])


@events.why.register
def dice_why(rolled: DiceRolled) -> Message:
    if not (thrown := rolled.thrown):
        return Message(lines(dice_line(rolled), small("The GM keeps the dice hidden.")))
    formula = thrown.formula
    steps = [f"Rolled {_faces(thrown)}", signed(formula.adds) if formula.adds else None]
    steps += [f"all ×{formula.times:,}"] if formula.times != 1 else []
    is_raised = thrown.total != (thrown.on_the_dice + formula.adds) * formula.times
    return Message(
        lines(
            dotted(plain(str(formula)), plain(clip(rolled.label, 200))),
            f"{', '.join(filter(None, steps))} = {_result(rolled)}",
            small(f"Such damage is never under {thrown.total}.") if is_raised else None,
            small("Before armour and wounding.") if rolled.is_damage else None,
        )
    )
