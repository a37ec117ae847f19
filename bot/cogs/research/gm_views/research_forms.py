"""The forms that open from the GM's card for a search."""

from dataclasses import replace

from bot.cogs.research.actions.deciding import ABSENT, HERE, Card
from bot.cogs.research.gm_views.research import card, subject_options
from bot.core.messages.parts import Box, Form, Message, Option
from rules.knowledge.commonness import PERCENT_WHO_KNOW, commonness_text
from rules.research.sources import Source
from rules.spans import span_text
from rules.text.names import key_for


def decide_form(shown: Card) -> Form | Message:
    request, source = shown.request, shown.source
    if source is None or (shown.run and not shown.run.needs_subject):
        return card(shown)
    fitting = source.subjects_fitting(request.subject) if request.subject else list(source.knows)
    picked = key_for(fitting[0].skill) if len(fitting) == 1 else ""
    boxes = [
        Box("subject", "Subject", picked, required=False, options=subject_options(source)),
        Box(
            "others",
            "Other subjects",
            "" if picked else request.subject or "",
            note="A source that knows none of a topic's subjects cannot roll to hold it.",
            example="Occultism, Theology",
            required=False,
        ),
    ]
    if not source.knows:
        boxes = [replace(boxes[1], label="Subject", note="Leave it empty for no subject roll.")]
    if shown.run is None:
        usual = str(request.commonness) if request.commonness and source.knows else ""
        otherwise = "it is rolled at +0" if source.knows else "it is not"
        note = f"If you pick nothing: with an answer it is here, and with none {otherwise}."
        is_here = "Is it here? No pick and no answer means no"
        label = "Commonness: how many locals know" if source.knows else is_here
        boxes.append(
            Box("commonness", label, usual, note, required=False, options=_rarities(source))
        )
    answer = shown.run.topic.answer if shown.run else ""
    boxes.append(Box("answer", "Answer, if it is found", answer, required=False, long=True))
    return Form(f"Decide: {request.begun.words}", "research.decided", boxes, [request.key])


def _rarities(source: Source) -> list[Option]:
    rows = sorted(PERCENT_WHO_KNOW, reverse=True) if source.knows else []
    return [
        *(Option(commonness_text(row), str(row)) for row in rows),
        Option("It is here", HERE, "No roll"),
        Option("It is not here", ABSENT, "No roll"),
    ]


def adjust_form(shown: Card) -> Form | Message:
    run = shown.run
    if run is None:
        return card(shown)
    time_set = run.search.time_set
    time = Box(
        "time",
        "Time that the whole search needs",
        span_text(time_set).replace(",", "") if time_set else "",
        note="Leave it empty for the rolled time.",
        example="90 min",
        required=False,
    )
    find = run.working.find
    answer = [Box("answer", "Answer", find.answer, required=False, long=True)] if find else []
    note = "The total of real 3d6, in place of my Research roll."
    dice = [Box("dice", "Real dice", note=note, required=False)] if run.working.attempt else []
    title = f"Search for {shown.request.begun.words}"
    return Form(title, "research.adjusted", [time, *answer, *dice], [shown.request.key])
