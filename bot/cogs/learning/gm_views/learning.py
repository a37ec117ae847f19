from bot.cogs.learning.actions.regular_use import Usage, Use
from bot.cogs.learning.player_views.learning import (
    rated_hours,
    request_line,
    study_line,
    study_post,
    ways_text,
    working_of,
)
from bot.core.messages import events
from bot.core.messages.parts import WHY, Button, Message, Tone
from bot.core.messages.text import bold, dotted, fitted, lines, plain, working
from rules.checks import signed
from rules.learning.events import Studied, StudyAsked
from rules.learning.lessons import StudyRequest
from rules.learning.settings import (
    LearningSettings,
    Rust,
    SpendingApproval,
    StudyMethod,
    WorkCeiling,
)
from rules.learning.study import STORY_BONUS, Stint
from rules.spans import calendar_text

_METHODS = {
    StudyMethod.TABLE: "the table, with each mode's modifier",
    StudyMethod.RATES: "the table, with hours × rate everywhere",
    StudyMethod.LEDGER: "a ledger of hours, with no dice",
}
_SPENDING = {
    SpendingApproval.NEW_OR_UNUSED: "for a new or unused skill",
    SpendingApproval.ALWAYS: "always",
    SpendingApproval.NEVER: "never",
}
_RUST = {
    Rust.OFF: "off",
    Rust.ON: "−2 after 6 months unused, −4 after 24",
    Rust.SOONER: "−2 after 6 months unused, −4 after 24, and sooner from skill 13",
}


@events.line.register
def _line(studied: Studied) -> str:
    return study_line(studied.study)


@events.message.register
def _notice(studied: Studied) -> Message:
    return study_post(studied.study)


def done(studied: Studied) -> Message:
    """For the GM who gave the command or the yes. The table gets its own post."""
    if studied.npc or studied.from_source or studied.secret_ledger:
        return study_post(studied.study)
    unlimited = [
        f"⚠️ {plain(stint.teacher)} has no sheet, so taught with no limit."
        for stint in studied.stints
        if stint.teacher and stint.up_to is None
    ]
    return Message(lines(f"✅ Posted: {study_line(studied.study)}", *unlimited), controls=[WHY])


@events.why.register
def _why(studied: Studied) -> Message:
    study, rates = studied.study, [stint.rate for stint in studied.stints]
    hours = rated_hours(study.ways, rates) if study.by_rate else [ways_text(study.ways)]
    tutors = [_tutor(stint) for stint in studied.stints if stint.up_to is not None]
    return working_of(study, [*tutors, *hours])


def _tutor(stint: Stint) -> str:
    return dotted(
        plain(stint.source or stint.teacher or ""),
        working(stint.teaching) if stint.teaching else None,
        f"teaches up to {stint.up_to}",
    )


@events.line.register
def _asked_line(asked: StudyAsked) -> str:
    return f"Asked to study: {request_line(asked.request)}"


@events.why.register
def _asked_why(asked: StudyAsked) -> Message:
    return request_card(asked.request).but(controls=[])


@events.message.register
def _asked(asked: StudyAsked) -> Message:
    return request_card(asked.request)


def request_card(request: StudyRequest) -> Message:
    def answer(label: str, verdict: str, *, first: bool = False) -> Button:
        args = [request.key, verdict]
        return Button(label, "learn.decide", args, "primary" if first else "secondary")

    story = answer(f"Allow with story {signed(STORY_BONUS)}", "story", first=request.story)
    allow = answer("Allow without" if request.story else "Allow", "yes", first=not request.story)
    return Message(
        lines(
            dotted(request_line(request), f"<#{request.channel_id}>"),
            *map(plain, request.reasons),
            f"Real dice, already entered: {request.entered}" if request.entered else None,
        ),
        title="Request to study",
        tone=Tone.ATTENTION,
        controls=[*([story, allow] if request.story else [allow, story]), answer("Not now", "no")],
    )


def settings(chosen: LearningSettings) -> Message:
    ceiling = "no ceiling" if chosen.work_ceiling is WorkCeiling.NONE else chosen.work_ceiling
    limits = [f"{plain(name.title())} +{limit}" for name, limit in chosen.technique_limits.items()]
    return Message(
        lines(
            f"Method: {_METHODS[chosen.method]}",
            f"Work alone teaches up to: {ceiling}",
            f"Techniques: up to +{chosen.technique_limit} over their default",
            f"You approve study: {'always' if chosen.approval else 'only when it needs a ruling'}",
            f"Talents and Magery: {'10% less time a level' if chosen.talents else 'no quicker'}",
            f"You approve `/spend`: {_SPENDING[chosen.spending]}",
            f"Rust: {_RUST[chosen.rust]}",
            f"Decay: {'an IQ roll for every 6 months unused' if chosen.decay else 'off'}",
        ),
        title="Learning",
        fields=[("Techniques with their own limit", fitted(limits, 1000))] if limits else [],
        footer="Change these with the options of /campaign learning.",
    )


def usage(found: Usage) -> Message:
    return Message(
        fitted([_use(use) for use in found.uses], 4000) or "There are no skills on the sheet.",
        title=f"Skills in use: {plain(found.name)}",
        footer="A skill in regular use neither rusts nor decays.",
    )


def _use(use: Use) -> str:
    last = f"unused for {calendar_text(use.unused)}" if use.unused else "fresh"
    rust = f"rust {signed(use.rust)}" if use.rust else None
    return dotted(bold(use.skill), "in regular use" if use.regular else last, rust)
