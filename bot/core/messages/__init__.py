"""Results as messages. These are plain data; delivery/wire.py turns them into Discord's."""
