import csv

import pytest

from wildtable.lab.sweep.spreadsheet import spreadsheet


def variants(*values):
    text = spreadsheet(values, [values]).decode("utf-8-sig")
    heading, row = csv.reader(text.splitlines(keepends=True), quoting=csv.QUOTE_NONNUMERIC)
    assert heading == row
    return row


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =x", "\tx", "＝1", "007", "1/2", "1e5", "50%"])
def test_what_a_spreadsheet_would_reckon_with_is_marked_as_text(name):
    assert variants(name) == [f"'{name}"]


def test_other_names_and_real_numbers_are_left_alone():
    values = ["Pip", 'Now, "Go"', "1d6+1", "Åse 🦊", "", -2, 0.5]
    assert variants(*values) == values
