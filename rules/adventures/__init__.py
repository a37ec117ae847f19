"""Adventures: what a GM has prepared, and not yet brought into play."""
