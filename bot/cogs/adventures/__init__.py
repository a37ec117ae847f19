"""Adventure files: a GM's notes, loaded and opened piece by piece."""
