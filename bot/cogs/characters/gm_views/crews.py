"""Crews and batches of NPCs, as their GM sees them."""

from collections.abc import Sequence

from bot.cogs.characters.actions.crews import ImportedCast, Membership
from bot.cogs.characters.player_views import characters
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Button, Form, Menu, Message, Option, Tone
from bot.core.messages.text import bold, clip, first_of, fitted, lines, plain, small
from rules.characters import Character, Crew
from rules.sheets import reports as sheet_reports
from rules.text.names import counted, fold, listed

ROWS_A_PAGE = 12


def crew(membership: Membership, page_number: int = 0) -> Message:
    """Members with the same stats share a row."""
    alike: dict[str, list[Character]] = {}
    for member in membership.members:
        alike.setdefault(", ".join(_stats(member)), []).append(member)
    page = Page(list(alike.values()), page_number, ROWS_A_PAGE)
    rows = [f"{first_of([each.name for each in row])}\n{_brief(row[0])}" for row in page.items]
    controls: list[Button | Menu] = [*page.buttons("crew.page", membership.crew.key)]
    if page.items:
        options = [Option(first.name, f"character.{first.key}") for first, *_ in page.items]
        controls.append(Menu("Open a sheet", "character.open", options))
    notes = plain(lines(*sheet_reports.omissions((), membership.left_out)))
    return Message(
        lines(*rows) or "Nobody is left. Use `/crew add` or `/crew delete`.",
        title=f"{plain(membership.crew.name)}, a crew of {len(membership.members)}",
        fields=[("Check", notes)] if notes else [],
        footer=page.footer,
        controls=controls,
    )


def crews(found: Sequence[Crew]) -> Message:
    if not found:
        return Message("No crews yet. Try `/crew new name:Masons members:12 x Masonry-12 ST 11`.")
    found = sorted(found, key=lambda each: fold(each.name))
    rows, options = zip(*map(characters.crew_entry, found), strict=True)
    menu = Menu("Open a crew", "character.open", options)
    return Message(fitted(rows, 4000), title="Crews", controls=[menu])


def imported(result: ImportedCast) -> Message:
    saved, joined = result
    in_crew = [f"{bold(joined.name)} is now a crew of {len(joined.members)}."] if joined else []
    if len(saved) == 1:
        own = saved[0].is_new and saved[0].update.after.owner_id
        hint = "You now play this character."
        return characters.imported(saved[0], *in_crew, small(hint) if own else "")
    rows, notes = [], []
    for update, is_new in saved:
        npc = update.after
        changed = "" if is_new else f"(updated: {sheet_reports.changes(update).in_brief(4)})"
        rows.append(f"{bold(npc.name)} {clip(plain(changed), 120) or _brief(npc)}")
        gaps = sheet_reports.omissions(npc.skills, update.left_out)
        gaps += [] if npc.skills else ["No skills were found."]
        notes += [f"{bold(npc.name)}: {clip(plain(' '.join(gaps)), 200)}"] if gaps else []
    return Message(
        lines(fitted(rows, 3000), *in_crew),
        title=f"Imported {counted(len(saved), 'NPC')}",
        fields=[("Check", fitted(notes, 1000))] if notes else [],
        tone=Tone.ATTENTION if notes else Tone.GOOD,
    )


def left(result: tuple[Crew, Character, list[str]]) -> Message:
    its_crew, member, tasks = result
    also = f", and so {listed([bold(name) for name in tasks])}" if tasks else ""
    return Message(f"{bold(member.name)} has left {bold(its_crew.name)}{also}.")


def members_form(name: str) -> Form:
    note = "Names of NPCs, stat blocks, or a number and the stats that they share."
    example = "Ulf: IQ 11, Leadership-13\n12 x Masonry-12 ST 11"
    boxes = [Box("name", "Crew", name), Box("members", "Members", "", note, example, long=True)]
    return Form("New crew", "crew.new", boxes)


def _brief(npc: Character) -> str:
    stats = _stats(npc)
    more = f" and {len(stats) - 3} more" if len(stats) > 4 else ""
    return clip(plain(", ".join(stats[:3] if more else stats)), 120) + more


def _stats(npc: Character) -> list[str]:
    """The best skills, then the attributes."""
    held = [skill for skill in npc.skills if not skill.is_unlearned]
    best = sorted(held, key=lambda skill: -(skill.level or 0))
    skills = [f"{skill.title}-{skill.level or '?'}" for skill in best]
    return [*skills, *(f"{name} {score}" for name, score in npc.attributes.items())]
