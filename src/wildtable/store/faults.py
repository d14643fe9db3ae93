"""Gathering a file's faults, so that one refusal can list them all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wildtable.core.names import fold
from wildtable.core.schema import Reader, Shapes
from wildtable.refusal import Refusal

FAULTS_SHOWN = 50

_MISSING = re.compile(r"There is no (\w+) called (“.*?”)")


def read_sound(reader: Reader, shapes: Shapes, table: Any, place: str, *, fill: bool = True) -> dict[str, Any] | None:
    """The table, or None if it has a fault or the reader has already found more than anybody would read."""
    known_faults = len(reader.faults)
    read = reader.table(shapes, table, place, fill=fill) if known_faults <= FAULTS_SHOWN else None
    return read if len(reader.faults) == known_faults else None


@contextmanager
def noting(reader: Reader, place: str) -> Iterator[None]:
    """Turn a refusal into one of the reader's faults, unless it only misses an entry that was left out as faulty."""
    try:
        yield
    except Refusal as refusal:
        missing = _MISSING.match(str(refusal))
        entry = fold(f"{missing[1]} {missing[2]}") if missing else None
        if not entry or not any(fold(fault).startswith(entry) for fault in reader.faults[:FAULTS_SHOWN]):
            reader.fault(place, str(refusal))


def refusal_of(reader: Reader, name: str) -> Refusal:
    """One line for each fault."""
    lines = [f"{name}: {fault}" for fault in reader.faults[:FAULTS_SHOWN]]
    return Refusal("\n".join(lines + [f"{name}: has more faults than these."] * (len(reader.faults) > FAULTS_SHOWN)))


def raise_faults(reader: Reader, name: str) -> None:
    if reader.faults:
        raise refusal_of(reader, name)
