import time

import pytest

from wildtable.web.lab import autoplay, state


@pytest.fixture(autouse=True)
def no_delays(monkeypatch):
    """Workers get their share of a busy machine, and nobody has to follow the foes' moves."""
    monkeypatch.setattr(state, "BACKGROUND_NICENESS", 0)
    monkeypatch.setattr(state, "REQUESTED_NICENESS", 0)
    monkeypatch.setattr(autoplay, "POLL_SECONDS", 0.02)
    monkeypatch.setitem(autoplay.PACES, "steady", 0)


@pytest.fixture
def until():
    """Waits for a function to give something true, and gives that."""

    def wait(look):
        deadline = time.monotonic() + 90
        while not (found := look()):
            assert time.monotonic() < deadline, "it never came about"
            time.sleep(0.03)
        return found

    return wait
