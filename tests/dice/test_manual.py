import doctest
from pathlib import Path

import wildtable.dice


def test_the_examples_in_the_manual_and_the_package_are_true():
    page = Path(__file__).parents[2] / "docs/programming/dice.md"
    for result in (doctest.testfile(str(page), module_relative=False), doctest.testmod(wildtable.dice)):
        assert result.attempted and not result.failed
