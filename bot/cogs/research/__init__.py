"""Sources, searches and the books that characters write."""
