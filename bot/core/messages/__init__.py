"""Results as messages. These are plain data; bot/wire.py turns them into Discord's."""
