"""What /roll and /ask can roll besides skills: defences, weapons, Fright Checks, self-control."""

from bot.cogs.characters.actions import levels, skills
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.characters import DEFENCES, Character, defence_named
from rules.checks import Check, Level
from rules.errors import Refusal
from rules.rolling import fighting, nerve
from rules.rolling.luck import has_luck
from rules.rolling.nerve import FRIGHT_CHECK, SELF_CONTROL
from rules.rolling.rolls import Rolled
from rules.text.names import fold, listed, matches

ANYONE_ROLLS = (*DEFENCES, SELF_CONTROL)
_OTHER_SPELLINGS = {"fright": FRIGHT_CHECK, "self control": SELF_CONTROL, "cr": SELF_CONTROL}
# What stands in for each, and so is asked of a character who was made from a form.
_WORKED_OUT_FROM = {"Dodge": ("DX", "HT"), FRIGHT_CHECK: ("Will",)}


def names(who: Character | None) -> list[str]:
    """To offer, and to match the start of a name against."""
    weapons = [each for each in who.arms.weapons if each.level] if who else []
    failings = [level.name for level in nerve.self_control_rolls(who)] if who else []
    own = [name for each in weapons for name in (each.name, each.mode) if name]
    return list(dict.fromkeys([*ANYONE_ROLLS, *own, *failings]))


def rollable_names(who: Character | None) -> list[str]:
    """All that has a level: the character's own first, and then the skills that they lack."""
    defences = [*fighting.defences(who, "parry"), *fighting.defences(who, "block")] if who else []
    in_full = [each.name for each in defences]
    in_full += [each.title for each in who.arms.weapons if each.level] if who else []
    return [*levels.own_names(who), *names(who), *in_full, *levels.rollable_names(who)]


def usual_spelling(typed: str) -> str | None:
    """Of a roll that needs nothing on the sheet."""
    name = fold(typed).replace("-", " ")
    return _OTHER_SPELLINGS.get(name) or defence_named(typed)


def title_meant(who: Character | None, typed: str) -> str | None:
    """None for a skill, which a weapon of its name displaces only if it has another level."""
    if title := usual_spelling(typed):
        return title
    if who is None or who.stated(typed) is not None:
        return None
    if namesakes := who.skills_fitting(typed):
        attacks = {each.base for each in fighting.attacks(who, typed)}
        is_the_skill = any(each.kind == "spell" or each.level in attacks for each in namesakes)
        return typed if attacks and not is_the_skill else None
    if _own_options(who, typed):
        return typed
    if len(typed) < 3 or matches(typed, levels.own_names(who)) or who.skill_book.find(typed):
        return None
    found = matches(typed, names(who))
    return found[0] if len(found) == 1 else None


def is_beyond_skills(who: Character, title: str) -> bool:
    return title_meant(who, title) == title


def is_a_failing(who: Character, title: str) -> bool:
    """Whether it names a trait of theirs that has a self-control roll, or any such trait."""
    is_theirs = is_beyond_skills(who, title)
    return is_theirs and any(each.forced == "self-control" for each in _options(who, title))


def require_one_failing(who: Character, title: str) -> None:
    """A call may be rolled for those who are away, and nobody can then say which is meant."""
    if len(options := _options(who, title)) > 1:
        failings = listed([each.name for each in options], "or")
        raise Refusal(f"{who.name} could roll for {failings}. Call for the one that you mean.")


def level_of(play: Play, who: Character, title: str) -> Level:
    """As for a skill, this asks for a missing number, or which of several is meant."""
    if not is_beyond_skills(who, title):
        return levels.level_of(play, who, title)
    levels.require_alive(who)
    if title == FRIGHT_CHECK and nerve.is_unfazeable(who):
        raise Refusal(f"{who.name} is Unfazeable, and makes no Fright Check.")
    options = {level.name: level for level in _options(who, title)}
    if not options and title == SELF_CONTROL:
        raise Refusal(
            f"{who.name} has no trait with a self-control roll. Add one with /character set, "
            "as in Bad Temper (12)."
        )
    if not options:
        raise levels.stats_needed(who, [], [score_to_ask(title)])
    shown = {f"{name}: {level.value}": level for name, level in options.items()}
    level = _usual(who, list(options.values()))
    level = level or shown[ask_if_several(play, f"Which does {who.name} roll?", list(shown))]
    return _as_things_are(play, who, level)


def _as_things_are(play: Play, who: Character, level: Level) -> Level:
    """An attack is as rusty as its skill, whose level has their personal modifiers too."""
    skill = _skill_behind(who, level)
    known = levels.known_level(play, who, skill) if skill else None
    return level.plus(*known.modifiers) if known else levels.as_they_are(play, who, level)


def _skill_behind(who: Character, level: Level) -> str | None:
    weapons = [] if level.forced else fighting.weapons_called(who, level.name)
    return next((each.skill for each in weapons if each.skill and who.trained_in(each.skill)), None)


def score_to_ask(title: str) -> str:
    return "Will" if title == FRIGHT_CHECK else title


def best_level(play: Play, who: Character, title: str) -> Level | None:
    """For those who cannot be asked."""
    if who.condition.is_dead or not is_beyond_skills(who, title):
        return skills.best_level(play, who, title)
    options = _options(who, title)
    best = _usual(who, options) or max(options, key=lambda level: level.value, default=None)
    return best and _as_things_are(play, who, best)


def was_never_asked(who: Character, title: str) -> bool:
    if not is_beyond_skills(who, title):
        return skills.was_never_asked(who, title)
    return who.partial and title != SELF_CONTROL and not _options(who, title)


def _options(who: Character, title: str) -> list[Level]:
    is_unknown = who.partial and who.stated(title) is None
    if is_unknown and any(who.stated(each) is None for each in _WORKED_OUT_FROM.get(title, ())):
        return [] if title == FRIGHT_CHECK else fighting.stated_defences(who, title)
    if title == FRIGHT_CHECK:
        return [nerve.fright_check(who)]
    if title == "Dodge":
        return [fighting.dodge(who)]
    if title == SELF_CONTROL:
        return nerve.self_control_rolls(who)
    return _defences(who, title) if defence_named(title) else _own_options(who, title)


def _defences(who: Character, title: str) -> list[Level]:
    if title.startswith(("Parry", "Block")):
        found = fighting.defences(who, "parry" if title.startswith("Parry") else "block")
    else:
        found = fighting.stated_defences(who, title.partition(" (")[0])
    if title == "Parry" and not (found or who.partial):
        return [fighting.bare_handed_parry(who)]
    by_name = {level.name: level for level in found}
    meant = matches(title, by_name) or matches(title.removesuffix(")"), by_name)
    if meant[1:] and len({by_name[name].value for name in meant}) == 1:  # so nothing to ask
        return [by_name[meant[0]].but(name=title)]
    return [by_name[name] for name in meant]


def _own_options(who: Character, title: str) -> list[Level]:
    failings = [
        level
        for level in nerve.self_control_rolls(who)
        if fold(title) in (fold(level.name), fold(level.name.partition("(")[0]))
    ]
    return fighting.attacks(who, title) or failings


def _usual(who: Character, options: list[Level]) -> Level | None:
    """The weapon that they last used. Which failing is tested is asked each time."""
    return next((level for level in options if level.name in who.usual_weapons.values()), None)


def note_use(play: Play, who: Character, level: Level) -> None:
    """A weapon's skill is kept in practice, and the choice of weapon is remembered."""
    weapons = [] if who.skills_fitting(level.name) else fighting.weapons_called(who, level.name)
    skill = _skill_behind(who, level) if weapons else None
    levels.note_use(play, who, level.but(name=skill) if skill else level)
    among = weapons[0].name if weapons else level.name.partition(" (")[0]
    is_a_choice = (weapons or level.forced == "defence") and len(_options(who, among)) > 1
    if is_a_choice and level.name != among and who.usual_weapons.get(among) != level.name:
        who = play.records.get(Character, who.key) or who
        play.records.save(who.but(usual_weapons=who.usual_weapons | {among: level.name}))


def rolled_at(
    play: Play, who: Character | None, level: Level, check: Check, *, secret: bool
) -> Rolled:
    """A roll, with what follows from it."""
    is_frightened = level.forced == "fright" and not check.success
    purpose = "secret" if secret else "fright"
    return Rolled(
        character=who.name if who else None,
        character_key=who.key if who else None,
        level=level,
        check=check,
        has_luck=has_luck(who) and not secret,
        blows=fighting.blows_of(who, level) if who else (),
        fright_dice=play.dice.roll(3, purpose) if is_frightened else None,
    )
