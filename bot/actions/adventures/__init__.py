"""Adventures: loading a GM's file, and bringing its pieces into play."""
