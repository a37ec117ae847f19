"""What the options of a new task mean in a campaign, and asking for those that are missing."""

from collections.abc import Sequence

from bot.cogs.characters.actions.levels import blank_sheet
from bot.cogs.characters.actions.skills import campaign_skill
from bot.core.play import Play
from bot.core.questions import Blank, ask, ask_text
from rules.characters import ATTRIBUTES, SCORE_KEYWORD, Character, standard_attribute
from rules.skill_use.levels import use_of
from rules.skills import skill_named
from rules.tasks.options import TaskOptions
from rules.tasks.presets import PRESETS
from rules.tasks.skill_choices import Plan, TypedSkill, read_skills, with_skills
from rules.tasks.task import TaskSkill
from rules.text.names import choose_name, fold

PLAIN_LABOUR = "none (plain labour)"
_NO_SKILL = {PLAIN_LABOUR, "none", "no", "-", "labour", "labor", "plain labour", "plain labor"}
SIZE_BLANKS = {
    "duration": Blank("How big is it?", "A time, a number of rounds, or its points.", "2 days"),
    "skill": Blank("Skill", "Leave empty for plain labour.", "Masonry", False),
    "attribute": Blank("Progress goes by", "Leave empty for the skill's usual one.", "ST", False),
    "interval": Blank("A round lasts", "Leave empty to suit the time.", "hour", False),
    "crew": Blank("Crew", "NPCs who work on it, if any.", "12 x Masonry-12 ST 11", False),
}


def completed(play: Play, name: str, options: TaskOptions) -> TaskOptions:
    """Ask how big a task is and, in the same form, for whatever else has been left out."""
    blanks = {field: blank for field, blank in SIZE_BLANKS.items() if not getattr(options, field)}
    return options.filled_in(ask_text(play, f"New task: {name}", blanks))


def campaign_attributes(play: Play) -> list[str]:
    play.require_gm()
    custom = play.records.names(Character).keywords(SCORE_KEYWORD)
    return list(dict.fromkeys([*ATTRIBUTES, *custom]))


def is_plain_labour(typed: str) -> bool:
    return fold(typed) in _NO_SKILL


def skills_meant(play: Play, typed: str | None) -> list[TypedSkill]:
    """A task's skills in their usual spellings. Plain labour has none."""
    skills = [] if not typed or is_plain_labour(typed) else read_skills(typed)
    return [
        each._replace(name=campaign_skill(play, each.name, query_slips=True)) for each in skills
    ]


def with_skills_meant(
    play: Play, plan: Plan, skills: Sequence[TypedSkill], attribute: str | None
) -> Plan:
    """`attribute` is as typed, and holds for each skill that does not name its own."""
    if not skills:
        return plan.but(skill=None, skills=(), attribute=attribute_meant(play, attribute, None))
    allowed = [
        TaskSkill(
            skill=name, modifier=modifier, attribute=own or attribute_meant(play, attribute, name)
        )
        for name, modifier, own in skills
    ]
    return with_skills(plan, allowed)


def attribute_meant(play: Play, typed: str | None, skill: str | None) -> str:
    """The affecting attribute: as typed, the usual one, or else as the GM picks."""
    if typed:
        names = campaign_attributes(play)
        return standard_attribute(typed) or choose_name(typed, names, "attribute", "Try DX or IQ.")
    if usual := usual_attribute(play, skill):
        return usual
    return ask(play, f"Which attribute drives progress in {skill}?", ATTRIBUTES)


def usual_attribute(play: Play, skill: str | None) -> str | None:
    """As in the skill's presets, its own, or ST for labour. None for a skill of unknown type."""
    if skill is None:
        return "ST"
    anyone = blank_sheet(play)
    skill, other = use_of(anyone, skill)
    if other:
        return other
    in_presets = {p.attribute for p in PRESETS.values() if p.skill == skill_named(skill).name}
    if len(in_presets) == 1:  # Lockpicking is based on IQ, but progresses on DX
        return in_presets.pop()
    known = anyone.skill_book.find(skill)
    return known.attribute if known else standard_attribute(skill)
