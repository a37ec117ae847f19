"""Awards, spending, and a character's way back to their own sheet."""

import re
from pathlib import PureWindowsPath

from bot.cogs.learning.player_views.learning import next_level_text, points_text, sheet_text
from bot.cogs.points.actions.exporting import BlockExport, FileExport
from bot.core.messages import events
from bot.core.messages.overflow import whole
from bot.core.messages.parts import File, Message, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain, small
from rules.characters import Purchase
from rules.points.events import AwardTold, Balance, SpendingAsked, SpendingDeclined, SpendingTold
from rules.points.oversight import Lacking
from rules.points.spending import WhyAsked
from rules.points.writing_back import RowChange
from rules.sheets.handover import CharacterGiven, RenameTold
from rules.text.names import counted, listed

WHY_ASKED = {
    WhyAsked.ALWAYS: "This campaign has the GM approve all spending.",
    WhyAsked.NEW_SKILL: "It is new to the sheet.",
    WhyAsked.UNUSED: "No use of it has been noted since the last award.",
    WhyAsked.ADVANTAGE: "Only the GM can allow that, and say what it costs.",
}
MOVED_SHOWN = 12
_IMPORT_IT = "Keep this as your sheet, and `/character import` it so that I know you have."


def award_line(points: int, reason: str, balances: tuple[Balance, ...]) -> str:
    names = listed([bold(each.character) for each in balances])
    given = f"**{points_text(points)}**{' each' if len(balances) > 1 else ''}"
    return dotted(f"⭐ {names}", given, plain(reason))


def unspent_rows(balances: tuple[Balance, ...]) -> str:
    return fitted([f"{plain(name)}: {unspent:,} unspent" for name, unspent in balances], 1000)


@events.line.register
def _award_line(award: AwardTold) -> str:
    return award_line(award.points, award.reason, award.balances)


@events.message.register
@events.why.register
def _award_post(award: AwardTold) -> Message:
    hint = small("Use them with `/spend`.") if award.points > 0 else None
    repaid = [f"{plain(name)} paid off {points:,} that they owed." for name, points in award.repaid]
    return Message(
        lines(_award_line(award), unspent_rows(award.balances), fitted(repaid, 300), hint)
    )


@events.line.register
def spending_line(spent: SpendingTold) -> str:
    points = counted(spent.change.gain, "point")
    return f"{bold(spent.character)} spends {points} on {plain(spent.change.skill)}"


@events.message.register
@events.why.register
def spending_post(spent: SpendingTold) -> Message:
    change = spent.change
    notes = [
        f"It is {change.new_type}." if change.new_type else "",
        "The sheet gave no points, so I took the fewest." if change.assumed else "",
        next_level_text(change) if change.kind == "skill" else "",
        _unmoved_text(spent.unmoved),
        f"{spent.unspent:,} unspent.",
    ]
    moved = [f"{plain(each.name)} {each.after}" for each in spent.moved]
    with_it = f"With it: {clip(listed(moved, limit=MOVED_SHOWN), 900)}" if moved else None
    note = small(plain(" ".join(filter(None, notes))))
    return Message(lines(spending_line(spent), f"✏️ {sheet_text(change)}", with_it, note))


def _unmoved_text(skills: tuple[str, ...]) -> str:
    names = listed(skills, limit=MOVED_SHOWN)
    return names and f"I do not know the attribute of {names}: set any that rise by hand."


@events.line.register
def asked_line(asked: SpendingAsked) -> str:
    points = counted(asked.change.gain, "point")
    return f"{bold(asked.character)} asks to spend {points} on {plain(asked.change.skill)}"


def request_sent(asked: SpendingAsked) -> Message:
    return Message(
        lines(
            asked_line(asked),
            sheet_text(asked.change),
            f"⏳ I have asked the GM. {WHY_ASKED[asked.why]}",
            small("The result will be posted here. To change it, `/spend` on it again."),
        )
    )


@events.line.register
def _declined(declined: SpendingDeclined) -> str:
    return (
        f"The GM says not now: {bold(declined.character)} keeps the "
        f"{counted(declined.points, 'point')} meant for {plain(declined.skill)}."
    )


@events.line.register
def renamed_line(renamed: RenameTold) -> str:
    return f"{bold(renamed.was)} is now called {bold(renamed.name)}."


@events.line.register
def given_line(given: CharacterGiven) -> str:
    return (
        f"{bold(given.name)} is now played by {f'<@{given.to}>' if given.to else 'someone else'}."
    )


def changes_to_make(lacking: Lacking) -> list[str]:
    rows = [
        f"{plain(skill.title)}: {(skill.points or 0) - skill.earned} → "
        f"{counted(skill.points or 0, 'point')}, {_level(skill.level)}"
        for skill in lacking.skills
    ]
    rows += map(_purchase_text, lacking.purchases)
    return rows + ([f"Total: {points_text(lacking.total)}"] if lacking.total else [])


def _purchase_text(purchase: Purchase) -> str:
    what = f"+{purchase.levels}, with all that rests on it" if purchase.levels else "add it"
    return f"{plain(purchase.name)}: {what}, for {counted(purchase.points, 'point')}"


def _level(level: int | None) -> str:
    return f"level **{level}**" if level else "no level"


def block_export(export: BlockExport) -> Message:
    lacking, changes = export.lacking, changes_to_make(export.lacking)
    heading = "__To change on your sheet__" if changes else "Your sheet lacks nothing."
    unspent = [f"Unspent: {counted(lacking.unspent, 'point')}"] if lacking.unspent else []
    listing = whole([heading, *changes, *unspent], "changes.txt")
    notes = [
        "I can change only GCS files of version 4 or 5." if export.had_file else None,
        f"An import of this block would miss {clip(plain(listed(export.unreadable)), 600)}."
        if export.unreadable
        else None,
    ]
    name = re.sub(r"\W+", "_", lacking.name).strip("_") or "character"
    return listing.but(
        title=f"Stat block of {plain(lacking.name)}",
        fields=[("Check", lines(*notes))] if any(notes) else [],
        footer="" if export.had_file else "Attach your GCS file, and I make the changes in it.",
        files=[File(f"{name}.txt", export.block.encode()), *listing.files],
    )


def file_export(export: FileExport, filename: str, data: bytes) -> Message:
    patch = export.patch
    rows = [f"{plain(each.name)}: {each.old} → **{each.new}**" for each in patch.scores]
    rows += [_row_change(change) for change in patch.rows]
    if patch.entries:
        rows.append(f"Total: {export.total} → **{export.total + patch.points}** points")
        rows += [small(dotted(points_text(e.points), plain(e.reason))) for e in patch.entries]
    if patch.by_hand:
        rows += ["__To add in GCS yourself__", *map(_purchase_text, patch.by_hand)]
    rows = rows or ["That file holds everything already, so it is unchanged."]
    if export.unspent:
        rows.append(f"Unspent: {counted(export.unspent, 'point')}")
    listing = whole(rows, "changes.txt")
    return listing.but(
        text=lines(listing.text, "\n" + _IMPORT_IT),
        title=f"GCS file of {plain(export.name)}",
        tone=Tone.GOOD,
        files=[File(PureWindowsPath(filename).name, data), *listing.files],
    )


def _row_change(change: RowChange) -> str:
    old, new = change.old, change.new
    points = counted(new.points or 0, "point")
    if old is None:
        return f"{plain(new.title)}: new, {points}, {_level(new.level)}"
    moved = f"{old.points} → {points}, " if old.points != new.points else ""
    return f"{plain(new.title)}: {moved}{_level(new.level)}"
