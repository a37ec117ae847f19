"""The level at which a character uses a skill. Every subject gets its levels here."""

from collections.abc import Mapping, Sequence

from bot.cogs.characters.actions.skill_questions import ask_if_lived_there, offer_dexterity
from bot.core.play import Play
from bot.core.questions import StatsNeeded, ask, ask_if_several
from rules.characters import ATTRIBUTES, Character, standard_attribute
from rules.checks import Level
from rules.errors import Refusal
from rules.learning.forgetting import rust_of, used
from rules.learning.settings import LearningSettings
from rules.levels.defaults import best_default
from rules.skill_book import BASIC_BOOK, SkillBook
from rules.skill_use.levels import (
    SkillUse,
    best_among,
    default_level,
    is_default_in_doubt,
    on_attribute,
    other_specializations,
    own_attribute,
    use_of,
)
from rules.skills import Skill, skill_named
from rules.text.names import fold, listed


def require_stats(
    character: Character, skills: Sequence[str] = (), attributes: Sequence[str] = ()
) -> None:
    """Ask, in one form, for whichever of these numbers the bot cannot work out."""
    unknown_skills, lookalikes = [], {}
    wanted = list(attributes)
    for named in skills:
        if attribute := _as_attribute(character, named):
            wanted.append(attribute)
            continue
        title, other = use_of(character, named)
        if other:
            wanted += [own_attribute(character, title) or other, other]
        if character.trained_in(title):
            continue
        known = character.skill_book.find(title)
        defaults = known.defaults if known else {}
        if character.is_said_to_lack(title):
            behind = default_attributes(character, title)
            wanted += [each for each in behind if not character.is_said_to_lack(each)]
        elif alike := character.spelt_like(title):  # its default would be a silently wrong skill
            unknown_skills.append(title)
            lookalikes[title] = alike
        elif (
            character.partial
            or character.skills_fitting(title)
            or not (defaults or character.skill_book.to_choose_from(title))
        ):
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
        for source in default_attributes(character, title):
            if character.stated(source) is None and source not in attributes:
                for_defaults.setdefault(source, []).append(title)
    key, name = character.key or None, character.name or None
    return StatsNeeded(key, name, skills, attributes, lookalikes or {}, for_defaults)


def default_attributes(character: Character, title: str) -> list[str]:
    known = character.skill_book.find(title)
    sources = known.defaults if known else {}
    return [name for source in sources if (name := source.partition(" (")[0]) in ATTRIBUTES]


def blank_sheet(play: Play | None = None) -> Character:
    """Stands in for a newcomer's character, to find out all that their first form must ask."""
    blank = Character(key="", name="", partial=True)
    return blank.using(skill_book(play)) if play else blank


def skill_book(play: Play) -> SkillBook:
    return play.records.skill_book


def newcomer_stats(
    skills: Sequence[str], attributes: Sequence[str], play: Play | None = None
) -> StatsNeeded:
    """The question for someone with no character: a name, and all that a blank sheet lacks."""
    try:
        require_stats(blank_sheet(play), skills, attributes)
    except StatsNeeded as needed:
        return needed
    return StatsNeeded(None, None, (), ())


def require_spelt_right(members: Sequence[Character], title: str) -> None:
    """A crew is refused at once, where each member would otherwise be asked in turn."""
    for member in members:
        is_settled = best_trained(member, title) or member.is_said_to_lack(title)
        if not is_settled and (alike := member.spelt_like(title) or _titled(member, title)):
            raise Refusal(
                f"{member.name} has {alike.title}, but this needs {title}. "
                f"Make the crew with {title}-{alike.level}."
            )


def _titled(member: Character, title: str) -> Skill | None:
    """The skill that "12 x masons Masonry-12" gives, where a job ran into its name."""
    unknown = (skill for skill in member.skills if not member.skill_book.find(skill.name))
    return next((s for s in unknown if fold(s.name).endswith(f" {fold(title)}")), None)


def level_of(play: Play, character: Character, title: str, *, is_settled: bool = False) -> Level:
    """The level in a skill or attribute. Asks for a missing number, or which skill is meant.

    `is_settled` is for a title that an earlier call gave, so that nobody is asked about it again.
    """
    require_alive(character)
    require_stats(character, [title])
    if attribute := _as_attribute(character, title):
        return as_they_are(play, character, character.attribute(attribute))
    use = use_of(character, title)
    if not is_settled and not character.trained_in(use.skill):
        use = use._replace(skill=_specialization_meant(play, character, use.skill))
        require_stats(character, [use.title])
    if not character.trained_in(use.skill):
        character = ask_if_lived_there(play, character, use.skill)
    if use.attribute == "DX" and own_attribute(character, use.skill) != "DX":
        character = offer_dexterity(play, character, use.skill)
    level = known_level(play, character, use.title)
    if level is None:
        raise Refusal(_why_no_level(character, use))
    return level


def _specialization_meant(play: Play, character: Character, title: str) -> str:
    """Ask before someone who has the skill is rolled at default, or where each default differs."""
    if choices := character.skill_book.to_choose_from(title):
        return ask(play, f"{title} needs a specialisation. Which is this?", choices)
    if not is_default_in_doubt(character, title):
        return title
    by_default = f"{title}, untrained"
    kin = other_specializations(character, title)
    picked = ask(play, f"{title} is not on the sheet. Which is rolled?", [*kin, by_default])
    return title if picked == by_default else picked


def _why_no_level(character: Character, use: SkillUse) -> str:
    title, known = use.skill, character.skill_book.find(use.skill)
    if character.trained_in(title) or best_default(character, title):
        return (
            f"I do not know which attribute {title} is based on, so I cannot move it to "
            f"{use.attribute}. Roll it with a modifier, or a GM can give its type with /skill set."
        )
    advice = f"Give a level with /character set, as in {title}-10."
    if not (known and known.defaults):
        return f"{character.name} has no {title}, and it has no default that I know. {advice}"
    if known.needs_specialization and not skill_named(title).specialization:
        advice = f"Name a specialisation in brackets. Or give a level, as in {title}-10."
    sources = listed(known.defaults, "or")
    return f"{character.name} has no {title}, nor what it defaults from: {sources}. {advice}"


def known_level(play: Play, character: Character, title: str) -> Level | None:
    """The level or best default, or None. Asks nothing but which of several skills is meant."""
    if attribute := _as_attribute(character, title):
        return as_they_are(play, character, character.attribute(attribute))
    use = use_of(character, title)
    level = _own_level(play, character, use.skill) or default_level(character, use.skill)
    level = level and on_attribute(character, level, use.attribute)
    return level and as_they_are(play, character, level)


def as_they_are(play: Play, character: Character, level: Level) -> Level:
    """With their personal modifiers, such as shock."""
    return level.plus(*character.modifiers_at(play.now)) if character.condition.modifiers else level


def require_alive(character: Character) -> None:
    if character.condition.is_dead:
        raise Refusal(
            f"{character.name} is dead. Name someone else, or bring a new character with "
            "/character import."
        )


def _own_level(play: Play, character: Character, title: str) -> Level | None:
    skills = {skill.title: skill for skill in character.trained_in(title)}
    if not skills:
        return None
    name = ask_if_several(play, f"Which {title} does {character.name} use for this?", list(skills))
    level = Level(name=name, base=skills[name].level or 0)
    if character.training.last_used and (settings := play.setting(LearningSettings)):
        rust = rust_of(character, skills[name], play.now, settings.rust)
        return level.plus(rust) if rust else level
    return level


def note_use(play: Play, character: Character, level: Level) -> None:
    """Called whenever a character really uses a skill, for rust, decay and /spend.

    It needs no query, and writes only on a skill's first use, and its first after time passes or
    an award.
    """
    if character.owner_id is None and not character.training.last_used:
        # Nobody approves an NPC's spending, and the count for rust starts when time next passes.
        settings = play.setting(LearningSettings)
        if not (settings and settings.decay):
            return
    current = play.records.get(Character, character.key)
    if current is None:
        return
    for skill in current.trained_in(use_of(current, level.name).skill)[:1]:
        if (practised := used(current, skill, play.now)) is not current:
            play.records.save(practised)


def own_names(character: Character | None) -> list[str]:
    """The character's skills, and then the attributes."""
    own = [skill.title for skill in character.skills] if character else []
    return list(dict.fromkeys([*own, *ATTRIBUTES, *(character.attributes if character else ())]))


def rollable_names(character: Character | None) -> list[str]:
    """The skills and attributes to offer, and to match typed names against. Their own are first."""
    own = {fold(skill.name).partition(" (")[0] for skill in character.skills} if character else ()
    book = character.skill_book if character else BASIC_BOOK
    untrained = [name for name in book.names() if fold(name) not in own]
    return list(dict.fromkeys([*own_names(character), *untrained]))


def best_trained(character: Character, title: str) -> Skill | None:
    return best_among(character.trained_in(use_of(character, title).skill))


def _as_attribute(character: Character, title: str) -> str | None:
    is_custom = character.stated(title) is not None and not character.skills_fitting(title)
    return standard_attribute(title) or (title if is_custom else None)
