"""What a character knows, for their player. Facts are never numbered or counted."""

from collections.abc import Sequence

from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import WHY, Button, Message
from bot.core.messages.text import bold, dotted, lines, plain, small, working
from rules.knowledge.inquiries import Knows, PartyRecalled, Shared
from rules.knowledge.topics import name_key
from rules.text.names import key_for


def bullets(facts: Sequence[str]) -> list[str]:
    return [f"• {plain(fact)}" for fact in facts]


def _nothing(knows: Knows) -> str:
    return "nothing comes to mind yet" if knows.waiting else "nothing comes to mind"


@events.line.register
def _line(knows: Knows) -> str:
    recalled = plain(" ".join(knows.facts)) or _nothing(knows)
    return dotted(bold(knows.character), plain(knows.words), recalled)


@events.message.register
def recalled(knows: Knows) -> Message:
    if not knows.facts:
        asked = "I have asked the GM. The answer will come by DM, or wait in `/inbox`."
        return Message(_line(knows), footer=asked if knows.waiting else "")
    share = Button("Share with the table", "know.share", [knows.inquiry, key_for(*knows.facts)])
    return whole(bullets(knows.facts), "facts.txt").but(
        title=f"{plain(knows.character)} recalls: {plain(knows.words)}", controls=[share]
    )


def answer(knows: Knows) -> Message:
    """The reply to a player's own /know, which has a journal entry of its own to explain."""
    message = recalled(knows)
    return message.but(controls=[*message.controls, WHY])


@events.why.register
def _why(knows: Knows) -> Message:
    used = f"Rolled on {working(knows.skill)}." if knows.skill else None
    rule = "A character rolls once for each topic. The modifiers and dice are the GM's."
    heading = dotted(bold(knows.character), plain(knows.words)) if knows.facts else _line(knows)
    return whole([heading, *bullets(knows.facts), lines(used, small(rule))], "facts.txt")


def fetched(found: Sequence[Knows]) -> Message:
    """All of one player's characters in one message."""
    if len(found) == 1:
        return recalled(found[0])
    rows, shares = [], []
    for knows in found:
        rows += [bold(knows.character), *(bullets(knows.facts) or [_nothing(knows).capitalize()])]
        if knows.facts:
            args = [knows.inquiry, key_for(*knows.facts)]
            shares.append(Button(f"Share for {knows.character}", "know.share", args))
    return whole(rows, "facts.txt").but(title=plain(found[0].words), controls=shares[:20])


@events.line.register
def _party_line(party: PartyRecalled) -> str:
    return f"The party tries to recall {bold(party.words)}"


@events.message.register
def _party_post(party: PartyRecalled) -> Message:
    return Message(
        _party_line(party),
        footer="Each of you has your own answer by DM, or here.",
        controls=[Button("What do I know?", "know.mine", [name_key(party.words)], "primary")],
    )


@events.line.register
def _shared_line(shared: Shared) -> str:
    return dotted(
        f"{bold(shared.character)} shares", plain(shared.words), plain(" ".join(shared.facts))
    )


@events.message.register
@events.why.register
def _shared_post(shared: Shared) -> Message:
    title = f"{plain(shared.character)} shares: {plain(shared.words)}"
    return whole(bullets(shared.facts), "facts.txt").but(title=title)


def after_sharing(result: Knows | int, *, in_channel: bool) -> Message | None:
    if isinstance(result, Knows):
        return recalled(result).but(
            footer="This has changed since you saw it, so I have not shared it."
        )
    elsewhere = small("To share it in another channel, ask with `/know` there.")
    return None if in_channel else Message(lines(f"Shared in <#{result}>.", elsewhere))
