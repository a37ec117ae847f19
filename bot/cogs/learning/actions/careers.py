"""/career: setting out whom to project. The projection itself runs in the worker process."""

import re
from dataclasses import dataclass

from bot.cogs.characters.actions import cast, levels
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.learning.actions.subjects import learnable, standing_typed
from bot.core.play import Play
from rules.characters import ATTRIBUTES, UNSTATED_ATTRIBUTE, Character
from rules.errors import Refusal
from rules.learning.careers import Career, Technique, start_of
from rules.learning.ladder import standing_in
from rules.learning.projections import MAX_PEOPLE, CareerGoal, CareerQuestion
from rules.learning.subjects import subject_of
from rules.levels.ladder import Ladder
from rules.levels.techniques import built_on
from rules.levels.terms import terms_of
from rules.skill_book import ANY_SKILL
from rules.skills import Difficulty, Skill
from rules.text.names import clean_name, listed, plain_dashes

_TECHNIQUE = re.compile(
    r"(?P<name>.+?) ?(?P<penalty>-[0-9]{1,2}|\+0)? ?(?:/ ?(?P<grade>[AH]))?", re.IGNORECASE
)


@dataclass(frozen=True)
class CareerOptions:
    """Whose career it is and in what, as typed."""

    skill: str
    who: str | None = None
    people: int | None = None
    attribute: int | None = None
    technique: str | None = None


def inquire(
    play: Play, subject: CareerOptions, career: Career, level: int | None, how_many: int | None
) -> CareerQuestion:
    play.require_gm()
    career.require_sense()
    name, members = _cast(play, subject)
    named, standing = standing_typed(play, members[0], subject.skill)
    if standing.ladder.technique:
        raise Refusal("Give the skill that it builds on as skill, and the technique as technique.")
    if subject.attribute and standing.skill.attribute:
        members = [members[0].but(attributes={standing.skill.attribute: subject.attribute})]
        standing = standing_in(members[0], subject_of(members[0], named))
    if not subject.who:
        name += f" with {standing.skill.attribute} {standing.ladder.attribute}"
    typed = standing.skill
    named = (
        f"{typed.title} [{typed.attribute}/{typed.difficulty}{' spell' * (typed.kind == 'spell')}]"
    )
    people = [start_of(each, standing_in(each, subject_of(each, named))) for each in members]
    people *= subject.people or 1
    if how_many is not None and level is None:
        raise Refusal("Give level too: the level that so many of them should reach.")
    if how_many and how_many > len(people):
        raise Refusal(f"There are only {len(people):,} of them. Ask about that many or fewer.")
    goal = None if level is None else CareerGoal(level, how_many or len(people))
    technique = subject.technique and _technique(members[0], subject.technique, standing.skill)
    return CareerQuestion(
        name, typed.title, career, people, technique or None, goal, settings_of(play)
    )


def skills_of(play: Play, who: str | None) -> list[str]:
    play.require_gm()
    members = cast.character_or_crew(play, who)[1] if who else []
    return learnable(members[0] if members else levels.blank_sheet(play))


def _cast(play: Play, subject: CareerOptions) -> tuple[str, list[Character]]:
    if subject.people is not None and not 1 <= subject.people <= MAX_PEOPLE:
        raise Refusal(f"Project from 1 to {MAX_PEOPLE:,} people.")
    if not subject.who:
        attributes = dict.fromkeys(ATTRIBUTES, UNSTATED_ATTRIBUTE)
        name = "A beginner" if subject.people in (None, 1) else f"{subject.people:,} beginners"
        beginner = Character(key="", name="A beginner", attributes=attributes)
        return name, [beginner.using(levels.skill_book(play))]
    if subject.people or subject.attribute:
        raise Refusal("people and attribute describe beginners. Leave them out, or leave out who.")
    crew, members = cast.character_or_crew(play, subject.who)
    if not members:
        raise Refusal(cast.NOBODY_LEFT)
    return f"{crew.name} ({len(members)})" if crew else members[0].name, members


def _technique(character: Character, typed: str, skill: Skill) -> Technique:
    """One from the sheet, or a new one written as "Inlay", "Inlay-2/H" or as in /learn."""
    typed = clean_name(plain_dashes(typed), "technique")
    typed = re.sub(rf"(?i) \[?{re.escape(skill.name)}((?:-[0-9]+|\+0)/[AH])\]?$", r"\1", typed)
    found = _TECHNIQUE.fullmatch(typed)
    name, penalty, grade = found.groups() if found else (typed, None, None)
    for own in character.skills_fitting(name):
        if own.is_technique and skill.level is not None:
            _, ladder, points = standing_in(character, own)
            defence = terms_of(character, own).defence
            start = ladder.attribute - built_on(skill.level, defence)
            return Technique(own, ladder._replace(attribute=start), points, defence)
    ladder = Ladder(Difficulty((grade or "A").upper()), int(penalty or 0), technique=True)
    known, defence = character.skill_book.find(name), None
    if known and known.kind == "technique" and not (penalty or grade):
        name, default = known.name, known.defaults.get(skill.name, known.defaults.get(ANY_SKILL))
        if default is None:
            raise Refusal(f"{name} builds on {listed(known.defaults, 'or')}. Project that skill.")
        room = None if known.limit is None else known.limit - default
        ladder = Ladder(known.difficulty, default, technique=True, room=room)
        defence = known.terms.defence
    return Technique(Skill(name=name, base=skill.title, kind="technique"), ladder, 0, defence)
