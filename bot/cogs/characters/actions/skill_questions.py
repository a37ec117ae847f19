"""What only a person can say about a skill. Each answer is kept on the character."""

from bot.core.play import Play
from bot.core.questions import ask_whether
from rules.characters import Character
from rules.skill_book import LIVED_THERE
from rules.skill_use.answers import SkillAnswer
from rules.skill_use.dexterity import MANUAL_DEXTERITY, fine_work_key, manual_dexterity
from rules.skills import skill_named
from rules.text.names import fold

LIVED, NEVER_LIVED = "Lived there", "Never lived there"
FINE, NOT_FINE = "Fine work: add it", "Not fine work"
ASKED_ONCE = "I ask only once. To change the answer later, use /character remove."


def ask_if_lived_there(play: Play, character: Character, title: str) -> Character:
    """Area Knowledge defaults to IQ only for a place where the character has lived."""
    known, place = character.skill_book.find(title), skill_named(title).specialization
    matters = known and any(source.endswith(f"({LIVED_THERE})") for source in known.defaults)
    if not matters or not place or fold(place) in character.lived_in:
        return character
    prompt = f"{title} has a default for someone who has lived there. Has {character.name}?"
    yes = ask_whether(play, prompt, LIVED, NEVER_LIVED)
    character = current(play, character).but(lived_in=character.lived_in | {fold(place): yes})
    answer = SkillAnswer(character=character.name, skill=title, question="lived there", yes=yes)
    return _kept(play, character, answer)


def offer_dexterity(play: Play, character: Character, title: str) -> Character:
    """For work on DX. The question names nobody, so that one answer serves a whole crew."""
    if not manual_dexterity(character):
        return character
    character, key, name = current(play, character), fine_work_key(title), skill_named(title).name
    if key in character.fine_work:
        return character
    prompt = f"{MANUAL_DEXTERITY} adds to DX in fine work. Does {name} count? {ASKED_ONCE}"
    yes = ask_whether(play, prompt, FINE, NOT_FINE)
    answer = SkillAnswer(character=character.name, skill=name, question="fine work", yes=yes)
    return _kept(play, character.but(fine_work=character.fine_work | {key: yes}), answer)


def current(play: Play, character: Character) -> Character:
    """The character with any answer that this action has kept."""
    return (play.records.get(Character, character.key) if character.key else None) or character


def _kept(play: Play, character: Character, answer: SkillAnswer) -> Character:
    if character.key:
        play.records.save(character)
        play.log(answer)
    return character
