"""Characters, crews, and the levels they roll against."""

from rules.checks import Level, signed
from rules.model import Frozen, Record
from rules.names import fold, is_respelling
from rules.skills import Skill, known_skill, skill_named
from rules.training import Training

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per", "Vision", "Hearing")
UNSTATED_ATTRIBUTE = 10
DEFAULT_CAP = 20
MAX_LEVEL = 999
MAX_SKILLS = 1000
NPC_SHELF = "npcs"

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


def user_shelf(user_id: int) -> str:
    return f"user:{user_id}"


class Trait(Frozen):
    name: str
    level: int = 1

    @property
    def title(self) -> str:
        return (
            self.name
            if self.level == 1 and self.name != "Charisma"
            else f"{self.name} {self.level}"
        )


class Sheet(Frozen):
    """What a file or a stat block says."""

    name: str | None = None
    attributes: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    reaction: int | None = None  # from everyone, and apart from Charisma
    unread: tuple[str, ...] = ()  # pieces that were left out, to be named in the reply


class Character(Record, stored_as="characters"):
    name: str
    owner_id: int | None = None  # None for an NPC, whom any GM may play
    attributes: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    reaction: int = 0  # from everyone, and apart from Charisma
    # Made from a form: a missing number has not been asked for yet, so it implies no default.
    partial: bool = False
    untrained: tuple[str, ...] = ()  # skills that the player has said the character lacks
    training: Training = Training()  # not part of the sheet, so an import leaves it as it is

    @property
    def shelf(self) -> str:
        return NPC_SHELF if self.owner_id is None else user_shelf(self.owner_id)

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
        exact = [skill for skill in named if fold(skill.title) == fold(title)]
        return exact[:1] or [skill for skill in named if skill.fits(wanted)]

    def is_said_to_lack(self, title: str) -> bool:
        return fold(title) in map(fold, self.untrained)

    def spelt_like(self, title: str) -> Skill | None:
        """A skill that may be this one misspelt, as Lockpick and Armory are."""
        name = skill_named(title).name
        own = (s for s in self.skills if s.kind == "skill" and s.level and not known_skill(s.name))
        return next((skill for skill in own if is_respelling(skill.name, name)), None)

    def best_default(self, title: str) -> Level | None:
        """The level of someone untrained. A default never builds on another default."""
        known = known_skill(title)
        defaults = []
        for source, penalty in known.defaults.items() if known else ():
            if source in ATTRIBUTES:
                scores = [min(self.attribute(source).base, DEFAULT_CAP)]
            else:
                trained = [skill for skill in self.skills_fitting(source) if skill.points != 0]
                scores = [skill.level for skill in trained if skill.level is not None]
            defaults += [
                Level(name=title, base=score + penalty, note=f"default {source}{signed(penalty)}")
                for score in scores
            ]
        return max(defaults, key=lambda level: level.base, default=None)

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
        """This character with a skill added, or put in place of the one with its title."""
        titles = [fold(own.title) for own in self.skills]
        at = titles.index(fold(skill.title)) if fold(skill.title) in titles else len(titles)
        return self.but(skills=(*self.skills[:at], skill, *self.skills[at + 1 :]))


class Player(Record, stored_as="players"):
    """Which of their characters someone plays when a command names none."""

    user_id: int
    character: str

    @property
    def shelf(self) -> str:
        return user_shelf(self.user_id)


class Crew(Record, stored_as="crews"):
    """NPCs who are put to work, or to study, under one name."""

    name: str
    members: tuple[str, ...]  # character keys

    def without(self, keys: set[str]) -> "Crew":
        return self.but(members=tuple(key for key in self.members if key not in keys))
