"""A player's board: the projects that they know of, with no totals or estimates."""

from bot.core.messages.overflow import whole
from bot.core.messages.parts import Button, Message
from bot.core.messages.text import bold, clip, dotted, lines, plain, small
from rules.calendar.board import BoardSeen, ProjectShown
from rules.spans import project_time
from rules.stores.amounts import amounts_text
from rules.tasks.batches import making_text
from rules.text.names import counted


def board(seen: BoardSeen) -> Message:
    if not seen.projects:
        return Message("No project is under way here. Ask for one with `/project propose`.")
    rows = [_row(project) for project in seen.projects]
    if seen.goods:
        rows.append(dotted("**Common store**", clip(plain(amounts_text(seen.goods)), 800)))
    return whole(rows, "board.txt").but(
        title="Project board", controls=[Button("Roster", "roster.open")]
    )


def _row(project: ProjectShown) -> str:
    making = project.making and making_text(project.making)
    facts = dotted(
        bold(project.name),
        "under way" if project.state == "live" else project.state,
        counted(project.people, "person", "people") if project.people else "nobody on it",
        f"{project_time(project.elapsed, project.interval)} so far" if project.elapsed else None,
        *(f"{plain(name)} +{made:,}" for name, made in project.own_totals if made),
    )
    return lines(facts, small(plain(making)) if making else None)
