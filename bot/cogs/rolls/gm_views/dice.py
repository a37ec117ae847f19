"""An NPC's dice, secret dice and reactions, with nothing left out."""

from bot.cogs.rolls.gm_views.rolls import SHOW_TABLE
from bot.cogs.rolls.player_views import dice as table
from bot.core.messages import events
from bot.core.messages.parts import ENTRY, WHY, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, lines, modifiers_text, plain, small
from rules.checks import signed
from rules.rolling.reactions import Reacted, grade_of
from rules.rolling.thrown import DiceForTheGm
from rules.text.names import number_text


@events.line.register
def _line(kept: DiceForTheGm) -> str:
    return ("Secret roll: " if kept.is_secret else "") + table.dice_line(kept.rolled)


@events.message.register
def _notice(kept: DiceForTheGm) -> Message:
    post = table.dice_post(kept.rolled).but(text=_line(kept))
    if kept.is_secret:
        return post.but(controls=[SHOW_TABLE, *post.controls])
    return post.but(footer="The table sees the total, and not the dice.")


@events.why.register
def _why(kept: DiceForTheGm) -> Message:
    why = table.dice_why(kept.rolled)
    return why.but(controls=[SHOW_TABLE, *why.controls]) if kept.is_secret else why


@events.line.register
def _reaction_line(reacted: Reacted) -> str:
    return dotted(
        f"Reaction to {bold(reacted.character)}" if reacted.character else "Reaction",
        f"rolled {reacted.roll}{' (entered)' if reacted.entered else ''}",
        clip(plain(modifiers_text(reacted.applied)), 1200),
        bold(f"{number_text(reacted.result)}, {grade_of(reacted.result)}"),
    )


@events.why.register
def _reaction_why(reacted: Reacted) -> Message:
    options = [
        Option(
            f"{'☑' if each.applies else '☐'} {signed(each.modifier.value)} {each.modifier.name}",
            str(at),
        )
        for at, each in enumerate(reacted.offered)
    ]
    waiting = sum(not each.applies for each in reacted.offered)
    more = f" Not applied: {waiting}, in the menu." if waiting else ""
    menu = Menu("Tick a modifier that applies, or untick one", "reaction.tick", options, [ENTRY])
    return Message(
        lines(_reaction_line(reacted), small(f"Only GMs see this.{more}")),
        controls=[menu] if options else [],
    )


@events.message.register
def _reaction(reacted: Reacted) -> Message:
    why = _reaction_why(reacted)
    return why.but(controls=[*why.controls, WHY])
