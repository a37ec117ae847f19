"""The campaign's clock, and the projects and people that it moves."""
