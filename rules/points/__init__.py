"""Character points: awards, spending, and what the player's own sheet still lacks."""
