"""Results as CSV in which a name is never taken for a formula, a number or a date."""

# Not compiled: it is written once, at the end.

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping

from wildtable.lab.results import Estimate

Value = str | int | float

_MISREAD_BY_SPREADSHEETS = re.compile(r"\s*[-=+@].*|[\t\r].*|[\d\s.,:/%$eE()+-]*\d[\d\s.,:/%()]*", re.DOTALL)


def flattened(measures: Mapping[str, Estimate]) -> dict[str, Value]:
    """Return three columns for each measure: its value, and the two ends of its interval."""
    return {
        name + suffix: round(number, 4)
        for name, estimate in measures.items()
        for suffix, number in zip(("", "_low", "_high"), estimate, strict=True)
    }


def spreadsheet(heading: Iterable[str], rows: Iterable[Iterable[Value]]) -> bytes:
    """Return the CSV file. It begins with a byte order mark, by which Excel recognises UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_text, heading))
    writer.writerows(map(_as_text, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def _as_text(value: Value) -> Value:
    if isinstance(value, str) and _MISREAD_BY_SPREADSHEETS.fullmatch(unicodedata.normalize("NFKC", value)):
        return f"'{value}"
    return value
