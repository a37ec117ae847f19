"""When points or an attribute change, every level that rests on them follows."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.characters import Character
from rules.levels.defaults import Default, default_for, default_in_use, defaults_for
from rules.levels.defences import with_defences_followed
from rules.levels.ladder import Anchor, bought_up_from, ladder_of, level_of, points_saved
from rules.levels.techniques import footing_of
from rules.levels.terms import terms_of
from rules.skills import BASIC_SET, Skill, stem
from rules.text.names import fold

Identity = tuple[str, str]

# No real chain of defaults is longer. It ends the walk on a sheet that has them in a circle.
_LONGEST_CHAIN = 12


def followed(
    before: Character,
    after: Character,
    *,
    stated: Collection[Identity] = (),
    anchors: Mapping[Identity, Anchor] | None = None,
    is_loss: bool = False,
) -> Character:
    """`after`, with each level moved by as much as the rules move it from `before`.

    The levels of `stated` skills stand. `anchors` are for skills that `before` has no level for.
    With `is_loss` points have only been lost, which spares looking for defaults that have risen.
    """
    were = {skill.identity: Anchor(before, skill) for skill in before.skills} | dict(anchors or {})
    given = [(skill, were.get(skill.identity)) for skill in after.skills]
    is_all = (before.attributes, before.traits) != (after.attributes, after.traits)
    due = {
        at for at, (skill, was) in enumerate(given) if is_all or not was or was.skill is not skill
    }
    resting = _by_source(after.skills)
    due |= _resting_on([given[at][0] for at in due], resting)
    for _ in range(_LONGEST_CHAIN):
        skills, moved = list(after.skills), []
        for at in due:
            skill, anchor = given[at]
            if anchor and skill.identity not in stated:
                skills[at] = _moved(after, skill, anchor, is_loss=is_loss)
                if skills[at].level != after.skills[at].level:
                    moved.append(skill)
        after, due = after.but(skills=tuple(skills)), _resting_on(moved, resting)
        if not due:
            break
    return with_defences_followed(before, after)


def _by_source(skills: Sequence[Skill]) -> dict[str, list[int]]:
    """For the name of a skill, the places of those that may rest on it."""
    resting: dict[str, list[int]] = {}
    specialties = {skill.name for skill in skills if skill.optional}
    for at, skill in enumerate(skills):
        if skill.terms and skill.points and skill.earned != skill.points:
            sources = [skill.terms.bought_from]
        elif skill.terms:
            sources = [*skill.terms.defaults, skill.terms.bought_from]
        else:
            sources = [each for row in BASIC_SET.get(fold(skill.name), ()) for each in row.defaults]
        for source in {skill.base, *sources, *specialties.intersection([skill.name])}:
            if source:
                resting.setdefault(stem(source), []).append(at)
    return resting


def _resting_on(skills: Iterable[Skill], resting: Mapping[str, list[int]]) -> set[int]:
    return {at for name in {stem(skill.name) for skill in skills} for at in resting.get(name, ())}


def _moved(character: Character, skill: Skill, anchor: Anchor, *, is_loss: bool) -> Skill:
    old = anchor.skill
    if old.level is None and skill.points == old.points and not _can_work_out(character, skill):
        return skill
    has_default = skill.kind == "skill"
    if has_default and skill.points is not None:
        skill = _with_default(character, skill, anchor)
    level = level_of(character, skill, anchor)
    # A player can swap the defaults of a row in their own file. For any other it is done here.
    is_in_file = old.terms and skill.earned != skill.points
    may_rise = has_default and not (is_in_file or is_loss)
    risen = _risen(character, skill, anchor) if may_rise else None
    if risen and level and (untrained := _level_from(character, skill, risen)) > level:
        if skill.points is None:
            return skill.but(level=untrained)
        skill = bought_up_from(character, skill, risen)
        level = level_of(character, skill, anchor)
    if level is not None and level < 1:  # of no use, but only known terms could bring it back
        level = None if _can_work_out(character, skill) else 1
    return skill.but(level=level)


def _can_work_out(character: Character, skill: Skill) -> bool:
    """Whether the sheet says enough to give a level where it states none."""
    if skill.is_technique:
        has_start = skill.terms is not None and skill.terms.penalty is not None
        return has_start and footing_of(character, skill) is not None
    return skill.terms is not None and skill.points == 0


def _with_default(character: Character, skill: Skill, anchor: Anchor) -> Skill:
    """As in GCS, a skill with points keeps to the default that it was bought up from."""
    then = _bought_from(*anchor) if anchor.skill.points else None
    if anchor.skill.points and skill.points and then is None:
        return skill
    terms, now = terms_of(character, skill), None
    if not anchor.skill.points:
        then = default_for(*anchor, terms)
    elif then and skill.points:
        kept = terms.but(bought_from=then.source, penalty=then.penalty)
        now = default_in_use(character, skill, kept)
    now = now or default_for(character, skill, terms)
    is_alike = (now and now.source) == (then and then.source)
    is_alike = is_alike and points_saved(character, skill, now) == points_saved(*anchor, then)
    # While nothing changes the sheet's own figure stands, since it may know more than these terms.
    if is_alike and (skill.points or not anchor.skill.points):
        return skill
    return bought_up_from(character, skill, now)


def _bought_from(character: Character, skill: Skill) -> Default | None:
    """Where a sheet gives the points saved and not the default, it is the one that saves those."""
    if not (skill.terms or skill.default_points):
        return None
    terms = terms_of(character, skill)
    if terms.bought_from:
        return default_in_use(character, skill, terms)
    for default in defaults_for(character, skill, terms) if skill.default_points else ():
        if points_saved(character, skill, default) == skill.default_points:
            return default
    return None


def _risen(character: Character, skill: Skill, anchor: Anchor) -> Default | None:
    """The best default, if it is from another skill and is better than it was."""
    terms = terms_of(character, skill)
    now = default_for(character, skill, terms)
    if now is None or now.skill is None:
        return None
    then = default_for(*anchor, terms)
    return now if then is None or now.level > then.level else None


def _level_from(character: Character, skill: Skill, default: Default) -> int:
    return default.level + ladder_of(character, skill.but(level=None)).talent
