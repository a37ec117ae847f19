"""Deleting one person's data. `person.py` is the way in."""
