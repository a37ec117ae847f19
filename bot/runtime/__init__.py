"""What the process runs on: settings, log, dice, memory, the worker and daily upkeep."""
