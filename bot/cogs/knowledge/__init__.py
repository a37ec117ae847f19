"""What a character knows about a topic."""
