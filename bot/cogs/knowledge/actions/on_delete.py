"""What becomes of a deleted character's questions and knowledge rolls."""

from collections.abc import Collection

from bot.core.play import Play
from rules.knowledge.inquiries import Inquiry
from rules.knowledge.recall import Recall


def forget_questions(play: Play, keys: Collection[str]) -> None:
    """If a player deleted them, their rolls stay, or deleting would be a reroll."""
    records = play.records
    for inquiry in [each for each in records.mentioning(Inquiry, keys) if each.character in keys]:
        records.delete(inquiry)
        if inquiry.waiting:
            play.card(inquiry)
    if play.is_gm:
        records.delete(
            *[each for each in records.mentioning(Recall, keys) if each.character in keys]
        )
