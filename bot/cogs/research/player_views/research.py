"""Research as players see it: never a roll, a level or a time that is still to come."""

from collections.abc import Mapping

from bot.cogs.research.actions.discoveries import Notebook
from bot.core.messages import events
from bot.core.messages.paging import Page
from bot.core.messages.parts import ENTRY, WHY, Button, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain, small
from rules.research.requests import Discovery, Report, SearchBegun, SearchDropped
from rules.research.searches import SearchResult
from rules.research.showing import FindShown
from rules.research.sources import Source
from rules.spans import WORKING_DAY, effort_text, span_text
from rules.tasks.finds import TaskFind
from rules.text.names import counted

ROWS_A_PAGE = 10
NO_MORE_TIME = ", with no more time spent."
UNTRAINED = (
    "Without the Research skill, searches take far longer. Let someone who has it search, or "
    "set a limit with the hours option."
)


def quoted(words: str) -> str:
    return f"“{plain(words)}”"


def block_quote(text: str) -> str:
    return "\n".join(f"> {plain(row)}" for row in text.splitlines() if row.strip())


def budget_text(budget: int | None) -> str:
    return "as long as it takes" if budget is None else f"up to {effort_text(budget)}"


def heading(begun: SearchBegun, helpers: int = 0) -> str:
    others = f" and {counted(helpers, 'other')}" if helpers else ""
    return dotted(bold(begun.researcher) + others, plain(begun.source), quoted(begun.words))


def outcome_text(report: Report) -> str:
    in_all = f", {effort_text(report.in_all)} in all" if report.in_all > report.seconds else ""
    time = span_text(report.seconds) if in_all else effort_text(report.seconds)
    after = f" after {time}{in_all}." if report.seconds else NO_MORE_TIME
    if report.outcome is SearchResult.NOTHING_YET:
        return f"**Nothing yet**{after}"
    if report.outcome is SearchResult.NOT_HERE:
        return f"**Certainly {'nothing more' if report.after_others else 'not'} here**{after}"
    return bold(f"Found: {report.find}" if report.find else "Found") + after


@events.line.register
def _begun(begun: SearchBegun) -> str:
    return lines(heading(begun), f"Searching for {budget_text(begun.budget)}.")


@events.message.register
def _acknowledgement(begun: SearchBegun) -> Message:
    return Message(_begun(begun), footer="The GM will say what turns up.")


@events.line.register
def _dropped(dropped: SearchDropped) -> str:
    return lines(heading(dropped.begun), "The GM set this search aside. No time was spent.")


@events.line.register
def _report(report: Report) -> str:
    return lines(heading(report.begun, report.helpers), outcome_text(report))


def report_text(report: Report) -> str:
    return lines(
        _report(report),
        small(UNTRAINED) if report.is_untrained and report.in_all > WORKING_DAY else None,
        block_quote(report.answer),
        report.leads_to and f"This leads to another source: {bold(report.leads_to)}.",
    )


@events.message.register
def _post(report: Report) -> Message:
    closed = small(f"{plain(report.begun.source)} has closed.") if report.closed else None
    unwritten = report.outcome is SearchResult.FOUND and not (report.answer or report.find)
    ask_gm = small("Ask the GM what it says.") if unwritten else None
    return Message(lines(report_text(report), ask_gm, closed), controls=[*ways_on(report), WHY])


def ways_on(report: Report) -> list[Button]:
    if report.closed or not (report.outcome is SearchResult.NOTHING_YET or report.may_be_more):
        return []
    label = "Look for more" if report.may_be_more else "Keep looking"
    again = Button(label, "research.more", [report.inquiry, ENTRY], "primary")
    if (budget := report.begun.budget) is None:
        return [again]
    return [
        Button(f"{label} ({span_text(budget)})", again.action, again.args, again.style),
        Button("As long as it takes", "research.all", again.args),
    ]


@events.why.register
def _why(report: Report) -> Message:
    meaning = {
        SearchResult.FOUND: "That was long enough to find it.",
        SearchResult.NOT_HERE: "That was long enough to be sure.",
        SearchResult.NOTHING_YET: "The time ran out, which says nothing of whether it is there. "
        "Looking again carries on from these hours, with the same roll.",
    }
    return Message(
        lines(
            _report(report),
            f"The plan was to search for {budget_text(report.begun.budget)}.",
            meaning[report.outcome],
            small("Research dice are for the GM."),
        )
    )


@events.line.register
def _shown(shown: FindShown) -> str:
    report = shown.report
    return (
        f"{bold(shown.by)} shows {bold(shown.to)} where to find "
        f"{bold(report.find or report.begun.words)} in {plain(report.begun.source)}."
    )


@events.message.register
def _shown_in_full(shown: FindShown) -> Message:
    return Message(lines(_shown(shown), block_quote(shown.report.answer)))


def source_list(known: Mapping[str, Source]) -> Message:
    if not known:
        return Message("There is no book, library or crowd to search yet.")
    rows = [
        dotted(bold(name), "answers at once; name a subject" if source.answers_itself else None)
        for name, source in known.items()
    ]
    return Message(fitted(rows, 4000), title="Sources", footer="Search one with /research.")


def notebook(book: Notebook, page_number: int) -> Message:
    page = Page(book.entries, page_number, ROWS_A_PAGE)
    if not (page.items or book.unfinished or book.waiting):
        return Message(
            f"{bold(book.name)} has discovered nothing yet. What `/research` finds is kept here."
        )
    unfinished = [
        dotted(
            quoted(each.begun.words), plain(each.begun.source), f"{span_text(each.spent)} so far"
        )
        for each in (book.unfinished if not page.number else ())
    ]
    waiting = [
        dotted(quoted(begun.words), plain(begun.source))
        for begun in (book.waiting if not page.number else ())
    ]
    options = [option for each in page.items if (option := _to_read(each))]
    finds = [
        Option(each.report.find or each.report.begun.words, each.key, each.report.begun.source)
        for each in page.items
        if isinstance(each, Discovery) and each.report.outcome is SearchResult.FOUND
    ]
    return Message(
        fitted([_in_brief(each) for each in page.items], 4000),
        title=f"What {plain(book.name)} has discovered",
        fields=[
            ("Waiting for the GM", fitted(waiting, 500)),
            ("Unfinished", fitted(unfinished, 1000)),
        ],
        footer=page.footer,
        controls=[
            *([Menu("Read one in full", "discoveries.read", options)] if options else []),
            *([Menu("Show one to someone", "discoveries.show", finds)] if finds else []),
            *page.buttons("discoveries.page", book.character_key),
        ],
    )


def _to_read(entry: Discovery | TaskFind) -> Option | None:
    if isinstance(entry, TaskFind):
        return (
            Option(entry.goal or "The ending", entry.key, entry.task_name) if entry.text else None
        )
    report = entry.report
    name = report.find or report.begun.words
    return Option(name, entry.key, report.begun.source) if report.answer else None


def _in_brief(entry: Discovery | TaskFind) -> str:
    if isinstance(entry, TaskFind):
        return _task_find(entry.but(text=clip(entry.text, 120)))
    return _discovery(entry.report)


def in_full(entry: Discovery | TaskFind) -> str:
    return _task_find(entry) if isinstance(entry, TaskFind) else report_text(entry.report)


def _task_find(find: TaskFind) -> str:
    how = f"found by working on {plain(find.task_name)}" if find.goal else "done"
    return lines(dotted(bold(find.goal or find.task_name), how), block_quote(find.text))


def _discovery(report: Report) -> str:
    name = dotted(bold(report.begun.words), report.find and bold(report.find))
    if report.outcome is SearchResult.NOT_HERE:
        lacking = "nothing more" if report.after_others else "not"
        return dotted(name, f"{lacking} in {plain(report.begun.source)}")
    answer = block_quote(clip(" ".join(report.answer.split()), 120))
    return lines(dotted(name, f"found in {plain(report.begun.source)}"), answer)
