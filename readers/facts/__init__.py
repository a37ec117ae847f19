"""Reading a ladder of facts."""
