"""The log as data. Each line is a list of typed parts, so that secrecy never has to search its English."""

from msgspec import Struct


class Part(Struct, frozen=True, omit_defaults=True):
    """Some words of a line. At most one of `who`, `square`, `side`, `area`, `door` and `source` says what they name."""

    text: str
    who: int | None = None
    """A creature's id."""
    square: str | None = None
    side: str | None = None
    area: str | None = None
    """The name of something that lasts on the map, such as smoke."""
    door: int | None = None
    """A door's index in the scene's list of walls."""
    source: str | None = None
    """What a bonus or penalty comes from, such as a skill or a weapon."""

    of: int | None = None
    """If the words are a secret, this is the id of the creature that they are about."""
    topic: str = ""
    """What the secret would give away about that creature: one of the topics in `log`."""
    instead: str = ""
    """What is shown to those who may not know the secret. Of a secret's several parts, only the first has it."""


class LogLine(Struct, frozen=True, omit_defaults=True):
    """One sentence of the log. Its `kind` is one of those in `log`."""

    kind: str
    parts: list[Part]
    speaker: int = 0
    """The id of the creature whose effect, turn or wound wrote it. It is 0 if the command itself did."""

    @property
    def text(self) -> str:
        """The sentence as the Designer reads it, secrets and all."""
        return "".join([part.text for part in self.parts])
