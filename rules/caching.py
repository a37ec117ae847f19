"""A cached property that no other thread can hold up."""

import functools
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property  # noqa: TID251
else:

    class cached_property(functools.cached_property):  # noqa: N801, TID251
        """Before Python 3.12, all of a class's instances share one lock for each such property.

        A long action would hold it while it waits for a query, and another server's action
        would wait for it in the thread that is to run that query, for ever.
        """

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))
