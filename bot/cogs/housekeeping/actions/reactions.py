"""What follows a deletion, a death or a change of player, in this order, in the same action.

This subject stands above the others, so a reaction may be any subject's action.
"""

from collections.abc import Callable, Collection, Mapping

from bot.cogs.calendar.actions import projects, proposals
from bot.cogs.characters.actions import accounts, cast, conditions, crews
from bot.cogs.groups.actions import on_delete as groups
from bot.cogs.housekeeping.actions import on_owner_change
from bot.cogs.knowledge.actions import on_delete as knowledge
from bot.cogs.learning.actions import on_delete as learning
from bot.cogs.research.actions import book_review
from bot.cogs.research.actions import on_delete as research
from bot.cogs.rolls.actions import luck
from bot.cogs.rolls.actions import posted_calls as calls
from bot.cogs.stores.actions import on_delete as stores
from bot.cogs.tasks.actions import goods as task_goods
from bot.cogs.tasks.actions import on_delete as tasks
from bot.core.play import Play
from rules.characters import Character, Crew
from rules.research.sources import Source

# Each is given the keys of characters who have died or been deleted, and so give up their places.
CHARACTER_GONE: tuple[Callable[[Play, Collection[str]], None], ...] = (
    cast.forget_usual,
    crews.drop_members,
    projects.warn_of_losses,  # while they are still on the rosters
    proposals.drop_proposals,
    tasks.drop_workers,
    groups.drop_signups,
    calls.drop_called,
    learning.drop_plans,
    learning.drop_study_requests,
    conditions.drop_carers,
)

# Each is given the characters' names by their keys. They are already gone. The dead keep all this.
CHARACTER_DELETED: tuple[Callable[[Play, Mapping[str, str]], None], ...] = (
    *CHARACTER_GONE,
    tasks.forget_finds,
    luck.forget_waits,
    research.forget_searches,
    knowledge.forget_questions,
    accounts.close_accounts,
    stores.leave_goods_to_gm,
    stores.drop_purses,
    task_goods.leave_purses,
)

# Each is given the character as they were, and the id of their new player.
CHARACTER_GIVEN: tuple[Callable[[Play, Character, int], None], ...] = (
    on_owner_change.leave_old_player,
    on_owner_change.move_plan,
    on_owner_change.move_requests,
)

CREW_DELETED: tuple[Callable[[Play, Crew], None], ...] = (
    learning.drop_crew_plan,
    stores.drop_crew_upkeep,
)

# Each gives the names of those whom it told that their request is off.
SOURCE_DELETED: tuple[Callable[[Play, Source], list[str]], ...] = (
    research.forget_source,
    learning.settle_study_requests,
    book_review.drop_review,
)


@conditions.on_death
def _leave_everything(play: Play, keys: Collection[str]) -> None:
    for react in CHARACTER_GONE:
        react(play, keys)
