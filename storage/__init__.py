"""The database, its migrations, sheet readers and campaign archives."""

import rules  # noqa: F401 - which serves this package's old paths too
