"""/skill: a GM adds, changes, loads and removes the campaign's own skills."""

from dataclasses import dataclass

from bot.cogs.characters.actions import levels, skills
from bot.core.play import Play
from rules.characters import ATTRIBUTES
from rules.errors import Refusal
from rules.learning.subjects import TYPE_EXAMPLES, read_type, require_no_attribute, split_type
from rules.skill_book import ANY_SKILL, BASIC_BOOK
from rules.skill_use.house_skills import (
    LIBRARY_KEYWORD,
    MAX_HOUSE_SKILLS,
    HouseSkill,
    HouseSkillsChanged,
    SkillLibrary,
    adds_nothing,
    read_defaults,
)
from rules.skills import KnownSkill, Skill, skill_named
from rules.text.names import choose, choose_name, clean_name, fold, key_for, listed, near_matches

PAGE_SIZE = 25


@dataclass(frozen=True)
class LibraryLoaded:
    library: SkillLibrary
    count: int
    changed: list[str]  # skills of the Basic Set
    already_known: int


@dataclass(frozen=True)
class SkillPage:
    names: list[str]
    number: int
    skills: list[HouseSkill]  # of this page
    libraries: list[str]


def set_skill(play: Play, name: str, typed: str | None, defaults: str | None) -> KnownSkill:
    """Add a skill, or change what is given of one that is known."""
    play.require_gm()
    title, skill_type = split_type(name)
    skill_type = read_type(typed) if typed else skill_type
    require_no_attribute(title)
    wanted = skill_named(clean_name(title, "skill"))
    if skill_type and (skill_type.spell or skill_type.penalty is not None):
        wanted = wanted.but(kind="spell" if skill_type.spell else "technique")
    row = levels.skill_book(play).row_for(wanted)
    if skill_type:
        base, difficulty, _, penalty = skill_type
        row = row or KnownSkill(_capitalised(wanted), "", difficulty, {}, kind=wanted.kind)
        if penalty is None:
            kept = {} if row.is_ritual else row.defaults
            row = row._replace(attribute=base, difficulty=difficulty, defaults=kept)
        else:
            row = row._replace(difficulty=difficulty, defaults=_sources(play, row, {base: penalty}))
    if row is None:
        raise Refusal(f"{wanted.title} is new, so give its type too: {TYPE_EXAMPLES}.")
    if not (skill_type or defaults):
        raise Refusal(f"Give a type or defaults for {row.name}. /skill list shows what it has.")
    if defaults:
        row = row._replace(defaults=_sources(play, row, read_defaults(defaults)))
    _require_sense(row)
    if wanted.specialization and not row.specialization and row.kind != "technique":
        row = row._replace(specialization=wanted.specialization, needs_specialization=False)
    stored = _stored(play, row.name)
    if not (defaults or row.specialization):  # a new type leaves each specialisation its defaults
        for kin in levels.skill_book(play).rows(row.name):
            if kin.specialization and kin.kind == row.kind:
                stored = stored.with_row(
                    kin._replace(attribute=row.attribute, difficulty=row.difficulty)
                )
    play.records.save(stored.with_row(row))
    _require_room(play)
    play.log(HouseSkillsChanged(how="set", name=row.title))
    return row


def _capitalised(skill: Skill) -> str:
    return skill.name[:1].upper() + skill.name[1:]


def _require_sense(row: KnownSkill) -> None:
    if row.kind == "spell" and row.defaults and not row.is_ritual:
        raise Refusal("A spell has no default. Leave defaults out.")
    if row.kind == "technique" and (row.attribute or not row.defaults):
        raise Refusal("A technique builds on a skill. Give its type as in Karate-2/H.")


def _sources(play: Play, row: KnownSkill, defaults: dict[str, int]) -> dict[str, int]:
    """With each skill in its usual spelling. A slip would be a default that never applies."""
    names = {fold(name): name for name in (*skills.campaign_skills(play), row.name)}
    names |= {ANY_SKILL: ANY_SKILL} if row.kind == "technique" else {}
    spelt = {}
    for source, penalty in defaults.items():
        named = skill_named(source)
        if fold(named.name) not in names:
            near = near_matches(named.name, names.values())
            hint = f"Did you mean {listed(near, 'or')}?" if near else "Add it first."
            raise Refusal(f"No skill or attribute is called “{named.name}”. {hint}")
        spelt[named.but(name=names[fold(named.name)], tech_level=None).title] = penalty
    return spelt


def _stored(play: Play, name: str) -> HouseSkill:
    key = key_for(name)
    return play.records.get(HouseSkill, key) or HouseSkill(key=key, name=name)


def _require_room(play: Play) -> None:
    if play.records.count(HouseSkill, HouseSkill.stored_as) > MAX_HOUSE_SKILLS:
        raise Refusal(
            f"A campaign may have {MAX_HOUSE_SKILLS:,} skills of its own. "
            "Make room with /skill remove."
        )


def load(play: Play, library: SkillLibrary) -> LibraryLoaded:
    play.require_gm()
    play.records.many(HouseSkill, map(key_for, library.skills))  # in one query
    new = {
        name: rows
        for name, rows in library.skills.items()
        if name not in map(fold, ATTRIBUTES) and not adds_nothing(rows)
    }
    library = library._replace(name=_name_for(play, library))
    changed = []
    for rows in new.values():
        stored = _stored(play, rows[0].name)
        for row in rows:
            stored = stored.with_row(row, library.name)
        play.records.save(stored, packed=True)
        basic = BASIC_BOOK.find(stored.name)
        changed += [basic.name] if basic and any(row.kind == basic.kind for row in rows) else []
    if new:
        _require_room(play)
        play.log(HouseSkillsChanged(how="loaded", name=library.name, count=len(new)))
    return LibraryLoaded(library, len(new), changed, len(library.skills) - len(new))


def _name_for(play: Play, library: SkillLibrary) -> str:
    """Many files are called Skills.skl. Only a newer copy, with all of its skills, takes a name."""
    name, taken = library.name, libraries(play)
    for number in range(2, len(taken) + 2):
        if name not in taken or all(fold(s.name) in library.skills for s in _holding(play, name)):
            break
        name = f"{library.name} {number}"
    return name


def _holding(play: Play, library: str) -> list[HouseSkill]:
    mentioning = play.records.mentioning(HouseSkill, [library])
    return [each for each in mentioning if any(row.library == library for row in each.rows)]


def libraries(play: Play) -> list[str]:
    return play.records.names(HouseSkill).keywords(LIBRARY_KEYWORD)


def removable(play: Play) -> dict[str, tuple[str, bool]]:
    """By what to type: each name, and whether it is a whole library's."""
    play.require_gm()
    own = {each.name: (each.name, False) for each in play.records.names(HouseSkill).all()}
    return {f"{name} (library)": (name, True) for name in libraries(play)} | own


def remove(play: Play, typed: str) -> HouseSkillsChanged:
    """Sheets keep their levels. A skill of the Basic Set goes back to what that says."""
    advice = "Only the campaign's own can be removed: see /skill list."
    name, is_library = choose(typed, removable(play), "skill or library", advice)
    if not is_library:
        play.records.delete(_stored(play, name))
        removed = HouseSkillsChanged(how="removed", name=name)
    else:
        holding = _holding(play, name)
        for each in holding:
            if rows := tuple(row for row in each.rows if row.library != name):
                play.records.save(each.but(rows=rows))
            else:
                play.records.delete(each)
        removed = HouseSkillsChanged(how="unloaded", name=name, count=len(holding))
    play.log(removed)
    return removed


def known_names(play: Play) -> list[str]:
    play.require_campaign()
    return levels.skill_book(play).names()


def look_up(play: Play, typed: str) -> list[KnownSkill]:
    """Every row of a skill, or just that of the specialisation that is named."""
    book, wanted = levels.skill_book(play), skill_named(clean_name(typed, "skill", 100))
    name = choose_name(wanted.name, known_names(play), "skill", "A GM can add it with /skill set.")
    row = book.row_for(wanted.but(name=name)) if wanted.specialization else None
    return [row] if row else book.rows(name)


def page(play: Play, number: int) -> SkillPage:
    play.require_campaign()
    index = play.records.names(HouseSkill).all()
    number = max(min(number, (len(index) - 1) // PAGE_SIZE), 0)
    keys = [each.key for each in index[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]]
    shown = play.records.many(HouseSkill, keys)
    return SkillPage([each.name for each in index], number, shown, libraries(play))
