"""`but()` skips validation to be quick, so in tests all that is stored is read back at once."""

import pytest

from rules.characters import Character
from rules.model import Stored
from rules.stored.versions import decode


def checked(encode):
    def encode_and_check(stored):
        body = encode(stored)
        # Strictly, as an import reads it.
        read = decode(type(stored), body, strict=True)
        assert read == stored, f"{stored!r} is read back changed"
        return body

    return encode_and_check


@pytest.fixture(autouse=True, scope="session")
def validated_saves():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stored, "encode", checked(lambda it: it.model_dump_json(warnings="error")))
        patch.setattr(Character, "encode", checked(Character.encode))
        yield
