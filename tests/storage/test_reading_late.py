import pytest

from rules.characters import Character
from storage.unit import Caller


async def test_reading_after_a_long_action_has_ended_is_an_error_and_does_not_hang(store):
    records = await store.read_long(Caller(1, 2), lambda unit: unit.records)
    with pytest.raises(RuntimeError, match="only inside their action"):
        records.get(Character, "anyone")
