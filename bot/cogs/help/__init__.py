"""The help pages and the tour."""
