from collections.abc import Sequence

from bot.cogs.campaigns.gm_views.campaigns import clock
from bot.cogs.characters.player_views.conditions import absence_rows
from bot.cogs.learning.actions.downtime import RollCall
from bot.cogs.learning.player_views.downtime import crew_row, heading, rolls_text
from bot.cogs.learning.player_views.learning import points_text
from bot.core.messages import events
from bot.core.messages.parts import Button, File, Menu, Message, Option, Tone
from bot.core.messages.spreadsheets import csv_file
from bot.core.messages.text import bold, fitted, lines, plain
from rules.learning.events import OtherPlans, PlanStopped, TimePassed, crew_results
from rules.people.news import ROLLS_KEPT
from rules.text.names import counted, listed

_RESULT_COLUMNS = (
    "Character", "Plan", "Skill", "Hours", "How", "Points before", "Points after", "Level before",
    "Level after", "Points learned", "Points lost", "Learning rolls", "Teaching rolls",
    "Decay rolls", "Reached a ceiling",
)  # fmt: skip


def card(roll: RollCall) -> Message:
    downtime = roll.downtime
    title = f"Downtime: {roll.dates.length(downtime.span)}"
    if not downtime.is_open:
        return Message("It is over. The results are in `/log`.", title=title, tone=Tone.OVER)
    options = [Option(crew.name, crew.key) for crew in roll.crews]
    crews = [Menu("Plan for a crew", "downtime.plan", options, [downtime.key])] if options else []
    return Message(
        lines(
            f"Have a plan: {plain(listed(roll.planned, limit=15)) or 'nobody yet'}",
            f"Still to plan: {plain(listed(roll.awaited, limit=15))}" if roll.awaited else None,
        ),
        title=title,
        footer="For a crew or an NPC, give its name to /downtime plan.",
        tone=Tone.PLAIN if roll.awaited else Tone.ATTENTION,
        controls=[Button("Preview", "downtime.preview", [downtime.key], "primary"), *crews],
    )


def other_rows(name: str, written: Sequence[str]) -> list[str]:
    return [f"✉️ {bold(name)} also plans:", *(f"> {plain(line)}" for line in written)]


@events.line.register
def _other_line(plans: OtherPlans) -> str:
    return fitted(other_rows(plans.name, plans.lines), 1800, "more in the preview")


@events.line.register
def _stopped_line(stopped: PlanStopped) -> str:
    return f"{plain(stopped.name)} no longer follows a plan."


@events.line.register
def _line(passed: TimePassed) -> str:
    npcs = {each.character for each in passed.progress if each.change.gain and not each.owner_id}
    at_least = "At least " if passed.unlisted.decayed else ""
    changed = f" {at_least}{counted(len(npcs), 'NPC')} changed." if npcs else ""
    return events.line(passed.told()) + changed


@events.why.register
def _why(passed: TimePassed) -> Message:
    return report(passed) if passed.progress else Message(_line(passed))


def report(passed: TimePassed) -> Message:
    """For the GM, beside the table's digest: the NPCs, and every roll in a file."""
    if not (passed.progress or passed.absences):
        return Message(plain(clock(passed.now, passed.dates.almanac)))
    rows = report_rows(passed)
    rolls = "The other rolls are" if passed.unlisted.skills else "Every roll is"
    return Message(
        lines(fitted(rows, 3500), f"{rolls} in the file. `/undo` takes it all back."),
        title=heading(passed.span, passed.dates, downtime=passed.downtime),
        footer=clock(passed.now, passed.dates.almanac),
        tone=Tone.GOOD,
        files=report_files(passed),
    )


def report_rows(passed: TimePassed) -> list[str]:
    rows = [crew_row(crew) for crew in crew_results(passed.progress)]
    lost = [each.lost for each in passed.progress if each.lost and not each.owner_id]
    more = passed.unlisted
    if decayed := len(lost) + more.decayed:
        points = points_text(-sum(lost) - more.points_lost)
        rows.append(f"Decay in {counted(decayed, 'NPC skill')}: {points}")
    if more.skills:
        rows.append(
            f"To fit, the file leaves out the decay rolls of {counted(more.skills, 'NPC skill')}."
        )
    return [*rows, *absence_rows(each.in_full() for each in passed.absences)]


def report_files(passed: TimePassed) -> list[File]:
    return [*([_results_file(passed)] if passed.progress else []), *healing_files(passed)]


def healing_files(passed: TimePassed) -> list[File]:
    rows = [
        (each.name, each.healed, each.injury, each.back_after, rolls_text(each.rolls))
        for each in passed.absences
        if each.rolls
    ]
    columns = "Character", "HP healed", "HP to go", "Days off", f"HT rolls (the first {ROLLS_KEPT})"
    return [csv_file("healing.csv", columns, rows)] if rows else []


def _results_file(passed: TimePassed) -> File:
    rows = (
        (
            *(each.character, each.plan, each.change.skill),
            round(sum(stint.hours for stint in each.stints)),
            ", ".join(dict.fromkeys(stint.words for stint in each.stints)),
            *(each.change.points_before, each.change.points),
            *(each.change.level_before, each.change.level, each.learned, each.lost),
            *map(rolls_text, (each.learning_rolls, each.teaching_rolls, each.decay_rolls)),
            "yes" if each.stopped else "",
        )
        for each in passed.progress
    )
    return csv_file("downtime.csv" if passed.downtime else "decay.csv", _RESULT_COLUMNS, rows)
