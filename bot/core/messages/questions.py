"""Why an action stopped: a refusal, or a question as a form or menu."""

from bot.core.messages.parts import Box, Button, Form, Menu, Message, Option
from bot.core.messages.text import clip, lines, plain
from bot.core.questions import (
    MAX_BOXES,
    ChoiceNeeded,
    EncodingNeeded,
    Question,
    StatsNeeded,
    TextNeeded,
)
from rules.text.names import listed


def refusing(text: str) -> Message:
    return Message(f"⚠️ {plain(clip(text, 900))}", is_bare=True)


def asking(question: Question, token: int) -> Form | Message:
    """`token` comes back with the answer, to find the action that is waiting for it."""
    if isinstance(question, ChoiceNeeded):
        options = [Option(option, str(index)) for index, option in enumerate(question.options)]
        menu = Menu("Pick one", "answer.choice", options, [token, question.key])
        return Message(plain(question.prompt), controls=[menu], is_bare=True)
    if isinstance(question, EncodingNeeded):
        return _as_it_was_read(question, token)
    if isinstance(question, TextNeeded):
        return Form(question.title, "answer.text", _text_boxes(question), [token])
    assert isinstance(question, StatsNeeded)  # noqa: S101
    boxes = [] if question.character_key else [Box("name", "Character's name", example="Murdock")]
    boxes += [_skill_box(name, question) for name in question.skills]
    boxes += _text_boxes(question.skill_type) if question.skill_type else []
    boxes += [Box(f"attribute:{name}", name, example="10") for name in question.attributes]
    boxes += [
        _spare_box(name, f"Empty counts as 10. Only for the default of {listed(skills, 'or')}.")
        for name, skills in question.for_defaults.items()
    ]
    boxes += [
        _spare_box(name, f"Needed only if its type starts with {name}.")
        for name in question.for_type
    ]
    # What does not fit is asked in the next form, if it is still needed then.
    title = f"About {question.character_name}" if question.character_name else "Your character"
    return Form(title, "answer.stats", boxes[:MAX_BOXES], [token, question.character_key or ""])


def _as_it_was_read(question: EncodingNeeded, token: int) -> Message:
    likeliest, *others = question.decodings
    args = [token, question.key]
    options = [Option(clip(each.lines[0], 100), each.encoding, each.encoding) for each in others]
    return Message(
        lines(
            f"{likeliest.notice}:",
            *(f"> {plain(line)}" for line in likeliest.lines),
            "\nNothing is saved yet. If no reading is right, save the file as UTF-8.",
        ),
        controls=[
            Button("That is right", "answer.choice", [*args, likeliest.encoding], "primary"),
            Button("Cancel", "cancel"),
            *([Menu("Or pick another reading", "answer.choice", options, args)] if others else []),
        ],
    )


def _skill_box(name: str, question: StatsNeeded) -> Box:
    alike = question.lookalikes.get(name)
    instead = listed(each for each, skills in question.for_defaults.items() if name in skills)
    untrained = f"If untrained, leave it empty and give {instead}." if instead else None
    note = f"The sheet has {alike.title} {alike.level}." if alike else "Skill level."
    note = f"{note} {untrained or 'Leave empty if untrained.'}"
    return Box(f"skill:{name}", name, note=note, required=False)


def _text_boxes(question: TextNeeded) -> list[Box]:
    return [Box(question.key(name), **blank._asdict()) for name, blank in question.blanks.items()]


def _spare_box(attribute: str, note: str) -> Box:
    return Box(f"attribute:{attribute}", attribute, note=note, example="10", required=False)
