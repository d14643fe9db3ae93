"""The error for dice that can't be read, rolled or worked out."""

_POINTER_REACH = 36  # characters shown on either side of the fault


class DiceError(ValueError):
    """Dice that can't be read, rolled or worked out. `str()` of it is one sentence.

    Where one character is at fault, `position` is its index in `text`; otherwise it is None.
    """

    def __init__(self, message: str, text: str = "", position: int | None = None) -> None:
        super().__init__(message)
        self.text = text
        self.position = position

    @property
    def pointer(self) -> str:
        """Two lines, the text and a caret under the fault; empty if no character is at fault."""
        if self.position is None:
            return ""
        line = "".join([character if character.isprintable() else " " for character in self.text])
        start, end = max(0, self.position - _POINTER_REACH), self.position + _POINTER_REACH
        before = ("..." if start else "") + line[start : self.position]
        after = line[self.position : end] + ("..." if end < len(line) else "")
        return f"{before}{after}\n{' ' * len(before)}^"
