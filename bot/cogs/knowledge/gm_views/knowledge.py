"""Knowledge rolls and players' questions, as the GM sees them."""

from bot.cogs.knowledge.actions.answering import Case, Unwritten
from bot.cogs.knowledge.player_views.knowledge import bullets
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import WHY, Box, Button, Form, Menu, Message, Option, Tone
from bot.core.messages.text import bold, dotted, lines, plain, small, verdict, versus, working
from rules.checks import signed
from rules.knowledge.commonness import PERCENT_WHO_KNOW
from rules.knowledge.inquiries import AskedAgain, KnowledgeRolled, NoRoll, Recollection
from rules.knowledge.recall import Recall
from rules.knowledge.topics import skills_text
from rules.text.names import counted, listed

SKILLS_NOTE = "With a penalty after any that fits poorly. Each character uses their best."
SKILLS_EXAMPLE = "Hidden Lore, Naturalist -3"
COMMONNESS = Box(
    "commonness",
    "Commonness",
    note="-7 to +6, or the share of locals who know, such as 25%. Empty is 0.",
    required=False,
)
_LINKED = Box(
    "linked", "Linked topic", note="Up to ±2, after a closely linked roll", required=False
)
_NO_ROLL = {
    NoRoll.NO_TOPIC: "no roll",
    NoRoll.NO_SKILL: "no roll: no skill or default that fits",
    NoRoll.LEVEL_UNKNOWN: "no roll yet: I do not know their level",
    NoRoll.SKILL_NOT_LISTED: "no roll yet: the topic does not list that skill",
    NoRoll.SPECIALISATION_UNDECIDED: "no roll yet: say whether their specialisation serves",
    NoRoll.TOO_LOW: "no roll: the level is under 3",
}


def recollection_row(found: Recollection, facts_written: int) -> str:
    roll = found.roll
    if not isinstance(roll, Recall):
        return dotted(bold(found.name), _NO_ROLL[roll])
    if facts_written > 1:
        got = f"{len(found.facts)} of {counted(facts_written, 'fact')}"
    else:
        got = "knows" if found.facts else "does not know"
    dice = versus(roll.check, entered=roll.entered)
    return dotted(bold(found.name), f"**{got}**", plain(roll.level.name), dice, verdict(roll.check))


def _subject(words: str, topic: str | None) -> str:
    return plain(words if topic in (None, words) else f"{words} ({topic})")


@events.line.register
def _asked_again(asked: AskedAgain) -> str:
    using = f", with {asked.skill}" if asked.skill else ""
    return plain(f"{asked.name} asks again about {asked.words}{using}.") + " See `/gm`."


@events.line.register
def _line(rolled: KnowledgeRolled) -> str:
    rows = [recollection_row(found, rolled.facts_written) for found in rolled.recollections]
    return lines(f"Knowledge: {_subject(rolled.words, rolled.topic)}", *rows)


@events.message.register
def _notice(rolled: KnowledgeRolled) -> Message:
    found = rolled.recollections
    rows = [recollection_row(each, rolled.facts_written) for each in found]
    if len(found) == 1 and rolled.facts_written:
        rows += bullets(found[0].facts)
    if not rolled.facts_written and any(each.facts for each in found):
        rows.append("No answer is written, so tell it to those who know.")
    if earlier := [e.name for e in found if isinstance(e.roll, Recall) and not e.is_new]:
        rows.append(small(f"Stored roll, not a new one: {plain(listed(earlier))}."))
    if any(each.roll is NoRoll.LEVEL_UNKNOWN for each in found):
        rows.append(small("Roll for such a character alone, and I will ask you for the level."))
    title = f"Knowledge: {_subject(rolled.words, rolled.topic)}"
    return whole(rows, "rolls.txt").but(title=title, controls=[WHY])


@events.why.register
def _why(rolled: KnowledgeRolled) -> Message:
    rows = [f"Knowledge: {_subject(rolled.words, rolled.topic)}"]
    for found in rolled.recollections:
        rows.append(recollection_row(found, rolled.facts_written))
        if isinstance(found.roll, Recall):
            reach = f"gives facts up to {signed(found.roll.check.margin)}"
            rows.append(small(dotted(working(found.roll.level), reach)))
    return whole(rows, "rolls.txt")


def result(rolled: KnowledgeRolled | Unwritten) -> Message | Form:
    return _unwritten_form(rolled) if isinstance(rolled, Unwritten) else _notice(rolled)


def _question_boxes(skill: str | None) -> list[Box]:
    return [
        Box("skills", "Skills", skill or "", SKILLS_NOTE, SKILLS_EXAMPLE),
        COMMONNESS,
        _LINKED,
        Box(
            "facts",
            "The answer, or facts",
            note="Empty is yes or no. For a ladder, start each line with a margin, such as -2:",
            required=False,
            long=True,
        ),
    ]


def _unwritten_form(asked: Unwritten) -> Form:
    note = f"A new topic. You already have {listed(asked.similar)}." if asked.similar else None
    boxes = [Box("name", "Question or topic", asked.words, note), *_question_boxes(asked.skill)]
    return Form("A new question", "know.write", boxes, [asked.character or "", asked.entered or ""])


def terms_form(case: Case) -> Form:
    inquiry, title = case.inquiry, f"{case.name}: {case.inquiry.words}"
    if case.topic is None:
        return Form(title, "know.new", _question_boxes(inquiry.skill), [inquiry.key])
    best = f"Empty is their best of {skills_text(case.topic.skills)}"
    boxes = [
        Box("skill", "Skill", inquiry.skill or "", best, required=False),
        Box("mismatch", "Mismatch", note="The penalty if the skill fits poorly", required=False),
        _LINKED,
    ]
    return Form(title, "know.roll", boxes, [inquiry.key])


def question_card(case: Case) -> Message:
    inquiry, topic, standing = case.inquiry, case.topic, case.standing
    title = f"{plain(case.name)} asks: {plain(inquiry.words)}"
    row = recollection_row(standing, len(topic.facts)) if standing and topic else None
    if not inquiry.waiting:
        return Message(lines(row, "Answered."), title=title, tone=Tone.OVER)
    about = "You have not written this topic."
    if case.similar:
        about += f" Is it {plain(listed(case.similar, 'or'))}?"
    if topic:
        about = f"Topic: {bold(topic.name)} · {plain(skills_text(topic.skills))}"
    return Message(
        lines(about, inquiry.skill and f"They would use {bold(inquiry.skill)}.", row),
        title=title,
        footer="So far they have been told only that nothing comes to mind yet.",
        tone=Tone.ATTENTION,
        controls=_choices(case),
    )


def _choices(case: Case) -> list[Button | Menu]:
    key, standing = [case.inquiry.key], case.standing
    if standing and isinstance(standing.roll, Recall):
        label = "Tell them" if standing.facts else "Tell them they don't know"
        return [Button(label, "know.release", key, "primary")]
    first = Button("Set the roll", "know.terms", key, "primary")
    if standing and standing.roll is NoRoll.SPECIALISATION_UNDECIDED:
        first = Button("Decide and roll", "know.specialised", key, "primary")
    controls: list[Button | Menu] = [
        first,
        Button("They don't know", "know.release", key),
    ]
    if case.similar:
        same = {topic: Option(name, topic) for name, topic in reversed(case.similar.items())}
        controls.append(Menu("It is the same topic as", "know.same", [*same.values()][::-1], key))
    if case.topic is None and case.inquiry.skill:
        rows = [
            Option(f"{percent:g}% of locals know", str(row), f"Commonness {signed(row)}")
            for row, percent in reversed(PERCENT_WHO_KNOW.items())
        ]
        controls.append(Menu("Roll yes or no: how common is it?", "know.quick", rows, key))
    return controls
