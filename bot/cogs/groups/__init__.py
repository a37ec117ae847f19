"""Checks that several people make together."""
