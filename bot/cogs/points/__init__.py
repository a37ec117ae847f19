"""Awarding and spending character points."""
