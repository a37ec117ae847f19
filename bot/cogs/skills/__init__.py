"""The campaign's own skills."""
