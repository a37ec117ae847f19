"""What the process runs on: log, dice, memory, the worker and daily upkeep."""
