import re

import pytest

from wildtable.refusal import Refusal
from wildtable.store.files import parse_toml


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a = 1\na = 2\n", "line 2 (“a = 2”) gives a key that its table has already"),
        ("[a]\n[a]\n", "line 2 (“[a]”) begins a table that was begun before"),
        ("max hp = 3\n", "line 1 (“max hp = 3”) should be like key = value"),
        ("damage = 1d8\n", "has more after its value"),
        ('name = "Pip\nhp = 3\n', "line 1 (“name = \"Pip”) has quotes that aren't closed"),
        ('a = 1\nmap = """\n...\n', 'line 2 begins text with """ that is never closed'),
        ('picture = "C:\\maps"\n', "has a backslash"),
        ("a = [1 2]\n", "lacks a comma"),
        ("a = 1\nb = [1\n\n", "line 2 (“b = [1”) has a list"),
        ("[[creature]\n", "brackets aren't closed"),
        ("player = True", "true and false in lower case"),
        ('{"system": 1}', "should be like key = value"),
        ("a = " + "1" * 5000, "too many digits"),
    ],
    ids=lambda value: value[:20],
)
def test_a_syntax_error_is_told_in_our_own_words(text, words):
    with pytest.raises(Refusal) as refusal:
        parse_toml(text.encode(), "den.toml")
    assert words in str(refusal.value)
    assert not re.search(r"Expected|Invalid|Illegal|Cannot|\(at ", str(refusal.value))
