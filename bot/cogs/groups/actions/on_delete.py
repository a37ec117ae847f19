"""What becomes of a deleted character's group checks."""

from collections.abc import Collection

from bot.core.play import Play
from rules.groups.records import OPEN_GROUPS, Group


def drop_signups(play: Play, keys: Collection[str]) -> None:
    for group in play.records.shelf(Group, OPEN_GROUPS):
        if (without := group.without(set(keys))) != group:
            play.records.save(without)
            play.table_card(without, group.channel_id)
