"""Which skills a character keeps in regular use, safe from rust and decay."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.cogs.characters.actions import cast
from bot.cogs.learning.actions.settings import settings_of
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.learning.forgetting import in_regular_use, rust_of
from rules.model import Noted
from rules.text.lists import split_outside_brackets
from rules.text.names import choose_name, fold, listed


class Use(NamedTuple):
    skill: str
    regular: bool
    unused: int  # seconds
    rust: int


@dataclass(frozen=True)
class Usage:
    name: str
    uses: list[Use]


def mark_regular(play: Play, who: str, skills: str | None, *, stop: bool) -> Usage:
    """Mark skills as in regular use, or stop, and show how the character's skills stand."""
    crew, characters = cast.character_or_crew(play, who)
    name = crew.name if crew else characters[0].name
    if stop and not skills:
        raise Refusal("Name the skills that are no longer in regular use, or say all.")
    if skills:
        titles = _titles_typed(name, characters, skills)
        characters = [
            in_regular_use(
                each, [s.title for s in each.skills if s.title in titles], not stop, play.now
            )
            for each in characters
        ]
        play.records.save(*characters)
        state = "no longer in regular use" if stop else "in regular use"
        play.log(Noted(text=f"{name}: {listed(sorted(titles))} {state}."))
    return Usage(name, _uses(play, characters))


def _titles_typed(name: str, characters: list[Character], typed: str) -> set[str]:
    known = {s.title for each in characters for s in each.skills if not s.is_technique}
    if fold(typed) == "all":
        return known
    parts = split_outside_brackets(typed, ",;")
    advice = "Separate several with commas, or say all."
    return {choose_name(part, known, f"skill of {name}", advice) for part in parts}


def _uses(play: Play, characters: list[Character]) -> list[Use]:
    """For a crew, each skill is shown as it stands for whoever has left it longest."""
    now, rust, uses = play.now, settings_of(play).rust, {}
    for character in characters:
        for skill in character.skills:
            if not skill.is_technique and skill.points != 0:
                key, rusty = fold(skill.title), rust_of(character, skill, now, rust)
                regular = key in character.training.regular
                unused = 0 if regular else now - character.training.last_used.get(key, now)
                uses[key, unused] = Use(skill.title, regular, unused, rusty.value if rusty else 0)
    longest = {key: uses[key, unused] for key, unused in sorted(uses)}
    return sorted(longest.values(), key=lambda use: (not use.regular, -use.unused))
