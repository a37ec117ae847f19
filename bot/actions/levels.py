"""The level at which a character uses a skill. Every subject gets its levels here."""

from collections.abc import Mapping, Sequence

from bot.actions.play import Play
from bot.actions.questions import StatsNeeded, ask_if_several
from rules.characters import ATTRIBUTES, Character, standard_attribute
from rules.checks import Level
from rules.errors import Refusal
from rules.learning.forgetting import rust_of, used
from rules.learning.settings import LearningSettings
from rules.names import fold
from rules.skills import BASIC_SET, Skill, known_skill


def require_stats(
    character: Character, skills: Sequence[str] = (), attributes: Sequence[str] = ()
) -> None:
    """Ask, in one form, for whichever of these numbers the bot cannot work out."""
    unknown_skills, lookalikes = [], {}
    wanted = list(attributes)
    for title in skills:
        if attribute := _as_attribute(character, title):
            wanted.append(attribute)
            continue
        if _trained(character, title):
            continue
        known = character.skill_book.find(title)
        defaults = known.defaults if known else {}
        if character.is_said_to_lack(title):
            wanted += [source for source in defaults if source in ATTRIBUTES]
        elif alike := character.spelt_like(title):  # its default would be a silently wrong skill
            unknown_skills.append(title)
            lookalikes[title] = alike
        elif character.partial or not defaults or character.skills_fitting(title):
            unknown_skills.append(title)
    unknown_attributes = [
        name
        for name in dict.fromkeys(wanted)
        if character.stated(name) is None and (character.partial or name not in ATTRIBUTES)
    ]
    if unknown_skills or unknown_attributes:
        raise stats_needed(character, unknown_skills, unknown_attributes, lookalikes)


def stats_needed(
    character: Character,
    skills: Sequence[str],
    attributes: Sequence[str],
    lookalikes: Mapping[str, Skill] | None = None,
) -> StatsNeeded:
    """The question for these numbers, and for the defaults of any skill that is left empty."""
    for_defaults: dict[str, list[str]] = {}
    for title in skills if character.partial else ():
        known = character.skill_book.find(title)
        for source in known.defaults if known else ():
            is_missing = source in ATTRIBUTES and character.stated(source) is None
            if is_missing and source not in attributes:
                for_defaults.setdefault(source, []).append(title)
    key, name = character.key or None, character.name or None
    return StatsNeeded(key, name, skills, attributes, lookalikes or {}, for_defaults)


def blank_sheet() -> Character:
    """Stands in for a newcomer's character, to find out all that their first form must ask."""
    return Character(key="", name="", partial=True)


def newcomer_stats(skills: Sequence[str], attributes: Sequence[str]) -> StatsNeeded:
    """The question for someone with no character: a name, and all that a blank sheet lacks."""
    try:
        require_stats(blank_sheet(), skills, attributes)
    except StatsNeeded as needed:
        return needed
    return StatsNeeded(None, None, (), ())


def require_spelt_right(members: Sequence[Character], title: str) -> None:
    """A crew is refused at once, where each member would otherwise be asked in turn."""
    for member in members:
        is_settled = _trained(member, title) or member.is_said_to_lack(title)
        if not is_settled and (alike := member.spelt_like(title) or _titled(member, title)):
            raise Refusal(
                f"{member.name} has {alike.title}, but this needs {title}. "
                f"Make the crew with {title}-{alike.level}."
            )


def _titled(member: Character, title: str) -> Skill | None:
    """The skill that "12 x masons Masonry-12" gives, where a job ran into its name."""
    unknown = (skill for skill in member.skills if not known_skill(skill.name))
    return next((s for s in unknown if fold(s.name).endswith(f" {fold(title)}")), None)


def level_of(play: Play, character: Character, title: str) -> Level:
    """The level in a skill or attribute. Asks for a missing number, or which skill is meant."""
    require_stats(character, [title])
    level = known_level(play, character, title)
    if level is None:
        raise Refusal(
            f"{character.name} has no {title}, and it has no default that I know. "
            f"Give a level with /character set, as in {title}-10."
        )
    return level


def known_level(play: Play, character: Character, title: str) -> Level | None:
    """The level or best default, or None. Asks nothing but which of several skills is meant."""
    if attribute := _as_attribute(character, title):
        return character.attribute(attribute)
    skills = {skill.title: skill for skill in _trained(character, title)}
    if not skills:
        return character.best_default(title)
    name = ask_if_several(play, f"Which {title} does {character.name} use for this?", list(skills))
    level = Level(name=name, base=skills[name].level or 0)
    if character.training.last_used and (settings := play.setting(LearningSettings)):
        rust = rust_of(character, skills[name], play.now, settings.rust)
        return level.plus(rust) if rust else level
    return level


def note_use(play: Play, character: Character, level: Level) -> None:
    """Called whenever a character really uses a skill, for rust and decay.

    It needs no query, and writes only on a skill's first use after the clock has moved.
    """
    if not character.training.last_used:
        # The count starts by itself when time next passes. Only daily upkeep cares about today.
        settings = play.setting(LearningSettings)
        if not (settings and settings.decay):
            return
    current = play.records.get(Character, character.key)
    if current is None:
        return
    for skill in _trained(current, level.name)[:1]:
        if (practised := used(current, skill, play.now)) is not current:
            play.records.save(practised)


def own_names(character: Character | None) -> list[str]:
    """The character's skills, and then the attributes."""
    own = [skill.title for skill in character.skills] if character else []
    return list(dict.fromkeys([*own, *ATTRIBUTES, *(character.attributes if character else ())]))


def rollable_names(character: Character | None) -> list[str]:
    """The skills and attributes to offer, and to match typed names against. Their own are first."""
    own = {fold(skill.name).partition(" (")[0] for skill in character.skills} if character else ()
    untrained = [rows[0].name for name, rows in BASIC_SET.items() if name not in own]
    return list(dict.fromkeys([*own_names(character), *untrained]))


def best_trained(character: Character, title: str) -> Skill | None:
    """For those who cannot be asked. The skill Climbing comes before the spell, however low."""
    trained = _trained(character, title)
    return max(trained, key=lambda skill: (skill.kind == "skill", skill.level or 0), default=None)


def _trained(character: Character, title: str) -> list[Skill]:
    return [skill for skill in character.skills_fitting(title) if skill.level is not None]


def _as_attribute(character: Character, title: str) -> str | None:
    is_custom = character.stated(title) is not None and not character.skills_fitting(title)
    return standard_attribute(title) or (title if is_custom else None)
