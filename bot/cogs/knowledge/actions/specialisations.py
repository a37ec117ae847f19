"""Whether Savoir-Faire (Police) serves for a topic that lists Savoir-Faire: the GM says once."""

from bot.core.play import Play
from bot.core.questions import ask
from rules.characters import Character
from rules.knowledge.topics import LoreTopic, TopicSkill
from rules.skills import skill_named


def undecided(who: Character, topic: LoreTopic, named: str | None) -> tuple[TopicSkill, str] | None:
    """A general skill of the topic, and a specialisation of theirs that nobody has ruled on."""
    for title in [named] if named else [entry.title for entry in topic.skills]:
        for skill in who.skills_fitting(title):
            entry = topic.entry_for(skill.title)
            if entry and skill.level is not None and entry.is_undecided_on(skill.title):
                return entry, skill.title
    return None


def decided(play: Play, who: Character, topic: LoreTopic, named: str | None) -> LoreTopic:
    """The topic, once the GM has ruled on each specialisation that this character could use."""
    play.require_gm()
    topic = play.records.get(LoreTopic, topic.key) or topic
    while question := undecided(who, topic, named):
        entry, theirs = question
        rulings = {
            f"Any {entry.title} serves": entry.but(any_specialisation=True),
            f"Only {theirs} serves": entry.but(title=theirs),
            f"Not {theirs}": entry.but(ruled_out=(*entry.ruled_out, theirs)),
        }
        prompt = f"{who.name} has {theirs}. Does it serve for {topic.name}? I will remember."
        ruling = rulings[ask(play, prompt, list(rulings))]
        topic = topic.but(skills=tuple(ruling if e == entry else e for e in topic.skills))
        play.records.save(topic)
    return topic


def without_ruled_out(who: Character, topic: LoreTopic, title: str) -> Character:
    """Their sheet as it counts for a general skill of this topic."""
    if skill_named(title).specialization or not any(entry.ruled_out for entry in topic.skills):
        return who
    barred = [skill for skill in who.skills_fitting(title) if not topic.entry_for(skill.title)]
    kept = tuple(skill for skill in who.skills if skill not in barred)
    return who.but(skills=kept, partial=False) if barred and topic.entry_for(title) else who
