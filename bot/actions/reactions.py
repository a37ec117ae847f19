"""Who reacts to what. Each reaction runs in the order given, inside the action that caused it.

Only `clock.py`, `leaving.py` and `handover.py` read this table, and no subject imports them, so a
reaction may use any subject's actions.
"""

from collections.abc import Callable, Collection

from bot.actions import accounts, cast, crews, gifts, luck
from bot.actions.books import review
from bot.actions.calendar import projects, proposals
from bot.actions.calendar.passing import Calendar
from bot.actions.calls import posted as calls
from bot.actions.groups import leaving as groups
from bot.actions.knowledge import leaving as knowledge
from bot.actions.learning import leaving as learning
from bot.actions.passing import Passing, TimeReaction
from bot.actions.play import Play
from bot.actions.research import leaving as research
from bot.actions.tasks import leaving as tasks
from rules.characters import Character, Crew
from rules.research.sources import Source

TIME_PASSED: tuple[Callable[[Play, Passing], TimeReaction], ...] = (Calendar,)

# Each is given the keys of the characters, who are already gone.
CHARACTER_DELETED: tuple[Callable[[Play, Collection[str]], None], ...] = (
    cast.forget_usual,
    crews.drop_members,
    projects.warn_of_losses,  # while they are still on the rosters
    proposals.drop_proposals,
    tasks.drop_workers,
    tasks.forget_finds,
    groups.drop_signups,
    calls.drop_called,
    luck.forget_waits,
    research.forget_searches,
    knowledge.forget_questions,
    learning.drop_plans,
    learning.drop_study_requests,
    accounts.close_accounts,
)

# Each is given the character as they were, and the id of their new player.
CHARACTER_GIVEN: tuple[Callable[[Play, Character, int], None], ...] = (
    gifts.leave_old_player,
    gifts.move_plan,
    gifts.move_requests,
)

CREW_DELETED: tuple[Callable[[Play, Crew], None], ...] = (learning.drop_crew_plan,)

# Each gives the names of those whom it told that their request is off.
SOURCE_DELETED: tuple[Callable[[Play, Source], list[str]], ...] = (
    research.forget_source,
    learning.settle_study_requests,
    review.drop_review,
)
