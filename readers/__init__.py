"""What people type or upload, read into the values that the rules use. No I/O."""
