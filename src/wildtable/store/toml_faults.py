"""Saying in our own words why a file is not TOML."""

import re
import unicodedata

_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
_LONGEST_EXCERPT = 60

_CAUSES = {
    "Cannot overwrite": "gives a key that its table has already. Take one of them out.",
    "Duplicate inline table key": "gives a key twice between its braces. Take one of them out.",
    "Cannot declare": "begins a table that was begun before. Entries of a list go under [[double brackets]].",
    "Cannot mutate": "adds to a table or list that was written whole on an earlier line.",
    "Cannot redefine": "adds to a table that was begun before.",
    "Expected '='": 'should be like key = value. A key with spaces goes in "double quotes".',
    "Expected ']": "has a heading whose brackets aren't closed. A heading is one word, like [[creature]].",
    "Expected newline": 'has more after its value. Text goes in "double quotes", and a comment after #.',
    "Unclosed array": "has a list that lacks a comma, or its closing ].",
    "Unclosed inline table": "has braces that lack a comma, or aren't closed on the same line.",
    "Unterminated string": "has quotes that are never closed.",
    "Expected \"'": "has quotes that are never closed.",
    "Illegal character '\\n'": 'has quotes that aren\'t closed. Text of several lines goes between """ and """.',
    "Found invalid character '\\n'": "has quotes that aren't closed.",
    "Illegal character": "has a control code in its text.",
    "Found invalid character": "has a control code in it.",
    "Unescaped": "has a backslash in its text. Write it twice, or use / in a file's name.",
    "Invalid hex": "has a backslash in its text. Write it twice, or use / in a file's name.",
    "Escaped character": "has a \\u code that is no character.",
    "Invalid value": 'lacks a value that can be read. Text goes in "double quotes", and true and false in lower case.',
    "Invalid date": 'has a date that doesn\'t exist. Text goes in "double quotes".',
    "Exceeds the limit": "has a number with too many digits.",
}
_OTHERWISE = "should be like key = value, or a [heading], or a comment after #."


def toml_fault(text: str, error: ValueError) -> str:
    """Return the place and the cause of the parser's `error` in some text, as sentences."""
    message = str(error)
    cause = next((ours for theirs, ours in _CAUSES.items() if message.startswith(theirs)), _OTHERWISE)
    if place := _PLACE.search(message):
        number, column = int(place[1]), int(place[2])
    elif message.endswith("(at end of document)") and text.count('"""') % 2:
        number = text.count("\n", 0, text.rindex('"""')) + 1
        return f'line {number} begins text with """ that is never closed.'
    elif message.endswith("(at end of document)"):
        number, column = text.rstrip().count("\n") + 1, len(text) + 1
    else:
        return f"it {cause}"
    line = text.split("\n")[number - 1].removesuffix("\r")
    if advice := _advice_on_character(line[column - 1 : column]):
        return f"line {number}, column {column} can't be read. {advice}"
    excerpt = "".join(filter(str.isprintable, line.strip()[:_LONGEST_EXCERPT]))
    return f"line {number} (“{excerpt}”) {cause}"


def _advice_on_character(found: str) -> str:
    """A curly quote or a no-break space looks right on the screen, so name the character where the parser stopped."""
    if found == "\r":
        return "Its lines end in a lone carriage return. Save it with Windows or Unix line ends."
    if found.isalpha() and not found.isascii():
        return f'A key or text with “{found}” in it goes in "double quotes".'
    if not found.isascii():
        return f"There it has a {unicodedata.name(found, 'strange character').lower()}. Type a plain one."
    return "Take out the ``` lines, which came with copying." if found == "`" else ""
