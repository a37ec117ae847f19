"""Research as the GM sees it: the card of a request, and the whole working."""

from bot.cogs.research.actions.deciding import ABSENT, HERE, NO_SUBJECT, Card
from bot.cogs.research.actions.search_runs import SearchRun
from bot.cogs.research.player_views.research import (
    NO_MORE_TIME,
    block_quote,
    budget_text,
    heading,
    outcome_text,
    ways_on,
)
from bot.core.messages import events
from bot.core.messages.parts import Button, Menu, Message, Option, Tone
from bot.core.messages.text import (
    bold,
    clip,
    dotted,
    lines,
    outcome_word,
    plain,
    verdict,
    versus,
    working,
)
from rules.checks import signed
from rules.research.requests import (
    GroupSearched,
    HelperTold,
    Ruling,
    Searched,
    SearchRolled,
    TopicDecided,
    ruling_on,
)
from rules.research.searches import SearchResult, SubjectRoll, Working
from rules.research.sources import Source
from rules.spans import WORKING_DAY, effort_text, span_text
from rules.text.lists import split_outside_brackets
from rules.text.names import fold, key_for, listed

MAX_SUBJECTS_OFFERED = 24


def ruling_text(ruling: Ruling) -> str:
    held = "here" if ruling.present else "not here"
    modifier = f"[{signed(ruling.modifier)}]" if ruling.present or ruling.modifier else None
    subjects = plain(listed(ruling.subjects)) or None
    summary = dotted(f"{bold(ruling.topic)} is {held}", subjects, modifier)
    if ruling.lacks_subject:
        return lines(summary, f"The source does not know {plain(listed(ruling.subjects, 'or'))}.")
    if ruling.presence is None:
        return summary
    check = ruling.presence.check
    rolled = f"Source's {working(ruling.presence.level)}: {versus(check)}, {verdict(check)}"
    return lines(summary, rolled)


def working_text(work: Working) -> str:
    if work.repeated:
        return "They have been told this already, so it takes no time."
    goal = f"to find {bold(work.find.name)}" if work.find else "to rule it out"
    spent = f" {span_text(work.spent_before)} is spent." if work.spent_before else ""
    needs = f"Needs {bold(effort_text(work.needed))} {goal}"
    if not (work.attempt and work.level and work.check):
        return f"In the index, so there is no roll.\n{needs}.{spent}"
    margin, passes = work.check.margin, work.attempt.passes
    scaled = f" {'÷' if margin > 0 else '×'} {_power_of_two(abs(margin))}" if margin else ""
    twice = f", × {passes} to cross-check" if passes > 1 else ""
    how = "set by the GM" if work.time_set else f"base {span_text(work.base_time)}{scaled}{twice}"
    return lines(
        *map(_subject_text, work.attempt.subjects),
        working(work.level),
        f"Rolled {versus(work.check, entered=work.attempt.entered)}: {verdict(work.check)}",
        f"{needs}: {how}.{spent}",
    )


def _power_of_two(exponent: int) -> str:
    return f"{2**exponent:,}" if exponent <= 20 else f"2^{exponent}"


def _subject_text(roll: SubjectRoll) -> str:
    if roll.level is None:
        return f"{plain(roll.skill)}: no skill and no default"
    if roll.check is None:
        return f"{working(roll.level)}: too low to roll"
    return f"{working(roll.level)}: {versus(roll.check)}, {outcome_word(roll.check.outcome)}"


@events.line.register
def _decided(event: TopicDecided) -> str:
    return dotted(plain(event.source), ruling_text(event.ruling).partition("\n")[0])


@events.why.register
def _why_decided(event: TopicDecided) -> Message:
    return Message(fields=[(f"In {plain(event.source)}", ruling_text(event.ruling))])


@events.line.register
def _rolled(event: SearchRolled) -> str:
    return f"{plain(event.begun.researcher)}'s search needs {effort_text(event.working.needed)}."


@events.why.register
def _why_rolled(event: SearchRolled) -> Message:
    return Message(fields=[("The roll", working_text(event.working))])


@events.line.register
def _group_searched(event: GroupSearched) -> str:
    return f"{bold(event.result.name)} · the group rolled to search"


@events.why.register
def _why_group(event: GroupSearched) -> Message:
    return events.why(event.result)


@events.line.register
def _helper_told(event: HelperTold) -> str:
    return f"{plain(event.helper)}'s player was told too."


@events.line.register
def _searched(event: Searched) -> str:
    return events.line(event.report)


@events.why.register
def _why_searched(event: Searched) -> Message:
    fields = [("Topic", ruling_text(event.ruling)), ("The roll", working_text(event.working))]
    return Message(events.line(event.report), fields=fields)


def card(shown: Card) -> Message:
    request, begun = shown.request, shown.request.begun
    asked = Message(
        lines(
            heading(begun, len(request.helpers)),
            f"For {budget_text(begun.budget)}" + (", in private." if request.private else "."),
        ),
        title="Research",
        tone=Tone.ATTENTION,
    )
    set_aside = Button("Set aside", "research.drop", [request.key])
    if result := request.result:
        told = lines(outcome_text(result.report), _answer(result.report.answer))
        fields = [*_why_searched(result).fields, ("Result" if result.gm_only else "Told", told)]
        if shown.near:
            meant = listed([bold(topic.name) for topic in shown.near], "or")
            advice = f"The source has {meant}. If they meant that, have them search for it."
            fields.append(("⚠️ Misspelt?", advice))
        # A search that nobody else is told of has no post to carry its buttons.
        controls = ways_on(result.report) if result.gm_only else []
        if request.was_ruled_out:
            controls.append(_overrule(request.key, is_present=False))
        return asked.but(
            title="Research: settled", fields=fields, tone=Tone.OVER, controls=controls
        )
    if request.dropped:
        return asked.but(title="Research: set aside", tone=Tone.OVER)
    if shown.source is None:
        return asked.but(footer="That character has been deleted.", controls=[set_aside])
    if shown.run is None:
        message = _new_topic(asked, shown)
    elif shown.run.needs_subject:
        message = _without_subject(asked, shown.run)
    else:
        message = _ready(asked, shown.run)
    return message.but(controls=[*message.controls, set_aside])


def _overrule(key: str, *, is_present: bool) -> Button:
    if is_present:
        return Button("It is not here", "research.overrule", [key, ABSENT])
    return Button("It is here", "research.overrule", [key, HERE])


def _answer(answer: str) -> str:
    return block_quote(clip(answer, 400))


def _new_topic(asked: Message, shown: Card) -> Message:
    request = shown.request
    near = [
        dotted(bold(topic.name), "here" if topic.present else "not here") for topic in shown.near
    ]
    same = [
        Button(f"Same as {clip(topic.name, 30)}", "research.same", [request.key, topic.key])
        for topic in shown.near
    ]
    # Beside a near match, the button that rolls afresh must say so and not draw the thumb.
    decide = Button("Decide", "research.decide", [request.key], "primary")
    if same:
        decide = Button("Decide as new", decide.action, decide.args)
    return asked.but(
        title="Research: a new topic",
        fields=[
            ("Subject named", _subject_named(request.subject, shown.source)),
            ("Is it one of these?", lines(*near)),
        ],
        footer="Decide its subject and commonness. Nothing is told until you release it."
        if not request.by_gm
        else "Decide its subject and commonness.",
        controls=[*same, decide],
    )


def _subject_named(typed: str | None, source: Source | None) -> str:
    if not (typed and source):
        return ""
    titles = split_outside_brackets(typed, ",;")
    if fold(typed) == NO_SUBJECT or any(map(source.subjects_covering, titles)):
        return plain(typed)
    return f"{plain(typed)}, which is not among the source's skills"


def _without_subject(asked: Message, run: SearchRun) -> Message:
    key = run.request.key
    controls: list[Button | Menu] = [
        Menu("Pick its subject", "research.subject", subject_options(run.source), [key]),
        Button("Another subject", "research.decide", [key]),
    ]
    if not run.source.knows:  # the menu would offer only None
        controls = [
            Button("No subject roll", "research.subject", [key, NO_SUBJECT], "primary"),
            Button("Name a subject", "research.decide", [key]),
        ]
    return asked.but(
        title="Research: which subject?",
        fields=[
            ("Topic", ruling_text(ruling_on(run.topic, run.source))),
            ("Subject named", plain(run.request.subject or "")),
        ],
        footer="You left this topic's subject for later.",
        controls=controls,
    )


def _ready(asked: Message, run: SearchRun) -> Message:
    key = run.request.key
    release = Button("Release", "research.release", [key], "primary")
    topic = ("Topic", ruling_text(ruling_on(run.topic, run.source)))
    overrule = _overrule(key, is_present=run.topic.present)
    if run.search.needs_dice(run.topic):
        missing = plain(listed(run.unknown_levels))
        first = f"I need {plain(run.researcher.name)}'s level in {missing}." if missing else ""
        roll = Button("Roll", "research.roll", [key], "primary")
        return asked.but(fields=[topic, ("Not rolled yet", first)], controls=[roll, overrule])
    return asked.but(
        fields=[
            topic,
            ("The roll", lines(working_text(run.working), _untrained_note(run))),
            ("They will hear", _due(run)),
        ],
        controls=[release, Button("Time or answer", "research.adjust", [key]), overrule],
    )


def _untrained_note(run: SearchRun) -> str | None:
    work = run.working
    is_slowed = work.check and work.check.margin < 0 and not work.time_set
    if not (run.is_untrained and is_slowed and work.needed > WORKING_DAY):
        return None
    return (
        f"{plain(run.researcher.name)} is untrained in Research, and each point of failure "
        "doubles the time. **Time or answer** can shorten it."
    )


def _due(run: SearchRun) -> str:
    outcome, seconds, _ = run.session
    find = run.working.find
    lacking = "nothing more" if run.search.found else "not"
    words = {
        SearchResult.FOUND: "Found",
        SearchResult.NOT_HERE: f"Certainly {lacking} here",
        SearchResult.NOTHING_YET: "Nothing yet",
    }
    closes = ", when it closes" if run.time_left == seconds else ""
    after = f" after {effort_text(seconds)}{closes}." if seconds else NO_MORE_TIME
    due = f"**{words[outcome]}**{after}"
    if outcome is not SearchResult.FOUND or find is None:
        return due
    return lines(due, _answer(find.answer) or "No answer is written, so tell them yourself.")


def subject_options(source: Source) -> list[Option]:
    known = [
        Option(each.skill, key_for(each.skill), f"Level {each.level} [{signed(each.modifier)}]")
        for each in source.knows[:MAX_SUBJECTS_OFFERED]
    ]
    return [*known, Option("None", NO_SUBJECT, "The researcher makes no subject roll")]
