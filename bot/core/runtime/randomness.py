"""The dice of real play, from the system's randomness.

It is drawn in bulk, since each call to the system lets another thread in. No byte is used twice.
"""

import io
import os

_DRAWN_AT_ONCE = 16_384  # bytes
_FACES = bytes(byte % 6 + 1 for byte in range(256))
_UNFAIR = bytes(range(252, 256))  # these would favour the low faces


class SystemDice:
    def __init__(self) -> None:
        self._faces, self._bytes = io.BytesIO(), io.BytesIO()

    def roll(self, count: int, purpose: str) -> int:
        while len(faces := self._faces.read(count)) < count:
            self._faces = io.BytesIO(os.urandom(_DRAWN_AT_ONCE + count).translate(_FACES, _UNFAIR))
        return sum(faces)

    def below(self, limit: int, purpose: str) -> int:
        if limit < 1:
            raise ValueError(f"no whole number is from 0 to {limit - 1}")
        bits = (limit - 1).bit_length()
        size, spare = (bits + 7) // 8, -bits % 8
        while True:
            if len(drawn := self._bytes.read(size)) < size:
                self._bytes = io.BytesIO(os.urandom(_DRAWN_AT_ONCE + size))
            elif (number := int.from_bytes(drawn) >> spare) < limit:
                return number
