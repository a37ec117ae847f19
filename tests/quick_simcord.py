"""simcord copies every payload a few times, and pickling does that far sooner than `deepcopy`."""

import pickle
from types import SimpleNamespace

import pytest


def copy_of(payload):
    return pickle.loads(pickle.dumps(payload))


@pytest.fixture(autouse=True, scope="session")
def quick_simcord():
    with pytest.MonkeyPatch.context() as patch:
        for module in ("gateway", "http.router"):
            patch.setattr(f"simcord.{module}.copy", SimpleNamespace(deepcopy=copy_of))
        for module in ("components", "results"):
            patch.setattr(f"simcord.{module}.deepcopy", copy_of)
        yield
