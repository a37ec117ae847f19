from bot.views import events
from bot.views.text import bold, dotted, plain
from rules.skill_answers import SkillAnswer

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
