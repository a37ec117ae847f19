"""The GM's one preview of a span: projects, study, rust and decay."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median_low

from bot.cogs.calendar.actions.spans import Outlook
from bot.cogs.calendar.gm_views.dates import coming_rows
from bot.cogs.calendar.gm_views.goods import events_short, shortages_ahead, stalls_ahead, store_rows
from bot.cogs.calendar.gm_views.time_ahead import (
    go_buttons,
    off_calendar_text,
    offer,
    project_rows,
    things_amiss,
)
from bot.cogs.characters.gm_views.conditions import people_rows
from bot.cogs.learning.gm_views.downtime import other_rows
from bot.cogs.learning.player_views.downtime import rust_rows
from bot.core.messages.overflow import IN_THE_FILE, ROOM
from bot.core.messages.parts import Button, File, Message, Tone
from bot.core.messages.spreadsheets import csv_file
from bot.core.messages.text import bold, dotted, fitted, lines, percent, plain, unstyled
from rules.learning.previews import Preview, Prospect
from rules.spans import hours_text
from rules.text.names import counted, listed

NOTES_ROOM = 1000
CHANGED = "⚠️ **The plans, the projects, the clock or the settings changed. Look again.**"
_PREVIEW_COLUMNS = (
    "Character", "Plan", "Skill", "Hours", "How", "Level", "Expected points learned",
    "Expected points lost", "Likely level", "Chance of a higher level", "Chance of a lower level",
)  # fmt: skip


def preview(outlook: Outlook, *, again: bool = False) -> Message:
    seen, expected, concerns = outlook.preview, outlook.expected, outlook.concerns
    study = _prospect_rows(seen)
    work = project_rows(expected, concerns, outlook.dates) if expected and concerns else []
    rows = [
        *coming_rows(outlook.comings, outlook.dates),
        *work,
        *study,
        *store_rows(outlook.stores),
        *people_rows(outlook.people),
        *(row for plan in outlook.other_plans for row in other_rows(plan.name, plan.other)),
    ]
    notes = [f"⚠️ {plain(warning)}" for warning in dict.fromkeys(_warnings(outlook))]
    files = [_preview_file(seen)] if study and len("\n".join(rows)) > ROOM else []
    if len("\n".join(notes)) > NOTES_ROOM or (rows != study and len("\n".join(rows)) > ROOM):
        files.append(File("preview.txt", unstyled("\n".join([*notes, *rows])).encode()))
    end = next((each.event.name for each in outlook.comings if each.event.opens), "the end")
    fading = seen.rusting or any(each.odds.loss for each in seen.prospects if not each.study)
    return Message(
        lines(
            CHANGED if again else None,
            fitted(rows, ROOM, IN_THE_FILE) or "Nobody studies, and nothing is lost.",
        ),
        title=f"Preview: {plain(outlook.dates.reaching(outlook.span))}",
        fields=[("Before you go on", fitted(notes, NOTES_ROOM, IN_THE_FILE))] if notes else [],
        footer=f"{'Figures' if expected else 'Points'} are averages. Nothing has been rolled."
        + (f" They count {counted(outlook.rest_days, 'rest day')}." if outlook.rest_days else "")
        + (f" Approve runs to {end}, with mild setbacks that you can swap." if expected else "")
        + (" To spare skills in regular use, see /campaign regular." if fading else ""),
        tone=Tone.ATTENTION,
        controls=[
            *_approvals(outlook),
            Button("Not yet", "cancel"),
            *offer(outlook.off_calendar, outlook.ticket),
        ],
        files=files,
    )


def _warnings(outlook: Outlook) -> Iterator[str]:
    seen, roll = outlook.preview, outlook.roll
    if roll and roll.awaited:
        yield f"No plan yet from {listed(roll.awaited)}."
    if outlook.off_calendar:
        yield off_calendar_text(outlook.off_calendar)
    if expected := outlook.expected:
        yield from shortages_ahead(outlook.stores, outlook.dates)
        yield from stalls_ahead(expected.work, expected.days, outlook.dates)
    yield from events_short(outlook.events_lack)
    if outlook.concerns:
        yield from things_amiss(outlook.expected, outlook.concerns, outlook.dates)
    yield from outlook.warnings
    yield from (each.warning for each in seen.prospects if each.warning)
    if seen.untyped:
        untyped = listed(dict.fromkeys(seen.untyped))
        yield f"Safe from decay until the sheet gives a type, such as DX/A: {untyped}."


def _approvals(outlook: Outlook) -> list[Button]:
    if outlook.can_stop:
        return go_buttons(outlook.ticket)
    terms = outlook.ticket.terms
    if roll := outlook.roll:
        return [Button("Approve", "downtime.approve", [roll.downtime.key, terms], "primary")]
    return [Button("Let the time pass", "time.confirm", [outlook.span, terms], "primary")]


def _prospect_rows(seen: Preview) -> list[str]:
    """Each of the party by name, and NPCs together by plan."""
    groups: dict[str, dict[str, list[Prospect]]] = defaultdict(lambda: defaultdict(list))
    for each in sorted(seen.prospects, key=lambda each: not (each.owner_id or each.plan)):
        name = each.character if each.owner_id else each.plan or "Other NPCs"
        groups[name][each.skill].append(each)
    rust = rust_rows([each for each in seen.rusting if each.owner_id])
    rows = []
    for name in {**groups, **rust}:
        skills = sorted(groups[name].values(), key=lambda alike: alike[0].study is None)
        rows += [bold(name), *map(_prospect_row, skills), *([rust[name]] if name in rust else [])]
    if npcs := [each.skill for each in seen.rusting if not each.owner_id]:
        rows.append(f"Rust on {counted(len(npcs), 'NPC skill')}: {plain(listed(sorted({*npcs})))}")
    return rows


def _prospect_row(alike: Sequence[Prospect]) -> str:
    first, odds = alike[0], [each.odds for each in alike]
    level = median_low(each.level or 0 for each in alike)
    likely = median_low(each.likely_level or 0 for each in odds)
    gain, loss = fmean(each.gain for each in odds), fmean(each.loss for each in odds)
    skill = plain(first.skill) + (f" {level}" if level else "")
    skill += f" ×{len(alike)}" if len(alike) > 1 else ""
    if not first.study:
        drop = fmean(each.chance_down for each in odds)
        lost = f"−{loss:.1f} points" if loss >= 0.05 else None
        return dotted(f"↘ {skill}", lost, f"{percent(drop)} chance of a lower level")
    hours = f"{hours_text(first.hours)} {plain(first.study)}"
    if not (gain or loss or first.warning):
        return dotted(f"↗ {skill}", hours, "too few yet for a point")
    rise = fmean(each.chance_up for each in odds)
    unsure = f"{percent(rise)} to rise" if rise else "no new level"
    return dotted(
        f"↗ {skill}",
        hours,
        f"**+{gain:.1f}** points" + (f", −{loss:.1f} to decay" if loss >= 0.05 else ""),
        f"likely level {likely}" if likely and likely != level else unsure,
    )


def _preview_file(seen: Preview) -> File:
    rows = (
        (
            *(each.character, each.plan, each.skill, each.hours, each.study, each.level),
            *(round(each.odds.gain, 2), round(each.odds.loss, 2), each.odds.likely_level),
            *(round(each.odds.chance_up, 3), round(each.odds.chance_down, 3)),
        )
        for each in seen.prospects
    )
    return csv_file("preview.csv", _PREVIEW_COLUMNS, rows)
