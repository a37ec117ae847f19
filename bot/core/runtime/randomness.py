"""The dice of real play, from the system's randomness."""

import os
import secrets
from collections.abc import Iterator


class SystemDice:
    def __init__(self) -> None:
        self._faces: Iterator[int] = iter(())

    def roll(self, count: int, purpose: str) -> int:
        total = 0
        while count:
            if face := next(self._faces, 0):
                total += face
                count -= 1
            else:
                # Drawn in bulk for long shifts. Bytes past 251 would favour the low faces.
                self._faces = iter([byte % 6 + 1 for byte in os.urandom(1024) if byte < 252])
        return total

    def below(self, limit: int, purpose: str) -> int:
        return secrets.randbelow(limit)
