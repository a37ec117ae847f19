"""The demo's page: a small web server that shows the simulated server to one person at a time."""
