"""The settings with which a host, or another program, runs the bot."""
