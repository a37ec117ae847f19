"""The campaign's rules for learning."""

from typing import Any

from bot.core.play import Play
from bot.core.questions import ask_whether
from rules.characters import Character
from rules.errors import Refusal
from rules.learning.previews import rusty_skills
from rules.learning.settings import LearningSettings
from rules.model import Noted
from rules.text.names import clean_name, counted, fold, listed

MAX_TECHNIQUE_LIMITS = 50


def settings_of(play: Play) -> LearningSettings:
    return play.setting(LearningSettings) or LearningSettings()


def change_settings(play: Play, technique: str | None = None, **options: Any) -> LearningSettings:
    """Change the settings that are given. With a technique, the limit is for that one alone."""
    play.require_gm()
    before = settings_of(play)
    changes = {name: value for name, value in options.items() if value is not None}
    if technique:
        limit = changes.pop("technique_limit", None)
        changes["technique_limits"] = _limits_with(before, clean_name(technique), limit)
    settings = before.but(**changes)
    if settings.rust is not before.rust and not _rust_is_accepted(play, before, settings):
        return before
    if settings != before:
        play.records.save(settings)
        play.log(Noted(text="Changed the rules for learning."))
    return settings


def _limits_with(settings: LearningSettings, technique: str, limit: int | None) -> dict[str, int]:
    if limit is None:
        raise Refusal(f"Give technique_limit too: how far {technique} may rise over its default.")
    limits = settings.technique_limits | {fold(technique): limit}
    if limit == settings.technique_limit:
        del limits[fold(technique)]
    if len(limits) > MAX_TECHNIQUE_LIMITS:
        raise Refusal(
            f"{MAX_TECHNIQUE_LIMITS} techniques already have their own limit. Free one by giving "
            f"it the usual limit, {settings.technique_limit}."
        )
    return limits


def _rust_is_accepted(play: Play, before: LearningSettings, after: LearningSettings) -> bool:
    """Rust that would set in at once is shown first."""
    rusting = []
    for character in play.records.all(Character):
        already = set(rusty_skills(character, play.now, before.rust))
        rusty = rusty_skills(character, play.now, after.rust)
        rusting += [f"{each.character}'s {each.skill}" for each in rusty if each not in already]
    if not rusting:
        return True
    prompt = (
        f"{counted(len(rusting), 'skill')} would be rusty at once: {listed(rusting, limit=12)}."
    )
    return ask_whether(play, prompt, "Let them rust", "Change nothing")
