"""A sheet in the making. Every reader fills one in, so all formats share limits and tidying."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from readers.sheets.arms import ListedWeapon, defence_in, throw_in, usable_damage, with_skills
from rules.arms import MAX_WEAPONS, Arms, Weapon
from rules.characters import MAX_LEVEL, MAX_SKILLS, Sheet, Trait, standard_attribute
from rules.checks import MAX_MODIFIER, Modifier
from rules.dice import Throw, swing, thrust
from rules.errors import Refusal
from rules.rolling.fighting import usual_speed
from rules.rolling.formulas import Stroke
from rules.rolling.nerve import self_control_in, with_self_control
from rules.sheets.merging import MAX_ATTRIBUTES, MAX_REACTIONS, MAX_TRAITS
from rules.sheets.reaction_modifiers import from_everyone, from_traits
from rules.skill_book import BASIC_BOOK
from rules.skills import TALENTS, Difficulty, Skill, SkillKind, skill_named
from rules.text.names import MAX_NAME, fold, plain_dashes, printable, shortened

MAX_TITLE = 100
MAX_NESTING = 50
MAX_PARTS = 250_000  # the values or elements of a JSON or XML file
MAX_SCORE = 1_000_000
MAX_POINTS = 10_000

SKILL_KINDS: dict[str, SkillKind] = {kind: kind for kind in get_args(SkillKind)}
LISTS: tuple[SkillKind, ...] = ("skill", "spell")  # files keep techniques among the skills
_BONUS = re.compile(r"([+-]?\d{1,3}) from '([^']{1,200})'( when(?:(?!, [+-]\d)[^|]){0,200})?")
_IN_LEVELS = "|".join(["charisma", "magery", "eidetic memory", "high manual dexterity", *TALENTS])
_GRADES = {"easy": "E", "average": "A", "avg": "A", "hard": "H", "very hard": "VH", "wc": "W"}


def tidy(text: object, limit: int = MAX_TITLE) -> str | None:
    """One printable line within the limit, or None if there is no text."""
    if not isinstance(text, str):
        return None
    line = " ".join(printable(text[: limit * 4]).split())
    return (
        (line if len(line) <= limit else shortened(line, limit - 1) + "…") if fold(line) else None
    )


def whole(value: object) -> int | None:
    """A number, which files also store as text, rounded down. None if it is anything else."""
    if not isinstance(value, str | int | float):
        return None
    found = re.fullmatch(r"\s*([+-]?\d{1,9})(?:[.,]\d*)?\s*", plain_dashes(str(value)))
    return int(found[1]) if found else None


def difficulty_named(text: str) -> Difficulty | None:
    grade = _GRADES.get(text.strip().lower(), text.strip().upper())
    return Difficulty(grade) if grade in tuple(Difficulty) else None


def trait_named(title: object) -> Trait:
    """Read "Charisma 3 [15]", GCA's "Charisma (3)" or "Eidetic Memory (Photographic)"."""
    written = tidy(title, 200) or ""
    return _trait_named(written).but(self_control=self_control_in(written))


def _trait_named(written: str) -> Trait:
    name = tidy(re.sub(r"\[[^\[\]]*\]|[*†‡]", "", written)) or ""
    if found := re.fullmatch(r"([^(]*?[^\W\d])[ :+-]*(\d{1,3})( ?\(.*)?", name):
        return Trait(name=found[1] + (found[3] or ""), level=int(found[2]))
    if found := re.fullmatch(rf"(?i)({_IN_LEVELS}) \(\+?(\d\d?)\)", name):
        return Trait(name=found[1], level=int(found[2]))
    return Trait(name=name)


def graded(skill: Skill, grade: object, relative: object = None) -> Skill:
    """A skill with what "IQ/A" or "Tech/H" says of it, or failing that, "IQ+1"."""
    attribute, _, difficulty = (tidy(grade) or "").rpartition("/")
    attribute = attribute or re.split(r"[-+?\d]", tidy(relative) or "")[0].strip()
    skill = skill.but(difficulty=difficulty_named(difficulty))
    if {fold(attribute), fold(difficulty)} & {"tech", "def", "technique"}:
        return _as_technique(skill)
    return skill.but(attribute=standard_attribute(attribute) or attribute or None)


def exported_skill(
    kind: SkillKind, title: object, level: object, points: object, grade: object, relative: object
) -> Skill:
    """A row of an export for a virtual tabletop, where the name is "Guns/TL8 (Pistol)"."""
    skill = skill_named(tidy(title, 2 * MAX_TITLE) or "")
    skill = graded(skill.but(kind=kind, level=whole(level), points=whole(points)), grade, relative)
    if skill.difficulty and not skill.attribute:
        return _as_technique(skill)  # GCS writes only "H"
    return skill


def _as_technique(skill: Skill) -> Skill:
    return skill.but(ritual=True) if skill.kind == "spell" else skill.but(kind="technique")


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"That has more than {limit:,} {what}. Remove some and try again.")


@dataclass
class Draft:
    name: str | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    skills: list[Skill] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    reaction: int | None = None  # None while the sheet has listed no reaction modifiers
    reactions_of_some: list[Modifier] = field(default_factory=list)
    weapons: list[ListedWeapon] = field(default_factory=list)
    speed: float | None = None
    thrust: Throw | None = None
    swing: Throw | None = None
    unread: list[str] = field(default_factory=list)

    def add_attribute(self, name: object, value: object) -> None:
        """The first score stands: footnotes repeat attributes with other values."""
        label, score = tidy(name, MAX_NAME), whole(value)
        if label and score is not None:
            if abs(score) > MAX_SCORE:
                raise Refusal(f"{label} is {score:,}. Make it {MAX_SCORE:,} or less.")
            self.attributes.setdefault(standard_attribute(label) or label, score)
            within(len(self.attributes), MAX_ATTRIBUTES, "attributes")

    def add_skill(self, skill: Skill) -> None:
        if not (name := tidy(skill.name)):
            return
        level, points, saved = skill.level or 0, skill.points, skill.default_points
        if level > MAX_LEVEL:
            raise Refusal(f"{name} has level {level:,}. Make it {MAX_LEVEL} or less.")
        # Most sheets name a technique's skill where a specialisation would be: "Kicking (Karate)".
        base = skill.base or (skill.specialization if skill.kind == "technique" else None)
        tidied = skill.but(
            name=name,
            level=level if level > 0 else None,  # tools store 0 or less for "cannot be used"
            points=points if points is not None and 0 <= points < MAX_POINTS else None,
            # GCS stores a negative number for a default that is too low to save anything.
            default_points=saved if saved is None or 0 <= saved < MAX_POINTS else 0,
            specialization=tidy(skill.specialization),
            tech_level=tidy(skill.tech_level, 10),
            attribute=tidy(skill.attribute, MAX_NAME),
            base=tidy(base),
        )
        if tidied.specialization and not tidied.optional and (known := BASIC_BOOK.row_for(tidied)):
            tidied = tidied.but(optional=known.optional_in(tidied))
        self.skills.append(tidied)
        within(len(self.skills), MAX_SKILLS, "skills and spells")

    def add_trait(self, trait: Trait, notes: object = None, *, rating: object = None) -> None:
        """The traits that rules look for get one spelling, however the sheet puts them.

        `rating` is the self-control number, where a file has a field for it.
        """
        if not (name := tidy(trait.name)) or fold(name) == "none":
            return
        plain = fold(name.partition("(")[0])
        if plain in ("eidetic memory", "photographic memory"):
            says_so = "photographic" in fold(name) or fold(tidy(notes) or "").startswith("photogr")
            name = "Photographic Memory" if says_so or trait.level > 1 else plain.title()
            trait = trait.but(name=name, level=1)
        else:
            trait = trait.but(name="Charisma" if plain == "charisma" else name)
        control = self_control_in(f"CR {rating}") or trait.self_control
        control = control or self_control_in(tidy(notes, 500) or "")
        self.traits.append(with_self_control(trait.but(self_control=control)))
        within(len(self.traits), MAX_TRAITS, "traits")

    def add_reaction(self, amount: object, situation: object) -> None:
        bonus = from_everyone(whole(amount) or 0, tidy(situation, 200) or "")
        self.reaction = (self.reaction or 0) + bonus
        if not (tidy(situation) or "").startswith("from '"):  # which `add_bonus_list` reads
            some = (
                re.split(r",? ?[+-]\d from ", tidy(situation, 200) or "")[0] if bonus else situation
            )
            self._offer_reaction((whole(amount) or 0) - bonus, some)

    def _offer_reaction(self, amount: int, situation: object) -> None:
        """One that only some people feel. Charisma is counted from the trait."""
        name = tidy(situation) or "from some people"
        if 0 < abs(amount) <= MAX_MODIFIER and not re.search("Charisma|actively interact", name):
            self.reactions_of_some.append(Modifier(name=name, value=amount))
            within(len(self.reactions_of_some), MAX_REACTIONS, "reaction modifiers")

    def add_bonus_list(self, text: str, *, are_conditional: bool = False) -> None:
        """GCA's "+2 from 'Voice' when ...". Looks are listed twice, the lesser bonus first."""
        bonuses: dict[str, int] = {}
        for amount, source, condition in dict.fromkeys(_BONUS.findall(text)):
            felt_by_all = not are_conditional and (source == "Voice" or not condition)
            if felt_by_all and not re.search("Charisma|Wealth|Rank|Status", source):
                more = int(amount) - bonuses.setdefault(source, int(amount))
                self._offer_reaction(more, f"{source}, from those whom it attracts")
            elif source not in bonuses:
                self._offer_reaction(int(amount), f"{source}{condition}")
        for bonus in bonuses.values():
            self.add_reaction(bonus, "from everyone")

    def add_defence(self, name: str, value: object) -> None:
        """Tools store 0 or a dash for one that they have not worked out."""
        if 0 < (whole(value) or 0) <= MAX_LEVEL:
            self.add_attribute(name, value)

    def add_speed(self, value: object) -> None:
        found = re.fullmatch(r"\s*\d{1,3}(?:[.,]\d{1,9})?\s*", str(value))
        self.speed = self.speed or (float(found[0].replace(",", ".")) if found else None)

    def add_strokes(self, thrust: object, swing: object) -> None:
        self.thrust = self.thrust or throw_in(tidy(thrust) or "")
        self.swing = self.swing or throw_in(tidy(swing) or "")

    def add_weapon(
        self,
        name: object,
        mode: object = None,
        *,
        level: object = None,
        damage: object = None,
        parry: object = None,
        block: object = None,
        defaults: Sequence[tuple[str, int]] = (),
        stroke: Stroke | None = None,
    ) -> None:
        title, usage, score = tidy(name, MAX_NAME), tidy(mode, MAX_NAME), whole(level) or 0
        weapon = Weapon(
            name=title or "",
            mode=None if fold(usage or "") == fold(title or "") else usage,
            level=score if 0 < score <= MAX_LEVEL else None,
            damage=usable_damage(plain_dashes(tidy(damage) or "")),
            parry=defence_in(tidy(str(parry)) or ""),
            block=defence_in(tidy(str(block)) or ""),
            stroke=stroke,
            stroke_dice=getattr(self, stroke) if stroke else None,
        )
        if title and (weapon.level or weapon.damage or weapon.parry or weapon.block):
            self.weapons.append(ListedWeapon(weapon, defaults))
            within(len(self.weapons), MAX_WEAPONS, "attacks")

    def _arms(self) -> Arms:
        strength, dexterity, health = map(self.attributes.get, ("ST", "DX", "HT"))
        is_usual_speed = dexterity and health and self.speed == usual_speed(dexterity, health)
        arms = Arms(
            weapons=with_skills(self.weapons, self.skills, dexterity),
            speed=None if is_usual_speed else self.speed or None,
            thrust=None if strength and self.thrust == thrust(strength) else self.thrust,
            swing=None if strength and self.swing == swing(strength) else self.swing,
        )
        return arms.but(
            quickness=dexterity + health if arms.speed and dexterity and health else None,
            strength=strength if arms.thrust or arms.swing else None,
        )

    def sheet(self) -> Sheet:
        return Sheet(
            name=tidy(self.name, MAX_NAME),
            attributes=self.attributes,
            skills=tuple(self.skills),
            traits=tuple(self.traits),
            reaction=from_traits(self.traits) if self.reaction is None else self.reaction,
            reactions_of_some=tuple(self.reactions_of_some),
            arms=self._arms(),
            unread=tuple(filter(None, (tidy(piece, MAX_NAME) for piece in self.unread))),
        )
