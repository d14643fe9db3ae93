"""Gathering a file's faults, so that one refusal can list them all."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from wildtable.core.errors import NotDefined
from wildtable.core.names import fold
from wildtable.core.plain_data import Fields
from wildtable.core.schema import Reader, Shapes
from wildtable.refusal import Refusal

FAULTS_SHOWN = 50


class FileFaults(Refusal):
    """The refusal of a file. Each argument is one line, which tells of one fault."""

    def __str__(self) -> str:
        return "\n".join(self.args)


def fault_lines(refusal: Refusal) -> list[str]:
    """Return a line for each fault that a refusal tells of."""
    return list(refusal.args) if isinstance(refusal, FileFaults) else [str(refusal)]


def has_too_many_faults(reader: Reader) -> bool:
    """Return whether the reader has found more faults than a refusal lists, so that looking for more is wasted."""
    return len(reader.faults) > FAULTS_SHOWN


def read_if_valid(reader: Reader, shapes: Shapes, table: object, place: str, *, fill: bool = True) -> Fields | None:
    """Read a table. Return None if it has a fault, or if the reader has too many faults already."""
    if has_too_many_faults(reader):
        return None
    known_faults = len(reader.faults)
    fields = reader.table(shapes, table, place, fill=fill)
    return fields if len(reader.faults) == known_faults else None


@contextmanager
def refusal_as_fault(reader: Reader, place: str, left_out: Container[tuple[str, str]] = ()) -> Iterator[None]:
    """Turn a refusal that is raised inside into one of the reader's faults.

    `left_out` has the kind and folded name of each content entry that was dropped for a fault of its own. To name one
    of those is not a second fault.
    """
    try:
        yield
    except Refusal as refusal:
        if not (isinstance(refusal, NotDefined) and (refusal.kind, fold(refusal.name)) in left_out):
            reader.fault(place, str(refusal))


def refusal_of(reader: Reader, name: str) -> FileFaults:
    """Return the refusal that lists the reader's faults, for the file called `name`."""
    lines = [f"{name}: {fault}" for fault in reader.faults[:FAULTS_SHOWN]]
    if has_too_many_faults(reader):
        lines.append(f"{name}: has more faults than these.")
    return FileFaults(*lines)


def raise_faults(reader: Reader, name: str) -> None:
    """Refuse the file called `name` if the reader has found any fault."""
    if reader.faults:
        raise refusal_of(reader, name)
