from bot.cogs.skills.actions.house_skills import PAGE_SIZE, SkillPage
from bot.core.messages.overflow import whole
from bot.core.messages.paging import Page
from bot.core.messages.parts import Message
from bot.core.messages.text import bold, dotted, plain, small
from rules.checks import signed
from rules.skill_use.house_skills import HouseSkill
from rules.skills import KnownSkill
from rules.text.names import counted, listed

NONE_OF_ITS_OWN = (
    "This campaign has just the Basic Set's skills. Look one up with the name option. "
    "A GM adds others with `/skill set` or `/skill load`."
)


def row_text(row: KnownSkill, most_defaults: int = 30) -> str:
    sources = [_default_text(row, source) for source in row.defaults]
    defaults = listed(sources, "or", most_defaults)
    if row.is_ritual:
        return dotted(bold(row.title), f"ritual spell/{row.difficulty}", f"from {defaults}")
    if row.kind == "technique":
        limit = (
            None
            if row.limit is None
            else f"up to that {row.terms.defence or 'skill'} {signed(row.limit)}"
        )
        return dotted(bold(row.title), f"technique/{row.difficulty}", f"from {defaults}", limit)
    skill_type = f"{plain(row.attribute)}/{row.difficulty}"
    if row.kind == "spell":
        return dotted(bold(row.title), f"{skill_type} spell")
    return dotted(bold(row.title), skill_type, f"default {defaults}" if sources else "no default")


def _default_text(row: KnownSkill, source: str) -> str:
    defence = f" {row.terms.defence.title()}" if row.terms.defence else ""
    text = f"{plain(source)}{defence}{signed(row.defaults[source])}"
    if not (span := row.terms.tech_levels.get(source)):
        return text
    low, high = span
    return f"{text} at TL{low or high}{'' if low == high else '+' if low else ' or less'}"


def rows(found: list[KnownSkill]) -> Message:
    return whole([row_text(row) for row in found], "skill.txt")


def page(shown: SkillPage) -> Message:
    if not shown.names:
        return Message(NONE_OF_ITS_OWN)
    pages = Page(shown.names, shown.number, PAGE_SIZE)
    libraries = [small(f"Libraries: {listed(map(plain, shown.libraries))}")] * bool(shown.libraries)
    return whole([*map(_in_brief, shown.skills), *libraries], "skills.txt").but(
        title=f"{counted(len(shown.names), 'skill')} of the campaign's own",
        footer=pages.footer,
        controls=pages.buttons("skill.page"),
    )


def _in_brief(skill: HouseSkill) -> str:
    if len(skill.rows) == 1:
        return row_text(skill.known[0], most_defaults=3)
    return dotted(bold(skill.name), counted(len(skill.rows), "version"))
