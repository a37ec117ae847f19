"""The log, Why, undo and recaps."""
