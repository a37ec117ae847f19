"""All that /me shows."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.cogs.characters.actions import cast, conditions
from bot.cogs.characters.actions.accounts import account_of
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core import inbox, summons, waits
from bot.core.play import Play
from rules.characters import Character, Player, user_shelf
from rules.learning.downtime import DowntimePlan
from rules.people.states import PersonState
from rules.stores.amounts import Amounts
from rules.stores.records import Storehouse
from rules.tasks.task import Status, Task, state_of
from rules.waits import Pending

CHARACTERS_SHOWN = 3


class OwnTask(NamedTuple):
    """A task that a character is on, as far as players may know of it."""

    character: str
    task: str
    state: str
    channel_id: int
    leads: bool
    is_standing: bool


class OwnCharacter(NamedTuple):
    key: str
    name: str
    state: PersonState | None
    unspent: int
    debt: int
    purse: Amounts
    plan: DowntimePlan | None


@dataclass(frozen=True)
class PlayersDesk:
    campaign: str
    today: str | None
    pending: list[Pending]
    letters: int
    people: list[OwnCharacter]
    more_people: int
    jobs: list[OwnTask]
    are_mentions_on: bool

    @property
    def channel_ids(self) -> set[int]:
        return {each.channel_id for each in self.pending} | {job.channel_id for job in self.jobs}

    def only_in(self, channel_ids: Collection[int]) -> "PlayersDesk":
        return replace(
            self,
            pending=[each for each in self.pending if each.channel_id in channel_ids],
            jobs=[each for each in self.jobs if each.channel_id in channel_ids],
        )


def desk(play: Play) -> PlayersDesk:
    """It is from every channel, so narrow it to those that the caller can see."""
    own = cast.own_keys(play)
    usual = {each.character for each in play.records.shelf(Player, user_shelf(play.caller.user_id))}
    shown = sorted(own, key=lambda key: key not in usual)[:CHARACTERS_SHOWN]
    return PlayersDesk(
        campaign=play.campaign.name,
        today=play.almanac.full_day_text(play.now) if play.almanac.has_date else None,
        pending=waits.for_caller(play) if own else [],
        letters=inbox.notices_in(play, inbox.tray_of(play), most=0).total,
        people=[_person(play, each) for each in play.records.many(Character, shown)],
        more_people=len(own) - len(shown),
        jobs=_jobs(play, shown) if shown else [],
        are_mentions_on=summons.are_mentions_on(play),
    )


def with_mentions(play: Play, *, on: bool) -> PlayersDesk:
    summons.set_mentions(play, on=on)
    return desk(play)


def _person(play: Play, character: Character) -> OwnCharacter:
    account, purse = account_of(play, character), play.records.get(Storehouse, character.key)
    return OwnCharacter(
        character.key,
        character.name,
        conditions.state(play, character),
        account.unspent,
        account.debt,
        purse.goods if purse else (),
        play.records.get(DowntimePlan, character.key),
    )


def _jobs(play: Play, keys: Collection[str]) -> list[OwnTask]:
    def is_theirs(task: Task) -> bool:
        return task.status is not Status.HIDDEN and any(map(task.worker, keys))

    return [
        OwnTask(
            key, task.name, state_of(task), task.channel_id, task.leader == key, worker.standing
        )
        for task in unfinished(play, only=is_theirs)
        for key in keys
        if (worker := task.worker(key))
    ]
