"""Time that tasks and searches have taken at the table, and that the clock has yet to count."""

from typing import Annotated

from rules.marks import Ceiling, Writing
from rules.model import Record
from rules.spans import DAY, WORKING_DAY


class TimeUsed(Record, stored_as="time_used"):
    """By one task, or by one character's searches. These go on side by side."""

    what: Writing
    since: int  # on the clock
    seconds: Annotated[int, Ceiling(10**15)]
    is_work: bool  # of which eight hours make a day

    @property
    def until(self) -> int:
        days, rest = divmod(self.seconds, WORKING_DAY if self.is_work else DAY)
        return self.since + days * DAY + rest
