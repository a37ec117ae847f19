"""From an interaction to an action, and from its commit to the reply."""
