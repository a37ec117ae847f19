"""Every level that the bot works out. `ladder.level_of` gives it, and the rest serve that."""
