"""The unit of work: all that one action reads, and all that it wants written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from rules.campaigns import CAMPAIGN_SHELF
from rules.characters import user_shelf
from storage.effort import Workload
from storage.records import Address, Query, Records

NO_CAMPAIGN = 0


class Caller(NamedTuple):
    """Who asked for an action, and where."""

    interaction_id: int
    user_id: int
    guild_id: int | None = None
    channel_id: int = 0
    places: tuple[str, ...] = ()  # the channel and all that contains it, innermost first
    campaign_id: int | None = None  # a button or form carries this; a command has only places
    manages_server: bool = False
    brings: int = 0  # the work that an attached file means, as `Workload` counts it
    # Hints, which save a query each by being fetched for a whole batch at once.
    likely_token: str | None = None  # what the action will pass to `once`
    likely_record: Address | None = None

    @property
    def server(self) -> int:
        """Whose turn this action takes. A DM has no server, so its sender stands for one."""
        return self.guild_id or self.user_id

    @property
    def shelves(self) -> tuple[str, ...]:
        """What nearly every action needs, and so is fetched for a whole batch at once."""
        return (CAMPAIGN_SHELF, user_shelf(self.user_id), f"channel:{self.channel_id}")


@dataclass
class Unit:
    caller: Caller
    records: Records
    query: Query
    effort: Workload
    repeat: bool = False  # this interaction is already in the journal
    unannounced: frozenset[int] = frozenset()  # recipients of failed mail who have not been told
    spent: Mapping[str, bool] = field(default_factory=dict)  # of the `once` tokens that are known
    entry: dict[str, Any] | None = None
    mail: list[dict[str, Any]] = field(default_factory=list)
    parcels: list[bytes] = field(default_factory=list)  # the changed records, if they are many
    statements: list[sa.Executable] = field(default_factory=list)  # run before the other writes
    # Run after those, each once for every set of parameters.
    bulk: list[tuple[sa.Executable, Iterable[dict[str, Any]]]] = field(default_factory=list)

    @property
    def campaign_id(self) -> int:
        return self.records.campaign_id
