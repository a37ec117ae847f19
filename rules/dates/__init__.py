"""Dates: `calendars` is the arithmetic, `almanac` ties it to a campaign's clock, `reading` takes
what people type, and `periods` has spans whose months are the calendar's own."""
