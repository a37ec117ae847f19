"""What a sheet does to a character, once it has been read."""
