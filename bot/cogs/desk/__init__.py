"""What waits for a GM, and messages that could not be delivered."""
