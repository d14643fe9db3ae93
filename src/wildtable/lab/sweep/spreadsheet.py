"""Results as CSV in which a name is never taken for a formula, a number or a date."""

# Not compiled: it is written once, at the end.

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping

from wildtable.lab.results import Estimate

Value = str | int | float

_NOT_TEXT = re.compile(r"\s*[-=+@].*|[\t\r].*|[\d\s.,:/%$eE()+-]*\d[\d\s.,:/%()]*", re.DOTALL)


def flattened(measures: Mapping[str, Estimate]) -> dict[str, Value]:
    return {
        name + suffix: round(number, 4)
        for name, estimate in measures.items()
        for suffix, number in zip(("", "_low", "_high"), estimate, strict=True)
    }


def spreadsheet(heading: Iterable[str], rows: Iterable[Iterable[Value]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_text, heading))
    writer.writerows(map(_as_text, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def _as_text(value: Value) -> Value:
    if isinstance(value, str) and _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", value)):
        return f"'{value}"
    return value
