"""Reading TOML files within limits, with advice on the mistakes that people make in saving them."""

import tomllib
from pathlib import Path
from typing import Any

from wildtable.refusal import Refusal
from wildtable.store.disk_faults import disk_fault
from wildtable.store.toml_faults import toml_fault

FILE_BYTES = 5_000_000
FILE_VALUES = 200_000  # counted by lines and commas, since parsing more would take over a second


def read_bytes(path: Path, most: int = FILE_BYTES) -> bytes:
    """Read at most one byte more than `most`, so that the caller can refuse a huge file without reading it."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refusal(f"{path}: can't be read: {disk_fault(error)}.") from None


def size_fault(data: bytes) -> str:
    """Say which limit a file's bytes are over, or return "" if they are over none."""
    if len(data) > FILE_BYTES:
        return f"is larger than the limit of {FILE_BYTES // 1_000_000} MB."
    if data.count(b"\n") + data.count(b",") > FILE_VALUES:
        return f"has more lines and commas than the limit of {FILE_VALUES:,}."
    return ""


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    """Return the tables in a file's bytes. `name` is the file as a refusal should call it."""
    if fault := size_fault(data):
        raise Refusal(f"{name}: {fault}")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{name}: line {line} is not UTF-8 text. Save the file as UTF-8, not UTF-16 or ANSI.") from None
    except RecursionError:
        raise Refusal(f"{name}: its brackets are nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"{name}: is not valid TOML: {toml_fault(data.decode('utf-8-sig'), error)}") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_bytes(path), str(path))
