"""A sheet as /character show has it."""

from typing import NamedTuple

from bot.cogs.characters.actions import conditions
from bot.cogs.characters.actions.accounts import account_of
from bot.core.play import Play
from rules.characters import Character
from rules.learning.forgetting import rust_of
from rules.learning.settings import LearningSettings
from rules.people.states import PersonState


class ShownSheet(NamedTuple):
    character: Character
    unspent: int
    rust: dict[str, int]  # the penalty on each rusty skill, by title
    debt: int = 0
    state: PersonState | None = None


def shown(play: Play, character: Character) -> ShownSheet:
    setting = (play.setting(LearningSettings) or LearningSettings()).rust
    found = {s.title: rust_of(character, s, play.now, setting) for s in character.skills}
    rust = {title: penalty.value for title, penalty in found.items() if penalty}
    account = account_of(play, character)
    return ShownSheet(
        character, account.unspent, rust, account.debt, conditions.state(play, character)
    )
