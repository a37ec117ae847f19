"""Projects, and what passing time does to them and to everyone's skills."""
