"""Sheets as a person would type them. It needs no Markdown, so the bot can import it."""

from contextlib import suppress

from readers.sheets.stat_blocks import arms_sections, reaction_entries
from readers.sheets.text import read_text
from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.skills import Skill


def npc_sheet(stats: str) -> Sheet:
    """A typed line is refused for one stray word, and is then read as a block."""
    for text in (stats, f"Name: NPC\n{stats}"):
        with suppress(Refusal):
            return read_text(text)
    return Sheet()


def stat_block(npc: Character, line_break: str = "\n") -> str:
    sections = {
        "Attributes": [f"{name} {score}" for name, score in npc.attributes.items()],
        "Traits": [trait.title for trait in npc.traits],
        **{
            f"{kind.title()}s": [_stated(skill) for skill in npc.skills if skill.kind == kind]
            for kind in ("skill", "technique", "spell")
        },
        "Reactions": ([f"{npc.reaction:+}"] if npc.reaction else []) + reaction_entries(npc),
        **arms_sections(npc),
    }
    rows = [f"{label}: {'; '.join(entries)}" for label, entries in sections.items() if entries]
    return line_break.join(rows) or "Reactions: +0"


def _stated(skill: Skill) -> str:
    """Such as "Lockpicking (IQ/A) [4]-13"."""
    type_ = "/".join(filter(None, [skill.attribute, skill.difficulty])) if skill.difficulty else ""
    points = "" if skill.points is None else f" [{skill.points}]"
    level = f"-{skill.level}" if skill.level else ""
    return skill.unmarked_title + (f" ({type_})" if type_ else "") + points + level
