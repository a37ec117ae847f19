"""The Discord bot and its command line."""

import rules  # noqa: F401 - which serves this package's old paths too
