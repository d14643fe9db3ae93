import time

import pytest

from wildtable.web.lab import autoplay, laboratory


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Workers get their share of a busy machine, and nobody has to follow the foes' moves."""
    monkeypatch.setattr(laboratory, "UNASKED", 0)
    monkeypatch.setattr(laboratory, "ASKED", 0)
    monkeypatch.setattr(autoplay, "GLANCE_SECONDS", 0.02)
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
