from bot.cogs.skills.actions.house_skills import LibraryLoaded
from bot.cogs.skills.player_views.skills import row_text
from bot.core.messages import events
from bot.core.messages.parts import Message
from bot.core.messages.text import bold, dotted, lines, plain, small
from rules.skill_use.answers import SkillAnswer
from rules.skill_use.house_skills import HouseSkillsChanged
from rules.skills import KnownSkill
from rules.text.names import counted, listed

_ANSWERS = {
    ("lived there", True): "has lived there",
    ("lived there", False): "has never lived there",
    ("fine work", True): "adds High Manual Dexterity",
    ("fine work", False): "does not add High Manual Dexterity",
}


@events.line.register
def _answer_line(answer: SkillAnswer) -> str:
    said = _ANSWERS[answer.question, answer.yes]
    return dotted(bold(answer.character), plain(answer.skill), said)


@events.line.register
def _changed_line(changed: HouseSkillsChanged) -> str:
    name, count = bold(changed.name), counted(changed.count, "skill")
    return {
        "set": f"Set {name} for the campaign.",
        "removed": f"Removed {name} from the campaign's own skills.",
        "loaded": f"Loaded {count} from {name}.",
        "unloaded": f"Removed the {count} of {name}.",
    }[changed.how]


def was_set(row: KnownSkill) -> Message:
    note = (
        "It holds for everyone, and players can see its name: keep a secret spell in a source. "
        "A level or type that is already on a sheet stays."
    )
    return Message(lines(f"✅ {row_text(row)}", small(note)))


def loaded(result: LibraryLoaded) -> Message:
    library, known = result.library, result.already_known
    changed, left_out = listed(map(plain, result.changed)), listed(map(plain, library.left_out))
    return Message(
        lines(
            f"✅ Loaded {counted(result.count, 'skill')} from {bold(library.name)}.",
            f"Already known from the Basic Set: {known:,}." if known else None,
            changed and f"⚠️ It changes the Basic Set's {changed}.",
            left_out and f"⚠️ Left out: {left_out}.",
            small("Players can see these names in `/skill list`. `/undo` takes them back."),
        )
    )


def removed(changed: HouseSkillsChanged) -> Message:
    return Message(lines(_changed_line(changed), small("Levels on sheets stay as they are.")))
