import random
from collections import Counter

import pytest

from bot.core.runtime import randomness
from bot.core.runtime.randomness import SystemDice


@pytest.fixture
def dice(monkeypatch):
    monkeypatch.setattr(randomness.os, "urandom", random.Random(0).randbytes)
    return SystemDice()


def test_every_face_is_given_by_as_many_bytes(monkeypatch):
    monkeypatch.setattr(randomness.os, "urandom", lambda _size: bytes(range(256)))
    dice = SystemDice()
    assert Counter(dice.roll(1, "") for _ in range(2 * 252)) == dict.fromkeys(range(1, 7), 84)


@pytest.mark.parametrize("limit", [1, 2, 3, 6, 256, 257])
def test_every_number_below_a_limit_is_as_likely(dice, limit):
    counts = Counter(dice.below(limit, "") for _ in range(200 * limit))
    assert sorted(counts) == list(range(limit))
    assert 140 < min(counts.values()) <= max(counts.values()) < 260


def test_a_throw_may_need_more_than_is_drawn_at_once(dice):
    assert dice.roll(100_000, "") == pytest.approx(350_000, rel=0.01)
    numbers = {dice.below(1 << 200_000, "") for _ in range(20)}
    assert len(numbers) == 20
    assert max(numbers).bit_length() == 200_000
