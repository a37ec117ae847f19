"""`but()` skips validation to be quick, so in tests all that is stored is read back at once."""

import pytest

from rules.model import Stored
from rules.stored.versions import decode


def encode_and_check(stored):
    body = stored.model_dump_json(warnings="error")
    # Strictly, as an import reads it.
    assert decode(type(stored), body, strict=True) == stored, f"{stored!r} is read back changed"
    return body


@pytest.fixture(autouse=True, scope="session")
def validated_saves():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stored, "encode", encode_and_check)
        yield
