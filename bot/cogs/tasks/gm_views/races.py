"""How a hidden rival fares. Only the GM hears of it."""

from bot.cogs.tasks.player_views.tasks import news_lines
from bot.core.messages import events
from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import bold, dotted, lines
from rules.calendar.races import RivalWorked
from rules.tasks.progress import progress_text
from rules.tasks.task import RaceResult, RivalStanding, Task
from rules.text.names import counted, number_text

_RESULTS = {
    RaceResult.RUNNING: "{rival} races {raced}",
    RaceResult.WON: "{rival} finished first, ahead of {raced}",
    RaceResult.WON_OR_TIE: "{rival} has finished. It is a tie if {raced} finishes in this round",
    RaceResult.TIE: "A tie: {rival} and {raced} finished in the same round",
    RaceResult.BEATEN: "{raced} finished first, ahead of {rival}",
    RaceResult.FAILED: "{rival} has failed, and is out of the race with {raced}",
    RaceResult.CALLED_OFF: "{raced} ended unfinished, so {rival} has stopped",
}


def result_text(result: RaceResult, rival: str, raced: str) -> str:
    return "🏁 " + _RESULTS[result].format(rival=bold(rival), raced=bold(raced))


def race_line(task: Task) -> str | None:
    """For the card of either side."""
    if task.race:
        return result_text(task.race.result, task.name, task.race.name)
    heading = f"🏁 Raced by {counted(len(task.rivals), 'hidden rival')}" if task.rivals else None
    return lines(heading, *(_standing(task, rival) for rival in task.standings)) or None


def _standing(task: Task, rival: RivalStanding) -> str:
    """The two have different totals, so they are compared by the share that each has done."""
    ours, theirs = (100 * min(each.progress, each.points) // each.points for each in (task, rival))
    place = "leads" if theirs > ours else "trails" if theirs < ours else "is level"
    progress = progress_text(rival.progress, rival.points)
    return dotted(f"{bold(rival.name)} {place}: {theirs}% to {ours}%", progress)


def rival_row(rival: Task) -> str:
    return dotted(
        race_line(rival), f"the rival is at {progress_text(rival.progress, rival.points)}"
    )


@events.line.register
def _line(worked: RivalWorked) -> str:
    was = f"{number_text(worked.progress_before)} → " if worked.rounds else ""
    return lines(
        dotted(
            result_text(worked.result, worked.rival, worked.against),
            f"the rival: {was}{progress_text(worked.progress, worked.points)}",
            counted(worked.rounds, "round") if worked.rounds else None,
            counted(worked.setbacks, "mild setback") if worked.setbacks else None,
        ),
        *news_lines(worked.rival, worked.news),
    )


@events.message.register
def _message(worked: RivalWorked) -> Message:
    is_done = worked.result in (RaceResult.WON, RaceResult.TIE)
    reveal = Button("Reveal the rival to the table", "task.reveal", [worked.rival_key])
    return Message(
        _line(worked),
        title="The race",
        footer="Only GMs are told of this.",
        tone=Tone.ATTENTION,
        controls=[reveal] if is_done else [],
    )
