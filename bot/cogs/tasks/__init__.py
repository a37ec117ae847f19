"""Tasks that are worked a round at a time."""
