"""Goods, the stores that hold them, and upkeep."""
