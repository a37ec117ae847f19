"""The database, its migrations, sheet readers and campaign archives."""
