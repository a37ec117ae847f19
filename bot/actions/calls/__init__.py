"""Rolls that the GM calls for: making a call, answering it, and its card."""
