"""Topics: what there is to know, and with which skills."""

import re
from collections.abc import Iterable

from rules.checks import MAX_MODIFIER, signed
from rules.errors import Refusal
from rules.knowledge.ladder import Fact, facts_reached
from rules.marks import RecordKey, SkillName, Writing
from rules.model import Frozen, Record
from rules.research.names import ARTICLES
from rules.skills import skill_named
from rules.text.lists import split_outside_brackets
from rules.text.names import clean_name, fold, key_for, plain_dashes

MAX_TOPIC_NAME = 100
MAX_SKILLS = 8
MAX_ALIASES = 30

_SKILL_AND_PENALTY = re.compile(r"(?P<title>.*?)[\s:]*[\[(]?(?P<penalty>[+-] ?[0-9]{1,4})[\])]?")


class TopicSkill(Frozen):
    title: SkillName
    mismatch: int = 0  # the penalty for a skill that fits the topic poorly
    # For a general skill, what the GM has said of its specialisations.
    any_specialisation: bool = False
    ruled_out: tuple[SkillName, ...] = ()

    def accepts(self, skill: str) -> bool:
        is_ruled_out = fold(skill) in map(fold, self.ruled_out)
        return skill_named(skill).fits(skill_named(self.title)) and not is_ruled_out

    def is_undecided_on(self, skill: str) -> bool:
        """Whether this is a general skill, and the GM has yet to rule on that specialisation."""
        is_general = skill_named(self.title).specialization is None
        is_narrower = is_general and skill_named(skill).specialization is not None
        return is_narrower and self.accepts(skill) and not self.any_specialisation

    def __str__(self) -> str:
        return f"{self.title} {signed(self.mismatch)}" if self.mismatch else self.title


class LoreTopic(Record, stored_as="knowledge_topics"):
    """A ladder of facts or, with none, a yes-or-no question that the GM answers aloud."""

    name: Writing
    aliases: tuple[Writing, ...] = ()
    skills: tuple[TopicSkill, ...]
    commonness: int = 0
    facts: tuple[Fact, ...] = ()
    notes: Writing = ""  # the GM's own, from an adventure

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def known_at(self, margin: int) -> tuple[str, ...]:
        """What someone knows, given the margin of their roll."""
        return facts_reached(self.facts or (_UNWRITTEN_ANSWER,), margin)

    def entry_for(self, skill: str) -> TopicSkill | None:
        """The topic's entry for a skill. "History" stands for specialisations not ruled out."""
        fitting = [entry for entry in self.skills if entry.accepts(skill)]
        fitting.sort(key=lambda entry: skill_named(entry.title).specialization is None)
        exact = [entry for entry in fitting if fold(entry.title) == fold(skill)]
        return next(iter(exact or fitting), None)


_UNWRITTEN_ANSWER = Fact(margin=0, text="You know this. Ask the GM for the answer.")


class TopicName(Record, stored_as="knowledge_names"):
    """One name of a topic, so that a question finds its topic without loading the others."""

    name: Writing
    topic: RecordKey


def name_key(words: str) -> str:
    """The same for "Who is the mayor?" and "who is the mayor"."""
    return key_for(_without_punctuation(words) or words)


def keys_with_articles(words: str) -> list[str]:
    """The keys of "curse", "the curse", "a curse" and "an curse", for any one of them."""
    first, _, rest = _without_punctuation(words).partition(" ")
    bare = rest if rest and first in ARTICLES else words
    return [name_key(f"{article} {bare}") for article in ("", *ARTICLES)]


def as_alias(words: str) -> str:
    """A player's words in a form that fits in a list of other names."""
    return " ".join(re.sub("[,;]", " ", words).split())


def read_aliases(text: str, name: str) -> tuple[str, ...]:
    parts = [part for part in re.split(r"[,;\n]", text) if part.strip()]
    aliases = {name_key(part): clean_name(part, "other name", MAX_TOPIC_NAME) for part in parts}
    aliases.pop(name_key(name), None)
    if len(aliases) > MAX_ALIASES:
        raise Refusal(f"A topic can have {MAX_ALIASES} other names. Drop some.")
    return tuple(aliases.values())


def read_topic_skills(text: str) -> tuple[TopicSkill, ...]:
    """Read "Hidden Lore, Naturalist -3": each skill that may be used, with any mismatch."""
    parts = split_outside_brackets(text, ",;\n")
    if not 1 <= len(parts) <= MAX_SKILLS:
        raise Refusal(
            f"Name from 1 to {MAX_SKILLS} skills, with a penalty for any that fits poorly, "
            "such as: Hidden Lore, Naturalist -3."
        )
    return tuple({fold(skill.title): skill for skill in map(_topic_skill, parts)}.values())


def skills_text(skills: Iterable[TopicSkill]) -> str:
    return ", ".join(map(str, skills))


def _topic_skill(text: str) -> TopicSkill:
    found = _SKILL_AND_PENALTY.fullmatch(plain_dashes(clean_name(text, "skill")))
    if not found:
        return TopicSkill(title=clean_name(text, "skill"))
    mismatch = int(found["penalty"].replace(" ", ""))
    if not -MAX_MODIFIER <= mismatch <= 0:
        raise Refusal(
            f"“{text}”: the number after a skill is its penalty for fitting poorly, from 0 to "
            f"-{MAX_MODIFIER}. For an answer that is easy to know, raise the commonness."
        )
    return TopicSkill(title=clean_name(found["title"], "skill"), mismatch=mismatch)


def _without_punctuation(words: str) -> str:
    return re.sub(r"[?!.,;:\"]", " ", fold(words)).strip()
