"""Knowing that a campaign's path still leads to the file that was opened.

Another program, such as a sync tool, may move, replace or overwrite the file at any time. Each commit stores a random
revision, by which a true copy of the file is told from an older or different one.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wildtable.store import backups

REVISION = "SELECT revision FROM head"


class _FileState(NamedTuple):
    """What the file system says of a file. It stays the same until somebody writes to the file or replaces it."""

    identity: tuple[int, int]
    size: int
    written: int


class OpenedFile:
    """The file at a path, as it was when this was made and as each of our commits has left it since."""

    def __init__(self, path: Path, revision: int = 0) -> None:
        self.path = path
        self.revision = revision
        self._state = self._state_now()

    def is_untouched(self) -> bool:
        return self._state_now() == self._state

    def is_in_place(self) -> bool:
        """Return whether the path leads to the same file, whoever has written to it."""
        return self._is_same(self._state_now())

    def is_lost(self) -> bool:
        """Return whether the path leads neither to the file as we left it, nor to a true copy of that."""
        return not self.is_untouched() and backups.peek(self.path, REVISION) != [(self.revision,)]

    def note_commit(self, revision: int) -> None:
        self.revision = revision
        if self._is_same(state := self._state_now()):
            self._state = state

    def _is_same(self, state: _FileState | None) -> bool:
        return bool(state and self._state and state.identity == self._state.identity)

    def _state_now(self) -> _FileState | None:
        with suppress(OSError):
            found = self.path.stat()
            return _FileState((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns)
        return None
