"""Reading and writing a source's stat block and its file."""
