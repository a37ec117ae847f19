"""Which skill someone means to learn, asking for whatever the sheet does not say."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.characters.actions import cast, levels
from bot.core.play import Play
from bot.core.questions import (
    MAX_NEAR_OFFERED,
    Blank,
    StatsNeeded,
    TextNeeded,
    ask,
    ask_if_meant,
    ask_text,
)
from rules.characters import Character
from rules.learning.ladder import NumberUnknown, Standing, TypeUnknown, standing_in
from rules.learning.subjects import (
    TYPE_EXAMPLES,
    longer_namesake,
    lookalikes,
    read_type,
    split_type,
    subject_of,
    tidy_skill,
    titles_started,
)
from rules.skill_book import BASIC_BOOK
from rules.skills import skill_named
from rules.text.names import AMONG_HUNDREDS, near_matches

USUAL_BASES = ("DX", "IQ")  # of nearly every skill; a form has no room for the others


def learnable(character: Character | None) -> list[str]:
    own = [skill.title for skill in character.skills] if character else []
    book = character.skill_book if character else BASIC_BOOK
    return list(dict.fromkeys([*own, *book.names()]))


def learner(play: Play, named: str | None, skill: str) -> Character:
    """Who studies. A newcomer's one form asks for all that studying this skill will need."""
    try:
        return cast.acting_character(play, named)
    except StatsNeeded:
        standing_typed(play, levels.blank_sheet(play), skill)
        raise


def standing_typed(play: Play, who: Character, typed: str) -> tuple[str, Standing]:
    """Where someone stands in a skill, and a text that names it for good. Asks what it lacks."""
    typed = skill_meant(play, who.name, [who], typed)
    try:
        skill = subject_of(who, typed)
        standing = standing_in(who, skill)
    except NumberUnknown as unknown:
        raise numbers_needed(who, unknown) from None
    except TypeUnknown as unknown:
        return standing_typed(play, who, _with_type(play, who, unknown.title))
    if who.is_said_to_lack(skill.title):  # they start from its default, which must not be a guess
        levels.require_stats(who, [skill.title], levels.default_attributes(who, skill.title))
    return (typed if split_type(typed)[1] else skill.title), standing


def skill_meant(play: Play, name: str, learners: Sequence[Character], typed: str) -> str:
    """Ask before a slip starts a second skill, or a new skill is taken for one on the sheet."""
    title, skill_type = split_type(typed)
    namesakes = {s.title for who in learners for s in who.skills_fitting(title) if s.marked}
    if len(namesakes) > 1 and not skill_type:
        return ask(play, f"Which {title} does {name} study?", sorted(namesakes))
    if not skill_type and not any(who.skills_fitting(title) for who in learners):
        book = levels.skill_book(play)
        kinds = sorted({f"{row.name} ({row.kind})" for row in book.rows(title)})
        if choices := kinds if len(kinds) > 1 else book.to_choose_from(title):
            return ask(play, f"Which {title} is it?", choices)
    started = titles_started(learners[0], title) if len(learners) == 1 and not skill_type else []
    if 1 < len(started) <= MAX_NEAR_OFFERED:
        return ask(play, f"Which do you mean by “{title}”?", started)
    if longer := next(filter(None, (longer_namesake(who, typed) for who in learners)), None):
        return _one_of(play, name, typed, [longer]) or _asking_type(play, typed)
    near = dict.fromkeys(title for who in learners for title in lookalikes(who, typed))
    if not near:
        return typed
    meant = _one_of(play, name, title, list(near))
    return f"{meant}{tidy_skill(typed).removeprefix(title)}" if meant else typed


def _one_of(play: Play, name: str | None, title: str, near: list[str]) -> str | None:
    """None if the skill is really a new one."""
    prompt = f"{name or 'The sheet'} has no skill called “{title}”. Which do you mean?"
    return ask_if_meant(play, prompt, near, f"A new skill: {title}")


def numbers_needed(who: Character, unknown: NumberUnknown) -> StatsNeeded:
    return levels.stats_needed(who, unknown.skills, unknown.attributes)


def misspelt_for(who: Character, title: str) -> list[str]:
    if who.skills_fitting(title) or lookalikes(who, title):  # those are asked about earlier
        return []
    # People leave out the tech level, which would make the lengths differ.
    names = {skill_named(name).but(tech_level=None).title: name for name in learnable(who)}
    as_long = [name for name in names if abs(len(name) - len(title)) <= 2]
    near = near_matches(title, [name for name in as_long if who.skills_fitting(name)])
    near = near or near_matches(title, as_long, least=AMONG_HUNDREDS)
    return [names[name] for name in near]


def _with_type(play: Play, who: Character, title: str) -> str:
    """A typo is offered what it may have meant. A skill that is really new is asked its type."""
    # A newcomer is asked before they have a name, and the question must not change once they do.
    name = None if who.partial else who.name
    if (near := misspelt_for(who, title)) and (meant := _one_of(play, name, title, near)):
        return meant
    try:
        return _asking_type(play, title)
    except TextNeeded as skill_type:
        if not who.partial:
            raise
        is_asked = who.skills_fitting(title) or who.is_said_to_lack(title)
        needed = levels.stats_needed(who, [] if is_asked else [title], [])
        for_type = [base for base in USUAL_BASES if who.stated(base) is None]
        raise replace(needed, skill_type=skill_type, for_type=for_type) from None


def _asking_type(play: Play, title: str) -> str:
    if title.endswith("!"):  # a wildcard, so only its attribute is unknown
        blanks = {"type": Blank("Its attribute", "Such as DX or IQ", "IQ")}
        answer = ask_text(play, f"Learning {title}", blanks)["type"].partition("/")[0] + "/W"
        read_type(answer)
        return f"{title} [{answer}]"
    blanks = {"type": Blank("Its type", TYPE_EXAMPLES, "DX/A")}
    answer = ask_text(play, f"Learning {title}", blanks)["type"]
    read_type(answer)
    return f"{title} [{answer.strip('[]')}]"
