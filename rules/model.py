"""The bases of everything that the game keeps or reports."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from rules.marks import RecordKey

# Turns the parsed JSON of one version of a kind into that of the next.
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Frozen(BaseModel):
    # Validators are built on first use, so a subject that nobody plays costs little memory.
    # Values are not cached, or the strings of one large import would stay for good.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, cache_strings="keys")

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        fields, is_same = self.__dict__, True
        for name, value in changes.items():
            if name not in fields:
                raise TypeError(f"{type(self).__name__} has no field {name}")
            is_same = is_same and fields[name] is value
        return self if is_same else self.model_copy(update=changes)


class Stored(Frozen):
    """A kind of record or event. `rules.stored.versions.decode` reads one back.

    To change a kind's shape, add a step to `upgrades=[...]` beside its `stored_as`, and raise its
    field `version: Literal[2] = 2`. A kind without that field is at version 1.
    """

    stored_as: ClassVar[str]
    upgrades: ClassVar[Sequence[Upgrade]] = ()  # the first one starts from version 1

    def __init_subclass__(cls, upgrades: Sequence[Upgrade] = (), **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.upgrades = upgrades

    @classmethod
    def newest_version(cls) -> int:
        return len(cls.upgrades) + 1

    def encode(self) -> str:
        return self.model_dump_json()


class Record(Stored):
    """A piece of campaign state. Any record can be saved, undone and exported.

    Declare one as `class Task(Record, stored_as="tasks")`. That name is part of the stored format.
    """

    types: ClassVar[dict[str, type["Record"]]] = {}

    key: RecordKey

    def __init_subclass__(cls, stored_as: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.stored_as = stored_as
        if Record.types.setdefault(stored_as, cls) is not cls:
            raise TypeError(f"two records are stored as {stored_as}")

    @property
    def shelf(self) -> str:
        """Records on one shelf are loaded together, such as the live tasks of a channel."""
        return self.stored_as

    def after_erasure(self, _was: Self) -> Self | None:
        """What follows from having had a person taken out. None if it has no meaning left."""
        return self


class Event(Stored):
    """Something that happened, as data. The log, Why, posts and DMs are all drawn from events.

    Declare one as `class Worked(Event, stored_as="task.worked")`.
    """

    types: ClassVar[dict[str, type["Event"]]] = {}

    def __init_subclass__(cls, stored_as: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.stored_as = stored_as
        if Event.types.setdefault(stored_as, cls) is not cls:
            raise TypeError(f"two events are stored as {stored_as}")

    def told(self) -> "Told | None":
        """The part that players may know. An event is secret unless it says otherwise."""
        return None


class Told(Event, stored_as="told"):
    """An event with no secret fields. Only these can be posted or sent to a player."""

    def told(self) -> Self:
        return self

    def once_undone(self) -> Self | None:
        """What players may still read after an undo, which makes a secret of any news again."""
        return None


class Said(Told, stored_as="said"):
    """A plain sentence for players."""

    text: str


class Noted(Event, stored_as="noted"):
    """A plain sentence for the GM, with what players are told of it, if anything."""

    text: str
    said: str | None = None

    def told(self) -> Said | None:
        return Said(text=self.said) if self.said else None


class Retracted(Told, stored_as="retracted"):
    """Replaces a message of an action that was undone."""

    told_events: str
