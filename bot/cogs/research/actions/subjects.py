"""Which skills a typed subject means. A slip here would rule a topic out for good."""

from bot.cogs.characters.actions import levels
from bot.cogs.characters.actions.skills import meant_first
from bot.core.play import Play
from bot.core.questions import ask_if_meant
from readers.sources.entries import read_subject_names
from rules.characters import Character
from rules.errors import Refusal
from rules.research.sources import Source
from rules.skills import skill_named
from rules.text.names import fold, matches, near_matches


def named_by_gm(play: Play, source: Source, typed: str) -> tuple[str, ...]:
    """The start of one of the source's skills means it, and a near miss is asked about."""
    play.require_gm()
    return tuple(_in_source(play, source, title) for title in read_subject_names(typed))


def _in_source(play: Play, source: Source, title: str) -> str:
    if source.subjects_covering(title) or levels.skill_book(play).rows(title):
        return title
    known = [subject.skill for subject in source.knows]
    found = _starting(title, known)
    if len(found) == 1:
        return found[0]
    if not (near := found or _near(title, known)):
        return title
    prompt = f"{source.name} does not know “{title}”. Did you mean:"
    return ask_if_meant(play, prompt, near, f"{title} (which it lacks)") or title


def named_by_player(play: Play, who: Character, typed: str) -> str:
    """It looks only at their sheet and the rules' skills, so it shows nothing of any source."""
    if not (named := read_subject_names(typed)):
        raise Refusal("Name the skill that the topic falls under, such as subject:History.")
    return ", ".join(_on_sheet(play, who, title) for title in named)


def _on_sheet(play: Play, who: Character, title: str) -> str:
    skills = levels.rollable_names(who)
    own = levels.own_names(who)
    found = meant_first(_starting(title, skills), [*own, *_plain_names(own)])
    if len(found) == 1:
        return found[0]
    is_other_specialisation = "(" in title and matches(skill_named(title).name, skills)
    if not (near := found or ([] if is_other_specialisation else _near(title, skills))):
        return title
    return ask_if_meant(play, f"Which subject do you mean by “{title}”?", near, title) or title


def are_surely_skills(who: Character, typed: str) -> bool:
    """Whether a player's subjects are on their sheet or in the rules, and so are no slip."""
    skills = levels.rollable_names(who)
    spellings = {fold(name) for name in (*skills, *_plain_names(skills))}
    return all(fold(title) in spellings for title in read_subject_names(typed))


def _starting(title: str, skills: list[str]) -> list[str]:
    """With no specialisation typed none is meant, so "hist" is any History."""
    return matches(title, skills if "(" in title else _plain_names(skills))


def _near(title: str, skills: list[str]) -> list[str]:
    return near_matches(title, skills if "(" in title else _plain_names(skills))


def _plain_names(skills: list[str]) -> list[str]:
    return list({fold(each.name): each.name for each in map(skill_named, skills)}.values())
