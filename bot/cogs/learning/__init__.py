"""Study, downtime and careers."""
