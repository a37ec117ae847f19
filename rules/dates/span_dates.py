"""The dates of a span, as its preview, its report and the log name them."""

from rules.dates.almanac import Almanac
from rules.model import Frozen
from rules.spans import DAY


class SpanDates(Frozen):
    """An event keeps these, so the log has the dates as they were called at the time."""

    almanac: Almanac = Almanac()
    start: int = 0

    def day(self, number: int) -> str:
        """Days of the span are counted from 1, and with no date that is their name."""
        if not self.almanac.has_date:
            return f"day {number:,}"
        return self.almanac.day_text(self.start + (number - 1) * DAY, seen_from=self.start)

    def past_day(self, number: int) -> str:
        """With its year, since a report is read when the span is over, maybe years on."""
        if not self.almanac.has_date:
            return self.day(number)
        return self.almanac.day_text(self.start + (number - 1) * DAY)

    def days(self, first: int, last: int) -> str:
        """ "19–31 March", or "19 March to 2 April"."""
        end = self.start + (last - 1) * DAY
        start = self.almanac.day_text(self.start + (first - 1) * DAY, seen_from=end)
        number, _, month = start.partition(" ")
        is_same_month = month == self.almanac.day_text(end, seen_from=end).partition(" ")[2]
        if number.isdigit() and is_same_month:
            return f"{number}–{self.day(last)}"
        return f"{start} to {self.day(last)}"

    def length(self, span: int) -> str:
        return self.almanac.span_text(self.start, span)

    def reaching(self, span: int) -> str:
        """ "3 months, to 1 June 2989"."""
        if not self.almanac.has_date or (self.start + span) // DAY == self.start // DAY:
            return self.length(span)
        return f"{self.length(span)}, to {self.almanac.day_text(self.start + span)}"
