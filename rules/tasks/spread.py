"""The chances of a whole number, such as a round's progress, and how to add two such numbers."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]

NEGLIGIBLE = 1e-15
_DIRECT_UP_TO = 128  # past this length on both sides, Fourier transforms are quicker


class Spread(NamedTuple):
    """`chances[i]` is the chance of `least + i`. They sum to under 1 if cases were taken out."""

    least: int
    chances: Chances

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Spread":
        least = min(chances)
        return cls(
            least,
            np.bincount([value - least for value in chances], [*chances.values()]).astype(float),
        )

    @property
    def most(self) -> int:
        return self.least + len(self.chances) - 1

    @property
    def chance(self) -> float:
        return float(self.chances.sum())

    @property
    def mean(self) -> float:
        return float(self.chances @ np.arange(self.least, self.most + 1))

    @property
    def deviation(self) -> float:
        """The standard deviation."""
        offsets = np.arange(self.least, self.most + 1) - self.mean
        return float(np.sqrt(self.chances @ offsets**2))

    def plus(self, other: "Spread") -> "Spread":
        """The spread of the sum of two independent numbers."""
        ours, theirs = self.chances, other.chances
        if not len(ours) or not len(theirs):
            return NEVER
        if min(len(ours), len(theirs)) <= _DIRECT_UP_TO:
            chances = np.convolve(ours, theirs)
        else:
            length = len(ours) + len(theirs) - 1
            size = _quick_size(length)
            chances = np.fft.irfft(np.fft.rfft(ours, size) * np.fft.rfft(theirs, size), size)[
                :length
            ]
        return Spread(self.least + other.least, chances).trimmed()

    def times(self, chance: float) -> "Spread":
        return Spread(self.least, self.chances * chance)

    def negated(self) -> "Spread":
        return Spread(-self.most, self.chances[::-1])

    def split(self, value: int) -> tuple["Spread", "Spread"]:
        """The cases below a value, and the rest."""
        cut = max(value - self.least, 0)
        return Spread(self.least, self.chances[:cut]), Spread(self.least + cut, self.chances[cut:])

    def trimmed(self) -> "Spread":
        likely = self.chances > NEGLIGIBLE
        if not likely.any():
            return NEVER
        first, last = int(likely.argmax()), len(likely) - int(likely[::-1].argmax())
        return Spread(self.least + first, self.chances[first:last])


NEVER = Spread(0, np.zeros(0))
ZERO = Spread(0, np.ones(1))


def either(*cases: Spread) -> Spread:
    """Cases that exclude one another, as one spread."""
    possible = [case for case in cases if len(case.chances)]
    if not possible:
        return NEVER
    least = min(case.least for case in possible)
    chances = np.zeros(max(case.most for case in possible) - least + 1)
    for case in possible:
        chances[case.least - least : case.most - least + 1] += case.chances
    return Spread(least, chances)


def _quick_size(length: int) -> int:
    """The next length made of twos and one small factor, which a transform does quickly."""
    step = 1 << max(length.bit_length() - 3, 0)
    return -(-length // step) * step
