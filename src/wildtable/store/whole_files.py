"""Writing a file so that it appears whole or not at all, and only its owner can read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing_whole(target: Path) -> Iterator[Path]:
    """Give an empty file to fill. If the block succeeds, the file is put on the disk in the target's place."""
    partial = target.with_name(f".{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(target: Path, data: bytes) -> None:
    with writing_whole(target) as partial:
        partial.write_bytes(data)
