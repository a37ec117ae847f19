"""Which skill a typed name means, and levels for a crowd that cannot be asked."""

import re

from bot.cogs.characters.actions import levels
from bot.core.play import Play
from bot.core.questions import MAX_NEAR_OFFERED, StatsNeeded, ask_if_meant, ask_if_several
from rules.characters import SCORE_KEYWORD, SKILL_KEYWORD, Character, standard_attribute
from rules.checks import Level
from rules.errors import Refusal
from rules.skill_book import BASIC_BOOK, SkillBook
from rules.skill_use.levels import bracketed, use_of
from rules.skills import skill_named
from rules.text.names import (
    AMONG_HUNDREDS,
    choose_name,
    clean_name,
    fold,
    matches,
    near_matches,
)


def campaign_skills(play: Play) -> list[str]:
    """The skills on anyone's sheet, the attributes, and the skills that the rules name."""
    play.require_gm()
    return _with_the_rules(play, _on_any_sheet(play))


def _on_any_sheet(play: Play) -> list[str]:
    titles = play.records.names(Character).keywords(SKILL_KEYWORD)
    general = [title.partition("(")[0].partition("/TL")[0].strip() for title in set(titles)]
    return sorted({*titles, *general})


def _with_the_rules(play: Play, in_play: list[str]) -> list[str]:
    names = (*in_play, *levels.rollable_names(levels.blank_sheet(play)))
    return list({fold(name): name for name in names}.values())


def campaign_skill(play: Play, typed: str, *, query_slips: bool = False) -> str:
    """The usual spelling of a skill. Any other name stands as typed, since any skill works."""
    typed = clean_name(typed, "skill")
    if attribute := standard_attribute(typed):
        return attribute
    play.require_gm()
    in_play = _on_any_sheet(play)
    names = _with_the_rules(play, in_play)
    found = meant_first(matches(typed, names), in_play)
    if len(found) == 1:
        return found[0]
    if not found and "(" not in typed:
        general = [skill_named(title).but(tech_level=None).title for title in in_play]
        if title := _punctuated(typed, general, levels.skill_book(play)):
            return title
    if not query_slips or fold(skill_named(typed).name) in map(fold, names):
        return typed
    near = found or near_matches(typed, in_play) or near_matches(typed, names, least=AMONG_HUNDREDS)
    if not near:
        return typed
    prompt = f"Nobody has a skill called “{typed}”. Did you mean:"
    return ask_if_meant(play, prompt, near, f"{typed} (a new skill)") or typed


def meant_first(found: list[str], in_play: list[str]) -> list[str]:
    """Of the skills that a few letters may start, those on a sheet, if any: "sea" is Search."""
    folded = set(map(fold, in_play))
    return [name for name in found if fold(name) in folded] or found


def is_unheard_of(play: Play, title: str) -> bool:
    """Whether a skill is on no sheet and not in the rules, and so may be a typo."""
    if standard_attribute(title) or levels.skill_book(play).find(title):
        return False
    skill = use_of(levels.blank_sheet(play), title).skill
    names, wanted = play.records.names(Character), skill_named(skill).but(marked=False)
    if any(skill_named(each).fits(wanted) for each in names.keywords(SKILL_KEYWORD)):
        return False
    return fold(title) not in map(fold, names.keywords(SCORE_KEYWORD))


def was_never_asked(character: Character, title: str) -> bool:
    """Whether a character made from a form may have this skill without the bot knowing."""
    try:
        levels.require_stats(character, [title])
    except StatsNeeded:
        return character.partial
    return False


def best_level(play: Play, character: Character, title: str) -> Level | None:
    """The best level that fits a title, or None. It asks nothing, and guesses nothing."""
    if character.condition.is_dead or was_never_asked(character, title):
        return None
    best = levels.best_trained(character, title)
    meant = use_of(character, title)._replace(skill=best.title).title if best else title
    return levels.known_level(play, character, meant)


def skill_typed(character: Character | None, typed: str) -> str:
    """The skill or attribute that someone means by what they typed."""
    typed = clean_name(typed, "skill", limit=100)
    if title := _surely_meant(character, typed):
        return title
    names = levels.rollable_names(character)
    return choose_name(typed, names, "skill or attribute", "Add it with /character set.")


def skill_or_new(play: Play, character: Character | None, typed: str) -> str:
    """As skill_typed, but an unknown name is queried, and may stand as a new skill."""
    typed = clean_name(typed, "skill", limit=100)
    character = character or levels.blank_sheet(play)
    if title := _surely_meant(character, typed):
        return title
    names = levels.rollable_names(character)
    if found := meant_first(matches(typed, names), levels.own_names(character)):
        if len(found) > MAX_NEAR_OFFERED:
            return skill_typed(character, typed)  # which asks for more letters
        return ask_if_several(play, f"Which do you mean by “{typed}”?", sorted(found))
    start, _, level = typed.rpartition(" ")
    if start and level.isdecimal() and (title := _surely_meant(character, start)):
        raise Refusal(
            f"“{typed}” is a skill and a level. Type {title} alone, and give its level with "
            f"/character set. For just one roll, use /roll {level}."
        )
    new = f"Add {typed}, and give its level"
    prompt = f"There is no skill or attribute called “{typed}”. Pick one, or use /character set."
    return ask_if_meant(play, prompt, near_matches(typed, names), new) or typed


def _surely_meant(character: Character | None, typed: str) -> str | None:
    """A whole name, or the start of just one on the sheet. No list of all skills is read."""
    if attribute := standard_attribute(typed):
        return attribute
    if character and character.skills_fitting(typed):
        return typed
    book, wanted = character.skill_book if character else BASIC_BOOK, skill_named(typed)
    if known := book.row_for(wanted):
        if known.specialization:
            return wanted.but(name=known.name, specialization=known.specialization).title
        return f"{known.name} {typed[typed.index('(') :]}" if "(" in typed else known.name
    if character and levels.best_trained(character, typed):  # Dowsing (Per), of their own Dowsing
        return typed
    own = levels.own_names(character)
    if theirs := matches(typed, own):
        return theirs[0] if len(theirs) == 1 else None
    return _punctuated(typed, own, book)


def _punctuated(typed: str, own: list[str], book: SkillBook) -> str | None:
    """Read "guns rifle" as Guns (Rifle), and "lockpicking dx" or "DX-based" as Lockpicking (DX)."""
    if title := bracketed(typed, own) or bracketed(typed, book.titles_like(typed)):
        return title
    typed = re.sub(r"(?i)^(\w+)[ -]based (.+)", r"\2 \1", typed)
    start, _, last = typed.replace("/", " ").rpartition(" ")
    attribute = standard_attribute(last)
    if start and attribute and fold(attribute) == fold(last):
        title = bracketed(start, own) or bracketed(start, book.titles_like(start))
    return title and f"{title} ({attribute})"
