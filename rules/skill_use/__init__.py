"""How a character uses a skill: which one is meant, at what level, and house skills."""
