"""The subjects, one folder each."""
