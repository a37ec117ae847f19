"""Making a lore topic from its piece, or bringing one up to date with it."""

from bot.cogs.knowledge.actions import topics
from bot.core.play import Play
from rules.adventures.pieces import LorePiece
from rules.adventures.revisions import merged
from rules.knowledge.topics import LoreTopic, name_key
from rules.text.names import fold


def put_lore(
    play: Play,
    new: LorePiece,
    old: LorePiece | None,
    live: LoreTopic | None,
    batch: topics.TopicBatch,
    left: list[str],
) -> LoreTopic:
    """`left` is given whatever could not be done."""

    def is_free(name: str) -> bool:
        return topics.find(play, name) in (None, live)

    old = old or LorePiece(kind="lore", name=new.name)
    was = live or old
    name = new.name if old.name != new.name and is_free(new.name) else was.name
    aliases = merged(was.aliases, old.aliases, new.aliases, name_key)
    left += [f"is not called “{a}”, which another topic is" for a in aliases if not is_free(a)]
    return topics.make(
        play,
        name,
        merged(was.skills, old.skills, new.skills, lambda skill: fold(skill.title)),
        merged(was.facts, old.facts, new.facts, lambda fact: fact),
        commonness=was.commonness if new.commonness == old.commonness else new.commonness,
        aliases=tuple(a for a in aliases if is_free(a) and name_key(a) != name_key(name)),
        old=live,
        batch=batch,
        notes=new.notes_in_brief,
    )
