"""Characters, crews, and the levels they roll against."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import PrivateAttr

from rules.arms import Arms
from rules.bonuses import Bonus, Particulars
from rules.character_upgrades import mark_namesakes, move_bonuses_and_credit
from rules.checks import Level, Modifier
from rules.conditions import WELL, Condition
from rules.marks import AMOUNT_CEILING, LEVEL_CEILING, CharacterKey, SkillName, UserId, Writing
from rules.model import Frozen, Record
from rules.skill_book import BASIC_BOOK, SkillBook
from rules.skills import TALENTS, Skill, Terms, skill_named, stem, told_apart
from rules.text.names import fold, is_respelling
from rules.training import Training

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per", "Vision", "Hearing")
UNSTATED_ATTRIBUTE = 10
# Scores that are rolled against, but are neither bought as skills nor ever rusty.
DEFENCES = ("Dodge", "Parry", "Block", "Fright Check")
FORCED: dict[str, Literal["defence", "fright"]] = {
    "Dodge": "defence",
    "Parry": "defence",
    "Block": "defence",
    "Fright Check": "fright",
}
MAX_LEVEL = 999
MAX_SKILLS = 1000
MAX_NPCS = 5000
MAX_CHARACTERS_A_PLAYER = 25
NPC_SHELF = "npcs"
USER_SHELVES = "user:"
SKILL_KEYWORD, SCORE_KEYWORD = "s:", "a:"

_FOLLOWS = {"Will": "IQ", "Per": "IQ", "Vision": "Per", "Hearing": "Per"}  # if they are unstated
BASED_ON: dict[str, str | None] = {
    **_FOLLOWS,
    "Taste & Smell": "Per",
    "Touch": "Per",
    "Fright Check": "Will",
    "HP": "ST",
    "FP": "HT",
}
_ATTRIBUTE_NAMES = {fold(name): name for name in ATTRIBUTES} | {
    "strength": "ST",
    "dexterity": "DX",
    "intelligence": "IQ",
    "health": "HT",
    "perception": "Per",
}


def standard_attribute(name: str) -> str | None:
    """The usual spelling of a standard attribute: "dx" and "Dexterity" are "DX"."""
    return _ATTRIBUTE_NAMES.get(fold(name))


def defence_named(title: str) -> str | None:
    """The usual spelling of a defence, such as "Dodge" or "Parry (Staff)"."""
    named = skill_named(title)
    usual = next((name for name in DEFENCES if fold(name) == fold(named.name)), None)
    return named.but(name=usual).title if usual and not named.marked else None


def user_shelf(user_id: int) -> str:
    return f"{USER_SHELVES}{user_id}"


class Trait(Frozen):
    name: Writing
    level: Annotated[int, LEVEL_CEILING] = 1
    bonuses: tuple[Bonus, ...] | None = None  # None unless the sheet says what its traits give
    self_control: Annotated[int | None, LEVEL_CEILING] = None  # if the sheet gives the number

    @property
    def title(self) -> str:
        if self.self_control:
            return f"{self.but(self_control=None).title} ({self.self_control})"
        return (
            self.name
            if self.level == 1 and self.name != "Charisma"
            else f"{self.name} {self.level}"
        )

    @property
    def talent_name(self) -> str:
        """Its folded name without the word Talent, which GCS puts before it and others after."""
        return " ".join(word for word in re.findall(r"\w+", fold(self.name)) if word != "talent")

    @property
    def is_talent(self) -> bool:
        return self.talent_name in TALENTS or "talent" in fold(self.name)

    def adds_to(
        self, skill: Skill, terms: Callable[[], Terms], *, in_points: bool = False
    ) -> float:
        """By the sheet's own bonuses if it gives them, or else by the table of talents."""
        if self.bonuses == () or (in_points and self.bonuses is None):
            return 0
        if self.bonuses:
            return sum(
                bonus.amount * (self.level if bonus.per_level else 1)
                for bonus in self.bonuses
                if bonus.in_points == in_points and bonus.applies_to(skill, terms)
            )
        if skill.kind == "spell":
            helps = fold(self.name.partition("(")[0]) == "power investiture"
            helps = helps or fold(self.name) == "magery"
        else:
            helps = fold(skill.name) in TALENTS.get(self.talent_name, ())
        return self.level if helps else 0


class Purchase(Frozen):
    """What points have bought here, other than skills, that the player's own sheet lacks."""

    name: Writing
    points: Annotated[int, AMOUNT_CEILING]
    levels: Annotated[int, LEVEL_CEILING] = 0  # of an attribute, whose score includes them


class Sheet(Frozen):
    """What a file or a stat block says."""

    name: str | None = None
    attributes: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    reaction: int | None = None  # from everyone, and apart from Charisma
    reactions_of_some: tuple[Modifier, ...] = ()
    arms: Arms = Arms()
    particulars: Particulars = Particulars()
    trait_costs: dict[str, int] = {}
    set_apart: tuple[str, ...] = ()  # the titles of skills that may be only planned
    unread: tuple[str, ...] = ()  # pieces that were left out, to be named in the reply


class Character(Record, stored_as="characters", upgrades=[mark_namesakes, move_bonuses_and_credit]):
    version: Literal[3] = 3
    name: Writing
    owner_id: UserId | None = None  # None for an NPC, whom any GM may play
    attributes: Annotated[dict[SkillName, int], LEVEL_CEILING] = {}
    skills: Annotated[tuple[Skill, ...], AMOUNT_CEILING] = ()
    traits: tuple[Trait, ...] = ()
    reaction: Annotated[int, LEVEL_CEILING] = 0  # from everyone, and apart from Charisma
    reactions_of_some: tuple[Modifier, ...] = ()  # each named for whom or when it holds
    arms: Arms = Arms()
    particulars: Particulars = Particulars()
    purchases: tuple[Purchase, ...] = ()
    # Made from a form: a missing number has not been asked for yet, so it implies no default.
    partial: bool = False
    condition: Condition = WELL  # stored only if there is one, by which the database finds them
    # Skills that the player has said the character lacks, and any attribute that they left empty
    # for the default of one. That is unstated, and is asked for only when it is itself needed.
    untrained: tuple[SkillName, ...] = ()
    training: Training = Training()  # not part of the sheet, so an import leaves it as it is
    lived_in: dict[Writing, bool] = {}  # their answers for Area Knowledge, by folded place
    fine_work: dict[SkillName, bool] = {}  # whether High Manual Dexterity counts, by folded skill
    usual_weapons: dict[Writing, Writing] = {}  # which of several they last used, as for Parry
    _skill_book: SkillBook | None = PrivateAttr(default=None)
    _by_name: tuple[tuple[Skill, ...], dict[str, list[Skill]]] | None = PrivateAttr(default=None)

    if TYPE_CHECKING:
        # Those two are read from here, as pydantic's way to them is twenty times slower.
        __pydantic_private__: dict[str, Any]

    def __eq__(self, other: object) -> bool:
        """The skill book is the campaign's, and no part of a character."""
        return isinstance(other, Character) and vars(self) == vars(other)

    def encode(self) -> str:
        """Sheets are most of a campaign, and fields at their defaults would be most of a sheet."""
        return f'{self.model_dump_json(exclude_defaults=True)[:-1]},"version":{self.version}}}'

    @property
    def skill_book(self) -> SkillBook:
        return self.__pydantic_private__["_skill_book"] or BASIC_BOOK

    def using(self, book: SkillBook) -> "Character":
        """This character in a campaign with these skills. Every copy of them keeps the book."""
        if self.skill_book is book:
            return self
        copy = self.model_copy()
        copy._skill_book = book
        return copy

    @property
    def shelf(self) -> str:
        return NPC_SHELF if self.owner_id is None else user_shelf(self.owner_id)

    @property
    def keywords(self) -> list[str]:
        """What the campaign's lists of skills and attributes are made from."""
        skills = (f"{SKILL_KEYWORD}{skill.unmarked_title}" for skill in self.skills)
        custom = (f"{SCORE_KEYWORD}{name}" for name in self.attributes if name not in ATTRIBUTES)
        return [*skills, *custom]

    def stated(self, attribute: str) -> int | None:
        """An attribute's score, if the sheet gives it or the one that it follows."""
        for name, score in self.attributes.items():
            if name == attribute or fold(name) == fold(attribute):
                return score
        return self.stated(_FOLLOWS[attribute]) if attribute in _FOLLOWS else None

    def levels_of_trait(self, name: str) -> int:
        """0 without the trait. What follows it in brackets makes no difference."""
        return sum(
            trait.level for trait in self.traits if fold(trait.name.partition("(")[0]) == fold(name)
        )

    def attribute(self, name: str) -> Level:
        score = self.stated(name)
        if score is None:
            return Level(name=name, base=UNSTATED_ATTRIBUTE, note="unstated")
        return Level(name=name, base=score, forced=FORCED.get(name))

    def modifiers_at(self, now: int) -> tuple[Modifier, ...]:
        """The personal modifiers on all their rolls. An NPC's are the GM's, like their numbers."""
        return tuple(
            each.plain.but(hidden=each.hidden or self.owner_id is None)
            for each in self.condition.modifiers
            if each.time_left(now) != 0
        )

    def _namesakes(self, name: str) -> list[Skill]:
        """The skills of a name. Working out levels asks this very often, so they are indexed."""
        index: dict[str, list[Skill]]
        indexed, index = self.__pydantic_private__["_by_name"] or ((), {})
        if indexed is not self.skills:
            index = {}
            for skill in self.skills:
                index.setdefault(stem(skill.name), []).append(skill)
            self._by_name = self.skills, index
        return index.get(stem(name), [])

    def skills_fitting(self, title: str) -> list[Skill]:
        """The skills that a title could mean. "Mechanic" fits every specialisation of it."""
        wanted = skill_named(title)
        named, folded = self._namesakes(wanted.name), fold(title)
        exact = [s for s in named if folded in (fold(s.title), fold(s.unmarked_title))]
        return (
            [skill for skill in exact if skill.marked]
            or exact[:1]
            or [skill for skill in named if skill.fits(wanted)]
        )

    def skills_named(self, name: str) -> list[Skill]:
        """Every specialisation of a skill that is on the sheet."""
        wanted = Skill(name=name)
        return [skill for skill in self._namesakes(name) if skill.fits(wanted)]

    def trained_in(self, title: str) -> list[Skill]:
        """The skills with a level that a title could mean, as they are rolled under it.

        Physics (Optics) is at its full level only where the title names that optional specialty.
        """
        wanted = skill_named(title)
        found = [skill for skill in self.skills_fitting(title) if skill.level is not None]
        general = [
            skill.in_general
            for skill in self._namesakes(wanted.name)
            if skill.optional and skill.level and skill.in_general.fits(wanted)
        ]
        if not general:
            return found
        plain = [skill for skill in found if not skill.optional]
        best = {fold(s.title): s for s in sorted(general, key=lambda skill: skill.level or 0)}
        return list((best | {fold(skill.title): skill for skill in plain}).values())

    @property
    def tech_level(self) -> str | None:
        """By the sheet, or else that of most of their skills."""
        written = Counter(skill.tech_level for skill in self.skills if skill.tech_level)
        return self.particulars.tech_level or max(written, key=written.__getitem__, default=None)

    def is_said_to_lack(self, title: str) -> bool:
        return fold(title) in map(fold, self.untrained)

    def spelt_like(self, title: str) -> Skill | None:
        """A skill that may be this one misspelt, as Lockpick and Armory are."""
        name = skill_named(title).name
        own = (s for s in self.skills if s.kind == "skill" and s.level)
        alike = (skill for skill in own if is_respelling(skill.name, name))
        return next((skill for skill in alike if not self.skill_book.find(skill.name)), None)

    def has_lived_in(self, place: str | None) -> bool:
        return self.lived_in.get(fold(place or ""), False)

    @property
    def leadership_bonus(self) -> int:
        """The reaction modifiers on a Leadership roll. A sheet's own level includes Charisma."""
        charisma = sum(trait.level for trait in self.traits if trait.name == "Charisma")
        leadership = Skill(name="Leadership")
        is_a_bonus = any(
            trait.name == "Charisma" and trait.adds_to(leadership, Terms) for trait in self.traits
        )
        on_sheet = is_a_bonus or any(
            skill.level and not (skill.earned > 0 and skill.earned == skill.points)
            for skill in self.skills_fitting("Leadership")
        )
        return self.reaction + (0 if on_sheet else charisma)

    def with_skill(self, skill: Skill) -> "Character":
        """This character with a skill added, or put in place of the one that it is."""
        title = fold(skill.unmarked_title)
        namesakes = [at for at, own in enumerate(self.skills) if fold(own.unmarked_title) == title]
        same = [at for at in namesakes if self.skills[at].kind == skill.kind]
        retyped = [at for at in namesakes if not (skill.marked or self.skills[at].marked)]
        at = next(iter(same or retyped), len(self.skills))
        if not skill.marked and len(namesakes) == len(retyped):  # no title can change
            return self.but(skills=(*self.skills[:at], skill, *self.skills[at + 1 :]))
        return self.with_skills((*self.skills[:at], skill, *self.skills[at + 1 :]))

    def with_skills(
        self, skills: Sequence[Skill], became: Mapping[tuple[str, str], Skill | None] | None = None
    ) -> "Character":
        """These skills in place of their own. Hours and dates of use follow a changed title.

        `became` gives, by identity, what an old skill is now, or None to forget its training.
        """
        skills = told_apart(skills)
        now = {skill.identity: fold(skill.title) for skill in skills}
        titles: dict[str, str | None] = {}
        for old in self.skills:
            new = (became or {}).get(old.identity, old)
            titles[fold(old.title)] = now.get(new.identity, fold(old.title)) if new else None
        return self.but(skills=skills, training=_retitled(self.training, titles))


def _retitled(training: Training, titles: Mapping[str, str | None]) -> Training:
    fields: dict[str, object] = {}
    for name, value in training:
        if isinstance(value, dict):
            fields[name] = {
                new: each for old, each in value.items() if (new := titles.get(old, old))
            }
        elif isinstance(value, tuple):
            fields[name] = tuple(new for old in value if (new := titles.get(old, old)))
    return training.but(**fields)


class Player(Record, stored_as="players"):
    """Which of their characters someone plays when a command names none."""

    user_id: UserId
    character: CharacterKey

    @property
    def shelf(self) -> str:
        return user_shelf(self.user_id)


class Crew(Record, stored_as="crews"):
    """NPCs who are put to work, or to study, under one name."""

    name: Writing
    members: tuple[CharacterKey, ...]  # character keys

    def without(self, keys: set[str]) -> "Crew":
        return self.but(members=tuple(key for key in self.members if key not in keys))
