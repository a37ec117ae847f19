"""Characters, crews, and the levels they roll against."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import PrivateAttr

from rules.checks import Level, signed
from rules.marks import AMOUNT_CEILING, LEVEL_CEILING, CharacterKey, SkillName, UserId, Writing
from rules.model import Frozen, Record
from rules.skill_book import ANY_SKILL, BASIC_BOOK, LIVED_THERE, SAME, UNSPECIALIZED, SkillBook
from rules.skills import TALENTS, KnownSkill, Skill, skill_named, told_apart
from rules.text.names import fold, is_respelling
from rules.training import Training

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per", "Vision", "Hearing")
UNSTATED_ATTRIBUTE = 10
# Scores that are rolled against, but are neither bought as skills nor ever rusty.
DEFENCES = ("Dodge", "Parry", "Block", "Fright Check")
DEFAULT_CAP = 20
MAX_LEVEL = 999
MAX_SKILLS = 1000
NPC_SHELF = "npcs"
USER_SHELVES = "user:"
SKILL_KEYWORD, SCORE_KEYWORD = "s:", "a:"

_FOLLOWS = {"Will": "IQ", "Per": "IQ", "Vision": "Per", "Hearing": "Per"}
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
    bonuses: Annotated[dict[SkillName, int], LEVEL_CEILING] = {}  # in all, if the file gives them

    @property
    def title(self) -> str:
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

    def bonus_to(self, skill: Skill) -> int:
        """By the sheet's own bonuses if it has any, or else by the table of talents."""
        if skill.kind == "spell":
            return self.level if fold(self.name) == "magery" else 0
        if self.bonuses:
            return sum(n for title, n in self.bonuses.items() if skill.fits(skill_named(title)))
        return self.level if fold(skill.name) in TALENTS.get(self.talent_name, ()) else 0


class Sheet(Frozen):
    """What a file or a stat block says."""

    name: str | None = None
    attributes: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    reaction: int | None = None  # from everyone, and apart from Charisma
    unread: tuple[str, ...] = ()  # pieces that were left out, to be named in the reply


def _mark_namesakes(character: dict[str, Any]) -> dict[str, Any]:
    """In version 1 a skill and a spell of one name shared their training. Study fed the first."""
    skills = told_apart([Skill.model_validate(skill) for skill in character.get("skills", ())])
    titles: dict[str, list[str]] = {}
    for skill in (skill for skill in skills if skill.marked):
        titles.setdefault(fold(skill.unmarked_title), []).append(fold(skill.title))
    if not titles:
        return character
    training = dict(character.get("training", {}))
    for field, kept in training.items():
        heirs = None if field in ("last_used", "regular") else 1
        if isinstance(kept, dict | list):
            pairs = [(old, new) for old in kept for new in titles.get(old, [old])[:heirs]]
            is_dict = isinstance(kept, dict)
            training[field] = {n: kept[o] for o, n in pairs} if is_dict else [n for _, n in pairs]
    return character | {"skills": [s.model_dump(mode="json") for s in skills], "training": training}


class Character(Record, stored_as="characters", upgrades=[_mark_namesakes]):
    version: Literal[2] = 2
    name: Writing
    owner_id: UserId | None = None  # None for an NPC, whom any GM may play
    attributes: Annotated[dict[SkillName, int], LEVEL_CEILING] = {}
    skills: Annotated[tuple[Skill, ...], AMOUNT_CEILING] = ()
    traits: tuple[Trait, ...] = ()
    reaction: Annotated[int, LEVEL_CEILING] = 0  # from everyone, and apart from Charisma
    # Made from a form: a missing number has not been asked for yet, so it implies no default.
    partial: bool = False
    untrained: tuple[SkillName, ...] = ()  # skills that the player has said the character lacks
    training: Training = Training()  # not part of the sheet, so an import leaves it as it is
    lived_in: dict[Writing, bool] = {}  # their answers for Area Knowledge, by folded place
    fine_work: dict[SkillName, bool] = {}  # whether High Manual Dexterity counts, by folded skill
    _skill_book: SkillBook | None = PrivateAttr(default=None)

    def __eq__(self, other: object) -> bool:
        """The skill book is the campaign's, and no part of a character."""
        return isinstance(other, Character) and vars(self) == vars(other)

    @property
    def skill_book(self) -> SkillBook:
        return self._skill_book or BASIC_BOOK

    def using(self, book: SkillBook) -> "Character":
        """This character in a campaign with these skills. Every copy of them keeps the book."""
        if self._skill_book is book:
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

    def attribute(self, name: str) -> Level:
        score = self.stated(name)
        if score is None:
            return Level(name=name, base=UNSTATED_ATTRIBUTE, note="unstated")
        return Level(name=name, base=score)

    def skills_fitting(self, title: str) -> list[Skill]:
        """The skills that a title could mean. "Mechanic" fits every specialisation of it."""
        wanted = skill_named(title)
        name = fold(wanted.name)
        named = [skill for skill in self.skills if fold(skill.name).startswith(name)]
        exact = [s for s in named if fold(title) in (fold(s.title), fold(s.unmarked_title))]
        return (
            [skill for skill in exact if skill.marked]
            or exact[:1]
            or [skill for skill in named if skill.fits(wanted)]
        )

    def skills_named(self, name: str) -> list[Skill]:
        """Every specialisation of a skill that is on the sheet."""
        wanted = Skill(name=name)
        return [s for s in self.skills if fold(s.name).startswith(fold(name)) and s.fits(wanted)]

    def is_said_to_lack(self, title: str) -> bool:
        return fold(title) in map(fold, self.untrained)

    def spelt_like(self, title: str) -> Skill | None:
        """A skill that may be this one misspelt, as Lockpick and Armory are."""
        name = skill_named(title).name
        own = (s for s in self.skills if s.kind == "skill" and s.level)
        alike = (skill for skill in own if is_respelling(skill.name, name))
        return next((skill for skill in alike if not self.skill_book.find(skill.name)), None)

    def talents_for(self, skill: Skill) -> dict[str, int]:
        """What each of their traits adds to a skill, or Magery to a spell."""
        return {trait.name: bonus for trait in self.traits if (bonus := trait.bonus_to(skill))}

    def best_default(self, title: str) -> Level | None:
        """The level of someone untrained. A default never builds on another default."""
        known = self.skill_book.find(title)
        if known is None:
            return None
        wanted, defaults = skill_named(title), []
        talents = self.talents_for(wanted)
        for source, penalty in known.defaults.items():
            for name, score in self._scores_from(source, wanted, known):
                held = self.talents_for(skill_named(name)) if talents else {}  # in its level
                added = {talent: bonus for talent, bonus in talents.items() if talent not in held}
                note = ", ".join(
                    [f"default {name}{signed(penalty) if penalty else ''}"]
                    + [f"{talent} {signed(bonus)}" for talent, bonus in added.items()]
                )
                base = score + penalty + sum(added.values())
                defaults.append(Level(name=title, base=base, note=note))
        return max(defaults, key=lambda level: level.base, default=None)

    def _scores_from(self, source: str, wanted: Skill, known: KnownSkill) -> list[tuple[str, int]]:
        """The attribute, or the trained skills, that a default such as "Writing" stands for."""
        if known.kind == "technique" and (base := wanted.specialization):  # Kicking (Karate)
            if source != ANY_SKILL and fold(skill_named(base).name) != fold(source.split(" (")[0]):
                return []
            source = base
        name, _, detail = source.removesuffix(")").partition(" (")
        if name in ATTRIBUTES:
            if detail == LIVED_THERE and not self.has_lived_in(wanted.specialization):
                return []
            return [(name, min(self.attribute(name).base, DEFAULT_CAP))]
        if detail in (SAME, UNSPECIALIZED):
            needed = fold(wanted.specialization or "") if detail == SAME else ""
            skills = [s for s in self.skills_named(name) if fold(s.specialization or "") == needed]
        else:
            skills = self.skills_fitting(source) if detail else self.skills_named(name)
        return [
            (skill.title, skill.level)
            for skill in skills
            if skill.level is not None and skill.points != 0 and skill.kind != "spell"
            if not skill.fits(wanted)
        ]

    def has_lived_in(self, place: str | None) -> bool:
        return self.lived_in.get(fold(place or ""), False)

    @property
    def leadership_bonus(self) -> int:
        """The reaction modifiers on a Leadership roll. A sheet's own level includes Charisma."""
        charisma = sum(trait.level for trait in self.traits if trait.name == "Charisma")
        on_sheet = any(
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
