"""The story so far."""

from collections.abc import Iterable

from bot.cogs.calendar.player_views.dates import came_text
from bot.cogs.characters.player_views.conditions import happening_row
from bot.cogs.learning.player_views.learning import points_text
from bot.cogs.rolls.player_views.calls import RESULT_WORDS
from bot.cogs.stores.player_views.stores import change_text
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import Button, Message
from bot.core.messages.text import bold, clip, dotted, plain
from rules.calendar.event_news import EventSeen
from rules.dates.almanac import Almanac
from rules.points.events import AwardTold
from rules.recaps import FruitlessSearch, JointRoll, Recap, RecapFind, SkillGrowth, Undertaking
from rules.spans import time_worked
from rules.text.names import counted, listed

LONGEST_QUOTE = 300
NOTHING_NEW = (
    "Nothing has been worked on, found or learned in this channel since its last recap. "
    "Single rolls are in `/log`."
)


def preview(recap: Recap) -> Message:
    if recap.is_empty:
        return Message(NOTHING_NEW)
    return _story(recap).but(
        footer="Only what this channel was told. Post it, and the next recap starts from there.",
        controls=[Button("Post", "recap.post", style="primary")],
    )


@events.line.register
def _line(_: Recap) -> str:
    """The log does not repeat the story, since parts of it may be undone later."""
    return "A recap was posted."


@events.message.register
def _story(recap: Recap) -> Message:
    done = [each for each in recap.undertakings if each.end and each.end.kind == "done"]
    lost = [each for each in recap.undertakings if each.end and each.end.kind == "lost"]
    unfinished = [each for each in recap.undertakings if not each.end]
    books = [f"{bold(book.name)}, a book by {plain(book.author)}" for book in recap.books]
    sections = {
        "📅 Happened": [_event(each, recap.dates.almanac) for each in recap.events],
        "📜 Read aloud": [clip(plain(" ".join(text.split())), 120) for text in recap.read_aloud],
        "✅ Finished": [_undertaking(each) for each in done if not each.is_project],
        "🏗️ Built": [*(_undertaking(each) for each in done if each.is_project), *books],
        "❌ Lost": map(_undertaking, lost),
        "⏹️ Stopped": [_undertaking(each) for each in unfinished if each.is_over],
        "👥 People": map(happening_row, recap.people),
        "🔎 Found": map(_discovery, recap.discoveries),
        "📚 Searched": map(_search, recap.searches),
        "🎲 Rolled": map(_joint_roll, recap.rolls),
        "✏️ Learned": [*map(_growth, recap.growth), *map(_award, recap.awards)],
        "📦 Common store": [clip(change_text(recap.goods), 1000)] if recap.goods else [],
        "🔧 Worked on": [_undertaking(each) for each in unfinished if not each.is_over],
    }
    parts = [
        ["The start is too long ago to tell. It is in `/log`."] if recap.is_cut_short else [],
        [_time_passed(recap)] if recap.span else [],
        *(_section(heading, rows) for heading, rows in sections.items()),
    ]
    rows = [row for part in parts if part for row in ("", *part)][1:]
    return whole(rows, "recap.txt").but(title="The story so far")


def _time_passed(recap: Recap) -> str:
    almanac, start = recap.dates.almanac, recap.dates.start
    days = f", from {almanac.day_text(start)} to {almanac.day_text(start + recap.span)}"
    return f"{bold(recap.dates.length(recap.span))} passed{plain(days) * almanac.has_date}."


def _event(event: EventSeen, almanac: Almanac) -> str:
    name = bold(event.name) if event.name else None
    return dotted(name, came_text(event.first, event.times, almanac)) + _quote(event.text)


def _section(heading: str, rows: Iterable[str]) -> list[str]:
    bullets = [f"• {row}" for row in rows]
    return [f"**{heading}**", *bullets] if bullets else []


def _undertaking(undertaking: Undertaking) -> str:
    end, is_project = undertaking.end, undertaking.is_project
    spent = time_worked(undertaking.elapsed, undertaking.interval, is_project=is_project)
    time = f", after {spent} of work" if end or undertaking.is_over else f", {spent} so far"
    words = end.text if end else undertaking.milestone
    return bold(undertaking.name) + (time if undertaking.elapsed else "") + _quote(words)


def _discovery(found: RecapFind) -> str:
    if found.by is None:
        how = f"while working on {plain(found.where)}"
    elif found.where:
        how = f"by {plain(found.by)} in {plain(found.where)}"
    else:
        how = f"recalled by {plain(found.by)}"
    return f"{bold(found.name)}, {how}{_quote(found.text)}"


def _search(search: FruitlessSearch) -> str:
    how_far = "nothing left to find" if search.is_over else "nothing yet"
    return f"{bold(search.words)}, by {plain(search.by)} in {plain(search.source)}: {how_far}"


def _joint_roll(roll: JointRoll) -> str:
    parts = (("passed", roll.passed), ("tied", roll.tied), ("failed", roll.failed))
    return dotted(
        bold(roll.name),
        roll.result and RESULT_WORDS[roll.result],
        *(f"{plain(listed(names))} {verb}" for verb, names in parts if names),
    )


def _growth(growth: SkillGrowth) -> str:
    change = growth.change
    skill = f"{plain(growth.character)}: {bold(change.skill)}"
    if change.level is None or change.level == change.level_before:
        return f"{skill}, {points_text(change.gain)}"
    was = "" if change.level_before is None else f"{change.level_before} → "
    return f"{skill} {was}{change.level}, {points_text(change.gain)}"


def _award(award: AwardTold) -> str:
    names = plain(listed([balance.character for balance in award.balances]))
    points = counted(abs(award.points), "character point")
    return f"{names} {'earned' if award.points > 0 else 'gave back'} {points}{_quote(award.reason)}"


def _quote(text: str) -> str:
    rows = " · ".join(filter(None, map(str.strip, text.splitlines())))
    return f": {plain(clip(rows, LONGEST_QUOTE))}" if rows else ""
