"""A character's sheet, and what an import did to it. Only their player and GMs see these."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.cogs.characters.actions.characters import Removed, Roster, Saved
from bot.cogs.characters.actions.shown_sheets import ShownSheet
from bot.cogs.characters.player_views.conditions import state_rows
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Button, Form, Menu, Message, Option, Tone
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain, small
from rules.arms import Weapon
from rules.characters import ATTRIBUTES, Character, Crew
from rules.checks import signed
from rules.learning.lessons import unrolled_study
from rules.rolling.fighting import attack_level, damage_of
from rules.rolling.luck import best_luck
from rules.sheets import reports as sheet_reports
from rules.skills import Skill
from rules.spans import hours_text
from rules.text.names import counted, fold, listed

ROWS_A_PAGE = 25
_MENU_SIZE = 25
_WIDTH = 60  # of a name in a row, so that a page of the longest still fits in a card
_SECTIONS = {"skill": "Skills", "technique": "Techniques", "spell": "Spells"}
_USED_BY_RULES = ("Charisma", "Eidetic Memory", "Photographic Memory", "Magery")


class SheetLine(NamedTuple):
    section: str
    name: str
    text: str


def shown(found: ShownSheet, page_number: int = 0) -> Message:
    character = found.character
    rows = _rows(character, found.rust)
    page = Page(rows, page_number, ROWS_A_PAGE)
    unspent = f"⭐ {counted(found.unspent, 'unspent point')}" if found.unspent else None
    owed = f"⭐ Owes {counted(found.debt, 'point')} from the next awards" if found.debt else None
    text = (
        [
            lines(
                *state_rows(found.state),
                _attributes(character),
                unspent,
                owed,
                _unrolled(character),
            )
        ]
        if page.number == 0
        else []
    )
    for section, its_rows in groupby(page.items, key=lambda row: row.section):
        text.append(lines(f"__{section}__", *(row.text for row in its_rows)))
    controls: list[Button | Menu] = [*page.buttons("character.page", character.key)]
    if page.count > 2:
        first = max(min(page.number - _MENU_SIZE // 2, page.count - _MENU_SIZE), 0)
        nearby = range(first, page.count)[:_MENU_SIZE]
        options = [_page_option(Page(rows, number, ROWS_A_PAGE)) for number in nearby]
        controls.append(Menu("Go to a page", "character.jump", options, [character.key]))
    return Message(
        "\n\n".join(filter(None, text)) or "No stats yet. Add some with `/character set`.",
        title=_title(character),
        footer=page.footer,
        controls=controls,
    )


def imported(saved: Saved, *more: str) -> Message:
    character = saved.update.after
    kinds: list[str] = [skill.kind for skill in character.skills]
    counts = [counted(kinds.count(kind), kind) for kind in _SECTIONS if kind in kinds]
    counts += [counted(len(character.traits), "trait")] if character.traits else []
    attacks = len(character.arms.weapons)
    counts += [counted(attacks, "attack")] if attacks else []
    used = [plain(trait.title) for trait in character.traits if trait.name in _USED_BY_RULES]
    used += filter(None, [best_luck(character.traits)])
    reaction = f"Reaction {signed(character.reaction)}" if character.reaction else None
    text = lines(_attributes(character), dotted(*counts), dotted(*used[:6], reaction), *more)
    notes = sheet_reports.gaps(character, saved.update.left_out)
    return _report(saved, "Imported" if saved.is_new else "Updated", text, notes)


def stats_set(saved: Saved) -> Message:
    update = saved.update
    named = [new for _, new in update.skills if new]
    notes = sheet_reports.omissions(named, update.left_out)
    if saved.is_new:
        made = shown(ShownSheet(update.after, 0, {})).but(title=f"Made {_title(update.after)}")
        notes += sheet_reports.lookalikes(update)
        return made.but(fields=[("Check", _notes(notes))] if notes else [])
    old, new = update.before.attributes, update.after.attributes
    moved = any(name in ATTRIBUTES and old[name] != new[name] for name in old)
    hint = "Skills keep their levels. Set any that move with an attribute."
    stale = moved and len(named) < len(update.after.skills)
    return _report(
        saved, "Updated", small(hint) if stale else "", notes + sheet_reports.lookalikes(update)
    )


def removed(result: Removed) -> Message:
    character, name, refunded, studied = result
    lost = f", with {counted(studied, 'point')} from study" if studied else ""
    back = f"Unspent again: {counted(refunded, 'point')}. " if refunded else ""
    return Message(
        f"Removed {bold(name)} from {bold(character.name)}{lost}. {back}"
        "A GM can bring it back with `/undo`."
    )


def roster(found: Roster, page_number: int = 0) -> Message:
    entries = [
        (_roster_row(each, found.playing), Option(each.name, f"character.{each.key}"))
        for each in found.characters
    ]
    entries += map(crew_entry, found.crews)
    if not entries:
        return Message("No characters yet. Bring one with `/character import` or `/character set`.")
    page = Page(entries, page_number, ROWS_A_PAGE)
    rows, options = zip(*page.items, strict=True)
    menu = Menu(
        "Open a sheet or a crew" if found.crews else "Open a sheet", "character.open", options
    )
    return Message(
        lines("**Characters**", *rows),  # in a card, a mention may show as a number
        footer=page.footer,
        controls=[*page.buttons("character.list"), menu],
    )


def crew_entry(crew: Crew) -> tuple[str, Option]:
    """A crew's row in a list, and the option that opens it."""
    row = dotted(bold(crew.name), f"crew of {len(crew.members)}")
    return row, Option(crew.name, f"crew.{crew.key}")


def paste_form(name: str | None, crew: str | None, *, is_gm: bool, npc: bool) -> Form:
    note = "A stat block. Several become NPCs." if is_gm else "A stat block, or a line of stats."
    example = "Dai\nST 8; DX 15; IQ 12; HT 12.\nSkills: Lockpicking-15; Stealth-16."
    boxes = [
        Box("stats", "Stats", note=note, example=example, long=True),
        Box("name", "Name", name or "", "If the text has none, or another.", required=False),
    ]
    if is_gm:
        boxes.append(Box("crew", "Crew", crew or "", "To put them in a crew.", required=False))
    return Form("Paste a character", "character.paste", boxes, [int(npc)])


def _report(saved: Saved, verb: str, text: str, notes: Sequence[str]) -> Message:
    update = saved.update
    fields = []
    if not saved.is_new:
        changes = sheet_reports.changes(update)
        moved = fitted([plain(clip(change, 150)) for change in changes.moved], 1000)
        fields += [
            ("Changed", moved if any(changes) else "Nothing."),
            ("Removed", fitted([*map(_name, changes.removed)], 700).replace("\n", ", ")),
            ("Added", fitted([*map(_name, changes.added)], 700).replace("\n", ", ")),
        ]
    waiting = [_skill_row(new) for _, new in update.skills if new and new.earned]
    settled = [
        f"{_name(new.title)}: {counted(abs(old.earned - new.earned), 'point')}"
        for old, new in update.skills
        if old and new and old.earned != new.earned and not _is_overruled(old, new)
    ]
    fields += [
        ("Earned here, and now on your sheet", fitted(settled, 500)),
        ("Still to copy to your sheet", fitted(waiting, 800)),
        ("Spent on your sheet", _paid(update.paid, update.debt)),
        ("Study logged in the file", _study(update.study)),
        ("Check", _notes(notes)),
    ]
    return Message(
        text,
        title=f"{verb} {_title(update.after)}",
        fields=[field for field in fields if field[1]],
        tone=Tone.ATTENTION if notes else Tone.GOOD,
        controls=[Button("Show sheet", "character.show", [update.after.key])],
    )


def _unrolled(character: Character) -> str | None:
    waiting = listed([each.text for each in unrolled_study(character)], limit=5)
    return clip(f"Study with no roll yet: {plain(waiting)}", 400) if waiting else None


def _paid(points: int, debt: int) -> str:
    took = f"That took {points:,} of your unspent points." if points else None
    owed = f"You owe {counted(debt, 'point')} for it, out of your next awards." if debt else None
    return lines(took, owed)


def _study(logged: Sequence[tuple[str, float]]) -> str:
    rows = [f"{_name(name)}: {hours_text(hours)}" for name, hours in logged]
    advice = "Those hours are not counted here. `/learn` rolls for hours of study."
    return lines(fitted(rows, 400), advice) if rows else ""


def _is_overruled(old: Skill, new: Skill) -> bool:
    """A GM has typed a level that takes back what was earned."""
    return old.earned > 0 and (new.level or 0) < (old.level or 0) and new.points is None


def _notes(notes: Sequence[str]) -> str:
    return fitted([clip(plain(note), 440) for note in notes], 1000)


def _title(character: Character) -> str:
    return plain(character.name) + (" (NPC)" if character.owner_id is None else "")


def _name(name: str) -> str:
    return plain(clip(name, _WIDTH))


def _attributes(character: Character) -> str:
    """Four to a line, which is what a phone has room for."""
    scores = character.attributes
    return lines(
        *(
            dotted(*(f"{name} **{scores[name]}**" for name in four if name in scores))
            for four in (ATTRIBUTES[:4], ATTRIBUTES[4:])
        )
    )


def _earned_text(points: int) -> str:
    """Points that the player's own sheet does not show yet."""
    return f"{counted(abs(points), 'pt')} {'gained' if points > 0 else 'lost'} in play"


def _skill_row(skill: Skill, rust: int = 0) -> str:
    points = None if skill.points is None else counted(skill.points, "pt")
    earned = _earned_text(skill.earned) if skill.earned else None
    if skill.is_unlearned:
        return dotted(_name(skill.title), "no level" if earned else "no level yet", earned)
    rusty = f"rusty {signed(rust)}" if rust else None
    return dotted(f"{_name(skill.title)} **{skill.level or '?'}**", points, earned, rusty)


def _weapon_row(character: Character, weapon: Weapon) -> str:
    level = attack_level(character, weapon)
    name = _name(weapon.title) + (f" **{level}**" if level else "")
    return dotted(name, plain(clip(damage_of(character, weapon) or "", 20)))


def _rows(character: Character, rust: Mapping[str, int]) -> list[SheetLine]:
    skills = sorted(character.skills, key=lambda skill: fold(skill.title))
    rows = [
        SheetLine(section, skill.name, _skill_row(skill, rust.get(skill.title, 0)))
        for kind, section in _SECTIONS.items()
        for skill in skills
        if skill.kind == kind
    ]
    rows += [
        SheetLine("Attacks", weapon.name, _weapon_row(character, weapon))
        for weapon in character.arms.weapons
    ]
    traits = sorted(character.traits, key=lambda trait: fold(trait.name))
    rows += [SheetLine("Traits", trait.name, _name(trait.title)) for trait in traits]
    rows += [
        SheetLine("Other scores", name, f"{_name(name)} **{score}**")
        for name, score in character.attributes.items()
        if name not in ATTRIBUTES
    ]
    if character.reaction:
        rows.append(
            SheetLine("Other scores", "Reaction", f"Reaction **{signed(character.reaction)}**")
        )
    rows += [
        SheetLine("Reactions", each.name, f"**{signed(each.value)}** {_name(each.name)}")
        for each in character.reactions_of_some
    ]
    return rows


def _page_option(page: Page[SheetLine]) -> Option:
    rows = page.items
    sections = ", ".join(dict.fromkeys(row.section for row in rows))
    names = f"{clip(rows[0].name, 24)} – {clip(rows[-1].name, 24)}"
    return Option(names, str(page.number), sections)


def _roster_row(character: Character, playing: str | None) -> str:
    whose = f"<@{character.owner_id}>" if character.owner_id else "NPC"
    state = "dead" if character.condition.is_dead else "playing" * (character.key == playing)
    return dotted(bold(character.name), whose, state)
